-- What has been dealt with, such as 'morning:2026-05-17'. `rehearsed` marks what was done under `--now`.
CREATE TABLE ledger (number INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, at TEXT NOT NULL, rehearsed INTEGER NOT NULL);

-- Notices that no route has taken yet. `since` is in Unix time; the next try is `wait` seconds after it.
CREATE TABLE outbox (
    key TEXT PRIMARY KEY,
    notice TEXT NOT NULL,
    since REAL NOT NULL,
    wait REAL NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0
);
