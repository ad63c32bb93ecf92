/* A chunk and a margin round it, copied out of the world into flat arrays. A task steps its window
 * while the world stays as it is, and what changed is put back afterwards, in chunk order. So tasks
 * share nothing that is written, and it does not matter which thread runs which. */
#ifndef SKEP_SIM_SYSTEMS_MATERIALS_WINDOW_H
#define SKEP_SIM_SYSTEMS_MATERIALS_WINDOW_H

#include "sim/systems/materials/reaction.h"
#include "sim/world/unrest.h"

enum {
    WINDOW_SIDE = CHUNK_SIDE + 2 * FLOW_REACH,
    PARTS = 9, /* of so many chunks lie under a window */
    WINDOW_CELLS = WINDOW_SIDE * WINDOW_SIDE,
    WINDOW_LAYERS = LAYER_MATTER_1 + MAX_MATERIALS,
    /* A change in the margin wakes tiles beyond it. */
    MARKS_MARGIN = 2 * FLOW_REACH,
    MARKS_SIDE = CHUNK_SIDE + 2 * MARKS_MARGIN,
};

/* Only what happens burns fuel. A tile that is woken for nothing is paid for by what woke it. */
enum { TILE_FUEL = 4, WINDOW_FUEL = 1000 };

_Static_assert(2 * FLOW_REACH <= CHUNK_SIDE, "The windows of one pass must not overlap");
_Static_assert(MARKS_SIDE <= 32 && WINDOW_LAYERS <= 32, "Each is a set of bits");

/* A tile of a window. Its q and r count from the chunk's corner, and are below 0 in the margin. */
typedef int32_t Cell;

static inline Cell cell_at(int32_t q, int32_t r)
{
    return (r + FLOW_REACH) * WINDOW_SIDE + q + FLOW_REACH;
}

/* From a cell to its neighbours, by direction. */
static const Cell cell_steps[HEX_DIRECTIONS] = {1,  WINDOW_SIDE,  WINDOW_SIDE - 1,
                                                -1, -WINDOW_SIDE, 1 - WINDOW_SIDE};

/* Some tiles in and around a chunk. */
typedef struct Marks {
    uint32_t rows[MARKS_SIDE];
} Marks;

/* Marks the square of tiles within `radius` of one. */
static inline void marks_add(Marks *marks, Hex place, int32_t radius)
{
    uint32_t run = ((2U << 2 * radius) - 1) << (place.q + MARKS_MARGIN - radius);
    for (int32_t r = place.r - radius; r <= place.r + radius; r++)
        marks->rows[r + MARKS_MARGIN] |= run;
}

typedef uint32_t Layers; /* a bit for each LayerId */

typedef struct Window {
    int32_t chunk;
    Hex corner;
    TileSet awake;

    /* What the step comes to. */
    Layers edited;
    Marks changed, wakes[STIR_COUNT];
    Reactions announced;
    int32_t fuel;

    int32_t around[PARTS]; /* those chunks, or -1 off the map */
    bool has_barriers;     /* or may have */
    Layers loaded;         /* the others are all zero, and their sheets hold rubbish */
    uint8_t sheets[WINDOW_LAYERS][WINDOW_CELLS];
} Window;

/* Starts on the `awake` tiles of `chunk`. Copies in the terrain, with so much margin. */
void window_load(Window *window, const World *world, int32_t margin);
/* The same for one more layer. */
void window_load_layer(Window *window, const World *world, LayerId id, int32_t margin);

static inline int32_t window_get(const Window *window, LayerId layer, Cell cell)
{
    return window->loaded >> layer & 1 ? window->sheets[layer][cell] : 0;
}

/* The sixteen cells from one eastwards. */
static inline ChunkRow sheet_row(const uint8_t *sheet, Cell first)
{
    return chunk_row(sheet + first, 0);
}

/* A sheet to write to. The caller marks the tiles that it changes. */
uint8_t *window_edit(Window *window, LayerId layer);

static inline Materials window_materials(const Window *window)
{
    return window->loaded >> LAYER_MATTER_1;
}

/* Whether the tile holds a piece that blocks sight. */
bool window_has_barrier(const Window *window, const World *world, Cell cell);

/* Puts the changes into the map, wakes what they set off, and raises their events. The layers that
 * it changes in each chunk are added to `unshared`, by chunk. */
void window_merge(Window *window, World *world, Layers *unshared);

#endif
