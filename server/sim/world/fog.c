#include "sim/world/fog.h"

#include "sim/world/field.h"
#include "sim/world/piece.h"
#include "sim/world/spots.h"
#include "sim/world/tile.h"

/* A bit for each other team for which it covers a lit tile. */
static inline uint32_t teams_that_see(const World *world, const Piece *piece)
{
    if (row_is_gone(piece))
        return 0;
    const KindDef *kind = piece_kind(world, piece);
    uint32_t teams = fog_lit_for(world, piece->at);
    for (int32_t i = 1; i < kind->shape.count; i++)
        teams |= fog_lit_for(world, kind_tile(kind, piece->at, piece->facing, i));
    return teams & ~(1U << piece->team);
}

static Id new_alias(World *world, int32_t team)
{
    world_burn(world, ID_FUEL);
    return id_make(OWNER_STRANGER, ++EDIT(Team, world, world->teams[team])->aliases_used);
}

static inline void set_seen(World *world, int32_t team, const Piece *piece, bool seen)
{
    if (seen != (piece->seen_as[team] != 0))
        EDIT(Piece, world, piece)->seen_as[team] = seen ? new_alias(world, team) : 0;
}

static void update_sighting(World *world, int32_t team, const Piece *piece)
{
    set_seen(world, team, piece, teams_that_see(world, piece) >> team & 1);
}

void fog_update_sightings(World *world, const Piece *piece)
{
    uint32_t teams = teams_that_see(world, piece);
    for (uint64_t changed = teams ^ fog_seen_by(piece); changed;) {
        int32_t team = bits_take(&changed);
        set_seen(world, team, piece, teams >> team & 1);
    }
}

static void learn_tile(World *world, int32_t team, Hex tile)
{
    TileIndex index = tile_index(world->state.extent, tile);
    const Layer *real = world->state.layers[0];
    Layer *known = world->state.layers[1 + team];
    for (LayerId layer = 0; layer < LAYER_COUNT; layer++) {
        int32_t value = layer_at(&real[layer], index);
        if (value != layer_at(&known[layer], index) &&
            layer_info[layer].audience == AUDIENCE_EVERYONE)
            layer_put(&known[layer], index, (uint8_t)value);
    }
    Spots spots = spots_on(world, tile);
    EACH_ITEM (Spot, spot, spots)
        update_sighting(world, team, spot->piece);
}

void fog_light(World *world, int32_t team, Hex tile, int32_t turns)
{
    if (!team_is_players(team) || !extent_holds(world->state.extent, tile))
        return;
    Layer *lit = &world->state.layers[1 + team][LAYER_LIT];
    int32_t before = layer_get(lit, tile);
    layer_set(lit, tile, int_clamp((int64_t)turns + 1, before, UINT8_MAX));
    if (!before && !world->game->revealed) {
        Team *row = EDIT(Team, world, world->teams[team]);
        row->tiles_lit = int_min(row->tiles_lit + 1, MAX_AMOUNT);
        learn_tile(world, team, tile);
    }
}

/* As fog_light, for the tiles of a row whose bits are set. None is lit for so long yet. */
static void light_row(World *world, int32_t team, Hex west, uint64_t tiles, int32_t turns)
{
    Layer *lit = &world->state.layers[1 + team][LAYER_LIT];
    while (tiles) {
        Hex first = {west.q + __builtin_ctzll(tiles), west.r};
        Hex start = {first.q & -CHUNK_SIDE, west.r};
        int32_t past = start.q + CHUNK_SIDE - west.q;
        uint64_t run = past < 64 ? tiles & (((uint64_t)1 << past) - 1) : tiles;
        tiles ^= run;
        if (!extent_holds(lit->extent, first))
            continue;
        uint8_t *row = layer_edit_chunk(lit, chunk_of(lit->extent, start)) + chunk_offset(start);
        while (run) {
            int32_t q = west.q + bits_take(&run);
            if (row[q - start.q])
                row[q - start.q] = (uint8_t)(turns + 1);
            else
                fog_light(world, team, (Hex){q, west.r}, turns);
        }
    }
}

/* Only the tiles that are not lit for so long yet are traced. */
static void look(World *world, const Piece *piece, int32_t turns)
{
    if (!team_is_players(piece->team) || piece->site)
        return;
    int32_t radius = int_max(piece->awareness, piece->view_distance);
    world_burn(world, hex_area(radius));
    Disc dim;
    if (!disc_not_above(&world->state.layers[1 + piece->team][LAYER_LIT], piece->at, radius,
                        (uint8_t)turns, &dim))
        return;
    if (radius > piece->awareness)
        field_keep_seen(world, piece, &dim);
    for (int32_t r = -radius; r <= radius; r++) {
        if (dim.rows[MAX_SIGHT + r])
            light_row(world, piece->team, hex_add(piece->at, (Hex){-MAX_SIGHT, r}),
                      dim.rows[MAX_SIGHT + r], turns);
    }
}

void fog_look(World *world, const Piece *piece)
{
    look(world, piece, world->scenario->fog_turns);
}

static void fade_chunk(World *world, int32_t team, int32_t chunk)
{
    Layer *lit = &world->state.layers[1 + team][LAYER_LIT];
    if (tiles_are_blank(layer_chunk(lit, chunk)))
        return;
    world_burn(world, CHUNK_TILES);
    uint8_t *tiles = layer_edit_chunk(lit, chunk);
    const SpotChunk *spots = world->spots[chunk];
    for (int32_t r = 0; r < CHUNK_SIDE; r++) {
        ChunkRow row = chunk_row(tiles, r);
        uint16_t darkened = chunk_row_bits((ChunkRow)(row == 1));
        row += (ChunkRow)(row != 0); /* which is to add 255 */
        memcpy(&tiles[(ptrdiff_t)r * CHUNK_SIDE], &row, sizeof row);
        Spots there =
            spots && darkened & spots->covered.rows[r] ? spots_in_row(spots, r) : (Spots){0};
        EACH_ITEM (Spot, spot, there) {
            if (darkened >> spot->offset % CHUNK_SIDE & 1)
                update_sighting(world, team, spot->piece);
        }
    }
}

void fog_fade(World *world)
{
    /* Looking first, with a round to spare, keeps what stays in sight from flickering out. */
    SCAN_PIECES (piece, world)
        look(world, piece, world->scenario->fog_turns + 1);
    for (int32_t team = 0; team < world->team_count; team++) {
        for (int32_t chunk = 0; chunk < extent_chunks(world->state.extent); chunk++)
            fade_chunk(world, team, chunk);
    }
}

static void relearn_tile(World *world, Hex tile, int32_t terrain UNUSED, int32_t plane UNUSED)
{
    for (int32_t team = 0; team < world->team_count; team++)
        learn_tile(world, team, tile);
}

void fog_set_revealed(World *world, bool revealed)
{
    EDIT(Game, world, world->game)->revealed = revealed;
    if (revealed)
        tiles_visit(world, 0, LAYER_TERRAIN, relearn_tile);
    EACH_ROW (Piece, piece, &world->state)
        fog_update_sightings(world, piece);
}
