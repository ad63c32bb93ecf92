/* Bundles: state that passes from one game to another, as MessagePack. Tables, fields and the
 * pack's entries all go by name, so the two games may have different packs.
 *
 * A run file can hold any bytes as a bundle. So reading one never fails: what is unknown or of the
 * wrong form is left out, and numbers are held to their ranges. */
#ifndef SKEP_SIM_WORLD_BUNDLE_H
#define SKEP_SIM_WORLD_BUNDLE_H

#include "sim/kernel/world.h"

/* How far the rows of a table in schema/kept.def go. */
typedef enum Journey { JOURNEY_HOME, JOURNEY_ALONG, JOURNEY_BACK } Journey;

#define BUNDLE_LIMITS ((WireLimits){MAX_BUNDLE_BYTES, MAX_BUNDLE_BYTES / 2, MAX_MESSAGE_DEPTH})

/* A map of the fields that are not zero, but for those that hold a piece's id. */
void bundle_write_row(const Rules *rules, TableId table, const void *row, Buffer *out);
/* Fills in all but the id. False if the first field is a Ref that comes to nothing. */
bool bundle_read_row(const Rules *rules, TableId table, const Value *fields, void *row);

/* Writes the kept rows that go at least that far, as an array of [table, owner, fields]. */
void bundle_write_rows(const World *world, Journey journey, Buffer *out);
/* Puts those in place of the world's own. */
void bundle_take_rows(World *world, Journey journey, const Value *rows);

/* A map from resources to amounts. */
void bundle_write_stock(const World *world, int32_t seat, Buffer *out);
Amounts bundle_read_stock(const Rules *rules, const Value *stock);

/* 0 if it is no name in that section. */
Ref bundle_read_ref(const Rules *rules, Section section, const Value *name);

#endif
