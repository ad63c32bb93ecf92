/* How each piece stands on the map. */
#include "client/sdl/play.h"

enum { LEAST_BADGED_PX = 22, SPECK_PX = 3, GROWTH_PERCENT = 30, MOST_EMPTY_PIPS = 5 };
/* A piece whose own tile is this many radii out of sight has no part in sight. */
enum { PIECE_REACH = 8 };

static Colour rim_of(const Play *play, const Piece *piece)
{
    return piece->id == play->selected ? COLOUR_WHITE : side_colour(play, piece->team, piece->seat);
}

/* `percent` scales it, on top of the size that its art and its growth give. */
static void draw_figure(Play *play, const Piece *piece, Pixel at, int32_t percent)
{
    Canvas *canvas = play->ui->canvas;
    const Entry *kind = piece_kind(play, piece);
    percent = percent * int_clamp(100 + GROWTH_PERCENT * piece->growth, 50, 200) / 100;
    int32_t radius = camera_radius(&play->camera) * percent / 100 * kind->size_percent / 100;
    if (!kind->figure) {
        canvas_shape(canvas, SHAPE_DISC, at, radius / 2, kind->colour);
        canvas_text_centred(canvas, (Font){radius / 2, true}, at, colour_ink_on(kind->colour),
                            kind->glyph);
        return;
    }
    Pose pose = {at,
                 radius,
                 .colour = kind->colour,
                 .accent = kind->accent,
                 .team = side_colour(play, piece->team, piece->seat),
                 .fade_percent = piece->site ? 55 : 0,
                 .outlined = true};
    if ((piece_is(play, piece, CLASS_UNIT) && !kind->is_grounded) || figure_points(kind->figure))
        pose.degrees = 60 * piece->facing;
    figure_draw(canvas, kind->figure, pose);
    const Figure *fitting = piece->supply >= kind->needs ? kind->on : kind->off;
    if (fitting)
        figure_draw(canvas, fitting, pose);
}

static void draw_floor(Play *play, const Piece *piece, UNUSED Pixel at)
{
    Canvas *canvas = play->ui->canvas;
    int32_t radius = camera_radius(&play->camera);
    Colour floor = colour_mix(0xb99659ff, piece_kind(play, piece)->colour, 25);
    floor = colour_fogged(floor, piece->site ? 50 : 0);
    Hex tiles[MAX_PIECE_TILES];
    int32_t count = piece_tiles(play, piece, tiles);
    /* Every rim goes down first, so that the floors cover those between its own tiles. */
    for (int32_t i = 0; i < count; i++)
        canvas_shape(canvas, SHAPE_HEX, camera_place(&play->camera, tiles[i]), radius + 3,
                     rim_of(play, piece));
    for (int32_t i = 0; i < count; i++)
        canvas_shape(canvas, SHAPE_HEX, camera_place(&play->camera, tiles[i]), radius + 1, floor);
    for (int32_t i = 1; i < count; i++)
        canvas_shape(canvas, SHAPE_HEX_OUTLINE, camera_place(&play->camera, tiles[i]),
                     radius * 3 / 5, colour_mix(floor, 0x000000ff, 14));
}

static void draw_building(Play *play, const Piece *piece, Pixel at)
{
    Hex tiles[MAX_PIECE_TILES];
    draw_figure(play, piece, at, piece_tiles(play, piece, tiles) > 1 ? 125 : 105);
}

static void draw_badge(Play *play, Pixel at, Colour colour, const char *text)
{
    Font font = {camera_radius(&play->camera) / 3, true};
    canvas_shape(play->ui->canvas, SHAPE_DISC, at, font.size_px, colour);
    canvas_text_centred(play->ui->canvas, font, at, colour_ink_on(colour), text);
}

static void draw_fighter(Play *play, const Piece *piece, Pixel at)
{
    static const char *const moods[MOOD_COUNT] = {
        [MOOD_SUSPECT] = "?", [MOOD_SEARCH] = "??", [MOOD_ATTACK] = "!", [MOOD_RETREAT] = "«"};
    Canvas *canvas = play->ui->canvas;
    int32_t radius = camera_radius(&play->camera) * 3 / 4;
    canvas_shape(canvas, SHAPE_DISC, at, radius, colour_faded(rim_of(play, piece), 0x70));
    canvas_shape(canvas, SHAPE_RING, at, radius, rim_of(play, piece));
    draw_figure(play, piece, at, 100);
    if (camera_radius(&play->camera) < LEAST_BADGED_PX)
        return;
    Pixel corner = {at.x + radius * 3 / 4, at.y - radius * 3 / 4};
    if (piece->place)
        draw_badge(play, corner, rim_of(play, piece), line_format("%d", piece->place).text);
    else if (piece->team == play->match.team)
        draw_badge(play, corner,
                   piece_is_idle(play, piece) ? play->ui->palette->good : COLOUR_PANEL,
                   line_format("%d", piece->points).text);
    else if (moods[piece->mood])
        draw_badge(play, corner, COLOUR_TEXT, moods[piece->mood]);
}

/* Workers share tiles, so each keeps to a side that follows from its id. */
static void draw_worker(Play *play, const Piece *piece, Pixel at)
{
    Pixel origin = camera_place(&play->camera, (Hex){0});
    Pixel side = camera_place(&play->camera, hex_step((Hex){0}, piece->id / ID_OWNERS, 1));
    at = (Pixel){at.x + (side.x - origin.x) / 3, at.y + (side.y - origin.y) / 3};
    if (piece->id == play->selected || piece->team != play->match.team)
        canvas_shape(play->ui->canvas, SHAPE_RING, at, camera_radius(&play->camera) / 2,
                     rim_of(play, piece));
    draw_figure(play, piece, at, 60);
}

static void draw_prop(Play *play, const Piece *piece, Pixel at)
{
    int32_t radius = camera_radius(&play->camera);
    if (piece_kind(play, piece)->is_danger)
        canvas_shape(play->ui->canvas, SHAPE_HEX, at, radius,
                     colour_faded(play->ui->palette->danger, 0xa0));
    if (piece_kind(play, piece)->is_portal)
        at = portal_place(play, piece);
    if (piece->carrier)
        at = (Pixel){at.x - radius * 2 / 3, at.y + radius / 2};
    draw_figure(play, piece, at, piece->carrier ? 70 : 100);
    if (piece->fuse_turns && radius >= LEAST_BADGED_PX)
        draw_badge(play, (Pixel){at.x + radius / 2, at.y + radius / 2}, COLOUR_PANEL,
                   line_format("%d", piece->fuse_turns).text);
}

static void draw_health(Play *play, const Piece *piece, Pixel at)
{
    int32_t radius = camera_radius(&play->camera);
    if (piece->health >= piece->max_health)
        return;
    Box bar = {at.x - radius * 3 / 5, at.y + radius * 3 / 5, radius * 6 / 5, 5};
    canvas_box(play->ui->canvas, box_grown(bar, 1), COLOUR_NIGHT);
    ui_meter(play->ui, bar, piece->health, piece->max_health,
             piece_is_foe(play, piece) ? play->ui->palette->bad : play->ui->palette->good);
}

/* A pip for each charge that a container holds or could, or that a device needs beyond one. */
static void draw_charges(Play *play, const Piece *piece, Pixel at)
{
    const Entry *kind = piece_kind(play, piece);
    int32_t radius = camera_radius(&play->camera), pip = radius / 6 + 1;
    int32_t full = kind->capacity ? piece->charges : piece->supply;
    int32_t places = kind->capacity ? kind->capacity : kind->needs > 1 ? kind->needs : 0;
    if (places > MOST_EMPTY_PIPS || (kind->capacity && piece_is(play, piece, CLASS_UNIT)))
        places = full;
    for (int32_t i = 0; i < places; i++) {
        Pixel place = {at.x + (2 * i + 1 - places) * (pip + 1), at.y - radius * 3 / 4};
        canvas_shape(play->ui->canvas, SHAPE_HEX, place, pip + 2, COLOUR_WHITE);
        canvas_shape(play->ui->canvas, SHAPE_HEX, place, pip,
                     i < full ? COLOUR_CHARGE : COLOUR_NIGHT);
    }
}

/* The height of a lift, and of the open ground beside it that lies above its foot. */
static void draw_heights(Play *play, const Piece *piece, UNUSED Pixel at)
{
    int32_t radius = camera_radius(&play->camera);
    if (radius < LEAST_BADGED_PX ||
        !value_flag(wire_get(piece_kind(play, piece)->value, "art"), "heights"))
        return;
    int32_t foot = state_tile(play->view, LAYER_HEIGHT, piece->at) - piece->lifted;
    for (int32_t i = 0; i < hex_area(1); i++) {
        Hex tile = hex_spiral(piece->at, i);
        int32_t height = state_tile(play->view, LAYER_HEIGHT, tile);
        const Entry *terrain = catalogue_at(&play->catalogue, SECTION_TERRAINS,
                                            state_tile(play->view, LAYER_TERRAIN, tile));
        Pixel place = camera_place(&play->camera, tile);
        if (i == 0 || (height > foot && !value_flag(terrain->value, "opaque")))
            draw_badge(play, (Pixel){place.x, place.y + radius * 3 / 5}, COLOUR_PANEL,
                       line_format("▲%d", height).text);
    }
}

static void draw_speck(Play *play, const Piece *piece, Pixel at)
{
    canvas_shape(play->ui->canvas, SHAPE_DISC, at, SPECK_PX + 1, COLOUR_NIGHT);
    canvas_shape(play->ui->canvas, SHAPE_DISC, at, SPECK_PX, rim_of(play, piece));
}

typedef struct Pass {
    Tier least, most;
    void (*draw)(Play *play, const Piece *piece, Pixel at);
} Pass;

static void draw_pass(Play *play, Pass pass)
{
    EACH_ROW (Piece, piece, play->view) {
        if (!camera_sees(&play->camera, piece->at, PIECE_REACH * camera_radius(&play->camera)))
            continue;
        Tier tier = piece_tier(play, piece);
        if (tier >= pass.least && tier <= pass.most)
            pass.draw(play, piece, flashes_place(play, piece));
    }
}

void tokens_draw(Play *play)
{
    static const Pass passes[] = {
        {TIER_BUILDING, TIER_BUILDING, draw_floor}, {TIER_BUILDING, TIER_BUILDING, draw_building},
        {TIER_PROP, TIER_PROP, draw_prop},          {TIER_WORKER, TIER_WORKER, draw_worker},
        {TIER_FIGHTER, TIER_FIGHTER, draw_fighter}, {TIER_PROP, TIER_FIGHTER, draw_health},
        {TIER_PROP, TIER_FIGHTER, draw_charges},    {TIER_PROP, TIER_BUILDING, draw_heights}};
    if (camera_radius(&play->camera) < LEAST_FIGURED_PX) {
        draw_pass(play, (Pass){TIER_BUILDING, TIER_FIGHTER, draw_speck});
        return;
    }
    for (int32_t i = 0; i < COUNT_OF(passes); i++)
        draw_pass(play, passes[i]);
}
