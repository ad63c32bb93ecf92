/* A State with its rules and caches. The real world is one, and so is each team's view of it, which
 * is why checks, previews and bots can run the ordinary rules on what a team knows.
 *
 * A view is only ever passed as const, and has neither the seed nor the dice. */
#ifndef SKEP_SIM_KERNEL_WORLD_H
#define SKEP_SIM_KERNEL_WORLD_H

#include "protocol/delta.h"
#include "sim/kernel/event.h"
#include "sim/kernel/parallel.h"
#include "sim/kernel/rules.h"
#include "sim/kernel/setup.h"

enum {
    NO_TEAM = -1,
    DICE_KEY_BYTES = 16,
    /* Fuel counts rule steps: a tile looked at, a node searched, a formula's term. */
    MAX_COMMAND_FUEL = 250000000,
    MAX_RUN_FUEL = 2000000000,
    /* What a new id costs, so that a run's fuel ends long before its serial numbers can. */
    ID_FUEL = 2 * (MAX_RUN_FUEL / MAX_ID_SERIAL + 1),
};

typedef struct NoiseCell NoiseCell;
typedef struct Router Router;
typedef struct SpotChunk SpotChunk;
typedef struct Unrest Unrest;

/* What even a question about the world uses up. */
typedef struct Scratch {
    int64_t fuel_burnt; /* by this command */
    Router *router;     /* NULL until there is a search */
    NoiseCell *noise;   /* NULL until there is noise */
} Scratch;

/* An event as one team witnessed it, with the world's row for its piece. */
typedef struct Testimony {
    Report report;
    const Piece *piece;
} Testimony;
typedef ARRAY_OF(Testimony) Testimonies;

struct World {
    State state;
    Setup setup;
    const Rules *rules;
    const ScenarioDef *scenario;
    int32_t team_count;
    int32_t viewer; /* the team whose view this is, or NO_TEAM */
    uint8_t dice_key[DICE_KEY_BYTES];
    Parallel parallel; /* zeroed where there is only the calling thread */

    /* Caches, which world_index rebuilds. */
    const Game *game;
    const Team *teams[TEAM_NEUTRAL + 1];
    const Seat *seats[MAX_SEATS];
    uint16_t rows_owned[TABLE_COUNT][ID_OWNERS];
    SpotChunk **spots;
    uint16_t spot_traits; /* of all the spots, and perhaps of some that are gone */
    Unrest *unrest;       /* made when matter first steps, and never in a view */

    /* These last for one command. */
    Scratch *scratch;
    const Value *handed; /* the bundle with which the game is being begun, or NULL */
    EventQueue events;
    Testimonies witnessed[MAX_TEAMS];
};

/* These make a world with no rows. A view's tiles are its team's plane of the real world, which
 * must outlive it. */
void world_init(World *world, const Setup *setup);
void world_init_view(World *view, const World *world, int32_t team);
void world_free(World *world);
/* Forgets what was touched and witnessed. */
void world_settle(World *world);
/* Gives back the memory that a settled world needs only during a command. */
void world_rest(World *world);
/* Adds the rows for the game, the teams and the seats. */
void world_found(World *world);
/* Fills the caches from rows that were put in the State directly. */
void world_index(World *world);

/* Rows, by their type: EDIT(Piece, world, piece)->health = 1. ADD gives a zeroed row under the
 * owner's next id, or NULL if it has no room. */
#define FIND(Type, world, id) ((const Type *)table_get(&(world)->state.tables[Type##_table], id))
#define EDIT(Type, world, row) \
    ((Type *)table_edit(&(world)->state.tables[Type##_table], (const Type *){row}))
#define ADD(Type, world, owner) ((Type *)world_add(world, (TableId)Type##_table, owner))
#define REMOVE(Type, world, row) world_remove(world, (TableId)Type##_table, (const Type *){row})
/* Writes a field, and leaves the row untouched if it has that value already. */
#define SET(Type, world, row, field, value) \
    ((row)->field == (value) ? (void)0 : (void)(EDIT(Type, world, row)->field = (value)))
void *world_add(World *world, TableId table, int32_t owner);
void world_remove(World *world, TableId table, const void *row);
/* Each owner has its own share of a table, so that none can fill it or learn how full it is. */
bool world_has_room(const World *world, TableId table, int32_t owner);

/* False once this command's fuel is gone. Work that could run on must then stop. */
static inline bool world_burn(const World *world, int64_t fuel)
{
    world->scratch->fuel_burnt += fuel;
    return world->scratch->fuel_burnt <= MAX_COMMAND_FUEL;
}

static inline bool team_is_players(int32_t team)
{
    return team >= 0 && team < MAX_TEAMS;
}

static inline int32_t seat_team(const World *world, int32_t seat)
{
    return world->setup.teams[seat];
}

/* Loops over the seats that are not out. */
#define EACH_SEAT(seat, world) \
    for (int32_t seat = seat_after(world, NO_SEAT); seat != NO_SEAT; seat = seat_after(world, seat))

static inline int32_t seat_after(const World *world, int32_t seat)
{
    while (++seat < world->setup.seat_count) {
        if (!world->seats[seat]->out)
            return seat;
    }
    return NO_SEAT;
}

bool team_stands(const World *world, int32_t team);

#endif
