/* The format of a pack, as tables. They drive the reader, the JSON Schema and the reference, so a
 * key is declared once, with its range and its meaning. */
#ifndef SKEP_PACK_FORMAT_H
#define SKEP_PACK_FORMAT_H

#include "sim/kernel/effect.h"

enum {
    MAX_PACK_DEPTH = 16,
    MAX_PACK_VALUES = 500000, /* once `like` has been filled in */
    MAX_PACK_TRIGGERS = 2048,
    MAX_LIKE_DEPTH = 16,
    MAX_LOOK_BYTES = 1000, /* of a name or an `about` */
    MAX_BODY_BYTES = 4000, /* of a letter */
    MAX_PARAGRAPH_BYTES = 380,
};

/* What one value is in JSON, and what it becomes. */
typedef enum Form {
    FORM_INT,     /* from min to max: int32_t */
    FORM_FLAG,    /* bool */
    FORM_TEXT,    /* one line of min to max bytes: Text */
    FORM_ID,      /* Text */
    FORM_WORD,    /* one of `words`: an enum */
    FORM_REF,     /* an id in `section`: Ref */
    FORM_TAGS,    /* a list of tags: Tags */
    FORM_FORMULA, /* a number or a formula: const Formula * */
    FORM_HEX,     /* [q, r], each from min to max: Hex */
    FORM_RULE,    /* such as "B2/S34H": LifeRule */
    FORM_EVENT,   /* an event's name: EventType */
    FORM_COMMAND, /* a command's name: const CommandType * */
    FORM_BY_ID,   /* a number from min to max for any id in `section`: int32_t[] */
    FORM_BY_STAT, /* the same for any stat; with no range, each has its own */
    FORM_OBJECT,  /* by `spec` */
    FORM_EFFECT,  /* by format_effect: Effect */
} Form;

/* A LIST is an array, and NAMED an object whose keys become its items' ids, in byte order. Both
 * become a slice. */
typedef enum Plurality { SINGLE, LIST, NAMED } Plurality;

typedef struct Spec Spec;

typedef struct Key {
    const char *name;
    size_t offset;
    const char *doc;
    Form form;
    int32_t min, max, usual;
    Section section;
    const char *const *words; /* ends with NULL */
    const Spec *spec;
    Plurality plurality;
    int32_t limit; /* of items */
    bool required;
} Key;

struct Spec {
    const char *name;
    size_t size;
    SLICE_OF(Key) keys;
    const char *doc;
};

/* An entry of each section. Any may also have `like`: the id of another, which it starts from. */
extern const Spec *const section_specs[SECTION_COUNT];

/* The keys of one type of effect, besides "do". The Spec points into `keys`. */
enum { MAX_EFFECT_KEYS = 10 };
Spec format_effect(const EffectType *type, Key keys[MAX_EFFECT_KEYS]);

/* Lower-case letters, digits, '-' and '_', starting with a letter. */
bool format_is_id(const char *text);

#endif
