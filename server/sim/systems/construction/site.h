/* Where a building may go: the parts of the `build` command that depend on its tile. */
#ifndef SKEP_SIM_SYSTEMS_CONSTRUCTION_SITE_H
#define SKEP_SIM_SYSTEMS_CONSTRUCTION_SITE_H

#include "sim/kernel/system.h"

/* How far from the colony's start a suggestion looks. */
enum { SUGGEST_RADIUS = 9 };

/* A refusal names the first tile that is wrong, and why. */
Err site_check(const World *view, int32_t seat, const Command *command, Fault *fault);
void site_preview(const World *view, int32_t seat, const Command *command, Preview *preview);
bool site_suggest(const World *view, int32_t seat, Command *command);

#endif
