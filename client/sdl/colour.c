#include "client/sdl/colour.h"

const Palette standard_palette = {
    .good = 0x8fd16aff,
    .bad = 0xff7d6bff,
    .allowed = 0x19e065ff,
    .danger = 0xf0352bff,
    .own = 0x3aa6ffff,
    .ally = 0xb4f0e2ff,
    .teams = {0xff8a3dff, 0xc77dffff, 0xff6fb5ff, 0x5eead4ff, 0xa3e635ff, 0xfde047ff, 0xb08968ff,
              0xa5b4fcff, 0xf0352bff, 0x9a9a9aff},
};

/* Friends are blue and foes are not, and foes differ in lightness as well as in hue. */
const Palette colour_blind_palette = {
    .good = 0x6cc4ffff,
    .bad = 0xffa53dff,
    .allowed = 0x1668ffff,
    .danger = 0xc43d00ff,
    .own = 0x2f8bffff,
    .ally = 0xbfe4ffff,
    .teams = {0xffb000ff, 0xf0e442ff, 0xcc79a7ff, 0x8c5a2bff, 0xffe0c2ff, 0xa3195bff, 0x7d7d00ff,
              0x4d2600ff, 0xd55e00ff, 0x9a9a9aff},
};

Colour colour_mix(Colour from, Colour to, int32_t percent)
{
    uint32_t share = int_clamp(percent, 0, 100);
    Colour mixed = 0;
    for (int32_t shift = 0; shift < 32; shift += 8)
        mixed |= ((from >> shift & 255) * (100 - share) + (to >> shift & 255) * share) / 100
                 << shift;
    return mixed;
}

Colour colour_fogged(Colour colour, int32_t percent)
{
    return colour_mix(colour, 0x161c30ff, percent);
}

Colour colour_faded(Colour colour, uint8_t alpha)
{
    return (colour & 0xffffff00) | alpha;
}

Colour colour_ink_on(Colour background)
{
    uint32_t light =
        3 * (background >> 24) + 6 * (background >> 16 & 255) + (background >> 8 & 255);
    return light > 1300 ? 0x1c1710ff : 0xffffffff;
}
