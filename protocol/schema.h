/* The declarations under schema/, as C types and as tables that code can walk. */
#ifndef SKEP_PROTOCOL_SCHEMA_H
#define SKEP_PROTOCOL_SCHEMA_H

#include "protocol/hex.h"

/* An id is a serial number and an owner. Each owner counts its own, so an id says nothing about
 * what anyone else has made. */
typedef int32_t Id;
/* An entry of a pack's section, from 1. Zero means none. */
typedef int32_t Ref;

enum {
    NO_SEAT = -1,
    TEAM_WILD = MAX_TEAMS, /* the wasps */
    TEAM_NEUTRAL,          /* props that are on nobody's side */
    OWNER_STRANGER = 14,   /* in a view: another team's piece, under an id that this team gave it */
    OWNER_EVERYONE = 15,
    ID_OWNERS = 16,
    MAX_ID_SERIAL = INT32_MAX / ID_OWNERS,
    MAX_ID = INT32_MAX,
    MAX_SIGHT = 24,
};

static inline Id id_make(int32_t owner, int32_t serial)
{
    return serial * ID_OWNERS + owner;
}

static inline int32_t id_owner(Id id)
{
    return (int32_t)((uint32_t)id % ID_OWNERS);
}

typedef enum Section {
    SECTION_NONE,
#define SECTION(NAME, key, Def, limit) SECTION_##NAME,
#include "schema/sections.def"
#undef SECTION
    SECTION_COUNT
} Section;

enum {
#define SECTION(NAME, key, Def, limit) MAX_##NAME##_REF = (limit),
#include "schema/sections.def"
#undef SECTION
};

typedef struct Words {
    const char *name;
    const char *const *items; /* ends with NULL */
} Words;

#define WORDS(Type, name)            \
    extern const Words name##_words; \
    typedef enum Type {
#define WORD(constant, text) constant,
#define END_WORDS(Type, count) \
    count                      \
    }                          \
    Type;                      \
    enum { Type##_last = (count)-1 };
#include "schema/words.def"
#undef WORDS
#undef WORD
#undef END_WORDS

/* The narrowest signed type that holds a range. */
#define SLOT_TYPE(min, max)                                \
    __typeof__(__builtin_choose_expr(                      \
        (min) >= INT8_MIN && (max) <= INT8_MAX, (int8_t)0, \
        __builtin_choose_expr((min) >= INT16_MIN && (max) <= INT16_MAX, (int16_t)0, 0)))

/* The rows: Game, Team, Seat, Piece and so on. Each is an id, and then its fields. A slot has no
 * room beyond its range, so a value is clamped before it is stored, never after. */
#define MEMBER_ONE(name, count, min, max) SLOT_TYPE(min, max) name;
#define MEMBER_PIECE(name, count, min, max) Id name;
#define MEMBER_HEX(name, count, min, max) Hex name;
#define MEMBER_MANY(name, count, min, max) SLOT_TYPE(min, max) name[count];
#define TABLE(Type, ...)  \
    typedef struct Type { \
        Id id;
#define FIELD(name, tag, type, count, min, max, ...) MEMBER_##type(name, count, min, max)
#define END_TABLE(Type) \
    }                   \
    Type;
#include "schema/expand_state.h"

/* Room for a row of any table. */
typedef union AnyRow {
    Id id;
#define TABLE(Type, name, ...) Type name;
#include "schema/expand_state.h"
} AnyRow;

typedef enum TableId {
#define TABLE(Type, name, NAME, ...) TABLE_##NAME,
#include "schema/expand_state.h"
    TABLE_COUNT
} TableId;

/* Piece_table and the like, for macros that are given a row's type, and Piece_limit for its rows.
 */
enum {
#define TABLE(Type, name, NAME, tag, limit, ...) \
    Type##_table = TABLE_##NAME, Type##_limit = (limit),
#include "schema/expand_state.h"
};

typedef enum LayerId {
#define LAYER(name, NAME, ...) LAYER_##NAME,
#include "schema/expand_state.h"
    LAYER_COUNT
} LayerId;

typedef enum EventType {
    EVENT_NONE,
#define EVENT(NAME, name, tag, ...) EVENT_##NAME = (tag),
#include "schema/events.def"
#undef EVENT
    EVENT_COUNT
} EventType;

/* From the widest to the narrowest. */
typedef enum Audience {
    AUDIENCE_EVERYONE,
    AUDIENCE_WITNESSES,
    AUDIENCE_TEAM,
    AUDIENCE_SERVER,
} Audience;

typedef enum Reach { REACH_PUBLIC, REACH_OWNED, REACH_SIGHTED } Reach;
typedef enum FieldType { FIELD_ONE, FIELD_MANY, FIELD_HEX, FIELD_PIECE } FieldType;

typedef struct FieldInfo {
    const char *name; /* NULL ends a table's list */
    int32_t tag;
    FieldType type;
    int32_t slots, min, max;
    Section section;    /* what it refers to, if anything */
    const Words *words; /* what it enumerates, if anything */
    Audience audience;
    const char *doc;
    int32_t offset, width; /* in bytes: where it is in the row, and the size of a slot */
} FieldInfo;

typedef struct TableInfo {
    const char *type, *name;
    int32_t tag, limit;
    Reach reach;
    size_t row_size;
    const char *doc;
} TableInfo;

typedef struct LayerInfo {
    const char *name;
    int32_t tag, max;
    Audience audience;
    const char *doc;
} LayerInfo;

typedef struct EventInfo {
    const char *name; /* NULL where a tag is not in use */
    Audience audience;
    Section subject;
    const char *doc;
} EventInfo;

typedef struct SectionInfo {
    const char *name;
    int32_t limit;
} SectionInfo;

extern const TableInfo table_info[TABLE_COUNT];
extern const LayerInfo layer_info[LAYER_COUNT];
extern const EventInfo event_info[EVENT_COUNT];
extern const SectionInfo section_info[SECTION_COUNT];

/* The place of a word in its list, or -1. */
int32_t words_find(const Words *words, Bytes text);

/* A table's fields, in the order of their tags. */
const FieldInfo *table_fields(TableId table);
#define EACH_FIELD(field, table) \
    for (const FieldInfo *field = table_fields(table); field->name; field++)

/* The field of which a slot has this tag, or NULL. */
const FieldInfo *table_find_field(TableId table, int32_t tag);

/* A field's slots, counted from 0, for code that is the same for every table. */
static inline int32_t slot_get(const void *row, const FieldInfo *field, int32_t slot)
{
    const void *slots = (const char *)row + field->offset;
    return field->width == sizeof(int32_t)   ? ((const int32_t *)slots)[slot]
           : field->width == sizeof(int16_t) ? ((const int16_t *)slots)[slot]
                                             : ((const int8_t *)slots)[slot];
}

/* The value must be within the field's range. */
static inline void slot_set(void *row, const FieldInfo *field, int32_t slot, int32_t value)
{
    void *slots = (char *)row + field->offset;
    if (field->width == sizeof(int32_t))
        ((int32_t *)slots)[slot] = value;
    else if (field->width == sizeof(int16_t))
        ((int16_t *)slots)[slot] = (int16_t)value;
    else
        ((int8_t *)slots)[slot] = (int8_t)value;
}

#endif
