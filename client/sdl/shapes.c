#include "client/sdl/shapes.h"

#include <math.h>

#include "protocol/base.h"

/* Below 0 inside the shape, which spans from -1 to 1 each way. */
static double shape_field(Shape shape, double x, double y)
{
    switch (shape) {
    case SHAPE_HEX:
    case SHAPE_HEX_OUTLINE:
        return fmax(fabs(x), fabs(x) / 2 + fabs(y) * sqrt(3) / 2) - sqrt(3) / 2;
    case SHAPE_BOX:
        return fmax(fabs(x), fabs(y)) - 1;
    case SHAPE_DOME:
        return fmax(hypot(x, (y - 1) / 2), y) - 1;
    case SHAPE_PEAK:
        return fmax(2 * fabs(x) - y, y) - 1;
    case SHAPE_ARROW:
        return fmax(2 * fabs(y) + x, -x) - 1;
    default:
        return hypot(x, y) - 1;
    }
}

/* How many dots a point is outside the mould: its field, divided by the field's slope. */
static double distance_to(Mould mould, double x, double y)
{
    const double nudge = 0.01;
    double field[3];
    for (int32_t i = 0; i < 3; i++)
        field[i] = shape_field(mould.shape, (x + nudge * (i == 1)) / mould.radii.x,
                               (y + nudge * (i == 2)) / mould.radii.y);
    double slope = hypot(field[1] - field[0], field[2] - field[0]) / nudge;
    double distance = field[0] / fmax(slope, 1e-6), half_line = 1.25 * mould.scale_percent / 100;
    bool hollow = mould.shape == SHAPE_RING || mould.shape == SHAPE_HEX_OUTLINE;
    return hollow ? fabs(distance + half_line) - half_line : distance;
}

SDL_Surface *mould_cast(Mould mould)
{
    double cosine = cos(mould.degrees * M_PI / 180), sine = sin(mould.degrees * M_PI / 180);
    SDL_Point radii = mould.radii;
    SDL_Point half = {(int)lround(fabs(radii.x * cosine) + fabs(radii.y * sine)) + 1,
                      (int)lround(fabs(radii.x * sine) + fabs(radii.y * cosine)) + 1};
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, 2 * half.x, 2 * half.y, 32, SDL_PIXELFORMAT_ARGB8888);
    CHECK(surface);
    for (int32_t row = 0; row < surface->h; row++) {
        uint32_t *pixels = (uint32_t *)surface->pixels + row * (surface->pitch / sizeof *pixels);
        for (int32_t column = 0; column < surface->w; column++) {
            double x = column - half.x + 0.5, y = row - half.y + 0.5;
            double distance = distance_to(mould, x * cosine + y * sine, y * cosine - x * sine);
            uint32_t alpha = int_clamp(lround(255 * (0.5 - distance)), 0, 255);
            pixels[column] = alpha << 24 | 0xffffff;
        }
    }
    return surface;
}
