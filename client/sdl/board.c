/* The map: its ground and fog, the marks of a preview, and what the pointer is over. */
#include "client/sdl/play.h"

static bool is_lit(const Play *play, Hex tile)
{
    return play->game->revealed || state_tile(play->view, LAYER_LIT, tile) > 0;
}

/* The same for a tile each time, and unlike its neighbours'. */
static uint32_t grain_of(Hex tile)
{
    return SDL_crc32(0, &tile, sizeof tile) * 2654435761U >> 8;
}

static void draw_flowers(Play *play, Hex tile, Pose pose)
{
    static const Colour petals[] = {0xfff3f8ff, 0xff9ecdff, 0xc9b2ffff};
    static const Pixel spots_percent[] = {{-35, 20}, {35, 25}, {5, -38}};
    Pixel centre = pose.at;
    int32_t loads = state_tile(play->view, LAYER_FLOWERS, tile);
    for (int32_t i = 0; i < int_min(loads, COUNT_OF(spots_percent)); i++) {
        pose.at = (Pixel){centre.x + spots_percent[i].x * pose.radius_px / 100,
                          centre.y + spots_percent[i].y * pose.radius_px / 100};
        pose.colour = petals[(grain_of(tile) + i) % COUNT_OF(petals)];
        figure_draw(play->ui->canvas, figure_find("flower"), pose);
    }
    if (loads == 0 && state_tile(play->view, LAYER_BUDS, tile))
        canvas_shape(play->ui->canvas, SHAPE_DISC, centre, pose.radius_px / 12 + 1,
                     colour_fogged(0xdff5b0ff, pose.fade_percent));
}

static void draw_tile(Play *play, Hex tile)
{
    Canvas *canvas = play->ui->canvas;
    int32_t radius = play->camera.radius_px;
    Pixel at = camera_place(&play->camera, tile);
    Ref terrain = state_tile(play->view, LAYER_TERRAIN, tile);
    if (!terrain) {
        canvas_shape(canvas, SHAPE_HEX, at, radius - 1, 0x181d26ff);
        return;
    }
    const Entry *ground = catalogue_at(&play->catalogue, SECTION_TERRAINS, terrain);
    int32_t fade = !is_lit(play, tile) ? 62 : play->game->night ? 22 : 0;
    int32_t light = 3 * state_tile(play->view, LAYER_HEIGHT, tile) + (int32_t)(grain_of(tile) % 4);
    Colour colour = colour_mix(ground->colour, 0xffffffff, light);
    const Entry *season = catalogue_at(&play->catalogue, SECTION_SEASONS, play->game->season);
    if (ground->is_seasonal)
        colour = colour_mix(colour, season->accent, season->tint_percent);
    canvas_shape(canvas, SHAPE_HEX, at, radius, colour_fogged(colour, fade));
    canvas_shape(canvas, SHAPE_HEX_OUTLINE, at, radius + 2, 0x00000014);
    Pose pose = {at, radius, .colour = colour, .accent = ground->accent, .fade_percent = fade};
    if (ground->figure && (int32_t)(grain_of(tile) % 100) < ground->density_percent)
        figure_draw(canvas, ground->figure, pose);
    draw_flowers(play, tile, pose);
    if (state_tile(play->view, LAYER_SMOKE, tile))
        canvas_shape(canvas, SHAPE_DISC, at, radius, 0xd0d0d0a0);
}

static void draw_ground(Play *play)
{
    const Camera *camera = &play->camera;
    Box box = camera->box;
    Hex first = camera_tile(camera, (Pixel){box.x, box.y});
    Hex last = camera_tile(camera, (Pixel){box.x + box.w, box.y + box.h});
    for (int32_t r = first.r - 1; r <= last.r + 1; r++) {
        int32_t q_end = last.q + (last.r - r) / 2 + 2;
        for (int32_t q = first.q - (r - first.r) / 2 - 2; q <= q_end; q++) {
            if (extent_holds(play->view->extent, (Hex){q, r}))
                draw_tile(play, (Hex){q, r});
        }
    }
}

static void draw_marks(Play *play, const Query *preview)
{
    static const struct {
        Shape shape;
        int32_t radius_percent;
        Colour colour;
    } styles[MARK_COUNT] = {
        [MARK_OPTION] = {SHAPE_HEX_OUTLINE, 86, 0xffffffa0},
        [MARK_PATH] = {SHAPE_DISC, 24, 0xffffffff},
        [MARK_LATER] = {SHAPE_RING, 22, 0xffffffc0},
        [MARK_AREA] = {SHAPE_HEX, 92, 0xffd54a68},
        [MARK_BAD] = {SHAPE_HEX, 92, 0xf0352bb0},
    };
    const Value *marks = query_get(preview, "marks");
    for (size_t i = 0; i < wire_length(marks); i++) {
        const Value *entry = wire_at(marks, i);
        int32_t mark;
        Hex tile;
        if (wire_int32(wire_at(entry, 0), 0, MARK_COUNT - 1, &mark) && tile_read(entry, 1, &tile))
            canvas_shape(play->ui->canvas, styles[mark].shape, camera_place(&play->camera, tile),
                         play->camera.radius_px * styles[mark].radius_percent / 100,
                         styles[mark].colour);
    }
}

/* Where the colony's standing orders point, and the side from which the next wave comes. */
static void draw_signposts(Play *play)
{
    Canvas *canvas = play->ui->canvas;
    const Camera *camera = &play->camera;
    int32_t radius = camera->radius_px;
    if (play->seat->rallied)
        figure_draw(canvas, figure_find("flag"),
                    (Pose){camera_place(camera, play->seat->rally), radius,
                           .colour = side_colour(play, play->match.team, play->match.seat),
                           .outlined = true});
    const Piece *piece = piece_find(play, play->selected);
    if (piece && piece->order != ORDER_NONE)
        canvas_shape(canvas, SHAPE_RING,
                     camera_place(camera, piece->order == ORDER_GUARD ? piece->post : piece->goal),
                     radius / 2, side_colour(play, piece->team, piece->seat));
    if (!play->game->wave_date)
        return;
    int32_t side = play->game->wave_direction;
    for (int32_t steps = 6; steps <= 8; steps++)
        canvas_stamp(canvas, (Stamp){SHAPE_ARROW, {radius / 3, radius / 2}, (side + 3) % 6 * 60},
                     camera_place(camera, hex_step(play->seat->home, side, steps)), 0xf0352bd0);
}

static void draw_hits(Play *play)
{
    Ui *ui = play->ui;
    const Value *hits = query_get(&play->preview, "hits");
    for (size_t i = 0; i < wire_length(hits); i++) {
        const Value *hit = wire_at(hits, i);
        const Piece *piece = piece_find(play, value_int(hit, "piece"));
        if (!piece)
            continue;
        int64_t least = value_int(hit, "least"), most = value_int(hit, "most");
        bool heals = least < 0;
        Line text = line_format("%d%% %s%lld", value_int(hit, "chance"), heals ? "+" : "· ",
                                llabs(heals ? most : least));
        if (least != most)
            line_join(&text, "–", line_format("%lld", llabs(heals ? least : most)).text);
        const Font font = {13, true};
        Pixel size = canvas_measure(ui->canvas, font, text.text);
        Pixel at = camera_place(&play->camera, piece->at);
        at = (Pixel){at.x - size.x / 2, at.y - play->camera.radius_px - size.y};
        canvas_box(ui->canvas, (Box){at.x - 5, at.y - 2, size.x + 10, size.y + 4}, 0x0b0907e8);
        ui_label(ui, font, at, size.x,
                 piece_is_foe(play, piece) != heals ? COLOUR_GOOD : COLOUR_BAD, text.text);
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
        Pixel at = camera_place(&play->camera, tiles[i]);
        canvas_shape(play->ui->canvas, SHAPE_HEX, at, play->camera.radius_px,
                     colour_faded(COLOUR_HINT, 0x70));
        canvas_shape(play->ui->canvas, SHAPE_HEX_OUTLINE, at, play->camera.radius_px + 2,
                     COLOUR_HINT);
    }
}

static void tell_pointed(Play *play)
{
    Ui *ui = play->ui;
    canvas_shape(ui->canvas, SHAPE_HEX_OUTLINE, camera_place(&play->camera, play->pointed),
                 play->camera.radius_px, 0xffffffe0);
    ui->tip_warning = line_at(query_get(&play->preview, "refusal"), "message");
    int32_t points = value_int(kept_value(&play->preview.answer), "points");
    if (points > 0)
        ui->tip = line_format("Takes %d action point%s", points, points == 1 ? "" : "s");

    Ref terrain = state_tile(play->view, LAYER_TERRAIN, play->pointed);
    Line line = terrain ? catalogue_at(&play->catalogue, SECTION_TERRAINS, terrain)->name
                        : line_format("Unexplored");
    if (state_tile(play->view, LAYER_FLOWERS, play->pointed))
        line_join(&line, ", ", "in flower");
    if (terrain && !is_lit(play, play->pointed))
        line_join(&line, ", ", "as last seen");
    const Piece *piece = piece_next_at(play, play->pointed, NULL);
    if (piece)
        line = line_format("%s %d/%d · %s", piece_kind(play, piece)->name.text, piece->health,
                           piece->max_health, line.text);
    Box box = play->camera.box;
    int32_t width = canvas_measure(ui->canvas, FONT_BODY, line.text).x;
    canvas_box(ui->canvas, (Box){box.x, box.y + box.h - 28, width + 20, 28}, 0x0b0907d0);
    ui_label(ui, FONT_BODY, (Pixel){box.x + 10, box.y + box.h - 22}, box.w, COLOUR_TEXT, line.text);
}

static void put_pair_at(Buffer *out, const char *key, int32_t first, int32_t second)
{
    put_text(out, key);
    put_array(out, 2);
    put_int(out, first);
    put_int(out, second);
}

static void describe(Play *play)
{
    Batch *facts = &play->ui->facts;
    const Camera *camera = &play->camera;
    Pixel origin = camera_place(camera, (Hex){0}), step = camera_step(camera);
    put_pair_at(batch_next(facts), "origin", origin.x, origin.y);
    put_pair_at(batch_next(facts), "step", step.x, step.y);
    put_pair_at(batch_next(facts), "corner", camera->box.x, camera->box.y);
    put_pair_at(batch_next(facts), "size", camera->box.w, camera->box.h);
    put_int_at(batch_next(facts), "n", play->match.mirror.n);
    put_int_at(batch_next(facts), "selected", play->selected);
    put_int_at(batch_next(facts), "rotation", play->rotation);
    Batch pieces = {0};
    EACH_ROW (Piece, piece, play->view) {
        put_map(batch_next(&pieces), 4);
        put_int_at(&pieces.bytes, "id", piece->id);
        put_text_at(&pieces.bytes, "kind", line_at(piece_kind(play, piece)->value, "id").text);
        put_int_at(&pieces.bytes, "seat", piece->seat);
        put_pair_at(&pieces.bytes, "at", piece->at.q, piece->at.r);
    }
    put_text(batch_next(facts), "pieces");
    put_batch_array(&facts->bytes, &pieces);
    buffer_free(&pieces.bytes);
}

void board_draw(Play *play)
{
    ui_clip(play->ui, play->camera.box);
    draw_ground(play);
    draw_marks(play, &play->options);
    draw_signposts(play);
    pieces_draw(play);
    draw_marks(play, &play->preview);
    draw_hint(play);
    if (play->pointing)
        tell_pointed(play);
    draw_hits(play);
    news_draw_flashes(play);
    ui_clip(play->ui, play->ui->window);
    if (play->ui->describing)
        describe(play);
}
