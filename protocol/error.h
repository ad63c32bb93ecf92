/* Refusals. A function that can refuse returns an Err, and explains it in the Fault that it was
 * given. A NULL Fault is allowed everywhere, and saves the work of writing the sentence. */
#ifndef SKEP_PROTOCOL_ERROR_H
#define SKEP_PROTOCOL_ERROR_H

#include "protocol/base.h"

typedef enum Err {
    ERR_NONE,
#define ERROR(name, code, sentence) ERR_##name,
#include "schema/errors.def"
#undef ERROR
    ERR_COUNT
} Err;

typedef enum RefusalReason {
    REASON_NONE,
#define REASON(name, word, err, sentence) REASON_##name,
#include "schema/reasons.def"
#undef REASON
    REASON_COUNT
} RefusalReason;

enum { MAX_FAULT_VALUES = 4 };

/* A number, or with `section` an entry of the pack. `id` is a copy, to outlive the pack. */
typedef struct FaultValue {
    const char *section;
    int32_t number;
    char id[MAX_ID_BYTES + 1];
} FaultValue;

typedef struct Fault {
    Err code;
    char message[256]; /* valid UTF-8 with no control characters, whatever was formatted into it */
    RefusalReason reason; /* see reason.h */
    int32_t value_count;
    FaultValue values[MAX_FAULT_VALUES];
} Fault;

const char *err_code(Err err);
const char *err_sentence(Err err);

/* Both return `err`. fault_plain uses its default sentence. */
#define fault_set(fault, err, ...) (fault_format(fault, err, __VA_ARGS__), (err))
#define fault_plain(fault, err) fault_set(fault, err, "%s", err_sentence(err))
void fault_format(Fault *fault, Err err, const char *format, ...) PRINTF_LIKE(3, 4);

/* Returns from the caller if `call` refuses. */
#define TRY(call)              \
    do {                       \
        Err tried = (call);    \
        if (tried != ERR_NONE) \
            return tried;      \
    } while (0)

#endif
