#include "client/sdl/figures.h"

#include <math.h>

#include "client/sdl/strokes.h"

static Colour paint_of(const Stroke *stroke, const Pose *pose)
{
    const Colour own[] = {[OWN] = pose->colour,
                          [SHADE] = colour_mix(pose->colour, DARK, 35),
                          [ACCENT] = pose->accent,
                          [TEAM] = pose->team};
    return stroke->paint <= TEAM ? own[stroke->paint] : stroke->paint;
}

bool figure_points(const Figure *figure)
{
    return figure->points;
}

void figure_draw(Canvas *canvas, const Figure *figure, Pose pose)
{
    double scale = pose.radius_px / 100.0, angle = pose.degrees * M_PI / 180;
    double cosine = scale * cos(angle), sine = scale * sin(angle);
    /* The outline is every stroke once more, underneath and a pixel larger. */
    for (int32_t grown_px = pose.outlined; grown_px >= 0; grown_px--) {
        for (int32_t i = 0; i < MAX_FIGURE_STROKES && figure->strokes[i].paint; i++) {
            const Stroke *stroke = &figure->strokes[i];
            Stamp stamp = {
                stroke->shape,
                {stroke->radius_x * scale + grown_px, stroke->radius_y * scale + grown_px},
                (stroke->degrees + pose.degrees) % 360,
                {stroke->x * cosine - stroke->y * sine, stroke->x * sine + stroke->y * cosine}};
            Colour paint = grown_px ? DARK : paint_of(stroke, &pose);
            canvas_stamp(canvas, stamp, pose.at, colour_fogged(paint, pose.fade_percent));
        }
    }
}
