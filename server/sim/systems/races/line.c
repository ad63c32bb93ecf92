/* A beam search over the next few rounds' steering. There is a beam for each speed, or the lines
 * that brake in time would be crowded out by faster ones that have yet to crash. */
#include "sim/systems/races/line.h"

#include <string.h>

#include "sim/systems/races/flight.h"

enum {
    BEAM_WIDTH = 8,
    SPEEDS = 6,
    CHECKPOINTS_AHEAD = 4,
    /* What a line is worth. */
    TILE_WORTH = 8,
    DRIFT_WORTH = 12,
    BOX_WORTH = 12,
    FINISH_WORTH = 1000000,
};

typedef struct Attempt {
    Stand stand;
    Hex first; /* the steering that it began with */
    bool has_item;
    int32_t bonus, worth;
} Attempt;

/* The best first. */
typedef struct Beam {
    Attempt items[BEAM_WIDTH];
    int32_t count;
} Beam;

typedef struct Search {
    const World *view;
    const Piece *racer;
    Lap lap;
    Layer surveys[CHECKPOINTS_AHEAD];
    int32_t reached[CHECKPOINTS_AHEAD]; /* tiles from the racer's next checkpoint to each */
    int32_t survey_count;
    int32_t whim;
} Search;

/* From the far end of the checkpoint before, so that passing that one never loses ground. */
static int32_t leg_length(const Search *search, int32_t ahead)
{
    const Lap *lap = &search->lap;
    int32_t length = 0;
    EACH_ITEM (Hex, tile, lap->items[(search->racer->passed + ahead - 1) % lap->count])
        length = int_max(length, survey_distance(&search->surveys[ahead], *tile));
    return length;
}

/* A checkpoint is surveyed when the first line comes to need it. */
static int32_t progress_of(Search *search, const Stand *stand)
{
    int32_t ahead = int_min(stand->passed - search->racer->passed, CHECKPOINTS_AHEAD - 1);
    while (search->survey_count <= ahead) {
        int32_t i = search->survey_count++;
        search->surveys[i] =
            lap_survey(search->view, &search->lap, search->racer, search->racer->passed + i);
        search->reached[i] = i ? search->reached[i - 1] + leg_length(search, i) : 0;
    }
    return search->reached[ahead] - survey_distance(&search->surveys[ahead], stand->at);
}

static bool is_same_stand(const Stand *a, const Stand *b)
{
    return hex_equal(a->at, b->at) && hex_equal(a->drift, b->drift) && a->passed == b->passed;
}

/* Of two ways to one stand, the earlier is kept unless the later is better. */
static void beam_offer(Beam *beam, Attempt attempt)
{
    int32_t at = 0;
    while (at < beam->count && !is_same_stand(&beam->items[at].stand, &attempt.stand))
        at++;
    at = int_min(at, BEAM_WIDTH - 1);
    if (at < beam->count && beam->items[at].worth >= attempt.worth)
        return;
    beam->count += at == beam->count;
    for (; at > 0 && beam->items[at - 1].worth < attempt.worth; at--)
        beam->items[at] = beam->items[at - 1];
    beam->items[at] = attempt;
}

static Attempt extended(Search *search, Attempt attempt, Hex steering)
{
    Flight flight;
    flight_foresee(search->view, &search->lap, search->racer, &attempt.stand, steering, &flight);
    attempt.stand = flight.after;
    attempt.has_item |= flight.finds_box;
    attempt.worth = flight.finish_permille ? FINISH_WORTH - flight.finish_permille
                                           : TILE_WORTH * progress_of(search, &attempt.stand) +
                                                 DRIFT_WORTH * drift_length(attempt.stand.drift) +
                                                 BOX_WORTH * attempt.has_item + attempt.bonus;
    return attempt;
}

/* A liking for one landing over another, which differs from racer to racer. */
static int32_t fancy(const Search *search, Hex tile)
{
    const Piece *racer = search->racer;
    const int32_t parts[] = {racer->bib, search->view->game->turn, tile.q, tile.r};
    uint32_t hash = 0;
    for (int32_t i = 0; i < COUNT_OF(parts); i++)
        hash = (hash ^ hash >> 15) * 0x2c1b3c6dU + (uint32_t)parts[i];
    return (int32_t)((hash ^ hash >> 15) * 0x297a2d39U >> 8) % (search->whim * TILE_WORTH / 10 + 1);
}

/* Gives the best line so far. */
static Attempt extend_all(Search *search, Beam beams[SPEEDS], bool is_first)
{
    Beam next[SPEEDS] = {0};
    Attempt best = {.worth = INT32_MIN};
    for (int32_t speed = 0; speed < SPEEDS; speed++) {
        EACH_ITEM (Attempt, before, beams[speed]) {
            int32_t choices = hex_area(stand_grip(search->view, search->racer, &before->stand));
            for (int32_t i = 0; i < choices; i++) {
                Hex steering = hex_spiral((Hex){0}, i);
                Attempt attempt = *before;
                if (is_first) {
                    attempt.first = steering;
                    attempt.bonus = fancy(search, hex_add(drift_tile(&before->stand), steering));
                }
                attempt = extended(search, attempt, steering);
                beam_offer(&next[int_min(drift_length(attempt.stand.drift), SPEEDS - 1)], attempt);
                if (attempt.worth > best.worth)
                    best = attempt;
            }
        }
    }
    memcpy(beams, next, sizeof next);
    return best;
}

static Hex best_steering(const World *view, const Piece *racer, Skill skill)
{
    Search search = {view, racer, .whim = skill.whim_tenths};
    lap_read(view, &search.lap);
    Attempt best = {stand_of(racer), .has_item = racer->item != 0};
    Beam beams[SPEEDS] = {{{best}, 1}};
    for (int32_t round = 0; round < skill.rounds && best.stand.passed < search.lap.to_pass; round++)
        best = extend_all(&search, beams, round == 0);
    for (int32_t i = 0; i < search.survey_count; i++)
        layer_free(&search.surveys[i]);
    return best.first;
}

bool line_suggest(const World *view, int32_t seat, Skill skill, Command *command)
{
    const Piece *racer = racer_of_seat(view, seat);
    if (!racer || racer->passed >= view->game->laps * view->game->checkpoints)
        return false;
    Stand stand = stand_of(racer);
    Hex steering = best_steering(view, racer, skill);
    command->piece = racer->id;
    *command = command_aimed(*command, hex_add(drift_tile(&stand), steering));
    return true;
}
