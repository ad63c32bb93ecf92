/* The straight way from one tile to another, for what flies by its own momentum and pays nothing:
 * racers and flocks. It is a course like any other, and Travel takes the piece along it. */
#ifndef SKEP_SIM_WORLD_BEELINE_H
#define SKEP_SIM_WORLD_BEELINE_H

#include "sim/world/travel.h"

/* False if it ends short, before ground that the piece could not stop on or a solid piece that it
 * knows of. It enters no portal. Along an edge, it takes the side on which it gets further. */
bool beeline_plot(const World *world, const Piece *piece, Hex from, Hex to, Course *course);

#endif
