/* Tunes as text, such as "C4 E4 . G4 - | C4+E4+G4 - - -". Each mark takes one step: a note or a
 * chord, "." for a rest, or "-" to hold what came before. A "|" is only for the eye. */
#ifndef SKEP_PACK_NOTES_H
#define SKEP_PACK_NOTES_H

#include "protocol/error.h"

enum { MAX_NOTES_BYTES = 4000, MAX_TUNE_STEPS = 512, MAX_CHORD_NOTES = 6 };

typedef struct Note {
    int32_t step, length; /* in steps, from 0 */
    int32_t pitch;        /* as in MIDI, where C4 is 60 */
} Note;

typedef struct Tune {
    ARRAY_OF(Note) notes;
    int32_t steps;
} Tune;

/* The caller frees `notes.items` of the zeroed tune that it gave, whatever comes back. */
Err tune_read(const char *text, Tune *tune, Fault *fault);

#endif
