#include "host/splits.h"

#include "sim/kernel/rules.h"

/* Those of one turn stay in the scenario's order. */
static void insert(Splits *splits, Split split)
{
    CHECK(splits->count < MAX_SPLITS);
    int32_t at = splits->count++;
    for (; at > 0 && splits->items[at - 1].turn > split.turn; at--)
        splits->items[at] = splits->items[at - 1];
    splits->items[at] = split;
}

Splits splits_of(const Sim *sim, int32_t team, const Journal *journal)
{
    Splits splits = {0};
    const Setup *setup = sim_setup(sim);
    EACH_ITEM (Ref, objective, DEF(setup->rules, scenarios, setup->scenario)->objectives) {
        int32_t turn = sim_turn_met(sim, team, *objective);
        int32_t entries = journal_count_before(journal, turn + 1);
        if (turn && entries)
            insert(&splits, (Split){rules_id(setup->rules, SECTION_OBJECTIVES, *objective), turn,
                                    entries - 1});
    }
    return splits;
}

int64_t split_time_ms(const Split *split, const Journal *journal, int64_t started_ms)
{
    return int64_max(1, journal->entries.items[split->entry].at_ms - started_ms);
}

void splits_write(const Splits *splits, const Journal *journal, int64_t started_ms, Buffer *out)
{
    put_array(out, (size_t)splits->count);
    EACH_ITEM (Split, split, *splits) {
        put_map(out, 3);
        put_text_at(out, "objective", split->objective);
        put_int_at(out, "turn", split->turn);
        put_int_or_nil_at(out, "time_ms",
                          started_ms ? split_time_ms(split, journal, started_ms) : 0);
    }
}
