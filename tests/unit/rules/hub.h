/* The standard pack's hub, with one more quest: "drill", on a flat field. The fixture's game is the
 * hub, or between `set_out` and `come_home` the mission. Conversations are talked through. */
#ifndef SKEP_TESTS_RULES_HUB_H
#define SKEP_TESTS_RULES_HUB_H

#include "sim/world/campaign.h"
#include "tests/unit/rules/standard.h"

/* The setup of a group of tests. */
int use_hub_pack(void **state);
/* The same, with the JSON of more sections, each after a comma. */
void use_hub_pack_with(const char *sections);

/* It begins with plenty of gold. */
void begin_hub(void);
void sleep_for(int32_t days);
void set_out(void);
void come_home(Outcome outcome);
/* Has the hub take a quest as won. */
void skip_quest(const char *quest);
int32_t tally_of(const char *tally);

#endif
