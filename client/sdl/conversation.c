/* A conversation: the line that it has reached, and the options. The view says where it stands,
 * and the server words it. */
#include "client/sdl/play.h"
#include "protocol/text.h"

const Conversation *play_conversation(const Play *play)
{
    if (!play->view || play->game->over)
        return NULL;
    EACH_ROW (Conversation, conversation, play->view) {
        if (conversation->seat == play->match.seat && conversation->waiting)
            return conversation;
    }
    return NULL;
}

void conversation_ask(Play *play)
{
    if (!play_conversation(play)) {
        query_clear(&play->moment);
        return;
    }
    Batch fields = {0};
    put_text_at(batch_next(&fields), "language", language_chosen().code);
    query_ask(&play->moment, play->match.client, "conversation", &fields);
}

/* The words on show may be a moment behind the view, and then an answer would be to others. */
static void answer(Play *play, const Value *moment, int32_t option)
{
    const Conversation *conversation = play_conversation(play);
    if (conversation->id != value_int(moment, "row") ||
        conversation->answers != value_int(moment, "answers") || match_is_waiting(&play->match))
        return;
    Buffer command = {0};
    put_map(&command, option ? 2 : 1);
    put_text_at(&command, "do", "answer");
    if (option)
        put_int_at(&command, "option", option);
    Fault fault;
    if (match_command(&play->match, buffer_bytes(&command), &fault))
        ui_toast(play->ui, fault.message);
    buffer_free(&command);
    play->ui->focus.button = 0;
    play->dialog_scroll.offset_px = 0;
    play_put_off_hint(play);
}

/* It may be longer than a Line. */
static void draw_words(Ui *ui, Column *column, const Value *moment, Colour colour)
{
    Bytes text;
    if (!wire_text(wire_get(moment, "text"), &text))
        return;
    Buffer words = {0};
    buffer_print(&words, "%.*s%c", BYTES_ARG(text), '\0');
    text_make_plain((char *)words.data);
    ui_paragraph(ui, column, (Font){16}, colour, (const char *)words.data);
    buffer_free(&words);
    column->y += GAP_PX;
}

Column conversation_dialog(Play *play)
{
    Ui *ui = play->ui;
    const Value *moment = query_get(&play->moment, "conversation");
    const Value *options = wire_get(moment, "options");
    Line speaker = line_at(moment, "speaker");
    Line title = *speaker.text ? catalogue_find(&play->catalogue, "speakers", speaker.text).name
                               : say("talk.title");
    Column column = ui_dialog_begin(ui, &play->dialog_scroll, title.text);
    draw_words(ui, &column, moment, *speaker.text ? COLOUR_TEXT : COLOUR_MUTED);
    for (size_t i = 0; i < wire_length(options) && i < CHOICE_KEYS; i++) {
        const Value *option = wire_at(options, i);
        Button button = {line_at(option, "text"), .key = (Binding)(BIND_CHOICE + i)};
        if (ui_button(ui, &column, &button))
            answer(play, moment, value_int(option, "option"));
    }
    Button onward = {say("talk.onward"), .key = BIND_ACCEPT, .primary = true};
    if (!wire_length(options) && ui_button(ui, &column, &onward))
        answer(play, moment, 0);
    column.y += MARGIN_PX;
    if (ui_row_button(ui, &column, &(Row){0}, &(Button){say("talk.later"), .key = BIND_CANCEL}))
        play->set_aside = play_conversation(play)->id;
    return column;
}

void conversation_draw_resume(Play *play, Column *column)
{
    Button button = {say("talk.resume"), .hinted = true};
    if (play_conversation(play) && !play->dialog && ui_button(play->ui, column, &button))
        play->set_aside = 0;
}
