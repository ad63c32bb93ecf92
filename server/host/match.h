/* A match in memory: a copy of what the store holds, with the players who are connected to it.
 *
 * Its requests wait in one inbox, and it does one slow thing at a time: load, amend its record,
 * answer a query, or apply and commit some commands. While it is `busy` with that, the inbox waits
 * and a worker may own `sim` and `saved`. It is ahead of the store only while it is busy, so
 * whatever is sent describes a state that is on disk. No rule runs on the host's own thread. */
#ifndef SKEP_HOST_MATCH_H
#define SKEP_HOST_MATCH_H

#include "host/holders.h"
#include "host/session.h"
#include "sim/sim.h"

/* A delta that waits for the commit of the command that caused it. */
typedef struct HeldDelta {
    const Request *cause; /* NULL unless a player sent the command */
    int32_t team;
    Packet *packet;
} HeldDelta;

/* Answers a request whose amendment is on disk. */
typedef void Sequel(Match *match, Request *request);

/* A second game that follows the journal some turns behind, for the spectators of a contest. */
typedef struct Trail {
    Sim *sim;
    int32_t played; /* entries of the journal */
    int64_t n[MAX_TEAMS];
    bool is_broken; /* the journal is damaged before its snapshot */
} Trail;

/* What the clocks need of the game. A worker notes it, while the game is in its cache. */
typedef struct Situation {
    int32_t turn;
    SeatSet awaited;
    SeatSet in_play; /* the seats whose colonies stand */
} Situation;

typedef struct Renaming {
    Player player;
    bool is_erased; /* so there is more to forget than the name */
} Renaming;

struct Match {
    MatchId id; /* first, since it is the tree's key */
    Host *host;
    LIST_ENTRY(Match) link;
    Actor actor;
    RequestQueue inbox;
    bool busy;

    Lease lease; /* from its last claim */

    /* What loading gives, and a failed write takes away. A lobby has no `sim` until it starts. */
    bool is_loaded;
    SavedMatch saved;
    const Pack *pack;
    Setup setup;
    Sim *sim;
    Situation situation;
    int32_t seq[MAX_SEATS];
    bool bot_has_moved;
    Buffer body; /* the run's, once the match is over */
    Hash digest;
    bool is_sealed; /* it is a daily, and its day has not been seen to close */
    Trail trail;
    Packet *revealed; /* the last view with no fog, once a spectator has asked for it */

    LIST_HEAD(, Session) audience; /* its players and its spectators */
    Session *sessions[MAX_SEATS];
    int32_t spectator_count;
    int64_t n[MAX_TEAMS]; /* the number of each view's last delta */
    bool roster_is_stale, clock_is_stale;

    /* Its times are all in the node's uptime. */
    bool clock_runs, clock_is_unsaved;
    int64_t attended_since; /* 0 while none of those who are still in the game is here */
    int64_t left_at[MAX_SEATS];
    int64_t dated_until; /* until when the store's time of its last play is near enough */
    SeatSet stood_in;
    int64_t alarm;       /* when it next has something to do unasked, or 0 */
    int64_t rests_until; /* after the store has failed */
    bool is_summoned;    /* it is to load, though nobody has asked */
    bool did_chore;      /* so it is the inbox's turn */

    /* For whatever keeps it busy. */
    RequestQueue staged;  /* the requests that it is busy with */
    RequestQueue offered; /* commands that the worker has not taken */
    bool is_starting;     /* the amendment is to start it */
    SeatSet overdue;      /* the seats that the worker is to time out */
    ARRAY_OF(HeldDelta) held;
    Packet *reply;
    StoreCall call;
    Amendment amendment;
    Sequel *sequel;
    MatchRecord *rematch; /* to be made by the amendment */
    Progress progress;
    Resumption resumption; /* of `rematch`, in this one's place */
    Journal inheritance;   /* with which that begins */
    Remark remark;
    Deed *deed;                 /* of the admin who is ending it */
    ARRAY_OF(Renaming) renamed; /* meanwhile */
    Fault fault;

    bool idle;
    int64_t idle_since_ms;
    TAILQ_ENTRY(Match) idle_link;
};

#define EACH_SESSION(session, match)                                 \
    for (Session *session = LIST_FIRST(&(match)->audience); session; \
         session = LIST_NEXT(session, audience_link))

/* match.c */
/* Adds it to the table, unloaded, if it is not there. The caller must then wake it. */
Match *match_get(Host *host, const MatchId *id);
void match_post(Match *match, Request *request);
void match_wake(Match *match);
void matches_wake(Host *host);
/* Makes it busy with the request. */
void match_stage(Match *match, Request *request);
/* Submits `call` as the match's own, under its lease. */
void match_write(Match *match, StoreCall call);
/* Ends what kept it busy. */
void match_resume(Match *match);
/* Shows the new name, if that key has a seat. */
void match_rename(Match *match, Renaming renaming);
/* After a failed write: answers or requeues what was staged, and forgets the state in memory. */
void match_roll_back(Match *match, const Fault *fault);
void match_unload(Match *match);
/* Puts off what it would do unasked, so that a store that fails is not asked again at once. */
void match_rest(Match *match);
/* Frees the matches that have been idle for too long by `now_ms`, or are too many. */
void matches_evict(Host *host, int64_t now_ms);

/* load.c */
void match_load(Match *match);
/* On a worker: makes `sim` from the snapshot and the journal, or sets `fault`. */
void match_build(void *context);
/* The same for any saved match. The caller frees the Sim, even after a refusal. */
Err saved_match_restore(SavedMatch *saved, const Setup *setup, Sim **sim, Fault *fault);
/* Writes `body` and `digest`, on a worker. */
void match_seal(Match *match);
/* A run in which a bot has had a seat is casual, whatever its match was. */
RunKind match_run_kind(const Match *match);
bool match_is_ranked(const Match *match);

/* create.c */
/* The same game for the same players and bots, with no lobby. A drawn seed is drawn again. */
MatchRecord record_successor(const Match *match, const Session *owner);
/* A match with a new id, no customs and nobody in it. The caller frees its terms. */
MatchRecord record_new(const Session *owner, const Pack *pack, RunKind kind, const Setup *setup,
                       bool is_private);
void record_answer_created(const MatchRecord *record, Request *request);

/* slots.c */
/* A match of the owner's alone that has started, and is its own hub. The caller frees its terms. */
MatchRecord record_in_campaign(const Session *owner, const Pack *pack, const Setup *setup);
Err match_check_own_hub(const Match *match, const Request *request, Fault *fault);

/* amend.c */
/* Commits the record as the caller has changed it, and then tells everyone. `request` may be NULL,
 * and with no `sequel` it gets a plain `ok`. A match that starts when it is full starts here. */
void match_amend(Match *match, Request *request, Sequel *sequel);
void match_drop_rematch(Match *match);

/* audience.c */
/* Takes the session from its match, if it has one. The key keeps its seat. */
void audience_leave(Session *session);
/* With NO_SEAT, as a spectator. Closes any other connection that has the seat. */
void audience_enter(Match *match, Session *session, int32_t seat, int32_t team);
/* Moves or removes each session as the record now says. */
void audience_reseat(Match *match);
/* Removes everyone from a match that is no more. `next` is the one in its place, or NULL. */
void audience_dismiss(Match *match, const MatchId *next);

/* notices.c: what is sent unasked. */
Packet *snapshot_packet(const Sim *sim, int32_t team, int64_t n);
Packet *delta_packet(const Delta *delta, int64_t n);
/* Adds what is said of a drawn seed before it is shown. */
void put_commitment(const MatchRecord *record, Batch *out);
/* Finishes a `join` or a `watch`, whose session has entered, and adds to `pairs` and frees them. */
void match_welcome(Match *match, Request *request, Batch *pairs);
/* Sends each session all that it is owed but deltas. Only while the match equals the store. */
void match_tell(Match *match);
void match_send_over(const Match *match, const Session *session);
void match_hold_deltas(Match *match, const Sim *sim, int64_t *n, const Request *cause);
/* Sends and releases the held deltas from `next` on that have that cause, and gives the next. */
int32_t match_release_deltas(const Match *match, int32_t next, const Request *cause, Feed feed);

/* admin.c: once its call is done, tells of the act that ended it, if one did. */
void match_settle_deed(Match *match);

/* play.c */
/* The awaited seats that bots play. */
SeatSet match_bots_awaited(const Match *match);
/* Times out those seats, or else lets the bots move. */
void match_play_unasked(Match *match, SeatSet overdue);
/* Ends a running match as lost for all, and rates nobody. */
void match_close(Match *match);
/* On a worker: applies and journals a command of the host's, for match_commit to write. A staged
 * request that `has_steps` is handled again after that. */
Err match_give(Match *match, const Command *command, Fault *fault);
void match_commit(void *context);
void match_save_clock(Match *match);

/* daily.c */
/* Unseals a daily whose day has closed, and tells those who were waiting for its run. */
void daily_follow(Match *match);
/* Whether it is a daily that is still running though its day has closed. */
bool daily_is_overdue(const Match *match);
/* The uptime at which to follow it again, if that is before `alarm`, which may be 0. */
int64_t daily_next(const Match *match, int64_t alarm);

/* attempts.c */
/* Whether it counts as an attempt at a board: people play all of it, here. */
bool match_is_attempt(const Match *match);
/* Adds to `progress` how the attempt has ended, and, once its new entries have their time, the
 * segments and wins that they complete. */
void attempt_note_ending(Match *match);
void attempt_note_times(Match *match);

/* timers.c */
/* On a worker, after each change to `sim`. */
void match_note_situation(Match *match);
void timer_load(Match *match);
/* Starts and stops the clock and the stand-ins, as players come and go and time passes. */
void timer_follow(Match *match);
/* Brings the record's tempo up to the sim and the time, before either is committed. False if
 * there was nothing to do. */
bool timer_settle(Match *match, bool saves_clock);
SeatSet timer_overdue(const Match *match);
bool timer_wants_saving(const Match *match);
bool timer_pause_is_agreed(const Match *match);
/* The next time at which one of these would answer otherwise, or 0. */
int64_t timer_next(const Match *match);
Packet *timer_packet(const Match *match);

/* chores.c */
/* Starts the most urgent thing that the match has to do unasked. False if there is none. */
bool match_do_chore(Match *match);

/* seats.c */
/* Frees the seats of those who have stopped waiting for a quick match. False if nobody has. */
bool seats_free_absent(Match *match);

/* spectators.c */
bool spectators_are_delayed(const Match *match);
bool trail_is_caught_up(const Match *match);
/* Starts a job for a view that a spectator waits for. False if none does. */
bool spectators_prepare(Match *match);

/* chat.c */
void chat_catch_up(const Match *match, Session *session);

#endif
