#include "sim/view/known.h"

#include <string.h>

static bool is_foreign(Id piece, int32_t team)
{
    return piece && id_owner(piece) != team;
}

static Id alias_of(const Knowing *knowing, Id piece)
{
    const Table *pieces = &knowing->world->state.tables[TABLE_PIECE];
    return fog_known_id(knowing->before ? table_get_before(pieces, piece)
                                        : table_get(pieces, piece),
                        knowing->team);
}

/* IF_PIECE_##type(code) keeps the code only for a field that names a piece. */
#define IF_PIECE_PIECE(...) __VA_ARGS__
#define IF_PIECE_ONE(...)
#define IF_PIECE_HEX(...)
#define IF_PIECE_MANY(...)

/* For each table, a function that blanks and renames the fields of a copy. */
#define TABLE(Type, name, ...)                                                        \
    static ALWAYS_INLINE void censor_##name(const Knowing *knowing UNUSED, Type *row, \
                                            Audience cleared)                         \
    {
#define FIELD(name, tag, type, count, min, max, section, words, audience, doc) \
    if (AUDIENCE_##audience > cleared)                                         \
        memset(&row->name, 0, sizeof row->name);                               \
    IF_PIECE_##type(if (is_foreign(row->name, knowing->team)) row->name =      \
                        alias_of(knowing, row->name);)
#define END_TABLE(Type) }
#include "schema/expand_state.h"

void known_row(const Knowing *knowing, TableId table, const void *row, Id id, void *copy)
{
    bool is_own = known_audience(row, knowing->team) == AUDIENCE_TEAM;
    memcpy(copy, row, table_info[table].row_size);
    switch (table) {
#define TABLE(Type, name, NAME, ...)                         \
    case TABLE_##NAME:                                       \
        if (is_own)                                          \
            censor_##name(knowing, copy, AUDIENCE_TEAM);     \
        else                                                 \
            censor_##name(knowing, copy, AUDIENCE_EVERYONE); \
        break;
#include "schema/expand_state.h"
    default:
        CHECK(false);
    }
    *(Id *)copy = id;
}

/* Only its own team is told of a TEAM field, and that knows its own pieces by their ids. */
bool known_by_aliases(TableId table, const void *any)
{
    switch (table) {
#define TABLE(Type, name, NAME, ...)  \
    case TABLE_##NAME: {              \
        const Type *row UNUSED = any; \
        return false
#define FIELD(name, tag, type, count, min, max, section, words, audience, doc) \
    IF_PIECE_##type(|| (AUDIENCE_##audience == AUDIENCE_EVERYONE               \
                            ? row->name != 0                                   \
                            : is_foreign(row->name, id_owner(row->id))))
#define END_TABLE(Type) \
    ;                   \
    }
#include "schema/expand_state.h"
    default:
        return false;
    }
}
