/* What is always on show around the map: the bar above it, the column on its left, and the banner
 * that says what the game is waiting for. */
#include "client/sdl/play.h"

static const char *const compass[HEX_DIRECTIONS] = {"east", "south-east", "south-west",
                                                    "west", "north-west", "north-east"};

/* Two lines in the bar. Each takes its width from the left of `bar`. */
static void draw_gauge(Ui *ui, Box *bar, Colour colour, const char *title, const char *value,
                       const char *about)
{
    int32_t width = ui_label(ui, FONT_SMALL, (Pixel){bar->x, 7}, bar->w, colour, title);
    width =
        int_max(width, ui_label(ui, FONT_STRONG, (Pixel){bar->x, 24}, bar->w, COLOUR_TEXT, value));
    if (ui_points_at(ui, (Box){bar->x, bar->y, width, bar->h}))
        ui->tip = line_format("%s", about);
    width += ui->window.w > 1100 ? 26 : 12;
    bar->x += width;
    bar->w -= width;
}

static void draw_stores(Play *play, Box *bar)
{
    const Seat *seat = play->seat;
    for (int32_t i = 0; i < play->catalogue.sections[SECTION_RESOURCES].count; i++) {
        const Entry *resource = catalogue_at(&play->catalogue, SECTION_RESOURCES, i + 1);
        if (!seat->stock[i] && !seat->cap[i])
            continue;
        Line title = resource->name;
        if (seat->income[i])
            line_join(&title, " ", line_format("%+d", seat->income[i]).text);
        draw_gauge(play->ui, bar, colour_mix(resource->colour, 0xffffffff, 30), title.text,
                   line_format("%d/%d", seat->stock[i], seat->cap[i]).text,
                   line_at(resource->value, "about").text);
    }
    if (seat->housing > 0)
        draw_gauge(play->ui, bar, COLOUR_MUTED, "Bees",
                   line_format("%d/%d", seat->bees, seat->housing).text,
                   "Your bees, and how many your buildings can house.");
}

void hud_draw_bar(Play *play, Box box)
{
    Ui *ui = play->ui;
    const Game *game = play->game;
    canvas_box(ui->canvas, box, 0x2c241bff);
    if (ui_button_at(ui, (Box){box.w - 112, 10, 100, BUTTON_PX}, (Button){"Menu", .key = SDLK_m}))
        play->paused = true;

    Box bar = {MARGIN_PX, 0, box.w - 124 - MARGIN_PX, box.h};
    Line calendar = game->season
                        ? catalogue_at(&play->catalogue, SECTION_SEASONS, game->season)->name
                        : (Line){0};
    if (game->day)
        line_join(&calendar, ", ",
                  line_format("%s %d", game->night ? "night" : "day", game->day).text);
    int32_t left = game->date_limit - game->date;
    line_join(&calendar, " · ", left > 0 ? line_format("%d more turns", left).text : "last turn");
    draw_gauge(ui, &bar, COLOUR_MUTED, calendar.text, line_format("Turn %d", game->turn).text, "");
    draw_stores(play, &bar);
    EACH_ROW (Team, team, play->view) {
        if (team->number == play->match.team)
            draw_gauge(ui, &bar, COLOUR_MUTED, "Score", line_format("%d", team->score).text, "");
    }
}

static void draw_warnings(Play *play, Column *column)
{
    const Game *game = play->game;
    if (game->wave_date) {
        int32_t turns = game->wave_called ? 1 : game->wave_date - game->date;
        Line when = turns > 1 ? line_format("in %d turns", turns) : line_format("next turn");
        ui_paragraph(play->ui, column, FONT_STRONG, COLOUR_BAD,
                     line_format("Wave %d lands %s, from the %s.", game->waves_landed + 1,
                                 when.text, compass[game->wave_direction])
                         .text);
    }
    if (play->seat->starves_in)
        ui_paragraph(play->ui, column, FONT_STRONG, COLOUR_BAD,
                     line_format("Turns until a bee starves: %d", play->seat->starves_in).text);
    EACH_ROW (Chain, chain, play->view) {
        if (chain->seat != play->match.seat || chain->stall == STALL_NONE ||
            chain->stall == STALL_NO_STATION)
            continue;
        ui_pair(play->ui, column, COLOUR_MUTED,
                catalogue_at(&play->catalogue, SECTION_RECIPES, chain->recipe)->name.text,
                name_from_id(stall_words.items[chain->stall]).text);
    }
}

static void draw_objectives(Play *play, Column *column)
{
    if (table_first(&play->view->tables[TABLE_OBJECTIVE]))
        ui_heading(play->ui, column, "Objectives");
    EACH_ROW (Objective, objective, play->view) {
        const Entry *entry = catalogue_at(&play->catalogue, SECTION_OBJECTIVES, objective->def);
        Line text = line_format("%s %s", objective->turn ? "✓" : "○", entry->name.text);
        if (!objective->turn && objective->goal > 1)
            line_join(&text, " ", line_format("%d/%d", objective->progress, objective->goal).text);
        if (value_flag(entry->value, "optional"))
            line_join(&text, " ", "(optional)");
        int32_t top = column->y;
        ui_paragraph(play->ui, column, (Font){13}, objective->turn ? COLOUR_GOOD : COLOUR_TEXT,
                     text.text);
        if (ui_points_at(play->ui, (Box){column->x, top, column->width, column->y - top}))
            play->ui->tip = line_at(entry->value, "about");
    }
}

static void draw_players(Play *play, Column *column)
{
    const Value *players = wire_get(kept_value(&play->match.roster), "seats");
    if (wire_length(players) < 2)
        return;
    ui_heading(play->ui, column, "Players");
    EACH_ROW (Seat, seat, play->view) {
        Line state = line_format("%s", seat->out                 ? "out"
                                       : play_awaits(play, seat) ? "playing"
                                                                 : "done");
        if (!value_flag(wire_at(players, seat->number), "online"))
            line_join(&state, ", ", "away");
        ui_pair(play->ui, column, side_colour(play, seat->team, seat->number),
                play_player_name(play, seat->number).text, state.text);
    }
}

static void draw_tasks(Play *play, Column *column)
{
    if (table_first(&play->view->tables[TABLE_TASK]))
        ui_heading(play->ui, column, "Under way");
    EACH_ROW (Task, task, play->view) {
        const Entry *subject = task->topic
                                   ? catalogue_at(&play->catalogue, SECTION_TOPICS, task->topic)
                                   : catalogue_at(&play->catalogue, SECTION_PIECES, task->kind);
        Line text =
            catalogue_find(&play->catalogue, "commands", task_type_words.items[task->type]).name;
        line_join(&text, " ", subject->name.text);
        ui_pair(play->ui, column, task->seat == play->match.seat ? COLOUR_TEXT : COLOUR_MUTED,
                text.text, line_format("%d/%d", task->work_done, task->work_needed).text);
        ui_meter(play->ui, column_take(column, 3), task->work_done, task->work_needed,
                 COLOUR_HONEY);
    }
}

static void draw_news(Play *play, Column *column)
{
    int32_t turn = -1;
    for (int32_t i = play->news.count - 1; i >= 0; i--) {
        const News *news = &play->news.items[i];
        if (news->turn != turn)
            ui_heading(play->ui, column, line_format("In turn %d", news->turn).text);
        turn = news->turn;
        int32_t top = column->y;
        ui_paragraph(play->ui, column, FONT_SMALL, news->colour, news->text.text);
        if (news->placed &&
            ui_clicked(play->ui, (Box){column->x, top, column->width, column->y - top}))
            camera_look_at(&play->camera, news->at);
    }
}

void hud_draw_status(Play *play, Box box)
{
    Column column = ui_scroll_begin(play->ui, &play->status_scroll, box);
    draw_warnings(play, &column);
    draw_objectives(play, &column);
    draw_players(play, &column);
    draw_tasks(play, &column);
    draw_news(play, &column);
    ui_scroll_end(play->ui, &play->status_scroll, &column);
}

static Line banner_of(const Play *play)
{
    const Client *client = play->match.client;
    if (!match_is_online(&play->match))
        return line_format("Reconnecting… %s%s", client->trouble.message,
                           match_is_waiting(&play->match) ? " Your last command is kept." : "");
    const Value *aimed = kept_value(&play->aimed);
    if (aimed)
        return line_format("%s: click a tile. %sEsc cancels.", offer_label(play, aimed).text,
                           offer_asks(aimed, "rotation") ? "R rotates, and " : "");
    const Value *hint = play_hint(play);
    if (wire_is_map(hint)) {
        Entry entry = catalogue_find(&play->catalogue, "hints", line_at(hint, "id").text);
        Line text = line_format("Hint: %s", entry.name.text);
        line_join(&text, " — ", line_at(entry.value, "about").text);
        return text;
    }
    Line awaited = {0};
    EACH_ROW (Seat, seat, play->view) {
        if (play_awaits(play, seat) && !play_awaits(play, play->seat))
            line_join(&awaited, ", ", play_player_name(play, seat->number).text);
    }
    return *awaited.text ? line_format("Waiting for %s", awaited.text) : awaited;
}

void hud_draw_banner(Play *play)
{
    Box board = play->camera.box;
    ui_notice(play->ui, (Pixel){board.x + board.w / 2, board.y + MARGIN_PX}, board.w - 60,
              0x0b0907d8, banner_of(play).text);
}
