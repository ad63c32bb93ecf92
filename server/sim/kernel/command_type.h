/* How a system declares a command. Everything but `apply` is given the seat's view, so that no
 * refusal, menu or preview can depend on what the team does not know. */
#ifndef SKEP_SIM_KERNEL_COMMAND_TYPE_H
#define SKEP_SIM_KERNEL_COMMAND_TYPE_H

#include "sim/kernel/command.h"
#include "sim/kernel/world.h"

enum { MAX_ARGUMENTS = 4 };

typedef struct Argument {
    const char *key; /* NULL ends the list */
    Slot slot;
    Section section;  /* for SLOT_SUBJECT */
    int32_t min, max; /* for SLOT_AMOUNT */
    bool optional;
} Argument;

#define PIECE_ARGUMENT      \
    {                       \
        "piece", SLOT_PIECE \
    }
#define TILE_ARGUMENT     \
    {                     \
        "tile", SLOT_TILE \
    }
#define ROTATION_ARGUMENT                           \
    {                                               \
        "rotation", SLOT_ROTATION, .optional = true \
    }

/* What a menu shows beside a command. */
typedef struct Label {
    Section section;
    Ref subject;
    Amounts cost;
    int32_t points;
    int32_t seat; /* whose menu it is in */
} Label;

typedef ARRAY_OF(Command) Menu;

typedef struct MarkedTile {
    Mark mark;
    Hex tile;
} MarkedTile;

/* What a piece stands to lose. Healing is negative. */
typedef struct Hit {
    const Piece *piece;
    int32_t chance, least, most;
    bool touched; /* some effect would befall it, whether or not that costs health */
} Hit;

/* Empty when zeroed. */
typedef struct Preview {
    ARRAY_OF(MarkedTile) marks;
    ARRAY_OF(Hit) hits;
    int32_t points;
} Preview;

struct CommandType {
    const char *name;
    Argument arguments[MAX_ARGUMENTS + 1];
    bool any_time; /* it may be given in a rival's phase, or after ending the turn */

    /* The kernel has checked the turn, that the piece is the seat's and that the tile is on the
     * map. If the command is not aimed, this checks all that does not depend on the tile. */
    Err (*check)(const World *view, int32_t seat, const Command *command, Fault *fault);
    /* Cannot refuse. What the view did not show may cut it short. */
    void (*apply)(World *world, int32_t seat, const Command *command);

    /* The rest may be NULL. */

    /* Adds what a menu should list. `blank` has this type, and the menu's piece or none. */
    void (*offer)(const World *view, int32_t seat, Command blank, Menu *menu);
    /* `label` starts with the command's subject, and the seat. */
    void (*label)(const World *view, const Command *command, Label *label);
    /* Is called for a command that passed `check`, or that failed it only for its tile. */
    void (*preview)(const World *view, int32_t seat, const Command *command, Preview *preview);
    /* Fills in a sensible piece, tile and rotation, for hints and bots. False if there is none. */
    bool (*suggest)(const World *view, int32_t seat, Command *command);
    /* Whether this command needs a tile, where that depends on its subject. */
    bool (*is_aimed)(const World *view, const Command *command);

    /* Only the host gives it, as NO_SEAT and on behalf of `command->seat`. Its `check` gets the
     * world. */
    bool by_host;
    /* A host's command that begins the game again: `apply` gets a world with no rows. */
    bool restarts;
};

/* NULL if the type takes no such argument. */
const Argument *command_argument(const CommandType *type, Slot slot);
bool command_needs_tile(const World *view, const Command *command);

/* Whether a seat may give a command, leaving aside its tile if it is not aimed. */
Err command_check(const World *view, int32_t seat, const Command *command, Fault *fault);
static inline bool command_is_legal(const World *view, int32_t seat, const Command *command)
{
    return command_check(view, seat, command, NULL) == ERR_NONE;
}

static inline Command command_aimed(Command command, Hex tile)
{
    command.tile = tile;
    command.aimed = true;
    return command;
}

/* The piece that a checked command names, or NULL if it names none. */
static inline const Piece *command_piece(const World *world, const Command *command)
{
    return FIND(Piece, world, command->piece);
}

/* `offer` for a command that the colony's menu always lists as it is. */
void offer_to_colony(const World *view, int32_t seat, Command blank, Menu *menu);
/* `offer` for one that is listed as it is, and only while it is legal. */
void offer_if_legal(const World *view, int32_t seat, Command blank, Menu *menu);
/* Adds the command once for each subject. */
void menu_add_each(Menu *menu, Command blank, Refs subjects);

void preview_mark(Preview *preview, Mark mark, Hex tile);
/* Marks the tiles of a disc at which the command would be legal. */
void preview_options(const World *view, int32_t seat, const Command *command, Hex centre,
                     int32_t radius, Preview *preview);
void preview_free(Preview *preview);

#endif
