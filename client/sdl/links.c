/* What joins one tile to another: wires, the way home of a creature that fetches charges, and pairs
 * of portals. */
#include <math.h>

#include "client/sdl/play.h"

/* A link to the far side of a large map has its dots further apart. */
enum { MAX_DOTS = 400 };
#define COLOUR_COPPER 0xc9763affU

typedef struct Dotting {
    int32_t gap_percent, radius_percent; /* of a tile's radius */
    Colour colour;
} Dotting;

static void draw_dots(Play *play, Pixel from, Pixel to, Dotting dotting)
{
    int32_t radius = camera_radius(&play->camera);
    double length = hypot(to.x - from.x, to.y - from.y);
    int32_t count = (int32_t)fmin(length * 100 / (radius * dotting.gap_percent), MAX_DOTS);
    for (int32_t i = 1; i < count; i++) {
        Pixel at = {from.x + (to.x - from.x) * i / count, from.y + (to.y - from.y) * i / count};
        if (SDL_PointInRect(&at, &play->camera.box))
            canvas_shape(play->ui->canvas, SHAPE_DISC, at, radius * dotting.radius_percent / 100,
                         dotting.colour);
    }
}

static void draw_wire(Play *play, const Piece *piece)
{
    Dotting dotting = {12, 9, piece->supply ? COLOUR_CHARGE : COLOUR_COPPER};
    if (piece_is(play, piece, CLASS_UNIT))
        dotting = (Dotting){45, 7, piece_kind(play, piece)->colour};
    draw_dots(play, camera_place(&play->camera, piece->wire),
              camera_place(&play->camera, piece->at), dotting);
}

Pixel portal_place(const Play *play, const Piece *portal)
{
    Pixel wall = camera_place(&play->camera, portal->at);
    Pixel mouth = camera_place(&play->camera, hex_step(portal->at, portal->facing, 1));
    return (Pixel){(wall.x + mouth.x) / 2, (wall.y + mouth.y) / 2};
}

/* The mouth's arrow points in. The thread is drawn by the older of a pair. */
static void draw_passage(Play *play, const Piece *portal)
{
    Colour colour = piece_kind(play, portal)->colour;
    float radius = (float)camera_radius(&play->camera);
    Hex mouth = hex_step(portal->at, portal->facing, 1);
    Stamp arrow = {
        SHAPE_ARROW, {radius * 2 / 5, radius / 5}, (portal->facing + 3) % HEX_DIRECTIONS * 60};
    board_mark(play, mouth, SHAPE_HEX, 92, colour_faded(colour, 0x50));
    canvas_stamp(play->ui->canvas, arrow, camera_place(&play->camera, mouth), colour);
    EACH_ROW (Piece, twin, play->view) {
        if (twin->id > portal->id && twin->kind == portal->kind && twin->team == portal->team &&
            twin->seat == portal->seat)
            draw_dots(play, portal_place(play, portal), portal_place(play, twin),
                      (Dotting){60, 10, colour});
    }
}

void links_draw(Play *play)
{
    if (camera_radius(&play->camera) < LEAST_FIGURED_PX)
        return;
    EACH_ROW (Piece, piece, play->view) {
        if (piece->wired)
            draw_wire(play, piece);
        if (piece->wirer)
            board_mark(play, piece->at, SHAPE_RING, 85, COLOUR_CHARGE);
        if (piece_kind(play, piece)->is_portal)
            draw_passage(play, piece);
    }
}
