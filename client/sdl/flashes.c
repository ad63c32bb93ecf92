/* Events, as brief movement on the board. None of it ever holds up the player. */
#include "client/sdl/play.h"

enum { GLIDE_MS = 260, CAPTION_MS = 1100, CAPTION_RISE_PX = 30 };

static bool travels(const Report *report)
{
    return report->type == EVENT_MOVED || report->type == EVENT_ACTED;
}

static Line caption_of(const Report *report)
{
    switch (report->type) {
    case EVENT_HURT:
        return line_format("−%d", report->amount);
    case EVENT_HEALED:
        return line_format("+%d", report->amount);
    case EVENT_MISSED:
        return say("caption.missed");
    case EVENT_AMBUSHED:
        return say("caption.ambushed");
    case EVENT_COLLIDED:
        return say("caption.collided");
    case EVENT_NOTICED:
        return say("caption.noticed");
    case EVENT_NOISE:
        return say("caption.noise");
    case EVENT_CAPTURED:
        return say("caption.captured");
    default:
        return (Line){0};
    }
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

static bool is_shown(const Play *play, const Report *report, uint64_t now_ms)
{
    if (!travels(report))
        return *caption_of(report).text;
    /* A move is one event a step, and one glide from the first of them. */
    bool continues = report->type == EVENT_MOVED && glide_of(play, report->piece, now_ms);
    return !continues && !play->ui->settings->reduced_motion;
}

void flashes_take(Play *play)
{
    uint64_t now_ms = SDL_GetTicks64();
    EACH_ITEM (Report, report, play->match.mirror.events) {
        if (play->flashes.count < MAX_FLASHES && is_shown(play, report, now_ms))
            ARRAY_PUSH(play->flashes, (Flash){*report, now_ms});
    }
}

static Pixel place_between(const Play *play, Hex from, Hex to, int32_t age_ms)
{
    Pixel start = camera_place(&play->camera, from), end = camera_place(&play->camera, to);
    return (Pixel){start.x + (end.x - start.x) * age_ms / GLIDE_MS,
                   start.y + (end.y - start.y) * age_ms / GLIDE_MS};
}

Pixel flashes_place(const Play *play, const Piece *piece)
{
    const Flash *glide = glide_of(play, piece->id, play->ui->now_ms);
    if (!glide)
        return camera_place(&play->camera, piece->at);
    int32_t age_ms = (int32_t)(play->ui->now_ms - glide->start_ms);
    return place_between(play, glide->report.from, piece->at, age_ms);
}

static void draw_caption(Play *play, const Report *report, int32_t age_ms)
{
    Ui *ui = play->ui;
    Colour colour = COLOUR_TEXT;
    if (report->type == EVENT_HURT || report->type == EVENT_HEALED)
        colour = report->type == EVENT_HURT ? ui->palette->bad : ui->palette->good;
    uint8_t alpha = int_min(255, 600 * (CAPTION_MS - age_ms) / CAPTION_MS);
    Pixel at = camera_place(&play->camera, report->at);
    at.y -= MARGIN_PX + CAPTION_RISE_PX * age_ms / CAPTION_MS;
    Line text = caption_of(report);
    canvas_text_centred(ui->canvas, FONT_NAME, (Pixel){at.x + 1, at.y + 2}, alpha, text.text);
    canvas_text_centred(ui->canvas, FONT_NAME, at, colour_faded(colour, alpha), text.text);
}

void flashes_draw(Play *play)
{
    Ui *ui = play->ui;
    bool still = ui->settings->reduced_motion;
    int32_t kept = 0;
    EACH_ITEM (Flash, flash, play->flashes) {
        const Report *report = &flash->report;
        int32_t life_ms = travels(report) ? GLIDE_MS : CAPTION_MS;
        int32_t age_ms = (int32_t)SDL_min(ui->now_ms - flash->start_ms, CAPTION_MS);
        if (age_ms >= life_ms)
            continue;
        if (report->type == EVENT_ACTED)
            canvas_shape(ui->canvas, SHAPE_DISC,
                         place_between(play, report->from, report->at, age_ms), 5,
                         catalogue_at(&play->catalogue, SECTION_ACTIONS, report->subject)->colour);
        else if (!travels(report))
            draw_caption(play, report, still ? 0 : age_ms);
        ui_wake_in(ui, still ? life_ms - age_ms : FRAME_MS);
        play->flashes.items[kept++] = *flash;
    }
    play->flashes.count = kept;
}
