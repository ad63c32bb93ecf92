/* Letters. Each comes once, in the morning's post, and is kept. Runs before the shop, so that the
 * answer to a parcel comes a day after the parcel has arrived. */
#include "sim/systems/home/parts.h"

static const Letter *letter_row(const World *world, Ref def)
{
    EACH_ROW (Letter, letter, &world->state) {
        world_burn(world, 1);
        if (letter->def == def)
            return letter;
    }
    return NULL;
}

/* The most pressing of those that are due, or 0. */
static Ref next_letter(const World *world)
{
    Ref best = 0;
    EACH_REF (ref, world->rules, letters) {
        const LetterDef *def = DEF(world->rules, letters, ref);
        if ((!best || def->order < DEF(world->rules, letters, best)->order) &&
            campaign_offers(world, def->hub, def->condition) && !letter_row(world, ref))
            best = ref;
    }
    return best;
}

static void bring_post(World *world)
{
    for (int32_t room = MAX_LETTERS_A_DAY; room > 0 && world_is_hub(world); room--) {
        Ref def = next_letter(world);
        Letter *letter = def ? ADD(Letter, world, CAMPAIGN_TEAM) : NULL;
        if (!letter)
            return;
        Scope scope = scope_of_seat(world, CAMPAIGN_SEAT);
        letter->def = def;
        letter->day = world->game->turn;
        letter->amount = formula_value(DEF(world->rules, letters, def)->amount, &scope);
        home_raise(world, EVENT_LETTER_CAME, def, 0);
    }
}

static Err read_check(const World *view, int32_t seat UNUSED, const Command *command, Fault *fault)
{
    TRY(campaign_check_hub(view, fault));
    return letter_row(view, command->subject) ? ERR_NONE : fault_because(fault, REASON_NO_LETTER);
}

/* Reading a letter again is allowed, and changes nothing. */
static void read_apply(World *world, int32_t seat UNUSED, const Command *command)
{
    const Letter *letter = letter_row(world, command->subject);
    if (!letter || letter->opened)
        return;
    EDIT(Letter, world, letter)->opened = true;
    home_apply(world, DEF(world->rules, letters, command->subject)->effects);
    home_raise(world, EVENT_LETTER_OPENED, command->subject, 0);
}

/* Those that are still sealed come first. */
static void read_offer(const World *view, int32_t seat UNUSED, Command blank, Menu *menu)
{
    for (int32_t opened = 0; opened <= 1 && world_is_hub(view); opened++) {
        EACH_ROW (Letter, letter, &view->state) {
            blank.subject = letter->def;
            if (letter->opened == opened)
                ARRAY_PUSH(*menu, blank);
        }
    }
}

static const CommandType commands[] = {
    {"read",
     {{"letter", SLOT_SUBJECT, SECTION_LETTERS}},
     .check = read_check,
     .apply = read_apply,
     .offer = read_offer},
};

FUNCTION(received)
{
    return letter_row(scope->world, arguments[0]) != NULL;
}

FUNCTION(opened)
{
    const Letter *letter = letter_row(scope->world, arguments[0]);
    return letter && letter->opened;
}

static const Function functions[] = {
    {"received", received, 1, SECTION_LETTERS, .doc = "Whether the letter has come."},
    {"opened", opened, 1, SECTION_LETTERS, .doc = "Whether it has been read."},
};

const System letters_system = {
    .name = "letters",
    .commands = SLICE(commands),
    .functions = SLICE(functions),
    .phase = {[PHASE_DAWN] = bring_post},
};
