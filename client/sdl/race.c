/* A race: where the player's racer drifts to, the line that it must cross, and the standings. */
#include "client/sdl/play.h"

static const Piece *own_racer(const Play *play)
{
    EACH_ROW (Piece, piece, play->view) {
        if (piece->place && piece->seat == play->match.seat && play->game->checkpoints)
            return piece;
    }
    return NULL;
}

Hex racer_drift(const Piece *racer)
{
    return (Hex){racer->drift[0], racer->drift[1]};
}

static int32_t lap_of(const Game *game, const Piece *racer)
{
    return int_min(game->laps, racer->passed / game->checkpoints + 1);
}

void race_draw_marks(Play *play)
{
    const Piece *racer = own_racer(play);
    if (!racer || racer->finish)
        return;
    EACH_ROW (Checkpoint, checkpoint, play->view) {
        if (checkpoint->number == racer->passed % play->game->checkpoints)
            board_mark(play, checkpoint->at, SHAPE_HEX, 92,
                       colour_faded(play->ui->palette->allowed, 0xc0));
    }
    board_mark(play, hex_add(racer->at, racer_drift(racer)), SHAPE_RING, 50, COLOUR_WHITE);
}

static void draw_standing(Play *play, Column *column, const Piece *racer)
{
    Line name = line_format("%d. %s", racer->place, play_player_name(play, racer->seat).text);
    Line state = racer->finish ? say("race.finished")
                               : SAY("race.onLap", with_number("lap", lap_of(play->game, racer)));
    ui_pair(play->ui, column, side_colour(play, racer->team, racer->seat), name.text, state.text);
}

void race_draw_status(Play *play, Column *column)
{
    Ui *ui = play->ui;
    const Game *game = play->game;
    const Piece *own = own_racer(play);
    if (!own)
        return;
    Line lap =
        SAY("race.lap", with_number("lap", lap_of(game, own)), with_number("laps", game->laps));
    int32_t number = own->passed % game->checkpoints + 1;
    Line next = number == game->checkpoints ? say("race.line")
                                            : SAY("race.next", with_number("number", number),
                                                  with_number("count", game->checkpoints));
    Line speed = SAY("race.speed", with_number("speed", hex_distance((Hex){0}, racer_drift(own))));
    ui_heading(ui, column, lap.text);
    ui_paragraph(ui, column, FONT_NOTE, COLOUR_TEXT, own->finish ? "" : next.text);
    ui_paragraph(ui, column, FONT_NOTE, COLOUR_TEXT, speed.text);
    if (own->item)
        ui_pair(ui, column, COLOUR_HONEY,
                catalogue_at(&play->catalogue, SECTION_ACTIONS, own->item)->name.text,
                (own->armed ? say("race.armed") : say("race.held")).text);
    for (int32_t place = 1; place <= MAX_SEATS; place++) {
        EACH_ROW (Piece, racer, play->view) {
            if (racer->place == place)
                draw_standing(play, column, racer);
        }
    }
}
