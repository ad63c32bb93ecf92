/* What may lie over the map, one at a time. */
#include "client/sdl/play.h"

void dialog_draw_leave(Play *play, Column *column)
{
    Button button = {say("common.lobby"), .key = BIND_LEAVE, .about = say("sdl.leave.about")};
    play->leaving |= ui_button(play->ui, column, &button);
}

static const char *failure_of(const Play *play)
{
    return play->match.failure.code ? play->match.failure.message
                                    : play->catalogue_query.refusal.message;
}

static Column joining_dialog(Play *play)
{
    Ui *ui = play->ui;
    const char *failure = failure_of(play);
    Line title = say(*failure ? "sdl.join.failed" : "sdl.join.title");
    Column column = ui_dialog_begin(ui, &play->dialog_scroll, title.text);
    ui_paragraph(ui, &column, FONT_BODY, ui->palette->bad,
                 *failure ? failure : play->match.client->trouble.message);
    dialog_draw_leave(play, &column);
    return column;
}

static Column question_dialog(Play *play)
{
    Ui *ui = play->ui;
    const Value *offer = kept_value(&play->question);
    Entry command = offer_command(play, offer);
    Column column = ui_dialog_begin(ui, &play->dialog_scroll, command.name.text);
    ui_paragraph(ui, &column, FONT_BODY, COLOUR_TEXT, line_at(command.value, "about").text);
    Entry subject = offer_subject(play, offer);
    if (offer_does(offer, "bargain"))
        home_draw_terms(play, &column, &subject);
    if (offer_asks(offer, "text"))
        ui_field(ui, &column, &play->question_text, "");
    Box row = column_take(&column, BUTTON_PX);
    Button confirm = {say("common.confirm"), .key = BIND_ACCEPT, .primary = true};
    if (ui_button_at(ui, box_part(row, 0, 2), &confirm))
        play_complete(play, offer, play->question_tile, play->question_text.text);
    if (ui_button_at(ui, box_part(row, 1, 2), &(Button){say("common.cancel"), .key = BIND_CANCEL}))
        kept_set(&play->question, NULL);
    return column;
}

Dialog *dialog_due(const Play *play)
{
    const Value *roster = kept_value(&play->match.roster);
    if (*failure_of(play))
        return joining_dialog;
    if (roster && !value_flag(roster, "started"))
        return room_dialog;
    if (!play->view)
        return joining_dialog;
    if (kept_value(&play->match.over) && !play->result_hidden)
        return *play_hub(play).text && !play_is_hub(play) ? homecoming_dialog : result_dialog;
    if (kept_value(&play->question))
        return question_dialog;
    if (*play->letter.text)
        return letter_dialog;
    const Conversation *conversation = play_conversation(play);
    if (conversation && conversation->id != play->set_aside && !play->in_menu &&
        wire_is_map(query_get(&play->moment, "conversation")))
        return conversation_dialog;
    return play->in_menu ? menu_dialog : NULL;
}
