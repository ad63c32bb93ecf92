/* The economy: what a colony stores, eats, gives and has stolen from it. */
#include "protocol/reason.h"
#include "sim/kernel/system.h"
#include "sim/systems/economy/recipes.h"
#include "sim/world/piece.h"
#include "sim/world/stock.h"

/* What a sandbox shows, since nothing there changes a stock. */
enum { SANDBOX_STOCK = 999 };

static bool is_in_use(const World *world, Ref resource)
{
    Refs used = world->scenario->colony.resources;
    return !used.items || refs_hold(used, resource);
}

static int32_t cap_of(const World *world, Ref resource, int64_t stores)
{
    int32_t own = world->scenario->colony.caps.of[resource - 1];
    if (!is_in_use(world, resource))
        return 0;
    if (world->scenario->sandbox)
        return SANDBOX_STOCK;
    return int_clamp((own ? own : DEF(world->rules, resources, resource)->cap) + stores, 0,
                     MAX_AMOUNT);
}

static void count_stores(World *world)
{
    int64_t stores[MAX_SEATS][MAX_RESOURCES] = {0};
    SCAN_PIECES (piece, world) {
        const KindDef *kind = piece_kind(world, piece);
        if (!kind->has_stores || piece->seat == NO_SEAT || piece->site)
            continue;
        for (int32_t i = 0; i < MAX_RESOURCES; i++)
            stores[piece->seat][i] += kind->stores.of[i];
    }
    EACH_SEAT (seat, world) {
        EACH_REF (resource, world->rules, resources) {
            int32_t cap = cap_of(world, resource, stores[seat][resource - 1]);
            SET(Seat, world, world->seats[seat], cap[resource - 1], cap);
        }
    }
}

static void found(World *world)
{
    count_stores(world);
    EACH_SEAT (seat, world) {
        Seat *row = EDIT(Seat, world, world->seats[seat]);
        EACH_REF (resource, world->rules, resources) {
            int32_t own_cap = world->scenario->colony.caps.of[resource - 1];
            int32_t start = DEF(world->rules, resources, resource)->start;
            start = own_cap ? int_min(start, own_cap) : start;
            start += world->scenario->colony.stock.of[resource - 1];
            if (is_in_use(world, resource))
                row->stock[resource - 1] = world->scenario->sandbox ? SANDBOX_STOCK : start;
        }
    }
}

/* Until the colony has eaten, `income` holds the stock from before the round. */
static void produce(World *world)
{
    count_stores(world);
    EACH_SEAT (seat, world) {
        Seat *row = EDIT(Seat, world, world->seats[seat]);
        for (int32_t i = 0; i < MAX_RESOURCES; i++)
            row->income[i] = row->stock[i];
        recipes_run(world, seat);
    }
}

/* Upkeep is in tenths, and the colony's total is rounded up. */
static int32_t appetite(const World *world, int32_t seat)
{
    int32_t tenths = 0;
    SCAN_OWNED (piece, world, seat)
        tenths += piece->site ? 0 : piece->upkeep;
    return (tenths + 9) / 10;
}

/* The youngest that eats, and a vital one only when no other is left. */
static const Piece *weakest(const World *world, int32_t seat)
{
    const Piece *victim = NULL;
    EACH_OWNED (piece, world, seat) {
        if (piece->upkeep && piece_kind(world, piece)->class == CLASS_UNIT &&
            (!victim || !piece_kind(world, piece)->vital))
            victim = piece;
    }
    return victim;
}

/* `lacking` is the food that ran short, or 0. */
static void go_hungry(World *world, int32_t seat, Ref lacking)
{
    Seat *row = EDIT(Seat, world, world->seats[seat]);
    const Piece *victim = lacking ? weakest(world, seat) : NULL;
    row->hunger = victim ? row->hunger + 1 : 0;
    row->starves_in = 0;
    if (!victim)
        return;
    int32_t left = DEF(world->rules, resources, lacking)->warning_turns - row->hunger + 1;
    row->starves_in = int_max(1, left);
    if (left > 0) {
        event_raise(world, event_of_seat(EVENT_STARVING, row), lacking, left);
    } else {
        event_raise(world, event_of_piece(EVENT_STARVED, victim), lacking, 0);
        piece_remove(world, victim, EVENT_DIED, NULL);
    }
}

static void eat(World *world)
{
    EACH_SEAT (seat, world) {
        Ref lacking = 0;
        EACH_REF (resource, world->rules, resources) {
            const ResourceDef *def = DEF(world->rules, resources, resource);
            int32_t need = def->drain + (def->food ? appetite(world, seat) : 0);
            if (stock_change(world, seat, resource, -need) > -need && def->food)
                lacking = resource;
            Seat *row = EDIT(Seat, world, world->seats[seat]);
            row->income[resource - 1] = row->stock[resource - 1] - row->income[resource - 1];
        }
        go_hungry(world, seat, lacking);
    }
}

static Amounts gift_of(const Command *command)
{
    Amounts gift = {0};
    gift.of[command->subject - 1] = command->amount;
    return gift;
}

static bool is_ally(const World *view, int32_t seat, int32_t other)
{
    return other != seat && other < view->setup.seat_count &&
           seat_team(view, other) == seat_team(view, seat) && !view->seats[other]->out;
}

static Err gift_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    if (!is_ally(view, seat, command->seat))
        return fault_set(fault, ERR_NOT_ALLOWED, "Seat %d is not an ally who is still playing.",
                         command->seat);
    const Seat *ally = view->seats[command->seat];
    int32_t room = int_max(0, ally->cap[command->subject - 1] - ally->stock[command->subject - 1]);
    if (room < command->amount)
        return fault_because_of(fault, REASON_ALLY_FULL, FILL_NUMBER(room));
    Amounts gift = gift_of(command);
    return stock_check(view, seat, &gift, fault);
}

static void gift_apply(World *world, int32_t seat, const Command *command)
{
    stock_change(world, seat, command->subject, -command->amount);
    stock_change(world, command->seat, command->subject, command->amount);
    event_raise(world, event_of_seat(EVENT_GIFTED, world->seats[command->seat]), command->subject,
                command->amount);
}

static void gift_offer(const World *view, int32_t seat, Command blank, Menu *menu)
{
    blank.amount = view->scenario->colony.gift;
    EACH_SEAT (ally, view) {
        blank.seat = ally;
        EACH_REF (resource, view->rules, resources) {
            blank.subject = resource;
            if (blank.amount && is_ally(view, seat, ally) && is_in_use(view, resource))
                ARRAY_PUSH(*menu, blank);
        }
    }
}

static void gift_label(const World *view UNUSED, const Command *command, Label *label)
{
    label->cost = gift_of(command);
}

static const CommandType commands[] = {
    {"gift",
     {{"seat", SLOT_SEAT},
      {"resource", SLOT_SUBJECT, SECTION_RESOURCES},
      {"amount", SLOT_AMOUNT, .min = 1, .max = MAX_AMOUNT}},
     true,
     gift_check,
     gift_apply,
     gift_offer,
     gift_label},
};

static void give(World *world, const Impact *impact, const Effect *effect)
{
    stock_change(world, impact->scope.seat, effect->subject, effect_amount(impact, effect));
}

static void steal(World *world, const Impact *impact, const Effect *effect)
{
    const Piece *thief = impact->scope.self, *victim = impact->scope.target;
    int32_t wanted = effect_amount(impact, effect);
    if (!piece_stands(thief) || wanted <= 0)
        return;
    int32_t taken = -stock_change(world, victim->seat, effect->subject, -wanted);
    if (!taken)
        return;
    int32_t *loot = &EDIT(Piece, world, thief)->loot[effect->subject - 1];
    *loot = int_min(*loot + taken, MAX_AMOUNT);
    Event event = event_of_piece(EVENT_ROBBED, victim);
    event.other = thief;
    event_raise(world, event, effect->subject, taken);
}

static int32_t nearest_colony(const World *world, Hex tile)
{
    int32_t nearest = NO_SEAT;
    EACH_SEAT (seat, world) {
        if (nearest == NO_SEAT || hex_distance(world->seats[seat]->home, tile) <
                                      hex_distance(world->seats[nearest]->home, tile))
            nearest = seat;
    }
    return nearest;
}

/* A card, a bomb or poison leaves no killer with a colony, and then the nearest gets it. */
static void recover_loot(World *world, const Event *event)
{
    bool claimed = event->other && event->other->seat != NO_SEAT;
    int32_t seat = claimed ? event->other->seat : nearest_colony(world, event->at);
    EACH_REF (resource, world->rules, resources)
        stock_change(world, seat, resource, event->piece->loot[resource - 1]);
}

static const EffectType effects[] = {
    {"give", ONCE, give, TAKES_AMOUNT, "resource", SECTION_RESOURCES,
     .doc = "Adds `amount` to the colony's stock, up to its cap."},
    {"steal", PER_PIECE, steal, TAKES_AMOUNT, "resource", SECTION_RESOURCES, .raises = EVENT_ROBBED,
     .spends = true,
     .doc = "Takes `amount` from the piece's colony. Whoever kills the thief gets it."},
};

FUNCTION(stock)
{
    const World *world = scope->world;
    int64_t total = 0;
    for (int32_t seat = 0; seat < world->setup.seat_count; seat++) {
        if (scope->seat == NO_SEAT ? seat_team(world, seat) == scope->team : seat == scope->seat)
            total += world->seats[seat]->stock[arguments[0] - 1];
    }
    return int_clamp(total, 0, MAX_AMOUNT);
}

FUNCTION(room_for)
{
    const Seat *seat = scope->seat == NO_SEAT ? NULL : scope->world->seats[scope->seat];
    return seat ? int_max(0, seat->cap[arguments[0] - 1] - seat->stock[arguments[0] - 1]) : 0;
}

static const Function functions[] = {
    {"room_for", room_for, 1, SECTION_RESOURCES,
     .doc = "How much more of it our colony can store."},
    {"stock", stock, 1, SECTION_RESOURCES,
     .doc = "What our colony has of it, or where no seat is meant our team."},
};

const System economy_system = {
    .name = "economy",
    .commands = SLICE(commands),
    .effects = SLICE(effects),
    .functions = SLICE(functions),
    .phase = {[PHASE_FOUND] = found,
              [PHASE_PRODUCE] = produce,
              [PHASE_EAT] = eat,
              [PHASE_TIDY] = count_stores},
    .on = {[EVENT_DIED] = recover_loot},
};
