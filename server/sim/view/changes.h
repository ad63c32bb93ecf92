/* Which rows and chunks a team is to hear of, in the order of its own ids. So not even the order of
 * what it is told depends on the world's. */
#ifndef SKEP_SIM_VIEW_CHANGES_H
#define SKEP_SIM_VIEW_CHANGES_H

#include "sim/kernel/world.h"

/* A row of the world under the team's id for it, or a chunk's tiles under its number. */
typedef struct Change {
    int32_t id;
    int32_t among;              /* the table, or the layer */
    const void *before, *after; /* NULL if the team did not know it, or no longer does */
} Change;
typedef ARRAY_OF(Change) Changes;

/* Each of these lists anew. */

/* For each team, the rows that were touched and that it knew or knows. Some may be unchanged. */
void changes_of_rows(const World *world, Changes *by_team);
/* The chunks of its plane that were touched. */
void changes_of_chunks(const World *world, int32_t team, Changes *changes);
/* Every row that it knows, as new. */
void changes_from_nothing(const World *world, int32_t team, Changes *changes);

#endif
