#include "pack/format_travel.h"

#include "pack/keys.h"

enum { MOST_DAMAGE = 1000000 };

static const char *const cue_words[] = {"ground", "drop", NULL};

// clang-format off
#define T ShiftDef
static const Key shift_keys[] = {
    KEY(on, "`ground` is terrain that the mode cannot enter, and `drop` a ledge higher than it "
        "climbs.", WORD(cue_words), REQUIRED),
    KEY(to, "The mode that takes over, if it can enter the tile. Left out, it is the piece's own.",
        REF(MODES)),
};
SPEC(shift, "A change from one mode to another. The piece keeps the speed that it has left.");
#undef T

#define T ModeDef
static const Key mode_keys[] = {
    KEY(climb, "Steps of height that it takes in its stride, up or down.", INT(0, 15), 1),
    KEY(fall_damage, "Health lost for each further step that a piece drops into it.",
        INT(0, MOST_DAMAGE)),
    KEY(jumps, "It crosses one tile of a `gap` terrain.", FORM_FLAG),
    KEY(passes_friends, "It passes over its own team's pieces.", FORM_FLAG),
    KEY(passes_all, "It passes over all pieces but walls.", FORM_FLAG),
    KEY(passing, "Only a shift or an effect leads to it, so a map need not be open to it.",
        FORM_FLAG),
    KEY(ground, "The mode whose costs of terrain it has.", REF(MODES)),
    KEY(drag, "Speed that a tile takes from a piece that is sent off. With 0 it cannot stop.",
        INT(0, 100), 1),
    KEY(aloft, "It touches no tile until it lands.", FORM_FLAG),
    KEY(windborne, "It has no drag within 60 degrees of the wind, and twice as much dead against it.",
        FORM_FLAG),
    KEY(lift, "Steps above the ground at which it sets off.", INT(0, 15)),
    KEY(sink, "Steps that it loses with each tile. It lands where it meets the ground.", INT(0, 15)),
    KEY(carry_percent, "How much of the speed that it lands with the actor can walk on.",
        INT(0, 100)),
    KEY(shifts, "The first that fits is taken.", OBJECT(shift), LIST_OF(16)),
};
const Spec format_mode_spec = {"mode", sizeof(T), SLICE(mode_keys), "A way of moving."};
#undef T
// clang-format on
