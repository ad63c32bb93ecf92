/* Expands schema/state.def. No include guard: define any of these and include it again.
 *
 *   TABLE(Type, name, NAME, tag, limit, reach, doc)    END_TABLE(Type)
 *   FIELD(name, tag, type, count, min, max, section, words, audience, doc)   every sort of field
 *   STAT(name, tag, min, max, audience, doc)                                 stats alone
 *   LAYER(name, NAME, tag, max, audience, doc)
 *
 * `type` is ONE, MANY, HEX or PIECE. All of them are undefined again at the end. */

#ifndef TABLE
#define TABLE(...)
#endif
#ifndef END_TABLE
#define END_TABLE(...)
#endif
#ifndef FIELD
#define FIELD(...)
#endif
#ifndef LAYER
#define LAYER(...)
#endif
#ifndef STAT
#define STAT INT
#endif

#define INT(name, tag, min, max, ...) FIELD(name, tag, ONE, 1, min, max, NONE, NULL, __VA_ARGS__)
#define FLAG(name, tag, ...) INT(name, tag, 0, 1, __VA_ARGS__)
#define WORD(name, tag, Type, list, ...) \
    FIELD(name, tag, ONE, 1, 0, Type##_last, NONE, &list##_words, __VA_ARGS__)
#define REF(name, tag, section, ...) \
    FIELD(name, tag, ONE, 1, 0, MAX_##section##_REF, section, NULL, __VA_ARGS__)
#define PIECE(name, tag, ...) FIELD(name, tag, PIECE, 1, 0, MAX_ID, NONE, NULL, __VA_ARGS__)
#define HEX(name, tag, ...) FIELD(name, tag, HEX, 2, 0, MAX_MAP_SIDE - 1, NONE, NULL, __VA_ARGS__)
#define INTS(name, tag, count, min, max, ...) \
    FIELD(name, tag, MANY, count, min, max, NONE, NULL, __VA_ARGS__)
#define REFS(name, tag, count, section, ...) \
    FIELD(name, tag, MANY, count, 0, MAX_##section##_REF, section, NULL, __VA_ARGS__)

#include "schema/state.def"

#undef TABLE
#undef END_TABLE
#undef FIELD
#undef LAYER
#undef STAT
#undef INT
#undef FLAG
#undef WORD
#undef REF
#undef PIECE
#undef HEX
#undef INTS
#undef REFS
