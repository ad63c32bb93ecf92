/* What the files of this system share. */
#ifndef SKEP_SIM_SYSTEMS_RACES_RACES_H
#define SKEP_SIM_SYSTEMS_RACES_RACES_H

#include "sim/kernel/system.h"
#include "sim/systems/races/flight.h"

/* Lays the scenario's track in its theme, and puts the racers on the line. */
void race_lay_out(World *world);

/* The command `steer`. */
Err steer_check(const World *view, int32_t seat, const Command *command, Fault *fault);
void steer_apply(World *world, int32_t seat, const Command *command);
void steer_offer(const World *view, int32_t seat, Command blank, Menu *menu);
void steer_preview(const World *view, int32_t seat, const Command *command, Preview *preview);
bool steer_suggest(const World *view, int32_t seat, Command *command);

/* The command `use_item`. */
Err item_check(const World *view, int32_t seat, const Command *command, Fault *fault);
void item_apply(World *world, int32_t seat, const Command *command);
void item_offer(const World *view, int32_t seat, Command blank, Menu *menu);
void item_label(const World *view, const Command *command, Label *label);
bool item_suggest(const World *view, int32_t seat, Command *command);

#endif
