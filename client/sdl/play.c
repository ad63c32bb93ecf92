#include "client/sdl/play.h"

enum { BAR_PX = 50, STATUS_PX = 236, PANEL_PX = 272, STALL_MS = 8000, MOST_SKIPS = 20 };

static void on_view(void *context, UNUSED const Value *message)
{
    Play *play = context;
    Query *const advice[] = {&play->colony_menu, &play->piece_menu, &play->options, &play->preview};
    for (int32_t i = 0; i < COUNT_OF(advice); i++)
        query_refresh(advice[i], 0);
    play->passed_over = 0;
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
           (match_is_waiting(&play->match) || play->striking ||
            query_is_busy(&play->catalogue_query) || query_is_busy(&play->colony_menu) ||
            query_is_busy(&play->piece_menu));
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
    bool grave = offer_does(offer, "resign") || offer_does(offer, "call_wave") ||
                 offer_does(offer, "demolish");
    if (!offer_asks(offer, "text") && !grave) {
        play_complete(play, offer, tile, NULL);
        return;
    }
    kept_set(&play->question, offer);
    play->question_tile = tile;
    play->question_text = (Line){0};
}

static void aim(Play *play, const Value *offer)
{
    /* The tile that a hint lights may fit the building in the hint's rotation alone. */
    const Value *hinted = wire_get(play_hint(play), "cmd");
    if (offer_leads_to(offer, hinted))
        play->rotation = int_clamp(value_int(hinted, "rotation"), 0, HEX_DIRECTIONS - 1);
    kept_set(&play->aimed, offer);
}

void play_choose(Play *play, const Value *offer)
{
    const Value *refusal = wire_get(offer, "refusal");
    if (!wire_is_absent(refusal))
        ui_toast(play->ui, line_at(refusal, "message").text);
    else if (offer_asks(offer, "tile"))
        aim(play, offer);
    else
        complete_or_ask(play, offer, (Hex){0});
}

void play_select(Play *play, Id piece)
{
    play->selected = piece;
    play->passed_over = 0;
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

/* The first of the selected piece's actions that can be aimed, from that place in its menu on. */
static const Value *action_from(const Play *play, size_t first)
{
    const Value *offers = query_get(&play->piece_menu, "offers");
    for (size_t i = first; i < wire_length(offers); i++) {
        const Value *offer = wire_at(offers, i);
        if (is_aimable(offer) && value_is(wire_at(wire_get(offer, "subject"), 0), "actions"))
            return offer;
    }
    return NULL;
}

static bool points_at_foe(const Play *play)
{
    const Piece *target = play->pointing ? piece_next_at(play, play->pointed, NULL) : NULL;
    return target && piece_is_foe(play, target) && !kept_value(&play->aimed);
}

/* The offer that a click on a bare tile would complete. */
static const Value *offer_in_hand(const Play *play)
{
    if (kept_value(&play->aimed))
        return kept_value(&play->aimed);
    const Piece *selected = piece_find(play, play->selected);
    const Value *first = wire_at(query_get(&play->piece_menu, "offers"), 0);
    return selected && piece_is(play, selected, CLASS_UNIT) && is_aimable(first) ? first : NULL;
}

/* The offer that a click on the pointed tile would complete. Without one, the click selects. */
static const Value *offer_pointed(const Play *play)
{
    if (points_at_foe(play))
        return action_from(play, play->passed_over);
    const Piece *target = piece_next_at(play, play->pointed, NULL);
    const Piece *selected = piece_find(play, play->selected);
    /* A worker's first offer is aimed at our own buildings, and a fighter's at open ground. */
    bool selects = target && target->seat == play->match.seat &&
                   !(selected && selected->work && piece_is(play, target, CLASS_BUILDING));
    return play->pointing && (kept_value(&play->aimed) || !selects) ? offer_in_hand(play) : NULL;
}

static void point_at(Play *play, Pixel at)
{
    Hex tile = camera_tile(&play->camera, at);
    if (!hex_equal(tile, play->pointed))
        play->passed_over = 0;
    play->pointed = tile;
    play->pointing = !play->ui->inert && SDL_PointInRect(&at, &play->camera.box) &&
                     extent_holds(play->view->extent, tile);
}

static void click_pointed(Play *play)
{
    const Value *offer = offer_pointed(play);
    play->striking = offer && points_at_foe(play);
    if (offer) {
        if (!play->striking)
            complete_or_ask(play, offer, play->pointed);
        return;
    }
    Hex tile = play->pointed;
    const Piece *next = piece_next_at(play, tile, NULL);
    for (const Piece *piece = next; piece; piece = piece_next_at(play, tile, piece)) {
        if (piece->id == play->selected)
            next = piece_next_at(play, tile, piece);
    }
    play_select(play, next ? next->id : 0);
}

static bool preview_harms(const Play *play)
{
    const Value *hits = query_get(&play->preview, "hits");
    for (size_t i = 0; i < wire_length(hits); i++) {
        if (value_int(wire_at(hits, i), "most") > 0)
            return !query_get(&play->preview, "refusal");
    }
    return false;
}

/* Only the server knows which action reaches a foe and hurts it, so each is previewed in turn. If
 * none does, the last one stands, and its refusal says why. */
static void seek_attack(Play *play)
{
    const Value *offer = points_at_foe(play) ? offer_pointed(play) : NULL;
    play->striking &= offer != NULL;
    if (!offer || query_is_busy(&play->preview) || query_is_busy(&play->piece_menu))
        return;
    size_t next = offer - wire_at(query_get(&play->piece_menu, "offers"), 0) + 1;
    if (!preview_harms(play) && action_from(play, next)) {
        play->passed_over = next;
        ui_wake_in(play->ui, 0);
    } else if (play->striking) {
        play->striking = false;
        complete_or_ask(play, offer, play->pointed);
    }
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
    play->striking &= match_is_online(&play->match);
    bool clicked = ui_clicked(ui, camera->box);
    if (!play->striking)
        point_at(play, clicked ? ui->act.at : ui->input.pointer);
    if (clicked && play->pointing)
        click_pointed(play);
    if (ui_pressed(ui, SDLK_ESCAPE))
        step_back(play);
    if (ui_pressed(ui, SDLK_r))
        play->rotation = (play->rotation + 1) % HEX_DIRECTIONS;
    if (ui_pressed(ui, SDLK_h))
        camera_look_at(camera, play->seat->home);
    if (ui_pressed(ui, SDLK_SPACE))
        play->commanded_ms = 0;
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
    ask_preview(play, &play->options, offer_in_hand(play), NULL);
    ask_preview(play, &play->preview, offer_pointed(play), &play->pointed);
    seek_attack(play);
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
