/* Limits that more than one layer depends on. docs/limits.md states them for users. */
#ifndef SKEP_SCHEMA_LIMITS_H
#define SKEP_SCHEMA_LIMITS_H

enum {
    MAX_MESSAGE_BYTES = 64 * 1024,
    MAX_MESSAGE_DEPTH = 16,
    MAX_RUN_BYTES = 8 * 1024 * 1024,
    MAX_RUN_COMMANDS = 200000,
    MAX_PACK_BYTES = 1024 * 1024,
    MAX_BUNDLE_BYTES = 4 * 1024 * 1024, /* of the state that one game hands to another */
    MAX_SEED_BYTES = 64,
    MAX_ID_BYTES = 40, /* of an entry in a pack */

    MAX_MAP_SIDE = 1000,
    MAX_SEATS = 8,
    MAX_TEAMS = 8, /* of players; see TEAM_WILD for the others */
    MAX_RESOURCES = 8,
    MAX_ELEMENTS = 8,
    MAX_MATERIALS = 10,
    MAX_PIECE_ACTIONS = 6,
    MAX_PIECE_STATUSES = 4,
    MAX_WAYPOINTS = 8,
    MAX_CHARGES = 9, /* in one piece */
    MAX_SHINE = 8,
    MAX_ROOMS = 32,
    MAX_PARCELS = 32, /* in the post at once */
    MAX_CHORES = 16,
    MAX_STROKES = 20,        /* of one chore */
    MAX_AMOUNT = 1000000000, /* the largest stock, score or tally */
    MAX_TURNS = 100000,

    MAX_DIALOGUE_STEPS = 2000,
    MAX_CHOICE_OPTIONS = 9,
    MAX_ONCE_OPTIONS = 30,  /* in a dialogue */
    MAX_QUIET_STEPS = 4000, /* between two answers */
    MAX_CONVERSATIONS = 16, /* that wait for one seat */
    MAX_STAND_INS = 16,     /* whom one speaker can stand for */
    MAX_LAPS = 20,
    MAX_CHECKPOINTS = 32,
    MAX_DRIFT = 12,
    MAX_GRIP = 3,
    MAX_FLOCK_PACE = 8000, /* thousandths of a tile a round */
};

#endif
