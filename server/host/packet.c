#include "host/packet.h"

#include <stdlib.h>

Packet *packet_new(void)
{
    static const uint8_t headroom[PACKET_HEADROOM];
    Packet *packet = memory_new(1, sizeof *packet);
    buffer_append(&packet->buffer, headroom, sizeof headroom);
    return packet_retain(packet);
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
    return (Bytes){packet->buffer.data + PACKET_HEADROOM, packet->buffer.size - PACKET_HEADROOM};
}
