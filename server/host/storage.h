/* What the host asks of a store, in terms of players, matches and runs.
 *
 * A call is asynchronous and atomic. Its maker leaves it and its subject alone until `done` runs,
 * on the host's thread. By then a write is on disk, unless `fault.code` says otherwise:
 *
 *     ERR_STORE_FAILED   nothing was written
 *     ERR_STORE_UNSURE   all of it was written or none, and only a read can tell
 *     ERR_MOVED          nothing was written, as the call's lease is not the match's latest
 *
 * Calls that are in flight together may take effect in any order. */
#ifndef SKEP_HOST_STORAGE_H
#define SKEP_HOST_STORAGE_H

#include <sys/queue.h>

#include "host/conduct.h"
#include "host/glicko.h"
#include "host/journal.h"
#include "host/leases.h"
#include "host/rankings.h"

enum { MAX_LISTED_MATCHES = 100, MAX_LADDER = 50 };
enum { MAX_BOT_NAME_BYTES = 15, MAX_BARRED = 32, MAX_SWEPT = 64, MAX_SAVES = 100 };
enum { MAX_SLOTS = 5 }; /* campaigns for one key */
enum { MAX_PHASE_S = 3600, MAX_BANK_S = 7200, MAX_DAYS = 14 };
enum { MAX_CHAT_LINES = 100, EVERY_TEAM = -1 };

typedef struct PackRecord {
    Hash hash;
    Buffer bytes;
    int64_t installed_ms;
} PackRecord;

typedef struct RetiredKey {
    PublicKey key;
    int64_t retired_ms;
} RetiredKey;

/* Both lists have the latest first. */
typedef struct Heritage {
    ARRAY_OF(PackRecord) packs; /* without their bytes */
    ARRAY_OF(RetiredKey) keys;
} Heritage;

/* A bit for each seat. */
typedef uint32_t SeatSet;

/* How a match is hosted, which never changes and is no part of its run. */
typedef struct Customs {
    bool has_lobby; /* its owner starts it */
    bool is_quick;  /* strangers are matched into it, and it has no owner */
    bool is_live;   /* a bot stands in for a player who is away */
    bool has_spectators;
    bool is_rated;                 /* unless a bot takes part */
    int32_t phase_s, bank_s, days; /* 0 where there is no such timer */
} Customs;

/* Who has a seat: a person, a bot, or, when zeroed, nobody. */
typedef struct Holder {
    Player player;
    char bot[MAX_BOT_NAME_BYTES + 1];
    int32_t since; /* the length of the journal when the key took the seat */
    bool is_ready, wants_pause;
    Invite ticket; /* with which another key may take it */
} Holder;

/* Whose turn it is, and the clocks. `marked` and `due` are in the server's uptime. */
typedef struct Tempo {
    int32_t turn;
    SeatSet awaited;
    bool is_paused;
    int64_t spent_ms, marked;       /* how much of the phase had passed, and when */
    int64_t due;                    /* when it must be woken even if nobody plays, or 0 */
    int32_t overtime_ms[MAX_SEATS]; /* what each has used of its time bank */
} Tempo;

/* A match's place in a campaign. It is zeroed for any other. */
typedef struct Saga {
    MatchId hub; /* a hub's own id, or that of a mission's hub */

    /* The rest is a hub's. */
    int32_t adopted_at; /* the entry of its journal with which its present pack begins */
    int32_t quests_done;
    Label away, ending; /* ids in its pack, or empty */
} Saga;

typedef struct MatchRecord {
    MatchId id;
    Terms terms;
    bool seed_is_secret; /* the server drew it */
    int64_t closes_ms;   /* the end of a daily's day, and otherwise 0 */
    int32_t inherited;   /* commands that it took over from a save or a run */
    Customs customs;
    PublicKey owner;
    Invite invite; /* only a private match has one */
    Holder holders[MAX_SEATS];
    PublicKey barred[MAX_BARRED]; /* the latest to be removed */
    int32_t barred_count;
    MatchId rematch; /* empty until there is one */
    Saga saga;
    Tempo tempo;
    int64_t started_ms, ended_ms; /* 0 until then */
    SeatSet unsigned_wins;        /* only a list keeps this up to date */
} MatchRecord;

typedef struct ChatLine {
    int32_t number; /* from 1 */
    Player author;
    int32_t team; /* or EVERY_TEAM */
    char text[4 * MAX_CHAT_POINTS + 1];
    int64_t at_ms;
} ChatLine;

typedef struct SavedMatch {
    MatchRecord record;
    Journal journal;
    Buffer snapshot;         /* empty if there is none yet */
    int32_t snapshot_at;     /* the number of commands that it includes */
    ARRAY_OF(ChatLine) chat; /* the last MAX_CHAT_LINES, in order */
} SavedMatch;

typedef struct Amendment {
    const MatchRecord *record;
    const MatchRecord *rematch; /* a new match to make along with it, or NULL */
    bool begins_attempt; /* it starts the match, which counts as an attempt for each player */
} Amendment;

/* How much of a match's record has to be written with its progress. */
typedef enum Upshot {
    UPSHOT_ALL, /* the tempo, when it was last played, and whether it has ended */
    UPSHOT_TEMPO,
    UPSHOT_NONE,
} Upshot;

typedef struct Progress {
    MatchId match;
    const Journal *journal;
    int32_t first; /* the entries from this one on are new */
    Tempo tempo;
    bool ends;
    Buffer snapshot;           /* of the state after all the entries, or empty */
    bool is_kept;              /* it ends as a ranked run */
    const MatchRecord *record; /* for those below */
    bool is_rated;             /* it ends, and its players' ratings change */
    SeatSet winners;           /* if it ends */
    SeatSet standing;          /* those who share a rated draw */
    SeatSet won, lost;         /* how its players' attempts end; to resign is neither */
    Hash moves;                /* if it is kept */
    MatchId collects;          /* a mission to drop, whose outcome is among the new entries */
    Upshot upshot;
    ARRAY_OF(Credit) timed_wins;
    ARRAY_OF(Segment) segments; /* that the new entries complete */
} Progress;

/* A new match that goes on from where a save, a run or another match's beginning left off. */
typedef struct Resumption {
    const MatchRecord *record;
    Progress progress;
    const MatchId *replaces; /* a match to drop, or NULL */
} Resumption;

typedef struct Save {
    MatchId id; /* of the same form as a match's */
    PublicKey key;
    MatchId match;
    Name name;
    Buffer scenario;
    int32_t seats, turn;
    int64_t saved_ms;
    Buffer file;         /* empty in a list */
    int64_t quota_bytes; /* for its key's saves and runs together, or 0 for none */
} Save;

typedef struct SaveList {
    PublicKey key;
    ARRAY_OF(Save) saves; /* the latest first */
} SaveList;

typedef struct Pairing {
    const MatchRecord *offered;
    MatchId match;
} Pairing;

typedef struct Remark {
    MatchId match;
    const ChatLine *line;
} Remark;

typedef struct Complaint {
    MatchId match;
    PublicKey reporter, reported;
    Bytes reason;
    Buffer lines;
} Complaint;

typedef struct Sweep {
    int64_t node, uptime;
    int64_t keep_matches_ms, keep_saves_ms; /* 0 is for ever */
    /* A few at a time, and none that another node has. */
    ARRAY_OF(MatchId) due;
    ARRAY_OF(Lease) expired; /* under which it can be dropped, until somebody claims it */
} Sweep;

/* A key's matches, and then others' public ones that wait or run: the latest of each. No part
 * of a campaign is among them. */
typedef struct MatchList {
    PublicKey key;
    ARRAY_OF(MatchRecord) matches;
} MatchList;

typedef struct Standing {
    Player player;
    Rating rating;
    int32_t games;
} Standing;

/* Some of a scenario's rated players. A key that has played no rated match is left out. */
typedef struct Ladder {
    Bytes scenario;
    PublicKey keys[MAX_SEATS];
    int32_t key_count; /* with none, the MAX_LADDER best; otherwise these, in their own order */
    ARRAY_OF(Standing) standings;
} Ladder;

typedef enum StoreVerb {
    STORE_PROBE,         /* Writes something, to show that it can. */
    STORE_KEEP_KEY,      /* identity: keeps it if the server has none, and gives the one kept. */
    STORE_REGISTER,      /* player: keeps the name if the key has none, and gives the one kept. */
    STORE_RENAME,        /* player: either of these two may give ERR_NAME_TAKEN. */
    STORE_READ_LADDER,   /* ladder */
    STORE_ADMIT,         /* admission: gives its name, empty if it has none, or ERR_BANNED. */
    STORE_REDEEM,        /* admission: registers it by its invite, or ERR_NEEDS_INVITE. */
    STORE_ADD_PACK,      /* pack: does nothing if it is there already. */
    STORE_LOAD_PACK,     /* pack: by its hash, or ERR_UNKNOWN_PACK. */
    STORE_READ_HERITAGE, /* heritage */
    STORE_ROTATE_KEY,    /* identity: becomes the server's, and the old one is retired. */
    STORE_CREATE_MATCH,  /* record */
    STORE_CREATE_DAILY,  /* daily: gives it the day's seed if there is one, or ERR_DAILY_USED. */
    STORE_FIND_QUICK,    /* pairing: gives a quick match that waits, or makes the one offered. */
    STORE_AMEND,      /* amendment: writes all of the record that can change, or ERR_DAILY_USED. */
    STORE_APPEND,     /* progress */
    STORE_LOAD_MATCH, /* saved: by its id, or ERR_NO_SUCH_MATCH. */
    STORE_LIST_MATCHES,   /* list */
    STORE_DROP_MATCH,     /* match: a hub takes its mission with it. */
    STORE_RESUME_MATCH,   /* resumption */
    STORE_BEGIN_CAMPAIGN, /* record: a hub, or ERR_NO_ROOM if its owner has MAX_SLOTS. */
    STORE_LIST_CAMPAIGNS, /* list: the key's hubs, the oldest first. */
    STORE_ADD_SAVE,      /* save: replaces its namesake in that match, or may give ERR_TOO_LARGE. */
    STORE_LOAD_SAVE,     /* save: gives the file for its id and key, or ERR_NO_SUCH_SAVE. */
    STORE_DROP_SAVE,     /* save: by its id and key, or ERR_NO_SUCH_SAVE. */
    STORE_LIST_SAVES,    /* saves */
    STORE_ADD_CHAT,      /* remark */
    STORE_ADD_REPORT,    /* complaint: replaces one between the same keys in that match. */
    STORE_READ_UPTIME,   /* sweep: gives the latest uptime on which a running clock depends. */
    STORE_SWEEP,         /* sweep: keeps the uptime, drops old saves, and gives matches. */
    STORE_ENTER_RUN,     /* entry: adds the run or its new signatures, or ERR_REPEATED_RUN. */
    STORE_LOAD_RUN,      /* run: by its id, with all its signatures, or ERR_NOT_FOUND. */
    STORE_DESCRIBE_RUN,  /* notes: the same. */
    STORE_FIND_STRANDED, /* stranded */
    STORE_CARRY_RUN,     /* carriage: puts each of its winning signers on that board too. */
    STORE_LINK_VIDEO,    /* video: or ERR_NOT_FOUND, or ERR_NOT_ALLOWED. */
    STORE_ADD_DISPUTE,   /* dispute: replaces that key's for that run, or ERR_OUT_OF_RANGE. */
    STORE_LIST_DISPUTES, /* disputes */
    STORE_REVIEW_RUN,    /* ruling: settles its disputes, or with REVIEW_NONE opens them again. */
    STORE_READ_BOARD,    /* page */
    STORE_READ_HISTORY,  /* page: the latest records of its board, the oldest first. */
    STORE_READ_CAREER,   /* career: or ERR_NOT_FOUND for a key that has done nothing here. */
    STORE_READ_TRAINING, /* training */
    STORE_NOTE,          /* Writes only the deed. */
    STORE_FIND_PLAYER,   /* mention: or ERR_NOT_FOUND. */
    STORE_BAN,           /* sanction: gives its id. */
    STORE_UNBAN,         /* sanction: by its id, or ERR_NOT_FOUND. Gives the deed its subject. */
    STORE_MUTE,          /* sanction */
    STORE_INVITE,        /* invitation: with no uses, withdraws it or gives ERR_NOT_FOUND. */
    STORE_ERASE,         /* player */
    STORE_READ_REGISTER, /* listed */
    STORE_BEAT,   /* beat: renews the node's lease, and strikes off those that have run out. */
    STORE_RETIRE, /* node: takes it off the list. */
    STORE_CLAIM,  /* claim: or ERR_MOVED, or ERR_NO_SUCH_MATCH. */
    STORE_VERB_COUNT
} StoreVerb;

/* What a read puts in the subject is its maker's to free, even after a fault. */
typedef struct StoreCall {
    StoreVerb verb;
    union {
        Identity *identity;
        Player *player;
        PackRecord *pack;
        Heritage *heritage;
        const MatchRecord *record;
        MatchRecord *daily;
        Pairing *pairing;
        const Amendment *amendment;
        const Remark *remark;
        const Complaint *complaint;
        Sweep *sweep;
        const MatchId *match;
        const Resumption *resumption;
        Save *save;
        SaveList *saves;
        const Progress *progress;
        SavedMatch *saved;
        MatchList *list;
        RunEntry *entry;
        StoredRun *run;
        RunNotes *notes;
        Stranded *stranded;
        const Carriage *carriage;
        const Video *video;
        const Dispute *dispute;
        Disputes *disputes;
        const Ruling *ruling;
        BoardPage *page;
        Career *career;
        Training *training;
        Ladder *ladder;
        Admission *admission;
        Mention *mention;
        Sanction *sanction;
        const Invitation *invitation;
        Register *listed;
        Heartbeat *beat;
        const int64_t *node;
        Claim *claim;
    };
    void (*done)(void *context);
    void *context;
    int64_t now_ms;     /* the time to record */
    Deed *deed;         /* for the audit log, in the same commit; or NULL */
    const Lease *lease; /* without which nothing is written; or NULL */
    const Edict *edict; /* for each node but `sender`, in the same commit; or NULL */
    int64_t sender;
    Fault fault;
    STAILQ_ENTRY(StoreCall) link; /* the store's own */
} StoreCall;

typedef struct Storage {
    void (*submit)(void *context, StoreCall *call);
    void *context;
} Storage;

bool holder_is_person(const Holder *holder);
bool holder_is_bot(const Holder *holder);
bool holder_is_nobody(const Holder *holder);

bool match_id_equal(const MatchId *a, const MatchId *b);
bool record_is_in_campaign(const MatchRecord *record);
bool record_is_hub(const MatchRecord *record);

static inline SeatSet seat_bit(int32_t seat)
{
    return 1U << seat;
}

void progress_free(Progress *progress);
void saved_match_free(SavedMatch *saved);
void save_free(Save *save);
void match_list_free(MatchList *list);

#endif
