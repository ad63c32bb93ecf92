#include "sim/kernel/system.h"
#include "sim/view/advice.h"
#include "sim/view/refusal.h"

void offer_to_colony(const World *view UNUSED, int32_t seat UNUSED, Command blank, Menu *menu)
{
    if (!blank.piece)
        ARRAY_PUSH(*menu, blank);
}

void offer_if_legal(const World *view, int32_t seat, Command blank, Menu *menu)
{
    if (command_is_legal(view, seat, &blank))
        ARRAY_PUSH(*menu, blank);
}

void menu_add_each(Menu *menu, Command blank, Refs subjects)
{
    EACH_ITEM (Ref, subject, subjects) {
        blank.subject = *subject;
        ARRAY_PUSH(*menu, blank);
    }
}

Menu advice_menu(const World *view, int32_t seat, Id piece)
{
    Menu menu = {0};
    const Piece *row = FIND(Piece, view, piece);
    if (piece && (!row || row->seat != seat))
        return menu;
    EACH_SYSTEM (system) {
        EACH_ITEM (CommandType, type, system->commands) {
            const Argument *takes_piece = command_argument(type, SLOT_PIECE);
            bool fits = piece ? takes_piece != NULL : !takes_piece || takes_piece->optional;
            if (type->offer && fits)
                type->offer(view, seat, (Command){.type = type, .piece = piece}, &menu);
        }
    }
    return menu;
}

Err advice_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    TRY(command_check(view, seat, command, fault));
    if (!command->aimed && command_needs_tile(view, command))
        return fault_set(fault, ERR_BAD_COMMAND, "The command %s needs \"tile\".",
                         command->type->name);
    if (!command->text[0] && command_argument(command->type, SLOT_TEXT))
        return fault_set(fault, ERR_BAD_COMMAND, "The command %s needs some \"text\".",
                         command->type->name);
    return ERR_NONE;
}

bool advice_suggest(const World *view, int32_t seat, Command *command)
{
    if (command->type->suggest && !command->type->suggest(view, seat, command))
        return false;
    return advice_check(view, seat, command, NULL) == ERR_NONE;
}

static void write_asks(const World *view, const Command *command, Buffer *out)
{
    bool tile = command_needs_tile(view, command);
    bool rotation = command_argument(command->type, SLOT_ROTATION);
    bool text = command_argument(command->type, SLOT_TEXT);
    put_text(out, "asks");
    put_array(out, (size_t)tile + rotation + text);
    if (tile)
        put_text(out, "tile");
    if (rotation)
        put_text(out, "rotation");
    if (text)
        put_text(out, "text");
}

static void write_cost(const Rules *rules, const Amounts *cost, Buffer *out)
{
    Batch pairs = {0};
    EACH_REF (resource, rules, resources) {
        if (cost->of[resource - 1])
            put_int_at(batch_next(&pairs), DEF(rules, resources, resource)->id,
                       cost->of[resource - 1]);
    }
    put_text(out, "cost");
    put_batch_map(out, &pairs);
    buffer_free(&pairs.bytes);
}

static void write_offer(const World *view, int32_t seat, const Command *command, Buffer *out)
{
    const Argument *subject = command_argument(command->type, SLOT_SUBJECT);
    Label label = {subject ? subject->section : SECTION_NONE, command->subject, .seat = seat};
    if (command->type->label)
        command->type->label(view, command, &label);
    Fault fault;
    bool refused = command_check(view, seat, command, &fault) != ERR_NONE;
    bool costs = amounts_any(&label.cost);

    put_map(out, 2U + (label.subject != 0) + costs + (label.points != 0) + refused);
    put_text(out, "cmd");
    command_write(view->rules, command, out);
    write_asks(view, command, out);
    if (label.subject) {
        put_text(out, "subject");
        put_array(out, 2);
        put_text(out, section_info[label.section].name);
        put_text(out, rules_id(view->rules, label.section, label.subject));
    }
    if (costs)
        write_cost(view->rules, &label.cost, out);
    if (label.points)
        put_int_at(out, "points", label.points);
    if (refused)
        put_refusal(out, &fault);
}

const HintDef *advice_hint(const World *view, int32_t seat, Command *command)
{
    Scope scope = scope_of_seat(view, seat);
    EACH_ITEM (Ref, ref, view->scenario->hints) {
        const HintDef *hint = DEF(view->rules, hints, *ref);
        *command = (Command){.type = hint->command, .subject = hint->subject};
        if (!hint->solves && formula_holds(hint->condition, &scope) &&
            advice_suggest(view, seat, command))
            return hint;
    }
    return NULL;
}

void advice_write_hinted_menu(const World *view, int32_t seat, Id piece, const HintDef *hint,
                              const Command *hinted, size_t more, Buffer *out)
{
    put_map(out, more + 1 + (hint != NULL));
    Menu menu = advice_menu(view, seat, piece);
    put_text(out, "offers");
    put_array(out, (size_t)menu.count);
    EACH_ITEM (Command, command, menu)
        write_offer(view, seat, command, out);
    free(menu.items);
    if (hint) {
        put_text(out, "hint");
        put_map(out, 2);
        put_text_at(out, "id", hint->id);
        put_text(out, "cmd");
        command_write(view->rules, hinted, out);
    }
}

void advice_write_menu(const World *view, int32_t seat, Id piece, size_t more, Buffer *out)
{
    Command hinted;
    const HintDef *hint = advice_hint(view, seat, &hinted);
    advice_write_hinted_menu(view, seat, piece, hint, &hinted, more, out);
}
