-- The lines of each note that a review has read, as a JSON list of their checksums.
CREATE TABLE reviewed_lines (path TEXT PRIMARY KEY, checksums TEXT NOT NULL) WITHOUT ROWID;
