#include "pack/sound_format.h"

#include "pack/keys.h"
#include "pack/notes.h"

enum { LONGEST_MS = 10000 };

static const char *const wave_words[] = {"sine", "triangle", "square", "sawtooth", "noise", NULL};
static const char *const side_words[] = {"any", "own", "other", NULL};
static const char *const time_words[] = {"any", "day", "night", NULL};

/* The game's events, and then what only a client knows of. */
static const char *const event_words[] = {
#define EVENT(NAME, name, tag, audience, section, doc) #name,
#include "schema/events.def"
#undef EVENT
    "called", "pinged", "clicked", "won", "lost", NULL};

#define T VoiceDef
static const Key voice_keys[] = {
    KEY(wave, "Its tone. `noise` is a band of noise round the note.", WORD(wave_words)),
    KEY(attack, "Milliseconds to full loudness.", INT(1, LONGEST_MS), 5),
    KEY(decay, "Milliseconds from there to its sustain.", INT(1, LONGEST_MS), 300),
    KEY(sustain, "The percent of its loudness that it keeps while it is held.", INT(0, 100)),
    KEY(release, "Milliseconds to silence once it is let go.", INT(1, LONGEST_MS), 200),
    KEY(cutoff, "Hertz above which it is muffled.", INT(20, 20000), 8000),
    KEY(ring, "How hard it is struck: the percent of frequency modulation.", INT(0, 1000)),
    KEY(ring_ratio, "The pitch of that ring, in percent of the note's.", INT(25, 1600), 200),
    KEY(slide, "Semitones from the note at which it starts.", INT(-48, 48)),
    KEY(slide_time, "Milliseconds in which it slides to the note.", INT(1, LONGEST_MS), 80),
    KEY(detune, "Cents between two tones that play as one.", INT(0, 100)),
    KEY(vibrato, "Cents by which it wavers.", INT(0, 200)),
    KEY(reverb, "The percent of it that echoes.", INT(0, 100), 20),
};
SPEC(voice, "An instrument.");
#undef T

#define VOICE_KEY KEY_AS("voice", part.voice, "The voice that plays it.", FORM_ID, REQUIRED)
#define NOTES_KEY                                                                  \
    KEY_AS("notes", part.notes, "Its tune, such as `C4 E4 . G4 -`.", FORM_TEXT, 1, \
           MAX_NOTES_BYTES, REQUIRED)
#define VOLUME_KEY KEY_AS("volume", part.volume, "Percent.", INT(0, 100), 50)

#define T CueDef
static const Key cue_keys[] = {
    KEY(event, "What sets it off.", WORD(event_words), REQUIRED),
    KEY(subjects, "Only for these subjects of the event, such as actions.", FORM_ID, LIST_OF(64)),
    KEY(pieces, "Only if the event befell a piece of these kinds.", REF(PIECES), LIST_OF(64)),
    KEY(side, "Only for the listener's own team, or only for others.", WORD(side_words)),
    VOICE_KEY,
    NOTES_KEY,
    KEY(step, "Milliseconds for each step of its tune.", INT(10, 2000), 90),
    KEY(vary, "Cents by which its pitch differs from one time to the next.", INT(0, 1200)),
    VOLUME_KEY,
};
SPEC(cue, "A short sound for an event.");
#undef T

#define T LayerDef
static const Key layer_keys[] = {
    VOICE_KEY,
    NOTES_KEY,
    KEY(step, "Quarters of a beat for each step of its tune.", INT(1, 64), 2),
    KEY(seasons, "It plays only in these, if there are any.", REF(SEASONS), LIST_OF(16)),
    KEY(without_calendar, "It plays too where there are no seasons.", FORM_FLAG),
    KEY(channel, "It plays only while a hub's radio is tuned to this, in place of the music.",
        REF(CHANNELS)),
    KEY(time, "When in the day it plays.", WORD(time_words)),
    KEY(danger_from, "The least danger at which it plays.", INT(0, 100)),
    KEY(danger_to, "The most danger at which it plays.", INT(0, 100), 100),
    KEY(pan, "From left to right.", INT(-100, 100)),
    VOLUME_KEY,
};
SPEC(layer, "A loop of the music. All loops run on one clock.");
#undef T

#define T SpeechDef
static const Key speech_keys[] = {
    KEY_AS("voice", part.voice, "The voice that it babbles in, or else a plain one.", FORM_ID),
    KEY(pitch, "As in MIDI: 60 is middle C.", INT(24, 108), 64),
    KEY(lilt, "Semitones by which a syllable may be higher or lower.", INT(0, 24), 3),
    KEY(speed, "Letters a second.", INT(5, 200), 40),
    KEY_AS("volume", part.volume, "Percent.", INT(0, 100), 35),
};
SPEC(speech, "How the speaker of that id sounds, and how fast its lines are typed out.");
#undef T

const SoundShelfInfo sound_shelves[SOUND_SHELF_COUNT] = {
    [SOUND_VOICES] = {"voices", &voice_spec, 128},
    [SOUND_CUES] = {"cues", &cue_spec, 1024},
    [SOUND_LAYERS] = {"layers", &layer_spec, 64},
    [SOUND_SPEAKERS] = {"speakers", &speech_spec, MAX_SPEAKERS_REF},
};

const Key tempo_key = {"tempo", 0, "Beats a minute. One file names it.", INT(30, 240), 90};
