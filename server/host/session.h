/* A connection's requests, which are started and answered in the order in which they came.
 *
 * Those that play a match may overlap, since the match keeps their order and commands sent together
 * should share a commit. Any other request has the session to itself until it is answered. */
#ifndef SKEP_HOST_SESSION_H
#define SKEP_HOST_SESSION_H

#include "host/core.h"

typedef struct Match Match;
typedef struct Request Request;
typedef struct Viewing Viewing;
typedef STAILQ_HEAD(RequestQueue, Request) RequestQueue;

/* Which deltas a session follows. With FEED_NONE it is owed a snapshot. */
typedef enum Feed { FEED_NONE, FEED_LIVE, FEED_DELAYED } Feed;

struct Session {
    Host *host;
    Actor actor;
    const Transport *transport;
    void *link; /* NULL once nothing more may be sent */
    bool disconnected;
    LIST_ENTRY(Session) host_link;

    IpAddress address;
    Nonce nonce;
    bool authenticated;
    Player player;
    int64_t muted_until_ms; /* by an admin */
    ARRAY_OF(PublicKey) muted;
    Buffer upload;    /* the parts so far of a save or a run file */
    Viewing *viewing; /* the replay that it has open, or NULL */

    Match *match;  /* the one that it plays or watches, or NULL */
    int32_t seat;  /* NO_SEAT for a spectator */
    int32_t team;  /* whose view it has; EVERY_TEAM lifts the fog */
    Invite invite; /* with which a spectator came in */
    Feed feed;
    int32_t heard; /* the number of the last line of chat that it was sent or spared */
    LIST_ENTRY(Session) audience_link;

    RequestQueue waiting;
    int32_t active;          /* requests that are started and not answered */
    bool exclusive;          /* the active request is not one that plays */
    size_t held, held_bytes; /* all of its requests, waiting or active */
};

/* A handler that refuses has its fault sent for it. One that does not has taken the request over,
 * and sees to it that it is answered, now or later. */
typedef Err Handler(Request *request, Fault *fault);
/* The same, once it is the request's turn in its match. */
typedef Err MatchHandler(Match *match, Request *request, Fault *fault);
/* Runs on a worker, and changes nothing. It writes a map with room for REPLY_PAIRS more pairs. */
typedef Err Query(const Match *match, const Request *request, Buffer *out, Fault *fault);

/* Who may send a message to a match. Each but the first asks for more than the one before. */
typedef enum Access { ACCESS_ANYONE, ACCESS_PRESENT, ACCESS_SEATED, ACCESS_OWNER } Access;

/* A row of the table in messages.c. */
typedef struct MessageType {
    const char *name;
    Rate rate;
    Handler *start;
    MatchHandler *in_match;
    Access access;
    Query *query; /* for on_query to run */
    bool is_for_admins;
    bool plays;         /* it goes to the session's match, and may overlap others that do */
    bool is_repeatable; /* handling it twice does what handling it once does */
    bool has_steps;     /* it is handled again after each commit that it causes */
    bool is_prompt;     /* it is answered as it arrives, ahead of those that wait */
    bool in_campaigns;  /* a hub or a mission takes it, as they do all that `plays` */
} MessageType;

const MessageType *message_type_find(Bytes name);

struct Request {
    Session *session; /* which outlives it */
    const MessageType *type;
    int64_t id;
    Document document;
    int64_t arrived_us;
    bool in_doubt; /* the store could not say whether its write was made */
    STAILQ_ENTRY(Request) link;
    size_t size;
    uint8_t bytes[];
};

/* The queue is not empty. */
Request *requests_pop(RequestQueue *queue);
/* Moves all of `taken` to the front of the queue. */
void requests_put_back(RequestQueue *queue, RequestQueue *taken);

const Value *request_get(const Request *request, const char *key);
/* These refuse, naming the field, unless it is there and is of that type. */
Err request_text(const Request *request, const char *key, Bytes *out, Fault *fault);
Err request_fixed(const Request *request, const char *key, uint8_t *out, size_t size, Fault *fault);
Err request_int(const Request *request, const char *key, int32_t least, int32_t most, int32_t *out,
                Fault *fault);
Err request_bool(const Request *request, const char *key, bool *out, Fault *fault);
Err request_keys(const Request *request, PublicKey *out, int32_t most, int32_t *count,
                 Fault *fault);
/* A line that other people will read. */
Err request_line(const Request *request, const char *key, Bytes *out, Fault *fault);
/* Like request_bool, but leaves `out` alone if the field is absent. */
Err request_flag(const Request *request, const char *key, bool *out, Fault *fault);
bool request_has(const Request *request, const char *key);
/* Of the installed pack. These two are in listing.c. */
Err request_check_language(const Request *request, Fault *fault);
Language request_language(const Request *request);

/* Starts an `ok`, to which the caller adds `pairs` pairs. */
Packet *request_reply(const Request *request, size_t pairs);
/* Writes the REPLY_PAIRS pairs of an `ok`, in a map that someone else has started. */
enum { REPLY_PAIRS = 2 };
void request_put_reply(const Request *request, Buffer *out);

/* Each of these answers the request and frees it. */
void request_finish(Request *request, Packet *reply);
void request_accept(Request *request);
/* With those pairs, which it frees. */
void request_finish_with(Request *request, Batch *pairs);
/* The same, unless there is a fault. `pairs` may be NULL. */
void request_conclude(Request *request, const Fault *fault, Batch *pairs);
void request_refuse(Request *request, const Fault *fault);
/* Says at which node's address to ask again. */
void request_redirect(Request *request, const char *url);
/* For when the store has failed. A request that is in doubt is told that it still is. */
void request_fail(Request *request, const Fault *fault);

/* Counts a request against its connection, its key and its address. */
Err session_spend(const Session *session, Rate rate, Fault *fault);
/* Begins an entry for the audit log, and logs it once that is on disk. These are in admin.c. */
Deed deed_of(const Request *request, const char *act, Bytes subject);
void deed_log(const Deed *deed);
/* Refuses a player whom an admin has muted. */
Err session_check_voice(const Session *session, Fault *fault);
void session_drop_upload(Session *session);
/* Closes its replay, if it has one that no job is using. This is in viewing.c. */
void session_drop_viewing(Session *session);
void session_send(const Session *session, Packet *packet);
/* Leaves its match, and closes its connection. */
void session_close(Session *session, int32_t code, const char *reason);
void sessions_close(Host *host, int32_t code, const char *reason);

#endif
