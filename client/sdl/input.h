/* SDL's events, as what the player meant by them. Clicks, keys and text wait in a queue until the
 * screen is ready for them, so that a quick player acts on the state that their last act made. */
#ifndef SKEP_CLIENT_SDL_INPUT_H
#define SKEP_CLIENT_SDL_INPUT_H

#include "client/sdl/canvas.h"

typedef enum ActType {
    ACT_NONE,
    ACT_CLICK,
    ACT_KEY,
    ACT_PRESS, /* what ui_begin makes of a key that presses the button in focus */
} ActType;

typedef struct Act {
    ActType type;
    Pixel at;
    bool shifted;
    Bindings meanings;
    Line text;   /* what the key typed or pasted */
    bool erases; /* it was Backspace */
} Act;

enum { MAX_QUEUED_ACTS = 64 };

/* Fresh when zeroed but for its first two members. */
typedef struct Input {
    const Keymap *keymap;
    double px_per_point;
    Act acts[MAX_QUEUED_ACTS];
    int32_t act_count;
    int32_t taken; /* clicks, keys and turns of the wheel so far */
    Bindings held;
    Pixel pointer;
    bool pointer_inside; /* the window */
    Pixel pressed_at;
    bool pressed, dragging;
    Pixel dragged; /* these three add up until the next frame clears them */
    int32_t wheel;
    bool pointer_moved;
    int32_t picture_losses; /* times that the display has dropped what was painted */
    bool quit;
} Input;

void input_take(Input *input, const SDL_Event *event);
/* The oldest act, or one of ACT_NONE. */
Act input_next(Input *input);

#endif
