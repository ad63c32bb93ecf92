#include "tests/properties/corpus.h"

#include <stdio.h>

#include "sim/handover.h"
#include "sim/kernel/system.h"
#include "sim/view/advice.h"
#include "sim/world/charge.h"
#include "tests/unit/test.h"

enum { RANDOM_PERCENT = 50, NOVEL_PERCENT = 25, WIRING_COMMANDS = 5 };

/* Even the sample has a game of each scenario. */
int32_t corpus_size(void)
{
    static int32_t scenarios;
    if (!scenarios) {
        Pack *pack = pack_standard();
        scenarios = pack_rules(pack)->scenarios.count;
        pack_free(pack);
    }
    return test_cases(scenarios, 200);
}

/* Each scenario is first played with its fewest seats (two in a contest), and then with any number.
 */
static void choose_seats(Setup *setup, int32_t round, uint64_t *luck)
{
    const ScenarioDef *def = DEF(setup->rules, scenarios, setup->scenario);
    int32_t most = round == 1 ? int_min(def->max_seats, 4) : def->max_seats;
    int32_t seats = int_max(def->min_seats, def->contest ? int_min(2, def->max_seats) : 1);
    if (round > 0 && most > seats)
        seats += 1 + test_random(luck, most - seats);
    int32_t teams[MAX_SEATS], team_count = def->contest ? 2 + test_random(luck, seats - 1) : 1;
    for (int32_t seat = 0; seat < seats; seat++)
        teams[seat] = seat % team_count;
    CHECK(setup_seats(setup, seats, teams, NULL) == ERR_NONE);
    for (int32_t i = 0; i < def->options.count; i++)
        setup->options[i] =
            test_random(luck, DEF(setup->rules, options, def->options.items[i])->choices.count);
}

/* Each in turn, with the missions last, since a short run plays some through their hub. */
static Text scenario_at(const Rules *rules, int32_t place)
{
    for (int32_t missions = 0;; missions = !missions) {
        EACH_ITEM (ScenarioDef, def, rules->scenarios) {
            if ((def->role == ROLE_MISSION) == missions && place-- == 0)
                return def->id;
        }
    }
}

int32_t corpus_number_of(const Pack *pack, const char *scenario)
{
    int32_t number = 0;
    while (strcmp(scenario_at(pack_rules(pack), number), scenario) != 0)
        CHECK(++number < pack_rules(pack)->scenarios.count);
    return number;
}

Match match_begin(const Pack *pack, int32_t number)
{
    const Rules *rules = pack_rules(pack);
    Match match = {.luck = (uint64_t)number, .hub_days = test_cases(6, MOST_HUB_DAYS)};
    Setup setup;
    char seed[MAX_SEED_BYTES];
    (void)snprintf(seed, sizeof seed, "property-%d", number);
    Text scenario = scenario_at(rules, number);
    CHECK(setup_init(&setup, rules, bytes_of(scenario), NULL) == ERR_NONE);
    CHECK(setup_seed(&setup, bytes_of(seed), NULL) == ERR_NONE);
    choose_seats(&setup, number / rules->scenarios.count, &match.luck);
    for (int32_t seat = 0; seat < setup.seat_count; seat++)
        match.bots[seat] = seat ? bot_at(test_random(&match.luck, 3)) : bot_strongest();
    match.sim = sim_new(&setup);
    return match;
}

static Id random_row(const World *view, TableId table, uint64_t *luck)
{
    const Table *rows = &view->state.tables[table];
    if (!rows->rows.count || test_random(luck, 10) == 0)
        return 1 + test_random(luck, 600);
    return row_id(rows->rows.items[test_random(luck, rows->rows.count)]);
}

static Hex random_tile(const World *view, Id near, uint64_t *luck)
{
    const Piece *piece = FIND(Piece, view, near ? near : random_row(view, TABLE_PIECE, luck));
    if (piece && test_random(luck, 4))
        return hex_spiral(piece->at, test_random(luck, hex_area(1 + test_random(luck, 7))));
    int32_t q = test_random(luck, view->state.extent.width + 4) - 2;
    return (Hex){q, test_random(luck, view->state.extent.height + 4) - 2};
}

static Command any_command(const World *view, uint64_t *luck)
{
    int32_t types = 1;
    while (command_type_at(types))
        types++;
    Command command = {.type = command_type_at(test_random(luck, types))};
    const Argument *subject = command_argument(command.type, SLOT_SUBJECT);
    if (command_argument(command.type, SLOT_PIECE))
        command.piece = random_row(view, TABLE_PIECE, luck);
    command.row = random_row(view, test_random(luck, 2) ? TABLE_TASK : TABLE_CARD, luck);
    command.subject =
        subject ? 1 + test_random(luck, rules_count(view->rules, subject->section)) : 0;
    command.amount = test_random(luck, 12);
    command.seat = test_random(luck, view->setup.seat_count + 1) % MAX_SEATS;
    return command;
}

Command random_command(Sim *sim, int32_t seat, uint64_t *luck)
{
    static const char *const outlines[] = {"circle(x, y, 0) + circle(40, 0, 25) + noise(20, 9)",
                                           "capsule(0, 60, 50, 70, 9)", "circle(0, 0",
                                           "count(bee)"};
    const World *view = sim_view(sim, sim_setup(sim)->teams[seat]);
    Command command = any_command(view, luck);
    Menu menu =
        advice_menu(view, seat, test_random(luck, 3) ? random_row(view, TABLE_PIECE, luck) : 0);
    if (menu.count && test_random(luck, 2))
        command = menu.items[test_random(luck, menu.count)];
    free(menu.items);
    if (command_argument(command.type, SLOT_TILE) && test_random(luck, 8))
        command = command_aimed(command, random_tile(view, command.piece, luck));
    command.rotation = test_random(luck, HEX_DIRECTIONS);
    if (command_argument(command.type, SLOT_TEXT))
        (void)snprintf(command.text, sizeof command.text, "%s",
                       outlines[test_random(luck, COUNT_OF(outlines))]);
    return command;
}

/* One in how many of these is let through. Games would be short if all were. */
static int32_t rarity(const Command *command)
{
    const char *name = command->type->name;
    return !strcmp(name, "resign") || !strcmp(name, "close") ? 100
           : !strcmp(name, "end_turn")                       ? 4
                                                             : 1;
}

static int32_t place_of(const CommandType *type)
{
    int32_t place = 0;
    while (command_type_at(place) != type)
        place++;
    CHECK(place < MOST_COMMAND_TYPES);
    return place;
}

/* A legal offer of a type that the game has not had yet. Chance alone would miss many. What a shop
 * sells is always new, since it brings commands of its own. */
static bool find_novelty(Match *match, const World *view, int32_t seat, Command *found)
{
    uint64_t *luck = &match->luck;
    Menu menu =
        advice_menu(view, seat, test_random(luck, 2) ? random_row(view, TABLE_PIECE, luck) : 0);
    int32_t first = test_random(luck, menu.count + 1);
    bool legal = false;
    for (int32_t i = 0; i < menu.count && !legal; i++) {
        *found = menu.items[(first + i) % menu.count];
        if ((match->taken[place_of(found->type)] && strcmp(found->type->name, "buy") != 0) ||
            rarity(found) > 1)
            continue;
        if (command_argument(found->type, SLOT_TILE))
            *found = command_aimed(*found, random_tile(view, found->piece, luck));
        legal = command_is_legal(view, seat, found);
    }
    free(menu.items);
    return legal;
}

/* Where a sandbox has one, a piece that is a device and a container too, as a lamp is. */
static const Piece *find_lamp(const World *view, int32_t skipped)
{
    EACH_ROW (Piece, piece, &view->state) {
        if (piece_is_container(view, piece) && piece_kind(view, piece)->energy.needs && !skipped--)
            return piece;
    }
    return NULL;
}

/* Chance alone seldom lays a wire, so a sandbox begins with two lamps that are joined by one. */
static bool wire_lamps(const World *view, Command *command)
{
    if (!view->scenario->sandbox)
        return false;
    const Piece *first = find_lamp(view, 0), *second = find_lamp(view, 1);
    if (second) {
        *command = command_aimed(command_named(first->charges ? "wire" : "charge"),
                                 first->wirer ? second->at : first->at);
        return !second->wired;
    }
    *command = command_named("place");
    command->subject = rules_find(view->rules, SECTION_PIECES, bytes_of("lamp"));
    for (int32_t i = 0; i < hex_area(6); i++) {
        *command = command_aimed(*command, hex_spiral(view->seats[0]->home, i));
        if (command_is_legal(view, 0, command))
            return true;
    }
    return false;
}

/* A campaign's first mission begins with what a new hub hands over. The others begin alone. */
static bool arrive(const Match *match, Buffer *bundle, Command *command)
{
    const Rules *rules = sim_setup(match->sim)->rules;
    if (match->accepted || match->refused ||
        sim_view(match->sim, 0)->scenario->role != ROLE_MISSION)
        return false;
    Setup setup;
    Text home = DEF(rules, scenarios, rules->quests.items[0].hub)->id;
    CHECK(setup_init(&setup, rules, bytes_of(home), NULL) == ERR_NONE);
    Sim *hub = sim_new(&setup);
    while (!handover_awaited(hub)) {
        Command next = bot_decide(bot_strongest(), hub, 0);
        CHECK(sim_submit(hub, 0, &next, NULL) == ERR_NONE);
    }
    bool is_first = handover_setup(hub).scenario == sim_setup(match->sim)->scenario;
    bundle->size = 0;
    *command = handover_arrival(hub, bundle);
    sim_free(hub);
    return is_first;
}

Command match_choose(Match *match, int32_t *seat)
{
    static _Thread_local Buffer bundle;
    Command hosts;
    *seat = 0;
    if (setup_is_hub(sim_setup(match->sim)) && !match->accepted && !match->refused) {
        bundle.size = 0;
        return handover_adoption(match->sim, &bundle);
    }
    if (setup_is_hub(sim_setup(match->sim)) && !handover_awaited(match->sim) &&
        sim_view(match->sim, 0)->game->turn > match->hub_days)
        return command_named("close");
    if (bot_host(match->bots[0], match->sim, &bundle, &hosts) || arrive(match, &bundle, &hosts) ||
        (match->accepted < WIRING_COMMANDS && wire_lamps(sim_view(match->sim, 0), &hosts)))
        return hosts;
    int32_t seats = sim_setup(match->sim)->seat_count;
    *seat = test_random(&match->luck, seats);
    const World *view = sim_view(match->sim, sim_setup(match->sim)->teams[*seat]);
    if (view->seats[*seat]->undo_piece && test_random(&match->luck, 3) == 0)
        return command_named("undo");
    Command novelty;
    if (test_random(&match->luck, 100) < NOVEL_PERCENT &&
        find_novelty(match, view, *seat, &novelty))
        return novelty;
    if (test_random(&match->luck, 100) < RANDOM_PERCENT) {
        Command command = random_command(match->sim, *seat, &match->luck);
        if (test_random(&match->luck, rarity(&command)) == 0)
            return command;
    }
    while (!sim_awaits(match->sim, *seat))
        *seat = (*seat + 1) % seats;
    return bot_decide(match->bots[*seat], match->sim, *seat);
}

Err match_submit(Match *match, int32_t seat, const Command *command, Fault *fault)
{
    const Rules *rules = sim_setup(match->sim)->rules;
    Buffer bytes = {0};
    Document document;
    Command read;
    if (command->type->by_host && seat % 2 == 0)
        seat = NO_SEAT;
    command_write(rules, command, &bytes);
    CHECK(wire_decode(buffer_bytes(&bytes), WIRE_CLIENT_LIMITS, &document, NULL) == ERR_NONE);
    Err err = command_read(rules, &document.root, &read, fault);
    if (!err)
        err = sim_submit(match->sim, seat, &read, fault);
    wire_free(&document);
    buffer_free(&bytes);
    *(err ? &match->refused : &match->accepted) += 1;
    match->taken[place_of(command->type)] |= !err;
    return err;
}

Sim *sim_copy(const Sim *sim, const Setup *setup)
{
    Buffer saved = {0};
    Sim *copy = NULL;
    Fault fault;
    sim_save(sim, &saved);
    if (sim_load(setup, buffer_bytes(&saved), &copy, &fault))
        (void)fprintf(stderr, "%s\n", fault.message);
    CHECK(copy);
    buffer_free(&saved);
    return copy;
}
