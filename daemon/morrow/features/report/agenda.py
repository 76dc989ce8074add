"""The agenda as the report shows it: along a time line, and by the person who owes a reply."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from morrow.model import Item, Kind, Status
from morrow.notes.text.folding import fold
from morrow.store.snapshot import Snapshot
from morrow.wording import shorten

_DAYS_BACK = 14
_DAYS_AHEAD = 21
_ROWS_SHOWN = 20


class Row(NamedTuple):
    """Places are shares of the time line's width. What lies beyond an end is put at that end."""

    item: Item
    start: float  # when the wait or the watch began, else today
    due: float
    when: str
    is_beyond: bool


class Timeline(NamedTuple):
    rows: list[Row]  # the earliest first
    ticks: list[tuple[float, date]]
    today: float
    shown: int = _ROWS_SHOWN


@dataclass(frozen=True)
class Party:
    name: str  # empty where the notes name no one
    waits: list[tuple[Item, str]]  # each with its facts

    @property
    def is_late(self) -> bool:
        return any(item.status is Status.OVERDUE for item, _ in self.waits)


def timeline(items: list[Item], snapshot: Snapshot) -> Timeline:
    today = snapshot.today

    def place(day: date) -> float:
        return min(max(((day - today).days + _DAYS_BACK) / (_DAYS_BACK + _DAYS_AHEAD), 0), 1)

    dated = sorted(((item.due, item) for item in items if item.due), key=lambda pair: pair[0])
    if len(dated) > _ROWS_SHOWN:  # what has been overdue for weeks must not push this week out of sight
        dated.sort(key=lambda pair: (today - pair[0]).days > _DAYS_BACK)
    rows = [
        Row(
            item=item,
            start=place(min(today if item.kind is Kind.TODO else item.since or today, due)),
            due=place(due),
            when=_when(item, due, snapshot),
            is_beyond=not -_DAYS_BACK <= (due - today).days <= _DAYS_AHEAD,
        )
        for due, item in dated
    ]
    ticks = [today + timedelta(days) for days in range(-_DAYS_BACK, _DAYS_AHEAD + 1, 7)]
    return Timeline(rows, [(place(day), day) for day in ticks], place(today))


def undated(items: list[Item]) -> list[Item]:
    return [item for item in items if item.due is None and item.kind is not Kind.WAITING]


def parties(items: list[Item], snapshot: Snapshot) -> list[Party]:
    """Whoever owes the most urgent reply comes first."""
    say, found = snapshot.say, dict[str, Party]()
    for item in items:
        if item.kind is Kind.WAITING:
            name = say("report.you") if item.on_owner else shorten(item.who or "", 40)
            found.setdefault(fold(name), Party(name, [])).waits.append((item, _facts(item, snapshot)))
    return list(found.values())


def _when(item: Item, due: date, snapshot: Snapshot) -> str:
    say, today = snapshot.say, snapshot.today
    if item.status is Status.OVERDUE:
        return say("report.late", count=(today - due).days)
    day = say.near_day(max(due, today), today)
    return f"{day} {item.due_time:%H:%M}" if item.due_time else day


def _facts(item: Item, snapshot: Snapshot) -> str:
    say, today = snapshot.say, snapshot.today
    facts = [
        item.since and item.since < today and say("item.waited", count=(today - item.since).days),
        item.due and say("item.expected", when=say.near_day(item.due, today)),
        item.chases and say("item.chased", count=len(item.chases), when=say.near_day(item.chases[-1], today)),
    ]
    return " · ".join(fact for fact in facts if isinstance(fact, str))
