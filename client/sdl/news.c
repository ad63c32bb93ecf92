/* Events: as sentences in the log, and as brief movement on the board. */
#include "client/sdl/play.h"

enum { GLIDE_MS = 260, FLASH_MS = 1100, FRAME_MS = 25 };

typedef enum Tone { TONE_PLAIN, TONE_GOOD, TONE_BAD, TONE_BAD_IF_OURS } Tone;

/* In a sentence, $p is the piece, $s the subject, $n the amount, and $w the player in that seat. */
static const struct {
    const char *sentence;
    Tone tone;
    bool routine; /* it is no reason to stop skipping turns */
} wordings[EVENT_COUNT] = {
    [EVENT_AMBUSHED] = {"$p was ambushed.", TONE_BAD},
    [EVENT_HURT] = {"$p lost $n health.", TONE_BAD_IF_OURS},
    [EVENT_DIED] = {"$p was destroyed.", TONE_BAD_IF_OURS},
    [EVENT_BUILT] = {"$p is finished.", TONE_GOOD},
    [EVENT_TRAINED] = {"$p was raised.", TONE_GOOD},
    [EVENT_RESEARCHED] = {"$s is researched.", TONE_GOOD},
    [EVENT_STALLED] = {"$s has stalled.", TONE_BAD, .routine = true},
    [EVENT_STARVING] = {"$s is running out.", TONE_BAD},
    [EVENT_STARVED] = {"$p starved.", TONE_BAD},
    [EVENT_ROBBED] = {"$p was robbed of $n $s.", TONE_BAD},
    [EVENT_GIFTED] = {"A gift of $n $s was sent.", TONE_GOOD, .routine = true},
    [EVENT_NIGHT_FELL] = {"Night fell.", .routine = true},
    [EVENT_SEASON_BEGAN] = {"$s has begun."},
    [EVENT_WAVE_ANNOUNCED] = {"Wave $n is on its way.", TONE_BAD},
    [EVENT_WAVE_LANDED] = {"Wave $n has landed.", TONE_BAD},
    [EVENT_CARD_PLAYED] = {"$w played $s.", .routine = true},
    [EVENT_OBJECTIVE_MET] = {"Done: $s", TONE_GOOD},
    [EVENT_SEAT_FELL] = {"$w is out.", TONE_BAD},
    [EVENT_RUNAWAY] = {"A runaway chain of events was stopped."},
    [EVENT_EXHAUSTED] = {"The game has reached its limits.", TONE_BAD},
};

static Line word_for(const Play *play, const Report *report, char letter)
{
    switch (letter) {
    case 'p':
        return catalogue_at(&play->catalogue, SECTION_PIECES, report->kind)->name;
    case 's':
        return catalogue_at(&play->catalogue, event_info[report->type].subject, report->subject)
            ->name;
    case 'w':
        return play_player_name(play, int_clamp(report->amount, 0, MAX_SEATS));
    default:
        return line_format("%d", report->amount);
    }
}

static void log_report(Play *play, const Report *report)
{
    const char *sentence = wordings[report->type].sentence;
    if (!sentence)
        return;
    if (!wordings[report->type].routine)
        play->skips_left = 0;
    Tone tone = wordings[report->type].tone;
    if (tone == TONE_BAD_IF_OURS)
        tone = report->team == play->match.team ? TONE_BAD : TONE_GOOD;
    static const Colour colours[] = {COLOUR_MUTED, COLOUR_GOOD, COLOUR_BAD};
    News news = {.colour = colours[tone],
                 .turn = play->news_turn,
                 .placed = report->kind != 0,
                 .at = report->at};
    for (const char *at = sentence; *at; at++) {
        Line part = *at == '$' ? word_for(play, report, *++at) : line_format("%c", *at);
        line_join(&news.text, "", part.text);
    }
    if (play->news.count == MAX_NEWS)
        memmove(play->news.items, play->news.items + 1, --play->news.count * sizeof news);
    ARRAY_PUSH(play->news, news);
}

static const Flash *glide_of(const Play *play, Id piece, uint64_t now_ms)
{
    EACH_ITEM (Flash, flash, play->flashes) {
        if (flash->report.type == EVENT_MOVED && flash->report.piece == piece &&
            now_ms < flash->start_ms + GLIDE_MS)
            return flash;
    }
    return NULL;
}

void news_take(Play *play)
{
    uint64_t now_ms = SDL_GetTicks64();
    EACH_ITEM (Report, report, play->match.mirror.events) {
        log_report(play, report);
        EventType type = report->type;
        if (type == EVENT_TURN_BEGAN) {
            play->commanded_ms = now_ms;
            play->news_turn = report->amount;
        }
        bool shown = type == EVENT_MOVED ? !glide_of(play, report->piece, now_ms)
                                         : type == EVENT_ACTED || type == EVENT_MISSED ||
                                               type == EVENT_HURT || type == EVENT_HEALED;
        if (shown && play->flashes.count < MAX_FLASHES)
            ARRAY_PUSH(play->flashes, (Flash){*report, now_ms});
    }
    const Game *game = table_first(&play->match.mirror.state.tables[TABLE_GAME]);
    if (game)
        play->news_turn = game->turn;
}

static Pixel place_between(const Play *play, Hex from, Hex to, int32_t age_ms)
{
    Pixel start = camera_place(&play->camera, from), end = camera_place(&play->camera, to);
    return (Pixel){start.x + (end.x - start.x) * age_ms / GLIDE_MS,
                   start.y + (end.y - start.y) * age_ms / GLIDE_MS};
}

Pixel news_piece_place(const Play *play, const Piece *piece)
{
    const Flash *glide = glide_of(play, piece->id, play->ui->now_ms);
    if (!glide)
        return camera_place(&play->camera, piece->at);
    int32_t age_ms = (int32_t)(play->ui->now_ms - glide->start_ms);
    return place_between(play, glide->report.from, piece->at, age_ms);
}

static void draw_flash(Play *play, const Report *report, int32_t age_ms)
{
    Canvas *canvas = play->ui->canvas;
    if (report->type == EVENT_MOVED)
        return;
    if (report->type == EVENT_ACTED) {
        canvas_shape(canvas, SHAPE_DISC, place_between(play, report->from, report->at, age_ms), 5,
                     0xfff2b0ff);
        return;
    }
    bool healed = report->type == EVENT_HEALED, missed = report->type == EVENT_MISSED;
    Line text =
        missed ? line_format("miss") : line_format("%s%d", healed ? "+" : "−", report->amount);
    Colour colour = missed ? COLOUR_TEXT : healed ? COLOUR_GOOD : 0xff5a45ff;
    uint8_t alpha = int_min(255, 600 * (FLASH_MS - age_ms) / FLASH_MS);
    Pixel at = camera_place(&play->camera, report->at);
    at.y -= 12 + 30 * age_ms / FLASH_MS;
    const Font font = {18, true};
    canvas_text_centred(canvas, font, (Pixel){at.x + 1, at.y + 2}, alpha, text.text);
    canvas_text_centred(canvas, font, at, colour_faded(colour, alpha), text.text);
}

void news_draw_flashes(Play *play)
{
    int32_t kept = 0;
    EACH_ITEM (Flash, flash, play->flashes) {
        bool travels = flash->report.type == EVENT_MOVED || flash->report.type == EVENT_ACTED;
        uint64_t age_ms = play->ui->now_ms - flash->start_ms;
        if (age_ms >= (travels ? GLIDE_MS : FLASH_MS))
            continue;
        draw_flash(play, &flash->report, (int32_t)age_ms);
        ui_wake_in(play->ui, FRAME_MS);
        play->flashes.items[kept++] = *flash;
    }
    play->flashes.count = kept;
}
