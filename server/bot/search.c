#include "bot/search.h"

#include "bot/imagine.h"
#include "sim/kernel/round.h"
#include "sim/world/action.h"
#include "sim/world/piece.h"
#include "sim/world/route.h"

typedef ARRAY_OF(Hex) Tiles;
typedef ARRAY_OF(Deed) Deeds;

typedef struct Position {
    uint64_t key;
    Buffer moment; /* until it has been expanded */
    Tiles reach;   /* nearest first */
    Deed first;
    int32_t steps;
} Position;

typedef struct Search {
    World world;
    Id unit;
    int32_t team, rooms_cleared;
    Position *positions;
    int32_t count;
    Layer marks; /* all zero between uses */
    Plan plan;
} Search;

static const Piece *unit_of(const Search *search)
{
    return FIND(Piece, &search->world, search->unit);
}

static bool is_known(const Search *search, Hex tile)
{
    return known_tile(&search->world, (Knower){search->team}, LAYER_TERRAIN, tile);
}

static Tiles find_reach(Search *search)
{
    const World *world = &search->world;
    const Piece *unit = unit_of(search);
    Walker walker = walker_of(world, unit);
    Tiles reach = {0};
    ARRAY_PUSH(reach, unit->at);
    layer_set(&search->marks, unit->at, 1);
    for (int32_t i = 0; i < reach.count && world_burn(world, 100); i++) {
        for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
            if (layer_get(&search->marks, hex_step(reach.items[i], direction, 1)))
                continue;
            Step step = route_step(world, &walker, reach.items[i], direction);
            if (step.cost && !step.occupant && is_known(search, step.to) &&
                !layer_get(&search->marks, step.to)) {
                layer_set(&search->marks, step.to, 1);
                ARRAY_PUSH(reach, step.to);
            }
        }
    }
    EACH_ITEM (Hex, tile, reach)
        layer_set(&search->marks, *tile, 0);
    return reach;
}

static uint64_t mix(uint64_t hash, int64_t value)
{
    hash = (hash ^ (uint64_t)value) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}

static uint64_t mix_tile(uint64_t hash, Hex tile)
{
    return mix(mix(hash, tile.q), tile.r);
}

/* Sums, so that neither the order of the pieces nor that of the tiles counts. */
static uint64_t key_of(const Search *search, Tiles reach)
{
    static const LayerId layers[] = {LAYER_TERRAIN, LAYER_HEIGHT, LAYER_WEAR, LAYER_CRACKS};
    const State *state = &search->world.state;
    uint64_t key = 0;
    EACH_ROW (Piece, piece, state) {
        uint64_t hash = mix(mix(mix(1, piece->kind), piece->charges), piece->fuse_turns);
        hash = mix(mix(hash, piece->health), piece->ammo);
        key += piece->id == search->unit ? hash : mix_tile(hash, piece->at);
    }
    EACH_ITEM (Hex, tile, reach)
        key += mix_tile(2, *tile);
    for (int32_t i = 0; i < COUNT_OF(layers); i++) {
        for (int32_t chunk = 0; chunk < extent_chunks(state->extent); chunk++) {
            const uint8_t *tiles = layer_chunk(&state->layers[0][layers[i]], chunk);
            for (int32_t offset = 0; tiles && offset < CHUNK_TILES; offset++) {
                if (tiles[offset])
                    key += mix(mix(3 + (uint64_t)i, chunk * CHUNK_TILES + offset), tiles[offset]);
            }
        }
    }
    return key;
}

static void note(Search *search, Verdict verdict, Deed first, int32_t steps)
{
    if (verdict > search->plan.verdict)
        search->plan = (Plan){verdict, first, steps};
}

/* Takes `position.reach`. The unit is rested, since waiting for that is a matter for the player. */
static void add_position(Search *search, Position position)
{
    World *world = &search->world;
    position.key = key_of(search, position.reach);
    bool fresh = search->count < MAX_SEARCH_POSITIONS;
    for (int32_t i = 0; fresh && i < search->count; i++)
        fresh = search->positions[i].key != position.key;
    if (!fresh) {
        free(position.reach.items);
        return;
    }
    Piece *unit = EDIT(Piece, world, unit_of(search));
    unit->points = unit->max_points;
    unit->order = ORDER_NONE;
    imagine_keep(world, &position.moment);
    world_burn(world, 2 * (int64_t)position.moment.size);
    search->positions[search->count++] = position;
}

static void list_actions(const Search *search, Hex stand, Deeds *deeds)
{
    const World *world = &search->world;
    const Piece *unit = unit_of(search);
    EACH_ITEM (Ref, action, piece_kind(world, unit)->actions) {
        const ActionDef *def = DEF(world->rules, actions, *action);
        EACH_PIECE (target, world) {
            bool aimed = def->shape != SHAPE_SELF;
            if (aimed == (target == unit) ||
                (aimed && hex_distance(stand, target->at) > action_range(def, unit)))
                continue;
            Scope scope = action_scope(world, unit, aimed ? target->at : stand);
            scope.from = stand;
            if (action_check_ready(world, unit, *action, NULL) ||
                action_check_aim(&scope, def, NULL))
                continue;
            Command command = command_named("act");
            command.piece = unit->id;
            command.subject = *action;
            ARRAY_PUSH(*deeds, (Deed){stand, aimed ? command_aimed(command, target->at) : command});
        }
    }
}

static bool time_matters(const Search *search)
{
    EACH_PIECE (piece, &search->world) {
        if (piece->id != search->unit && (piece->max_points || piece->fuse_turns))
            return true;
    }
    return false;
}

static Deeds list_deeds(const Search *search, Tiles reach)
{
    const World *world = &search->world;
    Command wait = time_matters(search) ? command_named("end_turn") : (Command){0};
    Deeds deeds = {0};
    EACH_ITEM (Hex, stand, reach) {
        EACH_PIECE (piece, world) {
            if (piece_kind(world, piece)->pickup.action && hex_equal(piece->at, *stand))
                ARRAY_PUSH(deeds, (Deed){*stand});
        }
        list_actions(search, *stand, &deeds);
        if (wait.type)
            ARRAY_PUSH(deeds, (Deed){*stand, wait});
    }
    return deeds;
}

/* Gives whether the deed showed a tile that walking there did not. */
static bool carry_out(Search *search, const Deed *deed)
{
    World *world = &search->world;
    const Piece *unit = unit_of(search);
    if (!hex_equal(unit->at, deed->stand))
        piece_move(world, unit, deed->stand, unit->facing);
    events_settle(world);
    int32_t tiles_lit = world->teams[search->team]->tiles_lit;
    const Command *command = &deed->command;
    bool able = piece_stands(unit) && command->type &&
                (!command->piece || !action_check_ready(world, unit, command->subject, NULL));
    if (able)
        round_apply(world, unit->seat, command);
    return world->teams[search->team]->tiles_lit != tiles_lit;
}

/* The same command from a tile that the unit can walk to afterwards would gain nothing. */
static void drop_dominated(Search *search, Deeds *deeds, int32_t done, Tiles reach)
{
    const Command command = deeds->items[done].command;
    int32_t kept = done + 1;
    EACH_ITEM (Hex, tile, reach)
        layer_set(&search->marks, *tile, 1);
    for (int32_t i = kept; i < deeds->count; i++) {
        const Deed *deed = &deeds->items[i];
        bool same = command.type && deed->command.type == command.type &&
                    deed->command.subject == command.subject &&
                    hex_equal(deed->command.tile, command.tile) &&
                    (command.aimed || !command.piece);
        if (!same || !layer_get(&search->marks, deed->stand))
            deeds->items[kept++] = *deed;
    }
    deeds->count = kept;
    EACH_ITEM (Hex, tile, reach)
        layer_set(&search->marks, *tile, 0);
}

static void look_for_the_unknown(Search *search, const Position *position)
{
    EACH_ITEM (Hex, stand, position->reach) {
        for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
            Hex tile = hex_step(*stand, direction, 1);
            if (extent_holds(search->world.state.extent, tile) && !is_known(search, tile))
                note(search, VERDICT_EXPLORE, position->steps ? position->first : (Deed){*stand},
                     position->steps + 1);
        }
    }
}

static bool goes_on(const Search *search)
{
    return search->plan.verdict != VERDICT_SOLVED &&
           search->world.scratch->fuel_burnt < MAX_SEARCH_FUEL;
}

static void expand(Search *search, Position *position)
{
    World *world = &search->world;
    imagine_recall(world, &position->moment);
    look_for_the_unknown(search, position);
    Deeds deeds = list_deeds(search, position->reach);
    for (int32_t i = 0; i < deeds.count && goes_on(search); i++) {
        Position next = {.first = position->steps ? position->first : deeds.items[i],
                         .steps = position->steps + 1};
        if (i > 0)
            imagine_recall(world, &position->moment);
        world_burn(world, (int64_t)position->moment.size / 8);
        if (carry_out(search, &deeds.items[i]))
            note(search, VERDICT_EXPLORE, next.first, next.steps);
        if (world->game->rooms_cleared > search->rooms_cleared)
            note(search, VERDICT_SOLVED, next.first, next.steps);
        if (!goes_on(search) || !unit_of(search) || world->game->over)
            continue;
        next.reach = find_reach(search);
        drop_dominated(search, &deeds, i, next.reach);
        add_position(search, next);
    }
    free(deeds.items);
    buffer_free(&position->moment);
}

Plan search_room(const World *view, const Piece *unit)
{
    Search search = {.unit = unit->id,
                     .team = unit->team,
                     .rooms_cleared = view->game->rooms_cleared,
                     .positions = memory_new(MAX_SEARCH_POSITIONS, sizeof(Position)),
                     .marks = {view->state.extent},
                     .plan = {VERDICT_STUCK}};
    imagine(&search.world, view);
    add_position(&search, (Position){.reach = find_reach(&search)});
    for (int32_t i = 0; i < search.count && goes_on(&search); i++)
        expand(&search, &search.positions[i]);
    if (search.plan.verdict == VERDICT_STUCK &&
        (!goes_on(&search) || search.count == MAX_SEARCH_POSITIONS))
        search.plan.verdict = VERDICT_UNSURE;
    search.plan.positions = search.count;

    for (int32_t i = 0; i < search.count; i++) {
        buffer_free(&search.positions[i].moment);
        free(search.positions[i].reach.items);
    }
    free(search.positions);
    layer_free(&search.marks);
    world_free(&search.world);
    return search.plan;
}
