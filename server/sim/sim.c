#include "sim/inside.h"
#include "sim/kernel/prefetch.h"
#include "sim/kernel/round.h"
#include "sim/view/advice.h"
#include "sim/view/tell.h"
#include "sim/view/view.h"
#include "sim/world/fog.h"

/* How much of a run file's limits a game has used. It is saved, but is no part of the hash. */
typedef struct Usage {
    int64_t fuel, commands, bytes;
} Usage;

/* What is left of a run file for its commands: all but the pack, and ample room for the rest. */
enum { MAX_COMMAND_BYTES = MAX_RUN_BYTES - MAX_PACK_BYTES - 64 * 1024 };

/* A world of more rows and chunks than this keeps its views at rest, so that the cost of a command
 * never follows the size of the world by more than it takes to make one view of this many. */
enum { MOST_FOR_FRESH_VIEWS = 1024 };

struct Sim {
    World world;
    World **views;              /* by team: a cache, which is NULL until somebody asks */
    Delta *deltas;              /* by team */
    Changes changes[MAX_TEAMS]; /* scratch */
    Usage usage;
    bool is_unwatched;
    bool is_cold; /* it is small, and has rested since its last command */
};

static World *view_of_team(const Sim *sim, int32_t team)
{
    CHECK(team >= 0 && team < sim->world.team_count);
    if (!sim->views[team])
        sim->views[team] = view_new(&sim->world, team);
    return sim->views[team];
}

static void drop_views(Sim *sim)
{
    for (int32_t team = 0; team < sim->world.team_count; team++) {
        view_free(sim->views[team]);
        sim->views[team] = NULL;
    }
}

static void free_scratch(Sim *sim)
{
    for (int32_t team = 0; team < sim->world.team_count; team++) {
        delta_free(&sim->deltas[team]);
        ARRAY_REST(sim->changes[team]);
    }
}

static bool is_small(const World *world)
{
    int32_t size = extent_chunks(world->state.extent);
    for (TableId table = 0; table < TABLE_COUNT; table++)
        size += world->state.tables[table].rows.count;
    return size <= MOST_FOR_FRESH_VIEWS;
}

static void end_command(Sim *sim)
{
    World *world = &sim->world;
    sim->usage.fuel += world->scratch->fuel_burnt;
    bool spent = !world_burn(world, 0) || sim->usage.fuel >= MAX_RUN_FUEL ||
                 sim->usage.commands >= MAX_RUN_COMMANDS || sim->usage.bytes >= MAX_COMMAND_BYTES;
    if (spent && !world->game->over) {
        event_raise(world, event_of_game(EVENT_EXHAUSTED), 0, 0);
        round_end_game(world);
    }
    world->scratch->fuel_burnt = 0;
    world->events.waiting.count = 0;
    world->events.triggers_fired = 0;
}

/* How a world began is told by snapshots, and what follows by deltas. */
static void begin_telling(World *world)
{
    world_settle(world);
    ARRAY_FREE(world->events.waiting);
    for (int32_t team = 0; team < world->team_count; team++)
        ARRAY_FREE(world->witnessed[team]);
    world_rest(world);
    state_keep_before(&world->state);
}

static void open_views(Sim *sim)
{
    begin_telling(&sim->world);
    sim->views = memory_new((size_t)sim->world.team_count, sizeof *sim->views);
    sim->deltas = memory_new((size_t)sim->world.team_count, sizeof *sim->deltas);
}

Sim *sim_new(const Setup *setup)
{
    Sim *sim = memory_new(1, sizeof *sim);
    world_init(&sim->world, setup);
    round_start_game(&sim->world);
    end_command(sim);
    open_views(sim);
    return sim;
}

void sim_free(Sim *sim)
{
    if (!sim)
        return;
    drop_views(sim);
    free_scratch(sim);
    free(sim->views);
    free(sim->deltas);
    world_free(&sim->world);
    free(sim);
}

void sim_rest(Sim *sim)
{
    sim->is_cold = is_small(&sim->world);
    if (sim->is_cold)
        drop_views(sim);
    free_scratch(sim);
    world_rest(&sim->world);
}

void sim_unwatch(Sim *sim)
{
    sim->is_unwatched = true;
}

void sim_set_parallel(Sim *sim, Parallel parallel)
{
    sim->world.parallel = parallel;
}

void sim_save(const Sim *sim, Buffer *out)
{
    snapshot_write(&sim->world.state, 3, out);
    put_int_at(out, "fuel", sim->usage.fuel);
    put_int_at(out, "commands", sim->usage.commands);
    put_int_at(out, "bytes", sim->usage.bytes);
}

static Err read_save(Sim *sim, const Value *save, Fault *fault)
{
    World *world = &sim->world;
    Extent extent = world->state.extent;
    state_free(&world->state);
    TRY(snapshot_read(&world->state, 1 + world->team_count, save, fault));
    const Table *tables = world->state.tables;
    if (world->state.extent.width != extent.width || world->state.extent.height != extent.height ||
        tables[TABLE_GAME].rows.count != 1 ||
        tables[TABLE_SEAT].rows.count != world->setup.seat_count ||
        !wire_int(wire_get(save, "fuel"), 0, INT64_MAX / 2, &sim->usage.fuel) ||
        !wire_int(wire_get(save, "commands"), 0, INT32_MAX, &sim->usage.commands) ||
        !wire_int(wire_get(save, "bytes"), 0, INT32_MAX, &sim->usage.bytes))
        return fault_set(fault, ERR_MALFORMED, "That is not a save of this game.");
    return ERR_NONE;
}

Err sim_load(const Setup *setup, Bytes saved, Sim **sim, Fault *fault)
{
    Document document;
    TRY(wire_decode(saved, WIRE_SERVER_LIMITS, &document, fault));
    Sim *loaded = memory_new(1, sizeof *loaded);
    world_init(&loaded->world, setup);
    Err err = read_save(loaded, &document.root, fault);
    wire_free(&document);
    if (err) {
        world_free(&loaded->world);
        free(loaded);
        return err;
    }
    world_index(&loaded->world);
    open_views(loaded);
    *sim = loaded;
    return ERR_NONE;
}

static void publish_to(Sim *sim, int32_t team)
{
    Changes *changes = &sim->changes[team];
    Delta *delta = &sim->deltas[team];
    delta_clear(delta);
    if (sim->views[team] && changes->count)
        view_update(sim->views[team], &sim->world, changes);
    if (sim->is_unwatched)
        return;
    if (sim->world.witnessed[team].count || changes->count)
        tell_events_and_rows(&sim->world, team, changes, delta);
    changes_of_chunks(&sim->world, team, changes);
    tell_chunks(changes, delta);
}

void sim_publish(Sim *sim)
{
    events_settle(&sim->world);
    end_command(sim);
    changes_of_rows(&sim->world, sim->changes);
    for (int32_t team = 0; team < sim->world.team_count; team++)
        publish_to(sim, team);
    world_settle(&sim->world);
}

const World *sim_view(Sim *sim, int32_t team)
{
    World *view = view_of_team(sim, team);
    view->scratch->fuel_burnt = 0;
    return view;
}

static const World *view_of_seat(Sim *sim, int32_t seat)
{
    CHECK(seat >= 0 && seat < sim->world.setup.seat_count);
    return sim_view(sim, seat_team(&sim->world, seat));
}

static Err check_command(Sim *sim, int32_t seat, const Command *command, Fault *fault)
{
    const CommandType *type = command->type;
    if (seat == NO_SEAT && type->by_host && sim_is_over(sim))
        return fault_plain(fault, ERR_GAME_OVER);
    if (seat == NO_SEAT && type->by_host)
        return type->check ? type->check(&sim->world, seat, command, fault) : ERR_NONE;
    if (seat < 0 || seat >= sim->world.setup.seat_count)
        return fault_set(fault, ERR_BAD_COMMAND, "Seat %d cannot give %s.", seat,
                         command->type->name);
    const World *view = view_of_seat(sim, seat);
    TRY(advice_check(view, seat, command, fault));
    world_burn(&sim->world, view->scratch->fuel_burnt);
    return ERR_NONE;
}

/* What has been used of a run file's limits stays used. */
static void restart(Sim *sim, const Command *command)
{
    World *world = &sim->world;
    Setup setup = world->setup;
    Parallel parallel = world->parallel;
    for (int32_t team = 0; team < world->team_count; team++) {
        delta_clear(&sim->deltas[team]);
        tell_all_gone(world, team, &sim->deltas[team]);
    }
    drop_views(sim);
    world_free(world);
    world_init(world, &setup);
    world->parallel = parallel;
    command->type->apply(world, NO_SEAT, command);
    end_command(sim);
    begin_telling(world);
    for (int32_t team = 0; team < world->team_count; team++)
        tell_all(world, team, &sim->deltas[team]);
}

Err sim_submit(Sim *sim, int32_t seat, const Command *command, Fault *fault)
{
    if (sim->is_cold)
        world_prefetch(&sim->world);
    TRY(check_command(sim, seat, command, fault));
    Buffer encoded = {0};
    command_write(sim->world.rules, command, &encoded);
    sim->usage.commands++;
    sim->usage.bytes += (int64_t)encoded.size + 2; /* as [seat, cmd] */
    buffer_free(&encoded);

    /* The first command after a rest is most likely also the last before the next. */
    if (sim->is_cold)
        drop_views(sim);
    sim->is_cold = false;

    if (command->type->restarts) {
        restart(sim, command);
    } else {
        round_apply(&sim->world, seat, command);
        sim_publish(sim);
    }
    return ERR_NONE;
}

const Delta *sim_delta(const Sim *sim, int32_t team)
{
    CHECK(team >= 0 && team < sim->world.team_count);
    return &sim->deltas[team];
}

const State *sim_view_state(const Sim *sim, int32_t team)
{
    return &view_of_team(sim, team)->state;
}

void sim_write_snapshot(const Sim *sim, int32_t team, size_t more, Buffer *out)
{
    CHECK(team >= 0 && team < sim->world.team_count);
    Delta all = {0};
    tell_all(&sim->world, team, &all);
    delta_write_as_snapshot(&all, sim->world.state.extent, more, out);
    delta_free(&all);
}

void sim_write_revealed(const Sim *sim, int32_t team, size_t more, Buffer *out)
{
    Buffer saved = {0};
    Sim *copy;
    sim_save(sim, &saved);
    CHECK(sim_is_over(sim) &&
          sim_load(sim_setup(sim), buffer_bytes(&saved), &copy, NULL) == ERR_NONE);
    fog_set_revealed(&copy->world, true);
    sim_publish(copy);
    sim_write_snapshot(copy, team, more, out);
    sim_free(copy);
    buffer_free(&saved);
}

void sim_menu(Sim *sim, int32_t seat, Id piece, size_t more, Buffer *out)
{
    advice_write_menu(view_of_seat(sim, seat), seat, piece, more, out);
}

void sim_preview(Sim *sim, int32_t seat, const Command *command, size_t more, Buffer *out)
{
    advice_write_preview(view_of_seat(sim, seat), seat, command, more, out);
}

const World *sim_read(const Sim *sim)
{
    return &sim->world;
}

int64_t sim_fuel(const Sim *sim)
{
    return sim->usage.fuel;
}

World *sim_world(Sim *sim)
{
    return &sim->world;
}

const Setup *sim_setup(const Sim *sim)
{
    return &sim->world.setup;
}

Extent sim_extent(const Sim *sim)
{
    return sim->world.state.extent;
}

int32_t sim_turn(const Sim *sim)
{
    return sim->world.game->turn;
}

bool sim_is_over(const Sim *sim)
{
    return sim->world.game->over;
}

bool sim_awaits(const Sim *sim, int32_t seat)
{
    return round_awaits(&sim->world, seat);
}

bool sim_seat_stands(const Sim *sim, int32_t seat)
{
    return !sim->world.seats[seat]->out;
}

int32_t sim_turn_met(const Sim *sim, int32_t team, Ref objective)
{
    SCAN_ROWS (Objective, row, &sim->world.state)
        if (row->def == objective && id_owner(row->id) == team)
            return row->turn;
    return 0;
}

Result sim_result(const Sim *sim, int32_t team)
{
    const Team *row = sim->world.teams[team];
    return (Result){(Outcome)row->outcome, sim_turn(sim), row->score};
}

Hash sim_hash(const Sim *sim)
{
    return state_hash(&sim->world.state);
}
