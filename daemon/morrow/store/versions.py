"""Each note's text as morrow last read it, and the texts it had lately."""

import zlib
from datetime import date, timedelta

from morrow.store.state import State

KEPT_DAYS = 30
KEPT_PER_NOTE = 20


class Versions:
    def __init__(self, state: State) -> None:
        self._execute = state.execute

    def latest(self, path: str) -> str | None:
        """Also of a note that has since been removed."""
        rows = self._execute("SELECT text FROM versions WHERE path = ? ORDER BY number DESC LIMIT 1", [path])
        return zlib.decompress(rows[0][0]).decode() if rows else None

    def add(self, path: str, text: str, today: date) -> None:
        self.retire(path, today)
        self._execute("INSERT INTO versions (path, text) VALUES (?, ?)", [path, zlib.compress(text.encode(), 1)])

    def retire(self, path: str, today: date) -> None:
        """The note no longer has its latest text."""
        self._execute("UPDATE versions SET replaced = ? WHERE path = ? AND replaced IS NULL", [str(today), path])
        self._execute(
            "DELETE FROM versions WHERE number IN "
            "(SELECT number FROM versions WHERE path = ? ORDER BY number DESC LIMIT -1 OFFSET ?)",
            [path, KEPT_PER_NOTE],
        )

    def prune(self, today: date) -> None:
        self._execute("DELETE FROM versions WHERE replaced < ?", [str(today - timedelta(KEPT_DAYS))])
