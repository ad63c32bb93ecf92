/* A campaign's crew: who has been met, who goes along, who has fallen, and their revival. */
#include "protocol/reason.h"
#include "sim/systems/campaign/parts.h"
#include "sim/world/bundle.h"
#include "sim/world/stock.h"

static const CrewDef *crew_def(const World *world, Ref crew)
{
    return DEF(world->rules, crew, crew);
}

bool member_leads(const World *world, const Member *member)
{
    return crew_def(world, member->def)->leader;
}

static void add_member(World *world, Ref crew, Fate fate)
{
    Member *member = ADD(Member, world, CAMPAIGN_TEAM);
    if (!member)
        return;
    member->def = crew;
    member->fate = (int32_t)fate;
    member->chosen = fate == FATE_READY && world_is_hub(world);
}

void crew_gather(World *world, Ref hub)
{
    EACH_REF (crew, world->rules, crew) {
        const CrewDef *def = crew_def(world, crew);
        if (def->hub == hub && (def->leader || def->starts) && !campaign_member(world, crew))
            add_member(world, crew, FATE_READY);
    }
}

static int32_t count_companions(const World *world)
{
    int32_t count = 0;
    EACH_ROW (Member, member, &world->state)
        count += member->chosen && !member_leads(world, member);
    return count;
}

void crew_fit(World *world)
{
    const QuestDef *quest = planned_quest(world);
    int32_t room = quest ? quest->companions : MAX_COMPANIONS;
    EACH_ROW (Member, member, &world->state) {
        Member *row = EDIT(Member, world, member);
        if (member_leads(world, member))
            row->fate = FATE_READY;
        row->chosen =
            member_leads(world, member) || (row->chosen && row->fate == FATE_READY && room-- > 0);
    }
}

/* Somebody who is found stays as they are if they have been met, unless they now join. */
static void meet(World *world, Ref crew, Fate fate)
{
    const Member *member = campaign_member(world, crew);
    const QuestDef *quest = planned_quest(world);
    Ref hub = world_is_hub(world) ? world->setup.scenario : quest ? quest->hub : 0;
    if (crew_def(world, crew)->hub != hub ||
        (member && (fate != FATE_READY || member->fate != FATE_FOUND)))
        return;
    if (member)
        EDIT(Member, world, member)->fate = (int32_t)fate;
    else
        add_member(world, crew, fate);
    campaign_raise(world, EVENT_CREW_FOUND, crew, fate == FATE_READY);
}

void crew_come_home(World *hub, const Value *members, bool has_won)
{
    for (size_t i = 0; i < wire_length(members) && world_burn(hub, 1); i++) {
        Member back;
        if (!bundle_read_row(hub->rules, TABLE_MEMBER, wire_at(members, i), &back))
            continue;
        const Member *member = campaign_member(hub, back.def);
        if (back.fate != FATE_FALLEN && has_won) {
            meet(hub, back.def, (Fate)back.fate);
        } else if (back.fate == FATE_FALLEN && member && member->chosen &&
                   !member_leads(hub, member)) {
            EDIT(Member, hub, member)->fate = FATE_FALLEN;
            campaign_raise(hub, EVENT_CREW_FELL, back.def, 0);
        }
    }
}

static void on_died(World *world, const Event *event)
{
    EACH_ROW (Member, member, &world->state) {
        if (world_burn(world, 1) && member->piece == event->piece->id) {
            EDIT(Member, world, member)->fate = FATE_FALLEN;
            campaign_raise(world, EVENT_CREW_FELL, member->def, 0);
        }
    }
}

#define FILL_CREW(world, ref) FILL_ENTRY(crew, crew_def(world, ref)->id)

/* Gives the row of somebody whom the hub has met. */
static Err find_member(const World *view, const Command *command, const Member **member,
                       Fault *fault)
{
    TRY(campaign_check_hub(view, fault));
    *member = campaign_member(view, command->subject);
    return *member ? ERR_NONE : fault_because(fault, REASON_CREW_UNMET);
}

static Err enlist_check(const World *view, int32_t seat UNUSED, const Command *command,
                        Fault *fault)
{
    const Member *member;
    TRY(find_member(view, command, &member, fault));
    const QuestDef *quest = planned_quest(view);
    if (member->fate != FATE_READY)
        return fault_because_of(fault, REASON_CREW_DOWN, FILL_CREW(view, member->def));
    if (member->chosen)
        return fault_because_of(fault, REASON_CREW_GOES, FILL_CREW(view, member->def));
    if (!quest)
        return fault_because(fault, REASON_NO_PLAN);
    if (count_companions(view) >= quest->companions)
        return fault_because(fault, REASON_CREW_FULL);
    return ERR_NONE;
}

static Err excuse_check(const World *view, int32_t seat UNUSED, const Command *command,
                        Fault *fault)
{
    const Member *member;
    TRY(find_member(view, command, &member, fault));
    if (member_leads(view, member))
        return fault_because_of(fault, REASON_CREW_LEADS, FILL_CREW(view, member->def));
    if (!member->chosen)
        return fault_because_of(fault, REASON_CREW_STAYS, FILL_CREW(view, member->def));
    return planned_quest(view) ? ERR_NONE : fault_because(fault, REASON_NO_PLAN);
}

static void toggle(World *world, int32_t seat UNUSED, const Command *command)
{
    Member *member = EDIT(Member, world, campaign_member(world, command->subject));
    member->chosen = !member->chosen;
}

static Err revive_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    const Member *member;
    TRY(find_member(view, command, &member, fault));
    if (member->fate == FATE_READY)
        return fault_because_of(fault, REASON_CREW_WELL, FILL_CREW(view, member->def));
    return stock_check(view, seat, &crew_def(view, member->def)->price, fault);
}

static void revive(World *world, int32_t seat, const Command *command)
{
    stock_pay(world, seat, &crew_def(world, command->subject)->price);
    EDIT(Member, world, campaign_member(world, command->subject))->fate = FATE_READY;
    campaign_raise(world, EVENT_CREW_REVIVED, command->subject, 0);
}

static void revive_label(const World *view, const Command *command, Label *label)
{
    label->cost = crew_def(view, command->subject)->price;
}

static void offer_members(const World *view, Command blank, Menu *menu, bool ready, bool chosen)
{
    EACH_ROW (Member, member, &view->state) {
        blank.subject = member->def;
        if (world_is_hub(view) && !member_leads(view, member) &&
            (member->fate == FATE_READY) == ready && member->chosen == chosen &&
            (!ready || planned_quest(view)))
            ARRAY_PUSH(*menu, blank);
    }
}

static void enlist_offer(const World *view, int32_t seat UNUSED, Command blank, Menu *menu)
{
    offer_members(view, blank, menu, true, false);
}

static void excuse_offer(const World *view, int32_t seat UNUSED, Command blank, Menu *menu)
{
    offer_members(view, blank, menu, true, true);
}

static void revive_offer(const World *view, int32_t seat UNUSED, Command blank, Menu *menu)
{
    offer_members(view, blank, menu, false, false);
}

static const CommandType commands[] = {
    {"enlist",
     {{"crew", SLOT_SUBJECT, SECTION_CREW}},
     .check = enlist_check,
     .apply = toggle,
     .offer = enlist_offer},
    {"excuse",
     {{"crew", SLOT_SUBJECT, SECTION_CREW}},
     .check = excuse_check,
     .apply = toggle,
     .offer = excuse_offer},
    {"revive",
     {{"crew", SLOT_SUBJECT, SECTION_CREW}},
     .check = revive_check,
     .apply = revive,
     .offer = revive_offer,
     .label = revive_label},
};

static void find_crew(World *world, const Impact *impact UNUSED, const Effect *effect)
{
    meet(world, effect->subject, FATE_FOUND);
}

static void recruit(World *world, const Impact *impact UNUSED, const Effect *effect)
{
    meet(world, effect->subject, FATE_READY);
}

static const EffectType effects[] = {
    {"find_crew", ONCE, find_crew, 0, "crew", SECTION_CREW,
     .doc = "The member is found, and can be revived. In a mission this takes a win to last."},
    {"recruit", ONCE, recruit, 0, "crew", SECTION_CREW,
     .doc = "The same, but a new member is ready without being revived."},
};

FUNCTION(has_met)
{
    return campaign_member(scope->world, arguments[0]) != NULL;
}

FUNCTION(ready)
{
    const Member *member = campaign_member(scope->world, arguments[0]);
    return member && member->fate == FATE_READY;
}

FUNCTION(along)
{
    return ready(scope, arguments) && campaign_member(scope->world, arguments[0])->chosen;
}

FUNCTION(companions)
{
    return count_companions(scope->world);
}

FUNCTION(crew_down)
{
    int32_t count = 0;
    EACH_ROW (Member, member, &scope->world->state)
        count += member->fate != FATE_READY;
    return count;
}

FUNCTION(crew_fallen)
{
    int32_t count = 0;
    EACH_ROW (Member, member, &scope->world->state)
        count += member->fate == FATE_FALLEN;
    return count;
}

static const Function functions[] = {
    {"has_met", has_met, 1, SECTION_CREW,
     .doc = "Whether the member has been found, or has joined."},
    {"ready", ready, 1, SECTION_CREW, .doc = "Whether the member is on their feet."},
    {"along", along, 1, SECTION_CREW, .doc = "Whether the member is ready, and chosen to go."},
    {"companions", companions, .doc = "How many are chosen to go with the leader."},
    {"crew_down", crew_down, .doc = "How many members wait to be revived."},
    {"crew_fallen", crew_fallen, .doc = "How many of those fell, and were not just found."},
};

const System crew_system = {
    .name = "crew",
    .commands = SLICE(commands),
    .effects = SLICE(effects),
    .functions = SLICE(functions),
    .on = {[EVENT_DIED] = on_died},
};
