#include "pack/format.h"

#include <string.h>

#include "pack/format_campaign.h"
#include "pack/format_caves.h"
#include "pack/format_dialogue.h"
#include "pack/format_flocks.h"
#include "pack/format_home.h"
#include "pack/format_matter.h"
#include "pack/format_races.h"
#include "pack/format_travel.h"
#include "pack/keys.h"
#include "sim/kernel/setup.h"

enum { MILLION = 1000000, MOST_TURNS = 10000 };

#define AMOUNTS FORM_BY_ID, 0, MILLION, .section = SECTION_RESOURCES
#define RESISTANCES FORM_BY_ID, -1000, 100, .section = SECTION_ELEMENTS

static const char *const whom_words[] = {"targets", "self", "other", NULL};
static const char *const side_words[] = {"own", "wild", "neutral", NULL};
static const char *const each_words[] = {"event", "teams", "seats", NULL};
static const char *const role_words[] = {"match", "hub", "mission", NULL};
static const char *const class_words[] = {"unit", "building", "prop", NULL};
static const char *const shape_words[] = {"tile", "self",  "line",   "bolt", "arc",
                                          "cone", "blast", "recoil", NULL};

// clang-format off
#define T Effect
Spec format_effect(const EffectType *type, Key keys[MAX_EFFECT_KEYS])
{
    const struct {
        bool taken;
        Key key;
    } all[] = {
        {true, KEY_AS("if", condition, "It happens only where this holds.", FORM_FORMULA)},
        {type->subject_key, KEY_AS(type->subject_key, subject, "Which.",
            FORM_REF, .section = type->subject, REQUIRED)},
        {type->grain == PER_PIECE, KEY_AS("to", whom, "Those that were hit, the actor, or the "
            "event's `other`.", WORD(whom_words))},
        {type->takes & TAKES_AMOUNT, KEY(amount, "How much.", FORM_FORMULA, REQUIRED)},
        {type->takes & TAKES_ELEMENT, KEY(element, "What resists it.", REF(ELEMENTS))},
        {type->takes & TAKES_SPREAD, KEY(spread, "How far the amount may fall either side.",
            INT(0, MILLION))},
        {type->takes & TAKES_TURNS, KEY(turns, "How many rounds it lasts.", INT(0, 250))},
        {type->takes & TAKES_COLLISION, KEY(collision, "Damage for each tile that is denied.",
            INT(0, MILLION))},
        {type->takes & TAKES_SIDE, KEY(side, "Whose: the actor's, the wasps' or nobody's.",
            WORD(side_words))},
    };
    Spec spec = {type->name, sizeof(T), {keys, 0}, type->doc};
    for (int32_t i = 0; i < COUNT_OF(all); i++) {
        if (all[i].taken)
            keys[spec.keys.count++] = all[i].key;
    }
    return spec;
}
#undef T

#define T Trigger
#define TRIGGER_KEYS \
    KEY(on, "The event that it listens for.", FORM_EVENT, REQUIRED), \
    KEY_AS("if", condition, "It fires only if this holds. The target is the piece that the " \
        "event befell.", FORM_FORMULA), \
    KEY(effects, "What it does, at the event's tile.", EFFECTS, REQUIRED)
static const Key piece_trigger_keys[] = {TRIGGER_KEYS};
SPEC(piece_trigger, "Hears what befalls a piece of this kind, and what befalls everyone.");
static const Key trigger_keys[] = {
    TRIGGER_KEYS,
    KEY_AS("for", each, "On whose behalf it runs: whoever the event befell, or each team or "
        "seat in turn.", WORD(each_words)),
    KEY(once, "It fires only once, or once for each team or seat.", FORM_FLAG),
};
SPEC(trigger, "Hears every event.");
#undef T

static const Spec element_spec = {"element", sizeof(NameDef), .doc = "A sort of damage. It has no keys."};
static const Spec tag_spec = {"tag", sizeof(NameDef), .doc = "A label for pieces and terrains. It has no keys."};

#define T TallyDef
static const Key tally_keys[] = {
    KEY(kept, "In a campaign it goes along on missions, and comes home from those that are won.",
        FORM_FLAG),
};
SPEC(tally, "A number that triggers keep for a team.");
#undef T

#define T ActionDef
static const Key action_keys[] = {
    KEY(cost, "Resources that each use takes.", AMOUNTS),
    KEY(points, "Action points that it takes.", INT(0, 100), 1),
    KEY(ammo, "Shots that it takes.", INT(0, 1000)),
    KEY(cooldown, "Turns until the piece can use it again.", INT(0, 1000)),
    KEY(needs, "The topic that unlocks it.", REF(TOPICS)),
    KEY(shape, "What it covers. `self` is not aimed, and a `bolt` is a line that stops at the "
        "first piece. A `recoil` is aimed where the actor wants to go, and turns it the other way.",
        WORD(shape_words)),
    KEY(range, "How far away it can be aimed, and the length of a line or a cone.",
        INT(0, MAX_ACTION_RANGE), 1),
    KEY(radius, "Of a `blast`, or around `self`.", INT(0, MAX_ACTION_RADIUS)),
    KEY(angle, "The width of a cone, in degrees.", INT(0, 360), 60),
    KEY(falloff_percent, "Damage lost for each tile from the centre.", INT(0, 100)),
    KEY(least, "How far a `recoil` goes for its `points`.", INT(0, MAX_ACTION_RANGE)),
    KEY(charge, "Further points that a `recoil` can take. With all of them it goes its `range`.",
        INT(0, 100)),
    KEY(hits_portals, "It ends at a portal, and a line or a bolt hits that portal.", FORM_FLAG),
    KEY(sure, "It never misses.", FORM_FLAG),
    KEY(lobbed, "It needs no line of sight. Aimed at a portal, it flies on from the twin.", FORM_FLAG),
    KEY(clear_ground, "It needs a lit tile with nothing solid on it.", FORM_FLAG),
    KEY(aim, "It can be aimed only where this holds. The target is the solid piece there.",
        FORM_FORMULA),
    KEY(foe_worth, "For a piece that plays itself: what touching a foe is worth beyond the "
        "damage, in health.", INT(-1000, 1000)),
    KEY(friend_worth, "The same for touching a friend.", INT(-1000, 1000)),
    KEY(effects, "What it does to what it hits, friend or foe.", EFFECTS, REQUIRED),
};
SPEC(action, "An attack, a buff or a gadget, for a piece or a card.");
#undef T

#define T CardDef
static const Key card_keys[] = {
    KEY(action, "What it does. A card reaches any lit tile, and never misses.",
        REF(ACTIONS), REQUIRED),
    KEY(cooldown, "Turns from the draw until it can be played.", INT(0, 1000)),
    KEY(burns, "It can be played once a match.", FORM_FLAG),
};
SPEC(card, "One of the commander's actions.");
#undef T

#define T HintDef
static const Key hint_keys[] = {
    KEY_AS("if", condition, "It is given only while this holds in the player's view.",
        FORM_FORMULA),
    KEY_AS("do", command, "The command to suggest. It is given only while that is legal.",
        FORM_COMMAND, REQUIRED),
    KEY_AS("subject", subject_id, "What the command builds, raises or researches.", FORM_ID),
    KEY(solves, "It is given when a bot that solves rooms or mines would give its command next. "
        "The target of `if` is then the piece.", FORM_FLAG),
    KEY(before, "With `solves`: only for a move that leads up to this action.", REF(ACTIONS)),
};
SPEC(hint, "Advice for a player who has stalled.");
#undef T

#define T ModifierDef
static const Key modifier_keys[] = {
    KEY(tags, "On a team or on everyone, it changes only pieces with one of these.", FORM_TAGS),
    KEY(add, "Added to stats.", FORM_BY_STAT, -MILLION, MILLION),
    KEY(percent, "Percent added to stats, after every `add`.", FORM_BY_STAT, -100, 10000),
    KEY(resist, "Added to resistances.", RESISTANCES),
    KEY(per_size, "Every piece with one of its tags bears it once for each step that it has grown.",
        FORM_FLAG),
};
SPEC(modifier, "A change to stats.");
#undef T

#define T ObjectiveDef
static const Key objective_keys[] = {
    KEY(progress, "How far the team has come. Players are shown this.", FORM_FORMULA, REQUIRED),
    KEY(goal, "How far it has to come, and at least 1.", FORM_FORMULA),
    KEY(optional, "It is a split or a bonus, and not needed to win.", FORM_FLAG),
};
SPEC(objective, "Is met at the end of a round, and then stays met.");
#undef T

#define T OptionDef
static const Key option_keys[] = {
    KEY(choices, "In order. `option(id)` is the place of the one chosen.",
        FORM_ID, LIST_OF(16), REQUIRED),
    KEY_AS("default", usual_id, "One of the choices.", FORM_ID, REQUIRED),
};
SPEC(option, "A choice that is made when a match is created.");
#undef T

#define T JobsDef
static const Key jobs_keys[] = {
    KEY(slots, "Workers that it can employ.", INT(0, 16)),
    KEY(labour, "Work that it does each round with no workers.", INT(0, 10000)),
    KEY(reach, "How far its foragers range.", INT(0, MAX_ACTION_RADIUS)),
    KEY(profession, "The kind that its workers become.", REF(PIECES)),
    KEY(researches, "It is a laboratory.", FORM_FLAG),
};
SPEC(jobs, "The work that is done at a building.");
#undef T

#define T MindDef
static const Key mind_keys[] = {
    KEY(prey, "It goes out of its way for pieces with these tags, even neutral ones.", FORM_TAGS),
    KEY(search_turns, "How long it searches for a foe that it has lost.", INT(0, 1000), 3),
    KEY(retreat_percent, "It retreats when a blow takes its health down to this.", INT(0, 100)),
    KEY(retreat_turns, "How long it stays away.", INT(0, 1000), 2),
    KEY(strolls, "With no route to follow, it wanders near its post.", FORM_FLAG),
    KEY(pace, "The movement that it spends a round on patrol, or 0 for all that it has.",
        INT(0, 100)),
    KEY(sweep, "Sixths that it turns clockwise in a round in which it stands at its post.",
        INT(0, HEX_DIRECTIONS - 1)),
    KEY(keen, "It raises `noticed`, and even in a search it heeds a foe that crosses its cone.",
        FORM_FLAG),
};
SPEC(mind, "How a piece plays itself.");
#undef T

#define T PickupDef
static const Key pickup_keys[] = {
    KEY(action, "What the unit that takes it does on its own tile.", REF(ACTIONS)),
    KEY_AS("if", condition, "Only a unit for which this holds takes it.", FORM_FORMULA),
    KEY(reach, "How far from it that unit may be.", INT(0, MAX_PICKUP_REACH)),
};
SPEC(pickup, "Makes a prop something that units take as they pass.");
#undef T

#define T PrizeDef
static const Key prize_keys[] = {
    KEY(worth, "The `amount` of its `delivered` event. With 0 it is no prize.", INT(0, MILLION)),
    KEY(home, "The tag of the pieces to whose tile it must be brought.", REF(TAGS)),
    KEY(burden, "What is on the unit that carries it.", REF(MODIFIERS)),
};
SPEC(prize, "Makes a prop something that a player's unit carries home, one at a time.");
#undef T

#define T KindDef
static const Key piece_keys[] = {
    KEY(class, "What sort of piece.", WORD(class_words)),
    KEY(tags, "What modifiers, recipes, minds and formulas know it by.", FORM_TAGS),
    KEY(stats, "Its stats before modifiers.", FORM_BY_STAT),
    KEY(resist, "Percent of each element that it shrugs off. Below 0 is a weakness.", RESISTANCES),
    KEY(shape, "The offsets that a building covers, beginning with [0, 0].",
        FORM_HEX, -MAX_SHAPE_RADIUS, MAX_SHAPE_RADIUS, LIST_OF(MAX_SHAPE_TILES)),
    KEY(flight, "The offsets that its workers fly round.",
        FORM_HEX, -MAX_ACTION_RADIUS, MAX_ACTION_RADIUS, LIST_OF(16)),
    KEY(mode, "How a unit moves.", REF(MODES)),
    KEY(slight, "It shares its tile with others, and blocks nothing.", FORM_FLAG),
    KEY(opaque, "It blocks sight and bolts.", FORM_FLAG),
    KEY(portal, "On a wall, it leads to its owner's other piece of this kind.", FORM_FLAG),
    KEY(inert, "Nothing can hit it.", FORM_FLAG),
    KEY(worker, "It takes jobs, and no orders.", FORM_FLAG),
    KEY(soldier, "It answers a rally, and gives chase when on guard.", FORM_FLAG),
    KEY(vital, "A colony falls when it has no vital piece left.", FORM_FLAG),
    KEY(fuse_turns, "Rounds until it vanishes, or 0 for never.", INT(0, 1000)),
    KEY(actions, "What it can do.", REF(ACTIONS), LIST_OF(MAX_PIECE_ACTIONS)),
    KEY(triggers, "By name. They fire in the order of their names.",
        OBJECT(piece_trigger), NAMED_UP_TO(16)),
    KEY(cost, "To build it, upgrade to it or raise it.", AMOUNTS),
    KEY(dearer_percent, "Each of its kind that a colony has makes the next one this much dearer "
        "to build.", INT(0, 1000)),
    KEY(site_worth, "How good a tile is to build it on, for hints and bots.", FORM_FORMULA),
    KEY(stores, "Added to its colony's caps.", AMOUNTS),
    KEY(work, "Labour to build it, upgrade to it or raise it.", INT(1, MILLION), 1),
    KEY(needs, "The topic that unlocks it.", REF(TOPICS)),
    KEY(upgrade, "A building of the same shape that it can become.", REF(PIECES)),
    KEY(beside, "It must be built next to terrain with this tag.", REF(TAGS)),
    KEY(trains, "The units that it raises.", REF(PIECES), LIST_OF(32)),
    KEY(jobs, "The work that is done there.", OBJECT(jobs)),
    KEY(mind, "How it plays itself.", OBJECT(mind)),
    KEY(pickup, "What happens when it is picked up.", OBJECT(pickup)),
    KEY(energy, "What it does with charges.", OBJECT(energy)),
    KEY(holds, "How far from itself a prop holds up the roof.", INT(0, MAX_ROOF_SPAN)),
    KEY(prize, "What it is worth when it is carried home.", OBJECT(prize)),
    KEY(flock, "How it flies among its own kind.", OBJECT(flock)),
    KEY(racer, "It drifts and is steered, and takes no orders. `speed` is its top speed.",
        FORM_FLAG),
    KEY(racing, "What it does to racers on its tile.", OBJECT(surface)),
};
SPEC(piece, "A kind of unit, building or prop.");
#undef T

#define PATCH_HEX FORM_HEX, -2 * MAX_MAP_SIDE, 2 * MAX_MAP_SIDE

#define T LegendDef
static const Key legend_keys[] = {
    KEY(terrain, "The tile's terrain.", REF(TERRAINS), REQUIRED),
    KEY(height, "Its height.", INT(0, 15), 1),
    KEY(flowers, "Loads in its flowers.", INT(0, 255)),
    KEY(matter, "Measures of each material on it.", MEASURES),
    KEY(roof, "The rock that was dug out here, whose roof can fall.", REF(TERRAINS)),
};
SPEC(legend, "What one mark stands for.");
#undef T

#define T FigureDef
static const Key figure_keys[] = {
    KEY(kind, "What it is.", REF(PIECES), REQUIRED),
    KEY(at, "Its tile, counted like `origin`.", PATCH_HEX, REQUIRED),
    KEY(facing, "Its direction.", INT(0, HEX_DIRECTIONS - 1)),
    KEY(side, "`own` is the seat whose start or patch this is. In a feature it is the wasps.",
        WORD(side_words)),
    KEY(route, "The waypoints of its patrol.", PATCH_HEX, LIST_OF(MAX_WAYPOINTS)),
    KEY(charges, "Charges that it starts with.", INT(0, MAX_CHARGES)),
    KEY(wire, "The offset from it to the container that it is wired to.", PATCH_HEX),
};
SPEC(figure, "A piece in a prefab. It is left out where it does not fit.");
#undef T

#define T PrefabDef
static const Key prefab_keys[] = {
    KEY(legend, "By mark, which is one printable ASCII character.",
        OBJECT(legend), NAMED_UP_TO(94)),
    KEY(rows, "The mark in column x of row r, both from 0, is the tile [(x - r) / 2, r]. A "
        "space leaves the ground as it is.",
        FORM_TEXT, 0, 3 * MAX_MAP_SIDE, LIST_OF(MAX_MAP_SIDE)),
    KEY(origin, "The tile that is put at the chosen place, and about which it turns.", PATCH_HEX),
    KEY(pieces, "What stands on it.", OBJECT(figure), LIST_OF(4096)),
};
SPEC(prefab, "An authored patch of terrain and pieces.");
#undef T

#define T StepDef
static const Key step_keys[] = {
    KEY(station, "The tag of the buildings that do it.", REF(TAGS), REQUIRED),
    KEY(work, "Labour for one batch.", INT(1, MILLION), 1, REQUIRED),
    KEY(takes, "From the colony's stock, for each batch.", AMOUNTS),
    KEY(gives, "To the colony's stock, for each batch.", AMOUNTS),
    KEY(forages, "Each batch takes a load from flowers within the station's reach.", FORM_FLAG),
};
SPEC(step, "One step of a recipe.");
#undef T

#define T RecipeDef
static const Key recipe_keys[] = {
    KEY(steps, "In order. Each takes a batch from the one before.",
        OBJECT(step), LIST_OF(MAX_RECIPE_STEPS), REQUIRED),
    KEY(backlog, "Batches that can wait between two steps.", INT(1, 1000), 4),
};
SPEC(recipe, "A chain of work.");
#undef T

#define T ResourceDef
static const Key resource_keys[] = {
    KEY(start, "What each colony starts with.", INT(0, MILLION)),
    KEY(cap, "What it can store with no buildings.", INT(0, MILLION)),
    KEY(drain, "What it loses each round.", INT(0, MILLION)),
    KEY(food, "The bees' upkeep is paid in this.", FORM_FLAG),
    KEY(warning_turns, "Rounds of hunger before it takes a bee.", INT(0, 99), 3),
};
SPEC(resource, "Something that a colony stores.");
#undef T

#define T ScoreDef
static const Key score_keys[] = {
    KEY(points, "What it is worth now. Players are shown this.", FORM_FORMULA, REQUIRED),
};
SPEC(score, "One line of a team's score.");
#undef T

#define T SeasonDef
static const Key season_keys[] = {
    KEY(modifier, "What is on everyone while it lasts.", REF(MODIFIERS)),
    KEY(temperature, "Of the air, in degrees.", INT(-100, 100), MILD_DEGREES),
};
SPEC(season, "A part of the year.");
#undef T

#define T TerrainDef
static const Key terrain_keys[] = {
    KEY(tags, "What paints, buildings and formulas know it by.", FORM_TAGS),
    KEY(cost, "Movement to enter it, by mode. A mode that is left out cannot.",
        FORM_BY_ID, 1, 100, .section = SECTION_MODES),
    KEY(opaque, "It blocks sight and bolts.", FORM_FLAG),
    KEY(gap, "A mode that jumps can cross one tile of it.", FORM_FLAG),
    KEY(pit, "It is a gap this many steps deep, and what is thrown onto it falls in.", INT(0, 1000)),
    KEY(enter, "What it does to a piece that comes onto it, unless that is aloft.", EFFECTS),
    KEY(firm, "It can be built on.", FORM_FLAG),
    KEY(fertile, "Flowers grow on it.", FORM_FLAG),
    KEY(perennial, "Its flowers come back every day.", FORM_FLAG),
    KEY(effects, "What it does each round to a piece that stands on it.", EFFECTS),
    KEY(temperature, "The degrees at which it holds its tile. 0 leaves it to the air.", DEGREES),
    KEY(conducts, "An element whose effects run through it, from tile to tile.", REF(ELEMENTS)),
    KEY(rock, "What digging it does.", OBJECT(rock)),
    KEY(racing, "What it does to racers.", OBJECT(surface)),
    KEY(hides, "The wild notice a piece on it only from the next tile.", FORM_FLAG),
};
SPEC(terrain, "A sort of ground.");
#undef T

#define T TopicDef
static const Key topic_keys[] = {
    KEY(cost, "Paid when it is queued.", AMOUNTS),
    KEY(work, "Labour that finishes it.", INT(1, MILLION), 1, REQUIRED),
    KEY(needs, "Its prerequisites.", REF(TOPICS), LIST_OF(8)),
    KEY(excludes, "A team can have this or those, and never both.", REF(TOPICS), LIST_OF(8)),
    KEY(effects, "What it grants. Pieces and actions name it in their own `needs`.", EFFECTS),
};
SPEC(topic, "Something to research.");
#undef T

#define T PaintDef
static const Key paint_keys[] = {
    KEY(outline, "It paints the tiles where this is below 0, or all of them.", FORM_FORMULA),
    KEY(over, "It paints only terrain with one of these tags.", FORM_TAGS),
    KEY(terrain, "The terrain to lay.", REF(TERRAINS)),
    KEY(height, "The height to set.", FORM_FORMULA),
    KEY(flowers, "The loads of flowers to set.", FORM_FORMULA),
    KEY(material, "What to pour.", REF(MATERIALS)),
    KEY(depth, "Measures of it to add, or with less than 0 to take away.", FORM_FORMULA),
    KEY(buried, "The terrain is hidden in rock, and is not laid anywhere else.", FORM_FLAG),
};
SPEC(paint, "One coat of a map.");
#undef T

#define T FeatureDef
static const Key feature_keys[] = {
    KEY(prefab, "What to scatter.", REF(PREFABS), REQUIRED),
    KEY(count, "How many, up to 64.", FORM_FORMULA, REQUIRED),
    KEY(outline, "Where its origin may be. Without one, any tile that every mode can enter.",
        FORM_FORMULA),
    KEY(apart, "The distance that it tries to keep from starts and other features.",
        INT(0, MAX_MAP_SIDE)),
    KEY(buried, "It is a cave: rock hides its ground and pieces until it is dug into.", FORM_FLAG),
};
SPEC(feature, "A prefab that the seed places and turns.");
#undef T

#define T MapDef
static const Key map_keys[] = {
    KEY(width, "In tiles.", INT(1, MAX_MAP_SIDE), 1, REQUIRED),
    KEY(height, "In tiles.", INT(1, MAX_MAP_SIDE), 1, REQUIRED),
    KEY(paints, "In order. The first lays a terrain everywhere.",
        OBJECT(paint), LIST_OF(32), REQUIRED),
    KEY(patch, "A prefab to put at the centre, unturned. Its own pieces are seat 0's.",
        REF(PREFABS)),
    KEY(start, "The prefab that each seat starts with, turned to face the centre.", REF(PREFABS)),
    KEY(start_distance, "The radius of the ring on which the starts are spaced.", FORM_FORMULA),
    KEY(features, "In order.", OBJECT(feature), LIST_OF(16)),
    KEY(road, "The terrain that is laid where a start, a feature or a shore is cut off from the"
        " centre.", REF(TERRAINS)),
};
SPEC(map, "How the seed makes a map.");
#undef T

#define T ColonyDef
static const Key colony_keys[] = {
    KEY(resources, "The only ones that it starts with and can store. Without this, all.",
        REF(RESOURCES), LIST_OF(MAX_RESOURCES)),
    KEY(caps, "In place of a resource's own `cap`, and the most that it takes of its "
        "`start`, where this is not 0.", AMOUNTS),
    KEY(stock, "Added to each resource's `start`.", AMOUNTS),
    KEY(worker, "The kind of a worker with no job.", REF(PIECES)),
    KEY(builder, "The kind of a worker on a building site.", REF(PIECES)),
    KEY(builders, "How many work on one site.", INT(0, 16), 2),
    KEY(site_labour, "Work that gets done on a site each round with no builders.", INT(0, 10000)),
    KEY(build_reach, "How far from its queen and finished buildings a colony can build.",
        INT(0, MAX_ACTION_RANGE), 3),
    KEY(refund_percent, "What comes back from a demolition, or from a task cancelled after its "
        "turn.", INT(0, 100), 50),
    KEY(gift, "The size of the gifts that a menu offers.", INT(0, MILLION), 10),
    KEY(shift_turns, "How long a worker works before it chooses again.", INT(1, 1000), 6),
    KEY(work_percent, "The chance that it then chooses work.", INT(0, 100), 80),
    KEY(home_percent, "The chance that it chooses home. Otherwise it visits any building.",
        INT(0, 100), 15),
    KEY(deck, "The cards that each seat starts with. They may repeat.", REF(CARDS), LIST_OF(40)),
    KEY(hand, "How many it holds.", INT(0, 10), 3),
};
SPEC(colony, "How each seat's colony starts and runs.");
#undef T

#define T CalendarDef
static const Key calendar_keys[] = {
    KEY(day_turns, "Turns in a day, its night included. With 0 there is no calendar.",
        INT(0, 1000)),
    KEY(night_turns, "How many of them, at its end, are night.", INT(0, 1000)),
    KEY(season_days, "Days in a season. With 0 the first never ends.", INT(0, 1000)),
    KEY(seasons, "In order.", REF(SEASONS), LIST_OF(MAX_SEASONS_REF)),
    KEY(night, "What is on everyone at night.", REF(MODIFIERS)),
};
SPEC(calendar, "Days and seasons.");
#undef T

#define T MeadowDef
static const Key meadow_keys[] = {
    KEY(rule, "Such as B2/S34H for six neighbours, or B3/S23 for eight.", FORM_RULE),
    KEY(loads, "What a flower holds each morning. With 0 the meadow never steps.", INT(0, 255)),
    KEY(pollinate_percent, "The chance that a forager sows a tile next to the flower that it "
        "takes from.", INT(0, 100)),
};
SPEC(meadow, "How flowers live and die.");
#undef T

#define T SquadDef
static const Key squad_keys[] = {
    KEY(kind, "A unit.", REF(PIECES), REQUIRED),
    KEY(count, "How many, up to 200.", FORM_FORMULA, REQUIRED),
};
SPEC(squad, "A wave's wasps of one kind.");
#undef T

#define T WaveDef
static const Key wave_keys[] = {
    KEY(date, "When it lands.", INT(2, MOST_TURNS), 2, REQUIRED),
    KEY(squads, "The first land nearest to the shore.", OBJECT(squad), LIST_OF(16), REQUIRED),
};
SPEC(wave, "One landing of wasps.");
#undef T

#define T ScenarioDef
static const Key scenario_keys[] = {
    KEY(order, "Its place in menus.", INT(0, 1000), 500),
    KEY(role, "A `hub` or a `mission` is a part of a campaign, and is in no lobby or board.",
        WORD(role_words)),
    KEY(min_seats, "The fewest seats.", INT(1, MAX_SEATS), 1),
    KEY(max_seats, "The most seats.", INT(1, MAX_SEATS), 1),
    KEY(turns, "The last date that is played.", INT(1, MOST_TURNS), 1, REQUIRED),
    KEY(featured_seed, "The seed of its usual board.", FORM_TEXT, 1, MAX_SEED_BYTES, REQUIRED),
    KEY(contest, "Its seats form two teams or more, unless there is only one.", FORM_FLAG),
    KEY(fixed_layout, "Its map is the same on every seed, so it has set-seed boards only.", FORM_FLAG),
    KEY(sandbox, "It has the editor and endless resources, and is never ranked.", FORM_FLAG),
    KEY(options, "What can be chosen.", REF(OPTIONS), LIST_OF(MAX_OPTIONS)),
    KEY(fog_turns, "Rounds for which a tile stays lit after it was last seen.", INT(0, 250), 1),
    KEY(leash, "How far from its post a soldier on guard goes for a foe.", INT(0, MAX_SIGHT), 5),
    KEY(map, "Its map.", OBJECT(map), REQUIRED),
    KEY(colony, "Its colonies.", OBJECT(colony)),
    KEY(calendar, "Its calendar.", OBJECT(calendar)),
    KEY(meadow, "Its meadow.", OBJECT(meadow)),
    KEY(race, "Its race.", OBJECT(race)),
    KEY(cones, "Players are shown the very tiles that the wild in their sight watch.", FORM_FLAG),
    KEY(waves, "In the order of their dates.", OBJECT(wave), LIST_OF(100)),
    KEY(builds, "The buildings on offer.", REF(PIECES), LIST_OF(64)),
    KEY(topics, "The research on offer.", REF(TOPICS), LIST_OF(MAX_TOPICS_REF)),
    KEY(objectives, "A team wins when it has met all that are not optional.",
        REF(OBJECTIVES), LIST_OF(32)),
    KEY(scores, "The lines of the score.", REF(SCORES), LIST_OF(32)),
    KEY(hints, "The first that holds is given.", REF(HINTS), LIST_OF(32)),
    KEY(triggers, "By name. They fire in the order of their names.",
        OBJECT(trigger), NAMED_UP_TO(256)),
    KEY(rooms, "Puzzles that take the map one after another.", OBJECT(room), LIST_OF(MAX_ROOMS)),
};
SPEC(scenario, "A game that can be played.");
#undef T
// clang-format on

const Spec *const section_specs[SECTION_COUNT] = {
    [SECTION_ACTIONS] = &action_spec,
    [SECTION_BARGAINS] = &bargain_spec,
    [SECTION_CARDS] = &card_spec,
    [SECTION_CHANNELS] = &channel_spec,
    [SECTION_CHORES] = &chore_spec,
    [SECTION_CREW] = &crew_spec,
    [SECTION_DIALOGUES] = &format_dialogue_spec,
    [SECTION_ELEMENTS] = &element_spec,
    [SECTION_ENDINGS] = &ending_spec,
    [SECTION_HINTS] = &hint_spec,
    [SECTION_INGREDIENTS] = &ingredient_spec,
    [SECTION_ISLANDS] = &island_spec,
    [SECTION_LANDINGS] = &landing_spec,
    [SECTION_LETTERS] = &letter_spec,
    [SECTION_MATERIALS] = &material_spec,
    [SECTION_MEALS] = &meal_spec,
    [SECTION_MODES] = &format_mode_spec,
    [SECTION_MODIFIERS] = &modifier_spec,
    [SECTION_OBJECTIVES] = &objective_spec,
    [SECTION_OPTIONS] = &option_spec,
    [SECTION_PIECES] = &piece_spec,
    [SECTION_PREFABS] = &prefab_spec,
    [SECTION_QUESTS] = &quest_spec,
    [SECTION_REACTIONS] = &reaction_spec,
    [SECTION_RECIPES] = &recipe_spec,
    [SECTION_RESOURCES] = &resource_spec,
    [SECTION_SCENARIOS] = &scenario_spec,
    [SECTION_SCORES] = &score_spec,
    [SECTION_SEASONS] = &season_spec,
    [SECTION_SIGNALS] = &format_signal_spec,
    [SECTION_SPEAKERS] = &format_speaker_spec,
    [SECTION_STATIONS] = &station_spec,
    [SECTION_STRETCHES] = &stretch_spec,
    [SECTION_TAGS] = &tag_spec,
    [SECTION_TALLIES] = &tally_spec,
    [SECTION_TERRAINS] = &terrain_spec,
    [SECTION_THEMES] = &theme_spec,
    [SECTION_TOPICS] = &topic_spec,
    [SECTION_TRACKS] = &track_spec,
    [SECTION_WARES] = &ware_spec,
};

bool format_is_id(const char *text)
{
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789-_");
    return text[0] >= 'a' && text[0] <= 'z' && !text[length] && length <= MAX_ID_BYTES;
}
