/* SDL's window, and the size of things in it. There are three lengths:
 *
 *   dots    are the display's own pixels;
 *   points  are what SDL counts the window and the pointer in, which may be several dots each;
 *   px      are what the rest of skep-sdl counts in. The interface's scale makes them dots. */
#ifndef SKEP_CLIENT_SDL_WINDOW_H
#define SKEP_CLIENT_SDL_WINDOW_H

#include "client/sdl/settings.h"

typedef struct Window {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    int32_t wanted_percent; /* the scale that the player has set, or 0 */

    /* As of the last window_measure: */
    SDL_Point size_dots;
    int32_t scale_percent; /* dots to 100 px */
    double px_per_point;
    bool visible; /* neither minimised nor hidden */
} Window;

/* Starts SDL. window_close is needed even after a refusal. */
Err window_open(Window *window, const Settings *settings, Fault *fault);
void window_close(Window *window);

/* The scale is lowered where the window would otherwise be too few px for the layout. */
void window_measure(Window *window);
void window_toggle_full_screen(Window *window);

#endif
