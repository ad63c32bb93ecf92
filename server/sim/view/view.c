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

/* A piece that is known by the same id is on the same team. */
static void put_piece(World *view, const Knowing *knowing, const Change *change, Piece *piece)
{
    const Piece *real = change->after;
    bool is_same_kind = piece->kind == real->kind;
    if (!is_same_kind)
        spots_remove(view, piece);
    else if (!hex_equal(piece->at, real->at) || piece->facing != real->facing)
        spots_move(view, piece, real->at, real->facing);
    known_row(knowing, TABLE_PIECE, real, change->id, piece);
    if (!is_same_kind)
        spots_add(view, piece);
}

static void add_row(World *view, const Knowing *knowing, const Change *change)
{
    void *row = table_add(&view->state.tables[change->among], change->id);
    CHECK(row);
    view->rows_owned[change->among][id_owner(change->id)]++;
    known_row(knowing, change->among, change->after, change->id, row);
    if (change->among == TABLE_PIECE)
        spots_add(view, row);
}

/* Nothing asks which of a view's rows were touched, so they are written over as they are. */
static void put_row(World *view, const Knowing *knowing, const Change *change, int32_t *index)
{
    void *row = (void *)table_get_near(&view->state.tables[change->among], change->id, index);
    if (!row)
        add_row(view, knowing, change);
    else if (change->among == TABLE_PIECE)
        put_piece(view, knowing, change, row);
    else
        known_row(knowing, change->among, change->after, change->id, row);
}

void view_update(World *view, const World *world, const Changes *changes)
{
    const Knowing knowing = {world, view->viewer};
    /* Removals go first, so that a table never holds more than the world's. */
    EACH_ITEM (Change, change, *changes) {
        if (!change->after)
            remove_row(view, change->among, change->id);
    }
    int32_t index = 0;
    EACH_ITEM (Change, change, *changes) {
        Table *table = &view->state.tables[change->among];
        if (change->after)
            put_row(view, &knowing, change, &index);
        if (table->touched.count)
            table_settle(table);
    }
}
