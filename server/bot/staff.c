/* Takes workers off a building whose stores are full, and puts them back when those run down. */
#include "bot/mind.h"

/* How full the stores are, in percent, for the emptiest thing that the building helps to make. -1
 * if it is no station. */
static int32_t fullness(const Mind *mind, const KindDef *kind)
{
    int32_t least = -1;
    EACH_ITEM (RecipeDef, recipe, mind->view->rules->recipes) {
        const Amounts *gives = &recipe->steps.items[recipe->steps.count - 1].gives;
        EACH_ITEM (StepDef, step, recipe->steps) {
            for (int32_t i = 0; kind->tags & tag_bit(step->station) && i < MAX_RESOURCES; i++) {
                if (!gives->of[i])
                    continue;
                int32_t percent = (int32_t)(100 * (int64_t)mind->colony->stock[i] /
                                            int_max(1, mind->colony->cap[i]));
                if (least < 0 || percent < least)
                    least = percent;
            }
        }
    }
    return least;
}

bool advise_staff(Mind *mind)
{
    Command staff = command_named("staff");
    SCAN_OWNED (piece, mind->view, mind->seat) {
        const KindDef *kind = piece_kind(mind->view, piece);
        int32_t percent = kind->jobs.slots ? fullness(mind, kind) : -1;
        staff.piece = piece->id;
        staff.amount = percent >= 90 ? 0 : percent < 60 ? kind->jobs.slots : piece->staff;
        if (percent >= 0 && !piece->site && staff.amount != piece->staff && mind_try(mind, staff))
            return true;
    }
    return false;
}
