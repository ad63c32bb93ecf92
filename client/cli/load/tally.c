#include "client/cli/load/tally.h"

void tally_command(Tally *tally, int64_t wait_us)
{
    int32_t leading = int_clamp(wait_us, 0, INT32_MAX), shift = 0;
    for (; leading >> WAIT_BITS; leading >>= 1)
        shift++;
    tally->waits[shift << WAIT_BITS | leading]++;
    tally->counts.commands++;
}

int64_t tally_wait_us(const Tally *tally, int32_t percent)
{
    int64_t left = (tally->counts.commands * percent + 99) / 100;
    int32_t bucket = 0;
    while ((left -= tally->waits[bucket]) > 0)
        bucket++;
    return (int64_t)(bucket % (1 << WAIT_BITS)) << (bucket >> WAIT_BITS);
}
