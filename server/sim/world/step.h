/* One tile of Travel, for a piece or a missile: the ground, the height, whatever stands there, and
 * any portal. Routes, courses, previews and the move itself are all made of step_take. */
#ifndef SKEP_SIM_WORLD_STEP_H
#define SKEP_SIM_WORLD_STEP_H

#include "sim/world/portal.h"

enum { UNKNOWN_HEIGHT = -1 };

/* Who is moving, and on what knowledge. A tile that was never seen is taken to cost 1. */
typedef struct Walker {
    Ref mode; /* its own, or 0 for a missile or a prop */
    Knower knower;
    const Piece *piece; /* NULL to heed the terrain alone */
    int32_t size;       /* 0 if portals are closed to it */
    /* Up to this cost a search heeds every short cut, such as a portal or ice that lies aside. */
    int32_t thorough;
} Walker;

Walker walker_of(const World *world, const Piece *piece);

/* How something arrives on a tile, which is all that its next step depends on. */
typedef struct Step {
    Hex to;
    int32_t cost;          /* 0 if the step cannot be taken */
    const Piece *occupant; /* what bars it, or what it can pass but not stop on */
    const Piece *in, *out; /* the portals that it went through, or NULL */
    int32_t direction;     /* in which it set out */
    int32_t heading;       /* in which it arrives */
    int32_t facing, size;
    Ref mode;         /* 0 for a missile */
    int32_t altitude; /* or UNKNOWN_HEIGHT */
    int32_t speed;    /* what is left of it, on a course */
    int32_t fall;     /* the health that it loses here */
    bool aloft;       /* it is over the tile, and must land before it can stop */
    bool in_pit;
} Step;

/* Whether the walker's piece, in that mode, can pass another. */
static inline bool step_passes(const World *world, const Walker *walker, Ref mode,
                               const Piece *solid)
{
    const ModeDef *def = DEF(world->rules, modes, mode);
    return (def->passes_all || (def->passes_friends && solid->team == walker->piece->team)) &&
           !piece_kind(world, solid)->opaque;
}

/* Standing on a tile. */
Step step_start(const World *world, const Walker *walker, Hex tile, int32_t facing);
/* Over a gap, the step is `aloft`. Only a wall or other opaque tile bars a missile. `step` must
 * not be `last`. */
void step_take(const World *world, const Walker *walker, const Step *last, int32_t direction,
               Step *restrict step);
/* Brings a step that is aloft down on its tile, or into a pit. False if it can do neither. */
bool step_land(const World *world, const Walker *walker, Step *step);

#endif
