/* One byte for each tile of a map, kept in square chunks. A chunk that was never written takes no
 * memory and reads as zero, and so does a tile off the map. */
#ifndef SKEP_PROTOCOL_LAYER_H
#define SKEP_PROTOCOL_LAYER_H

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "protocol/hex.h"

enum { CHUNK_SIDE = 16, CHUNK_TILES = CHUNK_SIDE * CHUNK_SIDE };
enum { MAX_CHUNKS = (MAX_MAP_SIDE / CHUNK_SIDE + 1) * (MAX_MAP_SIDE / CHUNK_SIDE + 1) };

/* The map is the tiles with 0 <= q < width and 0 <= r < height. */
typedef struct Extent {
    int32_t width, height;
} Extent;

typedef struct Chunk {
    uint8_t tiles[CHUNK_TILES]; /* in reading order */
    bool touched;
    uint8_t
        *before; /* in a layer that keeps them: its tiles at the last layer_settle, unless blank */
} Chunk;

/* Some tiles of a chunk: bit q of row r. */
typedef struct TileSet {
    uint16_t rows[CHUNK_SIDE];
} TileSet;

static inline bool tiles_include(const TileSet *set, uint32_t offset)
{
    return set->rows[offset / CHUNK_SIDE] >> offset % CHUNK_SIDE & 1;
}

typedef struct Layer {
    Extent extent;
    Chunk **chunks;            /* in reading order; NULL until the first write */
    ARRAY_OF(int32_t) touched; /* chunks changed since layer_settle, in no fixed order */
    bool keeps_before;
    uint8_t place; /* in the array that is its plane, or 0 if it is in none */
    uint32_t plane_touched;
    uint8_t *spare; /* in a plane's first: a list of places for `before` that are free */
} Layer;

/* A bit for each layer of a plane that has touched chunks. The first layer keeps them, so that
 * nobody has to ask all the others. */
static inline uint32_t plane_touched(const Layer *plane)
{
    return plane->plane_touched;
}

static inline bool extent_holds(Extent extent, Hex tile)
{
    return (uint32_t)tile.q < (uint32_t)extent.width && (uint32_t)tile.r < (uint32_t)extent.height;
}

static inline int32_t extent_chunks_across(Extent extent)
{
    return (int32_t)((uint32_t)(extent.width + CHUNK_SIDE - 1) / CHUNK_SIDE);
}

static inline int32_t extent_chunks(Extent extent)
{
    return extent_chunks_across(extent) * ((extent.height + CHUNK_SIDE - 1) / CHUNK_SIDE);
}

/* The chunk that holds a tile of the map, and the tile's place in it. */
static inline int32_t chunk_of(Extent extent, Hex tile)
{
    return (int32_t)((uint32_t)tile.r / CHUNK_SIDE) * extent_chunks_across(extent) +
           (int32_t)((uint32_t)tile.q / CHUNK_SIDE);
}

static inline int32_t chunk_offset(Hex tile)
{
    return (int32_t)((uint32_t)tile.r % CHUNK_SIDE * CHUNK_SIDE + (uint32_t)tile.q % CHUNK_SIDE);
}

/* The inverse. In a chunk on the map's far edges the tile may be off the map. */
static inline Hex chunk_tile(Extent extent, int32_t chunk, int32_t offset)
{
    int32_t across = extent_chunks_across(extent);
    return (Hex){chunk % across * CHUNK_SIDE + offset % CHUNK_SIDE,
                 chunk / across * CHUNK_SIDE + offset / CHUNK_SIDE};
}

/* A chunk's tiles, or NULL if it was never written. */
static inline const uint8_t *layer_chunk(const Layer *layer, int32_t chunk)
{
    return layer->chunks && layer->chunks[chunk] ? layer->chunks[chunk]->tiles : NULL;
}

/* A row of a chunk, on which C's operators work a tile at a time. A comparison gives 0 or 255. */
typedef uint8_t ChunkRow __attribute__((vector_size(CHUNK_SIDE)));

/* `tiles` may be NULL, for a chunk that was never written. */
static inline ChunkRow chunk_row(const uint8_t *tiles, int32_t r)
{
    ChunkRow row = {0};
    if (tiles)
        memcpy(&row, tiles + (ptrdiff_t)r * CHUNK_SIDE, sizeof row);
    return row;
}

/* A bit for each tile of a row at which a comparison held. */
static inline uint16_t chunk_row_bits(ChunkRow holds)
{
#ifdef __SSE2__
    return (uint16_t)_mm_movemask_epi8((__m128i)holds);
#else
    const ChunkRow weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const uint64_t each_byte = UINT64_MAX / UINT8_MAX; /* times this, the top byte is their sum */
    uint64_t halves[2];
    holds &= weights;
    memcpy(halves, &holds, sizeof holds);
    return (uint16_t)(halves[0] * each_byte >> 56 | halves[1] * each_byte >> 56 << 8);
#endif
}

/* The same for the tiles that are not zero. */
static inline uint16_t chunk_row_filled(ChunkRow row)
{
    return chunk_row_bits((ChunkRow)(row == 0)) ^ UINT16_MAX;
}

/* Where a tile of the map is kept, for reading it in several layers. */
typedef struct TileIndex {
    int32_t chunk, offset;
} TileIndex;

static inline TileIndex tile_index(Extent extent, Hex tile)
{
    return (TileIndex){chunk_of(extent, tile), chunk_offset(tile)};
}

static inline int32_t layer_at(const Layer *layer, TileIndex index)
{
    const uint8_t *tiles = layer_chunk(layer, index.chunk);
    return tiles ? tiles[index.offset] : 0;
}

static inline int32_t layer_get(const Layer *layer, Hex tile)
{
    return extent_holds(layer->extent, tile) ? layer_at(layer, tile_index(layer->extent, tile)) : 0;
}

/* Sets bit q of row r if the tile at that offset from `corner` holds more than `value`. The box is
 * at most MAX_BOX_WIDTH wide, and the bits beyond its width mean nothing. */
enum { MAX_BOX_WIDTH = 64 - (CHUNK_SIDE - 1) };
void layer_box_above(const Layer *layer, Hex corner, Extent size, uint8_t value, uint64_t *rows);

/* Does nothing off the map, or if the tile has that value already. */
void layer_set(Layer *layer, Hex tile, int32_t value);
uint8_t *layer_edit_chunk(Layer *layer, int32_t chunk);

/* As layer_set, for a tile of the map. */
static inline void layer_put(Layer *layer, TileIndex index, uint8_t value)
{
    Chunk *chunk = layer->chunks ? layer->chunks[index.chunk] : NULL;
    if (chunk && chunk->touched)
        chunk->tiles[index.offset] = value;
    else if ((chunk ? chunk->tiles[index.offset] : 0) != value)
        layer_edit_chunk(layer, index.chunk)[index.offset] = value;
}

void layer_settle(Layer *layer);
/* Gives back the spare places of a plane, given its first layer. */
void plane_rest(Layer *plane);
void layer_free(Layer *layer);

#endif
