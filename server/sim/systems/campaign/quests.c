/* The quest graph: which quests are open, the plan for the next mission, and the endings. */
#include "protocol/reason.h"
#include "sim/systems/campaign/parts.h"

static bool holds(const World *world, const Formula *condition)
{
    Scope scope = scope_of_seat(world, CAMPAIGN_SEAT);
    return formula_holds(condition, &scope);
}

bool landing_is_offered(const World *world, Ref landing)
{
    const QuestDef *quest = planned_quest(world);
    return quest && landing && quest_lands_at(world->rules, quest, landing) &&
           holds(world, DEF(world->rules, landings, landing)->condition);
}

bool ending_is_offered(const World *world, Ref ending)
{
    const EndingDef *def = DEF(world->rules, endings, ending);
    return world_is_hub_of(world, def->hub) && !campaign_row(world)->is_finished &&
           holds(world, def->condition);
}

static bool is_open(const World *world, Ref ref)
{
    const QuestDef *quest = DEF(world->rules, quests, ref);
    bool open =
        world_is_hub_of(world, quest->hub) && (quest->repeats || !campaign_wins(world, ref));
    EACH_ITEM (Ref, needed, quest->needs)
        open = open && campaign_wins(world, *needed);
    EACH_ITEM (Ref, rival, quest->excludes)
        open = open && !campaign_wins(world, *rival);
    return open && holds(world, quest->condition);
}

/* A quest gets its row when it first opens. */
static void open_quests(World *world)
{
    EACH_REF (ref, world->rules, quests) {
        const Quest *known = campaign_quest(world, ref);
        bool open = is_open(world, ref);
        if (open == (known && known->open))
            continue;
        Quest *row = known ? EDIT(Quest, world, known) : ADD(Quest, world, CAMPAIGN_TEAM);
        if (!row)
            continue;
        row->def = ref;
        row->open = open;
        if (!known)
            campaign_raise(world, EVENT_QUEST_OPENED, ref, 0);
    }
}

static bool is_on_offer(const World *world, Ref quest)
{
    const Quest *row = campaign_quest(world, quest);
    return row && row->open;
}

/* Whatever has changed, the plan stays one that the player could have made. */
static void tidy(World *world)
{
    if (!world_is_hub(world) || world->game->suspended)
        return;
    open_quests(world);
    events_settle(world);
    open_quests(world);
    Campaign *campaign = EDIT(Campaign, world, campaign_row(world));
    if (!is_on_offer(world, campaign->quest))
        campaign->quest = 0;
    if (!landing_is_offered(world, campaign->landing)) {
        campaign->landing = world->rules->landings.count;
        for (Ref landing = campaign->landing; landing; landing--) {
            if (landing_is_offered(world, landing))
                campaign->landing = landing;
        }
    }
    if (!campaign->quest)
        campaign->landing = 0;
    crew_fit(world);
}

static Err plan_check(const World *view, int32_t seat UNUSED, const Command *command, Fault *fault)
{
    TRY(campaign_check_hub(view, fault));
    return is_on_offer(view, command->subject) ? ERR_NONE : fault_because(fault, REASON_QUEST_SHUT);
}

/* Everyone who is ready is asked along, and `tidy` keeps as many as there is room for. */
static void plan(World *world, int32_t seat UNUSED, const Command *command)
{
    Campaign *campaign = EDIT(Campaign, world, campaign_row(world));
    if (campaign->quest == command->subject)
        return;
    campaign->quest = command->subject;
    int32_t room = planned_quest(world)->companions + 1;
    EACH_ROW (Member, member, &world->state)
        room -= member->chosen;
    EACH_ROW (Member, member, &world->state) {
        if (!member->chosen && member->fate == FATE_READY && room-- > 0)
            EDIT(Member, world, member)->chosen = true;
    }
}

static void offer_legal_subjects(const World *view, int32_t seat, Command blank, Menu *menu)
{
    int32_t count = rules_count(view->rules, blank.type->arguments[0].section);
    for (blank.subject = 1; world_is_hub(view) && blank.subject <= count; blank.subject++)
        offer_if_legal(view, seat, blank, menu);
}

static Err land_check(const World *view, int32_t seat UNUSED, const Command *command, Fault *fault)
{
    TRY(campaign_check_hub(view, fault));
    if (!planned_quest(view))
        return fault_because(fault, REASON_NO_PLAN);
    if (!landing_is_offered(view, command->subject))
        return fault_because(fault, REASON_LANDING_SHUT);
    return ERR_NONE;
}

static void land_at(World *world, int32_t seat UNUSED, const Command *command)
{
    EDIT(Campaign, world, campaign_row(world))->landing = command->subject;
}

static Err embark_check(const World *view, int32_t seat UNUSED, const Command *command UNUSED,
                        Fault *fault)
{
    TRY(campaign_check_hub(view, fault));
    return planned_quest(view) ? ERR_NONE : fault_because(fault, REASON_NO_PLAN);
}

static void embark(World *world, int32_t seat UNUSED, const Command *command UNUSED)
{
    Campaign *campaign = EDIT(Campaign, world, campaign_row(world));
    campaign->missions = int_min(campaign->missions + 1, MAX_TURNS);
    EDIT(Game, world, world->game)->suspended = true;
}

static Err conclude_check(const World *view, int32_t seat UNUSED, const Command *command,
                          Fault *fault)
{
    TRY(campaign_check_hub(view, fault));
    if (!ending_is_offered(view, command->subject))
        return fault_because(fault, REASON_ENDING_SHUT);
    return ERR_NONE;
}

/* The hub goes on, for the last conversation and for the quests that are left. */
static void conclude(World *world, int32_t seat, const Command *command)
{
    Campaign *campaign = EDIT(Campaign, world, campaign_row(world));
    campaign->is_finished = true;
    campaign->ending = command->subject;
    EDIT(Team, world, world->teams[CAMPAIGN_TEAM])->outcome = OUTCOME_WON;
    campaign_raise(world, EVENT_CONCLUDED, command->subject, 0);
    Scope scope = scope_of_seat(world, seat);
    effects_apply_at(world, &scope, DEF(world->rules, endings, command->subject)->effects);
}

static const CommandType commands[] = {
    {"plan",
     {{"quest", SLOT_SUBJECT, SECTION_QUESTS}},
     .check = plan_check,
     .apply = plan,
     .offer = offer_legal_subjects},
    {"land_at",
     {{"landing", SLOT_SUBJECT, SECTION_LANDINGS}},
     .check = land_check,
     .apply = land_at,
     .offer = offer_legal_subjects},
    {"embark", .check = embark_check, .apply = embark, .offer = offer_if_legal},
    {"conclude",
     {{"ending", SLOT_SUBJECT, SECTION_ENDINGS}},
     .check = conclude_check,
     .apply = conclude,
     .offer = offer_legal_subjects},
};

static Campaign campaign_or_blank(const Scope *scope)
{
    const Campaign *campaign = campaign_row(scope->world);
    return campaign ? *campaign : (Campaign){0};
}

FUNCTION(done)
{
    return campaign_wins(scope->world, arguments[0]);
}

FUNCTION(failed)
{
    const Quest *row = campaign_quest(scope->world, arguments[0]);
    return row ? row->losses : 0;
}

FUNCTION(quests_done)
{
    int32_t count = 0;
    EACH_ROW (Quest, quest, &scope->world->state)
        count += world_burn(scope->world, 1) && quest->wins;
    return count;
}

FUNCTION(on_quest)
{
    return campaign_or_blank(scope).quest == arguments[0];
}

FUNCTION(landed_at)
{
    return campaign_or_blank(scope).landing == arguments[0];
}

FUNCTION(back_from)
{
    return campaign_or_blank(scope).last_quest == arguments[0];
}

FUNCTION(won_last)
{
    return campaign_or_blank(scope).last_outcome == OUTCOME_WON;
}

FUNCTION(lost_last)
{
    return campaign_or_blank(scope).last_outcome == OUTCOME_LOST;
}

FUNCTION(brought)
{
    return campaign_or_blank(scope).haul[arguments[0] - 1];
}

FUNCTION(days)
{
    return campaign_or_blank(scope).day;
}

FUNCTION(ended)
{
    return campaign_or_blank(scope).ending == arguments[0];
}

static const Function functions[] = {
    {"done", done, 1, SECTION_QUESTS, .doc = "How often the quest has been won."},
    {"failed", failed, 1, SECTION_QUESTS, .doc = "How often it has been lost."},
    {"quests_done", quests_done, .doc = "How many different quests have been won."},
    {"on_quest", on_quest, 1, SECTION_QUESTS, .doc = "Whether it is being played, or is planned."},
    {"landed_at", landed_at, 1, SECTION_LANDINGS, .doc = "Whether that landing was chosen."},
    {"back_from", back_from, 1, SECTION_QUESTS, .doc = "Whether the last mission was for it."},
    {"won_last", won_last, .doc = "Whether the last mission was won."},
    {"lost_last", lost_last, .doc = "Whether it was lost. Before the first, neither holds."},
    {"brought", brought, 1, SECTION_RESOURCES, .doc = "What the last mission brought home."},
    {"days", days, .doc = "The campaign's day, from 1."},
    {"ended", ended, 1, SECTION_ENDINGS, .doc = "Whether the campaign has come to that ending."},
};

const System quests_system = {
    .name = "quests",
    .commands = SLICE(commands),
    .functions = SLICE(functions),
    .phase = {[PHASE_TIDY] = tidy},
};
