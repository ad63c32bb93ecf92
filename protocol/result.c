#include "protocol/result.h"

void result_write(const Result *result, Buffer *out)
{
    put_map(out, 3);
    put_text_at(out, "outcome", outcome_words.items[result->outcome]);
    put_int_at(out, "turns", result->turns);
    put_int_at(out, "score", result->score);
}

Err result_read(const Value *value, Result *result, Fault *fault)
{
    Bytes word;
    int32_t outcome =
        wire_text(wire_get(value, "outcome"), &word) ? words_find(&outcome_words, word) : -1;
    if (outcome <= OUTCOME_OPEN ||
        !wire_int32(wire_get(value, "turns"), 0, INT32_MAX, &result->turns) ||
        !wire_int32(wire_get(value, "score"), INT32_MIN, INT32_MAX, &result->score))
        return fault_set(fault, ERR_MALFORMED,
                         "A result needs an outcome (won or lost), turns and a score.");
    result->outcome = (Outcome)outcome;
    return ERR_NONE;
}

bool result_equal(const Result *a, const Result *b)
{
    return a->outcome == b->outcome && a->turns == b->turns && a->score == b->score;
}
