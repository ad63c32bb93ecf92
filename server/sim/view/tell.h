/* The deltas that teams are sent: the events that each witnessed, and the difference between what
 * it knew (known.h) of the rows and chunks that were touched and what it knows now. None needs a
 * view.
 */
#ifndef SKEP_SIM_VIEW_TELL_H
#define SKEP_SIM_VIEW_TELL_H

#include "sim/view/changes.h"

/* All of these add to a delta. */

/* The events that the team witnessed, and then its changes of rows. */
void tell_events_and_rows(World *world, int32_t team, const Changes *rows, Delta *delta);
void tell_chunks(const Changes *chunks, Delta *delta);

/* All that the team knows of a settled world, or that all of it is gone. */
void tell_all(const World *world, int32_t team, Delta *delta);
void tell_all_gone(const World *world, int32_t team, Delta *delta);

#endif
