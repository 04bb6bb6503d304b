-- A letter is for a person, and waits in the queue of one sink.
DROP INDEX outbox_by_game;
DROP INDEX outbox_queued;
DROP INDEX outbox_sent;
ALTER TABLE outbox RENAME TO outbox_1;

CREATE TABLE outbox (
    id       INTEGER PRIMARY KEY,
    game     TEXT NOT NULL,
    delivery INTEGER NOT NULL,
    person   INTEGER NOT NULL,
    sink     TEXT NOT NULL,
    created  INTEGER NOT NULL,
    kind     INTEGER NOT NULL,
    state    INTEGER NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    next_try INTEGER NOT NULL DEFAULT 0,
    sent     INTEGER NOT NULL DEFAULT 0,
    problem  TEXT NOT NULL DEFAULT '',
    picture  INTEGER NOT NULL,
    envelope BLOB NOT NULL,
    -- The whole text is the body, the passage if there is one, and the tail.
    body     TEXT NOT NULL,
    passage  INTEGER NOT NULL DEFAULT 0,
    tail     TEXT NOT NULL DEFAULT ''
) STRICT;

-- Public text that many letters hold alike is kept once.
CREATE TABLE passages (
    id   INTEGER PRIMARY KEY,
    text TEXT NOT NULL
) STRICT;

INSERT INTO outbox
SELECT id, game, step, 0,
    CASE
        WHEN seat = -3 THEN 'webhook ' || game
        WHEN coalesce(CAST(envelope AS TEXT) ->> '$.to', '') != '' THEN 'mail'
        WHEN seat >= 0 THEN 'paste'
        ELSE 'desk'
    END,
    created, kind,
    CASE WHEN state IN (0, 1, 4) THEN 0 WHEN state IN (2, 5) THEN 1 WHEN state = 3 THEN 2 ELSE 3 END,
    attempts, next_try, sent, problem, picture, envelope, body, 0, ''
FROM outbox_1;

CREATE INDEX outbox_by_game ON outbox (game, delivery);
CREATE INDEX outbox_waiting ON outbox (sink, kind, id) WHERE state = 0;
CREATE INDEX outbox_sent ON outbox (sink, sent) WHERE state = 1;

-- A post counts as pasted only once the webhook has taken it.
UPDATE posts SET pasted = 0 WHERE (game, n) IN (
    SELECT game, CAST(envelope AS TEXT) ->> '$.post' FROM outbox_1 WHERE state = 1
);

-- What a long game no longer needs for its play is kept once, outside its snapshots.
CREATE TABLE archive (
    game  TEXT NOT NULL,
    step  INTEGER NOT NULL,
    facts BLOB NOT NULL,
    PRIMARY KEY (game, step)
) STRICT;

ALTER TABLE snapshots RENAME COLUMN office TO state;
UPDATE meta SET name = 'paused mail' WHERE name = 'over quota until';
DELETE FROM meta WHERE name LIKE 'hook %' OR name LIKE 'talk %' OR name LIKE '%bounces %';
INSERT INTO meta
SELECT 'created', CAST(json_quote(strftime('%Y-%m-%dT%H:%M:%SZ', min(unixepoch(), coalesce(min(created), unixepoch())), 'unixepoch')) AS BLOB)
FROM outbox_1;
UPDATE inbox SET fingerprint = 'unlisted ' || substr(fingerprint, 9) WHERE fingerprint LIKE 'shelved %';

-- Every game follows the config afresh.
UPDATE games SET config = 'format 1', revision = revision + 1 WHERE config != '';

-- Each game's part in a season's ledger follows from its snapshot, and is kept here for the other games to read.
CREATE TABLE accounts (
    game    TEXT PRIMARY KEY,
    season  TEXT NOT NULL,
    account BLOB NOT NULL
) STRICT;
