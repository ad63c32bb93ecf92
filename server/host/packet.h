/* An encoded message, shared by all the connections that it is sent to. */
#ifndef SKEP_HOST_PACKET_H
#define SKEP_HOST_PACKET_H

#include "protocol/base.h"

typedef struct Packet {
    int32_t references;
    Buffer buffer;
} Packet;

/* An empty message with one reference. Append to `buffer` until it is first sent. */
Packet *packet_new(void);
Packet *packet_retain(Packet *packet);
void packet_release(Packet *packet);
Bytes packet_bytes(const Packet *packet);

#endif
