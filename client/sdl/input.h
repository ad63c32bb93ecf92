/* SDL's events, as what the player meant by them. Clicks, keys and text wait in a queue until the
 * screen is ready for them, so that a quick player acts on the state that their last act made. */
#ifndef SKEP_CLIENT_SDL_INPUT_H
#define SKEP_CLIENT_SDL_INPUT_H

#include "client/core/line.h"
#include "client/sdl/canvas.h"

typedef enum ActType { ACT_NONE, ACT_CLICK, ACT_KEY } ActType;

typedef struct Act {
    ActType type;
    Pixel at;
    bool shifted; /* for a click */
    SDL_Keycode key;
    Line text; /* what the key typed or pasted */
} Act;

enum { MAX_QUEUED_ACTS = 64 };

typedef struct Input {
    Act acts[MAX_QUEUED_ACTS];
    int32_t act_count;
    int32_t taken; /* clicks, keys and turns of the wheel so far */
    Pixel pointer;
    Pixel pressed_at;
    bool pressed, dragging;
    Pixel dragged; /* these two add up until the next frame clears them */
    int32_t wheel;
    bool quit;
} Input;

void input_take(Input *input, const SDL_Event *event);
/* The oldest act, or one of ACT_NONE. */
Act input_next(Input *input);

#endif
