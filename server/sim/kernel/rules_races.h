/* The part of rules.h that describes races, which only rules.h includes.
 * server/pack/format_races.c says what each key means. */
#ifndef SKEP_SIM_KERNEL_RULES_RACES_H
#define SKEP_SIM_KERNEL_RULES_RACES_H

enum { MAX_TRACK_STRETCHES = 64, MAX_CHECKPOINT_TILES = 16 };

typedef struct ItemDef {
    Ref action;
    const Formula *weight;
} ItemDef;

typedef struct SurfaceDef {
    int32_t limit, boost;
    bool slick, pit;
    SLICE_OF(ItemDef) items;
} SurfaceDef;

/* Its rows are laid out like a prefab's. It is entered from the west. */
typedef struct StretchDef {
    Text id;
    Texts rows;
    Hex origin;
    int32_t turn;
    bool mirrored;
    Text checkpoint;
} StretchDef;

typedef struct TrackDef {
    Text id;
    int32_t spacing;
    Refs layout;
} TrackDef;

typedef struct PavingDef {
    Text id; /* its mark: one character */
    Ref terrain, piece;
    int32_t height;
} PavingDef;

typedef struct ThemeDef {
    Text id;
    SLICE_OF(PavingDef) legend;
    Text border;
} ThemeDef;

typedef struct RaceDef {
    Ref racer;
    Refs tracks, themes;
    const Formula *track, *theme, *laps;
} RaceDef;

#endif
