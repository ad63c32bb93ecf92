/* A player's command, and its form on the wire and in run files: a map such as
 * {do: "build", kind: "comb", tile: [12, 9]}. */
#ifndef SKEP_SIM_KERNEL_COMMAND_H
#define SKEP_SIM_KERNEL_COMMAND_H

#include "sim/kernel/setup.h"

typedef struct CommandType CommandType;

enum { MAX_COMMAND_TEXT = 255 };

/* The arguments that any command can have. Its type says which it takes, and by what keys. */
typedef enum Slot {
    SLOT_PIECE,
    SLOT_ROW,
    SLOT_SUBJECT,
    SLOT_AMOUNT,
    SLOT_SEAT,
    SLOT_ROTATION,
    SLOT_TILE,
    SLOT_TEXT,
    SLOT_BUNDLE,
} Slot;

typedef struct Command {
    const CommandType *type;
    Id piece;    /* one of the seat's own */
    Id row;      /* one of the seat's tasks or cards */
    Ref subject; /* an entry of the pack, which travels by name */
    int32_t amount, seat, rotation;
    Hex tile;
    bool aimed; /* it has a tile. Only a preview may leave out one that its type takes. */
    char text[MAX_COMMAND_TEXT + 1];
    Bytes bundle; /* state from another game, borrowed from what the command was read from */
} Command;

/* Refuses an unknown command, key or name, a missing argument and a number out of range. */
Err command_read(const Rules *rules, const Value *value, Command *command, Fault *fault);

/* One fixed encoding for each command, however it was spelt when it was read. */
void command_write(const Rules *rules, const Command *command, Buffer *out);

/* A command with no arguments yet. The name must exist. */
Command command_named(const char *name);

#endif
