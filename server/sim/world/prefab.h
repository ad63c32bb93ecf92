/* Authored patches of terrain and pieces. The generator and the sandbox imprint them alike. */
#ifndef SKEP_SIM_WORLD_PREFAB_H
#define SKEP_SIM_WORLD_PREFAB_H

#include "sim/kernel/formula.h"
#include "sim/world/piece.h"

typedef struct Imprint {
    const PrefabDef *prefab;
    Hex at;
    int32_t rotation;
    int32_t seat; /* who gets the pieces whose side is "own"; with NO_SEAT the wild do */
    bool buried;  /* it goes only into rock, which hides it */
} Imprint;

/* Visits each tile that it sets, on the map or off it. */
typedef void PrefabVisitor(void *context, Hex tile, const LegendDef *legend);
void prefab_visit(const Imprint *imprint, PrefabVisitor *visit, void *context);

void prefab_imprint_ground(World *world, const Imprint *imprint);
/* A piece that does not fit is left out. */
void prefab_imprint_pieces(World *world, const Imprint *imprint);

/* The placement of a new piece on one side or another, as seen by `scope`. */
Placement placement_on_side(const Scope *scope, Side side, Ref kind);

/* Paints each tile of the map that is inside the outline, and on ground that it goes over. */
void paint_map(World *world, const Scope *scope, const PaintDef *paint);

#endif
