/* All the tables and layers of schema/state.def. The world, each team's view of it and a client's
 * mirror of that view are each one State. */
#ifndef SKEP_PROTOCOL_STATE_H
#define SKEP_PROTOCOL_STATE_H

#include "protocol/hash.h"
#include "protocol/layer.h"
#include "protocol/table.h"

typedef struct State {
    Extent extent;
    Table tables[TABLE_COUNT];
    /* By plane. Plane 0 is the map itself, and is all that a view has. In the world, plane 1 + t is
     * what team t remembers of it. */
    Layer (*layers)[LAYER_COUNT];
    int32_t plane_count;
    bool borrows_layers;
} State;

/* Loops over a table in the order of its ids. The body may add and remove rows. */
#define EACH_ROW(Type, row, state)                                           \
    for (const Type *row = table_first(&(state)->tables[Type##_table]); row; \
         row = table_next(&(state)->tables[Type##_table], row))

/* The same for a body that adds and removes none, which makes it quicker. */
#define SCAN_ROWS(Type, row, state) \
    SCAN_BY(Type, row, scan_of(&(state)->tables[Type##_table]), scan_next(&row##_scan))

void state_init(State *state, Extent extent, int32_t plane_count);
/* One with no rows, whose only plane is one of another State's, which must outlive it. */
void state_init_on_plane(State *state, const State *lender, int32_t plane);
void state_free(State *state);

/* Frees removed rows, and forgets what was touched. */
void state_settle(State *state);
/* From now on a settled State keeps what each row, and each chunk of a team's plane, was like
 * before it was touched. */
void state_keep_before(State *state);
/* As table_rest, for all its tables. */
void state_rest(State *state);

/* Covers each row's id, and each slot and tile that is not zero, by tag. It depends on neither the
 * layout in memory nor the encoding on the wire, and it never changes for a released run. */
Hash state_hash(const State *state);

static inline int32_t state_tile(const State *state, LayerId layer, Hex tile)
{
    return layer_get(&state->layers[0][layer], tile);
}

#endif
