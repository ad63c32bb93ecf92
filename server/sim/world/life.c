#include "sim/world/life.h"

#include <string.h>

enum { PADDED_SIDE = CHUNK_SIDE + 2 };

static bool take(Bytes *text, const char *either)
{
    if (!text->size || !text->data[0] || !strchr(either, text->data[0]))
        return false;
    text->data++;
    text->size--;
    return true;
}

static uint16_t take_counts(Bytes *text)
{
    uint16_t mask = 0;
    while (take(text, "012345678"))
        mask |= 1U << (text->data[-1] - '0');
    return mask;
}

Err life_rule_read(Bytes text, LifeRule *rule, Fault *fault)
{
    Bytes rest = text;
    bool well_formed = take(&rest, "Bb");
    rule->born = take_counts(&rest);
    well_formed = well_formed && take(&rest, "/") && take(&rest, "Ss");
    rule->survives = take_counts(&rest);
    rule->hexagonal = take(&rest, "Hh");
    if (!well_formed || rest.size)
        return fault_set(fault, ERR_MALFORMED, "\"%.*s\" is not a rule like B3/S23 or B2/S34H.",
                         BYTES_ARG(text));
    if (rule->hexagonal && (rule->born | rule->survives) >> (HEX_DIRECTIONS + 1))
        return fault_set(fault, ERR_MALFORMED, "\"%.*s\" counts more than a hex's six neighbours.",
                         BYTES_ARG(text));
    if (rule->born & 1)
        return fault_set(fault, ERR_UNSUPPORTED, "\"%.*s\" has B0, which is not supported.",
                         BYTES_ARG(text));
    return ERR_NONE;
}

/* `place` is at most one step past either edge. */
static int32_t wrapped(int32_t place, int32_t length)
{
    if (place < 0)
        return length - 1;
    return place == length ? 0 : place;
}

static bool is_alive(const Life *life, Hex tile)
{
    Extent extent = life->cells->extent;
    if (life->torus)
        tile = (Hex){wrapped(tile.q, extent.width), wrapped(tile.r, extent.height)};
    return layer_get(life->cells, tile) != 0;
}

static void sweep_chunk(const Life *life, int32_t chunk)
{
    Extent extent = life->cells->extent;
    Hex corner = chunk_tile(extent, chunk, 0);
    int32_t width = int_min(CHUNK_SIDE, extent.width - corner.q);
    int32_t height = int_min(CHUNK_SIDE, extent.height - corner.r);
    uint8_t cells[PADDED_SIDE][PADDED_SIDE] = {{0}};
    for (int32_t r = 0; r < height + 2; r++) {
        for (int32_t q = 0; q < width + 2; q++)
            cells[r][q] = is_alive(life, hex_add(corner, (Hex){q - 1, r - 1}));
    }
    for (int32_t r = 1; r <= height; r++) {
        for (int32_t q = 1; q <= width; q++) {
            int32_t count = cells[r][q - 1] + cells[r][q + 1] + cells[r - 1][q] + cells[r + 1][q] +
                            cells[r - 1][q + 1] + cells[r + 1][q - 1];
            if (!life->rule.hexagonal)
                count += cells[r - 1][q - 1] + cells[r + 1][q + 1];
            uint16_t mask = cells[r][q] ? life->rule.survives : life->rule.born;
            life->on_next(life->context, hex_add(corner, (Hex){q - 1, r - 1}), mask >> count & 1);
        }
    }
}

int32_t life_sweep(const Life *life, const int32_t *chunks, int32_t count)
{
    if (!count)
        return 0;
    int32_t total = extent_chunks(life->cells->extent);
    int32_t across = extent_chunks_across(life->cells->extent), down = total / across;
    bool *due = memory_new((size_t)total, sizeof *due);
    for (int32_t i = 0; i < count; i++) {
        for (int32_t near = 0; near < 9; near++) {
            int32_t x = chunks[i] % across + near % 3 - 1, y = chunks[i] / across + near / 3 - 1;
            if (life->torus || (x >= 0 && x < across && y >= 0 && y < down))
                due[(y + down) % down * across + (x + across) % across] = true;
        }
    }
    int32_t visited = 0;
    for (int32_t chunk = 0; chunk < total; chunk++) {
        if (due[chunk])
            sweep_chunk(life, chunk);
        visited += due[chunk];
    }
    free(due);
    return visited;
}
