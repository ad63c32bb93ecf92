/* The map from the bottom up: the ground, the pieces, and the marks of previews and hints. */
#include "client/sdl/play.h"

void board_mark(Play *play, Hex tile, Shape shape, int32_t percent, Colour colour)
{
    const Camera *camera = &play->camera;
    int32_t radius = camera_radius(camera);
    if (camera_sees(camera, tile, radius))
        canvas_shape(play->ui->canvas, shape, camera_place(camera, tile), radius * percent / 100,
                     colour);
}

/* Whether the offer in hand would put a piece on the board. */
static bool is_placing(const Play *play)
{
    return value_is(wire_at(wire_get(kept_value(&play->aimed), "subject"), 0), "pieces");
}

static Colour verdict_of(const Play *play)
{
    const Palette *palette = play->ui->palette;
    return query_get(&play->preview, "refusal") ? palette->danger : palette->allowed;
}

static void draw_marks(Play *play, const Query *preview)
{
    const struct {
        Shape shape;
        int32_t percent;
        Colour colour;
    } styles[MARK_COUNT] = {
        [MARK_OPTION] = {SHAPE_HEX_OUTLINE, 86, 0xffffff78},
        [MARK_PATH] = {SHAPE_DISC, 24, COLOUR_WHITE},
        [MARK_FUSE] = {SHAPE_RING, 60, 0xff8a3cc0},
        [MARK_LATER] = {SHAPE_RING, 22, 0xffffffc0},
        [MARK_AREA] = {SHAPE_HEX, 92,
                       colour_faded(is_placing(play) ? verdict_of(play) : COLOUR_HONEY, 0x78)},
        [MARK_RISK] = {SHAPE_HEX_OUTLINE, 70, colour_faded(play->ui->palette->danger, 0xe0)},
        [MARK_BAD] = {SHAPE_HEX, 92, colour_faded(play->ui->palette->danger, 0xb0)},
    };
    const Value *marks = query_get(preview, "marks");
    for (size_t i = 0; i < wire_length(marks); i++) {
        const Value *entry = wire_at(marks, i);
        int32_t sort;
        Hex tile;
        if (wire_int32(wire_at(entry, 0), 0, MARK_COUNT - 1, &sort) && tile_read(entry, 1, &tile))
            board_mark(play, tile, styles[sort].shape, styles[sort].percent, styles[sort].colour);
    }
}

static void draw_ghost(Play *play)
{
    if (!is_placing(play) || !kept_value(&play->preview.answer))
        return;
    Entry kind = offer_subject(play, kept_value(&play->aimed));
    Colour verdict = verdict_of(play);
    Pose pose = {camera_place(&play->camera, play->pointed),
                 camera_radius(&play->camera),
                 .colour = colour_mix(kind.colour, verdict, 50),
                 .accent = kind.accent,
                 .team = verdict,
                 .outlined = true};
    if (kind.figure)
        figure_draw(play->ui->canvas, kind.figure, pose);
}

/* Where the colony's standing orders point. */
static void draw_orders(Play *play)
{
    Colour own = play->ui->palette->own;
    Pose flag = {camera_place(&play->camera, play->seat->rally), camera_radius(&play->camera),
                 .colour = own, .outlined = true};
    if (play->seat->rallied)
        figure_draw(play->ui->canvas, figure_find("flag"), flag);
    const Piece *piece = piece_find(play, play->selected);
    if (!piece)
        return;
    if (piece->order != ORDER_NONE)
        board_mark(play, piece->order == ORDER_GUARD ? piece->post : piece->goal, SHAPE_RING, 50,
                   own);
    for (int32_t i = 0; i < piece->waypoints; i++)
        board_mark(play, (Hex){piece->route[2 * i], piece->route[2 * i + 1]}, SHAPE_DISC, 20, own);
}

static void draw_wave_arrows(Play *play)
{
    int32_t side = play->game->wave_direction;
    float radius = (float)camera_radius(&play->camera);
    Stamp arrow = {SHAPE_ARROW, {radius * 3 / 5, radius / 3}, (side + 3) % HEX_DIRECTIONS * 60};
    for (int32_t steps = 6; play->game->wave_date && steps <= 8; steps++)
        canvas_stamp(play->ui->canvas, arrow,
                     camera_place(&play->camera, hex_step(play->seat->home, side, steps)),
                     colour_faded(play->ui->palette->danger, 0xd0));
}

/* Such as "85% · 3–5", or "100% +4" for healing. */
static Line odds_of(const Value *hit)
{
    int64_t least = value_int(hit, "least"), most = value_int(hit, "most");
    bool heals = least < 0;
    Line text = line_format("%d%% %s%lld", value_int(hit, "chance"), heals ? "+" : "· ",
                            llabs(heals ? most : least));
    if (least != most)
        line_join(&text, "–", line_format("%lld", llabs(heals ? least : most)).text);
    return text;
}

static void draw_hits(Play *play)
{
    Ui *ui = play->ui;
    const Font font = {13, true};
    const Value *hits = query_get(&play->preview, "hits");
    for (size_t i = 0; i < wire_length(hits); i++) {
        const Value *hit = wire_at(hits, i);
        const Piece *piece = piece_find(play, value_int(hit, "piece"));
        if (!piece)
            continue;
        Line odds = odds_of(hit);
        bool welcome = piece_is_foe(play, piece) != (value_int(hit, "least") < 0);
        Pixel size = canvas_measure(ui->canvas, font, odds.text);
        Pixel at = camera_place(&play->camera, piece->at);
        at = (Pixel){at.x - size.x / 2, at.y - camera_radius(&play->camera) - size.y};
        canvas_box(ui->canvas, box_grown((Box){at.x, at.y, size.x, size.y}, 3), COLOUR_SHADE);
        ui_label(ui, font, at, welcome ? ui->palette->good : ui->palette->bad, odds.text);
    }
}

static void draw_hint(Play *play)
{
    const Value *command = wire_get(play_hint(play), "cmd");
    const Value *aimed = kept_value(&play->aimed);
    if (aimed && !offer_leads_to(aimed, command))
        return;
    const Piece *piece = piece_find(play, value_int(command, "piece"));
    Hex tiles[2];
    int32_t count = tile_read(wire_get(command, "tile"), 0, tiles);
    if (piece)
        tiles[count++] = piece->at;
    for (int32_t i = 0; i < count; i++) {
        board_mark(play, tiles[i], SHAPE_HEX, 100, colour_faded(COLOUR_HINT, 0x70));
        board_mark(play, tiles[i], SHAPE_HEX_OUTLINE, 106, COLOUR_HINT);
    }
}

static void draw_cursor(Play *play)
{
    Ui *ui = play->ui;
    board_mark(play, play->pointed, SHAPE_HEX_OUTLINE, 100, COLOUR_WHITE);
    draw_ghost(play);
    const Value *preview = kept_value(&play->preview.answer);
    int32_t points = value_int(preview, "points");
    ui->tip.warning = play_refusal(play, preview);
    if (points > 0)
        ui->tip.text = SAY("offer.points", with_number("count", points));
    if (play->by_keys)
        ui->tip.at = camera_place(&play->camera, play->pointed);
}

void board_draw(Play *play)
{
    Scene scene = play_scene(play);
    ui_clip(play->ui, play->camera.box);
    ground_draw(&play->ground, &scene);
    race_draw_marks(play);
    draw_marks(play, &play->options);
    links_draw(play);
    draw_wave_arrows(play);
    tokens_draw(play);
    draw_orders(play);
    draw_marks(play, &play->preview);
    draw_hint(play);
    if (play->pointing)
        draw_cursor(play);
    draw_hits(play);
    flashes_draw(play);
    ui_clip(play->ui, play->ui->window);
}
