#include "pack/format_caves.h"

#include "pack/keys.h"

// clang-format off
#define T RockDef
static const Key rock_keys[] = {
    KEY(hardness, "The digging that it takes. With 0 it is not rock.", INT(0, 255)),
    KEY(leaves, "The terrain that is left when it has been dug.", REF(TERRAINS)),
    KEY(yields, "What happens on the tile then. The target is the digger.", EFFECTS),
    KEY(span, "That tile cracks if no rock is this near and no prop holds it. With 0 it never "
        "does.", INT(0, MAX_ROOF_SPAN)),
    KEY(collapse, "What then happens there, and to all that stands there.", EFFECTS),
    KEY(hollow, "The rock that it turns into when `sound` finds a cave in it.", REF(TERRAINS)),
};
const Spec rock_spec = {"rock", sizeof(T), SLICE(rock_keys), "Makes a terrain something to dig."};
#undef T

#define T EnergyDef
static const Key energy_keys[] = {
    KEY(capacity, "Charges that it can hold. With any, a building or a prop is a container.",
        INT(0, MAX_CHARGES)),
    KEY(needs, "Charges at which it is `powered`. With any, it is a device, and listens to the "
        "container that it is wired to, or else to itself.", INT(0, MAX_CHARGES)),
    KEY(solar, "It listens to lamplight instead, which is worth one charge.", FORM_FLAG),
    KEY(spills, "The slight prop that is left holding its charges when it is gone. Without one "
        "they are lost.", REF(PIECES)),
    KEY(seeks, "A unit that no seat commands fetches charges from the containers within its "
        "awareness for which this holds, and carries them to the one that it is wired to.",
        FORM_FORMULA),
};
const Spec energy_spec = {"energy", sizeof(T), SLICE(energy_keys), "What a piece does with charges."};
#undef T

#define T RoomDef
static const Key room_keys[] = {
    KEY(prefab, "It is put at the centre of the freshly painted map. Its own pieces are seat 0's.",
        REF(PREFABS), REQUIRED),
    KEY(dark, "It has to be explored. Otherwise all of it is shown.", FORM_FLAG),
};
const Spec room_spec = {"room", sizeof(T), SLICE(room_keys), "One puzzle."};
#undef T
// clang-format on
