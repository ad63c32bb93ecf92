/* A campaign's entries. rules.h includes this once it has declared what they are made of. */
#ifndef SKEP_SIM_KERNEL_RULES_CAMPAIGN_H
#define SKEP_SIM_KERNEL_RULES_CAMPAIGN_H

enum {
    MAX_COMPANIONS = 7,
    MAX_KEPT_MAP_SIDE = 64,
    MAX_KEPT_MAPS = 3, /* in one campaign */
};

typedef enum ScenarioRole { ROLE_MATCH, ROLE_HUB, ROLE_MISSION } ScenarioRole;

typedef struct IslandDef {
    Text id;
    Text seed;
} IslandDef;

typedef struct LandingDef {
    Text id;
    Ref island;
    Hex at;
    const Formula *condition;
} LandingDef;

typedef struct QuestDef {
    Text id;
    Ref hub, scenario, island;
    Refs needs, excludes;
    const Formula *condition;
    bool repeats, keeps_map;
    int32_t companions;
    Refs landings; /* empty for all of the island's */
    Refs takes, brings;
    Effects outfit, rewards;
} QuestDef;

typedef struct CrewDef {
    Text id;
    Ref hub, piece;
    bool leader, starts;
    Amounts price;
    Hex at;
} CrewDef;

typedef struct StationDef {
    Text id;
    Ref hub, piece;
    Hex at;
    int32_t facing, rolls;
    const Formula *condition;
} StationDef;

typedef struct EndingDef {
    Text id;
    Ref hub;
    const Formula *condition;
    Effects effects;
} EndingDef;

#endif
