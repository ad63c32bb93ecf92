/* A client's copy of its team's view, kept up to date from `snapshot` and `delta` messages. */
#ifndef SKEP_PROTOCOL_MIRROR_H
#define SKEP_PROTOCOL_MIRROR_H

#include "protocol/delta.h"

/* Empty when zeroed. */
typedef struct Mirror {
    State state;
    bool ready;     /* it has had a snapshot, and nothing has been refused since */
    int64_t n;      /* the number of the last message */
    Reports events; /* of the last message, less those of types that we do not know */
} Mirror;

/* Takes either message. After a refusal, such as for a gap in `n`, only a snapshot will do. */
Err mirror_apply(Mirror *mirror, const Value *message, Fault *fault);
void mirror_free(Mirror *mirror);

#endif
