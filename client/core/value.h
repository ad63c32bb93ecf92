/* Reading and keeping what a server sent. */
#ifndef SKEP_CLIENT_CORE_VALUE_H
#define SKEP_CLIENT_CORE_VALUE_H

#include "protocol/wire.h"

/* These take a key that is absent, or of another type, as 0 or false. */
int32_t value_int(const Value *map, const char *key);
bool value_flag(const Value *map, const char *key);
bool value_is(const Value *value, const char *text);
/* The map in an array that has that `id`, or NULL. */
const Value *value_with_id(const Value *array, const char *id);

/* Reads a refusal, {code, message}. A code that this version does not know is ERR_UNSUPPORTED. */
Err value_refusal(const Value *refusal, Fault *fault);
/* Whether the same request may well succeed a moment later. */
bool err_may_pass(Err err);

/* A copy of a value, which outlives the message that it came in. Empty when zeroed. */
typedef struct Kept {
    Buffer bytes;
    Document document;
} Kept;

/* NULL empties it, and frees all that it holds. */
void kept_set(Kept *kept, const Value *value);
/* The same for a value that has just been encoded, whose bytes it takes over. */
void kept_take(Kept *kept, Buffer *bytes);
/* NULL while it is empty. */
const Value *kept_value(const Kept *kept);

#endif
