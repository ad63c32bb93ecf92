/* The player's settings and keys, from an INI file with the sections [settings] and [keys]. */
#ifndef SKEP_CLIENT_SDL_SETTINGS_H
#define SKEP_CLIENT_SDL_SETTINGS_H

#include "client/core/phrase.h"
#include "client/sdl/bindings.h"

/* The layout is made for a window of at least this size. */
enum { LEAST_WIDTH_PX = 800, LEAST_HEIGHT_PX = 600 };
enum { SETTING_COUNT = 12 };

typedef struct Settings {
    Language language;
    bool colour_blind, reduced_motion, edge_pan, follow, full_screen;
    int32_t scale_percent; /* 0 leaves it to the display */
    int32_t width_px, height_px;
    int32_t pan_percent, zoom_percent, hint_seconds;
    Keymap keymap;
    Line path;
    Line written[SETTING_COUNT]; /* each as the file has it, or empty */
} Settings;

/* Empty text gives the defaults. A refusal names the path and the line. */
Err settings_parse(const char *path, Bytes text, Settings *settings, Fault *fault);
/* Appends a file that gives the same settings, explains each, and has the defaults as comments. */
void settings_write(const Settings *settings, Buffer *out);

#endif
