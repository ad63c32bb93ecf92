#include "pack/format_flocks.h"

#include "pack/keys.h"

// clang-format off
#define T FlockDef
static const Key flock_keys[] = {
    KEY(radius, "How far off it heeds its fellows and sees prey. With 0 it does not flock.",
        INT(0, MAX_FLOCK_RADIUS)),
    KEY(space_tenths, "The distance that it likes to keep, in tenths of a tile.", INT(0, 50), 12),
    KEY(separation_percent, "How hard it shies from fellows that are nearer than that.",
        INT(0, 400), 80),
    KEY(alignment_percent, "How far it takes on their mean velocity each round.", INT(0, 100), 50),
    KEY(cohesion_percent, "How far it turns towards their middle each round.", INT(0, 100), 25),
    KEY(whim_percent, "How far it veers at random, as a share of its speed.", INT(0, 100), 10),
    KEY(roam, "It turns back when it is further than this from where it appeared.",
        INT(0, MAX_MAP_SIDE), 6),
    KEY(prey, "It swoops on strays with these tags.", FORM_TAGS),
    KEY(strike, "What it does to a stray from the next tile.", REF(ACTIONS)),
    KEY(company, "A piece is no stray in cover, or with another of its team this near.",
        INT(0, MAX_FLOCK_RADIUS), 2),
    KEY(sated_turns, "Rounds after a strike until it hunts again.", INT(0, 1000), 5),
};
SHARED_SPEC(flock, "Makes a slight unit fly with its own kind, up to `speed` tiles a round.");
#undef T
// clang-format on
