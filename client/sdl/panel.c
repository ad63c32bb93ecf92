/* The column on the right of the map: the selected piece, and the offers of its menu or of the
 * colony's. Each row has a digit for its key, and offers of one sort may fold into one row. */
#include "client/sdl/play.h"

enum { FOOT_PX = 100, MOST_UNFOLDED = 10 };

static void draw_stats(Play *play, Column *column, const Piece *piece)
{
    const struct {
        const char *id;
        int32_t value;
    } stats[] = {{"speed", piece->speed},
                 {"accuracy", piece->accuracy},
                 {"evasion", piece->evasion},
                 {"armour", piece->armour},
                 {"power", piece->power}};
    Line line = {0};
    for (int32_t i = 0; i < COUNT_OF(stats); i++) {
        Entry stat = catalogue_find(&play->catalogue, "stats", stats[i].id);
        if (stats[i].value)
            line_join(&line, ", ", line_format("%s\u00a0%d", stat.name.text, stats[i].value).text);
    }
    for (int32_t i = 0; i < MAX_ELEMENTS; i++) {
        const Entry *element = catalogue_at(&play->catalogue, SECTION_ELEMENTS, i + 1);
        if (piece->resist[i])
            line_join(&line, ", ",
                      line_format("%s\u00a0damage\u00a0taken\u00a0%+d%%", element->name.text,
                                  -piece->resist[i])
                          .text);
    }
    for (int32_t i = 0; i < MAX_PIECE_STATUSES; i++) {
        if (piece->status[i])
            line_join(
                &line, ", ",
                catalogue_at(&play->catalogue, SECTION_MODIFIERS, piece->status[i])->name.text);
    }
    ui_paragraph(play->ui, column, FONT_SMALL, COLOUR_MUTED, line.text);
}

static void draw_fraction(Ui *ui, Column *column, const char *name, int32_t value, int32_t most)
{
    if (most > 0)
        ui_pair(ui, column, COLOUR_TEXT, name, line_format("%d/%d", value, most).text);
}

static void draw_piece(Play *play, Column *column, const Piece *piece)
{
    Ui *ui = play->ui;
    const Entry *kind = piece_kind(play, piece);
    ui_paragraph(ui, column, (Font){18, true}, side_colour(play, piece->team, piece->seat),
                 kind->name.text);
    ui_paragraph(ui, column, FONT_SMALL, COLOUR_MUTED, line_at(kind->value, "about").text);
    if (piece->seat != NO_SEAT && piece->seat != play->match.seat)
        ui_pair(ui, column, COLOUR_TEXT, "Player", play_player_name(play, piece->seat).text);
    draw_fraction(ui, column, piece->site ? "Health (unfinished)" : "Health", piece->health,
                  piece->max_health);
    ui_meter(ui, column_take(column, 4), piece->health, piece->max_health, COLOUR_GOOD);
    if (piece->team == play->match.team) {
        draw_fraction(ui, column, "Action points", piece->points, piece->max_points);
        draw_fraction(ui, column, "Shots", piece->ammo, piece->max_ammo);
        draw_fraction(ui, column, "Workers", piece->crew, piece->staff);
    } else if (piece->team == TEAM_WILD && piece_is(play, piece, CLASS_UNIT)) {
        ui_pair(ui, column, COLOUR_TEXT, "Mood", name_from_id(mood_words.items[piece->mood]).text);
    }
    if (piece->order != ORDER_NONE)
        ui_pair(ui, column, COLOUR_TEXT, "Order",
                name_from_id(order_words.items[piece->order]).text);
    draw_stats(play, column, piece);
}

/* These sorts of offer head the colony's list, and their keys work whatever is selected. */
static const struct {
    const char *sort;
    SDL_Keycode key;
} shortcuts[] = {{"build", SDLK_b}, {"train", SDLK_t}, {"research", SDLK_l}};

static void take_shortcuts(Play *play)
{
    for (int32_t i = 0; i < COUNT_OF(shortcuts); i++) {
        if (ui_pressed(play->ui, shortcuts[i].key))
            play_open(play, shortcuts[i].sort);
    }
    const Value *undo = offer_find(&play->colony_menu, "undo");
    if (undo && ui_pressed(play->ui, SDLK_u))
        play_choose(play, undo);
}

static bool has_own_place(const Value *offer)
{
    for (int32_t i = 0; i < COUNT_OF(shortcuts); i++) {
        if (offer_does(offer, shortcuts[i].sort))
            return true;
    }
    return offer_does(offer, "play") || offer_does(offer, "end_turn") ||
           offer_does(offer, "resign");
}

static SDL_Keycode next_digit(int32_t *rows)
{
    ++*rows;
    return *rows <= 10 ? SDLK_0 + *rows % 10 : SDLK_UNKNOWN;
}

/* `alone` is for a row whose sort of command no heading tells. */
static void draw_offer(Play *play, Column *column, const Value *offer, bool alone, int32_t *rows)
{
    const Value *command = wire_get(offer, "cmd");
    const Value *aimed = wire_get(kept_value(&play->aimed), "cmd");
    const Value *section = wire_at(wire_get(offer, "subject"), 0);
    Line label = offer_label(play, offer);
    if (alone && section && !value_is(section, "actions")) {
        Entry sort = catalogue_find(&play->catalogue, "commands", line_at(command, "do").text);
        label = line_format("%s: %s", sort.name.text, label.text);
    }
    int32_t points = value_int(offer, "points");
    Line right = points ? line_format("%d AP", points) : (Line){0};
    Line price = offer_price(play, offer);
    Line about = line_at(offer_subject(play, offer).value, "about");
    Line refusal = line_at(wire_get(offer, "refusal"), "message");
    if (!*price.text)
        price = refusal;
    Button button = {label.text,
                     price.text,
                     right.text,
                     next_digit(rows),
                     .chosen = aimed && command && msgpack_object_equal(*aimed, *command),
                     .dim = *refusal.text,
                     .about = about.text,
                     .warning = refusal.text,
                     .hinted = offer_leads_to(offer, wire_get(play_hint(play), "cmd")),
                     .command = command};
    if (ui_button(play->ui, column, button))
        play_choose(play, offer);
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
    /* What is still locked goes last, so that the digits fall on what is within reach. */
    for (int32_t locked = 0; locked <= 1; locked++) {
        for (size_t i = 0; i < wire_length(offers); i++) {
            const Value *offer = wire_at(offers, i);
            const Value *code = wire_get(wire_get(offer, "refusal"), "code");
            if (offer_does(offer, sort) && value_is(code, err_code(ERR_LOCKED)) == locked)
                draw_offer(play, column, offer, alone, rows);
        }
    }
}

static void draw_fold(Play *play, Column *column, const Query *menu, const char *sort,
                      SDL_Keycode key)
{
    Entry entry = catalogue_find(&play->catalogue, "commands", sort);
    Line label = line_format("%s…", entry.name.text), about = line_at(entry.value, "about");
    Button button = {label.text,
                     .key = key,
                     .dim = count_offers(menu, sort, true) == 0,
                     .about = about.text,
                     .hinted = offer_does(play_hint(play), sort),
                     .opens = sort};
    if (ui_button(play->ui, column, button)) {
        play_select(play, play->selected);
        play->group = line_format("%s", sort);
    }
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
    ui_heading(play->ui, column, "Cards");
    draw_sort(play, column, menu, "play", false, rows);
    ui_heading(play->ui, column, "More");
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
        if (offer_find(menu, sort.text) != first || (colony && has_own_place(first)))
            continue;
        bool several = count_offers(menu, sort.text, false) > 1 || wire_get(first, "subject");
        if (folding && several && !offer_does(first, "act"))
            draw_fold(play, column, menu, sort.text, next_digit(&rows));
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
        ui_paragraph(play->ui, column, FONT_BODY, COLOUR_MUTED,
                     "Nothing of this sort is on offer.");
}

static void draw_foot(Play *play, Box box)
{
    Ui *ui = play->ui;
    canvas_box(ui->canvas, box, 0x2c241bff);
    Column column = column_in(box);
    int32_t idle = 0;
    EACH_ROW (Piece, piece, play->view)
        idle += piece_is_idle(play, piece);
    Line label = line_format("Idle: %d", idle);
    Box row = column_take(&column, BUTTON_PX);
    Button next = {label.text, .key = SDLK_n, .dim = idle == 0,
                   .about = "Selects the next unit that has action points and no order."};
    if (ui_button_at(ui, box_part(row, 0, 2), next))
        play_select_idle(play);
    Button skip = {"Skip on", .key = SDLK_f, .dim = !play_awaits(play, play->seat),
                   .about =
                       "Ends turns until work is finished, a warning comes or a foe is in sight."};
    if (ui_button_at(ui, box_part(row, 1, 2), skip))
        play_skip(play);

    Button button = {"End turn", .key = SDLK_RETURN, .primary = true,
                     .dim = !play_awaits(play, play->seat),
                     .hinted = offer_does(play_hint(play), "end_turn")};
    if (play->game->over)
        button = (Button){"Result", .key = SDLK_RETURN, .primary = true};
    const Value *offer = offer_find(&play->colony_menu, "end_turn");
    if (!ui_button_at(ui, column_take(&column, 40), button))
        return;
    play->result_hidden = false;
    if (offer && !play->game->over)
        play_choose(play, offer);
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
    if (piece)
        draw_piece(play, &column, piece);
    else
        ui_paragraph(ui, &column, (Font){18, true}, COLOUR_TEXT, "Your colony");
    if (grouped)
        draw_group(play, &column, menu);
    else
        draw_top_level(play, &column, menu);

    if ((grouped || piece) &&
        ui_button(ui, &column, (Button){grouped ? "Back" : "Back to the colony", .right = "Esc"}))
        play_select(play, grouped ? play->selected : 0);
    if (!grouped && !piece)
        ui_paragraph(ui, &column, FONT_SMALL, COLOUR_MUTED,
                     "Click a bee or a building to give it orders. Drag the map to pan, and scroll "
                     "to zoom. Space gives a hint.");
    ui_scroll_end(ui, &play->panel_scroll, &column);
    draw_foot(play, (Box){box.x, box.y + box.h, box.w, FOOT_PX});
}
