/* What may lie over the map, one at a time: the waiting room, a question, the menu, the result. */
#include "client/sdl/play.h"

typedef Column Dialog(Play *play);

static void draw_leave(Play *play, Column *column)
{
    Button button = {"Back to the lobby", .key = SDLK_l,
                     .about = "Your seat is kept, and the lobby lists this match."};
    play->leaving |= ui_button(play->ui, column, button);
}

static const char *failure_of(const Play *play)
{
    return play->match.failure.code ? play->match.failure.message
                                    : play->catalogue_query.refusal.message;
}

static Column draw_joining(Play *play)
{
    const char *failure = failure_of(play);
    Column column = ui_dialog_begin(play->ui, &play->dialog_scroll,
                                    *failure ? "Cannot join the match" : "Joining…");
    ui_paragraph(play->ui, &column, FONT_BODY, COLOUR_BAD,
                 *failure ? failure : play->match.client->trouble.message);
    draw_leave(play, &column);
    return column;
}

static void draw_readiness(Play *play, Column *column)
{
    Match *match = &play->match;
    bool owned = match_is_owned(match), ready = value_flag(match_own_player(match), "ready");
    const char *label = ready ? "I am not ready" : "I am ready";
    Button button = {owned ? "Start the match" : label, .key = SDLK_RETURN, .primary = true,
                     .dim = !match_is_online(match)};
    if (!ui_button(play->ui, column, button) || button.dim)
        return;
    if (owned)
        match_start(match);
    else
        match_set_ready(match, !ready);
}

static Column draw_waiting_room(Play *play)
{
    Ui *ui = play->ui;
    Column column = ui_dialog_begin(ui, &play->dialog_scroll, "Waiting for players");
    const Address *address = &play->match.client->address;
    Line link = line_format("%s://%s/" INVITATION_MARK "%s", address->secure ? "https" : "http",
                            address->authority, play->match.id.text);
    const Value *roster = kept_value(&play->match.roster);
    bool lobby = value_flag(roster, "lobby");
    if (value_flag(roster, "private"))
        line_join(&link, INVITE_MARK, line_at(roster, "invite").text);
    ui_paragraph(ui, &column, FONT_BODY, COLOUR_TEXT,
                 "Send the others this link, for a browser or for skep-sdl:");
    ui_paragraph(ui, &column, FONT_SMALL, COLOUR_HONEY, link.text);
    if (ui_button(ui, &column, (Button){"Copy the link", .key = SDLK_c}))
        SDL_SetClipboardText(link.text);
    const Value *seats = wire_get(roster, "seats");
    for (int32_t seat = 0; seat < MAX_SEATS && wire_at(seats, seat); seat++) {
        bool taken = wire_is_map(wire_at(seats, seat));
        bool ready = taken && (!lobby || value_flag(wire_at(seats, seat), "ready"));
        const char *otherwise = taken ? "seated" : "open";
        ui_pair(ui, &column, ready ? COLOUR_GOOD : COLOUR_MUTED, play_player_name(play, seat).text,
                ready ? "ready" : otherwise);
    }
    column.y += GAP_PX;
    if (lobby)
        draw_readiness(play, &column);
    draw_leave(play, &column);
    return column;
}

static Column draw_question(Play *play)
{
    Ui *ui = play->ui;
    const Value *offer = kept_value(&play->question);
    Entry subject =
        catalogue_find(&play->catalogue, "commands", line_at(wire_get(offer, "cmd"), "do").text);
    Column column = ui_dialog_begin(ui, &play->dialog_scroll, subject.name.text);
    ui_paragraph(ui, &column, FONT_BODY, COLOUR_TEXT, line_at(subject.value, "about").text);
    if (offer_asks(offer, "text"))
        ui_field(ui, &column, &play->question_text, "");
    Box row = column_take(&column, BUTTON_PX);
    if (ui_button_at(ui, box_part(row, 0, 2),
                     (Button){"Confirm", .key = SDLK_RETURN, .primary = true}))
        play_complete(play, offer, play->question_tile, play->question_text.text);
    if (ui_button_at(ui, box_part(row, 1, 2), (Button){"Cancel", .key = SDLK_ESCAPE}))
        kept_set(&play->question, NULL);
    return column;
}

static Column draw_menu(Play *play)
{
    static const char *const keys[][2] = {
        {"Select, or use the chosen order", "click"},
        {"Choose from the list", "1 to 0"},
        {"Cancel, or go back", "Esc, right click"},
        {"Rotate a building", "R"},
        {"Place, and keep the choice in hand", "Shift and click"},
        {"Build, raise bees, research", "B, T, L"},
        {"Take back a move", "U"},
        {"Next idle unit", "N"},
        {"End the turn", "Enter"},
        {"End turns until there is news", "F"},
        {"Hint", "Space"},
        {"Pan", "drag, arrows, WASD"},
        {"Zoom", "wheel, + and −"},
        {"Look at your home", "H"},
    };
    Ui *ui = play->ui;
    const Value *seating = kept_value(&play->match.seating);
    Entry scenario =
        catalogue_find(&play->catalogue, "scenarios", line_at(seating, "scenario").text);
    Column column = ui_dialog_begin(ui, &play->dialog_scroll, scenario.name.text);
    ui_paragraph(ui, &column, FONT_BODY, COLOUR_TEXT, line_at(scenario.value, "about").text);
    for (int32_t i = 0; i < COUNT_OF(keys); i++)
        ui_pair(ui, &column, COLOUR_MUTED, keys[i][0], keys[i][1]);
    column.y += GAP_PX;
    if (ui_button(ui, &column, (Button){"Go on playing", .key = SDLK_ESCAPE, .primary = true}))
        play->paused = false;
    draw_leave(play, &column);
    const Value *resign = offer_find(&play->colony_menu, "resign");
    if (resign && ui_button(ui, &column, (Button){"Resign"})) {
        play->paused = false;
        play_choose(play, resign);
    }
    return column;
}

static void draw_submission(Play *play, Column *column)
{
    const Value *receipt = kept_value(&play->match.receipt);
    int32_t rank = value_int(receipt, "rank");
    if (receipt) {
        Line text = line_format("Verified and kept. This run is not ranked.");
        if (rank && value_flag(receipt, "best"))
            text = line_format("Verified. You are at rank %d on the board.", rank);
        else if (rank)
            text = line_format("Verified. Your earlier run is better, and stays at rank %d.", rank);
        ui_paragraph(play->ui, column, FONT_STRONG, COLOUR_GOOD, text.text);
        ui_paragraph(play->ui, column, (Font){10}, COLOUR_MUTED, line_at(receipt, "run").text);
        return;
    }
    /* Its key is not Enter, or one press too many at the last turn would publish the run. */
    Button button = {
        play->match.submitting ? "Verifying…" : "Submit the score", .key = SDLK_p, .primary = true,
        .about = "Signs the run with your key. The server plays it again to check it."};
    Fault fault;
    if (ui_button(play->ui, column, button) && match_submit(&play->match, &fault))
        ui_toast(play->ui, fault.message);
}

static void draw_seed_proof(Play *play, Column *column)
{
    static const char *const sentences[] = {
        [SEED_SEALED] =
            "The seed stays sealed until midnight UTC. Open this match then to check it.",
        [SEED_PROVEN] = "The seed is the one that the server committed to.",
        [SEED_SWAPPED] = "The seed is NOT the one that the server committed to."};
    SeedProof proof = play->match.seed_proof;
    if (sentences[proof])
        ui_paragraph(play->ui, column, FONT_BODY, proof == SEED_SWAPPED ? COLOUR_BAD : COLOUR_MUTED,
                     sentences[proof]);
}

static Column draw_result(Play *play)
{
    Ui *ui = play->ui;
    const Value *result = wire_get(kept_value(&play->match.over), "result");
    Column column =
        ui_dialog_begin(ui, &play->dialog_scroll,
                        value_is(wire_get(result, "outcome"), "won") ? "Victory" : "Defeat");
    EACH_ROW (Score, score, play->view)
        ui_pair(ui, &column, COLOUR_MUTED,
                catalogue_at(&play->catalogue, SECTION_SCORES, score->def)->name.text,
                line_format("%d", score->points).text);
    ui_pair(ui, &column, COLOUR_TEXT, "Score", line_at(result, "score").text);
    ui_pair(ui, &column, COLOUR_TEXT, "Turns", line_at(result, "turns").text);
    const Value *time = wire_get(kept_value(&play->match.over), "time_ms");
    if (!wire_is_absent(time))
        ui_pair(ui, &column, COLOUR_TEXT, "Time", line_of_time(time).text);
    column.y += GAP_PX;
    draw_seed_proof(play, &column);
    draw_submission(play, &column);
    play->result_hidden |= ui_button(ui, &column, (Button){"Look at the map", .key = SDLK_ESCAPE});
    draw_leave(play, &column);
    return column;
}

static Dialog *open_dialog(const Play *play)
{
    const Value *roster = kept_value(&play->match.roster);
    if (*failure_of(play))
        return draw_joining;
    if (roster && !value_flag(roster, "started"))
        return draw_waiting_room;
    if (!play->view)
        return draw_joining;
    if (kept_value(&play->match.over) && !play->result_hidden)
        return draw_result;
    if (kept_value(&play->question))
        return draw_question;
    return play->paused ? draw_menu : NULL;
}

bool dialog_is_open(const Play *play)
{
    return open_dialog(play);
}

void dialog_draw(Play *play)
{
    Column column = open_dialog(play)(play);
    ui_scroll_end(play->ui, &play->dialog_scroll, &column);
}
