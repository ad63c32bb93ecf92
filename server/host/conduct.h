/* What the host asks of a store about who may play, and what admins do. storage.h has the calls. */
#ifndef SKEP_HOST_CONDUCT_H
#define SKEP_HOST_CONDUCT_H

#include "host/subjects.h"

/* A page ends with the row that reaches either. */
enum { MAX_REGISTER_PAGE = 200, MAX_REGISTER_BYTES = 512 * 1024 };

#define FOR_EVER INT64_MAX

/* An admin's act, for the audit log. */
typedef struct Deed {
    PublicKey admin;
    const char *act;
    char subject[80]; /* a key, a range, a match or a run, as text */
    Reason detail;
    int64_t until_ms; /* when what it sets runs out, or 0 */
} Deed;

/* A key that wants to log in. */
typedef struct Admission {
    Player player;
    IpAddress address;
    bool is_admin; /* and so cannot be shut out */
    Bytes invite;
    int64_t muted_until_ms;
} Admission;

/* A player as an admin has named them: by a key in hex, which need not be known, or by a name. */
typedef struct Mention {
    Bytes text;
    Player player;
} Mention;

/* A ban of a key or of a range, or a mute of a key. Its reason is the deed's detail. */
typedef struct Sanction {
    int64_t id;
    const PublicKey *key;
    IpRange range; /* where there is no key */
    int64_t until_ms;
} Sanction;

typedef struct Invitation {
    Invite code;
    int32_t uses;
    int64_t until_ms;
} Invitation;

typedef enum RegisterKind {
    REGISTER_PLAYERS,
    REGISTER_MATCHES,
    REGISTER_REPORTS,
    REGISTER_BANS,
    REGISTER_INVITES,
    REGISTER_AUDIT,
    REGISTER_COUNT
} RegisterKind;

/* A page of one of the lists that admins read, the latest first. */
typedef struct Register {
    RegisterKind kind;
    Bytes search;  /* text that a row must hold, or empty */
    int32_t after; /* rows to pass over */
    Batch rows;    /* each a map, as docs/admin.md has it */
    bool has_more;
} Register;

/* As " until 2027-01-31 12:00 UTC", or empty for FOR_EVER. */
typedef struct TermText {
    char text[48];
} TermText;
TermText term_text(int64_t until_ms);

#endif
