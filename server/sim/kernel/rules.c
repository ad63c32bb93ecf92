#include "sim/kernel/rules.h"

const StatInfo stat_info[STAT_COUNT] = {
#define STAT(name, tag, min, max, ...) {#name, min, max},
#include "schema/expand_state.h"
};

typedef struct Entries {
    const char *first;
    size_t size;
    int32_t count;
} Entries;

static Entries entries_of(const Rules *rules, Section section)
{
    switch (section) {
#define SECTION(NAME, key, Def, limit) \
    case SECTION_##NAME:               \
        return (Entries){(const char *)rules->key.items, sizeof(Def), rules->key.count};
#include "schema/sections.def"
#undef SECTION
    default:
        return (Entries){0};
    }
}

int32_t rules_count(const Rules *rules, Section section)
{
    return entries_of(rules, section).count;
}

Text rules_id(const Rules *rules, Section section, Ref ref)
{
    Entries entries = entries_of(rules, section);
    CHECK(ref >= 1 && ref <= entries.count);
    return *(const Text *)(entries.first + entries.size * (size_t)(ref - 1));
}

Ref rules_find(const Rules *rules, Section section, Bytes id)
{
    Ref low = 1, high = rules_count(rules, section);
    while (low <= high) {
        Ref middle = (low + high) / 2;
        int order = bytes_compare(id, bytes_of(rules_id(rules, section, middle)));
        if (order == 0)
            return middle;
        if (order < 0)
            high = middle - 1;
        else
            low = middle + 1;
    }
    return 0;
}

Amounts amounts_share(const Amounts *amounts, int32_t share, int32_t whole)
{
    Amounts result;
    for (int32_t i = 0; i < MAX_RESOURCES; i++)
        result.of[i] = (int32_t)((int64_t)amounts->of[i] * share / whole);
    return result;
}
