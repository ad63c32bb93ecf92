-- Times are Unix milliseconds. Keys, hashes and signatures are raw bytes, and options, commands
-- and snapshots are MessagePack. `teams` has one byte for each seat.

CREATE TABLE server (
    id         INTEGER PRIMARY KEY CHECK (id = 1),
    key_seed   BLOB NOT NULL,
    probed_ms  INTEGER NOT NULL
) STRICT;

CREATE TABLE players (
    key           BLOB PRIMARY KEY,
    name          TEXT NOT NULL,
    registered_ms INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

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
    creator        BLOB NOT NULL REFERENCES players,
    turn           INTEGER NOT NULL,
    created_ms     INTEGER NOT NULL,
    played_ms      INTEGER NOT NULL, -- when it was made, joined, or moved to a new turn
    started_ms     INTEGER,
    ended_ms       INTEGER
) STRICT;
CREATE INDEX matches_by_creator ON matches (creator);
CREATE INDEX matches_waiting ON matches (created_ms) WHERE started_ms IS NULL AND length(teams) > 1;

CREATE TABLE seats (
    match_id TEXT NOT NULL REFERENCES matches,
    seat     INTEGER NOT NULL,
    key      BLOB NOT NULL REFERENCES players,
    PRIMARY KEY (match_id, seat),
    UNIQUE (key, match_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE journal (
    match_id TEXT NOT NULL REFERENCES matches,
    number   INTEGER NOT NULL, -- from 0
    seat     INTEGER NOT NULL,
    command  BLOB NOT NULL,
    at_ms    INTEGER NOT NULL,
    PRIMARY KEY (match_id, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE snapshots (
    match_id TEXT PRIMARY KEY REFERENCES matches,
    commands INTEGER NOT NULL, -- how many of the journal's it includes
    state    BLOB NOT NULL
) STRICT;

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
