/* A pack's rules, compiled. server/pack fills these in and checks them, so the sim trusts every Ref
 * and range here. What each key means is in server/pack/format.c, which the JSON Schema repeats. */
#ifndef SKEP_SIM_KERNEL_RULES_H
#define SKEP_SIM_KERNEL_RULES_H

#include "protocol/schema.h"
#include "sim/kernel/rules_dialogue.h"
#include "sim/kernel/rules_matter.h"
#include "sim/kernel/rules_travel.h"

/* The newest way of computing that this build knows. A pack names the one that it was made for.
 * The fuel that a rule burns is part of how it computes. */
enum { ENGINE_VERSION = 1 };

enum {
    MAX_ACTION_RANGE = 16,
    MAX_ACTION_RADIUS = 8,
    MAX_SHAPE_RADIUS = 2,
    MAX_SHAPE_TILES = 19,
    MAX_RECIPE_STEPS = 8,
    MAX_PICKUP_REACH = 1,
    MAX_ROOF_SPAN = 3,
    MAX_MODES = MAX_MODES_REF,
};

typedef struct CommandType CommandType;
typedef struct EffectType EffectType;
typedef struct Formula Formula; /* always by pointer, which is NULL where none was given */

typedef SLICE_OF(Ref) Refs;
typedef SLICE_OF(Hex) Hexes;
typedef const char *Text;
typedef SLICE_OF(Text) Texts;

/* A set of tags: bit i is the entry with Ref i + 1. */
typedef uint64_t Tags;

static inline Tags tag_bit(Ref tag)
{
    return tag ? (Tags)1 << (tag - 1) : 0;
}

/* So much of each resource, laid out like Seat.stock. */
typedef struct Amounts {
    int32_t of[MAX_RESOURCES];
} Amounts;

typedef enum Stat {
#define STAT(name, ...) STAT_##name,
#include "schema/expand_state.h"
    STAT_COUNT
} Stat;

/* Which piece an effect befalls. */
typedef enum Whom { WHOM_TARGETS, WHOM_SELF, WHOM_OTHER } Whom;
/* Whose a new piece is. */
typedef enum Side { SIDE_OWN, SIDE_WILD, SIDE_NEUTRAL } Side;

/* Its type says which of these it takes. */
typedef struct Effect {
    const EffectType *type;
    const Formula *condition, *amount;
    Ref subject, element;
    int32_t spread, turns, collision;
    Whom whom;
    Side side;
} Effect;
typedef SLICE_OF(Effect) Effects;

/* For whom a scenario's trigger runs: whoever the event befell, or each team or seat in turn. */
typedef enum Each { FOR_EVENT, FOR_TEAMS, FOR_SEATS } Each;

typedef struct Trigger {
    Text id;
    EventType on;
    const Formula *condition;
    Each each;
    bool once;
    Effects effects;
} Trigger;
typedef SLICE_OF(Trigger) Triggers;

#include "sim/kernel/rules_flocks.h"
#include "sim/kernel/rules_races.h"

/* Every entry of a section begins with its id. */
typedef struct NameDef {
    Text id;
} NameDef;

typedef struct TallyDef {
    Text id;
    bool kept;
} TallyDef;

typedef enum Shape {
    SHAPE_TILE,
    SHAPE_SELF, /* not aimed: the disc around the actor */
    SHAPE_LINE,
    SHAPE_BOLT, /* a line that ends at the first thing that it meets */
    SHAPE_ARC,
    SHAPE_CONE,
    SHAPE_BLAST,
    SHAPE_RECOIL, /* covers nothing: the actor turns its back on the tile, and charges */
} Shape;

typedef struct ActionDef {
    Text id;
    Amounts cost;
    int32_t points, ammo, cooldown;
    Ref needs;
    Shape shape;
    int32_t range, radius, angle, falloff_percent;
    int32_t least, charge;
    bool sure, lobbed, clear_ground, hits_portals;
    const Formula *aim;
    int32_t foe_worth, friend_worth;
    Effects effects;
} ActionDef;

typedef struct CardDef {
    Text id;
    Ref action;
    int32_t cooldown;
    bool burns;
} CardDef;

typedef struct HintDef {
    Text id;
    const Formula *condition;
    const CommandType *command;
    Text subject_id;
    Ref subject;
    bool solves;
    Ref before;
} HintDef;

typedef struct ModifierDef {
    Text id;
    Tags tags;
    int32_t add[STAT_COUNT], percent[STAT_COUNT], resist[MAX_ELEMENTS];
    bool per_size;
} ModifierDef;

typedef struct ObjectiveDef {
    Text id;
    const Formula *progress, *goal;
    bool optional;
} ObjectiveDef;

typedef struct OptionDef {
    Text id;
    Texts choices;
    Text usual_id;
    int32_t usual;
} OptionDef;

typedef enum Class { CLASS_UNIT, CLASS_BUILDING, CLASS_PROP } Class;

typedef struct JobsDef {
    int32_t slots, labour, reach;
    Ref profession;
    bool researches;
} JobsDef;

typedef struct MindDef {
    Tags prey;
    int32_t search_turns, retreat_percent, retreat_turns;
    int32_t pace, sweep;
    bool strolls, keen;
} MindDef;

typedef struct PrizeDef {
    int32_t worth;
    Ref home, burden;
} PrizeDef;

typedef struct PickupDef {
    Ref action;
    const Formula *condition;
    int32_t reach;
} PickupDef;

typedef struct EnergyDef {
    int32_t capacity, needs;
    bool solar;
    Ref spills;
    const Formula *seeks;
} EnergyDef;

typedef struct KindDef {
    Text id;
    Class class;
    Ref mode;
    bool portal, slight, opaque, inert, worker, soldier, vital;
    bool has_stores; /* any */
    Tags tags;
    Hexes shape, flight;
    Refs actions;
    Triggers triggers;
    int32_t stats[STAT_COUNT], resist[MAX_ELEMENTS];
    int32_t fuse_turns;
    Amounts cost, stores;
    int32_t dearer_percent;
    const Formula *site_worth;
    int32_t work;
    Ref needs, upgrade, beside;
    Refs trains;
    JobsDef jobs;
    MindDef mind;
    PickupDef pickup;
    EnergyDef energy;
    int32_t holds;
    PrizeDef prize;
    FlockDef flock;
    SurfaceDef racing;
    bool racer;
} KindDef;

typedef struct LegendDef {
    Text id; /* its mark: one character */
    Ref terrain;
    int32_t height, flowers;
    Measures matter;
    Ref roof;
} LegendDef;

typedef struct FigureDef {
    Ref kind;
    Hex at;
    int32_t facing;
    Side side;
    Hexes route;
    int32_t charges;
    Hex wire;
} FigureDef;

/* In `rows`, the mark at column x of row r is the tile ((x - r) / 2, r), less `origin`. */
typedef struct PrefabDef {
    Text id;
    SLICE_OF(LegendDef) legend;
    Texts rows;
    Hex origin;
    SLICE_OF(FigureDef) pieces;
} PrefabDef;

typedef struct StepDef {
    Ref station;
    int32_t work;
    Amounts takes, gives;
    bool forages;
} StepDef;

typedef struct RecipeDef {
    Text id;
    SLICE_OF(StepDef) steps;
    int32_t backlog;
} RecipeDef;

typedef struct ResourceDef {
    Text id;
    int32_t start, cap, drain, warning_turns;
    bool food;
} ResourceDef;

typedef struct ScoreDef {
    Text id;
    const Formula *points;
} ScoreDef;

typedef struct SeasonDef {
    Text id;
    Ref modifier;
    int32_t temperature;
} SeasonDef;

/* A terrain is rock if it has hardness. */
typedef struct RockDef {
    int32_t hardness, span;
    Ref leaves, hollow;
    Effects yields, collapse;
} RockDef;

typedef struct TerrainDef {
    Text id;
    Tags tags;
    int32_t cost[MAX_MODES]; /* 0 where a mode cannot enter */
    bool opaque, gap, firm, fertile, perennial;
    int32_t pit;
    Effects effects, enter;
    int32_t temperature;
    Ref conducts;
    RockDef rock;
    SurfaceDef racing;
    bool hides;
    ReactionSet reactions; /* those that can run on it */
    bool springs;          /* one of them takes nothing */
} TerrainDef;

typedef struct TopicDef {
    Text id;
    Amounts cost;
    int32_t work;
    Refs needs, excludes;
    Effects effects;
} TopicDef;

typedef struct PaintDef {
    Ref terrain;
    const Formula *outline, *height, *flowers;
    Tags over;
    Ref material;
    const Formula *depth;
    bool buried;
} PaintDef;

typedef struct FeatureDef {
    Ref prefab;
    const Formula *count, *outline;
    int32_t apart;
    bool buried;
} FeatureDef;

typedef struct MapDef {
    int32_t width, height;
    SLICE_OF(PaintDef) paints;
    Ref patch, road, start;
    const Formula *start_distance;
    SLICE_OF(FeatureDef) features;
} MapDef;

typedef struct ColonyDef {
    Refs resources; /* its `items` are NULL if the key was left out, which stands for all */
    Amounts stock, caps;
    Ref worker, builder;
    int32_t builders, site_labour, build_reach, refund_percent, gift;
    int32_t shift_turns, work_percent, home_percent;
    Refs deck;
    int32_t hand;
} ColonyDef;

typedef struct CalendarDef {
    int32_t day_turns, night_turns, season_days;
    Refs seasons;
    Ref night;
} CalendarDef;

/* A Life-like rule. Bit n of a mask stands for n live neighbours. */
typedef struct LifeRule {
    uint16_t born, survives;
    bool hexagonal;
} LifeRule;

typedef struct MeadowDef {
    LifeRule rule;
    int32_t loads, pollinate_percent;
} MeadowDef;

typedef struct SquadDef {
    Ref kind;
    const Formula *count;
} SquadDef;

typedef struct WaveDef {
    int32_t date;
    SLICE_OF(SquadDef) squads;
} WaveDef;

typedef struct RoomDef {
    Ref prefab;
    bool dark;
} RoomDef;

#include "sim/kernel/rules_campaign.h"
#include "sim/kernel/rules_home.h"

typedef struct ScenarioDef {
    Text id;
    int32_t order, min_seats, max_seats, turns;
    Text featured_seed;
    ScenarioRole role;
    bool contest, sandbox, fixed_layout;
    Refs options;
    int32_t fog_turns, leash;
    MapDef map;
    ColonyDef colony;
    CalendarDef calendar;
    MeadowDef meadow;
    RaceDef race;
    bool cones;
    SLICE_OF(WaveDef) waves;
    SLICE_OF(RoomDef) rooms;
    Refs builds, topics, objectives, scores, hints;
    Triggers triggers;
    bool hears[EVENT_COUNT]; /* by type: one of those triggers is on it */
} ScenarioDef;

typedef struct Rules {
    int32_t engine;
#define SECTION(NAME, key, Def, limit) SLICE_OF(Def) key;
#include "schema/sections.def"
#undef SECTION
    Strata strata;
    ReactionSet reactions_anywhere;
    bool conducted[MAX_ELEMENTS + 1]; /* by element: whether any terrain or material conducts it */
} Rules;

/* The entry that a Ref, which must not be 0, stands for: DEF(rules, pieces, piece->kind). */
#define DEF(rules, key, ref) (&(rules)->key.items[(ref)-1])
/* Loops over the Refs of a section. */
#define EACH_REF(ref, rules, key) for (Ref ref = 1; ref <= (rules)->key.count; ref++)

int32_t rules_count(const Rules *rules, Section section);
Text rules_id(const Rules *rules, Section section, Ref ref);
/* 0 if the section has no such id. */
Ref rules_find(const Rules *rules, Section section, Bytes id);

static inline bool refs_hold(Refs refs, Ref ref)
{
    EACH_ITEM (Ref, held, refs) {
        if (*held == ref)
            return true;
    }
    return false;
}

static inline bool amounts_any(const Amounts *amounts)
{
    int32_t any = 0;
    for (int32_t i = 0; i < MAX_RESOURCES; i++)
        any |= amounts->of[i];
    return any;
}

/* Each amount times share / whole, rounded down. */
Amounts amounts_share(const Amounts *amounts, int32_t share, int32_t whole);

typedef struct StatInfo {
    const char *name;
    int32_t min, max;
} StatInfo;
extern const StatInfo stat_info[STAT_COUNT];

#endif
