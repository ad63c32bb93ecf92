/* The pieces of the view: which is where, and how each is drawn. */
#include "client/sdl/play.h"

/* A click goes to the highest on a tile. */
typedef enum Tier { TIER_PROP, TIER_WORKER, TIER_BUILDING, TIER_FIGHTER } Tier;

const Piece *piece_find(const Play *play, Id id)
{
    return table_get(&play->view->tables[TABLE_PIECE], id);
}

const Entry *piece_kind(const Play *play, const Piece *piece)
{
    return catalogue_at(&play->catalogue, SECTION_PIECES, piece->kind);
}

bool piece_is(const Play *play, const Piece *piece, const char *class)
{
    return value_is(wire_get(piece_kind(play, piece)->value, "class"), class);
}

bool piece_is_fighter(const Play *play, const Piece *piece)
{
    return piece_is(play, piece, "unit") && !piece->work && !piece->workplace;
}

bool piece_is_idle(const Play *play, const Piece *piece)
{
    return piece->seat == play->match.seat && piece_is_fighter(play, piece) &&
           piece->order == ORDER_NONE && piece->points > 0;
}

bool piece_is_foe(const Play *play, const Piece *piece)
{
    return piece->team != play->match.team && piece->team != TEAM_NEUTRAL;
}

static Tier tier_of(const Play *play, const Piece *piece)
{
    if (piece_is(play, piece, "unit"))
        return piece_is_fighter(play, piece) ? TIER_FIGHTER : TIER_WORKER;
    return piece_is(play, piece, "building") ? TIER_BUILDING : TIER_PROP;
}

int32_t piece_tiles(const Play *play, const Piece *piece, Hex tiles[MAX_PIECE_TILES])
{
    const Value *shape = wire_get(piece_kind(play, piece)->value, "shape");
    int32_t count = 0;
    tiles[count++] = piece->at;
    for (size_t i = 0; i < wire_length(shape) && count < MAX_PIECE_TILES; i++) {
        Hex offset;
        if (tile_read(wire_at(shape, i), 0, &offset) && !hex_equal(offset, (Hex){0}))
            tiles[count++] = hex_add(piece->at, hex_rotate(offset, piece->facing));
    }
    return count;
}

static bool covers(const Play *play, const Piece *piece, Hex tile)
{
    Hex tiles[MAX_PIECE_TILES];
    for (int32_t i = piece_tiles(play, piece, tiles) - 1; i >= 0; i--) {
        if (hex_equal(tiles[i], tile))
            return true;
    }
    return false;
}

static int64_t interest_of(const Play *play, const Piece *piece)
{
    return ((int64_t)tier_of(play, piece) << 32) - piece->id;
}

const Piece *piece_next_at(const Play *play, Hex tile, const Piece *after)
{
    const Piece *best = NULL;
    EACH_ROW (Piece, piece, play->view) {
        if (covers(play, piece, tile) &&
            (!after || interest_of(play, piece) < interest_of(play, after)) &&
            (!best || interest_of(play, piece) > interest_of(play, best)))
            best = piece;
    }
    return best;
}

Colour team_colour(const Play *play, int32_t team)
{
    static const Colour others[TEAM_NEUTRAL + 1] = {0xff8a3dff, 0xc77dffff, 0xff6fb5ff, 0x5eead4ff,
                                                    0xa3e635ff, 0xfde047ff, 0xb08968ff, 0xa5b4fcff,
                                                    0xf0352bff, 0x9a9a9aff};
    return team == play->match.team ? 0x62c4ffff : others[int_clamp(team, 0, TEAM_NEUTRAL)];
}

static void draw_glyph(Play *play, const Entry *kind, Pixel at, int32_t size_px, Colour ink)
{
    if (size_px >= 8)
        canvas_text_centred(play->ui->canvas, (Font){size_px, true}, at, ink, kind->glyph);
}

static Colour rim_of(const Play *play, const Piece *piece)
{
    return piece->id == play->selected ? 0xffffffff : team_colour(play, piece->team);
}

static void draw_building(Play *play, const Piece *piece, Pixel at)
{
    Canvas *canvas = play->ui->canvas;
    const Entry *kind = piece_kind(play, piece);
    int32_t radius = play->camera.radius_px;
    Colour fill = piece->site ? colour_mix(kind->colour, COLOUR_NIGHT, 60) : kind->colour;
    Hex tiles[MAX_PIECE_TILES];
    int32_t count = piece_tiles(play, piece, tiles);
    /* Every rim goes down first, so that the fills cover those between its own tiles. */
    for (int32_t i = 0; i < count; i++)
        canvas_shape(canvas, SHAPE_HEX, camera_place(&play->camera, tiles[i]), radius + 3,
                     rim_of(play, piece));
    for (int32_t i = 0; i < count; i++)
        canvas_shape(canvas, SHAPE_HEX, camera_place(&play->camera, tiles[i]), radius + 1, fill);
    for (int32_t i = 0; i < count; i++)
        canvas_shape(canvas, SHAPE_HEX_OUTLINE, camera_place(&play->camera, tiles[i]),
                     radius * 3 / 4, colour_mix(fill, 0x000000ff, 18));
    draw_glyph(play, kind, at, radius * 3 / 4, colour_ink_on(fill));
}

static void draw_fighter(Play *play, const Piece *piece, Pixel at)
{
    Canvas *canvas = play->ui->canvas;
    const Entry *kind = piece_kind(play, piece);
    int32_t radius = play->camera.radius_px * 2 / 3;
    Pixel here = camera_place(&play->camera, piece->at);
    Pixel ahead = camera_place(&play->camera, hex_step(piece->at, piece->facing, 1));
    Pixel nose = {at.x + (ahead.x - here.x) * 2 / 5, at.y + (ahead.y - here.y) * 2 / 5};
    canvas_shape(canvas, SHAPE_DISC, at, radius + 2, 0x000000a0);
    canvas_shape(canvas, SHAPE_ARROW + piece->facing, nose, radius / 2, rim_of(play, piece));
    canvas_shape(canvas, SHAPE_DISC, at, radius, rim_of(play, piece));
    canvas_shape(canvas, SHAPE_DISC, at, radius * 4 / 5, kind->colour);
    draw_glyph(play, kind, at, radius, colour_ink_on(kind->colour));
    if (piece_is_idle(play, piece)) {
        Pixel badge = {at.x - radius * 3 / 4, at.y - radius * 3 / 4};
        canvas_shape(canvas, SHAPE_DISC, badge, radius / 4 + 2, COLOUR_NIGHT);
        canvas_shape(canvas, SHAPE_DISC, badge, radius / 4, COLOUR_GOOD);
    }
}

/* Workers share tiles, so each keeps to a corner that follows from its id. */
static void draw_worker(Play *play, const Piece *piece, Pixel at)
{
    Pixel origin = camera_place(&play->camera, (Hex){0});
    Pixel side = camera_place(&play->camera, hex_step((Hex){0}, piece->id / ID_OWNERS, 1));
    at = (Pixel){at.x + (side.x - origin.x) / 3, at.y + (side.y - origin.y) / 3};
    int32_t radius = play->camera.radius_px / 6 + 1;
    bool selected = piece->id == play->selected;
    canvas_shape(play->ui->canvas, SHAPE_DISC, at, radius + 2, selected ? 0xffffffff : 0x1c1710ff);
    canvas_shape(play->ui->canvas, SHAPE_DISC, at, radius, piece_kind(play, piece)->colour);
}

static void draw_prop(Play *play, const Piece *piece, Pixel at)
{
    const Entry *kind = piece_kind(play, piece);
    int32_t radius = play->camera.radius_px / 2;
    canvas_shape(play->ui->canvas, SHAPE_HEX, at, radius + 2, rim_of(play, piece));
    canvas_shape(play->ui->canvas, SHAPE_HEX, at, radius, kind->colour);
    draw_glyph(play, kind, at, radius, colour_ink_on(kind->colour));
}

void pieces_draw(Play *play)
{
    static const struct {
        Tier tier;
        void (*draw)(Play *play, const Piece *piece, Pixel at);
    } passes[] = {{TIER_BUILDING, draw_building},
                  {TIER_PROP, draw_prop},
                  {TIER_WORKER, draw_worker},
                  {TIER_FIGHTER, draw_fighter}};
    int32_t radius = play->camera.radius_px;
    for (int32_t pass = 0; pass < COUNT_OF(passes); pass++) {
        EACH_ROW (Piece, piece, play->view) {
            if (!camera_sees(&play->camera, piece->at, 8 * radius) ||
                tier_of(play, piece) != passes[pass].tier)
                continue;
            Pixel at = news_piece_place(play, piece);
            passes[pass].draw(play, piece, at);
            if (piece->health < piece->max_health)
                ui_meter(play->ui, (Box){at.x - radius / 2, at.y + radius * 2 / 3, radius, 4},
                         piece->health, piece->max_health,
                         piece_is_foe(play, piece) ? COLOUR_BAD : COLOUR_GOOD);
        }
    }
}
