#include "sim/world/track.h"

Layout track_layout(const Rules *rules, const TrackDef *track, Hex centre)
{
    Layout layout = {0};
    Laid *next = &layout.end;
    Hex least = {0}, most = {0};
    EACH_ITEM (Ref, ref, track->layout) {
        const StretchDef *stretch = DEF(rules, stretches, *ref);
        layout.items[layout.count++] = (Laid){stretch, next->at, next->heading};
        least = (Hex){int_min(least.q, next->at.q), int_min(least.r, next->at.r)};
        most = (Hex){int_max(most.q, next->at.q), int_max(most.r, next->at.r)};
        int32_t turn = stretch->mirrored ? -stretch->turn : stretch->turn;
        next->heading = (next->heading + turn + HEX_DIRECTIONS) % HEX_DIRECTIONS;
        next->at = hex_step(next->at, next->heading, track->spacing);
    }
    Hex shift = hex_subtract(centre, (Hex){(least.q + most.q) / 2, (least.r + most.r) / 2});
    for (int32_t i = 0; i < layout.count; i++)
        layout.items[i].at = hex_add(layout.items[i].at, shift);
    next->at = hex_add(next->at, shift);
    return layout;
}

static Hex placed(const Laid *laid, Hex tile)
{
    Hex offset = hex_subtract(tile, laid->stretch->origin);
    if (laid->stretch->mirrored)
        offset = (Hex){offset.q + offset.r, -offset.r};
    return hex_add(laid->at, hex_rotate(offset, laid->heading));
}

void layout_visit(const Layout *layout, LayoutVisitor *visit, void *context)
{
    EACH_ITEM (Laid, laid, *layout) {
        for (int32_t r = 0; r < laid->stretch->rows.count; r++) {
            Text row = laid->stretch->rows.items[r];
            for (int32_t x = 0; row[x]; x++) {
                if (row[x] != ' ')
                    visit(context, laid, placed(laid, (Hex){(x - r) / 2, r}), row[x]);
            }
        }
    }
}

const PavingDef *theme_paving(const ThemeDef *theme, char mark)
{
    EACH_ITEM (PavingDef, paving, theme->legend) {
        if (paving->id[0] == mark)
            return paving;
    }
    return NULL;
}
