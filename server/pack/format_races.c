#include "pack/format_races.h"

#include "pack/keys.h"

enum { MOST_ROWS = 31, MOST_BORDER = 8 };

// clang-format off
#define T ItemDef
static const Key item_keys[] = {
    KEY(action, "What the racer does on the tile where it lands.", REF(ACTIONS), REQUIRED),
    KEY(weight, "Its share of the draw. The target is the racer.", FORM_FORMULA, REQUIRED),
};
SPEC(item, "Something that an item box gives.");
#undef T

#define T SurfaceDef
static const Key surface_keys[] = {
    KEY(limit, "A racer that crosses it keeps no more drift than this. 0 is no limit.",
        INT(0, MAX_DRIFT)),
    KEY(boost, "Added to the drift of a racer that lands on it, even beyond its top speed.",
        INT(0, MAX_DRIFT)),
    KEY(slick, "A racer that lands on it cannot steer in the next round.", FORM_FLAG),
    KEY(pit, "A racer that lands on it is put back at its last checkpoint.", FORM_FLAG),
    KEY(items, "A racer that crosses it with empty hands draws one of these.",
        OBJECT(item), LIST_OF(16)),
};
SHARED_SPEC(surface, "What a terrain or a prop does to racers.");
#undef T

#define T StretchDef
static const Key stretch_keys[] = {
    KEY(rows, "Like a prefab's, in the marks of a theme. Racers come in from the west.",
        FORM_TEXT, 0, 3 * MOST_ROWS, LIST_OF(MOST_ROWS), REQUIRED),
    KEY(origin, "Its middle, where the track turns.", FORM_HEX, -2 * MOST_ROWS, 2 * MOST_ROWS),
    KEY(turn, "Sixths by which the track turns right there, or left if it is below 0.", INT(-2, 2)),
    KEY(mirrored, "Its rows and its turn are swapped left for right.", FORM_FLAG),
    KEY(checkpoint, "The mark whose tiles form a checkpoint.", FORM_TEXT, 1, 1),
};
SHARED_SPEC(stretch, "A reusable tile of race track.");
#undef T

#define T TrackDef
static const Key track_keys[] = {
    KEY(layout, "In the order of a lap, which sets off east. The first has the finishing line.",
        REF(STRETCHES), LIST_OF(MAX_TRACK_STRETCHES), REQUIRED),
    KEY(spacing, "Steps from the middle of one stretch to that of the next.", INT(1, MOST_ROWS), 7),
};
SHARED_SPEC(track, "A closed loop of stretches.");
#undef T

#define T PavingDef
static const Key paving_keys[] = {
    KEY(terrain, "The tile's terrain.", REF(TERRAINS), REQUIRED),
    KEY(height, "Its height.", INT(0, 15), 1),
    KEY(piece, "A prop to put there, facing along the track.", REF(PIECES)),
};
SPEC(paving, "What one mark of a stretch stands for.");
#undef T

#define T ThemeDef
static const Key theme_keys[] = {
    KEY(legend, "By mark, which is one printable ASCII character.",
        OBJECT(paving), NAMED_UP_TO(94), REQUIRED),
    KEY(border, "The marks of the rings of ground round the track, from the inside out.",
        FORM_TEXT, 0, MOST_BORDER),
};
SHARED_SPEC(theme, "The ground and the look that any track can be given.");
#undef T

#define T RaceDef
static const Key race_keys[] = {
    KEY(racer, "What each seat starts with, in the middle of the first stretch.", REF(PIECES)),
    KEY(tracks, "With none, there is no race.", REF(TRACKS), LIST_OF(16)),
    KEY(track, "The place of the one that is laid at the map's centre, from 0.", FORM_FORMULA),
    KEY(themes, "Each must have every mark of those tracks.", REF(THEMES), LIST_OF(16)),
    KEY(theme, "The place of the one that is used, from 0.", FORM_FORMULA),
    KEY(laps, "From 1 to 20.", FORM_FORMULA),
};
SHARED_SPEC(race, "A race, which has no fog.");
#undef T
// clang-format on
