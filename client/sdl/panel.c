/* The column on the right of the map: the offers of the selected piece or of the colony, and the
 * buttons that end a turn. The first rows have a key each, and offers of one sort may fold into
 * one. */
#include "client/sdl/play.h"

enum { FOOT_PX = 100, MOST_UNFOLDED = 12 };

/* These sorts of offer head the colony's list, and their keys work whatever is selected. */
static const struct {
    const char *sort;
    Binding key;
} shortcuts[] = {{"build", BIND_BUILD}, {"train", BIND_TRAIN}, {"research", BIND_RESEARCH}};

static void take_shortcuts(Play *play)
{
    for (int32_t i = 0; i < COUNT_OF(shortcuts); i++) {
        if (ui_pressed(play->ui, shortcuts[i].key))
            play_open(play, 0, shortcuts[i].sort);
    }
    const Value *undo = offer_find(&play->colony_menu, "undo");
    if (undo && ui_pressed(play->ui, BIND_UNDO))
        play_choose(play, undo);
}

static bool has_own_place(const Value *offer)
{
    for (int32_t i = 0; i < COUNT_OF(shortcuts); i++) {
        if (offer_does(offer, shortcuts[i].sort))
            return true;
    }
    return offer_does(offer, "play") || offer_does(offer, "end_turn") ||
           offer_does(offer, "resign") || offer_does(offer, "answer") ||
           offer_does(offer, "embark");
}

/* A scenario's art may list commands that are of no use in it. */
static bool is_hidden(const Play *play, const char *sort)
{
    const Value *hidden = wire_get(wire_get(play_scenario(play), "art"), "hidden");
    for (size_t i = 0; i < wire_length(hidden); i++) {
        if (value_is(wire_at(hidden, i), sort))
            return true;
    }
    return false;
}

static Binding next_key(int32_t *rows)
{
    return *rows < CHOICE_KEYS ? BIND_CHOICE + (*rows)++ : BIND_NONE;
}

static bool is_in_hand(const Play *play, const Value *offer)
{
    const Value *aimed = wire_get(kept_value(&play->aimed), "cmd");
    const Value *command = wire_get(offer, "cmd");
    return aimed && command && offer_asks(offer, "tile") && msgpack_object_equal(*aimed, *command);
}

/* `alone` is for a row whose sort of command no heading tells. */
static void draw_offer(Play *play, Column *column, const Value *offer, bool alone, int32_t *rows)
{
    Button button = {offer_label(play, offer),
                     offer_price(play, offer),
                     .key = next_key(rows),
                     .chosen = is_in_hand(play, offer) || hub_has_chosen(play, offer),
                     .hinted = offer_leads_to(offer, wire_get(play_hint(play), "cmd")),
                     .about = line_at(offer_subject(play, offer).value, "about"),
                     .warning = play_refusal(play, offer),
                     .command = wire_get(offer, "cmd")};
    const Value *section = wire_at(wire_get(offer, "subject"), 0);
    if (alone && section && !value_is(section, "actions"))
        button.label =
            line_format("%s: %s", offer_command(play, offer).name.text, button.label.text);
    if (value_int(offer, "points"))
        button.right = SAY("sdl.points", with_number("count", value_int(offer, "points")));
    button.dim = *button.warning.text;
    if (!*button.note.text)
        button.note = button.warning;
    if (ui_button(play->ui, column, &button))
        play_choose(play, offer);
}

/* The server lists `guard` for the unit's own tile, and also takes it with any other. */
static void draw_posting(Play *play, Column *column, const Value *guard, int32_t *rows)
{
    Kept posting = {0};
    offer_with_tile(guard, &posting);
    const Value *offer = kept_value(&posting);
    Button button = {offer_label(play, offer), .key = next_key(rows),
                     .chosen = is_in_hand(play, offer), .about = say("offer.postAbout")};
    if (ui_button(play->ui, column, &button))
        play_choose(play, offer);
    kept_set(&posting, NULL);
}

static int32_t count_offers(const Query *menu, const char *sort, bool usable_only)
{
    const Value *offers = query_get(menu, "offers");
    int32_t count = 0;
    for (size_t i = 0; i < wire_length(offers); i++) {
        const Value *offer = wire_at(offers, i);
        count += offer_does(offer, sort) && !(usable_only && wire_get(offer, "refusal"));
    }
    return count;
}

static void draw_sort(Play *play, Column *column, const Query *menu, const char *sort, bool alone,
                      int32_t *rows)
{
    const Value *offers = query_get(menu, "offers");
    /* What is still locked goes last, so that the keys fall on what is within reach. */
    for (int32_t locked = 0; locked <= 1; locked++) {
        for (size_t i = 0; i < wire_length(offers); i++) {
            const Value *offer = wire_at(offers, i);
            const Value *code = wire_get(wire_get(offer, "refusal"), "code");
            if (!offer_does(offer, sort) || value_is(code, err_code(ERR_LOCKED)) != locked)
                continue;
            draw_offer(play, column, offer, alone, rows);
            if (offer_does(offer, "guard") && !code)
                draw_posting(play, column, offer, rows);
        }
    }
}

static void draw_fold(Play *play, Column *column, const Query *menu, const char *sort, Binding key)
{
    Entry entry = catalogue_find(&play->catalogue, "commands", sort);
    Button button = {
        line_format("%s…", entry.name.text),         .key = key,
        .dim = count_offers(menu, sort, true) == 0,  .about = line_at(entry.value, "about"),
        .hinted = offer_does(play_hint(play), sort), .opens = sort};
    if (ui_button(play->ui, column, &button))
        play_open(play, play->selected, sort);
}

static void draw_colony_head(Play *play, Column *column, int32_t *rows)
{
    const Query *menu = &play->colony_menu;
    for (int32_t i = 0; i < COUNT_OF(shortcuts); i++) {
        if (offer_find(menu, shortcuts[i].sort))
            draw_fold(play, column, menu, shortcuts[i].sort, shortcuts[i].key);
    }
    if (!offer_find(menu, "play"))
        return;
    ui_heading(play->ui, column, say("sdl.panel.cards").text);
    draw_sort(play, column, menu, "play", false, rows);
    ui_heading(play->ui, column, say("sdl.panel.more").text);
}

static void draw_top_level(Play *play, Column *column, const Query *menu)
{
    const Value *offers = query_get(menu, "offers");
    bool colony = menu == &play->colony_menu;
    bool folding = colony || wire_length(offers) > MOST_UNFOLDED;
    int32_t rows = 0;
    if (colony)
        draw_colony_head(play, column, &rows);
    for (size_t i = 0; i < wire_length(offers); i++) {
        const Value *first = wire_at(offers, i);
        Line sort = line_at(wire_get(first, "cmd"), "do");
        if (offer_find(menu, sort.text) != first || (colony && has_own_place(first)) ||
            is_hidden(play, sort.text))
            continue;
        bool several = count_offers(menu, sort.text, false) > 1 || wire_get(first, "subject");
        if (folding && several && !offer_does(first, "act"))
            draw_fold(play, column, menu, sort.text, next_key(&rows));
        else
            draw_sort(play, column, menu, sort.text, true, &rows);
    }
}

static void draw_group(Play *play, Column *column, const Query *menu)
{
    Line sort = play->group;
    ui_heading(play->ui, column, catalogue_find(&play->catalogue, "commands", sort.text).name.text);
    int32_t rows = 0;
    draw_sort(play, column, menu, sort.text, false, &rows);
    if (rows == 0)
        ui_paragraph(play->ui, column, FONT_BODY, COLOUR_MUTED, say("sdl.panel.nothing").text);
}

static void draw_end_turn(Play *play, Box box)
{
    Button button = {say("bind.endTurn"), .key = BIND_END_TURN, .primary = true,
                     .dim = !play_awaits(play, play->seat),
                     .hinted = offer_does(play_hint(play), "end_turn")};
    if (play->game->over)
        button = (Button){say("lobby.review"), .key = BIND_END_TURN, .primary = true};
    const Value *offer = offer_find(&play->colony_menu, "end_turn");
    if (!ui_button_at(play->ui, box, &button))
        return;
    play->result_hidden = false;
    if (offer && !play->game->over)
        play_choose(play, offer);
}

static void draw_foot(Play *play, Box box)
{
    Ui *ui = play->ui;
    canvas_box(ui->canvas, box, COLOUR_BAR);
    Column column = column_in(box);
    if (play_is_hub(play) && !play->game->over) {
        hub_draw_foot(play, &column);
        return;
    }
    Box row = column_take(&column, BUTTON_PX);
    int32_t idle = pieces_count(play, piece_is_idle);
    Button next = {SAY("sdl.panel.idle", with_number("count", idle)), .key = BIND_NEXT_IDLE,
                   .dim = idle == 0, .about = say("bind.nextIdle")};
    if (ui_button_at(ui, box_part(row, 0, 2), &next))
        play_select_idle(play);
    Button skip = {say("sdl.panel.skip"), .key = BIND_SKIP_TURNS,
                   .dim = !play_awaits(play, play->seat), .about = say("hud.skip")};
    if (ui_button_at(ui, box_part(row, 1, 2), &skip))
        play_skip(play);
    draw_end_turn(play, column_take(&column, BIG_BUTTON_PX));
}

void panel_draw(Play *play, Box box)
{
    Ui *ui = play->ui;
    take_shortcuts(play);
    box.h -= FOOT_PX;
    Column column = ui_scroll_begin(ui, &play->panel_scroll, box);
    const Piece *piece = piece_find(play, play->selected);
    const Query *menu = piece ? &play->piece_menu : &play->colony_menu;
    bool grouped = *play->group.text;
    conversation_draw_resume(play, &column);
    if (piece)
        portrait_draw(play, &column, piece);
    else
        ui_paragraph(ui, &column, FONT_NAME, COLOUR_TEXT, say("hud.colony").text);
    if (grouped)
        draw_group(play, &column, menu);
    else
        draw_top_level(play, &column, menu);

    Button back = {say("sdl.panel.back"), .key = BIND_CANCEL};
    if (!grouped && !piece)
        ui_paragraph(ui, &column, FONT_SMALL, COLOUR_MUTED,
                     SAY("sdl.panel.help", with_line("key", ui_keycap(ui, BIND_HINT))).text);
    else if (ui_button(ui, &column, &back))
        play_select(play, grouped ? play->selected : 0);
    ui_scroll_end(ui, &play->panel_scroll, &column);
    draw_foot(play, (Box){box.x, box.y + box.h, box.w, FOOT_PX});
}
