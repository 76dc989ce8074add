CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- The last good reading of each note. `stamp` is null while the file has to be looked at again.
CREATE TABLE notes (path TEXT PRIMARY KEY, stamp TEXT, note TEXT NOT NULL) WITHOUT ROWID;

-- Its text, compressed: the present one, and those it had lately.
CREATE TABLE versions (number INTEGER PRIMARY KEY, path TEXT NOT NULL, replaced TEXT, text BLOB NOT NULL);
CREATE INDEX versions_by_path ON versions (path);
CREATE INDEX versions_by_age ON versions (replaced) WHERE replaced IS NOT NULL;

-- The day on which each line of an undated note was written.
CREATE TABLE anchors (path TEXT PRIMARY KEY, anchors TEXT NOT NULL) WITHOUT ROWID;

-- `item` is what the thread comes to. `last_day` lets a query pass over what is long stale or closed.
CREATE TABLE items (id TEXT PRIMARY KEY, standing TEXT NOT NULL, last_day TEXT NOT NULL, item TEXT NOT NULL);
CREATE INDEX items_by_day ON items (standing, last_day);
CREATE TABLE threads (id TEXT PRIMARY KEY, thread TEXT NOT NULL);
CREATE TABLE item_notes (path TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (path, id)) WITHOUT ROWID;
CREATE INDEX item_notes_by_id ON item_notes (id);

-- Lines that tell of something finished or chased and belong to no item yet.
CREATE TABLE loose_reports (path TEXT PRIMARY KEY, day TEXT NOT NULL, traces TEXT NOT NULL);

-- What the owner said that no note records, such as 'snooze' (until `day`) or 'chase' (on `day`).
CREATE TABLE marks (number INTEGER PRIMARY KEY, id TEXT NOT NULL, mark TEXT NOT NULL, day TEXT NOT NULL);
