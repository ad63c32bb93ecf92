#include "sim/view/changes.h"

#include <string.h>

#include "sim/view/known.h"

/* Shell's sort, from item `first` on. The lists are mostly short or nearly in order, and on those
 * it is several times faster than qsort. */
static void sort_by_id(Changes *changes, int32_t first)
{
    int32_t count = changes->count - first, gap = 1;
    while (gap < count / 9)
        gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3) {
        Change *least = changes->items + first + gap, *end = changes->items + changes->count;
        for (Change *next = least; next < end; next++) {
            if (next[-gap].id < next->id)
                continue;
            Change moved = *next, *place = next;
            for (; place >= least && place[-gap].id > moved.id; place -= gap)
                *place = place[-gap];
            *place = moved;
        }
    }
}

static void sort_tail(Changes *changes, int32_t first)
{
    if (changes->count - first > 1)
        sort_by_id(changes, first);
}

/* Even a piece that ends as it began is listed, since a team may have seen half of what befell it.
 */
static void list_piece(const Table *pieces, const Piece *piece, Changes *by_team)
{
    const Piece *before = table_before(pieces, piece);
    const Piece *after = row_is_gone(piece) ? NULL : piece;
    uint64_t teams = (before ? fog_known_by(before) : 0) | (after ? fog_known_by(after) : 0);
    while (teams) {
        int32_t team = bits_take(&teams);
        Id was = fog_known_id(before, team), is = fog_known_id(after, team);
        if (was && was != is)
            ARRAY_PUSH(by_team[team], (Change){was, TABLE_PIECE, before, NULL});
        if (is)
            ARRAY_PUSH(by_team[team], (Change){is, TABLE_PIECE, was == is ? before : NULL, after});
    }
}

static void list_row(const World *world, TableId table, const void *row, Changes *by_team)
{
    const TableInfo *info = &table_info[table];
    const void *before = table_before(&world->state.tables[table], row);
    const void *after = row_is_gone(row) ? NULL : row;
    bool is_edited = before && after && !known_by_aliases(table, after);
    if (before == after || (is_edited && memcmp(before, after, info->row_size) == 0))
        return;
    Change change = {row_id(row), table, before, after};
    int32_t owner = id_owner(change.id);
    bool is_shared = info->reach == REACH_PUBLIC || owner == OWNER_EVERYONE;
    if (is_shared && (!is_edited || rows_differ(table, AUDIENCE_EVERYONE, before, after))) {
        for (int32_t team = 0; team < world->team_count; team++)
            ARRAY_PUSH(by_team[team], change);
    } else if (owner < world->team_count) {
        ARRAY_PUSH(by_team[owner], change);
    }
}

void changes_of_rows(const World *world, Changes *by_team)
{
    int32_t teams = world->team_count, sorted[MAX_TEAMS];
    for (int32_t team = 0; team < teams; team++)
        sorted[team] = by_team[team].count = 0;
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        const Table rows = world->state.tables[table];
        if (!rows.touched.count)
            continue;
        EACH_ITEM (void *, row, rows.touched) {
            if (table == TABLE_PIECE)
                list_piece(&rows, *row, by_team);
            else
                list_row(world, table, *row, by_team);
        }
        for (int32_t team = 0; team < teams; team++) {
            sort_tail(&by_team[team], sorted[team]);
            sorted[team] = by_team[team].count;
        }
    }
}

static void list_chunks(const Layer *layer, LayerId id, Changes *changes)
{
    int32_t first = changes->count;
    EACH_ITEM (int32_t, number, layer->touched) {
        const Chunk *chunk = layer->chunks[*number];
        ARRAY_PUSH(*changes, (Change){*number, id, chunk->before, chunk->tiles});
    }
    sort_tail(changes, first);
}

void changes_of_chunks(const World *world, int32_t team, Changes *changes)
{
    const Layer *plane = fog_plane(world, team);
    changes->count = 0;
    for (uint64_t left = plane_touched(plane); left;) {
        LayerId layer = bits_take(&left);
        list_chunks(&plane[layer], layer, changes);
    }
}

void changes_from_nothing(const World *world, int32_t team, Changes *changes)
{
    changes->count = 0;
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        const Table rows = world->state.tables[table];
        Reach reach = table_info[table].reach;
        int32_t first = changes->count;
        for (int32_t i = 0; i < rows.rows.count; i++) {
            const void *row = rows.rows.items[i];
            Id id = known_id(reach, row, team);
            if (id)
                ARRAY_PUSH(*changes, (Change){id, table, NULL, row});
        }
        sort_tail(changes, first);
    }
}
