/* What becomes of a racer in one round. The round itself, its preview and the search for a racing
 * line all ask flight_foresee, so they cannot disagree. */
#ifndef SKEP_SIM_SYSTEMS_RACES_FLIGHT_H
#define SKEP_SIM_SYSTEMS_RACES_FLIGHT_H

#include "sim/world/beeline.h"

typedef struct Line {
    Hex items[MAX_CHECKPOINT_TILES];
    int32_t count;
} Line;

/* The checkpoints of a lap, in order. Outside a race there are none. */
typedef struct Lap {
    Line items[MAX_CHECKPOINTS];
    int32_t count;
    int32_t to_pass; /* in all laps */
} Lap;

void lap_read(const World *world, Lap *lap);
/* Whether a tile is on the checkpoint that comes after `passed` others. */
bool lap_is_next(const Lap *lap, int32_t passed, Hex tile);

/* How far each tile is from that checkpoint, with off-road counted dearer. The caller frees it. */
enum { FAR_OFF = 100 };
Layer lap_survey(const World *world, const Lap *lap, const Piece *racer, int32_t passed);
/* FAR_OFF for a tile that is further still, or cut off. */
int32_t survey_distance(const Layer *survey, Hex tile);

/* A tile's terrain and props, taken together. */
SurfaceDef surface_at(const World *world, Hex tile);

/* A racer between two rounds. */
typedef struct Stand {
    Hex at, drift;
    Hex post; /* where it last passed a checkpoint */
    int32_t passed;
} Stand;

/* The first that it commands, or NULL. */
const Piece *racer_of_seat(const World *world, int32_t seat);
Stand stand_of(const Piece *racer);

static inline Hex drift_tile(const Stand *stand)
{
    return hex_add(stand->at, stand->drift);
}

/* A racer that stands still can always set off, so that nothing holds it for ever. */
int32_t stand_grip(const World *world, const Piece *racer, const Stand *stand);

typedef struct Flight {
    Course course;
    Stand after;
    int32_t boost;
    int32_t finish_permille; /* how far into the flight it finishes the race, or 0 */
    bool crashes, falls, finds_box;
} Flight;

/* `steering` is added to the drift. */
void flight_foresee(const World *world, const Lap *lap, const Piece *racer, const Stand *stand,
                    Hex steering, Flight *flight);

/* The same direction at another length, within MAX_DRIFT. A drift of 0 has none, and stays 0. */
Hex drift_resized(Hex drift, int32_t length);

static inline int32_t drift_length(Hex drift)
{
    return hex_distance((Hex){0}, drift);
}

#endif
