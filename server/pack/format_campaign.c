#include "pack/format_campaign.h"

#include "pack/keys.h"

enum { MOST_PRICE = 1000000 };

#define HUB KEY(hub, "The hub of the campaign that it belongs to.", REF(SCENARIOS), REQUIRED)
#define OFFSET FORM_HEX, -MAX_MAP_SIDE, MAX_MAP_SIDE
#define SECTION_SPEC(name, doc) const Spec name##_spec = {#name, sizeof(T), SLICE(name##_keys), doc}

// clang-format off
#define T IslandDef
static const Key island_keys[] = {
    KEY(seed, "The seed of every mission there. Without one, each campaign has its own.",
        FORM_TEXT, 1, MAX_SEED_BYTES),
};
SECTION_SPEC(island, "A place that quests go to.");
#undef T

#define T LandingDef
static const Key landing_keys[] = {
    KEY(island, "Where it is.", REF(ISLANDS), REQUIRED),
    KEY(at, "Its offset from the map's centre.", OFFSET, REQUIRED),
    KEY_AS("if", condition, "It is offered only while this holds in the hub.", FORM_FORMULA),
};
SECTION_SPEC(landing, "A point at which a crew can land.");
#undef T

#define T QuestDef
static const Key quest_keys[] = {
    HUB,
    KEY(scenario, "The mission that is played.", REF(SCENARIOS), REQUIRED),
    KEY(island, "Where.", REF(ISLANDS), REQUIRED),
    KEY(needs, "It opens when all of these are done.", REF(QUESTS), LIST_OF(8)),
    KEY(excludes, "It closes when any of these is done.", REF(QUESTS), LIST_OF(8)),
    KEY_AS("if", condition, "It is open only while this holds in the hub.", FORM_FORMULA),
    KEY(repeats, "It stays open when it is done.", FORM_FLAG),
    KEY(keeps_map, "The next mission of its scenario begins on the map as this one leaves it, "
        "won or lost.", FORM_FLAG),
    KEY(companions, "How many of the crew can go with the leader.", INT(0, MAX_COMPANIONS), 2),
    KEY(landings, "Those of the island's that it offers. Without this, all.",
        REF(LANDINGS), LIST_OF(8)),
    KEY(takes, "All that the hub has of these goes along, and what is left comes home from a win.",
        REF(RESOURCES), LIST_OF(MAX_RESOURCES)),
    KEY(brings, "The mission starts with none of these, and what it has comes home from a win.",
        REF(RESOURCES), LIST_OF(MAX_RESOURCES)),
    KEY(outfit, "What happens in the mission as the leader lands.", EFFECTS),
    KEY(rewards, "What happens in the hub after each win.", EFFECTS),
};
SECTION_SPEC(quest, "A node of a campaign's graph.");
#undef T

#define T CrewDef
static const Key crew_keys[] = {
    HUB,
    KEY(piece, "The unit that it is, and that no other member or station is.",
        REF(PIECES), REQUIRED),
    KEY(leader, "It goes on every mission, and always wakes up at home.", FORM_FLAG),
    KEY(starts, "It is there from the start.", FORM_FLAG),
    KEY(price, "To revive it.", FORM_BY_ID, 0, MOST_PRICE, .section = SECTION_RESOURCES),
    KEY(at, "Where it waits in the hub, as an offset from the centre.", OFFSET),
};
SECTION_SPEC(crew, "Somebody who can go on a campaign's missions.");
#undef T

#define T StationDef
static const Key station_keys[] = {
    HUB,
    KEY(piece, "What stands there. No other station or member is of this kind.",
        REF(PIECES), REQUIRED),
    KEY(at, "Its offset from the map's centre.", OFFSET, REQUIRED),
    KEY(facing, "Its direction.", INT(0, HEX_DIRECTIONS - 1)),
    KEY(rolls, "It can be kicked, and then rolls so many tiles in its piece's mode.",
        INT(0, MAX_ROLL_TILES)),
    KEY_AS("if", condition, "It is there only while this holds.", FORM_FORMULA),
};
SECTION_SPEC(station, "Something that stands in a hub.");
#undef T

#define T EndingDef
static const Key ending_keys[] = {
    HUB,
    KEY_AS("if", condition, "It can be chosen while this holds.", FORM_FORMULA, REQUIRED),
    KEY(effects, "What happens in the hub when it is.", EFFECTS),
};
SECTION_SPEC(ending, "A way to finish a campaign.");
#undef T
// clang-format on
