#include "sim/world/step.h"

#include "sim/world/mode.h"
#include "sim/world/piece.h"

Walker walker_of(const World *world, const Piece *piece)
{
    const KindDef *kind = piece_kind(world, piece);
    return (Walker){kind->mode, knower_of(piece), kind->slight ? NULL : piece, piece_bulk(piece)};
}

/* What a walker knows of a tile. It has no terrain if it was never seen. */
typedef struct Ground {
    const TerrainDef *terrain;
    int32_t height;
} Ground;

static ALWAYS_INLINE Ground ground_at(const World *world, const Walker *walker, Hex tile)
{
    if (!extent_holds(world->state.extent, tile))
        return (Ground){NULL, UNKNOWN_HEIGHT};
    const Layer *plane = fog_plane(world, walker->knower.team);
    TileIndex index = tile_index(world->state.extent, tile);
    int32_t height = layer_at(&plane[LAYER_HEIGHT], index) + layer_at(&plane[LAYER_PILE], index);
    const TerrainDef *terrain = plane_surface_at(world, plane, index);
    return (Ground){terrain, terrain ? height : UNKNOWN_HEIGHT};
}

Step step_start(const World *world, const Walker *walker, Hex tile, int32_t facing)
{
    Ground ground = ground_at(world, walker, tile);
    Ref own = walker->mode;
    Ref mode = ground.terrain && own ? mode_standing(world->rules, own, ground.terrain) : 0;
    return (Step){tile,
                  .heading = facing,
                  .facing = facing,
                  .size = walker->size,
                  .mode = mode ? mode : own,
                  .altitude = ground.height};
}

/* The parts of a step are in line, and it is worked out where it will be kept: to copy it
 * just after its members were written is slow. */

/* Something that is aloft keeps its own height, and sinks. */
static ALWAYS_INLINE void pass_over(const ModeDef *mode, int32_t height, Step *step)
{
    if (height > step->altitude + mode->climb)
        step->cost = 0;
    step->altitude = int_max(height, step->altitude - mode->sink);
    step->aloft = true;
}

/* A piece climbs only so far, and pays extra for a fall. What it falls into says how that hurts. */
static ALWAYS_INLINE void tread(const World *world, const Walker *walker, Ground ground, Ref before,
                                Step *step)
{
    const Rules *rules = world->rules;
    const TerrainDef *terrain = ground.terrain;
    int32_t height = ground.height;
    if (step->altitude == UNKNOWN_HEIGHT)
        step->altitude = height;
    int32_t climb = DEF(rules, modes, before)->climb, drop = step->altitude - height - climb;
    Ref saving = drop > 0 ? mode_shift(rules, walker->mode, before, CUE_DROP, terrain) : 0;
    if (saving)
        step->mode = saving;
    const ModeDef *mode = DEF(rules, modes, step->mode);
    step->cost = mode_cost(rules, step->mode, terrain);
    if (mode->aloft) {
        pass_over(mode, height, step);
        return;
    }
    step->cost = height - step->altitude > climb ? 0 : step->cost + int_max(0, drop);
    step->fall = int_max(0, drop) * mode->fall_damage;
    step->altitude = height;
}

static ALWAYS_INLINE void meet_ground(const World *world, const Walker *walker, Step *step)
{
    Ground ground = ground_at(world, walker, step->to);
    const TerrainDef *terrain = ground.terrain;
    Ref before = step->mode;
    if (!terrain) {
        const ModeDef *mode = DEF(world->rules, modes, before);
        step->cost = extent_holds(world->state.extent, step->to);
        step->aloft = mode->aloft;
        step->altitude = mode->aloft ? int_max(0, step->altitude - mode->sink) : UNKNOWN_HEIGHT;
        return;
    }
    step->mode = mode_entering(world->rules, walker->mode, before, terrain);
    if (step->mode) {
        tread(world, walker, ground, before, step);
        return;
    }
    step->cost = step->aloft = terrain->gap || terrain->pit;
    step->mode = walker->mode ? walker->mode : before;
}

static ALWAYS_INLINE void meet_piece(const World *world, const Walker *walker, Step *step)
{
    const Piece *solid = walker->piece ? known_solid(world, walker->knower, step->to) : NULL;
    if (!step->cost || !solid || solid->id == walker->piece->id)
        return;
    step->occupant = solid;
    if (step->in || !step_passes(world, walker, step->mode, solid))
        step->cost = 0;
}

static bool stops_missile(const World *world, Knower knower, Hex tile)
{
    const TerrainDef *terrain = known_terrain(world, knower, tile);
    return !extent_holds(world->state.extent, tile) || (terrain && terrain->opaque) ||
           known_wall(world, knower, tile);
}

static ALWAYS_INLINE void enter(const World *world, const Walker *walker, Step *step)
{
    if (step->mode) {
        meet_ground(world, walker, step);
        meet_piece(world, walker, step);
    } else {
        step->cost = !stops_missile(world, walker->knower, step->to);
    }
}

static ALWAYS_INLINE void set_out(const Step *last, int32_t direction, Step *restrict step)
{
    Hex to = hex_step(last->to, direction, 1);
    int32_t facing = last->facing, size = last->size, mode = last->mode, altitude = last->altitude;
    *step = (Step){to,           .direction = direction, .heading = direction, .facing = facing,
                   .size = size, .mode = mode,           .altitude = altitude};
}

/* It leaves the twin at the height of the ground before it. */
static void emerge(const World *world, const Walker *walker, Passage passage, Step *step)
{
    step->in = passage.in;
    step->out = passage.out;
    step->heading = (step->heading + passage.turn) % HEX_DIRECTIONS;
    step->facing = (step->facing + passage.turn) % HEX_DIRECTIONS;
    step->size = passage.size;
    step->to = hex_step(passage.out->at, step->heading, 1);
    step->altitude = known_height(world, walker->knower, step->to);
    enter(world, walker, step);
}

void step_take(const World *world, const Walker *walker, const Step *last, int32_t direction,
               Step *restrict step)
{
    set_out(last, direction, step);
    enter(world, walker, step);
    Passage passage;
    if (!step->cost && step->size &&
        portal_admits(world, walker->knower, step->to, direction, step->size, &passage)) {
        set_out(last, direction, step);
        emerge(world, walker, passage, step);
    }
}

bool step_land(const World *world, const Walker *walker, Step *step)
{
    Ground ground = ground_at(world, walker, step->to);
    const TerrainDef *terrain = ground.terrain;
    bool matters = terrain && walker->mode;
    Ref footing = matters ? mode_standing(world->rules, walker->mode, terrain) : walker->mode;
    if (step->occupant || (matters && !footing && !terrain->pit))
        return false;
    step->aloft = false;
    step->in_pit = matters && !footing;
    step->mode = footing ? footing : walker->mode;
    step->altitude = ground.height;
    if (step->in_pit)
        step->fall = terrain->pit * DEF(world->rules, modes, walker->mode)->fall_damage;
    return true;
}
