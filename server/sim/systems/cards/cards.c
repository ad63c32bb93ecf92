/* Cards: the commander's actions. The hand is filled at dawn, and a card cools down from its draw.
 * One that is played goes back into the deck, unless it burns. */
#include "sim/kernel/dice.h"
#include "sim/kernel/system.h"
#include "sim/world/foresight.h"
#include "sim/world/piece.h"
#include "sim/world/stakes.h"
#include "sim/world/stock.h"
#include "sim/world/tactics.h"

static const CardDef *def_of(const World *world, const Command *command)
{
    return DEF(world->rules, cards, FIND(Card, world, command->row)->def);
}

static const ActionDef *action_on(const World *world, const Card *card)
{
    return DEF(world->rules, actions, DEF(world->rules, cards, card->def)->action);
}

static const ActionDef *action_of(const World *world, const Command *command)
{
    return action_on(world, FIND(Card, world, command->row));
}

static bool play_is_aimed(const World *view, const Command *command)
{
    const Card *card = FIND(Card, view, command->row);
    return card && action_on(view, card)->shape != SHAPE_SELF;
}

/* A card acts from the colony's start, and lands there if it is not aimed. */
static Scope scope_of_play(const World *world, int32_t seat, const Command *command)
{
    Scope scope = scope_of_seat(world, seat);
    if (play_is_aimed(world, command))
        scope.at = command->tile;
    return scope;
}

static Err check_held(const Card *card, int32_t seat, Fault *fault)
{
    if (!card || card->seat != seat || card->pile != PILE_HAND)
        return fault_set(fault, ERR_NOT_ALLOWED, "That card is not in your hand.");
    return ERR_NONE;
}

static Err hand_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    return check_held(FIND(Card, view, command->row), seat, fault);
}

static Err play_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    const Card *card = FIND(Card, view, command->row);
    TRY(check_held(card, seat, fault));
    TRY(action_check_cooldown(card->cooldown, fault));
    const ActionDef *def = action_on(view, card);
    TRY(stock_check(view, seat, &def->cost, fault));
    if (!command->aimed)
        return ERR_NONE;
    Scope scope = scope_of_play(view, seat, command);
    return action_check_aim(&scope, def, fault);
}

static void play_apply(World *world, int32_t seat, const Command *command)
{
    Card *card = EDIT(Card, world, FIND(Card, world, command->row));
    card->pile = def_of(world, command)->burns ? PILE_BURNT : PILE_DECK;
    stock_pay(world, seat, &action_of(world, command)->cost);
    event_raise(world, event_of_seat(EVENT_CARD_PLAYED, world->seats[seat]), card->def, seat);
    Scope scope = scope_of_play(world, seat, command);
    action_perform(world, &scope, def_of(world, command)->action, 0);
}

static void hand_offer(const World *view, int32_t seat, Command blank, Menu *menu)
{
    EACH_ROW (Card, card, &view->state) {
        blank.row = card->id;
        if (card->seat == seat && card->pile == PILE_HAND)
            ARRAY_PUSH(*menu, blank);
    }
}

static void card_label(const World *view, const Command *command, Label *label)
{
    *label = (Label){SECTION_CARDS, FIND(Card, view, command->row)->def};
}

static void play_label(const World *view, const Command *command, Label *label)
{
    card_label(view, command, label);
    label->cost = action_of(view, command)->cost;
}

static void play_preview(const World *view, int32_t seat, const Command *command, Preview *preview)
{
    Scope scope = scope_of_play(view, seat, command);
    if (command->aimed || !play_is_aimed(view, command))
        action_preview(&scope, action_of(view, command), preview);
}

/* The card and tile that do the most good to or against the pieces in sight. */
static bool play_suggest(const World *view, int32_t seat, Command *command)
{
    int32_t best = 0;
    Command tried = *command;
    SCAN_ROWS (Card, card, &view->state) {
        tried.row = card->id;
        tried.aimed = false;
        const ActionDef *def = action_on(view, card);
        Stakes stakes;
        if (card->pile != PILE_HAND || card->cooldown || def->shape == SHAPE_SELF ||
            !command_is_legal(view, seat, &tried) ||
            !stakes_of_team(view, view->viewer, def, &stakes))
            continue;
        Scope scope = scope_of_seat(view, seat);
        SCAN_PIECES (piece, view) {
            scope.at = piece->at;
            if (!stakes_may_be_hit(&stakes, &scope, def))
                continue;
            tried = command_aimed(tried, piece->at);
            int32_t worth = tactics_worth(&scope, def);
            if (worth > best && command_is_legal(view, seat, &tried)) {
                best = worth;
                *command = tried;
            }
        }
    }
    return best > 0;
}

static void discard_apply(World *world, int32_t seat UNUSED, const Command *command)
{
    Card *card = EDIT(Card, world, FIND(Card, world, command->row));
    card->pile = PILE_DECK;
    card->cooldown = 0;
}

static const CommandType commands[] = {
    {"play",
     {{"card", SLOT_ROW}, TILE_ARGUMENT},
     false,
     play_check,
     play_apply,
     hand_offer,
     play_label,
     play_preview,
     play_suggest,
     play_is_aimed},
    {"discard", {{"card", SLOT_ROW}}, false, hand_check, discard_apply, hand_offer, card_label},
};

static void add_card(World *world, int32_t seat, Ref def)
{
    Card *card = ADD(Card, world, seat_team(world, seat));
    if (card) {
        card->seat = seat;
        card->def = def;
    }
}

static void deal(World *world)
{
    EACH_SEAT (seat, world) {
        EACH_ITEM (Ref, def, world->scenario->colony.deck)
            add_card(world, seat, *def);
    }
}

static int32_t pile_size(const World *world, int32_t seat, Pile pile)
{
    int32_t size = 0;
    SCAN_ROWS (Card, card, &world->state)
        size += card->seat == seat && card->pile == (int32_t)pile;
    world_burn(world, world->state.tables[TABLE_CARD].rows.count);
    return size;
}

static void draw(World *world, int32_t seat, int32_t deck_size)
{
    Roll roll = {"draw", world->seats[seat]->home, {seat, 0}, deck_size};
    int32_t chosen = dice_roll(world, roll, deck_size);
    SCAN_ROWS (Card, card, &world->state) {
        if (card->seat == seat && card->pile == PILE_DECK && chosen-- == 0) {
            EDIT(Card, world, card)->pile = PILE_HAND;
            EDIT(Card, world, card)->cooldown = DEF(world->rules, cards, card->def)->cooldown;
            event_raise(world, event_of_seat(EVENT_CARD_DRAWN, world->seats[seat]), card->def,
                        seat);
        }
    }
}

static void fill_hands(World *world)
{
    SCAN_ROWS (Card, card, &world->state) {
        if (card->cooldown)
            EDIT(Card, world, card)->cooldown--;
    }
    EACH_SEAT (seat, world) {
        int32_t deck_size = pile_size(world, seat, PILE_DECK);
        for (int32_t held = pile_size(world, seat, PILE_HAND);
             held < world->scenario->colony.hand && deck_size; held++)
            draw(world, seat, deck_size--);
    }
}

static void grant(World *world, const Impact *impact, const Effect *effect)
{
    EACH_SEAT (seat, world) {
        if (seat_team(world, seat) == impact->scope.team)
            add_card(world, seat, effect->subject);
    }
}

static const EffectType effects[] = {
    {"card", ONCE, grant, 0, "card", SECTION_CARDS, .doc = "Adds the card to each ally's deck."},
};

const System cards_system = {
    .name = "cards",
    .commands = SLICE(commands),
    .effects = SLICE(effects),
    .phase = {[PHASE_FOUND] = deal, [PHASE_DAWN] = fill_hands},
};
