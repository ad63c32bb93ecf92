#include "client/sdl/window.h"

#include <math.h>

enum { USUAL_DPI = 96, SCALE_STEP_PERCENT = 25, LEAST_SCALE_PERCENT = 25 };

/* X11 counts points in dots, and leaves it to each program to grow on a dense display. */
static int32_t display_percent(int display)
{
    float dpi;
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0 ||
        SDL_GetDisplayDPI(display, NULL, &dpi, NULL) < 0)
        return 100;
    long steps = lround(100.0 * dpi / USUAL_DPI / SCALE_STEP_PERCENT);
    return int_clamp(steps * SCALE_STEP_PERCENT, 100, 400);
}

static SDL_Point first_size(const Settings *settings)
{
    int32_t percent = settings->scale_percent ? settings->scale_percent : display_percent(0);
    SDL_Point size = {settings->width_px * percent / 100, settings->height_px * percent / 100};
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(0, &room) == 0)
        size = (SDL_Point){int_min(size.x, room.w), int_min(size.y, room.h)};
    return size;
}

Err window_open(Window *window, const Settings *settings, Fault *fault)
{
    *window = (Window){.wanted_percent = settings->scale_percent};
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    if (SDL_Init(SDL_INIT_VIDEO) < 0)
        return fault_set(fault, ERR_IO, "Cannot open a window: %s.", SDL_GetError());
    /* With no display, SDL would run on in a window that nobody can see. */
    if (strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0)
        return fault_set(fault, ERR_IO, "Cannot open a window: there is no display.");

    SDL_Point size = first_size(settings);
    window->handle =
        SDL_CreateWindow("Skep", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->handle)
        window->renderer = SDL_CreateRenderer(window->handle, -1, SDL_RENDERER_TARGETTEXTURE);
    if (!window->renderer)
        return fault_set(fault, ERR_IO, "Cannot open a window: %s.", SDL_GetError());
    SDL_SetWindowMinimumSize(window->handle, LEAST_WIDTH_PX, LEAST_HEIGHT_PX);
    SDL_SetRenderDrawBlendMode(window->renderer, SDL_BLENDMODE_BLEND);
    if (settings->full_screen)
        window_toggle_full_screen(window);
    return ERR_NONE;
}

void window_close(Window *window)
{
    if (window->renderer)
        SDL_DestroyRenderer(window->renderer);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    SDL_Quit();
}

void window_measure(Window *window)
{
    SDL_Point dots, points;
    SDL_GetRendererOutputSize(window->renderer, &dots.x, &dots.y);
    SDL_GetWindowSize(window->handle, &points.x, &points.y);
    double density = (double)int_max(dots.x, 1) / int_max(points.x, 1);
    int32_t wanted = window->wanted_percent;
    if (!wanted)
        wanted = display_percent(SDL_GetWindowDisplayIndex(window->handle));
    int32_t most = int_min(100 * dots.x / LEAST_WIDTH_PX, 100 * dots.y / LEAST_HEIGHT_PX);

    window->size_dots = dots;
    window->scale_percent = int_max(int_min(lround(wanted * density), most), LEAST_SCALE_PERCENT);
    window->px_per_point = 100 * density / window->scale_percent;
    window->visible =
        !(SDL_GetWindowFlags(window->handle) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN));
}

void window_toggle_full_screen(Window *window)
{
    bool full = SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window->handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}
