/* What is at stake in an action: the pieces that it could be worth something to hit. An aim that
 * covers none of them has no worth (tactics.h), so it needs no forecast. */
#ifndef SKEP_SIM_WORLD_STAKES_H
#define SKEP_SIM_WORLD_STAKES_H

#include "sim/kernel/formula.h"
#include "sim/world/piece.h"

/* `hunter` may be NULL. */
static inline bool hunter_prefers(const World *world, const Piece *hunter, const Piece *piece)
{
    return hunter && piece_has_tag(world, piece, piece_kind(world, hunter)->mind.prey);
}

/* A taste for walls makes foes even of those that are nobody's. */
static inline bool piece_is_foe(const World *world, int32_t team, const Piece *hunter,
                                const Piece *piece)
{
    return teams_are_foes(team, piece->team) ||
           (team != piece->team && hunter_prefers(world, hunter, piece));
}

/* The teams in which a hunter may have foes. */
static inline Traits teams_of_foes(const World *world, const Piece *hunter)
{
    Traits spared = piece_kind(world, hunter)->mind.prey ? 0 : team_bit(TEAM_NEUTRAL);
    return ALL_TEAMS & ~(team_bit(hunter->team) | spared);
}

enum { MAX_STAKES = 64 };

/* The tiles that they cover. */
typedef struct Stakes {
    Hex items[MAX_STAKES];
    int32_t count;
    bool anywhere; /* they are too many to list, or the action may be carried beyond its shape */
} Stakes;

/* Those within an actor's reach, and those of a card. False if there are none. */
bool stakes_in_reach(const World *world, const Piece *actor, const ActionDef *def, Stakes *stakes);
bool stakes_of_team(const World *world, int32_t team, const ActionDef *def, Stakes *stakes);

/* False only if the action, aimed so, hits none of them. */
bool stakes_may_be_hit(const Stakes *stakes, const Scope *scope, const ActionDef *def);

#endif
