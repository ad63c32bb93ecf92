-- Times are Unix milliseconds. Keys, hashes and signatures are raw bytes, and options, commands
-- and snapshots are MessagePack. `teams` has one byte for each seat. An uptime counts the
-- milliseconds for which the server has run, so a clock that follows it stands still while it is down.

CREATE TABLE server (
    id         INTEGER PRIMARY KEY CHECK (id = 1),
    key_seed   BLOB NOT NULL,
    probed_ms  INTEGER NOT NULL,
    uptime     INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE players (
    key           BLOB PRIMARY KEY,
    name          TEXT NOT NULL,
    registered_ms INTEGER NOT NULL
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
CREATE INDEX ratings_in_order ON ratings (scenario, 2 * deviation - rating, key);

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

    owner          BLOB NOT NULL REFERENCES players,
    invite         TEXT NOT NULL DEFAULT '', -- empty for a public match
    barred         BLOB NOT NULL DEFAULT x'', -- keys, one after another
    rematch        TEXT NOT NULL DEFAULT '',

    turn           INTEGER NOT NULL DEFAULT 1,
    awaited        INTEGER NOT NULL DEFAULT 0, -- a bit for each seat
    is_paused      INTEGER NOT NULL DEFAULT 0,
    spent_ms       INTEGER NOT NULL DEFAULT 0, -- of this phase, at the uptime `marked`
    marked         INTEGER NOT NULL DEFAULT 0,
    due            INTEGER,                    -- the uptime at which it must be woken

    created_ms     INTEGER NOT NULL,
    played_ms      INTEGER NOT NULL, -- when this row was last written
    started_ms     INTEGER,
    ended_ms       INTEGER,
    is_kept        INTEGER NOT NULL DEFAULT 0 -- it ended as a ranked run, and never expires
) STRICT;
CREATE INDEX matches_by_owner ON matches (owner);
CREATE INDEX matches_due ON matches (due) WHERE due IS NOT NULL;
CREATE INDEX matches_expiring ON matches (played_ms) WHERE NOT is_kept;
CREATE INDEX matches_quick ON matches (scenario) WHERE is_quick AND started_ms IS NULL;
CREATE INDEX matches_on_show ON matches (started_ms IS NULL, played_ms)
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
    at_ms    INTEGER NOT NULL,
    PRIMARY KEY (match_id, number)
) STRICT, WITHOUT ROWID;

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

CREATE TABLE runs (
    arrival     INTEGER PRIMARY KEY AUTOINCREMENT,
    id          BLOB NOT NULL UNIQUE,
    pack        BLOB NOT NULL REFERENCES packs,
    scenario    TEXT NOT NULL,
    kind        TEXT NOT NULL,
    seed        TEXT NOT NULL,
    options     BLOB NOT NULL,
    teams       BLOB NOT NULL,
    board       BLOB,        -- these two are NULL for a run that is not ranked
    moves       BLOB UNIQUE,
    received_ms INTEGER NOT NULL,
    receipt     BLOB NOT NULL,
    notary_key  BLOB NOT NULL,
    notary_sig  BLOB NOT NULL,
    body        BLOB NOT NULL
) STRICT;

CREATE TABLE signatures (
    run  INTEGER NOT NULL REFERENCES runs,
    seat INTEGER NOT NULL,
    key  BLOB NOT NULL,
    sig  BLOB NOT NULL,
    PRIMARY KEY (run, seat)
) STRICT, WITHOUT ROWID;

-- Each key's best run on each board. The score is negated, so that a board is one ascending range
-- of the index.
CREATE TABLE bests (
    board       BLOB NOT NULL,
    key         BLOB NOT NULL,
    turns       INTEGER NOT NULL,
    minus_score INTEGER NOT NULL,
    run         INTEGER NOT NULL REFERENCES runs,
    seat        INTEGER NOT NULL,
    PRIMARY KEY (board, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX bests_in_order ON bests (board, turns, minus_score, run, seat);
