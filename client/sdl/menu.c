/* The menu of a match: the ways out of it, and the keys as the player has bound them. */
#include "client/sdl/play.h"

/* The keys of a binding, and of those after it that share its help. */
static Line keycaps_from(const Ui *ui, Binding first)
{
    Line keycaps = ui_keycap(ui, first);
    for (Binding next = first + 1; next < BINDING_COUNT && !binding_info[next].help; next++)
        line_join(&keycaps, " ", ui_keycap(ui, next).text);
    return *keycaps.text ? keycaps : say("keys.none");
}

static void draw_keys(Ui *ui, Column *column)
{
    ui_heading(ui, column, say("help.title").text);
    ui_pair(ui, column, COLOUR_MUTED, say("help.click").text, say("help.clickKey").text);
    ui_pair(ui, column, COLOUR_MUTED, say("sdl.keys.keep").text, say("sdl.keys.keepKey").text);
    for (Binding binding = BIND_NONE + 1; binding < BINDING_COUNT; binding++) {
        const BindingInfo *info = &binding_info[binding];
        if (info->help && info->scope & SCOPE_MAP)
            ui_pair(ui, column, COLOUR_MUTED, say(info->help).text, keycaps_from(ui, binding).text);
    }
    column->y += GAP_PX;
    ui_paragraph(ui, column, FONT_SMALL, COLOUR_TEXT,
                 SAY("sdl.menu.file", with_line("path", ui->settings->path)).text);
}

Column menu_dialog(Play *play)
{
    Ui *ui = play->ui;
    Line id = line_at(kept_value(&play->match.seating), "scenario");
    Entry scenario = catalogue_find(&play->catalogue, "scenarios", id.text);
    Column column = ui_dialog_begin(ui, &play->dialog_scroll, scenario.name.text);
    ui_paragraph(ui, &column, FONT_BODY, COLOUR_TEXT, line_at(scenario.value, "about").text);
    Button resume = {say("sdl.menu.resume"), .key = BIND_CANCEL, .primary = true};
    if (ui_button(ui, &column, &resume) || ui_pressed(ui, BIND_MENU))
        play->in_menu = false;
    dialog_draw_leave(play, &column);
    const Value *resign = offer_find(&play->colony_menu, "resign");
    if (resign && ui_button(ui, &column, &(Button){offer_label(play, resign)})) {
        play->in_menu = false;
        play_choose(play, resign);
    }
    draw_keys(ui, &column);
    return column;
}
