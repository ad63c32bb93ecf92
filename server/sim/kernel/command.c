/* Commands on the wire, by the arguments that their types declare. */
#include <string.h>

#include "protocol/reason.h"
#include "protocol/text.h"
#include "sim/kernel/system.h"

const Argument *command_argument(const CommandType *type, Slot slot)
{
    for (const Argument *argument = type->arguments; argument->key; argument++) {
        if (argument->slot == slot)
            return argument;
    }
    return NULL;
}

Command command_named(const char *name)
{
    Command command = {.type = command_type_find(bytes_of(name))};
    CHECK(command.type);
    return command;
}

typedef struct NumberSlot {
    size_t offset;
    int32_t min, max;
} NumberSlot;

static NumberSlot number_slot(const Argument *argument)
{
    const NumberSlot slots[] = {
        [SLOT_PIECE] = {offsetof(Command, piece), 1, MAX_ID},
        [SLOT_ROW] = {offsetof(Command, row), 1, MAX_ID},
        [SLOT_AMOUNT] = {offsetof(Command, amount), argument->min, argument->max},
        [SLOT_SEAT] = {offsetof(Command, seat), 0, MAX_SEATS - 1},
        [SLOT_ROTATION] = {offsetof(Command, rotation), 0, HEX_DIRECTIONS - 1},
    };
    return slots[argument->slot];
}

static int32_t number_in(const Command *command, const Argument *argument)
{
    return *(const int32_t *)((const char *)command + number_slot(argument).offset);
}

static Err read_argument(const Rules *rules, const Argument *argument, const Value *value,
                         Command *command, Fault *fault)
{
    const char *key = argument->key;
    Bytes text;
    if (argument->slot == SLOT_SUBJECT) {
        if (!wire_text(value, &text))
            return fault_set(fault, ERR_BAD_COMMAND, "\"%s\" must be an id, as text.", key);
        command->subject = rules_find(rules, argument->section, text);
        if (!command->subject)
            return fault_set(fault, ERR_BAD_COMMAND, "There is no %s \"%.*s\".", key,
                             BYTES_ARG(text));
    } else if (argument->slot == SLOT_TILE) {
        command->aimed = true;
        if (wire_length(value) != 2 ||
            !wire_int32(wire_at(value, 0), INT32_MIN, INT32_MAX, &command->tile.q) ||
            !wire_int32(wire_at(value, 1), INT32_MIN, INT32_MAX, &command->tile.r))
            return fault_set(fault, ERR_BAD_COMMAND, "\"%s\" must be [q, r].", key);
    } else if (argument->slot == SLOT_TEXT) {
        if (!wire_text(value, &text) || text.size > MAX_COMMAND_TEXT || !text_is_plain(text))
            return fault_set(fault, ERR_BAD_COMMAND,
                             "\"%s\" must be one line of text, of at most %d bytes.", key,
                             MAX_COMMAND_TEXT);
        memcpy(command->text, text.data, text.size);
    } else if (argument->slot == SLOT_BUNDLE) {
        if (!wire_bin(value, &command->bundle))
            return fault_set(fault, ERR_BAD_COMMAND, "\"%s\" must be a bin.", key);
    } else {
        NumberSlot slot = number_slot(argument);
        if (!wire_int32(value, slot.min, slot.max, (int32_t *)((char *)command + slot.offset)))
            return fault_set(fault, ERR_BAD_COMMAND, "\"%s\" must be a whole number from %d to %d.",
                             key, slot.min, slot.max);
    }
    return ERR_NONE;
}

static bool takes_key(const CommandType *type, Bytes key)
{
    for (const Argument *argument = type->arguments; argument->key; argument++) {
        if (bytes_are(key, argument->key))
            return true;
    }
    return bytes_are(key, "do");
}

Err command_read(const Rules *rules, const Value *value, Command *command, Fault *fault)
{
    Bytes name;
    if (!wire_text(wire_get(value, "do"), &name))
        return fault_set(fault, ERR_BAD_COMMAND, "A command is a map with its name in \"do\".");
    *command = (Command){.type = command_type_find(name)};
    const CommandType *type = command->type;
    if (!type)
        return fault_set(fault, ERR_BAD_COMMAND, "There is no command \"%.*s\".", BYTES_ARG(name));
    for (size_t i = 0; i < wire_pairs(value); i++) {
        if (!takes_key(type, wire_key(value, i)))
            return fault_set(fault, ERR_BAD_COMMAND, "The command %s takes no \"%.*s\".",
                             type->name, BYTES_ARG(wire_key(value, i)));
    }
    for (const Argument *argument = type->arguments; argument->key; argument++) {
        const Value *given = wire_get(value, argument->key);
        if (!wire_is_absent(given))
            TRY(read_argument(rules, argument, given, command, fault));
        else if (!argument->optional && argument->slot != SLOT_TILE)
            return fault_set(fault, ERR_BAD_COMMAND, "The command %s needs \"%s\".", type->name,
                             argument->key);
    }
    return ERR_NONE;
}

static bool is_written(const Command *command, const Argument *argument)
{
    if (argument->slot == SLOT_TILE)
        return command->aimed;
    if (argument->slot == SLOT_TEXT)
        return command->text[0];
    if (argument->slot == SLOT_SUBJECT)
        return command->subject;
    return !argument->optional || number_in(command, argument);
}

void command_write(const Rules *rules, const Command *command, Buffer *out)
{
    size_t pairs = 1;
    for (const Argument *argument = command->type->arguments; argument->key; argument++)
        pairs += is_written(command, argument);
    put_map(out, pairs);
    put_text_at(out, "do", command->type->name);
    for (const Argument *argument = command->type->arguments; argument->key; argument++) {
        if (!is_written(command, argument))
            continue;
        put_text(out, argument->key);
        if (argument->slot == SLOT_SUBJECT) {
            put_text(out, rules_id(rules, argument->section, command->subject));
        } else if (argument->slot == SLOT_TILE) {
            put_array(out, 2);
            put_int(out, command->tile.q);
            put_int(out, command->tile.r);
        } else if (argument->slot == SLOT_TEXT) {
            put_text(out, command->text);
        } else if (argument->slot == SLOT_BUNDLE) {
            put_bin(out, command->bundle);
        } else {
            put_int(out, number_in(command, argument));
        }
    }
}

bool command_needs_tile(const World *view, const Command *command)
{
    const Argument *argument = command_argument(command->type, SLOT_TILE);
    if (!argument || argument->optional)
        return false;
    return !command->type->is_aimed || command->type->is_aimed(view, command);
}

Err command_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    CHECK(view->viewer == seat_team(view, seat));
    if (command->type->by_host)
        return fault_set(fault, ERR_NOT_ALLOWED, "Only the server gives %s.", command->type->name);
    if (view->game->over)
        return fault_plain(fault, ERR_GAME_OVER);
    if (view->game->suspended)
        return fault_because(fault, REASON_CREW_AWAY);
    if (view->seats[seat]->out)
        return fault_plain(fault, ERR_SEAT_OUT);
    if (!command->type->any_time && view->game->acting_team != view->viewer)
        return fault_plain(fault, ERR_NOT_YOUR_TURN);
    if (!command->type->any_time && view->seats[seat]->ended)
        return fault_because(fault, REASON_TURN_ENDED);
    const Argument *takes_piece = command_argument(command->type, SLOT_PIECE);
    if (takes_piece && (command->piece || !takes_piece->optional)) {
        const Piece *piece = command_piece(view, command);
        if (!piece || piece->seat != seat)
            return fault_plain(fault, ERR_NO_SUCH_PIECE);
    }
    if (command->aimed && !extent_holds(view->state.extent, command->tile))
        return fault_plain(fault, ERR_OFF_MAP);
    return command->type->check ? command->type->check(view, seat, command, fault) : ERR_NONE;
}
