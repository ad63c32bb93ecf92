/* What the host asks of a store about runs and boards. storage.h has the calls. */
#ifndef SKEP_HOST_RANKINGS_H
#define SKEP_HOST_RANKINGS_H

#include "host/subjects.h"

enum { MAX_BOARD_PAGE = 200, MAX_HISTORY = 1000, MAX_DISPUTES = 200, MAX_VIDEO_BYTES = 500 };

/* The id of a scenario or an objective. */
typedef struct Label {
    char text[64];
} Label;

/* Where runs meet. Only a set-seed board has a seed, and only a daily's has `closes_ms`. */
typedef struct Board {
    Terms terms;
    int64_t closes_ms;
} Board;

/* It borrows from the terms. */
Board board_of(const Terms *terms, int64_t closes_ms);
/* Stores keep it, so it never changes. */
Hash board_hash(const Board *board);

/* Boards are in ascending order of these members. */
typedef struct BoardPlace {
    int64_t major, minor;
    int32_t arrival; /* runs are numbered as they are entered */
    int32_t seat;
} BoardPlace;

#define BOARD_TOP ((BoardPlace){INT32_MIN})
#define BOARD_BOTTOM ((BoardPlace){INT64_MAX})

/* Gives `major` and `minor`, by which that kind of board ranks a win. */
BoardPlace place_of(RunKind kind, const Result *result, int64_t time_ms);
int32_t place_score(RunKind kind, BoardPlace place);

typedef enum Review { REVIEW_NONE, REVIEW_REVIEWED, REVIEW_STRUCK, REVIEW_COUNT } Review;

const char *review_name(Review review);
bool review_read(Bytes name, Review *review);

typedef struct RunOutcome {
    Hash id; /* the earlier run's, if this repeats one by the same key */
    bool is_new;
    int64_t rank; /* the best place that a signer holds on the board, or 0 */
    bool is_best; /* this run holds that place */
} RunOutcome;

/* How a run went for one of its signers. */
typedef struct Credit {
    int32_t seat;
    Result result;
    Buffer splits; /* as splits_write gives them */
} Credit;

/* A run that has been verified, and what came of entering it. */
typedef struct RunEntry {
    Hash id;
    const Terms *terms;
    const RunFile *file;
    Receipt receipt;
    const MatchId *match; /* in which it was played, or NULL */
    int64_t closes_ms;    /* that match's */
    Bytes times;          /* as journal_write_times gives them, if the receipt has `started_ms` */
    bool is_won;          /* by any team */
    bool ranked;          /* it is won, and its winning signers go on its board */
    Hash moves;           /* equal for runs that repeat each other */
    Credit credits[MAX_SEATS]; /* by signer */
    const IpAddress *sender;   /* of an upload */
    bool needs_names;          /* no key may sign that has not registered */
    int64_t quota_bytes;       /* for its first signer's saves and runs together, or 0 for none */
    RunOutcome outcome;
} RunEntry;

typedef struct StoredRun {
    Hash id;
    Buffer file, times;
    int64_t closes_ms; /* until which no client may have any of it */
} StoredRun;

typedef struct RunSigner {
    Player player;
    Credit credit;
} RunSigner;

typedef struct RunNotes {
    Hash id;
    Terms terms;
    int64_t closes_ms, time_ms, received_ms;
    int32_t turns;
    Review review;
    Reason reason;
    char video[MAX_VIDEO_BYTES + 1];
    RunSigner signers[MAX_SEATS];
    int32_t signer_count;
    bool ranked;
    PublicKey notary;
    int64_t open_disputes;
} RunNotes;

/* Finds the first ranked run after `arrival` that is on no board of that pack. */
typedef struct Stranded {
    Hash pack;
    int32_t arrival; /* becomes that run's, or 0 if there is none */
    Hash id;
} Stranded;

typedef struct Carriage {
    int32_t arrival;
    Board board;
    Hash moves; /* under the board's pack */
} Carriage;

typedef struct Video {
    Hash run;
    PublicKey signer;
    Bytes url; /* empty takes it away */
} Video;

typedef struct Dispute {
    Hash run;
    Player reporter;
    int32_t turn;
    Reason reason;
    Label scenario; /* these two are only read */
    int64_t at_ms;
} Dispute;

/* The open ones, the oldest first. */
typedef ARRAY_OF(Dispute) Disputes;

typedef struct Ruling {
    Hash run;
    Review review;
    Reason reason;
} Ruling;

typedef struct BoardRow {
    BoardPlace place;
    int64_t rank; /* the signers of one run share theirs */
    Player player;
    Hash run;
    Hash pack; /* that it was played with */
    int32_t turns;
    int64_t time_ms, received_ms;
    Review review;
    char video[MAX_VIDEO_BYTES + 1];
} BoardRow;

typedef struct BoardPage {
    Board board;
    bool reviewed_only;
    BoardPlace after;
    const PublicKey *around; /* if that key is on the board, it sets `after` */
    int32_t limit;
    ARRAY_OF(BoardRow) rows;
    bool has_more, has_previous;
    BoardPlace previous; /* the `after` of the page before */
    int64_t total;
    Buffer daily_seed; /* empty until somebody has asked for that day's */
} BoardPage;

typedef struct Best {
    Board board; /* which owns its terms */
    BoardRow row;
} Best;

typedef struct Attempts {
    Label scenario;
    int64_t started, won, lost;
} Attempts;

typedef struct Strike {
    Hash run;
    Label scenario;
    Reason reason;
} Strike;

/* A player's page. Each list has at most MAX_BOARD_PAGE, the latest first. */
typedef struct Career {
    Player player;
    int64_t after; /* where `bests` begins, and then where more of them do; 0 for neither */
    ARRAY_OF(Best) bests;
    ARRAY_OF(Attempts) blind;
    ARRAY_OF(Strike) strikes;
} Career;

/* The way from one split to the next. */
typedef struct Segment {
    int32_t seat; /* only in a Progress */
    Label previous, objective;
    int32_t turns;
    int64_t time_ms;
} Segment;

/* What a key has to beat on a board. */
typedef struct Training {
    Board board;
    PublicKey key;
    Attempts attempts;
    bool has_run;
    Hash run;      /* that holds its place */
    Buffer splits; /* of its best win, signed or not, or empty if it has none */
    ARRAY_OF(Segment) segments;
} Training;

void stored_run_free(StoredRun *run);
void run_notes_free(RunNotes *notes);
void career_free(Career *career);

#endif
