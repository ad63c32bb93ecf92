/* Events, as the sentences of the log. */
#include "client/sdl/play.h"

typedef enum Tone { TONE_PLAIN, TONE_GOOD, TONE_BAD, TONE_BAD_IF_OURS } Tone;

/* An event with no phrase is one that the board shows well enough. */
static const struct {
    const char *phrase;
    Tone tone;
    bool routine; /* it is no reason to stop skipping turns */
    bool own;     /* it is no news when it befalls another team */
} wordings[EVENT_COUNT] = {
    [EVENT_AMBUSHED] = {"event.ambushed", TONE_BAD},
    [EVENT_HURT] = {"event.hurt", TONE_BAD_IF_OURS},
    [EVENT_DIED] = {"event.died", TONE_BAD_IF_OURS},
    [EVENT_FELL] = {"event.fell", TONE_BAD_IF_OURS},
    [EVENT_PORTED] = {"event.ported", .routine = true},
    [EVENT_BUILT] = {"event.built", TONE_GOOD},
    [EVENT_TRAINED] = {"event.trained", TONE_GOOD},
    [EVENT_RESEARCHED] = {"event.researched", TONE_GOOD},
    [EVENT_STALLED] = {"event.stalled", TONE_BAD, .routine = true},
    [EVENT_STARVING] = {"event.starving", TONE_BAD},
    [EVENT_STARVED] = {"event.starved", TONE_BAD},
    [EVENT_ROBBED] = {"event.robbed", TONE_BAD},
    [EVENT_GIFTED] = {"event.gifted", TONE_GOOD, .routine = true},
    [EVENT_NIGHT_FELL] = {"event.night_fell", .routine = true},
    [EVENT_SEASON_BEGAN] = {"event.season_began"},
    [EVENT_WAVE_ANNOUNCED] = {"event.wave_announced", TONE_BAD},
    [EVENT_WAVE_LANDED] = {"event.wave_landed", TONE_BAD},
    [EVENT_CARD_PLAYED] = {"event.card_played", .routine = true},
    [EVENT_OBJECTIVE_MET] = {"event.objective_met", TONE_GOOD},
    [EVENT_SEAT_FELL] = {"event.seat_fell", TONE_BAD},
    [EVENT_RESIZED] = {"event.resized", .routine = true},
    [EVENT_SKIPPED] = {"event.skipped", TONE_BAD, .own = true},
    [EVENT_LAPPED] = {"event.lapped", TONE_GOOD, .own = true},
    [EVENT_PUT_BACK] = {"event.put_back", TONE_BAD, .own = true},
    [EVENT_ITEM_FOUND] = {"event.item_found", TONE_GOOD, .own = true},
    [EVENT_NOTICED] = {"event.noticed", TONE_BAD},
    [EVENT_CAPTURED] = {"event.captured", TONE_BAD},
    [EVENT_RESCUED] = {"event.rescued", TONE_GOOD},
    [EVENT_LIFTED] = {"event.lifted", TONE_GOOD},
    [EVENT_DELIVERED] = {"event.delivered", TONE_GOOD},
    [EVENT_CRACKED] = {"event.cracked", TONE_BAD},
    [EVENT_CRUMBLED] = {"event.crumbled", TONE_BAD},
    [EVENT_CAVE_OPENED] = {"event.cave_opened", TONE_GOOD},
    [EVENT_ROOM_ENTERED] = {"event.room_entered"},
    [EVENT_LETTER_CAME] = {"event.letter_came", TONE_GOOD},
    [EVENT_ORDERED] = {"event.ordered"},
    [EVENT_PARCEL_CAME] = {"event.parcel_came", TONE_GOOD},
    [EVENT_SERVED] = {"event.served", TONE_GOOD},
    [EVENT_BARGAINED] = {"event.bargained"},
    [EVENT_RUNAWAY] = {"event.runaway"},
    [EVENT_EXHAUSTED] = {"event.exhausted", TONE_BAD},
};

static Line sentence_of(const Play *play, const Report *report)
{
    const Entry *piece = catalogue_at(&play->catalogue, SECTION_PIECES, report->kind);
    const Entry *subject =
        catalogue_at(&play->catalogue, event_info[report->type].subject, report->subject);
    const char *phrase = wordings[report->type].phrase;
    if (report->type == EVENT_DIED && piece->class == CLASS_UNIT)
        phrase = "event.slain";
    else if (report->type == EVENT_RESIZED && report->amount < 0)
        phrase = "event.shrank";
    return SAY(phrase, with_line("piece", piece->name), with_line("subject", subject->name),
               with_line("about", line_at(subject->value, "about")),
               with_line("player", play_player_name(play, int_clamp(report->amount, 0, MAX_SEATS))),
               with_line("direction", say_direction(play->news_direction)),
               with_number("count", report->amount));
}

static Colour colour_of(const Play *play, const Report *report)
{
    Tone tone = wordings[report->type].tone;
    if (tone == TONE_PLAIN)
        return COLOUR_MUTED;
    bool bad = tone == TONE_BAD || (tone == TONE_BAD_IF_OURS && report->team == play->match.team);
    return bad ? play->ui->palette->bad : play->ui->palette->good;
}

/* Blows that follow each other on one piece in one delta are told as one. */
static Report summed(const Report **next, const Report *end)
{
    Report sum = *(*next)++;
    for (; sum.type == EVENT_HURT && *next < end; ++*next) {
        if (!wordings[(*next)->type].phrase && (*next)->type != EVENT_TURN_BEGAN)
            continue;
        if ((*next)->type != EVENT_HURT || (*next)->piece != sum.piece)
            break;
        sum.amount += (*next)->amount;
    }
    return sum;
}

static void log_report(Play *play, const Report *report)
{
    if (!wordings[report->type].routine)
        play->skips_left = 0;
    News news = {sentence_of(play, report), colour_of(play, report), play->news_turn,
                 .placed = report->kind != 0, .at = report->at};
    if (play->news.count == MAX_NEWS)
        memmove(play->news.items, play->news.items + 1, --play->news.count * sizeof news);
    ARRAY_PUSH(play->news, news);
}

void news_take(Play *play)
{
    const Report *next = play->match.mirror.events.items;
    const Report *end = next ? next + play->match.mirror.events.count : NULL;
    while (next != end) {
        Report sum = summed(&next, end);
        const Report *report = &sum;
        bool concerns = !wordings[report->type].own || report->team == play->match.team;
        if (wordings[report->type].phrase && concerns && play->catalogue.value)
            log_report(play, report);
        if (report->type == EVENT_TURN_BEGAN) {
            play_put_off_hint(play);
            play->news_turn = report->amount;
        }
    }
    const Game *game = table_first(&play->match.mirror.state.tables[TABLE_GAME]);
    if (game) {
        play->news_turn = game->turn;
        play->news_direction = game->wave_direction;
    }
}

void news_draw(Play *play, Column *column)
{
    Ui *ui = play->ui;
    int32_t turn = -1;
    for (int32_t i = play->news.count - 1; i >= 0; i--) {
        const News *news = &play->news.items[i];
        if (news->turn != turn)
            ui_heading(ui, column, SAY("sdl.log.turn", with_number("turn", news->turn)).text);
        turn = news->turn;
        int32_t top = column->y;
        ui_paragraph(ui, column, FONT_SMALL, news->colour, news->text.text);
        if (news->placed && ui_clicked(ui, column_since(column, top)))
            camera_look_at(&play->camera, news->at);
    }
}
