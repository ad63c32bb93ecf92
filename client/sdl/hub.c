/* What a campaign adds to the screen of a match: the hub's plan, crew and letters, and the way
 * home. Its commands are offers like any others. */
#include "client/sdl/play.h"
#include "protocol/text.h"

#define AMOUNT_MARK "{amount}"

Line play_hub(const Play *play)
{
    return line_at(kept_value(&play->match.seating), "hub");
}

bool play_is_hub(const Play *play)
{
    return strcmp(play_hub(play).text, play->match.id.text) == 0;
}

static const Campaign *campaign_of(const Play *play)
{
    return table_first(&play->view->tables[TABLE_CAMPAIGN]);
}

static const Entry *entry_at(const Play *play, Section section, Ref ref)
{
    return catalogue_at(&play->catalogue, section, ref);
}

bool hub_has_chosen(const Play *play, const Value *offer)
{
    const Campaign *campaign = campaign_of(play);
    const Value *subject = offer_subject(play, offer).value;
    return campaign && subject &&
           (subject == entry_at(play, SECTION_QUESTS, campaign->quest)->value ||
            subject == entry_at(play, SECTION_LANDINGS, campaign->landing)->value);
}

static void draw_morning(Play *play, Column *column, const Campaign *campaign)
{
    Ui *ui = play->ui;
    bool won = campaign->last_outcome == OUTCOME_WON;
    Line quest = entry_at(play, SECTION_QUESTS, campaign->last_quest)->name;
    Line ending = entry_at(play, SECTION_ENDINGS, campaign->ending)->name;
    if (campaign->ending)
        ui_paragraph(ui, column, FONT_STRONG, ui->palette->good,
                     SAY("campaign.finished", with_line("ending", ending)).text);
    else if (campaign->last_quest)
        ui_paragraph(ui, column, FONT_NOTE, won ? ui->palette->good : ui->palette->bad,
                     SAY(won ? "hub.won" : "hub.lost", with_line("quest", quest)).text);
}

static void draw_plan(Play *play, Column *column, const Campaign *campaign)
{
    Ui *ui = play->ui;
    const Entry *quest = entry_at(play, SECTION_QUESTS, campaign->quest);
    ui_heading(ui, column, say("sdl.hub.plan").text);
    if (!campaign->quest) {
        ui_paragraph(ui, column, FONT_NOTE, COLOUR_MUTED, say("reason.no_plan").text);
        return;
    }
    ui_paragraph(ui, column, FONT_STRONG, COLOUR_TEXT, quest->name.text);
    ui_paragraph(ui, column, FONT_NOTE, COLOUR_MUTED, line_at(quest->value, "about").text);
    ui_pair(ui, column, COLOUR_MUTED, SAY("quest.landing", with_number("count", 1)).text,
            entry_at(play, SECTION_LANDINGS, campaign->landing)->name.text);
}

void hub_draw_status(Play *play, Column *column)
{
    const Campaign *campaign = campaign_of(play);
    if (!campaign || !play_is_hub(play))
        return;
    draw_morning(play, column, campaign);
    home_draw_status(play, column);
    draw_plan(play, column, campaign);
    ui_heading(play->ui, column, say("crew.title").text);
    EACH_ROW (Member, member, play->view) {
        Line state = say_word("crew.", fate_words.items[member->fate]);
        ui_pair(play->ui, column, member->fate == FATE_READY ? COLOUR_TEXT : play->ui->palette->bad,
                entry_at(play, SECTION_CREW, member->def)->name.text,
                campaign->quest && member->chosen ? say("sdl.hub.goes").text : state.text);
    }
}

/* A turn is a day here, so the key that ends one elsewhere opens the quests, and then sets out. */
void hub_draw_foot(Play *play, Column *column)
{
    const Value *sleep = offer_find(&play->colony_menu, "end_turn");
    const Value *embark = offer_find(&play->colony_menu, "embark");
    Button rest = {say("hub.sleep"), .about = say("hub.sleepAbout")};
    if (ui_button_at(play->ui, column_take(column, BUTTON_PX), &rest) && sleep)
        play_choose(play, sleep);
    Button go = {embark ? offer_label(play, embark) : say("quest.title"), .key = BIND_END_TURN,
                 .primary = true, .command = wire_get(embark, "cmd")};
    if (!ui_button_at(play->ui, column_take(column, BIG_BUTTON_PX), &go))
        return;
    if (embark)
        play_choose(play, embark);
    else
        play_open(play, 0, "plan");
}

Column homecoming_dialog(Play *play)
{
    Ui *ui = play->ui;
    const Value *result = wire_get(kept_value(&play->match.over), "result");
    bool won = value_is(wire_get(result, "outcome"), "won");
    Column column =
        ui_dialog_begin(ui, &play->dialog_scroll, say(won ? "mission.won" : "mission.lost").text);
    EACH_ROW (Member, member, play->view) {
        if (member->chosen && member->fate == FATE_FALLEN)
            ui_pair(ui, &column, ui->palette->bad,
                    entry_at(play, SECTION_CREW, member->def)->name.text, say("mission.fell").text);
    }
    if (!won)
        ui_paragraph(ui, &column, FONT_BODY, COLOUR_TEXT, say("mission.again").text);
    Button home = {say("mission.home"), .key = BIND_ACCEPT, .primary = true};
    play->going_on |= ui_button(ui, &column, &home);
    if (ui_button(ui, &column, &(Button){say("results.look"), .key = BIND_CANCEL}))
        play->result_hidden = true;
    return column;
}

/* It may be longer than a Line. */
static void draw_paragraph(Ui *ui, Column *column, const char *text, int32_t amount)
{
    Buffer words = {0};
    for (const char *mark; (mark = strstr(text, AMOUNT_MARK)); text = mark + strlen(AMOUNT_MARK))
        buffer_print(&words, "%.*s%d", (int)(mark - text), text, amount);
    buffer_print(&words, "%s%c", text, '\0');
    text_make_plain((char *)words.data);
    ui_paragraph(ui, column, (Font){16}, COLOUR_TEXT, (const char *)words.data);
    buffer_free(&words);
}

Column letter_dialog(Play *play)
{
    Ui *ui = play->ui;
    Entry entry = catalogue_find(&play->catalogue, "letters", play->letter.text);
    int32_t amount = 0;
    EACH_ROW (Letter, letter, play->view) {
        if (entry_at(play, SECTION_LETTERS, letter->def)->value == entry.value)
            amount = letter->amount;
    }
    Column column = ui_dialog_begin(ui, &play->dialog_scroll, entry.name.text);
    Buffer body = {0};
    Bytes text;
    if (wire_text(wire_get(entry.value, "body"), &text))
        buffer_print(&body, "%.*s%c", BYTES_ARG(text), '\0');
    for (char *rest = (char *)body.data; rest;)
        draw_paragraph(ui, &column, strsep(&rest, "\n"), amount);
    buffer_free(&body);
    Button close = {say("common.close"), .key = BIND_ACCEPT, .primary = true};
    if (ui_button(ui, &column, &close) || ui_pressed(ui, BIND_CANCEL))
        play->letter = (Line){0};
    return column;
}
