#include "sim/kernel/setup.h"

#include <string.h>

#include "protocol/reason.h"
#include "protocol/text.h"
#include "sim/kernel/rules.h"

static const ScenarioDef *scenario_of(const Setup *setup)
{
    return DEF(setup->rules, scenarios, setup->scenario);
}

static const OptionDef *option_at(const Setup *setup, int32_t index)
{
    return DEF(setup->rules, options, scenario_of(setup)->options.items[index]);
}

/* Appends a word to the list in a message. A list that has no room for it ends in "others". */
static void list_word(char *list, size_t size, const char *word)
{
    static const char rest[] = " and others";
    size_t length = strlen(list);
    if (length >= strlen(rest) && strcmp(list + length - strlen(rest), rest) == 0)
        return;
    bool fits = length + strlen(", ") + strlen(word) + sizeof rest <= size;
    strncat(list, !fits ? rest : list[0] ? ", " : "", size - strlen(list) - 1);
    strncat(list, fits ? word : "", size - strlen(list) - 1);
}

Err setup_init(Setup *setup, const Rules *rules, Bytes scenario, Fault *fault)
{
    *setup = (Setup){.rules = rules, .scenario = rules_find(rules, SECTION_SCENARIOS, scenario)};
    if (!setup->scenario) {
        char known[160] = "";
        EACH_ITEM (ScenarioDef, def, rules->scenarios) {
            if (def->role != ROLE_MISSION)
                list_word(known, sizeof known, def->id);
        }
        return fault_set(fault, ERR_NO_SUCH_SCENARIO, "There is no scenario \"%.*s\". Try: %s.",
                         BYTES_ARG(scenario), known);
    }
    const ScenarioDef *def = scenario_of(setup);
    for (int32_t i = 0; i < def->options.count; i++)
        setup->options[i] = option_at(setup, i)->usual;
    TRY(setup_seed(setup, bytes_of(def->featured_seed), fault));
    return setup_seats(setup, def->min_seats, NULL, fault);
}

Err setup_seed(Setup *setup, Bytes seed, Fault *fault)
{
    if (seed.size == 0 || seed.size > MAX_SEED_BYTES || !text_is_plain(seed))
        return fault_plain(fault, ERR_BAD_SEED);
    memset(setup->seed, 0, sizeof setup->seed);
    memcpy(setup->seed, seed.data, seed.size);
    return ERR_NONE;
}

static Err choose(const OptionDef *option, Bytes choice, int32_t *chosen, Fault *fault)
{
    char known[160] = "";
    for (int32_t i = 0; i < option->choices.count; i++) {
        if (bytes_are(choice, option->choices.items[i])) {
            *chosen = i;
            return ERR_NONE;
        }
        list_word(known, sizeof known, option->choices.items[i]);
    }
    return fault_set(fault, ERR_BAD_OPTION, "The option \"%s\" must be one of: %s.", option->id,
                     known);
}

Err setup_option(Setup *setup, Bytes name, Bytes choice, Fault *fault)
{
    for (int32_t i = 0; i < scenario_of(setup)->options.count; i++) {
        if (bytes_are(name, option_at(setup, i)->id))
            return choose(option_at(setup, i), choice, &setup->options[i], fault);
    }
    return fault_set(fault, ERR_BAD_OPTION, "The scenario %s has no option \"%.*s\".",
                     setup_scenario_id(setup), BYTES_ARG(name));
}

Err setup_options(Setup *setup, const Value *options, Fault *fault)
{
    if (!wire_is_absent(options) && !wire_is_map(options))
        return fault_set(fault, ERR_BAD_OPTION, "The options must be a map.");
    Setup changed = *setup;
    for (size_t i = 0; i < wire_pairs(options); i++) {
        Bytes choice = {0};
        wire_text(wire_value(options, i), &choice);
        TRY(setup_option(&changed, wire_key(options, i), choice, fault));
    }
    *setup = changed;
    return ERR_NONE;
}

Err setup_seats(Setup *setup, int64_t count, const int32_t *teams, Fault *fault)
{
    const ScenarioDef *def = scenario_of(setup);
    if (count < def->min_seats || count > def->max_seats)
        return fault_because_of(fault, REASON_SEAT_COUNT, FILL_ENTRY(scenarios, def->id),
                                FILL_NUMBER(def->min_seats), FILL_NUMBER(def->max_seats));
    Setup changed = *setup;
    changed.seat_count = (int32_t)count;
    memset(changed.teams, 0, sizeof changed.teams);
    uint32_t used = 0;
    for (int32_t seat = 0; seat < count; seat++) {
        int32_t usual = def->contest ? seat : 0, team = teams ? teams[seat] : usual;
        if (team < 0 || team >= MAX_TEAMS)
            return fault_set(fault, ERR_BAD_SEATS, "A team is a number from 0 to %d.",
                             MAX_TEAMS - 1);
        changed.teams[seat] = team;
        used |= 1U << team;
    }
    if (used & (used + 1))
        return fault_because(fault, REASON_TEAM_GAP);
    if ((def->contest && count > 1) != (used > 1))
        return fault_because_of(fault, def->contest ? REASON_NEEDS_RIVALS : REASON_ONE_TEAM,
                                FILL_ENTRY(scenarios, def->id));
    *setup = changed;
    return ERR_NONE;
}

void setup_write_options(const Setup *setup, Buffer *out)
{
    Refs options = scenario_of(setup)->options;
    put_map(out, (size_t)options.count);
    EACH_REF (ref, setup->rules, options) {
        for (int32_t i = 0; i < options.count; i++) {
            const OptionDef *option = option_at(setup, i);
            if (options.items[i] == ref)
                put_text_at(out, option->id, option->choices.items[setup->options[i]]);
        }
    }
}

const char *setup_scenario_id(const Setup *setup)
{
    return scenario_of(setup)->id;
}

int32_t setup_team_count(const Setup *setup)
{
    int32_t count = 0;
    for (int32_t seat = 0; seat < setup->seat_count; seat++)
        count = int_max(count, setup->teams[seat] + 1);
    return count;
}

bool setup_is_ranked(const Setup *setup)
{
    return !scenario_of(setup)->sandbox && !setup_is_campaign(setup);
}

bool setup_is_shuffled(const Setup *setup)
{
    return !scenario_of(setup)->fixed_layout;
}

bool setup_is_campaign(const Setup *setup)
{
    return scenario_of(setup)->role != ROLE_MATCH;
}

bool setup_is_hub(const Setup *setup)
{
    return scenario_of(setup)->role == ROLE_HUB;
}
