#include "protocol/mirror.h"

Err mirror_apply(Mirror *mirror, const Value *message, Fault *fault)
{
    bool was_ready = mirror->ready;
    mirror->ready = false;
    mirror->events.count = 0;

    Bytes type;
    int64_t n;
    if (!wire_text(wire_get(message, "t"), &type) ||
        !wire_int(wire_get(message, "n"), 0, INT64_MAX - 1, &n))
        return fault_set(fault, ERR_MALFORMED, "A view's message needs \"t\" and \"n\".");
    if (bytes_are(type, "snapshot")) {
        state_free(&mirror->state);
        TRY(snapshot_read(&mirror->state, 1, message, fault));
    } else if (was_ready && n == mirror->n + 1) {
        TRY(delta_apply(&mirror->state, message, &mirror->events, fault));
    } else {
        return fault_set(fault, ERR_MALFORMED, "Delta %lld does not follow the last one.",
                         (long long)n);
    }
    mirror->n = n;
    mirror->ready = true;
    return ERR_NONE;
}

void mirror_free(Mirror *mirror)
{
    state_free(&mirror->state);
    free(mirror->events.items);
    *mirror = (Mirror){0};
}
