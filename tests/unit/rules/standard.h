/* The standard pack on a flat field, the scenario "yard". A "dummy" is a wasp and a "mate" a bee,
 * and neither acts nor has any defence. Tests take their numbers from the pack, and hold its text
 * to them, so that a change of balance breaks a test only if it leaves a description untrue. */
#ifndef SKEP_TESTS_RULES_STANDARD_H
#define SKEP_TESTS_RULES_STANDARD_H

#include "sim/kernel/effect.h"
#include "tests/unit/rules/fixture.h"

enum { DUMMY_HEALTH = 1000 };

/* The setup of a group of tests. */
int use_standard_pack(void **state);

const ActionDef *action_def(const char *action);
const KindDef *kind_def(const char *kind);
const ModifierDef *modifier_def(const Effect *effect);
/* An action's first effect of a type, which it must have, and that effect's amount. */
const Effect *effect_of(const char *action, const char *type);
int32_t amount_of(const char *action, const char *type);

/* A dummy has lost `percent` of one blow of this effect of an action, which is of this element. */
void assert_blow(Id dummy, const char *action, const char *element, int32_t percent);
/* It bears what the action's `modify` gives, for as long as the entry's description says. */
void assert_status(Id bearer, const char *action, Section section, const char *id);

/* The entry's description holds these words, or this number, in figures or spelt out. */
void assert_says(Section section, const char *id, const char *words);
void assert_says_number(Section section, const char *id, int32_t number);

/* Puts a piece that never misses. */
Id put_sure(const char *kind, int32_t seat, int32_t q, int32_t r);

#endif
