#include "sim/kernel/dice.h"

#include <endian.h>
#include <sodium.h>
#include <string.h>

enum { MAX_PURPOSE_BYTES = 24 };

_Static_assert(DICE_KEY_BYTES == crypto_shorthash_siphash24_KEYBYTES, "SipHash's key");

/* SipHash-2-4 of six little-endian 32-bit numbers, and then the purpose. */
static int32_t roll_in_turn(const World *world, Roll roll, int32_t turn, int32_t sides)
{
    const int32_t numbers[] = {turn,          roll.actor.q,  roll.actor.r,
                               roll.target.q, roll.target.r, roll.count};
    size_t length = strlen(roll.purpose);
    CHECK(world->viewer == NO_TEAM && sides > 0 && length <= MAX_PURPOSE_BYTES);

    uint8_t input[sizeof numbers + MAX_PURPOSE_BYTES], output[crypto_shorthash_siphash24_BYTES];
#pragma GCC unroll 6
    for (size_t i = 0; i < sizeof numbers / 4; i++) {
        uint32_t little = htole32((uint32_t)numbers[i]);
        memcpy(input + 4 * i, &little, 4);
    }
    memcpy(input + sizeof numbers, roll.purpose, length);
    crypto_shorthash_siphash24(output, input, sizeof numbers + length, world->dice_key);
    world_burn(world, ROLL_FUEL);

    uint64_t bits;
    memcpy(&bits, output, sizeof bits);
    return (int32_t)(le64toh(bits) % (uint64_t)sides);
}

int32_t dice_roll(const World *world, Roll roll, int32_t sides)
{
    return roll_in_turn(world, roll, world->game->turn, sides);
}

int32_t dice_roll_timeless(const World *world, Roll roll, int32_t sides)
{
    return roll_in_turn(world, roll, 0, sides);
}
