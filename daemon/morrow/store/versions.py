"""Each note's text as morrow last read it, and the texts it had lately."""

import zlib
from collections.abc import Iterator
from datetime import date, timedelta

from morrow.store.state import State

KEPT_DAYS = 30
KEPT_PER_NOTE = 20


class Versions:
    def __init__(self, state: State) -> None:
        self._execute = state.execute

    def latest(self, path: str) -> str | None:
        """Return a note's text as it was last read, also if it has since been removed."""
        rows = self._execute("SELECT text FROM versions WHERE path = ? ORDER BY number DESC LIMIT 1", [path])
        return zlib.decompress(rows[0][0]).decode() if rows else None

    def texts(self, path: str) -> Iterator[str]:
        """Return the texts that a note has had lately, the latest first."""
        rows = self._execute("SELECT text FROM versions WHERE path = ? ORDER BY number DESC", [path])
        return (zlib.decompress(text).decode() for (text,) in rows)

    def paths(self) -> list[str]:
        return [path for (path,) in self._execute("SELECT DISTINCT path FROM versions")]

    def rescue(self, path: str, text: str, today: date) -> None:
        """Keep a text however many versions follow it."""
        self._execute("INSERT INTO rescues VALUES (NULL, ?, ?, ?)", [path, str(today), text])

    def rescued(self, path: str) -> list[str]:
        """Return the texts of a note that were kept when it was overwritten, the latest first."""
        query = "SELECT text FROM rescues WHERE path = ? ORDER BY number DESC LIMIT ?"
        return [text for (text,) in self._execute(query, [path, KEPT_PER_NOTE])]

    def rescued_paths(self, since: date) -> list[str]:
        return [path for (path,) in self._execute("SELECT DISTINCT path FROM rescues WHERE day >= ?", [str(since)])]

    def add(self, path: str, text: str, today: date) -> None:
        self.retire(path, today)
        self._execute("INSERT INTO versions (path, text) VALUES (?, ?)", [path, zlib.compress(text.encode(), 1)])

    def retire(self, path: str, today: date) -> None:
        """Record that a note no longer has its latest text."""
        self._execute("UPDATE versions SET replaced = ? WHERE path = ? AND replaced IS NULL", [str(today), path])
        self._execute(
            "DELETE FROM versions WHERE number IN "
            "(SELECT number FROM versions WHERE path = ? ORDER BY number DESC LIMIT -1 OFFSET ?)",
            [path, KEPT_PER_NOTE],
        )

    def prune(self, today: date) -> None:
        self._execute("DELETE FROM versions WHERE replaced < ?", [str(today - timedelta(KEPT_DAYS))])
        self._execute("DELETE FROM rescues WHERE day < ?", [str(today - timedelta(KEPT_DAYS))])
