/* Hints that take thought: those marked `solves`, which tell what the strongest bot would do. */
#include "bot/mind.h"
#include "sim/inside.h"
#include "sim/kernel/formula.h"

static bool has_such_hints(const World *view)
{
    EACH_ITEM (Ref, hint, view->scenario->hints) {
        if (DEF(view->rules, hints, *hint)->solves)
            return true;
    }
    return false;
}

static const HintDef *hint_for(const Mind *mind)
{
    const World *view = mind->view;
    const Command *command = &mind->chosen;
    const Piece *piece = command_piece(view, command);
    Scope scope = piece ? scope_of_piece(view, piece) : scope_of_seat(view, mind->seat);
    EACH_ITEM (Ref, ref, view->scenario->hints) {
        const HintDef *hint = DEF(view->rules, hints, *ref);
        if (hint->solves && hint->command == command->type &&
            (!hint->subject || hint->subject == command->subject) &&
            (!hint->before || hint->before == mind->purpose) &&
            formula_holds(hint->condition, &scope))
            return hint;
    }
    return NULL;
}

/* A card is suggested only where a hint speaks of one. */
static const HintDef *think(Mind *mind)
{
    const HintDef *hint = mind_try(mind, command_named("play")) ? hint_for(mind) : NULL;
    if (hint || !(advise_puzzle(mind) || advise_miner(mind) || advise_errand(mind)))
        return hint;
    return hint_for(mind);
}

void bot_menu(Sim *sim, int32_t seat, Id piece, size_t more, Buffer *out)
{
    const World *view = sim_view(sim, sim_setup(sim)->teams[seat]);
    Mind mind = mind_of(bot_strongest(), view, seat);
    bool is_wanted = !piece && has_such_hints(view) && sim_awaits(sim, seat);
    const HintDef *hint = is_wanted ? think(&mind) : NULL;
    if (hint)
        advice_write_hinted_menu(sim_view(sim, view->viewer), seat, piece, hint, &mind.chosen, more,
                                 out);
    else
        sim_menu(sim, seat, piece, more, out);
}
