/* Short forms for the tables of keys in format.c and sound_format.c. */
#ifndef SKEP_PACK_KEYS_H
#define SKEP_PACK_KEYS_H

#include "pack/format.h"

/* A table is for the type that T names at the time. */
#define KEY_AS(name, member, doc, ...)              \
    {                                               \
        name, offsetof(T, member), doc, __VA_ARGS__ \
    }
#define KEY(member, doc, ...) KEY_AS(#member, member, doc, __VA_ARGS__)
#define SPEC(name, doc) static const Spec name##_spec = {#name, sizeof(T), SLICE(name##_keys), doc}
/* The same, for one that another file's table names. */
#define SHARED_SPEC(name, doc) const Spec name##_spec = {#name, sizeof(T), SLICE(name##_keys), doc}

#define INT(least, most) FORM_INT, least, most
#define REF(SECTION) FORM_REF, .section = SECTION_##SECTION
#define WORD(list) FORM_WORD, .words = (list)
#define OBJECT(name) FORM_OBJECT, .spec = &name##_spec
#define LIST_OF(most) .plurality = LIST, .limit = (most)
#define NAMED_UP_TO(most) .plurality = NAMED, .limit = (most)
#define EFFECTS FORM_EFFECT, LIST_OF(16)
#define REQUIRED .required = true

#endif
