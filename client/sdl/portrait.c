/* All that is known of the selected piece, at the head of the panel. */
#include "client/sdl/play.h"

static void draw_fraction(Ui *ui, Column *column, Line name, int32_t value, int32_t most)
{
    if (most > 0)
        ui_pair(ui, column, COLOUR_TEXT, name.text, line_format("%d/%d", value, most).text);
}

static Line doings_of(const Play *play, const Piece *piece)
{
    Line text = {0};
    if (piece->seat != NO_SEAT && piece->seat != play->match.seat)
        text = play_player_name(play, piece->seat);
    if (piece->site)
        line_join(&text, " · ", say("piece.site").text);
    if (piece->team == TEAM_WILD && piece_is(play, piece, CLASS_UNIT))
        line_join(&text, " · ", say_word("mood.", mood_words.items[piece->mood]).text);
    if (piece->order != ORDER_NONE)
        line_join(&text, " · ", say_word("order.", order_words.items[piece->order]).text);
    if (piece->free_kind)
        line_join(&text, " · ", say("piece.captive").text);
    if (piece->recording)
        line_join(&text, " · ", say("piece.recording").text);
    if (piece->fuse_turns)
        line_join(&text, " · ", SAY("piece.fuse", with_number("count", piece->fuse_turns)).text);
    const Piece *workplace = piece_find(play, piece->workplace);
    if (workplace)
        line_join(&text, " · ",
                  SAY("piece.worksAt", with_line("name", piece_kind(play, workplace)->name)).text);
    if (piece->staff)
        line_join(
            &text, " · ",
            SAY("piece.crew", with_number("crew", piece->crew), with_number("staff", piece->staff))
                .text);
    return text;
}

static Line stats_of(const Play *play, const Piece *piece)
{
    const struct {
        const char *id;
        int32_t value;
    } stats[] = {{"speed", piece->speed},
                 {"accuracy", piece->accuracy},
                 {"evasion", piece->evasion},
                 {"armour", piece->armour},
                 {"power", piece->power}};
    Line text = {0};
    for (int32_t i = 0; i < COUNT_OF(stats); i++) {
        Entry stat = catalogue_find(&play->catalogue, "stats", stats[i].id);
        if (stats[i].value)
            line_join(&text, ", ", line_format("%s\u00a0%d", stat.name.text, stats[i].value).text);
    }
    for (int32_t i = 0; i < MAX_PIECE_STATUSES && piece->status[i]; i++)
        line_join(&text, ", ",
                  catalogue_at(&play->catalogue, SECTION_MODIFIERS, piece->status[i])->name.text);
    return text;
}

static void draw_resistances(Play *play, Column *column, const Piece *piece)
{
    for (int32_t i = 0; i < MAX_ELEMENTS; i++) {
        if (!piece->resist[i])
            continue;
        const Entry *element = catalogue_at(&play->catalogue, SECTION_ELEMENTS, i + 1);
        Line text =
            SAY(piece->resist[i] > 0 ? "piece.resists" : "piece.weak",
                with_number("percent", abs(piece->resist[i])), with_line("name", element->name));
        ui_paragraph(play->ui, column, FONT_SMALL, COLOUR_MUTED, text.text);
    }
}

void portrait_draw(Play *play, Column *column, const Piece *piece)
{
    Ui *ui = play->ui;
    const Entry *kind = piece_kind(play, piece);
    ui_paragraph(ui, column, FONT_NAME, side_colour(play, piece->team, piece->seat),
                 kind->name.text);
    ui_paragraph(ui, column, FONT_SMALL, COLOUR_MUTED, line_at(kind->value, "about").text);
    ui_paragraph(ui, column, FONT_NOTE, COLOUR_HONEY, doings_of(play, piece).text);
    ui_paragraph(ui, column, FONT_NOTE, COLOUR_CHARGE, piece_energy(play, piece).text);
    draw_fraction(ui, column, say("piece.health"), piece->health, piece->max_health);
    ui_meter(ui, column_take(column, 4), piece->health, piece->max_health,
             piece_is_foe(play, piece) ? ui->palette->bad : ui->palette->good);
    if (piece->team == play->match.team) {
        draw_fraction(ui, column, say("piece.points"), piece->points, piece->max_points);
        draw_fraction(ui, column, say("piece.ammo"), piece->ammo, piece->max_ammo);
    }
    ui_paragraph(ui, column, FONT_SMALL, COLOUR_MUTED, stats_of(play, piece).text);
    draw_resistances(play, column, piece);
}
