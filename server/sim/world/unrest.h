/* Where matter may have something to do: the chunks that are awake, and the tiles within them.
 *
 * This is a cache. It may list any tile that is at rest, since stepping such a tile changes nothing
 * and burns no fuel, but it must list all that are not. So a world that was just loaded can wake
 * all its matter, and go on exactly as the one that was saved. */
#ifndef SKEP_SIM_WORLD_UNREST_H
#define SKEP_SIM_WORLD_UNREST_H

#include "sim/kernel/world.h"

/* How far a flow looks, and so how far away a change can set one off. */
enum { FLOW_REACH = 4 };

/* Matter sleeps apart for its two sorts of step. */
typedef enum Stir { STIR_FLOW, STIR_AIR, STIR_COUNT } Stir;

typedef struct Awake {
    uint64_t *chunks; /* a bit for each chunk with any tile awake */
    TileSet *tiles;   /* by chunk */
} Awake;

struct Unrest {
    Awake awake[STIR_COUNT];
    void *room; /* where chunks are worked on, kept from round to round */
    size_t room_bytes;

    /* For tests and measurements. */
    bool sleepless; /* every tile is stepped */
    int64_t chunks_stepped;
};

/* Makes `world->unrest`, with nothing awake. Until then the calls that wake do nothing. */
void unrest_open(World *world);
void unrest_free(World *world);

/* Wakes all that a change to this tile could set off. */
void unrest_stir(World *world, Hex tile);
/* Wakes the tiles from one corner to another, as far as they are on the map. */
void unrest_wake_box(World *world, Stir stir, Hex least, Hex most);
void unrest_wake(World *world, Stir stir, int32_t chunk, const TileSet *tiles);

/* The first chunk from `chunk` on that is awake, or -1. */
int32_t unrest_next(const World *world, Stir stir, int32_t chunk);
/* Puts a chunk to sleep, and gives the tiles that were awake. */
TileSet unrest_take(World *world, Stir stir, int32_t chunk);

#endif
