/* The waiting room: the invitation, the seats, and the start. */
#include "client/sdl/play.h"

static Line link_of(const Match *match)
{
    const Address *address = &match->client->address;
    const Value *roster = kept_value(&match->roster);
    Line link = line_format("%s://%s/" INVITATION_MARK "%s", address->secure ? "https" : "http",
                            address->authority, match->id.text);
    if (value_flag(roster, "private"))
        line_join(&link, INVITE_MARK, line_at(roster, "invite").text);
    return link;
}

static void draw_seats(Play *play, Column *column, const Value *roster)
{
    const Value *seats = wire_get(roster, "seats");
    for (int32_t seat = 0; seat < MAX_SEATS && wire_at(seats, seat); seat++) {
        const Value *player = wire_at(seats, seat);
        bool taken = wire_is_map(player);
        bool ready = taken && (!value_flag(roster, "lobby") || value_flag(player, "ready"));
        Line state = taken ? say(ready ? "seat.ready" : "seat.unready") : say("seat.empty");
        ui_pair(play->ui, column, ready ? play->ui->palette->good : COLOUR_MUTED,
                play_player_name(play, seat).text, state.text);
    }
    column->y += GAP_PX;
}

static void draw_readiness(Play *play, Column *column)
{
    Match *match = &play->match;
    bool owned = match_is_owned(match), ready = value_flag(match_own_player(match), "ready");
    Line label = owned ? say("room.start") : say(ready ? "room.unready" : "room.ready");
    Button button = {label, .key = BIND_ACCEPT, .primary = true, .dim = !match_is_online(match)};
    if (!ui_button(play->ui, column, &button) || button.dim)
        return;
    if (owned)
        match_start(match);
    else
        match_set_ready(match, !ready);
}

Column room_dialog(Play *play)
{
    Ui *ui = play->ui;
    const Value *roster = kept_value(&play->match.roster);
    Line link = link_of(&play->match);
    Column column = ui_dialog_begin(ui, &play->dialog_scroll, say("lobby.open").text);
    ui_paragraph(ui, &column, FONT_BODY, COLOUR_TEXT, say("sdl.room.invite").text);
    ui_paragraph(ui, &column, FONT_SMALL, COLOUR_HONEY, link.text);
    if (ui_button(ui, &column, &(Button){say("sdl.room.copy"), .key = BIND_COPY_LINK}))
        SDL_SetClipboardText(link.text);
    draw_seats(play, &column, roster);
    if (value_flag(roster, "lobby"))
        draw_readiness(play, &column);
    else
        ui_paragraph(ui, &column, FONT_NOTE, COLOUR_MUTED, say("room.whenFull").text);
    dialog_draw_leave(play, &column);
    return column;
}
