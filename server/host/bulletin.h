/* The message `notice`, which tells a player what an admin has said or done. */
#ifndef SKEP_HOST_BULLETIN_H
#define SKEP_HOST_BULLETIN_H

#include "host/session.h"

/* Its text is "SENTENCE until TIME: WORDS", less the parts that it lacks. */
typedef struct Bulletin {
    const char *kind;
    const char *sentence; /* ours, with no full stop; may be NULL */
    const char *words;    /* the admin's; may be NULL */
    int64_t until_ms;     /* 0 or FOR_EVER if there is no end to tell of */
} Bulletin;

void bulletin_send(const Session *session, Bulletin bulletin);
/* Of the mute that the session is under. `reason` may be NULL. */
void bulletin_send_mute(const Session *session, const char *reason);

#endif
