#include "sim/systems/materials/window.h"

#include <string.h>

#include "sim/world/piece.h"
#include "sim/world/spots.h"

typedef struct Part {
    int32_t chunk;   /* -1 off the map */
    Hex origin;      /* of that chunk, in the window's coordinates */
    Hex least, past; /* the tiles that they share */
} Part;

static Hex origin_of(int32_t index)
{
    return (Hex){(index % 3 - 1) * CHUNK_SIDE, (index / 3 - 1) * CHUNK_SIDE};
}

static Part part_of(const Window *window, int32_t index)
{
    Hex origin = origin_of(index);
    return (Part){
        window->around[index],
        origin,
        {int_max(origin.q, -FLOW_REACH), int_max(origin.r, -FLOW_REACH)},
        {CHUNK_SIDE + int_min(origin.q, FLOW_REACH), CHUNK_SIDE + int_min(origin.r, FLOW_REACH)}};
}

static int32_t offset_in(const Part *part, int32_t r)
{
    return (r - part->origin.r) * CHUNK_SIDE + part->least.q - part->origin.q;
}

/* With a constant size, each copy is one instruction. */
static void copy_run(uint8_t *to, const uint8_t *from, const Part *part)
{
    if (part->past.q - part->least.q == CHUNK_SIDE)
        memcpy(to, from, CHUNK_SIDE);
    else
        memcpy(to, from, FLOW_REACH);
}

static uint8_t *sheet_of(Window *window, LayerId layer)
{
    if (!(window->loaded >> layer & 1))
        memset(window->sheets[layer], 0, WINDOW_CELLS);
    window->loaded |= 1U << layer;
    return window->sheets[layer];
}

uint8_t *window_edit(Window *window, LayerId layer)
{
    window->edited |= 1U << layer;
    return sheet_of(window, layer);
}

/* Copies rows of three chunks that lie side by side. Gives whether any of it is not zero. */
static ALWAYS_INLINE bool copy_band(uint8_t *to, const uint8_t *const *chunks, int32_t first,
                                    int32_t past)
{
    _Static_assert(FLOW_REACH == sizeof(uint32_t), "A margin is copied as one number");
    const uint8_t *west = chunks[0], *middle = chunks[1], *east = chunks[2];
    ChunkRow any = {0};
    uint32_t any_aside = 0;
#pragma GCC unroll 4
    for (int32_t at = first * CHUNK_SIDE; at < past * CHUNK_SIDE; at += CHUNK_SIDE) {
        uint32_t left, right;
        ChunkRow row;
        memcpy(&left, west + at + CHUNK_SIDE - FLOW_REACH, sizeof left);
        memcpy(&row, middle + at, sizeof row);
        memcpy(&right, east + at, sizeof right);
        memcpy(to, &left, sizeof left);
        memcpy(to + FLOW_REACH, &row, sizeof row);
        memcpy(to + FLOW_REACH + CHUNK_SIDE, &right, sizeof right);
        any |= row;
        any_aside |= left | right;
        to += WINDOW_SIDE;
    }
    return any_aside | chunk_row_filled(any);
}

/* The same for all nine. Matter that has passed through a chunk leaves it blank. */
static bool copy_in(const uint8_t *const *parts, int32_t margin, uint8_t *sheet)
{
    bool any =
        copy_band(sheet + cell_at(-FLOW_REACH, -margin), parts, CHUNK_SIDE - margin, CHUNK_SIDE);
    any |= copy_band(sheet + cell_at(-FLOW_REACH, 0), parts + 3, 0, CHUNK_SIDE);
    any |= copy_band(sheet + cell_at(-FLOW_REACH, CHUNK_SIDE), parts + 6, 0, margin);
    return any;
}

void window_load_layer(Window *window, const World *world, LayerId id, int32_t margin)
{
    const Layer *layer = &world->state.layers[0][id];
    if (!layer->chunks)
        return;
    const uint8_t *parts[PARTS];
    bool written = false;
#pragma GCC unroll 9
    for (int32_t i = 0; i < PARTS; i++) {
        parts[i] = window->around[i] < 0 ? blank_tiles : tiles_of(layer, window->around[i]);
        written |= parts[i] != blank_tiles;
    }
    if (written && copy_in(parts, margin, window->sheets[id]))
        window->loaded |= 1U << id;
}

void window_load(Window *window, const World *world, int32_t margin)
{
    TileSet awake = window->awake;
    int32_t chunk = window->chunk;
    memset(window, 0, offsetof(Window, sheets));
    window->chunk = chunk;
    window->corner = chunk_tile(world->state.extent, chunk, 0);
    window->awake = awake;
#pragma GCC unroll 9
    for (int32_t i = 0; i < PARTS; i++) {
        Extent extent = world->state.extent;
        Hex corner = hex_add(window->corner, origin_of(i));
        window->around[i] = extent_holds(extent, corner) ? chunk_of(extent, corner) : -1;
        const SpotChunk *spots = window->around[i] < 0 ? NULL : world->spots[window->around[i]];
        window->has_barriers |= spots && spots->traits & TRAIT_BARRIER;
    }
    window_load_layer(window, world, LAYER_TERRAIN, margin);
    sheet_of(window, LAYER_TERRAIN);
}

bool window_has_barrier(const Window *window, const World *world, Cell cell)
{
    Hex place = {cell % WINDOW_SIDE - FLOW_REACH, cell / WINDOW_SIDE - FLOW_REACH};
    return barrier_is_at(world, hex_add(window->corner, place));
}

/* A bit for each of the nine chunks on which some marks fall. */
static uint64_t parts_marked(const Marks *marks)
{
    enum { NORTH = MARKS_MARGIN, SOUTH = MARKS_MARGIN + CHUNK_SIDE };
    _Static_assert(2 * MARKS_MARGIN == CHUNK_SIDE, "The middle band is as deep as two margins");
    uint32_t bands[3] = {0};
    for (int32_t r = 0; r < MARKS_MARGIN; r++) {
        bands[0] |= marks->rows[r];
        bands[1] |= marks->rows[NORTH + r] | marks->rows[SOUTH - MARKS_MARGIN + r];
        bands[2] |= marks->rows[SOUTH + r];
    }
    uint64_t parts = 0;
    for (int32_t band = 0; band < 3; band++) {
        uint32_t west = bands[band] % (1U << NORTH), east = bands[band] >> SOUTH;
        uint16_t middle = (uint16_t)(bands[band] >> NORTH);
        parts |= (uint64_t)((west != 0) | (middle != 0) << 1 | (east != 0) << 2) << 3 * band;
    }
    return parts;
}

/* The marks that fall on one of them. */
static TileSet marks_on(const Marks *marks, Hex origin)
{
    uint32_t band[CHUNK_SIDE] = {0};
    if (origin.r < 0)
        memcpy(band + MARKS_MARGIN, marks->rows, MARKS_MARGIN * sizeof *band);
    else if (origin.r > 0)
        memcpy(band, marks->rows + MARKS_MARGIN + CHUNK_SIDE, MARKS_MARGIN * sizeof *band);
    else
        memcpy(band, marks->rows + MARKS_MARGIN, sizeof band);
    int32_t shift = origin.q + MARKS_MARGIN, east = int_max(-shift, 0), west = int_max(shift, 0);
    TileSet tiles;
    for (int32_t r = 0; r < CHUNK_SIDE; r++)
        tiles.rows[r] = (uint16_t)(band[r] << east >> west);
    return tiles;
}

/* Whole rows are written: no other window of the pass can have changed them. */
static void put_back(const Window *window, World *world, const Part *part, const TileSet *changed)
{
    for (Layers left = window->edited; left; left &= left - 1) {
        LayerId layer = (LayerId)__builtin_ctz(left);
        uint8_t *tiles = layer_edit_chunk(&world->state.layers[0][layer], part->chunk);
        for (int32_t r = part->least.r; r < part->past.r; r++) {
            if (changed->rows[r - part->origin.r])
                copy_run(tiles + offset_in(part, r),
                         window->sheets[layer] + cell_at(part->least.q, r), part);
        }
    }
}

static void put_changes_back(const Window *window, World *world, Layers *unshared)
{
    for (uint64_t left = parts_marked(&window->changed); left;) {
        Part part = part_of(window, bits_take(&left));
        if (part.chunk < 0)
            continue;
        TileSet tiles = marks_on(&window->changed, part.origin);
        put_back(window, world, &part, &tiles);
        unshared[part.chunk] |= window->edited;
        unrest_wake(world, STIR_AIR, part.chunk, &tiles);
    }
}

static void wake(const Window *window, World *world, Stir stir)
{
    for (uint64_t left = parts_marked(&window->wakes[stir]); left;) {
        int32_t part = bits_take(&left);
        TileSet tiles = marks_on(&window->wakes[stir], origin_of(part));
        if (window->around[part] >= 0)
            unrest_wake(world, stir, window->around[part], &tiles);
    }
}

void window_merge(Window *window, World *world, Layers *unshared)
{
    if (window->edited)
        put_changes_back(window, world, unshared);
    for (Stir stir = 0; window->fuel && stir < STIR_COUNT; stir++)
        wake(window, world, stir);
    world_burn(world, window->fuel ? window->fuel + WINDOW_FUEL : 0);
    EACH_ITEM (Reacted, reacted, window->announced)
        reaction_announce(world, reacted);
    free(window->announced.items);
}
