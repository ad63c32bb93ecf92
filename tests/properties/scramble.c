#include "tests/properties/scramble.h"

#include "sim/world/matter.h"
#include "sim/world/piece.h"
#include "sim/world/spots.h"
#include "tests/properties/corpus.h"
#include "tests/unit/test.h"

typedef struct Scrambler {
    World *world;
    int32_t team;
    uint64_t *luck;
} Scrambler;

bool tile_is_hidden(const World *world, int32_t team, Hex tile)
{
    return !world->game->revealed && !layer_get(&world->state.layers[1 + team][LAYER_LIT], tile);
}

bool piece_is_hidden(const World *world, int32_t team, const Piece *piece)
{
    Footprint footprint = piece_footprint(world, piece);
    EACH_ITEM (Hex, tile, footprint) {
        if (!tile_is_hidden(world, team, *tile))
            return false;
    }
    return piece->team != team;
}

static int32_t any(const Scrambler *scrambler, int32_t bound)
{
    return test_random(scrambler->luck, bound);
}

static Hex any_tile(const Scrambler *scrambler)
{
    int32_t q = any(scrambler, scrambler->world->state.extent.width);
    return (Hex){q, any(scrambler, scrambler->world->state.extent.height)};
}

static void scramble_matter(const Scrambler *scrambler, Hex tile)
{
    const Rules *rules = scrambler->world->rules;
    Layer *layers = scrambler->world->state.layers[0];
    int32_t bits = any(scrambler, 1 << 30);
    layer_set(&layers[LAYER_HEAT], tile, bits & UINT8_MAX);
    layer_set(&layers[LAYER_COVER], tile, (bits >> 8) % (rules->terrains.count + 1));
    layer_set(&layers[LAYER_PILE], tile, bits >> 8 & 3);
    EACH_REF (material, rules, materials)
        layer_set(&layers[material_layer(material)], tile, bits >> (8 + 2 * material) & 3);
}

static void scramble_mine(const Scrambler *scrambler, Hex tile)
{
    Layer *layers = scrambler->world->state.layers[0];
    int32_t bits = any(scrambler, 1 << 24), terrains = scrambler->world->rules->terrains.count;
    layer_set(&layers[LAYER_CRACKS], tile, bits % 3);
    layer_set(&layers[LAYER_WEAR], tile, bits >> 2 & 3);
    layer_set(&layers[LAYER_LIGHT], tile, bits >> 4 & 3);
    layer_set(&layers[LAYER_ROOF], tile, (bits >> 8) % (terrains + 1));
}

/* What rock hides is secret even on a tile in plain sight. */
static void scramble_buried(const Scrambler *scrambler)
{
    World *world = scrambler->world;
    for (Hex tile = {0}; tile.r < world->state.extent.height; tile.r++) {
        for (tile.q = 0; tile.q < world->state.extent.width; tile.q++)
            layer_set(&world->state.layers[0][LAYER_BURIED], tile,
                      any(scrambler, world->rules->terrains.count + 1));
    }
    EACH_ROW (Sleeper, sleeper, &world->state)
        REMOVE(Sleeper, world, sleeper);
    Sleeper *sleeper = ADD(Sleeper, world, TEAM_NEUTRAL);
    sleeper->kind = 1 + any(scrambler, world->rules->pieces.count);
    sleeper->at = any_tile(scrambler);
}

static void scramble_ground(const Scrambler *scrambler)
{
    World *world = scrambler->world;
    for (Hex tile = {0}; tile.r < world->state.extent.height; tile.r++) {
        for (tile.q = 0; tile.q < world->state.extent.width; tile.q++) {
            if (!tile_is_hidden(world, scrambler->team, tile))
                continue;
            Layer *layers = world->state.layers[0];
            int32_t bits = any(scrambler, 1 << 24);
            layer_set(&layers[LAYER_TERRAIN], tile, 1 + (bits >> 8) % world->rules->terrains.count);
            layer_set(&layers[LAYER_HEIGHT], tile, bits & 3);
            layer_set(&layers[LAYER_FLOWERS], tile, bits >> 2 & 3);
            layer_set(&layers[LAYER_BUDS], tile, bits >> 4 & 1);
            layer_set(&layers[LAYER_SMOKE], tile, bits >> 5 & 1);
            scramble_matter(scrambler, tile);
            scramble_mine(scrambler, tile);
        }
    }
    for (int32_t i = 0; i < 50 * world->team_count; i++) {
        int32_t rival = i % world->team_count;
        if (rival == scrambler->team)
            continue;
        layer_set(&world->state.layers[1 + rival][LAYER_LIT], any_tile(scrambler), 1);
        layer_set(&world->state.layers[1 + rival][LAYER_WATCHED], any_tile(scrambler), 1);
    }
}

/* Sets the first slot of each named field to a number below `limit`. */
static void scramble_fields(const Scrambler *scrambler, TableId table, void *row,
                            const char *const *names, int32_t limit)
{
    for (; *names; names++) {
        const FieldInfo *field = table_fields(table);
        while (strcmp(field->name, *names) != 0)
            field++;
        slot_set(row, field, 0, any(scrambler, limit));
    }
}

static void scramble_intentions(const Scrambler *scrambler, Piece *piece)
{
    const char *const numbers[] = {"points",     "stride",      "ammo",   "cooldown", "order",
                                   "mood_turns", "shift_turns", "staff",  "crew",     "labour",
                                   "loot",       "work",        "upkeep", "housing",  "max_ammo",
                                   "route",      "waypoints",   "leg",    "deeds",    NULL};
    scramble_fields(scrambler, TABLE_PIECE, piece, numbers, 4);
    piece->armed = any(scrambler, 2);
    piece->sated_turns = any(scrambler, 4);
    for (int32_t i = 0; i < 2; i++) {
        piece->steering[i] = any(scrambler, 3) - 1;
        piece->velocity[i] = any(scrambler, 2000) - 1000;
        piece->off_centre[i] = any(scrambler, 800) - 400;
    }
    piece->post = any_tile(scrambler);
    piece->goal = any_tile(scrambler);
    piece->lead = any_tile(scrambler);
    piece->home = piece->workplace = 0;
}

static void add_lurker(const Scrambler *scrambler, Hex tile)
{
    World *world = scrambler->world;
    Ref kind = 1 + any(scrambler, world->rules->pieces.count);
    if (!extent_holds(world->state.extent, tile) || !tile_is_hidden(world, scrambler->team, tile) ||
        solid_at(world, tile) || DEF(world->rules, pieces, kind)->shape.count)
        return;
    Piece *lurker = ADD(Piece, world, TEAM_WILD);
    if (!lurker)
        return;
    *lurker = (Piece){lurker->id, kind, TEAM_WILD, NO_SEAT, tile, .health = 1, .max_health = 1};
    lurker->facing = any(scrambler, HEX_DIRECTIONS);
    spots_add(world, lurker);
}

/* Gives a stranger's portal a twin in the dark. */
static void add_twin(const Scrambler *scrambler, const Piece *portal)
{
    World *world = scrambler->world;
    Hex tile = any_tile(scrambler);
    Piece *twin =
        tile_is_hidden(world, scrambler->team, tile) ? ADD(Piece, world, portal->team) : NULL;
    if (twin) {
        *twin = (Piece){twin->id, portal->kind, portal->team,   portal->seat,
                        tile,     .health = 1,  .max_health = 1};
        spots_add(world, twin);
    }
}

static void scramble_pieces(const Scrambler *scrambler)
{
    World *world = scrambler->world;
    EACH_ROW (Piece, piece, &world->state) {
        bool hidden = piece_is_hidden(world, scrambler->team, piece);
        if (hidden && any(scrambler, 2)) {
            spots_remove(world, piece);
            REMOVE(Piece, world, piece);
        } else if (piece->team != scrambler->team) {
            scramble_intentions(scrambler, EDIT(Piece, world, piece));
            EDIT(Piece, world, piece)->health += hidden;
            EDIT(Piece, world, piece)->growth += hidden;
            if (!hidden && piece_kind(world, piece)->portal)
                add_twin(scrambler, piece);
            EDIT(Piece, world, piece)->charges ^= hidden && piece->charges < MAX_CHARGES - 1;
        }
    }
    for (int32_t i = 0; i < 150; i++)
        add_lurker(scrambler, any_tile(scrambler));
}

static void scramble_rival(const Scrambler *scrambler, Seat *seat)
{
    World *world = scrambler->world;
    for (int32_t i = 0; i < MAX_RESOURCES; i++) {
        seat->stock[i] = any(scrambler, 100);
        seat->cap[i] = any(scrambler, 100);
        seat->income[i] = any(scrambler, 100);
    }
    const char *const numbers[] = {"bees",    "housing",     "hunger", "starves_in",
                                   "rallied", "undo_points", NULL};
    scramble_fields(scrambler, TABLE_SEAT, seat, numbers, 2);
    seat->home = any_tile(scrambler);
    seat->rally = any_tile(scrambler);
    Team *team = EDIT(Team, world, world->teams[seat->team]);
    team->score = any(scrambler, 100);
    team->ids_used += any(scrambler, 100);
    team->aliases_used += any(scrambler, 100);
    ADD(Finding, world, seat->team)->topic = 1 + any(scrambler, world->rules->topics.count);
    Task *task = ADD(Task, world, seat->team);
    *task = (Task){task->id, TASK_RESEARCH, seat->number,
                   .topic = 1 + any(scrambler, world->rules->topics.count)};
}

static void drop_rivals_rows(const Scrambler *scrambler)
{
    static const TableId tables[] = {TABLE_TASK,  TABLE_FINDING,   TABLE_CARD,
                                     TABLE_CHAIN, TABLE_OBJECTIVE, TABLE_SCORE,
                                     TABLE_TALLY, TABLE_MODIFIER,  TABLE_FIRED};
    for (int32_t i = 0; i < COUNT_OF(tables); i++) {
        const Table *table = &scrambler->world->state.tables[tables[i]];
        for (const void *row = table_first(table); row; row = table_next(table, row)) {
            int32_t owner = id_owner(row_id(row));
            if (owner != scrambler->team && owner != OWNER_EVERYONE && any(scrambler, 2))
                world_remove(scrambler->world, tables[i], row);
        }
    }
}

Sim *scrambled(const Sim *sim, int32_t team, Hexes haunts, uint64_t *luck)
{
    Setup setup = *sim_setup(sim);
    CHECK(setup_seed(&setup, bytes_of("another seed"), NULL) == ERR_NONE);
    Sim *copy = sim_copy(sim, &setup);
    Scrambler scrambler = {sim_world(copy), team};
    scrambler.luck = luck;
    scramble_ground(&scrambler);
    scramble_buried(&scrambler);
    scramble_pieces(&scrambler);
    EACH_ITEM (Hex, tile, haunts)
        add_lurker(&scrambler, *tile);
    drop_rivals_rows(&scrambler);
    EACH_ROW (Seat, seat, &scrambler.world->state) {
        if (seat->team != team)
            scramble_rival(&scrambler, EDIT(Seat, scrambler.world, seat));
    }
    return copy;
}
