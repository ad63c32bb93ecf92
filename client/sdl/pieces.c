/* The pieces of the view: which is where, and how each is drawn. */
#include "client/sdl/play.h"

enum { LEAST_BADGED_PX = 22 };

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

bool piece_is(const Play *play, const Piece *piece, PieceClass class)
{
    return piece_kind(play, piece)->class == class;
}

bool piece_is_fighter(const Play *play, const Piece *piece)
{
    return piece_is(play, piece, CLASS_UNIT) && !piece->work && !piece->workplace;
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
    if (piece_is(play, piece, CLASS_UNIT))
        return piece_is_fighter(play, piece) ? TIER_FIGHTER : TIER_WORKER;
    return piece_is(play, piece, CLASS_BUILDING) ? TIER_BUILDING : TIER_PROP;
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

Colour side_colour(const Play *play, int32_t team, int32_t seat)
{
    static const Colour others[TEAM_NEUTRAL + 1] = {0xff8a3dff, 0xc77dffff, 0xff6fb5ff, 0x5eead4ff,
                                                    0xa3e635ff, 0xfde047ff, 0xb08968ff, 0xa5b4fcff,
                                                    0xf0352bff, 0x9a9a9aff};
    if (team == play->match.team)
        return seat == play->match.seat ? 0x3aa6ffff : 0xb4f0e2ff;
    return others[int_clamp(team, 0, TEAM_NEUTRAL)];
}

static Colour rim_of(const Play *play, const Piece *piece)
{
    return piece->id == play->selected ? 0xffffffff : side_colour(play, piece->team, piece->seat);
}

/* `percent` scales it, on top of the size that its art gives. */
static void draw_figure(Play *play, const Piece *piece, Pixel at, int32_t percent)
{
    Canvas *canvas = play->ui->canvas;
    const Entry *kind = piece_kind(play, piece);
    int32_t radius = play->camera.radius_px * percent / 100 * kind->size_percent / 100;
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
    if (piece_is(play, piece, CLASS_UNIT))
        pose.degrees = 60 * piece->facing;
    figure_draw(canvas, kind->figure, pose);
}

static void draw_floor(Play *play, const Piece *piece, UNUSED Pixel at)
{
    Canvas *canvas = play->ui->canvas;
    int32_t radius = play->camera.radius_px;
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
    Font font = {play->camera.radius_px / 3, true};
    canvas_shape(play->ui->canvas, SHAPE_DISC, at, font.size_px, colour);
    canvas_text_centred(play->ui->canvas, font, at, colour_ink_on(colour), text);
}

static void draw_fighter(Play *play, const Piece *piece, Pixel at)
{
    static const char *const moods[MOOD_COUNT] = {
        [MOOD_SUSPECT] = "?", [MOOD_SEARCH] = "??", [MOOD_ATTACK] = "!", [MOOD_RETREAT] = "«"};
    Canvas *canvas = play->ui->canvas;
    int32_t radius = play->camera.radius_px * 3 / 4;
    canvas_shape(canvas, SHAPE_DISC, at, radius, colour_faded(rim_of(play, piece), 0x70));
    canvas_shape(canvas, SHAPE_RING, at, radius, rim_of(play, piece));
    draw_figure(play, piece, at, 100);
    if (play->camera.radius_px < LEAST_BADGED_PX)
        return;
    Pixel corner = {at.x + radius * 3 / 4, at.y - radius * 3 / 4};
    if (piece->team == play->match.team)
        draw_badge(play, corner, piece_is_idle(play, piece) ? COLOUR_GOOD : COLOUR_PANEL,
                   piece_kind(play, piece)->glyph);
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
        canvas_shape(play->ui->canvas, SHAPE_RING, at, play->camera.radius_px / 2,
                     rim_of(play, piece));
    draw_figure(play, piece, at, 60);
}

static void draw_prop(Play *play, const Piece *piece, Pixel at)
{
    int32_t radius = play->camera.radius_px;
    if (piece_kind(play, piece)->is_danger)
        canvas_shape(play->ui->canvas, SHAPE_HEX, at, radius, 0xf0352ba0);
    draw_figure(play, piece, at, 100);
    if (piece->fuse_turns && radius >= LEAST_BADGED_PX)
        draw_badge(play, (Pixel){at.x + radius / 2, at.y + radius / 2}, COLOUR_PANEL,
                   line_format("%d", piece->fuse_turns).text);
}

static void draw_health(Play *play, const Piece *piece, Pixel at)
{
    int32_t radius = play->camera.radius_px;
    if (piece->health >= piece->max_health)
        return;
    Box bar = {at.x - radius * 3 / 5, at.y + radius * 3 / 5, radius * 6 / 5, 5};
    canvas_box(play->ui->canvas, (Box){bar.x - 1, bar.y - 1, bar.w + 2, bar.h + 2}, COLOUR_NIGHT);
    ui_meter(play->ui, bar, piece->health, piece->max_health,
             piece_is_foe(play, piece) ? COLOUR_BAD : COLOUR_GOOD);
}

void pieces_draw(Play *play)
{
    static const struct {
        Tier least, most;
        void (*draw)(Play *play, const Piece *piece, Pixel at);
    } passes[] = {
        {TIER_BUILDING, TIER_BUILDING, draw_floor}, {TIER_BUILDING, TIER_BUILDING, draw_building},
        {TIER_PROP, TIER_PROP, draw_prop},          {TIER_WORKER, TIER_WORKER, draw_worker},
        {TIER_FIGHTER, TIER_FIGHTER, draw_fighter}, {TIER_PROP, TIER_FIGHTER, draw_health}};
    for (int32_t pass = 0; pass < COUNT_OF(passes); pass++) {
        EACH_ROW (Piece, piece, play->view) {
            if (!camera_sees(&play->camera, piece->at, 8 * play->camera.radius_px))
                continue;
            Tier tier = tier_of(play, piece);
            if (tier >= passes[pass].least && tier <= passes[pass].most)
                passes[pass].draw(play, piece, news_piece_place(play, piece));
        }
    }
}
