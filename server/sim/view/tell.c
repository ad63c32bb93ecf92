#include "sim/view/tell.h"

#include <string.h>

#include "sim/view/known.h"

/* All of a piece that report_play can change. */
typedef struct Pose {
    Piece *piece;
    Hex at;
    int32_t facing, health;
} Pose;
typedef ARRAY_OF(Pose) Poses;

/* A client plays events on its mirror before it reads the rows. So they are played on what the
 * world keeps of each piece from before, and `poses` notes how to take them back. */
static void tell_events(World *world, int32_t team, Poses *poses, Delta *delta)
{
    const Table *pieces = &world->state.tables[TABLE_PIECE];
    EACH_ITEM (Testimony, testimony, world->witnessed[team]) {
        const Report *report = &testimony->report;
        Piece *piece = report->piece ? (Piece *)table_before(pieces, testimony->piece) : NULL;
        if (fog_known_id(piece, team) != report->piece)
            piece = NULL;
        delta_event(delta, report, piece);
        if (piece && report_changes_piece(report)) {
            CHECK(piece != testimony->piece);
            ARRAY_PUSH(*poses, (Pose){piece, piece->at, piece->facing, piece->health});
            report_play(report, piece);
        }
    }
}

static void take_events_back(const Poses *poses)
{
    for (int32_t i = poses->count - 1; i >= 0; i--) {
        const Pose *pose = &poses->items[i];
        pose->piece->at = pose->at;
        pose->piece->facing = pose->facing;
        pose->piece->health = pose->health;
    }
}

static void tell_projections(const World *world, int32_t team, const Change *change, Delta *delta)
{
    AnyRow before, after;
    known_row(&(Knowing){world, team}, change->among, change->after, change->id, &after);
    if (change->before) {
        const Knowing then = {world, team, .before = true};
        known_row(&then, change->among, change->before, change->id, &before);
    }
    delta_row(delta, change->among, change->before ? &before : NULL, &after);
}

/* Most rows need not be projected to be compared, and many pieces' events have said it all. */
static inline void tell_row(const World *world, int32_t team, const Change *change, Delta *delta)
{
    TableId table = change->among;
    const void *before = change->before, *after = change->after;
    if (!after) {
        delta_gone(delta, table, change->id);
        return;
    }
    bool has_aliases = known_by_aliases(table, after);
    if (!has_aliases && before && table == TABLE_PIECE && memcmp(before, after, sizeof(Piece)) == 0)
        return;
    if (has_aliases || (before && known_by_aliases(table, before)))
        tell_projections(world, team, change, delta);
    else
        delta_row_as(delta, table, change->id, known_audience(after, team), before, after);
}

void tell_events_and_rows(World *world, int32_t team, const Changes *rows, Delta *delta)
{
    Poses poses = {.capacity = world->witnessed[team].count};
    tell_events(world, team, &poses, delta);
    EACH_ITEM (Change, row, *rows)
        tell_row(world, team, row, delta);
    take_events_back(&poses);
    free(poses.items);
}

void tell_chunks(const Changes *chunks, Delta *delta)
{
    EACH_ITEM (Change, chunk, *chunks)
        delta_chunk(delta, 0, chunk->among, chunk->id, chunk->before, chunk->after);
}

static void tell_whole(const World *world, int32_t team, bool is_gone, Delta *delta)
{
    Changes rows = {0};
    changes_from_nothing(world, team, &rows);
    EACH_ITEM (Change, row, rows)
        tell_row(world, team, is_gone ? &(Change){row->id, row->among} : row, delta);
    free(rows.items);
    for (LayerId id = 0; id < LAYER_COUNT; id++) {
        const Layer *layer = &fog_plane(world, team)[id];
        for (int32_t chunk = 0; layer->chunks && chunk < extent_chunks(layer->extent); chunk++) {
            const uint8_t *tiles = layer_chunk(layer, chunk);
            if (tiles)
                delta_chunk(delta, 0, id, chunk, is_gone ? tiles : NULL, is_gone ? NULL : tiles);
        }
    }
}

void tell_all(const World *world, int32_t team, Delta *delta)
{
    tell_whole(world, team, false, delta);
}

void tell_all_gone(const World *world, int32_t team, Delta *delta)
{
    tell_whole(world, team, true, delta);
}
