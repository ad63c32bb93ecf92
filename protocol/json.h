/* JSON at the edges, on jansson. Inside, everything is MessagePack, so there is one reader and one
 * writer to learn. This is the target skep_json, apart from skep_protocol. */
#ifndef SKEP_PROTOCOL_JSON_H
#define SKEP_PROTOCOL_JSON_H

#include "protocol/wire.h"

/* Appends compact JSON, with keys in their order and `bin` as lower-case hex. */
void json_from_value(const Value *value, Buffer *out);
/* The same, for MessagePack that we encoded ourselves. */
void json_from_wire(Bytes encoded, Buffer *out);
/* Prints that on a line of stdout. */
void json_print(Bytes encoded);

/* Appends the MessagePack for a JSON text, for wire_decode to read. Hex stays text. */
Err json_to_wire(Bytes text, Buffer *out, Fault *fault);

#endif
