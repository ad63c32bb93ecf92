/* Where the stretches of a track lie. The pack's check and the generator both ask this. */
#ifndef SKEP_SIM_WORLD_TRACK_H
#define SKEP_SIM_WORLD_TRACK_H

#include "sim/kernel/rules.h"

/* A stretch with its origin on a tile. `heading` is the direction in which racers come into it. */
typedef struct Laid {
    const StretchDef *stretch;
    Hex at;
    int32_t heading;
} Laid;

typedef struct Layout {
    Laid items[MAX_TRACK_STRETCHES];
    int32_t count;
    Laid end; /* where one more would go, which in a closed loop is where the first is */
} Layout;

/* Lays the stretches one after another, so that the box round their origins has this centre. */
Layout track_layout(const Rules *rules, const TrackDef *track, Hex centre);

/* Visits each mark of each stretch in turn, on the map or off it. */
typedef void LayoutVisitor(void *context, const Laid *laid, Hex tile, char mark);
void layout_visit(const Layout *layout, LayoutVisitor *visit, void *context);

/* NULL if the theme has no such mark. */
const PavingDef *theme_paving(const ThemeDef *theme, char mark);

#endif
