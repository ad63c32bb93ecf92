#include "sim/kernel/world.h"

#include <string.h>

#include "sim/world/route.h"
#include "sim/world/spots.h"
#include "sim/world/unrest.h"

static void init(World *world, const Setup *setup, int32_t viewer)
{
    memset(world, 0, sizeof *world);
    world->setup = *setup;
    world->rules = setup->rules;
    world->scenario = DEF(setup->rules, scenarios, setup->scenario);
    world->team_count = setup_team_count(setup);
    world->viewer = viewer;
    world->scratch = memory_new(1, sizeof(Scratch));
}

void world_init(World *world, const Setup *setup)
{
    init(world, setup, NO_TEAM);
    Extent extent = {world->scenario->map.width, world->scenario->map.height};
    state_init(&world->state, extent, 1 + world->team_count);
    world->spots = memory_new((size_t)extent_chunks(extent), sizeof *world->spots);
    Hash key = hash_prefixed("skep-dice-1", bytes_of(setup->seed));
    memcpy(world->dice_key, key.bytes, DICE_KEY_BYTES);
}

void world_init_view(World *view, const World *world, int32_t team)
{
    init(view, &world->setup, team);
    memset(view->setup.seed, 0, sizeof view->setup.seed);
    state_init_on_plane(&view->state, &world->state, 1 + team);
    view->spots = memory_new((size_t)extent_chunks(view->state.extent), sizeof *view->spots);
}

static void free_scratch(World *world)
{
    free(world->scratch->noise);
    world->scratch->noise = NULL;
    if (world->scratch->router)
        router_free(world->scratch->router);
    world->scratch->router = NULL;
    ARRAY_REST(world->events.waiting);
    for (int32_t team = 0; team < world->team_count; team++)
        ARRAY_REST(world->witnessed[team]);
}

void world_free(World *world)
{
    spots_free(world);
    unrest_free(world);
    free_scratch(world);
    free(world->scratch);
    free(world->events.hearers.lists.items);
    state_free(&world->state);
}

void world_settle(World *world)
{
    state_settle(&world->state);
    for (int32_t team = 0; team < world->team_count; team++)
        world->witnessed[team].count = 0;
}

void world_rest(World *world)
{
    free_scratch(world);
    state_rest(&world->state);
}

void world_found(World *world)
{
    Table *tables = world->state.tables;
    table_add(&tables[TABLE_GAME], id_make(OWNER_EVERYONE, 1));
    for (int32_t number = 0; number <= TEAM_NEUTRAL; number++) {
        if (number < world->team_count || !team_is_players(number))
            ((Team *)table_add(&tables[TABLE_TEAM], id_make(number, 1)))->number = number;
    }
    for (int32_t number = 0; number < world->setup.seat_count; number++) {
        Seat *seat = table_add(&tables[TABLE_SEAT], id_make(seat_team(world, number), number + 1));
        seat->number = number;
        seat->team = seat_team(world, number);
    }
    world_index(world);
}

void world_index(World *world)
{
    world->game = table_first(&world->state.tables[TABLE_GAME]);
    EACH_ROW (Team, team, &world->state)
        world->teams[team->number] = team;
    EACH_ROW (Seat, seat, &world->state)
        world->seats[seat->number] = seat;
    memset(world->rows_owned, 0, sizeof world->rows_owned);
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        EACH_ITEM (void *, row, world->state.tables[table].rows)
            world->rows_owned[table][id_owner(row_id(*row))]++;
    }
    unrest_free(world);
    spots_clear(world);
    EACH_ROW (Piece, piece, &world->state)
        spots_add(world, piece);
}

bool world_has_room(const World *world, TableId table, int32_t owner)
{
    const int32_t owners = TEAM_NEUTRAL + 2; /* the teams, and everyone */
    return world->rows_owned[table][owner] < table_info[table].limit / owners;
}

void *world_add(World *world, TableId table, int32_t owner)
{
    if (!world_has_room(world, table, owner))
        return NULL;
    world_burn(world, ID_FUEL);
    int32_t *used = owner == OWNER_EVERYONE ? &EDIT(Game, world, world->game)->ids_used
                                            : &EDIT(Team, world, world->teams[owner])->ids_used;
    world->rows_owned[table][owner]++;
    return table_add(&world->state.tables[table], id_make(owner, ++*used));
}

void world_remove(World *world, TableId table, const void *row)
{
    world->rows_owned[table][id_owner(row_id(row))] -= !row_is_gone(row);
    table_remove(&world->state.tables[table], row);
}

bool team_stands(const World *world, int32_t team)
{
    EACH_SEAT (seat, world) {
        if (seat_team(world, seat) == team)
            return true;
    }
    return false;
}
