#include "pack/format_dialogue.h"

#include "pack/keys.h"

static const char *const beat_words[] = {"say", "option", "jump", "unless", "set", "trigger", NULL};

// clang-format off
#define T BeatDef
static const Key beat_keys[] = {
    KEY_AS("do", beat, "What it does. Options that follow each other are one choice, and `unless` "
        "jumps where its condition fails.", WORD(beat_words)),
    KEY_AS("if", condition, "It is passed over unless this holds.", FORM_FORMULA),
    KEY(speaker, "Who says it. Without one it is narration.", REF(SPEAKERS)),
    KEY(to, "The step that it leads to, from 0. The count of steps is the end.",
        INT(0, MAX_DIALOGUE_STEPS)),
    KEY(dialogue, "What a `jump` goes on with, in place of `to`.", REF(DIALOGUES)),
    KEY(once, "The option can be taken once in a conversation.", FORM_FLAG),
    KEY(variable, "What it sets.", REF(TALLIES)),
    KEY(value, "What it sets that to.", FORM_FORMULA),
    KEY(signal, "What a `trigger` raises.", REF(SIGNALS)),
};
SPEC(beat, "One step of a dialogue, with no wording.");
#undef T

#define T DialogueDef
static const Key dialogue_keys[] = {
    KEY(steps, "In order.", OBJECT(beat), LIST_OF(MAX_DIALOGUE_STEPS), REQUIRED),
};
const Spec format_dialogue_spec = {"dialogue", sizeof(T), SLICE(dialogue_keys),
    "What a `.dialogue` file compiles to, and a run file holds. Write the file, and not this."};
#undef T

#define T SpeakerDef
static const Key speaker_keys[] = {
    KEY(piece, "The kind whose art is its portrait, unless it has art of its own.", REF(PIECES)),
    KEY_AS("if", condition, "It is present only while this holds. An absent speaker's lines are "
        "passed over.", FORM_FORMULA),
    KEY(any_of, "It stands for one of these who is present, and is absent if none is.",
        REF(SPEAKERS), LIST_OF(MAX_STAND_INS)),
};
const Spec format_speaker_spec = {"speaker", sizeof(T), SLICE(speaker_keys),
    "Someone who has lines in a dialogue."};
#undef T

const Spec format_signal_spec = {"signal", sizeof(NameDef),
    .doc = "What a dialogue's `trigger` line raises. That line declares it, and it has no keys."};
// clang-format on
