/* What each team knows, as part of the world's state.
 *
 * A team's plane holds how long each tile stays lit, and the other layers as they were when it last
 * was. It knows its own pieces, and the others that cover a lit tile. Each of those has an id of
 * the team's own for as long as it stays in sight, so ids say nothing about what went unseen. */
#ifndef SKEP_SIM_WORLD_FOG_H
#define SKEP_SIM_WORLD_FOG_H

#include "sim/kernel/world.h"

/* The plane that holds a team's knowledge. A view has no other, and the wild know the map. */
static inline const Layer *fog_plane(const World *world, int32_t team)
{
    return world->state.layers[world->viewer == NO_TEAM && team_is_players(team) ? 1 + team : 0];
}

static inline bool fog_is_lit(const World *world, int32_t team, Hex tile)
{
    return world->game->revealed || layer_get(&fog_plane(world, team)[LAYER_LIT], tile) > 0;
}

/* A bit for each players' team for which a tile of the real world is lit. */
static inline uint32_t fog_lit_for(const World *world, Hex tile)
{
    if (world->game->revealed)
        return (1U << world->team_count) - 1;
    if (!extent_holds(world->state.extent, tile))
        return 0;
    TileIndex index = tile_index(world->state.extent, tile);
    uint32_t teams = 0;
    for (int32_t plane = world->team_count; plane > 0; plane--)
        teams = 2 * teams + (layer_at(&world->state.layers[plane][LAYER_LIT], index) > 0);
    return teams;
}

/* The id under which a players' team knows a piece of the real world, or 0. It takes NULL. */
static inline Id fog_known_id(const Piece *piece, int32_t team)
{
    if (!piece)
        return 0;
    return piece->team == team ? piece->id : piece->seen_as[team];
}

/* A bit for each other team that sees a piece of the real world. */
static inline uint32_t fog_seen_by(const Piece *piece)
{
    typedef uint32_t Four __attribute__((vector_size(sizeof piece->seen_as / 2)));
    Four ids[2];
    memcpy(ids, piece->seen_as, sizeof ids);
    Four bits = ((Four)(ids[0] != 0) & (Four){1, 2, 4, 8}) |
                ((Four)(ids[1] != 0) & (Four){16, 32, 64, 128});
    uint64_t halves[2];
    memcpy(halves, &bits, sizeof bits);
    uint64_t both = halves[0] | halves[1];
    return (uint32_t)(both | both >> 32);
}

/* The same, with its own team if that is a players'. */
static inline uint32_t fog_known_by(const Piece *piece)
{
    return fog_seen_by(piece) | (1U << piece->team & ((1U << MAX_TEAMS) - 1));
}

/* Lights a tile for this round and `turns` more, at least. */
void fog_light(World *world, int32_t team, Hex tile, int32_t turns);
/* Lights all that a piece sees. */
void fog_look(World *world, const Piece *piece);
/* Call this when a piece has come, gone or moved. */
void fog_update_sightings(World *world, const Piece *piece);

/* Counts down each lit tile that no piece sees, at the end of a round. */
void fog_fade(World *world);
/* Lifts the fog for everyone, or brings it back. */
void fog_set_revealed(World *world, bool revealed);

#endif
