/* The host: sessions, matches and boards, with no sockets, threads or SQL of its own.
 *
 * It tells a player nothing about a match until the store has committed it. All of these are called
 * from one thread, which calls host_advance before each time that it sleeps, and sleeps for no
 * longer than HOST_TICK_MS. */
#ifndef SKEP_HOST_HOST_H
#define SKEP_HOST_HOST_H

#include "host/ports.h"
#include "pack/pack.h"

typedef struct Host Host;
typedef struct Session Session;

enum { HOST_TICK_MS = 250, MAX_ADMINS = 32 };

typedef enum Registration {
    REGISTRATION_OPEN,
    REGISTRATION_INVITE,
    REGISTRATION_CLOSED,
    REGISTRATION_COUNT
} Registration;

const char *registration_name(Registration registration);

typedef struct Admins {
    PublicKey items[MAX_ADMINS];
    int32_t count;
} Admins;

typedef struct HostConfig {
    Identity identity;
    int64_t uptime;  /* as STORE_READ_UPTIME gave it */
    const char *url; /* at which friends can reach the server, or NULL; it outlives the host */
    /* For how long an unranked match that nobody plays is kept, and a save. 0 is for ever. */
    int64_t keep_matches_ms, keep_saves_ms;
    Admins admins;
    Registration registration;
    int64_t quota_bytes;  /* for a key's saves and runs together, or 0 for none */
    int64_t node;         /* as the first STORE_BEAT gave it */
    const char *node_url; /* at which players reach this node and no other; it outlives the host */
    Bytes build;          /* tells one build of the browser client from another */
} HostConfig;

/* New matches are played with `pack`, which must be in the store, and must outlive the host. */
Host *host_new(const Ports *ports, const HostConfig *config, const Pack *pack);
void host_set_admins(Host *host, const Admins *admins);
void host_put_metrics(const Host *host, Buffer *out);
/* Closes every session. From now on it starts nothing unasked, such as a bot's move, but to keep
 * its clocks and then to hand its matches over. */
void host_stop(Host *host);
/* Only once it has stopped, every session is disconnected, and no call or job is in flight. */
void host_free(Host *host);

/* Does all that messages, finished calls and the time have made possible, and says whether there
 * was anything. Commands that arrived since it last ran share their commits. */
bool host_advance(Host *host);
int32_t host_matches_in_memory(const Host *host);
/* Those of them that have a connection, or work to do. */
int32_t host_matches_active(const Host *host);

/* Sends `hello`. The transport must outlive the session. */
Session *host_connect(Host *host, const Transport *transport, void *link, IpAddress address);
void host_receive(Session *session, Bytes message);
/* The host never uses the link again, and the caller never the session. */
void host_disconnect(Session *session);
bool host_is_authenticated(const Session *session);

/* The answer to a question that needs no session. */
typedef struct Answer {
    const Fault *fault; /* NULL if all went well */
    Bytes body;         /* a MessagePack map, valid during the call */
    bool created;       /* the question added something */
} Answer;

/* `give` is called exactly once, and perhaps before the question's function has returned. */
typedef struct Asker {
    void (*give)(void *context, Answer answer);
    void *context;
} Asker;

/* A board's filters as a person wrote them. One that is empty takes its default. */
typedef struct BoardQuery {
    Bytes scenario, kind, seed, seats, pack, day;
    Bytes reviewed, limit, after, around; /* for a page */
    Bytes key, language;                  /* for splits */
    Bytes options[MAX_OPTIONS];           /* each NAME=CHOICE */
    int32_t option_count;
} BoardQuery;

/* What these are given must stay as it is until they have answered. docs/records.md has the
 * answers' forms. */
void host_ask_ready(Host *host, Asker asker);
void host_ask_scenarios(Host *host, Bytes language, Asker asker);
void host_ask_server(Host *host, Asker asker);
void host_ask_board(Host *host, const BoardQuery *query, Asker asker);
void host_ask_history(Host *host, const BoardQuery *query, Asker asker);
void host_ask_splits(Host *host, const BoardQuery *query, Asker asker);
void host_ask_player(Host *host, Bytes key, Bytes after, Asker asker);
void host_ask_run(Host *host, Bytes id, Asker asker);
void host_ask_about_run(Host *host, Bytes id, Asker asker);
void host_upload_run(Host *host, Bytes file, IpAddress sender, Asker asker);

#endif
