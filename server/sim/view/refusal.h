/* A refusal inside a menu or a preview. */
#ifndef SKEP_SIM_VIEW_REFUSAL_H
#define SKEP_SIM_VIEW_REFUSAL_H

#include "protocol/wire.h"

static inline void put_refusal(Buffer *out, const Fault *fault)
{
    put_text(out, "refusal");
    put_map(out, 2);
    put_text_at(out, "code", err_code(fault->code));
    put_text_at(out, "message", fault->message);
}

#endif
