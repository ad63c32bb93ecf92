/* The ground: outlines as signed distances, effects that change terrain, and terrain that affects
 * what stands on it. An outline is below 0 inside, in tenths of a tile from the map's centre. */
#include "sim/kernel/dice.h"
#include "sim/kernel/system.h"
#include "sim/world/piece.h"
#include "sim/world/tile.h"

/* Coordinates are held to this, so that no product of two overflows. */
enum { FARTHEST = 100000, FRACTION = 1024 };

static Point point_of(const Scope *scope)
{
    Point point = hex_to_point(hex_subtract(scope->at, map_centre(scope->world)));
    return (Point){point.x * 10 / HEX_UNIT, point.y * 10 / HEX_UNIT};
}

static Point point_in(const int32_t *arguments)
{
    return (Point){int_clamp(arguments[0], -FARTHEST, FARTHEST),
                   int_clamp(arguments[1], -FARTHEST, FARTHEST)};
}

FUNCTION(east)
{
    return point_of(scope).x;
}

FUNCTION(south)
{
    return point_of(scope).y;
}

FUNCTION(from_centre)
{
    return hex_distance(scope->at, map_centre(scope->world));
}

FUNCTION(circle)
{
    Point here = point_of(scope), centre = point_in(arguments);
    return vector_length(here.x - centre.x, here.y - centre.y) - arguments[2];
}

FUNCTION(capsule)
{
    Point here = point_of(scope), from = point_in(arguments), to = point_in(arguments + 2);
    int64_t x = here.x - from.x, y = here.y - from.y, run = to.x - from.x, drop = to.y - from.y;
    int64_t whole = run * run + drop * drop, along = x * run + y * drop;
    if (along > 0) {
        along = along < whole ? along : whole;
        x -= run * along / whole;
        y -= drop * along / whole;
    }
    return vector_length(x, y) - arguments[4];
}

FUNCTION(join)
{
    return int_min(arguments[0], arguments[1]);
}

FUNCTION(intersect)
{
    return int_max(arguments[0], arguments[1]);
}

FUNCTION(subtract)
{
    return int_max(arguments[0], -arguments[1]);
}

/* Eases from 0 to FRACTION as `part` goes from 0 to `whole`. */
static int64_t eased(int32_t part, int32_t whole)
{
    int64_t t = part * FRACTION / whole;
    return t * t * (3 * (int64_t)FRACTION - 2 * t) / FRACTION / FRACTION;
}

static int64_t blend(int64_t from, int64_t to, int64_t share)
{
    return from + (to - from) * share / FRACTION;
}

/* A cell of a noise's lattice, with the rolls at its corners. */
struct NoiseCell {
    int32_t size; /* 0 for none */
    Hex place;
    int16_t corners[4];
};
/* So many are remembered, since tiles share cells and cells share corners. */
enum { NOISE_CELLS = 1024 };

static NoiseCell *slot_of(NoiseCell *cells, int32_t size, Hex place)
{
    return &cells[(uint32_t)(place.q + 67 * place.r + 331 * size) % NOISE_CELLS];
}

static const NoiseCell *recall(NoiseCell *cells, int32_t size, Hex place)
{
    const NoiseCell *cell = slot_of(cells, size, place);
    return cell->size == size && hex_equal(cell->place, place) ? cell : NULL;
}

/* Each corner burns a roll's fuel, remembered or not. */
static const int16_t *corners_of(const World *world, int32_t size, Hex place)
{
    if (!world->scratch->noise)
        world->scratch->noise = memory_new(NOISE_CELLS, sizeof(NoiseCell));
    NoiseCell *cells = world->scratch->noise, cell = {size, place};
    const NoiseCell *known = recall(cells, size, place);
    if (known) {
        world_burn(world, (int64_t)COUNT_OF(cell.corners) * ROLL_FUEL);
        return known->corners;
    }
    const NoiseCell *west = recall(cells, size, (Hex){place.q - 1, place.r});
    const NoiseCell *north = recall(cells, size, (Hex){place.q, place.r - 1});
    for (int32_t i = 0; i < COUNT_OF(cell.corners); i++) {
        Hex corner = {i % 2, i / 2};
        const int16_t *shared = west && !corner.q    ? &west->corners[i + 1]
                                : north && !corner.r ? &north->corners[i + 2]
                                                     : NULL;
        Roll roll = {"noise", hex_add(place, corner), .count = size};
        world_burn(world, shared ? ROLL_FUEL : 0);
        cell.corners[i] =
            (int16_t)(shared ? *shared
                             : dice_roll_timeless(world, roll, 2 * FRACTION + 1) - FRACTION);
    }
    *slot_of(cells, size, place) = cell;
    return slot_of(cells, size, place)->corners;
}

/* Value noise. Its size keys the dice, so noises of different sizes are unrelated. */
FUNCTION(noise)
{
    if (scope->world->viewer != NO_TEAM)
        return 0;
    int32_t size = int_clamp(arguments[0], 1, FARTHEST);
    Point here = point_of(scope);
    int32_t x = here.x + FARTHEST, y = here.y + FARTHEST;
    const int16_t *corners = corners_of(scope->world, size, (Hex){x / size, y / size});
    int64_t across = eased(x % size, size);
    int64_t value = blend(blend(corners[0], corners[1], across),
                          blend(corners[2], corners[3], across), eased(y % size, size));
    return (int32_t)(value * arguments[1] / FRACTION);
}

FUNCTION(ground)
{
    const TerrainDef *terrain = tile_terrain(scope->world, scope->at);
    return terrain && terrain->tags & tag_bit(arguments[0]);
}

static const Function functions[] = {
    {"x", east, .pure = true, .doc = "Tenths of a tile east of the map's centre."},
    {"y", south, .pure = true, .doc = "Tenths of a tile south of the map's centre."},
    {"from_centre", from_centre, .pure = true, .doc = "Steps from the map's centre."},
    {"circle", circle, 3, .pure = true, .doc = "The outline of a circle: x, y, radius."},
    {"capsule", capsule, 5, .pure = true,
     .doc = "The outline of a thick line: x, y, x, y, radius."},
    {"union", join, 2, .pure = true, .doc = "What is inside either outline."},
    {"intersect", intersect, 2, .pure = true, .doc = "What is inside both outlines."},
    {"subtract", subtract, 2, .pure = true, .doc = "What is inside the first and not the second."},
    {"noise", noise, 2, .pure = true,
     .doc = "Smooth noise from the seed: the size of its bumps, and how far they go either way."},
    {"ground", ground, 1, SECTION_TAGS, true, "Whether the tile's terrain has the tag."},
};

static void lay_terrain(World *world, const Impact *impact, const Effect *effect)
{
    tile_set_terrain(world, impact->scope.at, effect->subject);
}

static void encircle(World *world, const Impact *impact, const Effect *effect)
{
    int32_t radius = effect_amount(impact, effect);
    if (radius < 0 || radius > MAX_MAP_SIDE)
        return;
    for (int32_t i = 0; i < int_max(1, HEX_DIRECTIONS * radius) && world_burn(world, 1); i++) {
        Hex tile = radius ? hex_ring(map_centre(world), radius, i) : map_centre(world);
        if (tile_is_open(world, tile))
            tile_set_terrain(world, tile, effect->subject);
    }
}

static const EffectType effects[] = {
    {"lay", PER_TILE, lay_terrain, 0, "terrain", SECTION_TERRAINS, .doc = "Lays the terrain."},
    {"encircle", ONCE, encircle, TAKES_AMOUNT, "terrain", SECTION_TERRAINS,
     .doc = "Lays the terrain on the open tiles that are `amount` steps from the map's centre."},
};

static void affect_pieces(World *world)
{
    EACH_PIECE (piece, world) {
        const TerrainDef *terrain = tile_surface(world, piece->at);
        if (!terrain || !terrain->effects.count)
            continue;
        Scope scope = scope_of_piece(world, piece);
        scope.self = NULL;
        effects_apply_at(world, &scope, terrain->effects);
    }
}

const System ground_system = {
    .name = "ground",
    .effects = SLICE(effects),
    .functions = SLICE(functions),
    .phase = {[PHASE_TIMERS] = affect_pieces},
};
