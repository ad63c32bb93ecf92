/* A hub's post, kitchen, altar and radio, in words. Their commands are offers like any others. */
#include "client/sdl/play.h"

static void draw_goals(Play *play, Column *column)
{
    EACH_ROW (Tally, tally, play->view) {
        const Entry *entry = catalogue_at(&play->catalogue, SECTION_TALLIES, tally->def);
        int32_t goal = value_int(wire_get(entry->value, "art"), "goal");
        Line sum = SAY("post.goal", with_number("value", tally->value), with_number("goal", goal));
        if (goal > 0)
            ui_pair(play->ui, column, COLOUR_TEXT, entry->name.text, sum.text);
    }
}

static void draw_post(Play *play, Column *column)
{
    Ui *ui = play->ui;
    EACH_ROW (Letter, letter, play->view) {
        if (!letter->opened)
            ui_pair(ui, column, COLOUR_HONEY,
                    catalogue_at(&play->catalogue, SECTION_LETTERS, letter->def)->name.text,
                    say("post.sealed").text);
    }
    if (table_first(&play->view->tables[TABLE_PARCEL]))
        ui_heading(ui, column, say("shop.posted").text);
    EACH_ROW (Parcel, parcel, play->view)
        ui_pair(ui, column, COLOUR_TEXT,
                catalogue_at(&play->catalogue, SECTION_WARES, parcel->def)->name.text,
                SAY("shop.takes", with_number("count", parcel->due - play->game->turn)).text);
}

static void draw_kitchen(Play *play, Column *column, const Pan *pan)
{
    Ui *ui = play->ui;
    const Entry *step = pan->served ? catalogue_at(&play->catalogue, SECTION_MEALS, pan->meal)
                                    : catalogue_at(&play->catalogue, SECTION_CHORES, pan->chore);
    int32_t strokes = int_max(1, value_int(step->value, "strokes"));
    ui_heading(ui, column, say("kitchen.title").text);
    ui_pair(ui, column, COLOUR_TEXT, step->value ? step->name.text : say("kitchen.served").text,
            pan->served ? "" : line_format("%d/%d", pan->strokes, strokes).text);
    ui_paragraph(ui, column, FONT_NOTE, COLOUR_MUTED, line_at(step->value, "about").text);
    for (int32_t i = 0; i < MAX_CHORES; i++) {
        const Entry *entry =
            catalogue_at(&play->catalogue, SECTION_INGREDIENTS, pan->ingredients[i]);
        if (entry->value)
            ui_pair(ui, column, COLOUR_MUTED, entry->name.text,
                    line_at(entry->value, "about").text);
    }
}

void home_draw_status(Play *play, Column *column)
{
    Ui *ui = play->ui;
    draw_goals(play, column);
    draw_post(play, column);
    EACH_ROW (Pan, pan, play->view)
        draw_kitchen(play, column, pan);
    if (table_first(&play->view->tables[TABLE_PACT]))
        ui_heading(ui, column, say("altar.title").text);
    EACH_ROW (Pact, pact, play->view)
        ui_pair(ui, column, COLOUR_TEXT,
                catalogue_at(&play->catalogue, SECTION_BARGAINS, pact->def)->name.text, "");
    EACH_ROW (Radio, radio, play->view)
        ui_pair(ui, column, COLOUR_MUTED, say("radio.title").text,
                catalogue_at(&play->catalogue, SECTION_CHANNELS, radio->channel)->name.text);
}

void home_draw_terms(Play *play, Column *column, const Entry *bargain)
{
    Ui *ui = play->ui;
    ui_paragraph(ui, column, FONT_NAME, COLOUR_TEXT, bargain->name.text);
    ui_heading(ui, column, say("altar.boon").text);
    ui_paragraph(ui, column, FONT_BODY, ui->palette->good, line_at(bargain->value, "boon").text);
    ui_heading(ui, column, say("altar.sacrifice").text);
    ui_paragraph(ui, column, FONT_BODY, ui->palette->bad,
                 line_at(bargain->value, "sacrifice").text);
}
