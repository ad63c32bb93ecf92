#include "client/sdl/play.h"

#include "client/core/refusal.h"

/* The columns beside the map grow with the window, between these widths. */
enum { LEAST_STATUS_PX = 184, MOST_STATUS_PX = 300, LEAST_PANEL_PX = 256, MOST_PANEL_PX = 340 };

static void on_view(void *context, const Value *message)
{
    Play *play = context;
    Query *const advice[] = {&play->colony_menu, &play->piece_menu, &play->options, &play->preview,
                             &play->moment};
    for (int32_t i = 0; i < COUNT_OF(advice); i++)
        query_refresh(advice[i], 0);
    play->passed_over = 0;
    EACH_ITEM (Report, report, play->match.mirror.events)
        play->arrived |= report->type == EVENT_ROOM_ENTERED;
    ground_take(&play->ground, message);
    news_take(play);
    flashes_take(play);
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
    play->arrived = true;
    play_put_off_hint(play);
    match_enter(&play->match, client, match, (MatchListener){play, on_view, on_refusal});
    return play;
}

void play_free(Play *play)
{
    if (!play)
        return;
    client_name_by(play->match.client, NULL);
    Query *const queries[] = {&play->catalogue_query, &play->colony_menu, &play->piece_menu,
                              &play->options,         &play->preview,     &play->moment};
    for (int32_t i = 0; i < COUNT_OF(queries); i++)
        query_clear(queries[i]);
    match_leave(&play->match);
    catalogue_free(&play->catalogue);
    ground_free(&play->ground);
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
            query_is_busy(&play->piece_menu) || query_is_busy(&play->moment));
}

Scene play_scene(const Play *play)
{
    return (Scene){play->ui, &play->camera, &play->catalogue, play->view, play->game};
}

const Value *play_scenario(const Play *play)
{
    return value_with_id(wire_get(play->catalogue.value, "scenarios"),
                         line_at(kept_value(&play->match.seating), "scenario").text);
}

bool play_awaits(const Play *play, const Seat *seat)
{
    return !play->game->over && seat->team == play->game->acting_team && !seat->ended && !seat->out;
}

Line play_player_name(const Play *play, int32_t seat)
{
    const Value *player = wire_at(wire_get(kept_value(&play->match.roster), "seats"), seat);
    if (!wire_is_map(player))
        return SAY("seat.number", with_number("seat", seat + 1));
    /* The server names its bots in English. */
    Line bot = line_format("bot.%s", line_at(player, "bot").text);
    return phrase_exists(bot.text) ? say(bot.text) : line_of_name(wire_get(player, "name"));
}

Line play_refusal(const Play *play, const Value *advice)
{
    const Value *refusal = wire_get(advice, "refusal");
    return wire_is_absent(refusal) ? (Line){0} : refusal_text(refusal, play->catalogue.value);
}

const Value *play_hint(const Play *play)
{
    /* To think is no stall in a puzzle, where a hint would give it away. */
    bool stalled = play->game->room ? play->hint_ms == 0 : play->ui->now_ms >= play->hint_ms;
    return stalled && play_awaits(play, play->seat) ? query_get(&play->colony_menu, "hint") : NULL;
}

void play_put_off_hint(Play *play)
{
    play->hint_ms = SDL_GetTicks64() + 1000 * (uint64_t)play->ui->settings->hint_seconds;
}

static void ask_advice(Play *play)
{
    const Piece *selected = piece_find(play, play->selected);
    bool is_own = selected && selected->seat == play->match.seat;
    if (play->selected && !selected)
        play_select(play, 0);
    if (!is_own)
        query_clear(&play->piece_menu);
    if (!match_is_online(&play->match))
        return;
    query_ask(&play->colony_menu, play->match.client, "menu", NULL);
    if (is_own) {
        Batch fields = {0};
        put_int_at(batch_next(&fields), "piece", selected->id);
        query_ask(&play->piece_menu, play->match.client, "menu", &fields);
    }
    conversation_ask(play);
    pointing_ask_previews(play);
}

static void ask_catalogue(Play *play)
{
    Batch fields = {0};
    Bytes pack;
    if (wire_bin(wire_get(kept_value(&play->match.seating), "pack"), &pack))
        put_bin_at(batch_next(&fields), "pack", pack);
    put_text_at(batch_next(&fields), "language", language_chosen().code);
    query_ask(&play->catalogue_query, play->match.client, "catalogue", &fields);
    catalogue_read(&play->catalogue, query_get(&play->catalogue_query, "catalogue"));
    client_name_by(play->match.client, play->catalogue.value);
}

/* Sets `view`, `game` and `seat`. The first is NULL until there is all that a map needs. */
static void find_view(Play *play)
{
    Match *match = &play->match;
    if (!play->catalogue.value && match_is_online(match))
        ask_catalogue(play);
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
    if (play->view && play->camera.zoom_px == 0)
        play->camera = camera_at(play->view->extent, play->seat->home);
}

static void steer_camera(Play *play)
{
    Ui *ui = play->ui;
    const Piece *selected = piece_find(play, play->selected);
    if (selected && !hex_equal(selected->at, play->followed)) {
        play->followed = selected->at;
        if (ui->settings->follow && !play->by_keys)
            camera_keep_in_view(&play->camera, hex_add(selected->at, racer_drift(selected)));
    }
    if (ui_pressed(ui, BIND_HOME)) {
        camera_look_at(&play->camera, play->seat->home);
        play->pointed = play->seat->home;
    }
    camera_steer(&play->camera, ui);
}

static void draw_match(Play *play)
{
    Ui *ui = play->ui;
    Box screen = ui->screen;
    int32_t bar = bar_draw(play, screen);
    Box status = {0, screen.y + bar,
                  int_clamp(screen.w * 18 / 100, LEAST_STATUS_PX, MOST_STATUS_PX), screen.h - bar};
    Box panel = status;
    panel.w = int_clamp(screen.w * 22 / 100, LEAST_PANEL_PX, MOST_PANEL_PX);
    panel.x = screen.w - panel.w;
    ui->stage = play->camera.box = (Box){status.w, status.y, panel.x - status.w, status.h};

    if (play->arrived)
        play_select_lone(play);
    play->arrived = false;
    play_go_on_skipping(play);
    steer_camera(play);
    pointing_take_input(play);
    if (ui_pressed(ui, BIND_HINT))
        play->hint_ms = 0;
    ask_advice(play);
    board_draw(play);
    banners_draw(play);
    panel_draw(play, panel);
    status_draw(play, status);
}

void play_frame(Play *play)
{
    Ui *ui = play->ui;
    find_view(play);
    if (play->view && play->game->suspended && !match_is_waiting(&play->match)) {
        play->going_on = true;
        ui_wake_in(ui, 0);
    }
    Dialog *dialog = dialog_due(play);
    if (dialog != play->dialog) {
        play->dialog = dialog;
        play->dialog_scroll.offset_px = 0;
        ui->focus.button = 0;
    }
    ui->inert = dialog;
    if (play->view)
        draw_match(play);
    if (dialog) {
        Column column = dialog(play);
        ui_scroll_end(ui, &play->dialog_scroll, &column);
    }
}
