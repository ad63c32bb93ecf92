#include "host/packet.h"

#include <stdlib.h>

Packet *packet_new(void)
{
    return memory_copy(&(Packet){.references = 1}, sizeof(Packet));
}

Packet *packet_retain(Packet *packet)
{
    packet->references++;
    return packet;
}

void packet_release(Packet *packet)
{
    if (--packet->references > 0)
        return;
    buffer_free(&packet->buffer);
    free(packet);
}

Bytes packet_bytes(const Packet *packet)
{
    return buffer_bytes(&packet->buffer);
}
