/* Snapshots and deltas, as a native client takes them from a server that it need not trust. */
#include "protocol/mirror.h"
#include "tests/fuzz/fuzz.h"

void fuzz(Bytes input)
{
    Mirror mirror = {0};
    Fault fault;
    for (Bytes part; fuzz_next(&input, &part);) {
        Document document = {0};
        if (!wire_decode(part, WIRE_SERVER_LIMITS, &document, &fault))
            mirror_apply(&mirror, &document.root, &fault);
        wire_free(&document);
    }
    if (mirror.ready)
        state_hash(&mirror.state);
    mirror_free(&mirror);
}
