#include "client/sdl/figures.h"

#include <math.h>

enum { MAX_STROKES = 10 };

/* The first four stand for the pose's colours. */
#define OWN 1U
#define SHADE 2U
#define ACCENT 3U
#define TEAM 4U
#define DARK 0x2a1d12ffU
#define WOOD 0x8a5a33ffU
#define CREAM 0xfff3d6ffU
#define HONEY 0xf5a623ffU
#define LEAF 0x4c9a3fffU
#define STONE 0x8f8d88ffU
#define FLAME 0xff6a2bffU
#define WING 0xeaf7ffe0U

#define DISC SHAPE_DISC
#define BOX SHAPE_BOX
#define HEX SHAPE_HEX
#define DOME SHAPE_DOME
#define PEAK SHAPE_PEAK

/* Lengths are hundredths of a tile's radius, and y runs down. */
typedef struct Stroke {
    Shape shape;
    Colour paint;
    int16_t x, y, radius_x, radius_y, degrees;
} Stroke;

struct Figure {
    const char *name;
    Stroke strokes[MAX_STROKES];
};

/* clang-format off */
static const Figure figures[] = {
    {"bee", {{SHAPE_ARROW, DARK, -58, 0, 12, 9, 180}, {DISC, OWN, -14, 0, 42, 30},
             {DISC, DARK, -32, 0, 6, 26}, {DISC, DARK, -10, 0, 6, 30},
             {DISC, WING, 2, -36, 28, 15, 60}, {DISC, WING, 2, 36, 28, 15, 120},
             {DISC, OWN, 18, 0, 18, 21}, {DISC, DARK, 42, 0, 17, 20},
             {DISC, CREAM, 47, -9, 5, 5}, {DISC, CREAM, 47, 9, 5, 5}}},
    {"wasp", {{SHAPE_ARROW, DARK, -70, 0, 16, 8, 180}, {DISC, OWN, -30, 0, 36, 21},
              {DISC, DARK, -42, 0, 5, 19}, {DISC, DARK, -22, 0, 5, 20},
              {DISC, WING, -4, -32, 36, 10, 45}, {DISC, WING, -4, 32, 36, 10, 135},
              {DISC, DARK, 18, 0, 20, 15}, {DISC, OWN, 46, 0, 15, 19},
              {DISC, 0xd0201aff, 51, -10, 7, 6}, {DISC, 0xd0201aff, 51, 10, 7, 6}}},

    {"skep", {{DISC, SHADE, 0, -66, 12, 10}, {DOME, OWN, 0, -6, 64, 58}, {BOX, SHADE, 0, -34, 41, 2},
              {BOX, SHADE, 0, -8, 54, 2}, {BOX, SHADE, 0, 20, 61, 2}, {DOME, DARK, 0, 37, 16, 15}}},
    {"comb", {{HEX, CREAM, -28, 22, 33, 33}, {HEX, CREAM, 28, 22, 33, 33}, {HEX, CREAM, 0, -27, 33, 33},
              {HEX, OWN, -28, 22, 24, 24}, {HEX, HONEY, 28, 22, 24, 24}, {HEX, HONEY, 0, -27, 24, 24}}},
    {"cradle", {{DISC, CREAM, -24, -10, 16, 26}, {DISC, CREAM, 24, -10, 16, 26}, {DISC, CREAM, 0, -20, 17, 30},
                {DOME, OWN, 0, 24, 56, 26, 180}, {BOX, SHADE, 0, 0, 58, 5}}},
    {"hut", {{BOX, CREAM, 0, 20, 40, 28}, {PEAK, OWN, 0, -32, 60, 28}, {DOME, DARK, 0, 31, 14, 17}}},
    {"tower", {{BOX, OWN, 0, 14, 24, 42}, {BOX, SHADE, 0, -28, 36, 9}, {PEAK, TEAM, 0, -56, 32, 20},
               {DOME, DARK, 0, -2, 8, 11}}},
    {"observatory", {{BOX, WOOD, 30, -38, 30, 8, 140}, {DOME, OWN, 0, -12, 46, 26}, {BOX, CREAM, 0, 32, 50, 18},
                     {DOME, DARK, 0, 37, 11, 13}}},
    {"mill", {{PEAK, OWN, 0, 8, 38, 46}, {BOX, CREAM, 0, -20, 54, 8, 45}, {BOX, CREAM, 0, -20, 54, 8, 135},
              {DISC, WOOD, 0, -20, 10, 10}}},
    {"jars", {{DISC, OWN, -26, 6, 28, 34}, {BOX, CREAM, -26, -28, 20, 7}, {DISC, HONEY, 26, 22, 30, 30},
              {BOX, CREAM, 26, -8, 21, 7}}},
    {"kiln", {{BOX, STONE, 26, -30, 11, 26}, {DOME, OWN, 0, 8, 54, 40}, {DOME, DARK, 0, 29, 24, 19},
              {PEAK, FLAME, 0, 34, 14, 14}}},
    {"press", {{BOX, WOOD, -40, 0, 7, 48}, {BOX, WOOD, 40, 0, 7, 48}, {BOX, STONE, 0, -16, 6, 30},
               {BOX, WOOD, 0, -42, 50, 7}, {BOX, OWN, 0, 28, 29, 20}}},
    {"tent", {{BOX, WOOD, 0, -50, 3, 18}, {BOX, TEAM, 15, -58, 13, 8}, {PEAK, OWN, 0, 4, 60, 44},
              {PEAK, DARK, 0, 26, 18, 22}}},
    {"mine", {{DOME, OWN, 0, 0, 62, 46}, {BOX, WOOD, 0, 18, 30, 28}, {BOX, DARK, 0, 24, 20, 22}}},
    {"garden", {{DISC, LEAF, 0, 20, 60, 30}, {DISC, OWN, -30, 4, 17, 17}, {DISC, CREAM, 0, -16, 18, 18},
                {DISC, OWN, 30, 6, 17, 17}, {DISC, HONEY, -30, 4, 6, 6}, {DISC, HONEY, 0, -16, 7, 7},
                {DISC, HONEY, 30, 6, 6, 6}}},
    {"lantern", {{BOX, WOOD, 0, 22, 6, 34}, {DISC, OWN, 0, -22, 26, 26}, {DISC, CREAM, 0, -20, 13, 13},
                 {PEAK, WOOD, 0, -52, 30, 12}}},
    {"shrine", {{BOX, CREAM, -32, 10, 8, 34}, {BOX, CREAM, 32, 10, 8, 34}, {BOX, STONE, 0, 46, 50, 7},
                {PEAK, OWN, 0, -40, 56, 20}, {DISC, HONEY, 0, 16, 13, 13}}},
    {"crates", {{BOX, SHADE, -26, 24, 24, 22}, {BOX, WOOD, 26, 24, 24, 22}, {BOX, OWN, 0, -20, 24, 22}}},
    {"wall", {{HEX, SHADE, 0, 6, 74, 74}, {HEX, OWN, 0, -6, 72, 68}}},
    {"thorns", {{PEAK, OWN, -32, 12, 17, 34, 340}, {PEAK, OWN, 32, 12, 17, 34, 20}, {PEAK, SHADE, 0, -2, 19, 48}}},
    {"nest", {{DISC, OWN, 0, -4, 52, 60}, {BOX, SHADE, 0, -34, 43, 2}, {BOX, SHADE, 0, -6, 51, 2},
              {DISC, DARK, 0, 26, 16, 16}}},
    {"bomb", {{BOX, WOOD, 20, -26, 14, 4, 130}, {DISC, OWN, 0, 6, 32, 32}, {DISC, FLAME, 30, -40, 9, 9}}},
    {"bolt", {{BOX, WOOD, 0, 0, 36, 4, 135}, {SHAPE_ARROW, OWN, 28, -28, 14, 11, 315}}},
    {"danger", {{BOX, CREAM, 0, 0, 42, 7, 45}, {BOX, CREAM, 0, 0, 42, 7, 135}}},
    {"arch", {{DOME, OWN, 0, -4, 54, 54}, {DOME, DARK, 0, 12, 32, 38}}},
    {"crystal", {{HEX, OWN, 0, 0, 32, 52}, {HEX, CREAM, -6, -10, 9, 22}}},
    {"flag", {{BOX, WOOD, -20, 0, 4, 52}, {SHAPE_ARROW, OWN, 14, -28, 30, 22}}},

    {"tree", {{BOX, WOOD, 0, 36, 8, 18}, {DISC, SHADE, 0, -6, 46, 42}, {DISC, ACCENT, -5, -13, 38, 33}}},
    {"pine", {{BOX, WOOD, 0, 42, 7, 12}, {PEAK, SHADE, 0, 4, 44, 32}, {PEAK, ACCENT, 0, -28, 33, 30}}},
    {"boulder", {{DOME, SHADE, 0, 0, 56, 38}, {DOME, ACCENT, -7, -4, 44, 32}}},
    {"vein", {{DOME, SHADE, 0, 0, 56, 38}, {HEX, ACCENT, -18, 10, 12, 14}, {HEX, ACCENT, 16, -4, 14, 17}}},
    {"tuft", {{PEAK, ACCENT, -12, 2, 6, 13, 340}, {PEAK, ACCENT, 0, -2, 6, 17}, {PEAK, ACCENT, 12, 2, 6, 13, 20}}},
    {"clover", {{DISC, ACCENT, -10, 6, 10, 10}, {DISC, ACCENT, 10, 6, 10, 10}, {DISC, ACCENT, 0, -10, 10, 10}}},
    {"pebble", {{DISC, ACCENT, -14, 6, 14, 9}, {DISC, ACCENT, 18, -8, 9, 6}}},
    {"shard", {{PEAK, ACCENT, -14, 0, 14, 34, 350}, {PEAK, ACCENT, 16, 10, 11, 22, 15}}},
    {"ripple", {{DISC, ACCENT, -12, -12, 26, 4}, {DISC, ACCENT, 16, 14, 20, 4}}},

    {"flower", {{DISC, OWN, -12, 0, 10, 10}, {DISC, OWN, 12, 0, 10, 10}, {DISC, OWN, 0, -12, 10, 10},
                {DISC, OWN, 0, 12, 10, 10}, {DISC, HONEY, 0, 0, 7, 7}}},
};
/* clang-format on */

const Figure *figure_find(const char *name)
{
    for (int32_t i = 0; i < COUNT_OF(figures); i++) {
        if (strcmp(figures[i].name, name) == 0)
            return &figures[i];
    }
    return NULL;
}

static Colour paint_of(const Stroke *stroke, const Pose *pose)
{
    const Colour own[] = {[OWN] = pose->colour,
                          [SHADE] = colour_mix(pose->colour, DARK, 35),
                          [ACCENT] = pose->accent,
                          [TEAM] = pose->team};
    return stroke->paint <= TEAM ? own[stroke->paint] : stroke->paint;
}

void figure_draw(Canvas *canvas, const Figure *figure, Pose pose)
{
    double scale = pose.radius_px / 100.0, angle = pose.degrees * M_PI / 180;
    double cosine = scale * cos(angle), sine = scale * sin(angle);
    /* The outline is every stroke once more, underneath and a pixel larger. */
    for (int32_t grown_px = pose.outlined; grown_px >= 0; grown_px--) {
        for (int32_t i = 0; i < MAX_STROKES && figure->strokes[i].paint; i++) {
            const Stroke *stroke = &figure->strokes[i];
            Stamp stamp = {stroke->shape,
                           {(int)lround(stroke->radius_x * scale) + grown_px,
                            (int)lround(stroke->radius_y * scale) + grown_px},
                           (stroke->degrees + pose.degrees) % 360};
            Pixel at = {pose.at.x + (int)lround(stroke->x * cosine - stroke->y * sine),
                        pose.at.y + (int)lround(stroke->x * sine + stroke->y * cosine)};
            Colour paint = grown_px ? DARK : paint_of(stroke, &pose);
            canvas_stamp(canvas, stamp, at, colour_fogged(paint, pose.fade_percent));
        }
    }
}
