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

static Part part_of(const Window *window, int32_t index, int32_t margin)
{
    Hex origin = origin_of(index);
    return (Part){window->around[index],
                  origin,
                  {int_max(origin.q, -margin), int_max(origin.r, -margin)},
                  {CHUNK_SIDE + int_min(origin.q, margin), CHUNK_SIDE + int_min(origin.r, margin)}};
}

static int32_t offset_in(const Part *part, int32_t r)
{
    return (r - part->origin.r) * CHUNK_SIDE + part->least.q - part->origin.q;
}

/* With a constant size, each copy is one instruction. */
static void copy_run(uint8_t *to, const uint8_t *from, const Part *part)
{
    int32_t size = part->past.q - part->least.q;
    if (size == CHUNK_SIDE)
        memcpy(to, from, CHUNK_SIDE);
    else if (size == FLOW_REACH)
        memcpy(to, from, FLOW_REACH);
    else
        memcpy(to, from, (size_t)size);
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

/* Matter that has passed through a chunk leaves its layer there blank. */
static bool is_blank(const uint8_t *tiles)
{
    static const uint8_t blank[CHUNK_TILES];
    return !tiles || memcmp(tiles, blank, CHUNK_TILES) == 0;
}

void window_load_layer(Window *window, const World *world, LayerId id, int32_t margin)
{
    const Layer *layer = &world->state.layers[0][id];
    for (int32_t i = 0; layer->chunks && i < PARTS; i++) {
        const uint8_t *tiles = window->around[i] < 0 ? NULL : layer_chunk(layer, window->around[i]);
        if (is_blank(tiles))
            continue;
        Part part = part_of(window, i, margin);
        uint8_t *sheet = sheet_of(window, id);
        for (int32_t r = part.least.r; r < part.past.r; r++)
            copy_run(sheet + cell_at(part.least.q, r), tiles + offset_in(&part, r), &part);
    }
}

void window_load(Window *window, const World *world, int32_t margin)
{
    TileSet awake = window->awake;
    int32_t chunk = window->chunk;
    memset(window, 0, offsetof(Window, sheets));
    window->chunk = chunk;
    window->corner = chunk_tile(world->state.extent, chunk, 0);
    window->awake = awake;
    for (int32_t i = 0; i < PARTS; i++) {
        Extent extent = world->state.extent;
        Hex corner = hex_add(window->corner, origin_of(i));
        const SpotChunk *spots = spots_chunk(world, corner);
        window->around[i] = extent_holds(extent, corner) ? chunk_of(extent, corner) : -1;
        window->has_barriers |=
            spots && memcmp(&spots->barriers, &(TileSet){0}, sizeof(TileSet)) != 0;
    }
    EACH_REF (material, world->rules, materials)
        window_load_layer(window, world, material_layer(material), margin);
    sheet_of(window, LAYER_TERRAIN);
    window_load_layer(window, world, LAYER_TERRAIN, margin);
}

bool window_has_barrier(const Window *window, const World *world, Cell cell)
{
    Hex place = {cell % WINDOW_SIDE - FLOW_REACH, cell / WINDOW_SIDE - FLOW_REACH};
    return barrier_at(world, hex_add(window->corner, place));
}

/* The marks that fall on one of the nine chunks. False if there are none. */
static bool marks_on(const Marks *marks, const Part *part, TileSet *tiles)
{
    uint16_t any = 0;
    for (int32_t r = 0; r < CHUNK_SIDE; r++) {
        int32_t row = part->origin.r + r + MARKS_MARGIN;
        uint64_t bits = row >= 0 && row < MARKS_SIDE ? marks->rows[row] : 0;
        tiles->rows[r] =
            (uint16_t)(bits << CHUNK_SIDE >> (part->origin.q + CHUNK_SIDE + MARKS_MARGIN));
        any |= tiles->rows[r];
    }
    return any;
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

void window_merge(Window *window, World *world, Layers *unshared)
{
    for (int32_t i = 0; (window->fuel || window->edited) && i < PARTS; i++) {
        Part part = part_of(window, i, FLOW_REACH);
        TileSet tiles;
        if (part.chunk < 0)
            continue;
        if (marks_on(&window->changed, &part, &tiles)) {
            put_back(window, world, &part, &tiles);
            unshared[part.chunk] |= window->edited;
            unrest_wake(world, STIR_AIR, part.chunk, &tiles);
        }
        for (Stir stir = 0; stir < STIR_COUNT; stir++) {
            if (marks_on(&window->wakes[stir], &part, &tiles))
                unrest_wake(world, stir, part.chunk, &tiles);
        }
    }
    world_burn(world, window->fuel ? window->fuel + WINDOW_FUEL : 0);
    EACH_ITEM (Reacted, reacted, window->announced)
        reaction_announce(world, reacted);
    free(window->announced.items);
}
