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

/* Each list is in a function, since that is the only scope in which a field can name its row. */
#define TABLE(Type, name, ...)                  \
    static const FieldInfo *name##_fields(void) \
    {                                           \
        typedef Type Row;                       \
        static const FieldInfo fields[] = {
#define FIELD(name, tag, type, count, min, max, section, words, audience, doc) \
    {#name,                                                                    \
     tag,                                                                      \
     FIELD_##type,                                                             \
     count,                                                                    \
     min,                                                                      \
     max,                                                                      \
     SECTION_##section,                                                        \
     words,                                                                    \
     AUDIENCE_##audience,                                                      \
     doc,                                                                      \
     offsetof(Row, name),                                                      \
     sizeof((Row *)0)->name / (count)},
#define END_TABLE(Type) \
    {                   \
        NULL            \
    }                   \
    }                   \
    ;                   \
    return fields;      \
    }
#include "schema/expand_state.h"

const FieldInfo *table_fields(TableId table)
{
    static const FieldInfo *(*const lists[TABLE_COUNT])(void) = {
#define TABLE(Type, name, ...) name##_fields,
#include "schema/expand_state.h"
    };
    return lists[table]();
}

const TableInfo table_info[TABLE_COUNT] = {
#define TABLE(Type, name, NAME, tag, limit, reach, doc) \
    {#Type, #name, tag, limit, REACH_##reach, sizeof(Type), doc},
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

const FieldInfo *table_find_field(TableId table, int32_t tag)
{
    EACH_FIELD (field, table) {
        if (tag < field->tag + field->slots)
            return tag >= field->tag ? field : NULL;
    }
    return NULL;
}
