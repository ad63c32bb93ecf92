/* Rooms: puzzles that take the whole map, one after another. Leaving a room, or starting it again,
 * ends the turn, and the next round begins on a fresh map. Nothing is carried over but what the
 * team has seen of the same room, so no mistake outlasts a restart. */
#include <string.h>

#include "protocol/reason.h"
#include "sim/kernel/system.h"
#include "sim/world/fog.h"
#include "sim/world/prefab.h"
#include "sim/world/tile.h"

/* NULL once all have been cleared. */
static const RoomDef *present_room(const World *world)
{
    int32_t index = world->game->rooms_cleared;
    return index < world->scenario->rooms.count ? &world->scenario->rooms.items[index] : NULL;
}

/* A site has no triggers and spills nothing, so the pieces go quietly. */
static void clear_pieces(World *world)
{
    EACH_PIECE (piece, world) {
        EDIT(Piece, world, piece)->site = true;
        piece_remove(world, piece, EVENT_VANISHED, NULL);
    }
    EACH_ROW (Sleeper, sleeper, &world->state)
        REMOVE(Sleeper, world, sleeper);
    events_settle(world);
}

static void forget_ground(World *world)
{
    for (LayerId id = 0; id < LAYER_COUNT; id++) {
        Layer *known = &world->state.layers[1][id];
        for (int32_t chunk = 0; chunk < extent_chunks(known->extent); chunk++) {
            if (layer_chunk(known, chunk))
                memset(layer_edit_chunk(known, chunk), 0, CHUNK_TILES);
        }
    }
}

static void clear_ground(World *world)
{
    Extent extent = world->state.extent;
    for (Hex tile = {0}; tile.r < extent.height && world_burn(world, 0); tile.r++) {
        for (tile.q = 0; tile.q < extent.width; tile.q++) {
            for (LayerId layer = 0; layer < LAYER_COUNT; layer++)
                tile_set(world, layer, tile, 0);
        }
    }
}

static void show_tile(void *context, Hex tile, const LegendDef *legend UNUSED)
{
    World *world = context;
    fog_light(world, 0, tile, world->scenario->fog_turns);
}

static void lay_out(World *world)
{
    const RoomDef *room = present_room(world);
    if (!world->game->room_due || !room)
        return;
    EDIT(Game, world, world->game)->room_due = false;
    clear_pieces(world);
    if (world->game->room != world->game->rooms_cleared + 1 && !world->game->revealed)
        forget_ground(world);
    EDIT(Game, world, world->game)->room = world->game->rooms_cleared + 1;
    clear_ground(world);
    Scope scope = scope_of_game(world);
    EACH_ITEM (PaintDef, paint, world->scenario->map.paints)
        paint_map(world, &scope, paint);
    Imprint imprint = {DEF(world->rules, prefabs, room->prefab), map_centre(world)};
    prefab_imprint_ground(world, &imprint);
    if (!room->dark)
        prefab_visit(&imprint, show_tile, world);
    prefab_imprint_pieces(world, &imprint);
    event_raise(world, event_of_game(EVENT_ROOM_ENTERED), room->prefab, world->game->room);
}

static void found(World *world)
{
    EDIT(Game, world, world->game)->room_due = present_room(world) != NULL;
}

static void begin_round(World *world)
{
    if (world->game->room_commands)
        EDIT(Game, world, world->game)->room_commands = 0;
    lay_out(world);
}

static void count_command(World *world, int32_t seat UNUSED, const Command *command UNUSED)
{
    if (present_room(world) && world->game->room_commands < MAX_RUN_COMMANDS)
        EDIT(Game, world, world->game)->room_commands++;
}

static void call_for_room(World *world)
{
    EDIT(Game, world, world->game)->room_due = true;
    EDIT(Seat, world, world->seats[0])->ended = true;
}

static void leave_room(World *world, const Impact *impact UNUSED, const Effect *effect UNUSED)
{
    const RoomDef *room = present_room(world);
    if (!room || world->game->room_due)
        return;
    call_for_room(world);
    event_raise(world, event_of_game(EVENT_ROOM_CLEARED), room->prefab,
                ++EDIT(Game, world, world->game)->rooms_cleared);
}

/* A trigger may leave a room too late to end this turn, and then nobody would be awaited. */
static void keep_playing(World *world)
{
    if (world->game->room && world->seats[0]->ended && !world->game->over)
        EDIT(Seat, world, world->seats[0])->ended = false;
}

static const EffectType effects[] = {
    {"leave_room", ONCE, leave_room, .raises = EVENT_ROOM_CLEARED, .spends = true,
     .doc = "Counts the room as cleared, and ends the turn. The next begins in the next room."},
};

static Err restart_check(const World *view, int32_t seat UNUSED, const Command *command UNUSED,
                         Fault *fault)
{
    return present_room(view) ? ERR_NONE : fault_because(fault, REASON_NO_ROOMS);
}

static void restart_apply(World *world, int32_t seat UNUSED, const Command *command UNUSED)
{
    call_for_room(world);
}

static const CommandType commands[] = {
    {"restart_room", .check = restart_check, .apply = restart_apply, .offer = offer_if_legal},
};

FUNCTION(rooms_cleared)
{
    return scope->world->game->rooms_cleared;
}

static const Function functions[] = {
    {"rooms_cleared", rooms_cleared, .doc = "Rooms that have been left behind."},
};

const System rooms_system = {
    .name = "rooms",
    .commands = SLICE(commands),
    .effects = SLICE(effects),
    .functions = SLICE(functions),
    .phase = {[PHASE_FOUND] = found, [PHASE_DAWN] = begin_round, [PHASE_TIDY] = keep_playing},
    .before_command = count_command,
};
