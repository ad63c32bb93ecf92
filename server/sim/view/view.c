#include "sim/view/view.h"

#include "sim/view/known.h"
#include "sim/world/spots.h"

World *view_new(const World *world, int32_t team)
{
    World *view = memory_resize(NULL, sizeof *view);
    world_init_view(view, world, team);
    Changes known = {.capacity = world->state.tables[TABLE_PIECE].rows.count};
    changes_from_nothing(world, team, &known);
    int32_t counts[TABLE_COUNT] = {0};
    EACH_ITEM (Change, row, known)
        counts[row->among]++;
    const Knowing knowing = {world, team};
    EACH_ITEM (Change, row, known) {
        Table *table = &view->state.tables[row->among];
        if (!table->rows.count)
            table_reserve(table, counts[row->among]);
        known_row(&knowing, row->among, row->after, row->id, table_append(table, row->id));
    }
    free(known.items);
    world_index(view);
    return view;
}

void view_free(World *view)
{
    if (view)
        world_free(view);
    free(view);
}

static void remove_row(World *view, TableId table, Id id)
{
    const void *row = table_get(&view->state.tables[table], id);
    if (row && table == TABLE_PIECE)
        spots_remove(view, row);
    if (row)
        world_remove(view, table, row);
}

static bool takes_same_spots(const Piece *a, const Piece *b)
{
    return hex_equal(a->at, b->at) && a->facing == b->facing && a->kind == b->kind &&
           a->team == b->team;
}

/* Only the pieces that need new spots count as touched. They are in none until all have moved, so
 * that they may pass through each other. */
static void put_row(World *view, const World *world, TableId table, Id id, const void *real)
{
    Table *rows = &view->state.tables[table];
    void *row = (void *)table_get(rows, id);
    if (!row) {
        row = table_add(rows, id);
        CHECK(row);
        view->rows_owned[table][id_owner(id)]++;
    } else if (table == TABLE_PIECE && !takes_same_spots(row, real)) {
        spots_remove(view, table_edit(rows, row));
    }
    known_row(&(Knowing){world, view->viewer}, table, real, id, row);
}

void view_update(World *view, const World *world, const Changes *changes)
{
    /* Removals go first, so that a table never holds more than the world's. */
    EACH_ITEM (Change, change, *changes) {
        if (!change->after)
            remove_row(view, change->among, change->id);
    }
    EACH_ITEM (Change, change, *changes) {
        if (change->after)
            put_row(view, world, change->among, change->id, change->after);
    }
    EACH_ITEM (void *, piece, view->state.tables[TABLE_PIECE].touched) {
        if (!row_is_gone(*piece))
            spots_add(view, *piece);
    }
    EACH_ITEM (Change, change, *changes) {
        if (view->state.tables[change->among].touched.count)
            table_settle(&view->state.tables[change->among]);
    }
}
