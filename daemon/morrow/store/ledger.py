"""What has been dealt with, so that nothing is done twice: a job on its day, an item on its due date.

A clock can be wrong for a while, in either direction. What was done at a time that has not come yet does not count.
It is forgotten only once the clock has stayed behind it for an hour, since the wrong time may be the present one.
"""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from morrow.clock import Clock
from morrow.store.state import State

KEPT_ENTRIES = 5000  # by count, since a clock that is wrong by years would make every entry look old
_SMALL_STEP = timedelta(days=1)  # a clock that is set back by less was only in the wrong time zone
_STEADY = timedelta(hours=1)
_SET_BACK = "clock:set-back"
_HAS_COME = "julianday(at) <= julianday(?)"


class Ledger:
    def __init__(self, state: State, clock: Clock) -> None:
        self._state = state
        self._clock = clock

    def __contains__(self, key: object) -> bool:
        # What was done at a pretended time does not count in real life.
        query = f"SELECT 1 FROM ledger WHERE key = ? AND rehearsed <= ? AND {_HAS_COME}"
        return bool(self._state.execute(query, [key, self._clock.pinned, self._horizon()]))

    def is_empty(self) -> bool:
        """Return whether nothing was ever done, by any clock."""
        return not self._state.execute("SELECT 1 FROM ledger WHERE rehearsed <= ? LIMIT 1", [self._clock.pinned])

    def record(self, keys: Iterable[str]) -> None:
        """Note that these have been dealt with now. One that is noted already keeps its time."""
        at = self._clock.now().isoformat(timespec="seconds")
        for key in keys:
            if key not in self:
                self._state.execute("REPLACE INTO ledger VALUES (NULL, ?, ?, ?)", [key, at, self._clock.pinned])

    def forget(self, key: str) -> None:
        self._state.execute("DELETE FROM ledger WHERE key = ?", [key])

    def latest(self, prefix: str) -> datetime | None:
        """Return when the last key with this beginning was recorded."""
        rows = self._state.execute(
            f"SELECT at FROM ledger WHERE instr(key, ?) = 1 AND rehearsed <= ? AND {_HAS_COME} "
            "ORDER BY number DESC LIMIT 1",
            [prefix, self._clock.pinned, self._horizon()],
        )
        return datetime.fromisoformat(rows[0][0]) if rows else None

    def prune(self, needed: Collection[str]) -> None:
        """Forget the oldest entries beyond the limit, unless they are `needed`, and those of a clock that ran ahead."""
        oldest = "SELECT key FROM ledger ORDER BY number DESC LIMIT -1 OFFSET ?"
        for (key,) in self._state.execute(oldest, [KEPT_ENTRIES]):
            if key not in needed:
                self.forget(key)
        if self._clock.pinned:
            return
        ahead = f"FROM ledger WHERE NOT rehearsed AND NOT {_HAS_COME}"
        if not self._state.execute(f"SELECT 1 {ahead} LIMIT 1", [self._horizon()]):
            self.forget(_SET_BACK)
        elif (since := self.latest(_SET_BACK)) and self._clock.now() - since >= _STEADY:
            self._state.execute(f"DELETE {ahead}", [self._horizon()])
        else:
            self.record([_SET_BACK])

    def _horizon(self) -> str:
        return (self._clock.now() + _SMALL_STEP).isoformat(timespec="seconds")
