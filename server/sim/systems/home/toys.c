/* What a hub has for no reason but fun: stations that roll when they are kicked, and a radio. */
#include "sim/systems/home/parts.h"
#include "sim/world/piece.h"
#include "sim/world/tile.h"
#include "sim/world/travel.h"

/* The piece of a station that rolls, or NULL. */
static const Piece *ball_of(const World *world, Ref station)
{
    const StationDef *def = DEF(world->rules, stations, station);
    if (!def->rolls || !world_is_hub_of(world, def->hub))
        return NULL;
    EACH_OWNED (piece, world, CAMPAIGN_SEAT) {
        if (piece->kind == def->piece)
            return piece;
    }
    return NULL;
}

typedef struct Path {
    Hex items[MAX_ROLL_TILES];
    int32_t count;
} Path;

/* The direction in which it goes on from a tile: straight, glancing off, or back. -1 for none. */
static int32_t bounce(const World *world, const Piece *ball, Hex from, int32_t direction)
{
    static const int32_t turns[HEX_DIRECTIONS] = {0, 2, 4, 3, 1, 5};
    for (int32_t i = 0; i < HEX_DIRECTIONS; i++) {
        int32_t way = (direction + turns[i]) % HEX_DIRECTIONS;
        Hex next = hex_step(from, way, 1);
        if (hex_equal(next, ball->at) || kind_fits(world, piece_kind(world, ball), next, way))
            return way;
    }
    return -1;
}

static Path plot_path(const World *world, const Piece *ball, const Command *kick)
{
    Path path = {0};
    Hex at = ball->at;
    int32_t direction = hex_direction(at, kick->tile);
    while (path.count < DEF(world->rules, stations, kick->subject)->rolls) {
        direction = bounce(world, ball, at, direction);
        if (direction < 0)
            break;
        at = hex_step(at, direction, 1);
        path.items[path.count++] = at;
    }
    return path;
}

static Err kick_check(const World *view, int32_t seat UNUSED, const Command *command, Fault *fault)
{
    const Piece *ball = ball_of(view, command->subject);
    if (!ball)
        return fault_because(fault, REASON_NO_BALL);
    if (command->aimed && hex_equal(command->tile, ball->at))
        return fault_because(fault, REASON_KICK_WHERE);
    return ERR_NONE;
}

static void kick(World *world, int32_t seat UNUSED, const Command *command)
{
    const Piece *ball = ball_of(world, command->subject);
    if (!ball)
        return;
    Path path = plot_path(world, ball, command);
    Hex at = ball->at;
    event_raise(world, event_of_piece(EVENT_KICKED, ball), command->subject, 0);
    /* The ground may carry it off, or put something in its way. */
    EACH_ITEM (Hex, tile, path) {
        if (!piece_stands(ball) || !hex_equal(ball->at, at) ||
            !kind_fits(world, piece_kind(world, ball), *tile, 0))
            return;
        travel_put(world, ball, *tile, hex_direction(at, *tile), 0);
        at = *tile;
    }
}

static void kick_preview(const World *view, int32_t seat UNUSED, const Command *command,
                         Preview *preview)
{
    const Piece *ball = ball_of(view, command->subject);
    if (!ball || !command->aimed || hex_equal(command->tile, ball->at))
        return;
    Path path = plot_path(view, ball, command);
    EACH_ITEM (Hex, tile, path)
        preview_mark(preview, MARK_PATH, *tile);
}

static void kick_offer(const World *view, int32_t seat, Command blank, Menu *menu)
{
    EACH_REF (station, view->rules, stations) {
        blank.subject = station;
        offer_if_legal(view, seat, blank, menu);
    }
}

static const Radio *radio_row(const World *world)
{
    return table_first(&world->state.tables[TABLE_RADIO]);
}

static bool is_on_air(const World *world, Ref channel)
{
    const ChannelDef *def = DEF(world->rules, channels, channel);
    return campaign_offers(world, def->hub, def->condition);
}

static Err tune_check(const World *view, int32_t seat UNUSED, const Command *command, Fault *fault)
{
    return is_on_air(view, command->subject) ? ERR_NONE : fault_because(fault, REASON_NO_CHANNEL);
}

/* Choosing the channel that plays switches the radio off. */
static void tune(World *world, int32_t seat UNUSED, const Command *command)
{
    const Radio *playing = radio_row(world);
    Ref channel = playing && playing->channel == command->subject ? 0 : command->subject;
    if (playing)
        REMOVE(Radio, world, playing);
    Radio *radio = channel ? ADD(Radio, world, CAMPAIGN_TEAM) : NULL;
    if (radio)
        radio->channel = channel;
    home_raise(world, EVENT_TUNED, channel, 0);
}

static void tune_offer(const World *view, int32_t seat, Command blank, Menu *menu)
{
    EACH_REF (channel, view->rules, channels) {
        blank.subject = channel;
        offer_if_legal(view, seat, blank, menu);
    }
}

static void lose_signal(World *world)
{
    const Radio *radio = radio_row(world);
    if (radio && !is_on_air(world, radio->channel))
        REMOVE(Radio, world, radio);
}

static const CommandType commands[] = {
    {"kick",
     {{"station", SLOT_SUBJECT, SECTION_STATIONS}, TILE_ARGUMENT},
     .check = kick_check,
     .apply = kick,
     .offer = kick_offer,
     .preview = kick_preview},
    {"tune",
     {{"channel", SLOT_SUBJECT, SECTION_CHANNELS}},
     .check = tune_check,
     .apply = tune,
     .offer = tune_offer},
};

const System toys_system = {
    .name = "toys",
    .commands = SLICE(commands),
    .phase = {[PHASE_TIDY] = lose_signal},
};
