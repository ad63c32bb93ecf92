/* Where tiles are in the window. Near enough for figures, their spacing is a whole number of px,
 * so that none shimmers. It zooms out until the whole map is in its box. */
#ifndef SKEP_CLIENT_SDL_CAMERA_H
#define SKEP_CLIENT_SDL_CAMERA_H

#include "client/sdl/ui.h"
#include "protocol/layer.h"

/* Tiles of a smaller radius are only specks of colour. */
enum { LEAST_FIGURED_PX = 5 };

/* On the map it counts half tiles across and rows down. */
typedef struct Vector {
    double x, y;
} Vector;

typedef struct Camera {
    Box box;
    Extent extent;
    Vector at, goal; /* what is in the middle of the box, and what it is gliding to */
    double zoom_px;  /* from a tile's centre to its corners */
    /* What it comes back to from the overview: */
    Vector last_at;
    double last_zoom_px;
} Camera;

Camera camera_at(Extent extent, Hex tile);
/* Both glide. The second goes no further than brings the tile into the middle half of the box. */
void camera_look_at(Camera *camera, Hex tile);
void camera_keep_in_view(Camera *camera, Hex tile);
/* Follows the drags, the wheel, the edges and the keys that pan and zoom, and glides on. */
void camera_steer(Camera *camera, Ui *ui);
bool camera_is_gliding(const Camera *camera);

int32_t camera_radius(const Camera *camera);
/* What half a tile across, and one row down, come to in px. */
Vector camera_step(const Camera *camera);
/* An offset is in px from the centre of the tile (0, 0), so it does not change as the map pans. */
Pixel camera_offset(const Camera *camera, Hex tile);
Hex camera_tile_at_offset(const Camera *camera, Vector offset);
Pixel camera_place(const Camera *camera, Hex tile);
Hex camera_tile(const Camera *camera, Pixel at);
/* Whether the tile's centre is in the box, or less than `margin_px` outside it. */
bool camera_sees(const Camera *camera, Hex tile, int32_t margin_px);

#endif
