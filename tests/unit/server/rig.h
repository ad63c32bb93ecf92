/* One host or several, whose whole world is played from a seed: the real sim and the real SQL, with
 * a clock, workers, a store thread and connections that move only when the test says so.
 *
 * The rig keeps for each match a second sim that follows what the store has committed, and holds
 * every message that the host sends against it. So any test fails if a player is told anything that
 * is not on disk, or if a request is answered twice or out of its order. */
#ifndef SKEP_TESTS_RIG_H
#define SKEP_TESTS_RIG_H

#include "host/host.h"
#include "protocol/mirror.h"
#include "sim/sim.h"
#include "tests/unit/fixtures.h"
#include "tests/unit/server/stores.h"

typedef struct Rig Rig;

/* What becomes of a store call. */
typedef enum Luck {
    LUCK_GOOD,
    LUCK_FAILED,
    LUCK_UNSURE_LOST,
    LUCK_UNSURE_KEPT,
    LUCK_TORN_SNAPSHOT, /* a match is read with half of its snapshot */
    LUCK_COUNT
} Luck;

typedef struct RigNode {
    Rig *rig;
    Host *host; /* NULL while it is down */
    char url[8];
    bool is_frozen;   /* it takes no step, as under SIGSTOP */
    bool is_crashing; /* no call that is still waiting takes effect */
} RigNode;

/* A job or a store call. It takes effect in one step, and the host hears of that in another. */
typedef struct Pending {
    RigNode *node;
    Job job;
    StoreCall *call;
    bool has_run;
} Pending;

/* A request that was sent, and its answer. */
typedef struct Sent {
    int32_t seq; /* of a `cmd`, or 0 */
    bool is_answered;
    Err err;
} Sent;

/* A match as the store has it. */
typedef struct Shadow {
    MatchId id;
    Sim *sim;
    int32_t seq[MAX_SEATS];
    int32_t time_outs, bot_moves;
    ARRAY_OF(Hash) views; /* all that any team has had */
} Shadow;

typedef struct Link {
    Rig *rig;
    Identity identity;
    RigNode *node, *moved_to;
    Shadow *shadow;
    Parsed roster, clock; /* the latest */
    Session *session;
    Nonce nonce;
    ARRAY_OF(Sent) sent; /* by id */
    int32_t messages, snapshots, close_code;
    int32_t seat, acknowledged;   /* the highest seq that it has been told is on disk */
    int32_t least_seq[MAX_SEATS]; /* what the store had when it last asked to join */
    bool is_joined, is_over;
    Mirror mirror;
    Hash digest;
    int32_t rank;
} Link;

enum { RIG_KEEP_DAYS = 30, RIG_NODES = 3 };
#define DAY_MS ((int64_t)24 * 3600 * 1000)

struct Rig {
    uint64_t seed;
    int64_t now_ms;
    Pack *pack;
    Database *database;
    RigNode nodes[RIG_NODES];
    int32_t node_count;
    ARRAY_OF(Pending) pending;
    ARRAY_OF(Link *) links;

    Luck next_luck[STORE_VERB_COUNT]; /* for the next call with that verb alone */
    int32_t bad_luck_percent;         /* for all others */
    int32_t calls[STORE_VERB_COUNT], lucks[LUCK_COUNT];
    int32_t fenced; /* writes that were refused for their lease */

    int64_t downtime_ms; /* of each restart */
    bool store_is_away;

    ARRAY_OF(Shadow *) shadows;
    Shadow *shadow; /* the latest, which a link that has none joins */
};

Rig *rig_new(uint64_t seed);
/* RIG_NODES hosts on one database, whose clock is the rig's. */
Rig *rig_new_cluster(uint64_t seed);
void rig_free(Rig *rig);

/* Takes one step of one pending thing, whichever the seed picks. False if there is none. */
bool rig_step(Rig *rig);
/* Steps until nothing is left to do. */
void rig_settle(Rig *rig);
/* Each of these is for one node. The second and third drop its connections. */
void rig_node_start(RigNode *node);
void rig_node_stop(RigNode *node);
void rig_node_crash(RigNode *node);
/* Drops every connection, and replaces the first host with one that has only the store. */
void rig_restart(Rig *rig);
/* The same, but calls that the store has not begun are lost. */
void rig_crash(Rig *rig);
/* Lets that much time pass at once, and settles. */
void rig_wait(Rig *rig, int64_t time_ms);

/* Connects as that test identity, and sends `auth`. The link is the rig's to free. */
Link *rig_connect(Rig *rig, int32_t player);
Link *rig_connect_to(RigNode *node, int32_t player);
void link_drop(Link *link);
bool link_is_waiting(const Link *link);

/* Each of these sends a request, and gives its id. Nothing happens until the rig is stepped. */
int32_t send_json(Link *link, const char *type, const char *fields);
int32_t send_auth(Link *link);
int32_t send_create(Link *link, const char *seed, int32_t seats);
int32_t send_join(Link *link);
int32_t send_end_turn(Link *link, int32_t seq);
int32_t send_command(Link *link, int32_t seq, const Command *command);
int32_t send_menu(Link *link);
int32_t send_submit(Link *link);

void assert_answer(const Link *link, int32_t id, Err err);
void assert_up_to_date(const Link *link);

/* For rig.c, which gives the host its transport. */
void link_take(void *context, Packet *packet);

#endif
