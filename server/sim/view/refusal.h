/* A refusal inside a menu or a preview. */
#ifndef SKEP_SIM_VIEW_REFUSAL_H
#define SKEP_SIM_VIEW_REFUSAL_H

#include "protocol/reason.h"

static inline void put_refusal(Buffer *out, const Fault *fault)
{
    put_text(out, "refusal");
    fault_write(fault, 0, out);
}

#endif
