#include "sim/kernel/prefetch.h"

#include "sim/world/spots.h"

enum { CACHE_LINE = 64 };
/* Counted once for each plane. Of a larger map, a command reads too little. */
enum { FEW_CHUNKS = 100 };

/* In line, or gcc would take it for a function with no effect, and drop the calls. */
static ALWAYS_INLINE void fetch(const void *start, size_t size)
{
    const char *last = (const char *)start + size - 1;
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const char *)start + offset);
    __builtin_prefetch(last);
}

void world_prefetch(const World *world)
{
    const State *state = &world->state;
    fetch(world, sizeof *world);
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        EACH_ITEM (void *, row, state->tables[table].rows)
            fetch(row_header(*row), sizeof(RowHeader) + table_info[table].row_size);
    }
    int32_t chunks = extent_chunks(state->extent);
    if (chunks * state->plane_count > FEW_CHUNKS)
        return;
    for (int32_t chunk = 0; chunk < chunks; chunk++) {
        if (world->spots[chunk])
            fetch(world->spots[chunk], sizeof(SpotChunk));
    }
    for (int32_t plane = 0; plane < state->plane_count; plane++) {
        for (const Layer *layer = state->layers[plane]; layer < state->layers[plane] + LAYER_COUNT;
             layer++) {
            for (int32_t chunk = 0; layer->chunks && chunk < chunks; chunk++) {
                if (layer->chunks[chunk])
                    fetch(layer->chunks[chunk], CHUNK_TILES);
            }
        }
    }
    /* By now the chunks of spots have come, which say where their lists are. */
    for (int32_t chunk = 0; chunk < chunks; chunk++) {
        const SpotChunk *spots = world->spots[chunk];
        if (spots && spots->spots.count)
            fetch(spots->spots.items, (size_t)spots->spots.count * sizeof(Spot));
    }
}
