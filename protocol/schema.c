#include "protocol/schema.h"

#define WORDS(Type, name) static const char *const name##_list[] = {
#define WORD(constant, text) text,
#define END_WORDS(Type, count) \
    NULL                       \
    }                          \
    ;
#include "schema/words.def"
#undef WORDS
#undef WORD
#undef END_WORDS

#define WORDS(Type, name) const Words name##_words = {#Type, name##_list};
#define WORD(constant, text)
#define END_WORDS(Type, count)
#include "schema/words.def"
#undef WORDS
#undef WORD
#undef END_WORDS

#define TABLE(Type, name, ...)                                                       \
    _Static_assert(sizeof(Type) <= MAX_ROW_SLOTS * sizeof(int32_t), "row too wide"); \
    static const FieldInfo name##_fields[] = {
#define FIELD(name, tag, type, count, min, max, section, words, audience, doc) \
    {#name, tag, FIELD_##type, count, min, max, SECTION_##section, words, AUDIENCE_##audience, doc},
#define END_TABLE(Type) \
    {                   \
        NULL            \
    }                   \
    }                   \
    ;
#include "schema/expand_state.h"

const TableInfo table_info[TABLE_COUNT] = {
#define TABLE(Type, name, NAME, tag, limit, reach, doc) \
    {#Type, #name, tag, limit, REACH_##reach, sizeof(Type), name##_fields, doc},
#include "schema/expand_state.h"
};

const LayerInfo layer_info[LAYER_COUNT] = {
#define LAYER(name, NAME, tag, max, audience, doc) {#name, tag, max, AUDIENCE_##audience, doc},
#include "schema/expand_state.h"
};

const EventInfo event_info[EVENT_COUNT] = {
#define EVENT(NAME, name, tag, audience, subject, doc) \
    [tag] = {#name, AUDIENCE_##audience, SECTION_##subject, doc},
#include "schema/events.def"
#undef EVENT
};

const SectionInfo section_info[SECTION_COUNT] = {
    {NULL, 0},
#define SECTION(NAME, key, Def, limit) {#key, limit},
#include "schema/sections.def"
#undef SECTION
};

int32_t words_find(const Words *words, Bytes text)
{
    for (int32_t i = 0; words->items[i]; i++) {
        if (bytes_are(text, words->items[i]))
            return i;
    }
    return -1;
}

int32_t table_find_slot(TableId table, int32_t tag, const FieldInfo **field)
{
    int32_t slot = 1;
    for (*field = table_info[table].fields; (*field)->name; slot += (*field)++->slots) {
        if (tag >= (*field)->tag && tag < (*field)->tag + (*field)->slots)
            return slot + tag - (*field)->tag;
    }
    return 0;
}
