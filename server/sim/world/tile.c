#include "sim/world/tile.h"

#include <string.h>

#include "sim/world/fog.h"
#include "sim/world/piece.h"
#include "sim/world/spots.h"
#include "sim/world/unrest.h"

const uint8_t blank_tiles[CHUNK_TILES] = {0};

bool terrain_is_wall(const TerrainDef *terrain)
{
    bool wall = terrain->opaque;
    for (int32_t mode = 0; wall && mode < MAX_MODES; mode++)
        wall = !terrain->cost[mode];
    return wall;
}

static bool moves_matter(LayerId layer)
{
    return layer == LAYER_TERRAIN || layer == LAYER_HEIGHT || layer == LAYER_HEAT ||
           (layer >= LAYER_MATTER_1 && layer < LAYER_MATTER_1 + MAX_MATERIALS);
}

static void change(World *world, LayerId layer, Hex tile, TileIndex index, uint8_t value)
{
    layer_put(&world->state.layers[0][layer], index, value);
    if (world->unrest && moves_matter(layer))
        unrest_stir(world, tile);
    if (layer_info[layer].audience == AUDIENCE_SERVER)
        return;
    for (int32_t team = 0; team < world->team_count; team++) {
        Layer *plane = world->state.layers[1 + team];
        if (world->game->revealed || layer_at(&plane[LAYER_LIT], index))
            layer_put(&plane[layer], index, value);
    }
}

/* For a tile of the map. */
static ALWAYS_INLINE void put(World *world, LayerId layer, Hex tile, TileIndex index, int32_t value)
{
    world_burn(world, 1);
    if (layer_at(&world->state.layers[0][layer], index) != value)
        change(world, layer, tile, index, (uint8_t)value);
}

void tile_set(World *world, LayerId layer, Hex tile, int32_t value)
{
    if (extent_holds(world->state.extent, tile))
        put(world, layer, tile, tile_index(world->state.extent, tile),
            int_clamp(value, 0, layer_info[layer].max));
    else
        world_burn(world, 1);
}

void tiles_share(World *world, LayerId layer, int32_t chunk)
{
    const uint8_t *tiles = layer_chunk(&world->state.layers[0][layer], chunk);
    for (int32_t team = 0; team < world->team_count; team++) {
        Layer *plane = world->state.layers[1 + team];
        const uint8_t *lit = layer_chunk(&plane[LAYER_LIT], chunk);
        const uint8_t *before = layer_chunk(&plane[layer], chunk);
        if (!lit && !world->game->revealed)
            continue;
        uint8_t known[CHUNK_TILES];
        for (int32_t r = 0; r < CHUNK_SIDE; r++) {
            ChunkRow seen = (ChunkRow)((chunk_row(lit, r) | (uint8_t)world->game->revealed) != 0);
            ChunkRow row = (chunk_row(tiles, r) & seen) | (chunk_row(before, r) & ~seen);
            memcpy(&known[(ptrdiff_t)r * CHUNK_SIDE], &row, sizeof row);
        }
        if (memcmp(known, before ? before : blank_tiles, CHUNK_TILES) != 0)
            memcpy(layer_edit_chunk(&plane[layer], chunk), known, CHUNK_TILES);
    }
}

void tile_set_terrain(World *world, Hex tile, Ref terrain)
{
    if (!extent_holds(world->state.extent, tile)) {
        world_burn(world, 1);
        return;
    }
    TileIndex index = tile_index(world->state.extent, tile);
    put(world, LAYER_TERRAIN, tile, index, terrain);
    put(world, LAYER_BURIED, tile, index, 0);
    put(world, LAYER_WEAR, tile, index, 0);
    if (terrain && DEF(world->rules, terrains, terrain)->rock.hardness) {
        put(world, LAYER_ROOF, tile, index, 0);
        put(world, LAYER_CRACKS, tile, index, 0);
    }
    if (layer_at(&world->state.layers[0][LAYER_FLOWERS], index) && !tile_can_flower(world, tile))
        put(world, LAYER_FLOWERS, tile, index, 0);
}

bool tile_can_flower(const World *world, Hex tile)
{
    const TerrainDef *terrain = tile_terrain(world, tile);
    if (!terrain || !terrain->fertile)
        return false;
    const Piece *solid = solid_at(world, tile);
    return !solid || !piece_is_built(world, solid);
}

void tile_set_flowers(World *world, Hex tile, int32_t loads)
{
    tile_set(world, LAYER_FLOWERS, tile, loads && tile_can_flower(world, tile) ? loads : 0);
}

bool tile_is_open(const World *world, Hex tile)
{
    const TerrainDef *terrain = tile_terrain(world, tile);
    for (int32_t mode = 0; terrain && mode < world->rules->modes.count; mode++) {
        if (!terrain->cost[mode] && !world->rules->modes.items[mode].passing)
            return false;
    }
    return terrain != NULL;
}

Hex map_shore(const World *world, int32_t direction)
{
    Hex shore = map_centre(world);
    for (Hex tile = shore; extent_holds(world->state.extent, tile);
         tile = hex_step(tile, direction, 1)) {
        if (tile_is_open(world, tile))
            shore = tile;
    }
    return shore;
}

void tiles_visit(World *world, int32_t plane, LayerId id, TileVisitor *visit)
{
    const Layer *layer = &world->state.layers[plane][id];
    for (int32_t chunk = 0; layer->chunks && chunk < extent_chunks(layer->extent); chunk++) {
        const uint8_t *tiles = layer_chunk(layer, chunk);
        if (tiles_are_blank(tiles))
            continue;
        world_burn(world, CHUNK_TILES);
        Hex corner = chunk_tile(layer->extent, chunk, 0);
        for (int32_t r = 0; r < CHUNK_SIDE; r++) {
            for (int32_t q = 0; q < CHUNK_SIDE; q++) {
                uint32_t ahead = chunk_row_filled(chunk_row(tiles, r)) >> q;
                if (!ahead)
                    break;
                q += __builtin_ctz(ahead);
                visit(world, hex_add(corner, (Hex){q, r}), tiles[r * CHUNK_SIDE + q], plane);
            }
        }
    }
}
