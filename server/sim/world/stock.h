/* What a colony has, and what its team has learnt. In a sandbox nothing costs or needs anything. */
#ifndef SKEP_SIM_WORLD_STOCK_H
#define SKEP_SIM_WORLD_STOCK_H

#include "sim/kernel/world.h"

/* A piece with no seat, such as a wasp, pays nothing and keeps nothing. */
Err stock_check(const World *world, int32_t seat, const Amounts *cost, Fault *fault);
void stock_pay(World *world, int32_t seat, const Amounts *cost);
/* Gives back what was paid, even beyond the cap. */
void stock_refund(World *world, int32_t seat, const Amounts *paid);
/* Adds up to the cap, or takes down to zero. Gives the change. */
int32_t stock_change(World *world, int32_t seat, Ref resource, int32_t amount);

bool team_has_found(const World *world, int32_t team, Ref topic);
/* `topic` may be 0. The wild need no research. */
Err topic_check_known(const World *world, int32_t team, Ref topic, Fault *fault);

#endif
