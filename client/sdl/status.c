/* The column on the left of the map: warnings, objectives, players, work in hand and the log. */
#include "client/sdl/play.h"

static void warn(Play *play, Column *column, Line text)
{
    ui_paragraph(play->ui, column, (Font){13, true}, play->ui->palette->bad, text.text);
}

static void draw_warnings(Play *play, Column *column)
{
    const Game *game = play->game;
    int32_t turns = game->wave_called ? 1 : game->wave_date - game->date;
    if (game->wave_date)
        warn(play, column,
             SAY("hud.wave", with_number("wave", game->waves_landed + 1),
                 with_number("count", int_max(turns, 1)),
                 with_line("direction", say_direction(game->wave_direction))));
    if (play->seat->starves_in)
        warn(play, column, SAY("hud.starving", with_number("count", play->seat->starves_in)));
    int32_t threats = pieces_count(play, piece_is_threat);
    Button foes = {SAY("hud.foes", with_number("count", threats)), .key = BIND_NEXT_FOE,
                   .about = say("bind.nextFoe")};
    if (threats > 0 && ui_button(play->ui, column, &foes)) {
        const Piece *foe = piece_next_that(play, piece_is_threat, play->shown_foe);
        play->shown_foe = foe->id;
        play->ui->focus.button = 0;
        pointing_jump(play, foe->at);
    }
}

static void draw_room(Play *play, Column *column)
{
    const Value *rooms = wire_get(play_scenario(play), "rooms");
    if (!play->game->room)
        return;
    Entry room = catalogue_find(&play->catalogue, "prefabs",
                                line_at(wire_at(rooms, play->game->room - 1), "prefab").text);
    Line title =
        SAY("room.title", with_number("room", play->game->room),
            with_number("rooms", (int64_t)wire_length(rooms)), with_line("name", room.name));
    ui_paragraph(play->ui, column, FONT_STRONG, COLOUR_TEXT, title.text);
    ui_paragraph(play->ui, column, FONT_NOTE, COLOUR_MUTED, line_at(room.value, "about").text);
    if (ui_button(play->ui, column, &(Button){say("room.hint"), .key = BIND_HINT}))
        play->hint_ms = 0;
}

static void draw_objectives(Play *play, Column *column)
{
    Ui *ui = play->ui;
    if (table_first(&play->view->tables[TABLE_OBJECTIVE]))
        ui_heading(ui, column, say("hud.objectives").text);
    EACH_ROW (Objective, objective, play->view) {
        const Entry *entry = catalogue_at(&play->catalogue, SECTION_OBJECTIVES, objective->def);
        Line text = line_format("%s %s", objective->turn ? "✓" : "○", entry->name.text);
        if (!objective->turn && objective->goal > 1)
            line_join(&text, " ", line_format("%d/%d", objective->progress, objective->goal).text);
        if (value_flag(entry->value, "optional"))
            line_join(&text, " ", say("sdl.optional").text);
        int32_t top = column->y;
        ui_paragraph(ui, column, FONT_NOTE, objective->turn ? ui->palette->good : COLOUR_TEXT,
                     text.text);
        if (ui_points_at(ui, column_since(column, top)))
            ui->tip.text = line_at(entry->value, "about");
    }
}

static void draw_players(Play *play, Column *column)
{
    const Value *players = wire_get(kept_value(&play->match.roster), "seats");
    if (wire_length(players) < 2)
        return;
    ui_heading(play->ui, column, say("hud.roster").text);
    EACH_ROW (Seat, seat, play->view) {
        Line state = say(play_awaits(play, seat) ? "seat.playing" : "seat.ended");
        if (seat->out)
            state = say("seat.out");
        if (!value_flag(wire_at(players, seat->number), "online"))
            line_join(&state, ", ", say("seat.away").text);
        ui_pair(play->ui, column, side_colour(play, seat->team, seat->number),
                play_player_name(play, seat->number).text, state.text);
    }
}

static void draw_tasks(Play *play, Column *column)
{
    if (table_first(&play->view->tables[TABLE_TASK]))
        ui_heading(play->ui, column, say("hud.tasks").text);
    EACH_ROW (Task, task, play->view) {
        const Entry *subject = task->topic
                                   ? catalogue_at(&play->catalogue, SECTION_TOPICS, task->topic)
                                   : catalogue_at(&play->catalogue, SECTION_PIECES, task->kind);
        Line key = line_format("task.%s", task_type_words.items[task->type]);
        ui_pair(play->ui, column, task->seat == play->match.seat ? COLOUR_TEXT : COLOUR_MUTED,
                SAY(key.text, with_line("name", subject->name)).text,
                line_format("%d/%d", task->work_done, task->work_needed).text);
        ui_meter(play->ui, column_take(column, 3), task->work_done, task->work_needed,
                 COLOUR_HONEY);
    }
}

/* Only the steps that have stalled, since the bar shows what the others make. */
static void draw_chains(Play *play, Column *column)
{
    int32_t shown = 0;
    EACH_ROW (Chain, chain, play->view) {
        if (chain->seat != play->match.seat || chain->stall == STALL_NONE ||
            chain->stall == STALL_NO_STATION)
            continue;
        if (shown++ == 0)
            ui_heading(play->ui, column, say("hud.chains").text);
        ui_pair(play->ui, column, COLOUR_MUTED,
                catalogue_at(&play->catalogue, SECTION_RECIPES, chain->recipe)->name.text,
                say_word("stall.", stall_words.items[chain->stall]).text);
    }
}

void status_draw(Play *play, Box box)
{
    Column column = ui_scroll_begin(play->ui, &play->status_scroll, box);
    draw_warnings(play, &column);
    hub_draw_status(play, &column);
    draw_room(play, &column);
    race_draw_status(play, &column);
    draw_objectives(play, &column);
    draw_players(play, &column);
    draw_tasks(play, &column);
    draw_chains(play, &column);
    news_draw(play, &column);
    ui_scroll_end(play->ui, &play->status_scroll, &column);
}
