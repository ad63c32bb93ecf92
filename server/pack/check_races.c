/* What must hold of stretches, themes and tracks for a race to be laid out and finished. */
#include <string.h>

#include "pack/loader.h"
#include "sim/world/track.h"

#define FAULT_AT(loader, key, ...)                 \
    do {                                           \
        size_t before = loader_enter(loader, key); \
        loader_fault(loader, __VA_ARGS__);         \
        loader_leave(loader, before);              \
    } while (0)

void loader_check_stretch(Loader *loader, const StretchDef *stretch)
{
    bool known[UINT8_MAX + 1];
    memset(known, true, sizeof known);
    loader_check_rows(loader, stretch->rows, known);
    if (!stretch->checkpoint || loader_damage(loader, SECTION_STRETCHES, stretch->id))
        return;
    int32_t tiles = 0;
    EACH_ITEM (Text, row, stretch->rows) {
        for (Text mark = *row; *mark; mark++)
            tiles += *mark != ' ' && *mark == stretch->checkpoint[0];
    }
    if (tiles < 1 || tiles > MAX_CHECKPOINT_TILES)
        FAULT_AT(loader, "checkpoint", "The rows have this mark %d times, and it takes 1 to %d.",
                 tiles, MAX_CHECKPOINT_TILES);
}

void loader_check_theme(Loader *loader, const ThemeDef *theme)
{
    const Rules *rules = &loader->pack->rules;
    EACH_ITEM (PavingDef, paving, theme->legend) {
        const KindDef *kind = paving->piece ? DEF(rules, pieces, paving->piece) : NULL;
        if (paving->id[0] <= ' ' || paving->id[0] > '~' || paving->id[1])
            FAULT_AT(loader, "legend", "A mark is one printable ASCII character.");
        if (kind && kind->class != CLASS_PROP && !loader_damage(loader, SECTION_PIECES, kind->id))
            FAULT_AT(loader, "legend", "\"%s\" is not a prop.", kind->id);
    }
    if (loader_damage(loader, SECTION_THEMES, theme->id))
        return;
    for (Text mark = theme->border; mark && *mark; mark++) {
        if (!theme_paving(theme, *mark))
            FAULT_AT(loader, "border", "Mark %d is not in the legend.",
                     (int)(mark - theme->border));
    }
}

static bool is_whole(const Loader *loader, const TrackDef *track)
{
    bool whole = track->layout.count && !loader_damage(loader, SECTION_TRACKS, track->id);
    EACH_ITEM (Ref, ref, track->layout) {
        whole = whole && *ref &&
                !loader_damage(loader, SECTION_STRETCHES,
                               DEF(&loader->pack->rules, stretches, *ref)->id);
    }
    return whole;
}

void loader_check_track(Loader *loader, const TrackDef *track)
{
    if (!is_whole(loader, track))
        return;
    Layout layout = track_layout(&loader->pack->rules, track, (Hex){0});
    int32_t checkpoints = 0;
    EACH_ITEM (Laid, laid, layout)
        checkpoints += laid->stretch->checkpoint != NULL;
    Hex gap = hex_subtract(layout.end.at, layout.items[0].at);
    if (gap.q || gap.r || layout.end.heading)
        FAULT_AT(loader, "layout",
                 "The lap ends at [%d, %d] from its start, heading %d. It must end at [0, 0], "
                 "heading 0.",
                 gap.q, gap.r, layout.end.heading);
    if (!layout.items[0].stretch->checkpoint)
        FAULT_AT(loader, "layout", "The first stretch needs a checkpoint, as the finishing line.");
    else if (checkpoints < 2 || checkpoints > MAX_CHECKPOINTS)
        FAULT_AT(loader, "layout", "A lap takes 2 to %d checkpoints, and this has %d.",
                 MAX_CHECKPOINTS, checkpoints);
}

typedef struct Trial {
    const ThemeDef *theme;
    Extent extent;
    char unknown_mark;
    bool off_map;
} Trial;

static void try_tile(void *context, const Laid *laid UNUSED, Hex tile, char mark)
{
    Trial *trial = context;
    trial->off_map |= !extent_holds(trial->extent, tile);
    if (trial->theme && !theme_paving(trial->theme, mark))
        trial->unknown_mark = mark > ' ' && mark <= '~' ? mark : '?';
}

static void check_fit(Loader *loader, const ScenarioDef *scenario, const TrackDef *track)
{
    const Rules *rules = &loader->pack->rules;
    Extent extent = {scenario->map.width, scenario->map.height};
    Layout layout = track_layout(rules, track, (Hex){extent.width / 2, extent.height / 2});
    Trial bare = {NULL, extent};
    layout_visit(&layout, try_tile, &bare);
    if (bare.off_map)
        FAULT_AT(loader, "race.tracks", "\"%s\" does not fit on the map.", track->id);
    EACH_ITEM (Ref, theme, scenario->race.themes) {
        Trial trial = {DEF(rules, themes, *theme), extent};
        layout_visit(&layout, try_tile, &trial);
        if (trial.unknown_mark && !loader_damage(loader, SECTION_THEMES, trial.theme->id))
            FAULT_AT(loader, "race.themes", "\"%s\" lacks the mark '%c', which \"%s\" uses.",
                     trial.theme->id, trial.unknown_mark, track->id);
    }
}

void loader_check_race(Loader *loader, const ScenarioDef *scenario)
{
    const Rules *rules = &loader->pack->rules;
    const RaceDef *race = &scenario->race;
    if (!race->tracks.count || loader_damage(loader, SECTION_SCENARIOS, scenario->id) ||
        refs_hold(race->tracks, 0) || refs_hold(race->themes, 0))
        return;
    const KindDef *racer = race->racer ? DEF(rules, pieces, race->racer) : NULL;
    if (!racer || !(racer->racer || loader_damage(loader, SECTION_PIECES, racer->id)))
        FAULT_AT(loader, "race.racer", "A race needs a piece that has `racer`.");
    if (!race->themes.count)
        FAULT_AT(loader, "race.themes", "A race needs a theme.");
    EACH_ITEM (Ref, track, race->tracks) {
        if (is_whole(loader, DEF(rules, tracks, *track)))
            check_fit(loader, scenario, DEF(rules, tracks, *track));
    }
}
