/* The shop. A ware is paid for when it is ordered, and takes effect on the morning on which the
 * post delivers it. */
#include "sim/systems/home/parts.h"
#include "sim/world/stock.h"

static const WareDef *ware_def(const World *world, Ref ware)
{
    return DEF(world->rules, wares, ware);
}

static const Purchase *purchase_of(const World *world, Ref ware)
{
    EACH_ROW (Purchase, purchase, &world->state) {
        world_burn(world, 1);
        if (purchase->def == ware)
            return purchase;
    }
    return NULL;
}

/* Of one ware, or with 0 of all. */
static int32_t count_parcels(const World *world, Ref ware)
{
    int32_t count = 0;
    EACH_ROW (Parcel, parcel, &world->state) {
        world_burn(world, 1);
        count += !ware || parcel->def == ware;
    }
    return count;
}

static const Parcel *ordered_today(const World *world, Ref ware)
{
    EACH_ROW (Parcel, parcel, &world->state) {
        if (parcel->def == ware && parcel->day == world->game->turn)
            return parcel;
    }
    return NULL;
}

static Err check_on_sale(const World *view, Ref ware, Fault *fault)
{
    const WareDef *def = ware_def(view, ware);
    if (!def->repeats && purchase_of(view, ware))
        return fault_because(fault, REASON_SOLD_OUT);
    if (!campaign_offers(view, def->hub, def->condition))
        return fault_because(fault, REASON_NOT_ON_SALE);
    return ERR_NONE;
}

static Err buy_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    const WareDef *def = ware_def(view, command->subject);
    TRY(campaign_check_hub(view, fault));
    TRY(check_on_sale(view, command->subject, fault));
    if (!def->repeats && count_parcels(view, command->subject))
        return fault_because(fault, REASON_IN_THE_POST);
    if (count_parcels(view, 0) >= MAX_PARCELS)
        return fault_because(fault, REASON_POST_FULL);
    return stock_check(view, seat, &def->price, fault);
}

static void buy(World *world, int32_t seat, const Command *command)
{
    const WareDef *def = ware_def(world, command->subject);
    Parcel *parcel = ADD(Parcel, world, CAMPAIGN_TEAM);
    if (!parcel)
        return;
    parcel->def = command->subject;
    parcel->day = world->game->turn;
    parcel->due = int_min(parcel->day + def->days, MAX_TURNS);
    stock_pay(world, seat, &def->price);
    home_raise(world, EVENT_ORDERED, command->subject, def->days);
}

static void buy_offer(const World *view, int32_t seat UNUSED, Command blank, Menu *menu)
{
    int32_t first = menu->count;
    EACH_REF (ware, view->rules, wares) {
        if (check_on_sale(view, ware, NULL) != ERR_NONE)
            continue;
        ARRAY_PUSH(*menu, blank);
        Command *place = &menu->items[menu->count - 1];
        for (; place > menu->items + first &&
               ware_def(view, place[-1].subject)->order > ware_def(view, ware)->order;
             place--)
            place->subject = place[-1].subject;
        place->subject = ware;
    }
}

static void buy_label(const World *view, const Command *command, Label *label)
{
    label->cost = ware_def(view, command->subject)->price;
}

static Err take_back_check(const World *view, int32_t seat UNUSED, const Command *command,
                           Fault *fault)
{
    TRY(campaign_check_hub(view, fault));
    return ordered_today(view, command->subject) ? ERR_NONE
                                                 : fault_because(fault, REASON_NOT_ORDERED);
}

static void take_back(World *world, int32_t seat, const Command *command)
{
    REMOVE(Parcel, world, ordered_today(world, command->subject));
    stock_refund(world, seat, &ware_def(world, command->subject)->price);
}

static void take_back_offer(const World *view, int32_t seat UNUSED, Command blank, Menu *menu)
{
    EACH_ROW (Parcel, parcel, &view->state) {
        blank.subject = parcel->def;
        if (parcel == ordered_today(view, parcel->def))
            ARRAY_PUSH(*menu, blank);
    }
}

static const CommandType commands[] = {
    {"buy",
     {{"ware", SLOT_SUBJECT, SECTION_WARES}},
     .check = buy_check,
     .apply = buy,
     .offer = buy_offer,
     .label = buy_label},
    {"take_back",
     {{"ware", SLOT_SUBJECT, SECTION_WARES}},
     .check = take_back_check,
     .apply = take_back,
     .offer = take_back_offer},
};

static void deliver(World *world, Ref ware)
{
    const Purchase *earlier = purchase_of(world, ware);
    Purchase *purchase =
        earlier ? EDIT(Purchase, world, earlier) : ADD(Purchase, world, CAMPAIGN_TEAM);
    if (!purchase)
        return;
    purchase->def = ware;
    purchase->count = int_min(purchase->count + 1, MAX_AMOUNT);
    purchase->day = world->game->turn;
    home_apply(world, ware_def(world, ware)->effects);
    home_raise(world, EVENT_PARCEL_CAME, ware, 0);
}

static void bring_parcels(World *world)
{
    EACH_ROW (Parcel, parcel, &world->state) {
        if (parcel->due > world->game->turn)
            continue;
        deliver(world, parcel->def);
        REMOVE(Parcel, world, parcel);
    }
}

FUNCTION(bought)
{
    const Purchase *purchase = purchase_of(scope->world, arguments[0]);
    return purchase ? purchase->count : 0;
}

FUNCTION(in_post)
{
    return count_parcels(scope->world, arguments[0]);
}

static const Function functions[] = {
    {"bought", bought, 1, SECTION_WARES, .doc = "How often the ware has been delivered."},
    {"in_post", in_post, 1, SECTION_WARES, .doc = "In the hub, how many are on their way."},
};

const System shop_system = {
    .name = "shop",
    .commands = SLICE(commands),
    .functions = SLICE(functions),
    .phase = {[PHASE_DAWN] = bring_parcels},
};
