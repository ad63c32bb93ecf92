#include "sim/world/fog.h"

#include "sim/world/field.h"
#include "sim/world/piece.h"
#include "sim/world/spots.h"
#include "sim/world/tile.h"

/* A bit for each other team for which it covers a lit tile. */
static uint32_t teams_that_see(const World *world, const Piece *piece)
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
    for (int32_t team = 0; team < world->team_count; team++, teams /= 2)
        set_seen(world, team, piece, teams & 1);
}

static void learn_tile(World *world, int32_t team, Hex tile)
{
    TileIndex index = tile_index(world->state.extent, tile);
    for (LayerId layer = 0; layer < LAYER_COUNT; layer++) {
        const Layer *real = &world->state.layers[0][layer];
        Layer *known = &world->state.layers[1 + team][layer];
        if (layer_at(real, index) != layer_at(known, index) &&
            layer_info[layer].audience == AUDIENCE_EVERYONE)
            layer_set(known, tile, layer_at(real, index));
    }
    EACH_AT (piece, world, tile)
        update_sighting(world, team, piece);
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

static void look(World *world, const Piece *piece, int32_t turns)
{
    if (!team_is_players(piece->team) || piece->site)
        return;
    const Layer *lit = &world->state.layers[1 + piece->team][LAYER_LIT];
    int32_t radius = int_max(piece->awareness, piece->view_distance);
    Disc dim;
    for (int32_t r = -radius; r <= radius; r++) {
        Hex west = hex_add(piece->at, (Hex){-radius, r});
        dim.rows[MAX_SIGHT + r] = ~layer_run_above(lit, west, 2 * radius + 1, (uint8_t)turns)
                                  << (MAX_SIGHT - radius);
    }
    field_keep_seen(world, piece, &dim);
    for (int32_t r = -radius; r <= radius; r++) {
        for (uint64_t left = dim.rows[MAX_SIGHT + r]; left;) {
            Hex offset = {bits_take(&left) - MAX_SIGHT, r};
            fog_light(world, piece->team, hex_add(piece->at, offset), turns);
        }
    }
    world_burn(world, hex_area(radius));
}

void fog_look(World *world, const Piece *piece)
{
    look(world, piece, world->scenario->fog_turns);
}

static void fade_tile(World *world, Hex tile, int32_t turns, int32_t plane)
{
    layer_set(&world->state.layers[plane][LAYER_LIT], tile, turns - 1);
    if (turns == 1) {
        EACH_AT (piece, world, tile)
            update_sighting(world, plane - 1, piece);
    }
}

void fog_fade(World *world)
{
    /* Looking first, with a round to spare, keeps what stays in sight from flickering out. */
    EACH_PIECE (piece, world)
        look(world, piece, world->scenario->fog_turns + 1);
    for (int32_t team = 0; team < world->team_count; team++)
        tiles_visit(world, 1 + team, LAYER_LIT, fade_tile);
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
