/* What the store's calls about matches, runs and conduct all speak of. */
#ifndef SKEP_HOST_SUBJECTS_H
#define SKEP_HOST_SUBJECTS_H

#include "host/range.h"
#include "protocol/name.h"
#include "protocol/run.h"

enum { MATCH_ID_DIGITS = 16, INVITE_DIGITS = 32, MAX_CHAT_POINTS = 300, DAY_MS = 24 * 3600 * 1000 };

typedef struct MatchId {
    char text[MATCH_ID_DIGITS + 1];
} MatchId;

typedef struct Player {
    PublicKey key;
    Name name; /* empty for a key that has signed a run and never logged in */
} Player;

/* A secret that lets a key in. Empty for none. */
typedef struct Invite {
    char text[INVITE_DIGITS + 1];
} Invite;

typedef struct Reason {
    char text[4 * MAX_CHAT_POINTS + 1];
} Reason;

/* Which game is played: a Setup, in a form that needs no pack to read. */
typedef struct Terms {
    Hash pack;
    RunKind kind;
    Buffer scenario, seed;
    Buffer options; /* as setup_write_options gives them */
    int32_t seat_count;
    int32_t teams[MAX_SEATS];
} Terms;

void terms_free(Terms *terms);

#endif
