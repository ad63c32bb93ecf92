-- Times are Unix milliseconds. Keys, hashes and signatures are raw bytes, and options, commands
-- and snapshots are MessagePack. `teams` has one byte for each seat. An uptime counts the
-- milliseconds for which the server has run, so a clock that follows it stands still while it is down.
--
-- This is for both SQLite and PostgreSQL: see server/store/dialect.h.
--
-- A table without a rowid has its key's columns first, and in their order. Otherwise the checks of
-- SQLite 3.40 report NULLs that are not there.

CREATE TABLE server (
    id         INTEGER PRIMARY KEY CHECK (id = 1),
    key_seed   BLOB NOT NULL,
    probed_ms  INTEGER NOT NULL,
    uptime     INTEGER NOT NULL DEFAULT 0,
    ballast    BLOB -- written and cleared to find out whether a full disk has room again
) STRICT;

-- The nodes that share the database, while their leases last: see server/store/leases.c. These two
-- times are by the database's own clock.
CREATE TABLE nodes (
    id         INTEGER PRIMARY KEY AUTOINCREMENT, -- never given again
    url        TEXT NOT NULL,
    renewed_ms INTEGER NOT NULL,
    steady_ms  INTEGER NOT NULL, -- since when no renewal has been late
    uptime     INTEGER NOT NULL
) STRICT;

-- What one node has done that another has yet to enforce. It is deleted within seconds.
CREATE TABLE edicts (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    node         INTEGER NOT NULL,
    act          TEXT NOT NULL,
    is_for_range INTEGER NOT NULL,
    key          BLOB NOT NULL,
    name         TEXT NOT NULL,
    first        BLOB NOT NULL,
    last         BLOB NOT NULL,
    hub          TEXT NOT NULL,
    words        TEXT NOT NULL,
    until_ms     INTEGER NOT NULL
) STRICT;

-- The public halves of the keys that it had before, by which old receipts are checked.
CREATE TABLE retired_keys (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    key        BLOB NOT NULL UNIQUE,
    retired_ms INTEGER NOT NULL
) STRICT;

CREATE TABLE players (
    key           BLOB PRIMARY KEY,
    name          TEXT NOT NULL,
    registered_ms INTEGER NOT NULL,
    muted_until_ms INTEGER NOT NULL DEFAULT 0,
    is_erased     INTEGER NOT NULL DEFAULT 0 -- the row stays only for others' matches to name
) STRICT, WITHOUT ROWID;

-- A ban has a key, or the first and last addresses of a range.
CREATE TABLE bans (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    subject  TEXT NOT NULL,
    key      BLOB,
    first    BLOB,
    last     BLOB,
    reason   TEXT NOT NULL,
    until_ms INTEGER NOT NULL
) STRICT;
CREATE INDEX bans_by_key ON bans (key);

CREATE TABLE invitations (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    code     TEXT NOT NULL UNIQUE,
    uses     INTEGER NOT NULL, -- that are left
    until_ms INTEGER NOT NULL
) STRICT;

CREATE TABLE audit (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    at_ms    INTEGER NOT NULL,
    admin    BLOB NOT NULL,
    act      TEXT NOT NULL,
    subject  TEXT NOT NULL,
    detail   TEXT NOT NULL,
    until_ms INTEGER -- when the ban, mute or invitation runs out, if it does
) STRICT;

-- The size of the runs that each key was the first to sign.
CREATE TABLE usage (
    key       BLOB PRIMARY KEY,
    run_bytes INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The folds of each player's name: see server/host/likeness.h.
CREATE TABLE folds (
    fold BLOB PRIMARY KEY,
    key  BLOB NOT NULL REFERENCES players
) STRICT, WITHOUT ROWID;
CREATE INDEX folds_by_key ON folds (key);

CREATE TABLE ratings (
    scenario   TEXT NOT NULL,
    key        BLOB NOT NULL REFERENCES players,
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    games      INTEGER NOT NULL,
    PRIMARY KEY (scenario, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_in_order ON ratings (scenario, (2 * deviation - rating), key);

CREATE TABLE packs (
    hash         BLOB PRIMARY KEY,
    bytes        BLOB NOT NULL,
    installed_ms INTEGER NOT NULL
) STRICT;

CREATE TABLE matches (
    id             TEXT PRIMARY KEY,
    pack           BLOB NOT NULL REFERENCES packs,
    scenario       TEXT NOT NULL,
    kind           TEXT NOT NULL,
    seed           TEXT NOT NULL,
    seed_is_secret INTEGER NOT NULL,
    options        BLOB NOT NULL,
    teams          BLOB NOT NULL,

    has_lobby      INTEGER NOT NULL,
    is_quick       INTEGER NOT NULL,
    is_live        INTEGER NOT NULL,
    has_spectators INTEGER NOT NULL,
    is_rated       INTEGER NOT NULL,
    phase_s        INTEGER NOT NULL, -- these three are 0 where there is no such timer
    bank_s         INTEGER NOT NULL,
    days           INTEGER NOT NULL,
    inherited      INTEGER NOT NULL, -- commands that it took over from a save or a run
    closes_ms      INTEGER,          -- the end of a daily's day

    owner          BLOB NOT NULL REFERENCES players,
    invite         TEXT NOT NULL DEFAULT '', -- empty for a public match
    barred         BLOB NOT NULL DEFAULT NO_BYTES, -- keys, one after another
    rematch        TEXT NOT NULL DEFAULT '',

    hub            TEXT REFERENCES matches ON DELETE CASCADE, -- in a campaign; a hub names itself
    adopted_at     INTEGER NOT NULL DEFAULT 0, -- where in a hub's journal its present pack begins
    quests_done    INTEGER NOT NULL DEFAULT 0, -- these three are for a list of slots
    away           TEXT NOT NULL DEFAULT '',
    ending         TEXT NOT NULL DEFAULT '',

    turn           INTEGER NOT NULL DEFAULT 1,
    awaited        INTEGER NOT NULL DEFAULT 0, -- a bit for each seat
    is_paused      INTEGER NOT NULL DEFAULT 0,
    spent_ms       INTEGER NOT NULL DEFAULT 0, -- of this phase, at the uptime `marked`
    marked         INTEGER NOT NULL DEFAULT 0,
    due            INTEGER,                    -- the uptime at which it must be woken

    node           INTEGER NOT NULL DEFAULT 0, -- which has it, if that is still in `nodes`
    epoch          INTEGER NOT NULL DEFAULT 0, -- raised by each claim

    created_ms     INTEGER NOT NULL,
    played_ms      INTEGER NOT NULL, -- to within 10 s
    started_ms     INTEGER,
    ended_ms       INTEGER,
    is_kept        INTEGER NOT NULL DEFAULT 0, -- it ended as a ranked run, and never expires
    unsigned_wins  INTEGER NOT NULL DEFAULT 0  -- a bit for each seat that has yet to submit one
) STRICT;
CREATE INDEX matches_by_owner ON matches (owner);
CREATE INDEX matches_due ON matches (due) WHERE due IS NOT NULL;
CREATE INDEX matches_closing ON matches (closes_ms)
    WHERE closes_ms IS NOT NULL AND started_ms IS NOT NULL AND ended_ms IS NULL;
CREATE INDEX matches_expiring ON matches (played_ms) WHERE is_kept = 0 AND hub IS NULL;
CREATE INDEX matches_by_hub ON matches (hub) WHERE hub IS NOT NULL;
CREATE INDEX matches_quick ON matches (scenario) WHERE is_quick = 1 AND started_ms IS NULL;
CREATE INDEX matches_on_show ON matches ((started_ms IS NULL), played_ms)
    WHERE ended_ms IS NULL AND invite = '' AND length(teams) > 1;

-- A free seat has no row. A bot's has no key.
CREATE TABLE seats (
    match_id    TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat        INTEGER NOT NULL,
    key         BLOB REFERENCES players,
    bot         TEXT NOT NULL,
    since       INTEGER NOT NULL, -- the length of the journal when the key took it
    is_ready    INTEGER NOT NULL,
    wants_pause INTEGER NOT NULL,
    ticket      TEXT NOT NULL,
    overtime_ms INTEGER NOT NULL, -- what it has used of its time bank
    PRIMARY KEY (match_id, seat),
    UNIQUE (key, match_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE journal (
    match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
    number   INTEGER NOT NULL, -- from 0
    seat     INTEGER NOT NULL, -- -1 for the host's own
    by_bot   INTEGER NOT NULL,
    command  BLOB NOT NULL,
    turn     INTEGER NOT NULL, -- in which it was given
    at_ms    INTEGER NOT NULL,
    PRIMARY KEY (match_id, number)
) STRICT, WITHOUT ROWID;

-- The latest entries of a crowded server, in the order in which they came. Some are in `journal`
-- too, and the rest will be: see server/store/journals.c. On PostgreSQL it stays empty.
CREATE TABLE spool (
    id       INTEGER PRIMARY KEY,
    match_id TEXT NOT NULL, -- which may be gone
    number   INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    by_bot   INTEGER NOT NULL,
    command  BLOB NOT NULL,
    turn     INTEGER NOT NULL,
    at_ms    INTEGER NOT NULL
) STRICT;

CREATE TABLE snapshots (
    match_id TEXT PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    commands INTEGER NOT NULL, -- how many of the journal's it includes
    state    BLOB NOT NULL
) STRICT;

-- Each match's latest lines.
CREATE TABLE chat (
    match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
    number   INTEGER NOT NULL, -- from 1
    key      BLOB NOT NULL REFERENCES players,
    team     INTEGER NOT NULL, -- -1 for all
    text     TEXT NOT NULL,
    at_ms    INTEGER NOT NULL,
    PRIMARY KEY (match_id, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX chat_by_key ON chat (key);

-- For the operator to read. A report outlasts its match.
CREATE TABLE reports (
    match_id TEXT NOT NULL,
    reporter BLOB NOT NULL REFERENCES players,
    reported BLOB NOT NULL REFERENCES players,
    reason   TEXT NOT NULL,
    lines    TEXT NOT NULL, -- what the reporter could read of the other's chat
    at_ms    INTEGER NOT NULL,
    PRIMARY KEY (match_id, reporter, reported)
) STRICT;

-- A save is complete by itself, and outlasts its match.
CREATE TABLE saves (
    id       TEXT PRIMARY KEY,
    key      BLOB NOT NULL REFERENCES players,
    match_id TEXT NOT NULL,
    name     TEXT NOT NULL,
    scenario TEXT NOT NULL,
    seats    INTEGER NOT NULL,
    turn     INTEGER NOT NULL,
    saved_ms INTEGER NOT NULL,
    file     BLOB NOT NULL,
    UNIQUE (key, match_id, name)
) STRICT;
CREATE INDEX saves_by_age ON saves (saved_ms);

-- One seed for each scenario and UTC day, and the one match in which each key may play it.
CREATE TABLE dailies (
    scenario  TEXT NOT NULL,
    closes_ms INTEGER NOT NULL,
    seed      TEXT NOT NULL,
    PRIMARY KEY (scenario, closes_ms)
) STRICT, WITHOUT ROWID;

CREATE TABLE entrants (
    key       BLOB NOT NULL REFERENCES players,
    scenario  TEXT NOT NULL,
    closes_ms INTEGER NOT NULL,
    match_id  TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
    PRIMARY KEY (key, scenario, closes_ms)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrants_by_match ON entrants (match_id);

-- The last number that was given to a run or a claim. The lower number wins a tie.
CREATE TABLE arrivals (number INTEGER NOT NULL) STRICT;
INSERT INTO arrivals VALUES (0);

-- A ranked win takes its moves and its number as its match ends, however late it is signed.
-- Otherwise a spectator could enter it first.
CREATE TABLE claims (
    hash    BLOB NOT NULL,
    key     BLOB NOT NULL REFERENCES players,
    arrival INTEGER NOT NULL,
    PRIMARY KEY (hash, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX claims_by_key ON claims (key);

CREATE TABLE runs (
    arrival     INTEGER PRIMARY KEY,
    id          BLOB NOT NULL UNIQUE,
    pack        BLOB NOT NULL REFERENCES packs,
    scenario    TEXT NOT NULL,
    kind        TEXT NOT NULL,
    seed        TEXT NOT NULL,
    options     BLOB NOT NULL,
    teams       BLOB NOT NULL,
    closes_ms   INTEGER, -- until which it is sealed, if it was played on a daily's seed
    turns       INTEGER NOT NULL,
    time_ms     INTEGER, -- NULL unless all of it was played here
    received_ms INTEGER NOT NULL,
    review      TEXT NOT NULL DEFAULT 'none' CHECK (review IN ('none', 'reviewed', 'struck')),
    reason      TEXT NOT NULL DEFAULT '',
    video       TEXT NOT NULL DEFAULT ''
) STRICT;

-- Apart from `runs`, whose rows are read and changed without these.
CREATE TABLE proofs (
    run        INTEGER PRIMARY KEY REFERENCES runs,
    receipt    BLOB NOT NULL,
    notary_key BLOB NOT NULL,
    notary_sig BLOB NOT NULL,
    times      BLOB NOT NULL, -- see journal_write_times
    body       BLOB NOT NULL
) STRICT;

-- An erasure drops a run before the signatures by which it is found.
CREATE TABLE signatures (
    run    INTEGER NOT NULL REFERENCES runs DEFERRABLE INITIALLY DEFERRED,
    seat   INTEGER NOT NULL,
    key    BLOB NOT NULL,
    sig    BLOB NOT NULL,
    won    INTEGER NOT NULL,
    score  INTEGER NOT NULL,
    splits BLOB NOT NULL, -- see splits_write
    PRIMARY KEY (run, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX signatures_by_key ON signatures (key);

-- What tells a repeat: one row for a run that was won, and one for each pack it was carried to.
CREATE TABLE moves (
    hash BLOB NOT NULL,
    run  INTEGER NOT NULL REFERENCES runs,
    PRIMARY KEY (hash, run)
) STRICT, WITHOUT ROWID;
CREATE INDEX moves_by_run ON moves (run);

-- Reports of runs, for a moderator.
CREATE TABLE disputes (
    run      INTEGER NOT NULL REFERENCES runs,
    reporter BLOB NOT NULL REFERENCES players,
    turn     INTEGER NOT NULL,
    reason   TEXT NOT NULL,
    at_ms    INTEGER NOT NULL,
    is_open  INTEGER NOT NULL,
    PRIMARY KEY (run, reporter)
) STRICT;
CREATE INDEX disputes_open ON disputes (at_ms) WHERE is_open = 1;

CREATE TABLE boards (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    hash      BLOB NOT NULL UNIQUE,
    pack      BLOB NOT NULL REFERENCES packs,
    scenario  TEXT NOT NULL,
    kind      TEXT NOT NULL,
    seed      TEXT NOT NULL, -- empty but on a set-seed board
    options   BLOB NOT NULL,
    teams     BLOB NOT NULL,
    closes_ms INTEGER
) STRICT;

-- Every signed win on every board, even a struck one. `bests`, `spans` and `records` follow from
-- these. Each kind of board is in ascending order of (major, minor, run, seat): see place_of.
CREATE TABLE placings (
    board INTEGER NOT NULL REFERENCES boards,
    run   INTEGER NOT NULL REFERENCES runs,
    seat  INTEGER NOT NULL,
    key   BLOB NOT NULL,
    major INTEGER NOT NULL,
    minor INTEGER NOT NULL,
    PRIMARY KEY (board, run, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX placings_by_key ON placings (key, board, major, minor, run, seat);
CREATE INDEX placings_by_run ON placings (run);

-- Each key's best placing in each ranking. A board has two: 2 * id of all that are not struck, and
-- 2 * id + 1 of the reviewed ones. A row has copies of all that a board shows, since on a large
-- one a join would read another page of the file for each row.
CREATE TABLE bests (
    ranking     INTEGER NOT NULL,
    major       INTEGER NOT NULL,
    minor       INTEGER NOT NULL,
    run         INTEGER NOT NULL,
    seat        INTEGER NOT NULL,
    key         BLOB NOT NULL,
    name        TEXT, -- from `players`, and the rest from `runs`
    id          BLOB NOT NULL,
    pack        BLOB NOT NULL,
    turns       INTEGER NOT NULL,
    time_ms     INTEGER,
    received_ms INTEGER NOT NULL,
    review      TEXT NOT NULL,
    video       TEXT NOT NULL,
    PRIMARY KEY (ranking, major, minor, run, seat)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX bests_by_key ON bests (key, ranking);

-- Counts of `bests`, from which a rank is summed: see server/store/ranks.c.
CREATE TABLE totals (ranking INTEGER PRIMARY KEY, entries INTEGER NOT NULL) STRICT;
CREATE TABLE spans (
    ranking INTEGER NOT NULL,
    level   INTEGER NOT NULL,
    major   INTEGER NOT NULL,
    minor   INTEGER NOT NULL,
    run     INTEGER NOT NULL,
    seat    INTEGER NOT NULL,
    entries INTEGER NOT NULL,
    PRIMARY KEY (ranking, level, major, minor, run, seat)
) STRICT, WITHOUT ROWID;

-- The runs that were the best on their board when they came.
CREATE TABLE records (
    board INTEGER NOT NULL REFERENCES boards,
    run   INTEGER NOT NULL REFERENCES runs,
    seat  INTEGER NOT NULL,
    key   BLOB NOT NULL,
    major INTEGER NOT NULL,
    minor INTEGER NOT NULL,
    PRIMARY KEY (board, run)
) STRICT, WITHOUT ROWID;
CREATE INDEX records_by_run ON records (run);

-- Hosted attempts, whether or not they were signed. Those neither won nor lost were abandoned.
CREATE TABLE attempts (
    key     BLOB NOT NULL REFERENCES players,
    board   INTEGER NOT NULL REFERENCES boards,
    started INTEGER NOT NULL,
    won     INTEGER NOT NULL,
    lost    INTEGER NOT NULL,
    major   INTEGER, -- these four are of its best win, and of equals the quickest
    minor   INTEGER,
    time_ms INTEGER,
    splits  BLOB,
    PRIMARY KEY (key, board)
) STRICT, WITHOUT ROWID;

-- The least that any of those attempts took from one split to the next.
CREATE TABLE segments (
    key       BLOB NOT NULL REFERENCES players,
    board     INTEGER NOT NULL REFERENCES boards,
    previous  TEXT NOT NULL, -- empty for the start
    objective TEXT NOT NULL,
    turns     INTEGER NOT NULL,
    time_ms   INTEGER NOT NULL,
    PRIMARY KEY (key, board, previous, objective)
) STRICT, WITHOUT ROWID;
