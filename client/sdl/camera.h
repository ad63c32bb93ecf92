/* Where tiles are in the window. Their spacing is a whole number of pixels, so none shimmers. */
#ifndef SKEP_CLIENT_SDL_CAMERA_H
#define SKEP_CLIENT_SDL_CAMERA_H

#include "client/sdl/ui.h"
#include "protocol/layer.h"

typedef struct Camera {
    Box box;
    double x, y;       /* at the middle of the box, in half tiles across and in rows down */
    int32_t radius_px; /* from a tile's centre to its corners */
} Camera;

Camera camera_at(Hex tile);
void camera_look_at(Camera *camera, Hex tile);
/* Follows the drags, the wheel and the keys that pan and zoom. */
void camera_steer(Camera *camera, Ui *ui, Extent extent);

/* What half a tile across, and one row down, come to. */
Pixel camera_step(const Camera *camera);
Pixel camera_place(const Camera *camera, Hex tile);
Hex camera_tile(const Camera *camera, Pixel at);
/* Whether the tile's centre is in the box, or less than `margin_px` outside it. */
bool camera_sees(const Camera *camera, Hex tile, int32_t margin_px);

#endif
