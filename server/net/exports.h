/* The host's answers as files for other programs. Each takes the answer that the JSON is made of.
 */
#ifndef SKEP_NET_EXPORTS_H
#define SKEP_NET_EXPORTS_H

#include "protocol/wire.h"

/* A page of a board, as RFC 4180 has it. */
void export_csv(const Value *page, Buffer *out);
/* A key's splits, for LiveSplit. */
void export_lss(const Value *training, Buffer *out);

#endif
