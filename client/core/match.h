/* One seat in one match, kept across lost connections. It joins again after each, and sends again
 * a command that was not acknowledged, under the same `seq`, so that it is applied exactly once.
 * Others read the struct, and only match.c writes it. */
#ifndef SKEP_CLIENT_CORE_MATCH_H
#define SKEP_CLIENT_CORE_MATCH_H

#include "client/core/client.h"
#include "client/core/line.h"
#include "protocol/mirror.h"

typedef struct MatchListener {
    void *context;
    /* The mirror has taken that snapshot or delta, and holds its events. */
    void (*on_view)(void *context, const Value *message);
    /* A command or a submission was refused. */
    void (*on_refusal)(void *context, const Fault *refusal);
} MatchListener;

/* Whether the seed that the server drew is the one that it committed to at the start. */
typedef enum SeedProof { SEED_NOT_DRAWN, SEED_SEALED, SEED_PROVEN, SEED_SWAPPED } SeedProof;

typedef struct Match {
    Line id, invite;
    Fault failure; /* why it could not be joined, or that the seat was taken away */
    int32_t seat, team;
    Kept seating, roster, clock, over, receipt; /* the last of each of those messages */
    Mirror mirror;
    SeedProof seed_proof;
    Hash commitment; /* the first that the server gave */

    Client *client;
    MatchListener listener;
    int32_t asked_on, joined_on; /* the sign-in on which it last asked to join, and last did */
    int64_t seq;                 /* the last that the server accepted */
    Buffer command;              /* given, and not answered yet */
    int32_t command_turn;
    bool submitting;
    uint64_t clock_heard_ms;
} Match;

/* `id` may go on with INVITE_MARK and an invite. The match must not move until it is left. */
void match_enter(Match *match, Client *client, const char *id, MatchListener listener);
/* Keeps the seat on the server, and frees all that the match holds. */
void match_leave(Match *match);
/* Joins if that is due. Call it after client_poll. */
void match_poll(Match *match);

/* Whether the server takes this seat's requests now. */
bool match_is_online(const Match *match);
/* Whether a command or a submission is waiting for its answer. */
bool match_is_waiting(const Match *match);

/* What is left of the turn and then of this seat's bank. False if no timer is running. */
bool match_time_left(const Match *match, int64_t *left_ms);

/* Before a lobby starts: the roster's entry for this seat, and whether the start is up to it. */
const Value *match_own_player(const Match *match);
bool match_is_owned(const Match *match);
/* These need the match online. A refusal goes to the listener. */
void match_set_ready(Match *match, bool ready);
void match_start(Match *match);

/* Takes an encoded command, for the turn that the mirror shows. It is held until the server can be
 * reached. Refuses while another is waiting, since that one may change what this one means. */
Err match_command(Match *match, Bytes command, Fault *fault);
/* Signs the finished run, and enters it. The answer comes as `receipt`. */
Err match_submit(Match *match, Fault *fault);

#endif
