"""The bytes before and after every change: the means of crash recovery, and the undo history."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Literal

from morrow.notes.edits.change import DayMark, ItemMark
from morrow.store.facts import Fact
from morrow.store.state import State

KEPT_DAYS = 90
KEPT_CHANGES = 1000
KEPT_BYTES = 50_000_000

Stage = Literal["pending", "applied", "undone"]


@dataclass(frozen=True)
class Written:
    path: str
    before: bytes | None
    after: bytes | None
    folders: int = 0  # how many of the folders above it were made for it


@dataclass(frozen=True)
class Entry:
    number: int
    at: datetime
    summary: str
    paths: tuple[str, ...]


@dataclass(frozen=True)
class Interruption:
    """A change that a crash cut short, and what became of it."""

    summary: str
    paths: tuple[str, ...]
    rolled_back: bool
    found: date | None = None  # the day of the first refresh after its recovery


INTERRUPTED = Fact("interrupted", list[Interruption])


class Journal:
    def __init__(self, state: State) -> None:
        self._state = state
        self._execute = state.execute

    def entries(self, stage: Stage, limit: int = KEPT_CHANGES) -> list[Entry]:
        """Return the changes at one stage, the latest first."""
        rows = self._execute(
            "SELECT number, at, summary, (SELECT group_concat(path, char(10)) FROM change_files WHERE change = number) "
            "FROM changes WHERE stage = ? ORDER BY number DESC LIMIT ?",
            [stage, limit],
        )
        return [
            Entry(number, datetime.fromisoformat(at), summary, tuple(paths.split("\n")) if paths else ())
            for number, at, summary, paths in rows
        ]

    def files(self, number: int) -> list[Written]:
        rows = self._execute("SELECT path, before, after, folders FROM change_files WHERE change = ?", [number])
        return [
            Written(path, before and zlib.decompress(before), after and zlib.decompress(after), folders)
            for path, before, after, folders in rows
        ]

    def begin(self, summary: str, at: datetime, files: Iterable[Written], undoes: int | None) -> int:
        with self._state.transaction():
            self._execute("INSERT INTO changes VALUES (NULL, ?, ?, 'pending', ?)", [at.isoformat(), summary, undoes])
            number: int = self._execute("SELECT last_insert_rowid()")[0][0]  # RETURNING needs SQLite 3.35
            for file in files:
                packed = [None if data is None else zlib.compress(data, 1) for data in (file.before, file.after)]
                self._execute(
                    "INSERT INTO change_files VALUES (?, ?, ?, ?, ?)", [number, file.path, file.folders, *packed]
                )
        return number

    def finish(self, number: int, marks: Iterable[ItemMark | DayMark], undoes: int | None) -> None:
        with self._state.transaction():
            self._execute("UPDATE changes SET stage = 'applied' WHERE number = ?", [number])
            for mark in marks:
                row = [mark.id if isinstance(mark, ItemMark) else "", mark.mark, mark.day.isoformat(), number]
                self._execute("INSERT INTO marks VALUES (NULL, ?, ?, ?, ?)", row)
            if undoes is not None:
                self._execute("DELETE FROM marks WHERE change = ?", [undoes])
                self.retire(undoes)
                self.retire(number)

    def retire(self, number: int) -> None:
        """Take a change off the undo list. Its bytes stay until they are pruned."""
        self._execute("UPDATE changes SET stage = 'undone' WHERE number = ?", [number])

    def prune(self, now: datetime) -> None:
        """Forget the changes beyond the limits of age, number and size. The latest one always stays."""
        rows = self._execute(
            "SELECT number, at, (SELECT total(length(before)) + total(length(after)) FROM change_files "
            "WHERE change = number) FROM changes ORDER BY number DESC"
        )
        oldest, size = (now - timedelta(KEPT_DAYS)).date().isoformat(), 0
        for count, (number, at, weight) in enumerate(rows):
            size += weight
            if count and (count >= KEPT_CHANGES or size > KEPT_BYTES or at < oldest):
                with self._state.transaction():
                    self._execute("DELETE FROM change_files WHERE change <= ?", [number])
                    self._execute("DELETE FROM changes WHERE number <= ?", [number])
                return
