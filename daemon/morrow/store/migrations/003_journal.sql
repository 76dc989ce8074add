-- Every change to a note, written before the note is. `stage` is 'pending', 'applied' or 'undone'.
-- The change that undoes another names it in `undoes`.
CREATE TABLE changes (
    number INTEGER PRIMARY KEY AUTOINCREMENT, at TEXT NOT NULL, summary TEXT NOT NULL, stage TEXT NOT NULL, undoes INTEGER
);
CREATE INDEX changes_by_stage ON changes (stage);

-- The files' bytes, compressed; null where there was or is no file. `folders` counts those made for a new file.
CREATE TABLE change_files (
    change INTEGER NOT NULL, path TEXT NOT NULL, folders INTEGER NOT NULL, before BLOB, after BLOB
);
CREATE INDEX change_files_by_change ON change_files (change);

ALTER TABLE marks ADD COLUMN change INTEGER;

-- What a daily note held before it lost most of its lines.
CREATE TABLE rescues (number INTEGER PRIMARY KEY, path TEXT NOT NULL, day TEXT NOT NULL, text TEXT NOT NULL);
