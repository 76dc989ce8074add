"""How the habit itself is doing: the days that were logged, and the size of MEMORY.md."""

from collections import Counter
from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

from morrow.features.report.week import first_day
from morrow.model import NoteKind
from morrow.notes.lint.memory import LOAD_LIMIT, Unseen, unseen_part
from morrow.store.snapshot import Snapshot
from morrow.workdays import WorkingDays

WEEKS = 16
_SHADES = (1, 4, 12)  # the fewest entries for each


class Day(NamedTuple):
    day: date
    entries: int

    @property
    def shade(self) -> int:
        return sum(self.entries >= fewest for fewest in _SHADES)


class Calendar(NamedTuple):
    weeks: list[list[Day]]  # from Monday; the last one ends today
    this_week: int  # logged days among the last seven
    logged: int
    streak: int


class Gauge(NamedTuple):
    path: str
    chars: int
    budget: int
    scale: float  # the characters that the whole width stands for
    limit: int
    unseen: Unseen | None


def calendar(snapshot: Snapshot, working_days: WorkingDays) -> Calendar:
    """Return the last weeks' days, each with the number of its entries."""
    today, entries = snapshot.today, Counter[date]()
    for note in snapshot.notes_of(NoteKind.DAILY):
        if note.day and note.entries:
            entries[note.day] += note.entries
    start = today - timedelta(today.weekday(), weeks=WEEKS - 1)
    days = [Day(day := start + timedelta(number), entries[day]) for number in range((today - start).days + 1)]
    logged = [day for day, count in days if count]
    return Calendar(
        weeks=[days[monday : monday + 7] for monday in range(0, len(days), 7)],
        this_week=sum(day >= first_day(today) for day in logged),
        logged=len(logged),
        streak=_streak(entries.keys(), today, working_days),
    )


def gauge(snapshot: Snapshot, budget: int) -> Gauge | None:
    """Return the size of MEMORY.md against its budget, or None if there is no such file."""
    if (memory := snapshot.memory) is None:
        return None
    return Gauge(
        memory.path, memory.chars, budget, max(memory.chars, 1.25 * budget), LOAD_LIMIT, unseen_part(memory.chars)
    )


def _streak(logged: Collection[date], today: date, working_days: WorkingDays) -> int:
    """Return how many days in a row are logged. A day off does not break the run, and neither does today."""
    count, day = 0, today
    while day in logged or day == today or (working_days.weekdays and not working_days.includes(day)):
        count += day in logged
        day -= timedelta(1)
    return count
