/* Colours, and those of them that carry a meaning. */
#ifndef SKEP_CLIENT_SDL_COLOUR_H
#define SKEP_CLIENT_SDL_COLOUR_H

#include "protocol/schema.h"

/* 0xRRGGBBAA */
typedef uint32_t Colour;

#define COLOUR_NIGHT 0x11151cffU
#define COLOUR_PANEL 0x221c16ffU
#define COLOUR_BAR 0x2c241bffU
#define COLOUR_RAISED 0x3a3025ffU
#define COLOUR_SHADE 0x0b0907e8U /* under text that lies over the map */
#define COLOUR_TEXT 0xf3ead8ffU
#define COLOUR_MUTED 0xb0a38cffU
#define COLOUR_HONEY 0xf5b82effU
#define COLOUR_HINT 0x4fe3f0ffU
#define COLOUR_CHARGE 0x6fe3ffffU
#define COLOUR_WHITE 0xffffffffU

typedef struct Palette {
    Colour good, bad;       /* for text and meters */
    Colour allowed, danger; /* for tiles */
    Colour own, ally;
    Colour teams[TEAM_NEUTRAL + 1]; /* for a team that is not the player's */
} Palette;

extern const Palette standard_palette, colour_blind_palette;

/* `percent` of the way from one colour to another. */
Colour colour_mix(Colour from, Colour to, int32_t percent);
Colour colour_fogged(Colour colour, int32_t percent);
Colour colour_faded(Colour colour, uint8_t alpha);
/* Black or white: whichever reads better on it. */
Colour colour_ink_on(Colour background);

#endif
