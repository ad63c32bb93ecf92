/* A campaign's mission. Its first command, `arrive`, begins it with what the hub has handed over.
 * Without one, as when a bot tries the scenario alone, it is its first quest on a first day.
 * Runs before generation, which leaves a kept map alone and lays its roads to the landing. */
#include "sim/kernel/round.h"
#include "sim/systems/campaign/kept_map.h"
#include "sim/systems/campaign/parts.h"
#include "sim/world/bundle.h"
#include "sim/world/piece.h"
#include "sim/world/tile.h"

Err bundle_check(const Command *command, Fault *fault)
{
    Document document;
    TRY(wire_decode(command->bundle, BUNDLE_LIMITS, &document, fault));
    wire_free(&document);
    return ERR_NONE;
}

static bool is_mission(const World *world)
{
    return world->scenario->role == ROLE_MISSION;
}

static void plan_alone(World *world, Campaign *campaign)
{
    const Rules *rules = world->rules;
    campaign->quest = 0;
    for (Ref quest = rules->quests.count; quest; quest--) {
        if (DEF(rules, quests, quest)->scenario == world->setup.scenario)
            campaign->quest = quest;
    }
    if (!campaign->quest)
        return;
    crew_gather(world, planned_quest(world)->hub);
    EACH_ROW (Member, member, &world->state)
        EDIT(Member, world, member)->chosen = true;
}

static Hex landing_tile(const World *world, Campaign *campaign)
{
    const QuestDef *quest = planned_quest(world);
    if (!quest)
        return map_centre(world);
    if (!campaign->landing || !quest_lands_at(world->rules, quest, campaign->landing)) {
        campaign->landing = 1;
        while (!quest_lands_at(world->rules, quest, campaign->landing))
            campaign->landing++;
    }
    return hex_add(map_centre(world), DEF(world->rules, landings, campaign->landing)->at);
}

static void unpack(World *world)
{
    if (!is_mission(world))
        return;
    bundle_take_rows(world, JOURNEY_ALONG, wire_get(world->handed, "rows"));
    if (!campaign_row(world))
        ADD(Campaign, world, CAMPAIGN_TEAM)->day = 1;
    Campaign *campaign = EDIT(Campaign, world, campaign_row(world));
    if (!campaign->quest || planned_quest(world)->scenario != world->setup.scenario)
        plan_alone(world, campaign);
    crew_fit(world);
    EDIT(Seat, world, world->seats[CAMPAIGN_SEAT])->home = landing_tile(world, campaign);
    Bytes map;
    if (campaign->quest && planned_quest(world)->keeps_map &&
        wire_bin(wire_get(world->handed, "map"), &map))
        kept_map_lay(world, map);
}

static void land_those(World *world, bool leaders)
{
    Hex home = world->seats[CAMPAIGN_SEAT]->home;
    EACH_ROW (Member, member, &world->state) {
        if (!member->chosen || member_leads(world, member) != leaders)
            continue;
        const Piece *piece = piece_add_near(
            world, (Placement){DEF(world->rules, crew, member->def)->piece, CAMPAIGN_TEAM,
                               CAMPAIGN_SEAT, home, hex_direction(home, map_centre(world))});
        EDIT(Member, world, member)->piece = piece ? piece->id : 0;
    }
}

static void land(World *world)
{
    if (!is_mission(world))
        return;
    land_those(world, true);
    land_those(world, false);
}

static void outfit(World *world)
{
    const QuestDef *quest = planned_quest(world);
    if (!is_mission(world) || !quest || world->game->turn != 1)
        return;
    Amounts at_home = bundle_read_stock(world->rules, wire_get(world->handed, "stock"));
    Seat *seat = EDIT(Seat, world, world->seats[CAMPAIGN_SEAT]);
    EACH_ITEM (Ref, resource, quest->brings)
        seat->stock[*resource - 1] = 0;
    EACH_ITEM (Ref, resource, quest->takes)
        seat->stock[*resource - 1] = at_home.of[*resource - 1];
    Scope scope = scope_of_seat(world, CAMPAIGN_SEAT);
    EACH_ROW (Member, member, &world->state) {
        const Piece *piece = FIND(Piece, world, member->piece);
        if (piece && member_leads(world, member))
            scope = scope_of_piece(world, piece);
    }
    effects_apply_at(world, &scope, quest->outfit);
}

static Err arrive_check(const World *world, int32_t seat UNUSED, const Command *command,
                        Fault *fault)
{
    if (!is_mission(world) || world->game->turn != 1)
        return fault_set(fault, ERR_NOT_ALLOWED, "Only a mission begins so.");
    return bundle_check(command, fault);
}

static void arrive(World *world, int32_t seat UNUSED, const Command *command)
{
    Document kit;
    CHECK(wire_decode(command->bundle, BUNDLE_LIMITS, &kit, NULL) == ERR_NONE);
    world->handed = &kit.root;
    round_start_game(world);
    world->handed = NULL;
    wire_free(&kit);
}

static const CommandType commands[] = {
    {"arrive",
     {{"bundle", SLOT_BUNDLE}},
     .check = arrive_check,
     .apply = arrive,
     .by_host = true,
     .restarts = true},
};

const System mission_system = {
    .name = "mission",
    .commands = SLICE(commands),
    .phase = {[PHASE_GENERATE] = unpack, [PHASE_FOUND] = land, [PHASE_DAWN] = outfit},
};
