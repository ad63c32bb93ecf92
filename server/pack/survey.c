#include "pack/survey.h"

#include <jansson.h>
#include <string.h>

#include "sim/kernel/formula.h"
#include "sim/kernel/system.h"

extern const System arithmetic_system;

typedef enum Chance { NEVER, PERHAPS, SURELY } Chance;

typedef struct Range {
    int32_t least, most;
} Range;

typedef struct Search {
    const Rules *rules;
    Ref hub;
    const PackListener *listener;
    Survey survey;
    char won[MAX_QUESTS_REF + 1]; /* the state as text: '1' or '0' for each quest */
    Ref path[MAX_QUESTS_REF];     /* the order in which they were won */
    int32_t depth;
    json_t *chances; /* of finishing, by state */
    bool was_open[MAX_QUESTS_REF + 1], was_blamed[MAX_QUESTS_REF + 1];
    bool was_offered[MAX_ENDINGS_REF + 1];
} Search;

static bool is_won(const Search *search, Ref quest)
{
    return search->won[quest - 1] == '1';
}

static Chance chance_of(Range range)
{
    if (range.least > 0 || range.most < 0)
        return SURELY;
    return range.least == range.most ? NEVER : PERHAPS;
}

static Range range_of(Chance chance)
{
    return (Range){chance == SURELY, chance != NEVER};
}

static Chance both(Chance a, Chance b)
{
    return a < b ? a : b;
}

static Chance either(Chance a, Chance b)
{
    return a > b ? a : b;
}

/* These need no world. */
static bool is_arithmetic(const Function *function)
{
    EACH_ITEM (Function, known, arithmetic_system.functions) {
        if (known == function)
            return true;
    }
    return false;
}

static Range apply(const Function *function, const Range *ranges)
{
    if (strcmp(function->name, "&&") == 0)
        return range_of(both(chance_of(ranges[0]), chance_of(ranges[1])));
    if (strcmp(function->name, "||") == 0)
        return range_of(either(chance_of(ranges[0]), chance_of(ranges[1])));
    if (strcmp(function->name, "if") == 0 && chance_of(ranges[0]) != PERHAPS)
        return ranges[chance_of(ranges[0]) == SURELY ? 1 : 2];
    if (strcmp(function->name, "==") == 0 &&
        (ranges[0].most < ranges[1].least || ranges[1].most < ranges[0].least))
        return range_of(NEVER);
    bool is_known = is_arithmetic(function);
    int32_t arguments[MAX_PARAMETERS];
    for (int32_t i = 0; i < function->parameter_count; i++) {
        arguments[i] = ranges[i].least;
        is_known = is_known && ranges[i].least == ranges[i].most;
    }
    if (!is_known)
        return (Range){-MAX_AMOUNT, MAX_AMOUNT};
    int32_t value = int_clamp(function->evaluate(NULL, arguments), -MAX_AMOUNT, MAX_AMOUNT);
    return (Range){value, value};
}

static Range estimate(const Search *search, const Formula *formula)
{
    if (!formula)
        return (Range){0, 0};
    const Function *function = formula->function;
    if (!function)
        return (Range){formula->constant, formula->constant};
    if (strcmp(function->name, "quests_done") == 0)
        return (Range){search->depth, search->depth};
    if (strcmp(function->name, "done") == 0) {
        Ref quest = formula->arguments[0]->constant;
        int32_t most = DEF(search->rules, quests, quest)->repeats ? MAX_TURNS : 1;
        return is_won(search, quest) ? (Range){1, most} : (Range){0, 0};
    }
    Range ranges[MAX_PARAMETERS] = {0};
    for (int32_t i = 0; i < function->parameter_count; i++)
        ranges[i] = estimate(search, formula->arguments[i]);
    return apply(function, ranges);
}

static Chance holds(const Search *search, const Formula *condition)
{
    return condition ? chance_of(estimate(search, condition)) : SURELY;
}

static Chance can_win_first(const Search *search, Ref ref)
{
    const QuestDef *quest = DEF(search->rules, quests, ref);
    bool is_open = quest->hub == search->hub && !is_won(search, ref);
    EACH_ITEM (Ref, needed, quest->needs)
        is_open = is_open && is_won(search, *needed);
    EACH_ITEM (Ref, rival, quest->excludes)
        is_open = is_open && !is_won(search, *rival);
    return is_open ? holds(search, quest->condition) : NEVER;
}

static void complain(Search *search, const char *section, const char *id, const char *cause)
{
    Buffer line = {0};
    buffer_print(&line, "%s.%s: %s", section, id, cause);
    for (int32_t i = 0; i < search->depth; i++)
        buffer_print(&line, " %s%c", DEF(search->rules, quests, search->path[i])->id,
                     i + 1 < search->depth ? ',' : '.');
    buffer_append(&line, "", 1);
    search->listener->on_fault(search->listener->context, (const char *)line.data);
    search->survey.faults++;
    buffer_free(&line);
}

static void win(Search *search, Ref quest)
{
    search->won[quest - 1] = '1';
    search->path[search->depth++] = quest;
}

static void take_back(Search *search)
{
    search->won[search->path[--search->depth] - 1] = '0';
}

static void blame(Search *search, Ref quest)
{
    if (search->was_blamed[quest])
        return;
    search->was_blamed[quest] = true;
    win(search, quest);
    complain(search, "quests", DEF(search->rules, quests, quest)->id,
             "It is a dead end. No ending can be reached after winning");
    take_back(search);
}

static Chance can_conclude(Search *search)
{
    Chance best = NEVER;
    EACH_REF (ref, search->rules, endings) {
        const EndingDef *ending = DEF(search->rules, endings, ref);
        Chance chance = ending->hub == search->hub ? holds(search, ending->condition) : NEVER;
        search->was_offered[ref] |= chance != NEVER;
        best = either(best, chance);
    }
    return best;
}

/* The chance of finishing from the present state. A player may pass an ending by, so it goes on. */
static Chance explore(Search *search)
{
    const json_t *known = json_object_get(search->chances, search->won);
    if (known)
        return (Chance)json_integer_value(known);
    search->survey.gave_up |= search->survey.states == MAX_SURVEY_STATES;
    if (search->survey.gave_up)
        return PERHAPS;
    search->survey.states++;
    Chance best = can_conclude(search);
    bool is_fatal[MAX_QUESTS_REF + 1] = {0};
    EACH_REF (quest, search->rules, quests) {
        Chance open = can_win_first(search, quest);
        if (open == NEVER)
            continue;
        search->was_open[quest] = true;
        win(search, quest);
        Chance after = explore(search);
        take_back(search);
        is_fatal[quest] = after == NEVER;
        best = either(best, both(open, after));
    }
    EACH_REF (quest, search->rules, quests) {
        if (is_fatal[quest] && best != NEVER)
            blame(search, quest);
    }
    search->survey.sure_states += best == SURELY;
    json_object_set_new_nocheck(search->chances, search->won, json_integer(best));
    return best;
}

static void tell_unreached(Search *search)
{
    const Rules *rules = search->rules;
    EACH_REF (ref, rules, quests) {
        const QuestDef *quest = DEF(rules, quests, ref);
        if (quest->hub == search->hub && !search->was_open[ref])
            complain(search, "quests", quest->id, "No order of quests opens it.");
    }
    bool has_ending = false;
    EACH_REF (ref, rules, endings) {
        const EndingDef *ending = DEF(rules, endings, ref);
        has_ending |= ending->hub == search->hub;
        if (ending->hub == search->hub && !search->was_offered[ref])
            complain(search, "endings", ending->id, "No order of quests leads to it.");
    }
    if (!has_ending)
        complain(search, "scenarios", DEF(rules, scenarios, search->hub)->id, "It has no ending.");
}

static Survey survey_campaign(const Rules *rules, Ref hub, const PackListener *listener)
{
    Search search = {rules, hub, listener, .chances = json_object()};
    memset(search.won, '0', (size_t)rules->quests.count);
    (void)explore(&search);
    if (!search.survey.gave_up)
        tell_unreached(&search);
    json_decref(search.chances);
    return search.survey;
}

bool survey_campaigns(const Pack *pack, const PackListener *faults, SurveyListener *tell,
                      void *context)
{
    const Rules *rules = pack_rules(pack);
    bool is_sound = true;
    EACH_REF (hub, rules, scenarios) {
        if (DEF(rules, scenarios, hub)->role != ROLE_HUB)
            continue;
        Survey survey = survey_campaign(rules, hub, faults);
        if (survey.faults)
            is_sound = false;
        else
            tell(context, DEF(rules, scenarios, hub)->id, &survey);
    }
    return is_sound;
}
