-- Times are Unix seconds, and 0 means never.

CREATE TABLE games (
    id       TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    wake     INTEGER NOT NULL,
    config   TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX games_by_wake ON games (wake) WHERE wake > 0;

-- The large parts stand apart, so that an order rewrites only what it changes.
CREATE TABLE snapshots (
    game     TEXT PRIMARY KEY,
    office   BLOB NOT NULL,
    snapshot BLOB
) STRICT;
CREATE TABLE setups (
    game  TEXT PRIMARY KEY,
    setup BLOB NOT NULL
) STRICT;

-- A route leads from a key or an address to a game.
CREATE TABLE routes (
    token TEXT NOT NULL,
    game  TEXT NOT NULL,
    PRIMARY KEY (token, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX routes_by_game ON routes (game);

CREATE TABLE journal (
    game       TEXT NOT NULL,
    step       INTEGER NOT NULL,
    entry      BLOB NOT NULL,
    checkpoint BLOB,
    PRIMARY KEY (game, step)
) STRICT;

CREATE TABLE posts (
    game    TEXT NOT NULL,
    n       INTEGER NOT NULL,
    created INTEGER NOT NULL,
    title   TEXT NOT NULL,
    body    TEXT NOT NULL,
    picture INTEGER NOT NULL,
    pasted  INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game, n)
) STRICT;

CREATE TABLE pictures (
    id  INTEGER PRIMARY KEY,
    png BLOB NOT NULL
) STRICT;

CREATE TABLE outbox (
    id         INTEGER PRIMARY KEY,
    game       TEXT NOT NULL,
    step       INTEGER NOT NULL,
    seat       INTEGER NOT NULL,
    name       TEXT NOT NULL,
    created    INTEGER NOT NULL,
    kind       INTEGER NOT NULL,
    state      INTEGER NOT NULL,
    attempts   INTEGER NOT NULL DEFAULT 0,
    next_try   INTEGER NOT NULL DEFAULT 0,
    sent       INTEGER NOT NULL DEFAULT 0,
    problem    TEXT NOT NULL DEFAULT '',
    picture    INTEGER NOT NULL,
    envelope   BLOB NOT NULL,
    body       TEXT NOT NULL
) STRICT;
CREATE INDEX outbox_by_game ON outbox (game, created);
CREATE INDEX outbox_queued ON outbox (state, kind, id) WHERE state < 2;
CREATE INDEX outbox_sent ON outbox (sent) WHERE state = 2;

CREATE TABLE inbox (
    id          INTEGER PRIMARY KEY,
    fingerprint TEXT NOT NULL UNIQUE,
    arrived     INTEGER NOT NULL,
    sender      TEXT NOT NULL,
    subject     TEXT NOT NULL,
    game        TEXT NOT NULL,
    fate        TEXT NOT NULL,
    reason      TEXT NOT NULL,
    raw         BLOB
) STRICT;

-- Private messages and posts that have been entered, so that none counts twice.
CREATE TABLE seen (
    game   TEXT NOT NULL,
    id     TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (game, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE alerts (
    id      INTEGER PRIMARY KEY,
    game    TEXT NOT NULL,
    created INTEGER NOT NULL,
    text    TEXT NOT NULL,
    done    INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE meta (
    name  TEXT PRIMARY KEY,
    value BLOB NOT NULL
) STRICT, WITHOUT ROWID;
