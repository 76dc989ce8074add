"""What has been dealt with, so that nothing is done twice: a job on its day, an item on its due date."""

from collections.abc import Collection, Iterable
from datetime import datetime

from morrow.clock import Clock
from morrow.store.state import State

KEPT_ENTRIES = 5000  # by count, since a clock that is wrong by years would make every entry look old


class Ledger:
    def __init__(self, state: State, clock: Clock) -> None:
        self._state = state
        self._clock = clock

    def __contains__(self, key: object) -> bool:
        # What was done at a pretended time does not count in real life.
        query = "SELECT 1 FROM ledger WHERE key = ? AND rehearsed <= ?"
        return bool(self._state.execute(query, [key, self._clock.pinned]))

    def record(self, keys: Iterable[str]) -> None:
        at = self._clock.now().isoformat(timespec="seconds")
        for key in keys:
            if key not in self:
                self._state.execute("REPLACE INTO ledger VALUES (NULL, ?, ?, ?)", [key, at, self._clock.pinned])

    def forget(self, key: str) -> None:
        self._state.execute("DELETE FROM ledger WHERE key = ?", [key])

    def latest(self, prefix: str) -> datetime | None:
        query = "SELECT at FROM ledger WHERE instr(key, ?) = 1 AND rehearsed <= ? ORDER BY number DESC LIMIT 1"
        rows = self._state.execute(query, [prefix, self._clock.pinned])
        return datetime.fromisoformat(rows[0][0]) if rows else None

    def prune(self, needed: Collection[str]) -> None:
        for (key,) in self._state.execute(
            "SELECT key FROM ledger ORDER BY number DESC LIMIT -1 OFFSET ?", [KEPT_ENTRIES]
        ):
            if key not in needed:
                self.forget(key)
