/* The format of a pack's sound. Like the rules' own, it drives the reader, the JSON Schema and the
 * reference. The server only checks it and passes it on: clients make the sound. */
#ifndef SKEP_PACK_SOUND_FORMAT_H
#define SKEP_PACK_SOUND_FORMAT_H

#include "pack/format.h"

typedef struct VoiceDef {
    int32_t wave, attack, decay, sustain, release, cutoff, ring, ring_ratio;
    int32_t slide, slide_time, detune, vibrato, reverb;
} VoiceDef;

/* What a cue and a layer have in common. */
typedef struct PartDef {
    Text voice, notes;
    int32_t volume;
} PartDef;

typedef struct CueDef {
    PartDef part;
    int32_t event, side, step, vary;
    Texts subjects;
    Refs pieces;
} CueDef;

typedef struct LayerDef {
    PartDef part;
    int32_t step, pan, time, danger_from, danger_to;
    Refs seasons;
    bool without_calendar;
    Ref channel;
} LayerDef;

typedef struct SpeechDef {
    PartDef part; /* with no notes */
    int32_t pitch, lilt, speed;
} SpeechDef;

typedef enum SoundShelf {
    SOUND_VOICES,
    SOUND_CUES,
    SOUND_LAYERS,
    SOUND_SPEAKERS,
    SOUND_SHELF_COUNT
} SoundShelf;

typedef struct SoundShelfInfo {
    const char *name;
    const Spec *spec;
    int32_t limit;
} SoundShelfInfo;
extern const SoundShelfInfo sound_shelves[SOUND_SHELF_COUNT];

/* The one key of "sound" that is no shelf. */
extern const Key tempo_key;

#endif
