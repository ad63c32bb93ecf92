#include "client/sdl/play.h"

enum { BAR_PX = 50, STATUS_PX = 236, PANEL_PX = 272, STALL_MS = 8000, MOST_SKIPS = 20 };

static void on_view(void *context)
{
    Play *play = context;
    Query *const advice[] = {&play->colony_menu, &play->piece_menu, &play->options, &play->preview};
    for (int32_t i = 0; i < COUNT_OF(advice); i++)
        query_refresh(advice[i], 0);
    news_take(play);
}

static void on_refusal(void *context, const Fault *refusal)
{
    Play *play = context;
    ui_toast(play->ui, refusal->message);
    play->skips_left = 0;
}

Play *play_new(Ui *ui, Client *client, const char *match)
{
    Play *play = memory_new(1, sizeof *play);
    play->ui = ui;
    play->commanded_ms = ui->now_ms;
    match_enter(&play->match, client, match, (MatchListener){play, on_view, on_refusal});
    return play;
}

void play_free(Play *play)
{
    if (!play)
        return;
    Query *const queries[] = {&play->catalogue_query, &play->colony_menu, &play->piece_menu,
                              &play->options, &play->preview};
    for (int32_t i = 0; i < COUNT_OF(queries); i++)
        query_clear(queries[i]);
    match_leave(&play->match);
    catalogue_free(&play->catalogue);
    kept_set(&play->aimed, NULL);
    kept_set(&play->question, NULL);
    free(play->news.items);
    free(play->flashes.items);
    free(play);
}

bool play_is_busy(const Play *play)
{
    return match_is_online(&play->match) &&
           (match_is_waiting(&play->match) || query_is_busy(&play->catalogue_query) ||
            query_is_busy(&play->colony_menu) || query_is_busy(&play->piece_menu));
}

bool play_awaits(const Play *play, const Seat *seat)
{
    return !play->game->over && seat->team == play->game->acting_team && !seat->ended && !seat->out;
}

Line play_player_name(const Play *play, int32_t seat)
{
    const Value *player = wire_at(wire_get(kept_value(&play->match.roster), "seats"), seat);
    return wire_is_map(player) ? line_of_name(wire_get(player, "name"))
                               : line_format("Seat %d", seat + 1);
}

const Value *play_hint(const Play *play)
{
    bool stalled = play->commanded_ms == 0 || play->ui->now_ms >= play->commanded_ms + STALL_MS;
    return stalled && play_awaits(play, play->seat) ? query_get(&play->colony_menu, "hint") : NULL;
}

void play_complete(Play *play, const Value *offer, Hex tile, const char *text)
{
    Buffer command = {0};
    offer_write(play, offer, &tile, text, &command);
    Fault fault;
    bool taken = match_command(&play->match, buffer_bytes(&command), &fault) == ERR_NONE;
    ui_toast(play->ui, taken ? "" : fault.message);
    buffer_free(&command);
    play->commanded_ms = play->ui->now_ms;
    kept_set(&play->question, NULL);
    if (play->ui->act.shifted)
        return;
    play->group = (Line){0};
    kept_set(&play->aimed, NULL);
}

static void complete_or_ask(Play *play, const Value *offer, Hex tile)
{
    if (!offer_asks(offer, "text") && !offer_does(offer, "resign")) {
        play_complete(play, offer, tile, NULL);
        return;
    }
    kept_set(&play->question, offer);
    play->question_tile = tile;
    play->question_text = (Line){0};
}

void play_choose(Play *play, const Value *offer)
{
    const Value *refusal = wire_get(offer, "refusal");
    if (!wire_is_absent(refusal))
        ui_toast(play->ui, line_at(refusal, "message").text);
    else if (offer_asks(offer, "tile"))
        kept_set(&play->aimed, offer);
    else
        complete_or_ask(play, offer, (Hex){0});
}

void play_select(Play *play, Id piece)
{
    play->selected = piece;
    play->group = (Line){0};
    play->panel_scroll.offset_px = 0;
    kept_set(&play->aimed, NULL);
}

void play_select_idle(Play *play)
{
    const Piece *next = NULL;
    EACH_ROW (Piece, piece, play->view) {
        bool better = !next || (next->id <= play->selected && piece->id > play->selected);
        if (better && piece_is_idle(play, piece))
            next = piece;
    }
    if (!next)
        return;
    play_select(play, next->id);
    if (!camera_sees(&play->camera, next->at, -3 * play->camera.radius_px))
        camera_look_at(&play->camera, next->at);
}

void play_open(Play *play, const char *sort)
{
    play_select(play, 0);
    play->group = line_format("%s", sort);
}

void play_skip(Play *play)
{
    const Value *offer = offer_find(&play->colony_menu, "end_turn");
    if (offer && play_awaits(play, play->seat)) {
        play_choose(play, offer);
        play->skips_left = MOST_SKIPS - 1;
    }
}

static void go_on_skipping(Play *play)
{
    EACH_ROW (Piece, piece, play->view) {
        if (piece_is_foe(play, piece) && piece_is_fighter(play, piece))
            play->skips_left = 0;
    }
    if (play->ui->act.type != ACT_NONE)
        play->skips_left = 0;
    int32_t left = play->skips_left;
    if (left > 0 && !play_is_busy(play) && !match_is_waiting(&play->match) &&
        play_awaits(play, play->seat)) {
        play_skip(play);
        play->skips_left = left - 1;
    }
}

static bool is_aimable(const Value *offer)
{
    return offer_asks(offer, "tile") && wire_is_absent(wire_get(offer, "refusal"));
}

/* The offer that a click on a tile would complete. Without one, the click selects. `tile` is NULL
 * to ask about a bare one. */
static const Value *offer_at(const Play *play, const Hex *tile)
{
    if (kept_value(&play->aimed))
        return kept_value(&play->aimed);
    const Piece *selected = piece_find(play, play->selected);
    if (!selected || !piece_is(play, selected, "unit"))
        return NULL;
    const Value *offers = query_get(&play->piece_menu, "offers");
    const Piece *target = tile ? piece_next_at(play, *tile, NULL) : NULL;
    if (target && piece_is_foe(play, target)) {
        for (size_t i = 0; i < wire_length(offers); i++) {
            const Value *offer = wire_at(offers, i);
            if (is_aimable(offer) && value_is(wire_at(wire_get(offer, "subject"), 0), "actions"))
                return offer;
        }
        return NULL;
    }
    bool ours = target && target->seat == play->match.seat;
    return !ours && is_aimable(wire_at(offers, 0)) ? wire_at(offers, 0) : NULL;
}

static void click_tile(Play *play, Hex tile)
{
    const Value *offer = offer_at(play, &tile);
    if (offer) {
        complete_or_ask(play, offer, tile);
        return;
    }
    const Piece *next = piece_next_at(play, tile, NULL);
    for (const Piece *piece = next; piece; piece = piece_next_at(play, tile, piece)) {
        if (piece->id == play->selected)
            next = piece_next_at(play, tile, piece);
    }
    play_select(play, next ? next->id : 0);
}

static void step_back(Play *play)
{
    if (kept_value(&play->aimed))
        kept_set(&play->aimed, NULL);
    else if (*play->group.text)
        play->group = (Line){0};
    else
        play_select(play, 0);
}

static void take_board_input(Play *play)
{
    Ui *ui = play->ui;
    Camera *camera = &play->camera;
    camera_steer(camera, ui, play->view->extent);
    Hex clicked = camera_tile(camera, ui->act.at);
    if (ui_clicked(ui, camera->box) && extent_holds(play->view->extent, clicked))
        click_tile(play, clicked);
    if (ui_pressed(ui, SDLK_ESCAPE))
        step_back(play);
    if (ui_pressed(ui, SDLK_r))
        play->rotation = (play->rotation + 1) % HEX_DIRECTIONS;
    if (ui_pressed(ui, SDLK_h))
        camera_look_at(camera, play->seat->home);
    if (ui_pressed(ui, SDLK_SPACE))
        play->commanded_ms = 0;
    play->pointed = camera_tile(camera, ui->input.pointer);
    play->pointing =
        ui_points_at(ui, camera->box) && extent_holds(play->view->extent, play->pointed);
}

static void ask_preview(Play *play, Query *query, const Value *offer, const Hex *tile)
{
    if (!offer || offer_asks(offer, "text")) {
        query_clear(query);
        return;
    }
    Batch fields = {0};
    put_text(batch_next(&fields), "cmd");
    offer_write(play, offer, tile, NULL, &fields.bytes);
    query_ask(query, play->match.client, "preview", &fields);
}

static void ask_advice(Play *play)
{
    const Piece *selected = piece_find(play, play->selected);
    if (play->selected && !selected)
        play_select(play, 0);
    if (!selected || selected->seat != play->match.seat)
        query_clear(&play->piece_menu);
    if (!match_is_online(&play->match))
        return;
    query_ask(&play->colony_menu, play->match.client, "menu", NULL);
    if (selected && selected->seat == play->match.seat) {
        Batch fields = {0};
        put_int_at(batch_next(&fields), "piece", selected->id);
        query_ask(&play->piece_menu, play->match.client, "menu", &fields);
    }
    ask_preview(play, &play->options, offer_at(play, NULL), NULL);
    ask_preview(play, &play->preview, play->pointing ? offer_at(play, &play->pointed) : NULL,
                &play->pointed);
}

/* Sets `view`, `game` and `seat`. The first is NULL until there is all that a map needs. */
static void find_view(Play *play)
{
    Match *match = &play->match;
    if (!play->catalogue.value && match_is_online(match)) {
        Batch fields = {0};
        Bytes pack;
        if (wire_bin(wire_get(kept_value(&match->seating), "pack"), &pack))
            put_bin_at(batch_next(&fields), "pack", pack);
        query_ask(&play->catalogue_query, match->client, "catalogue", &fields);
        catalogue_read(&play->catalogue, query_get(&play->catalogue_query, "catalogue"));
    }
    play->view = NULL;
    if (!play->catalogue.value || !match->mirror.ready)
        return;
    play->game = table_first(&match->mirror.state.tables[TABLE_GAME]);
    EACH_ROW (Seat, seat, &match->mirror.state) {
        if (play->game && seat->number == match->seat) {
            play->view = &match->mirror.state;
            play->seat = seat;
        }
    }
    if (play->view && play->camera.radius_px == 0)
        play->camera = camera_at(play->seat->home);
}

void play_frame(Play *play)
{
    Ui *ui = play->ui;
    find_view(play);
    ui->inert = dialog_is_open(play);
    if (play->view) {
        int32_t width = ui->window.w, height = ui->window.h - BAR_PX;
        play->camera.box = (Box){STATUS_PX, BAR_PX, width - STATUS_PX - PANEL_PX, height};
        go_on_skipping(play);
        take_board_input(play);
        ask_advice(play);
        board_draw(play);
        hud_draw_banner(play);
        hud_draw_bar(play, (Box){0, 0, width, BAR_PX});
        hud_draw_status(play, (Box){0, BAR_PX, STATUS_PX, height});
        panel_draw(play, (Box){width - PANEL_PX, BAR_PX, PANEL_PX, height});
    }
    if (ui->inert)
        dialog_draw(play);
}
