/* What must hold between a campaign's entries. A Ref that had a fault of its own is zero here. */
#include "pack/loader.h"

static void require(Loader *loader, bool holds, const char *key, const char *sentence)
{
    size_t mark = loader_enter(loader, key);
    if (!holds)
        loader_fault(loader, "%s", sentence);
    loader_leave(loader, mark);
}

static bool has_role(const Loader *loader, Ref scenario, ScenarioRole role)
{
    const ScenarioDef *def = scenario ? DEF(&loader->pack->rules, scenarios, scenario) : NULL;
    return !def || def->role == role || loader_damage(loader, SECTION_SCENARIOS, def->id);
}

static void require_hub(Loader *loader, Ref hub)
{
    require(loader, has_role(loader, hub, ROLE_HUB), "hub", "That scenario's role is not `hub`.");
}

/* The hub knows its pieces by their kinds. */
static void require_own_kind(Loader *loader, Ref hub, Ref kind)
{
    const Rules *rules = &loader->pack->rules;
    int32_t users = 0;
    EACH_ITEM (CrewDef, crew, rules->crew)
        users += crew->hub == hub && crew->piece == kind;
    EACH_ITEM (StationDef, station, rules->stations)
        users += station->hub == hub && station->piece == kind;
    require(loader, users == 1 || !kind || !hub, "piece",
            "Another member or station of this hub is of the same kind.");
}

static void require_on_map(Loader *loader, Ref scenario, Hex offset, const char *key)
{
    const ScenarioDef *def = scenario ? DEF(&loader->pack->rules, scenarios, scenario) : NULL;
    if (!def || loader_damage(loader, SECTION_SCENARIOS, def->id))
        return;
    Extent extent = {def->map.width, def->map.height};
    size_t mark = loader_enter(loader, key);
    if (!extent_holds(extent, hex_add((Hex){extent.width / 2, extent.height / 2}, offset)))
        loader_fault(loader, "[%d, %d] from the centre is off the map of \"%s\".", offset.q,
                     offset.r, def->id);
    loader_leave(loader, mark);
}

static void check_crew(Loader *loader, const CrewDef *crew)
{
    require_hub(loader, crew->hub);
    require_own_kind(loader, crew->hub, crew->piece);
    require_on_map(loader, crew->hub, crew->at, "at");
    const KindDef *kind = crew->piece ? DEF(&loader->pack->rules, pieces, crew->piece) : NULL;
    if (!kind || loader_damage(loader, SECTION_PIECES, kind->id))
        return;
    require(loader, kind->class == CLASS_UNIT && kind->mode && !kind->worker, "piece",
            "This must be a unit with a mode, and no worker.");
    require(loader, kind->vital || !crew->leader, "piece", "A leader's piece must be vital.");
}

static void check_station(Loader *loader, const StationDef *station)
{
    require_hub(loader, station->hub);
    require_own_kind(loader, station->hub, station->piece);
    require_on_map(loader, station->hub, station->at, "at");
    const KindDef *kind = station->piece ? DEF(&loader->pack->rules, pieces, station->piece) : NULL;
    if (station->rolls && kind && !loader_damage(loader, SECTION_PIECES, kind->id))
        require(loader, kind->mode && !kind->shape.count && kind->class != CLASS_BUILDING, "piece",
                "What rolls needs a mode, covers one tile, and is no building.");
}

static void check_ending(Loader *loader, const EndingDef *ending)
{
    require_hub(loader, ending->hub);
}

static void check_landings(Loader *loader, const QuestDef *quest)
{
    const Rules *rules = &loader->pack->rules;
    bool has_one = false;
    EACH_REF (ref, rules, landings) {
        const LandingDef *landing = DEF(rules, landings, ref);
        bool is_listed = refs_hold(quest->landings, ref);
        if (loader_damage(loader, SECTION_LANDINGS, landing->id)) {
            has_one = true;
        } else if (landing->island != quest->island) {
            require(loader, !is_listed, "landings", "One of these is on another island.");
        } else if (is_listed || !quest->landings.count) {
            require_on_map(loader, quest->scenario, landing->at, "landings");
            has_one = has_one || !landing->condition;
        }
    }
    require(loader, has_one, "landings", "It needs a landing on its island that has no `if`.");
}

static void check_quest(Loader *loader, const QuestDef *quest)
{
    const Rules *rules = &loader->pack->rules;
    require_hub(loader, quest->hub);
    require(loader, has_role(loader, quest->scenario, ROLE_MISSION), "scenario",
            "That scenario's role is not `mission`.");
    if (loader_damage(loader, SECTION_QUESTS, quest->id))
        return;
    check_landings(loader, quest);
    const MapDef *map = &DEF(rules, scenarios, quest->scenario)->map;
    require(loader, !quest->keeps_map || int_max(map->width, map->height) <= MAX_KEPT_MAP_SIDE,
            "keeps_map", "A map that is kept is at most 64 tiles each way.");
}

static int32_t count_kept_maps(const Rules *rules, Ref hub)
{
    bool is_kept[MAX_SCENARIOS_REF + 1] = {0};
    int32_t count = 0;
    EACH_ITEM (QuestDef, quest, rules->quests) {
        if (quest->hub == hub && quest->keeps_map && !is_kept[quest->scenario]) {
            is_kept[quest->scenario] = true;
            count++;
        }
    }
    return count;
}

static void check_role(Loader *loader, const ScenarioDef *scenario)
{
    const Rules *rules = &loader->pack->rules;
    require(loader,
            scenario->role == ROLE_MATCH || (scenario->max_seats == 1 && !scenario->sandbox),
            "role", "A hub or a mission has one seat, and is no sandbox.");
    if (scenario->role != ROLE_HUB)
        return;
    Ref hub = (Ref)(scenario - rules->scenarios.items) + 1;
    int32_t leaders = 0;
    bool is_unsure = loader->unread_ids;
    EACH_ITEM (CrewDef, crew, rules->crew) {
        leaders += crew->hub == hub && crew->leader;
        is_unsure = is_unsure || loader_damage(loader, SECTION_CREW, crew->id);
    }
    require(loader, leaders == 1 || is_unsure, "role", "A hub needs exactly one leader in `crew`.");
    require(loader, !scenario->objectives.count, "objectives",
            "A hub has `endings` in place of objectives.");
    require(loader, count_kept_maps(rules, hub) <= MAX_KEPT_MAPS, "role",
            "Its quests keep the maps of more than 3 scenarios.");
}

static void check_meal(Loader *loader, const MealDef *meal)
{
    bool is_used[MAX_CHORES_REF + 1] = {0};
    EACH_ITEM (Ref, ingredient, meal->needs) {
        Ref chore = *ingredient ? DEF(&loader->pack->rules, ingredients, *ingredient)->chore : 0;
        require(loader, !chore || !is_used[chore], "needs",
                "Two of these are for the same chore, which takes only one.");
        is_used[chore] = true;
    }
}

/* For an entry whose only tie to the rest is its `hub`. */
#define CHECK_HUB(loader, entry) require_hub(loader, (entry)->hub)

void loader_check_campaigns(Loader *loader)
{
    const Rules *rules = &loader->pack->rules;
    CHECK_EACH(CREW, crew, check_crew)
    CHECK_EACH(ENDINGS, endings, check_ending)
    CHECK_EACH(QUESTS, quests, check_quest)
    CHECK_EACH(SCENARIOS, scenarios, check_role)
    CHECK_EACH(STATIONS, stations, check_station)
    CHECK_EACH(BARGAINS, bargains, CHECK_HUB)
    CHECK_EACH(CHANNELS, channels, CHECK_HUB)
    CHECK_EACH(CHORES, chores, CHECK_HUB)
    CHECK_EACH(LETTERS, letters, CHECK_HUB)
    CHECK_EACH(MEALS, meals, check_meal)
    CHECK_EACH(WARES, wares, CHECK_HUB)
}
