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

typedef struct Fault {
    Err code;
    char message[256]; /* valid UTF-8 with no control characters, whatever was formatted into it */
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
