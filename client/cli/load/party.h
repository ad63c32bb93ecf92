/* The players of one match of a load. They log in with new keys, take its seats, give one command
 * at a time when they are told to, and begin another match when that one ends. */
#ifndef SKEP_CLIENT_CLI_LOAD_PARTY_H
#define SKEP_CLIENT_CLI_LOAD_PARTY_H

#include "client/cli/load/tally.h"
#include "client/core/line.h"
#include "client/core/swarm.h"
#include "client/core/value.h"

/* Commands, as they go on the wire. */
typedef ARRAY_OF(Kept) Script;

/* What every party does. */
typedef struct Plan {
    Address address;
    const char *scenario, *seed; /* `seed` may be NULL */
    int32_t matches, seats, rate, seconds, stagger;
    Script opening; /* given once, as a match begins */
    Script cycle;   /* given round and round */
} Plan;

typedef enum Stage {
    STAGE_ABSENT,
    STAGE_SIGNING_IN,
    STAGE_JOINING,
    STAGE_READY,
    STAGE_ASKING,
    STAGE_AUDITING,
    STAGE_AUDITED,
    STAGE_FAILED,
} Stage;

typedef struct Party Party;

typedef struct Player {
    Party *party;
    Socket *socket;
    int32_t seat, seq;
    int64_t n;             /* of the last snapshot or delta */
    uint32_t due;          /* a bit for each message that it waits for */
    bool has_heard_ending; /* of this match */
} Player;

struct Party {
    Stage stage;
    int64_t due_us; /* of its next command */
    const Plan *plan;
    Tally *tally;
    Player players[MAX_SEATS];
    Line match;
    uint32_t awaited; /* a bit for each seat */
    int32_t last_player, given;
    int32_t head_start; /* commands of the cycle that it has yet to give before it is ready */
    int64_t asked_us, ready_us;
};

extern const SwarmListener party_listener;

/* Dials. Once its match has begun and the opening and the head start are given, it is ready. */
void party_gather(Party *party, int32_t head_start, const Plan *plan, Tally *tally, Swarm *swarm);
/* Gives the command that is due. The party must be ready. */
void party_play(Party *party);
/* Joins again, and fails unless the server's counts of commands and deltas are its own. The party
 * must be ready. */
void party_audit(Party *party);
void party_fail(Party *party, const Fault *why);

#endif
