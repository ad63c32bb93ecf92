/* How a game ended for one team. */
#ifndef SKEP_PROTOCOL_RESULT_H
#define SKEP_PROTOCOL_RESULT_H

#include "protocol/schema.h"
#include "protocol/wire.h"

typedef struct Result {
    Outcome outcome;
    int32_t turns, score;
} Result;

/* As the map {outcome, turns, score}. Only `won` and `lost` are read. */
void result_write(const Result *result, Buffer *out);
Err result_read(const Value *value, Result *result, Fault *fault);
bool result_equal(const Result *a, const Result *b);

#endif
