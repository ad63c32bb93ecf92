#include "sim/view/view.h"

#include <string.h>

#include "sim/world/fog.h"
#include "sim/world/spots.h"

/* A row of the world under the id that the view has for it, or none if the view is to lose it. */
typedef struct Change {
    Id id;
    const void *row;
} Change;
typedef ARRAY_OF(Change) Changes;

static int compare_changes(const void *a, const void *b)
{
    return int_compare(((const Change *)a)->id, ((const Change *)b)->id);
}

static int compare_ints(const void *a, const void *b)
{
    return int_compare(*(const int32_t *)a, *(const int32_t *)b);
}

/* The id under which a team knows a row, or 0. */
static Id known_id(TableId table, const void *row, int32_t team)
{
    Reach reach = table_info[table].reach;
    if (reach == REACH_SIGHTED)
        return fog_known_id(row, team);
    int32_t owner = id_owner(row_id(row));
    return reach == REACH_PUBLIC || owner == team || owner == OWNER_EVERYONE ? row_id(row) : 0;
}

/* A piece that a field refers to, under the id by which the team knows it. */
static Id known_piece(const World *world, int32_t team, Id id)
{
    return id && id_owner(id) != team ? fog_known_id(FIND(Piece, world, id), team) : id;
}

#define RENAME_PIECE(id) id = known_piece(world, team, id)
#define RENAME_ONE(value) (void)0
#define RENAME_HEX RENAME_ONE
#define RENAME_MANY RENAME_ONE

/* For each table, a function that copies a row and blanks what the team is not to know. */
#define TABLE(Type, name, ...)                                                            \
    static void project_##name(const World *world UNUSED, int32_t team, const void *from, \
                               void *to)                                                  \
    {                                                                                     \
        Type *row = memcpy(to, from, sizeof(Type));                                       \
        Audience cleared = id_owner(row->id) == team ? AUDIENCE_TEAM : AUDIENCE_EVERYONE;
#define FIELD(name, tag, type, count, min, max, section, words, audience, doc) \
    if (AUDIENCE_##audience > cleared)                                         \
        memset(&row->name, 0, sizeof row->name);                               \
    else                                                                       \
        RENAME_##type(row->name);
#define END_TABLE(Type) }
#include "schema/expand_state.h"

static void (*const projections[TABLE_COUNT])(const World *, int32_t, const void *, void *) = {
#define TABLE(Type, name, ...) project_##name,
#include "schema/expand_state.h"
};

/* While a view is brought up to date, the pieces that have been touched are in no spot, so that
 * they may pass through each other. */
static void *edit_row(World *view, TableId id, const void *row)
{
    if (id == TABLE_PIECE && !row_is_touched(row))
        spots_remove(view, row);
    return table_edit(&view->state.tables[id], row);
}

static void put_pieces_back(World *view)
{
    EACH_ITEM (void *, row, view->state.tables[TABLE_PIECE].touched) {
        if (!row_is_gone(*row))
            spots_add(view, *row);
    }
}

static void remove_row(World *view, TableId id, Id known, Delta *delta)
{
    const void *row = table_get(&view->state.tables[id], known);
    if (!row)
        return;
    delta_gone(delta, id, known);
    world_remove(view, id, edit_row(view, id, row));
}

static void update_row(World *view, const World *world, TableId id, Change change, Delta *delta)
{
    Table *table = &view->state.tables[id];
    const void *before = table_get(table, change.id);
    AnyRow after;
    projections[id](world, view->viewer, change.row, &after);
    after.id = change.id;
    if (before && memcmp(before, &after, table_info[id].row_size) == 0)
        return;
    delta_row(delta, id, before, &after);
    view->rows_owned[id][id_owner(change.id)] += !before;
    void *row = before ? edit_row(view, id, before) : table_add(table, change.id);
    CHECK(row);
    memcpy(row, &after, table_info[id].row_size);
}

static void update_table(World *view, const World *world, TableId id, bool whole, Delta *delta)
{
    const Table *table = &world->state.tables[id];
    void *const *rows = whole ? table->rows.items : table->touched.items;
    int32_t count = whole ? table->rows.count : table->touched.count;
    Changes changes = {0};
    for (int32_t i = 0; i < count; i++) {
        Id known = known_id(id, rows[i], view->viewer);
        if (known)
            ARRAY_PUSH(changes, (Change){known, row_is_gone(rows[i]) ? NULL : rows[i]});
    }
    if (id == TABLE_PIECE) {
        EACH_ITEM (Id, lost, world->noticed[view->viewer].lost)
            ARRAY_PUSH(changes, (Change){*lost, NULL});
    }
    if (changes.count > 1)
        qsort(changes.items, (size_t)changes.count, sizeof(Change), compare_changes);
    /* Removals go first, so that the table never holds more than the world's. */
    EACH_ITEM (Change, change, changes) {
        if (!change->row)
            remove_row(view, id, change->id, delta);
    }
    EACH_ITEM (Change, change, changes) {
        if (change->row)
            update_row(view, world, id, *change, delta);
    }
    free(changes.items);
}

static void update_chunk(Layer *layer, LayerId id, int32_t chunk, const uint8_t *tiles,
                         Delta *delta)
{
    if (!tiles)
        return;
    delta_chunk(delta, 0, id, chunk, layer_chunk(layer, chunk), tiles);
    memcpy(layer_edit_chunk(layer, chunk), tiles, CHUNK_TILES);
}

static void update_layer(World *view, const World *world, LayerId id, bool whole, Delta *delta)
{
    const Layer *known = &world->state.layers[1 + view->viewer][id];
    Layer *layer = &view->state.layers[0][id];
    if (whole) {
        for (int32_t chunk = 0; chunk < extent_chunks(known->extent); chunk++)
            update_chunk(layer, id, chunk, layer_chunk(known, chunk), delta);
    } else if (known->touched.count) {
        size_t count = (size_t)known->touched.count;
        int32_t *chunks = memory_copy(known->touched.items, count * sizeof *chunks);
        qsort(chunks, count, sizeof *chunks, compare_ints);
        for (size_t i = 0; i < count; i++)
            update_chunk(layer, id, chunks[i], layer_chunk(known, chunks[i]), delta);
        free(chunks);
    }
}

static void update(World *view, const World *world, bool whole, Delta *delta)
{
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        if (whole || world->state.tables[table].touched.count)
            update_table(view, world, table, whole, delta);
    }
    put_pieces_back(view);
    for (LayerId layer = 0; layer < LAYER_COUNT; layer++)
        update_layer(view, world, layer, whole, delta);
    state_settle(&view->state);
}

void view_init(World *view, const World *world, int32_t team)
{
    Delta unused = {0};
    world_init(view, &world->setup, team);
    update(view, world, true, &unused);
    delta_free(&unused);
    world_index(view);
}

void view_replace(World *view, const World *world, Delta *delta)
{
    static const uint8_t blank[CHUNK_TILES];
    int32_t team = view->viewer;
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        EACH_ITEM (void *, row, view->state.tables[table].rows)
            delta_gone(delta, table, row_id(*row));
    }
    for (LayerId layer = 0; layer < LAYER_COUNT; layer++) {
        for (int32_t chunk = 0; chunk < extent_chunks(view->state.extent); chunk++)
            delta_chunk(delta, 0, layer, chunk, layer_chunk(&view->state.layers[0][layer], chunk),
                        blank);
    }
    world_free(view);
    world_init(view, &world->setup, team);
    update(view, world, true, delta);
    world_index(view);
}

void view_update(World *view, const World *world, Delta *delta)
{
    EACH_ITEM (Report, report, world->noticed[view->viewer].reports) {
        const Piece *piece = FIND(Piece, view, report->piece);
        delta_event(delta, report, piece);
        if (piece && report_changes_piece(report))
            report_play(report, edit_row(view, TABLE_PIECE, piece));
    }
    update(view, world, false, delta);
}

void views_settle(World *world)
{
    state_settle(&world->state);
    for (int32_t team = 0; team < world->team_count; team++) {
        ARRAY_FREE(world->noticed[team].reports);
        ARRAY_FREE(world->noticed[team].lost);
    }
}
