/* Refusals that a client can put into its own words. schema/reasons.def lists them. */
#ifndef SKEP_PROTOCOL_REASON_H
#define SKEP_PROTOCOL_REASON_H

#include "protocol/wire.h"

typedef struct ReasonInfo {
    const char *word, *sentence;
    Err err;
} ReasonInfo;
extern const ReasonInfo reason_info[REASON_COUNT];

/* A value for one of a sentence's braces: a number, or an entry of the pack. */
typedef struct Filling {
    int32_t number;
    const char *section, *id;
} Filling;
#define FILL_NUMBER(value) ((Filling){.number = (value)})
#define FILL_ENTRY(key, entry_id) ((Filling){.section = #key, .id = (entry_id)})
#define FILL_TILE(tile) FILL_NUMBER((tile).q), FILL_NUMBER((tile).r)

static inline Err reason_err(RefusalReason reason)
{
    Err err = reason_info[reason].err;
    CHECK(err != ERR_NONE);
    return err;
}

/* Like fault_set, and returns the reason's Err. The fillings are in the order of the braces. */
#define fault_because(fault, reason) (fault_explain(fault, reason, NULL, 0), reason_err(reason))
#define fault_because_of(fault, reason, ...)                                                       \
    (fault_explain(fault, reason, (Filling[]){__VA_ARGS__}, COUNT_OF(((Filling[]){__VA_ARGS__}))), \
     reason_err(reason))
void fault_explain(Fault *fault, RefusalReason reason, const Filling *fillings, int32_t count);

/* Writes a map of `code` and `message`, and of `reason` and `values` if it has a reason. The
 * caller adds `more` pairs. */
void fault_write(const Fault *fault, size_t more, Buffer *out);

#endif
