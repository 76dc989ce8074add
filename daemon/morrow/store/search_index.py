"""Keeps the full-text index of a workspace. It is a cache: whatever is wrong with it, it is built again."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from datetime import date
from pathlib import PurePosixPath
from typing import NamedTuple, TypeVar

from filelock import FileLock

from morrow.errors import MorrowError
from morrow.model import NoteKind
from morrow.notes.paths import day_of_path
from morrow.notes.search.passages import rows_of
from morrow.notes.search.ranking import key_of
from morrow.store.cache import running_code
from morrow.store.folders import cache_folder
from morrow.store.workspace import Listing, Workspace
from morrow.translation import tr

T = TypeVar("T")

_SCHEMA = """
BEGIN;
CREATE TABLE notes (id INTEGER PRIMARY KEY, path TEXT UNIQUE, stamp TEXT, kind TEXT, day INTEGER, rows INT, size INT);
CREATE TABLE texts (id INTEGER PRIMARY KEY, text TEXT);
CREATE VIRTUAL TABLE lines USING fts5(words, content='', columnsize=0, tokenize='porter unicode61 remove_diacritics 2');
INSERT INTO lines (lines, rank) VALUES ('hashsize', 16000000);
PRAGMA user_version = {version};
COMMIT;
"""


class Indexed(NamedTuple):
    path: str
    kind: str
    day: date | None
    rows: int
    size: int


class Index:
    """An open index that matches the notes."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection

    def notes(self) -> dict[int, Indexed]:
        rows = self._sql.execute("SELECT id, path, kind, day, rows, size FROM notes")
        return {
            note: Indexed(path, kind, day and date.fromordinal(day), *rest) for note, path, kind, day, *rest in rows
        }

    def keys(self, match: str) -> list[int]:
        """Return the keys of the lines that an FTS5 expression finds."""
        return [key for (key,) in self._sql.execute("SELECT rowid FROM lines WHERE lines MATCH ?", [match])]

    def text(self, note: int) -> str:
        for (text,) in self._sql.execute("SELECT text FROM texts WHERE id = ?", [note]):
            return str(text)
        raise sqlite3.DatabaseError("a note's text is missing")

    def update(self, workspace: Workspace, listing: Listing, classify: Callable[[NoteKind, str], NoteKind]) -> None:
        known = set()
        for note, path, stamp in self._sql.execute("SELECT id, path, stamp FROM notes").fetchall():
            listed = listing.notes.get(path)
            if listed and listed.stamp == stamp:
                known.add(path)
            else:
                self._remove(note, path)
        for path, listed in listing.notes.items():
            if path not in known:
                with suppress(OSError):  # a refresh reports what cannot be read
                    text = workspace.read(path).text
                    self._add(path, listed.stamp, classify(listed.kind, text), text)
        self._sql.commit()

    def _add(self, path: str, stamp: str, kind: NoteKind, text: str) -> None:
        note = self._sql.execute("INSERT INTO texts (text) VALUES (?)", [text]).lastrowid or 0
        rows, day = list(_rows(note, path, text)), day_of_path(path)
        size = sum(words.count(" ") + 1 for _, words in rows)
        values = [note, path, stamp, kind.value, day and day.toordinal(), len(rows), size]
        self._sql.execute("INSERT INTO notes VALUES (?, ?, ?, ?, ?, ?, ?)", values)
        self._sql.executemany("INSERT INTO lines (rowid, words) VALUES (?, ?)", rows)

    def _remove(self, note: int, path: str) -> None:
        """Take a note out. An index that keeps no text has to be told again what it was given."""
        rows = _rows(note, path, self.text(note))
        self._sql.executemany("INSERT INTO lines (lines, rowid, words) VALUES ('delete', ?, ?)", rows)
        self._sql.execute("DELETE FROM notes WHERE id = ?", [note])
        self._sql.execute("DELETE FROM texts WHERE id = ?", [note])


def _rows(note: int, path: str, text: str) -> Iterator[tuple[int, str]]:
    for line, words, is_heading in rows_of(" ".join(PurePosixPath(path).stem.split()), text):
        yield key_of(note, line, is_heading=is_heading, size=words.count(" ") + 1), words


def consult(workspace: Workspace, classify: Callable[[NoteKind, str], NoteKind], ask: Callable[[Index], T]) -> T:
    """Bring the index up to date and ask it something. Processes take turns, so none meets a locked database."""
    listing = workspace.list_notes()
    path = cache_folder(workspace.root) / "search.db"

    def attempt() -> T:
        path.touch(mode=0o600)
        with closing(sqlite3.connect(path)) as connection:
            version, wanted = connection.execute("PRAGMA user_version").fetchone()[0], running_code() >> 1 | 1
            if version == 0:
                connection.executescript(_SCHEMA.format(version=wanted))
            elif version != wanted:
                raise sqlite3.DatabaseError("it is of another version")
            index = Index(connection)
            index.update(workspace, listing, classify)
            return ask(index)

    with FileLock(path.with_suffix(".lock"), mode=0o600):
        with suppress(sqlite3.DatabaseError):
            return attempt()
        for leftover in (path, path.with_name(f"{path.name}-journal")):
            leftover.unlink(missing_ok=True)
        try:
            return attempt()
        except sqlite3.DatabaseError as error:
            raise MorrowError(
                tr(
                    "Cannot build the search index {path}: {error}. Check that its disk has room.",
                    path=path,
                    error=error,
                )
            ) from error
