#include "bot/imagine.h"

#include <string.h>

enum { END = -1 };

static void *copy_row(World *world, TableId table, Id id, const void *row)
{
    Id *copy = table_add(&world->state.tables[table], id);
    CHECK(copy);
    memcpy(copy, row, table_info[table].row_size);
    *copy = id;
    return copy;
}

static void copy_layer(Layer *to, const Layer *from)
{
    for (int32_t chunk = 0; chunk < extent_chunks(from->extent); chunk++) {
        if (layer_chunk(from, chunk))
            memcpy(layer_edit_chunk(to, chunk), layer_chunk(from, chunk), CHUNK_TILES);
    }
}

static void copy_ground(World *world, const World *view)
{
    for (LayerId id = 0; id < LAYER_COUNT; id++) {
        copy_layer(&world->state.layers[1 + view->viewer][id], &view->state.layers[0][id]);
        if (layer_info[id].audience == AUDIENCE_EVERYONE)
            copy_layer(&world->state.layers[0][id], &view->state.layers[0][id]);
    }
    Layer *terrain = &world->state.layers[0][LAYER_TERRAIN];
    for (Hex tile = {0}; tile.r < terrain->extent.height; tile.r++) {
        for (tile.q = 0; tile.q < terrain->extent.width; tile.q++) {
            if (!layer_get(terrain, tile))
                layer_set(terrain, tile, view->scenario->map.paints.items[0].terrain);
        }
    }
}

/* A stranger goes back to its own team, under a serial number above `highest`. */
static Id imagined_id(const World *view, Id id, int32_t highest)
{
    const Piece *stranger = id_owner(id) == OWNER_STRANGER ? FIND(Piece, view, id) : NULL;
    return stranger ? id_make(stranger->team, highest + id / ID_OWNERS) : id;
}

static void copy_table(World *world, const World *view, TableId table, int32_t highest)
{
    EACH_ITEM (void *, seen, view->state.tables[table].rows) {
        void *row = copy_row(world, table, imagined_id(view, row_id(*seen), highest), *seen);
        EACH_FIELD (field, table) {
            if (field->type == FIELD_PIECE)
                slot_set(row, field, 0, imagined_id(view, slot_get(row, field, 0), highest));
        }
        if (row_id(row) == row_id(*seen))
            continue;
        Piece *stranger = row;
        stranger->seen_as[view->viewer] = row_id(*seen);
        stranger->points = stranger->max_points;
        stranger->post = stranger->goal = stranger->lead = stranger->at;
    }
}

void imagine(World *world, const World *view)
{
    world_init(world, &view->setup);
    copy_ground(world, view);
    int32_t highest = 0;
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        EACH_ITEM (void *, row, view->state.tables[table].rows)
            highest = int_max(highest, row_id(*row) / ID_OWNERS);
    }
    for (TableId table = 0; table < TABLE_COUNT; table++)
        copy_table(world, view, table, highest);
    world_index(world);
    /* A view is not told which ids are used, so new ones start above all that it holds. */
    EDIT(Game, world, world->game)->ids_used = 2 * highest;
    EACH_ROW (Team, team, &world->state) {
        EDIT(Team, world, team)->ids_used = 2 * highest;
        EDIT(Team, world, team)->aliases_used = 2 * highest;
    }
    world_settle(world);
}

static void put_number(Buffer *moment, int32_t number)
{
    buffer_append(moment, &number, sizeof number);
}

static int32_t take_number(const uint8_t **at)
{
    int32_t number;
    memcpy(&number, *at, sizeof number);
    *at += sizeof number;
    return number;
}

void imagine_keep(const World *world, Buffer *moment)
{
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        put_number(moment, world->state.tables[table].rows.count);
        EACH_ITEM (void *, row, world->state.tables[table].rows)
            buffer_append(moment, *row, table_info[table].row_size);
    }
    for (int32_t i = 0; i < (1 + world->team_count) * LAYER_COUNT; i++) {
        const Layer *layer = &world->state.layers[i / LAYER_COUNT][i % LAYER_COUNT];
        for (int32_t chunk = 0; layer->chunks && chunk < extent_chunks(layer->extent); chunk++) {
            if (!layer_chunk(layer, chunk))
                continue;
            put_number(moment, chunk);
            buffer_append(moment, layer_chunk(layer, chunk), CHUNK_TILES);
        }
        put_number(moment, END);
    }
}

/* Rows that are still there are written over, which is nearly all of them. */
static void recall_table(World *world, TableId id, const uint8_t **at)
{
    Table *table = &world->state.tables[id];
    size_t size = table_info[id].row_size;
    int32_t count = take_number(at);
    bool alike = count == table->rows.count;
    for (int32_t i = 0; alike && i < count; i++)
        alike = memcmp(table->rows.items[i], *at + (size_t)i * size, sizeof(Id)) == 0;
    if (!alike)
        table_free(table);
    for (int32_t i = 0; i < count; i++, *at += size) {
        const uint8_t *row = *at;
        if (alike)
            memcpy(table->rows.items[i], row, size);
        else
            copy_row(world, id, take_number(&row), *at);
    }
}

static void recall_layer(Layer *layer, const uint8_t **at)
{
    int32_t kept = take_number(at);
    for (int32_t chunk = 0; layer->chunks && chunk < extent_chunks(layer->extent); chunk++) {
        if (chunk == kept) {
            memcpy(layer_edit_chunk(layer, chunk), *at, CHUNK_TILES);
            *at += CHUNK_TILES;
            kept = take_number(at);
        } else if (layer_chunk(layer, chunk)) {
            memset(layer_edit_chunk(layer, chunk), 0, CHUNK_TILES);
        }
    }
}

void imagine_recall(World *world, const Buffer *moment)
{
    const uint8_t *at = moment->data;
    world_settle(world);
    world->events.waiting.count = world->events.triggers_fired = 0;
    for (TableId table = 0; table < TABLE_COUNT; table++)
        recall_table(world, table, &at);
    for (int32_t i = 0; i < (1 + world->team_count) * LAYER_COUNT; i++)
        recall_layer(&world->state.layers[i / LAYER_COUNT][i % LAYER_COUNT], &at);
    world_index(world);
}
