"""The agenda as the report shows it: along a time line, and by the person who owes a reply."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from morrow.features.digest.choice import Choice
from morrow.model import Item, Kind, Nature, Status
from morrow.notes.text.folding import fold
from morrow.store.snapshot import Snapshot
from morrow.wording import shorten

_DAYS_BACK = 14
_DAYS_AHEAD = 21
_URGENT_SHOWN = 20
_COMING_SHOWN = 8


class Row(NamedTuple):
    """An item on the time line. Places are shares of its width, and what lies beyond an end is put at that end."""

    item: Item
    day: date  # its own or, for a wait without one, the day on which it was last asked for
    start: float  # when the wait or the watch began, else today
    due: float
    when: str
    is_beyond: bool


class Group(NamedTuple):
    """The overdue rows, today's or the coming ones."""

    name: str
    rows: list[Row]  # the nearest to today first
    shown: int
    fold: str  # says what the other rows are


class Timeline(NamedTuple):
    groups: list[Group]
    ticks: list[tuple[float, date]]
    today: float


@dataclass(frozen=True)
class Party:
    """Someone who owes replies."""

    name: str  # empty where the notes name no one
    waits: list[tuple[Item, str]]  # each with its facts

    @property
    def is_late(self) -> bool:
        return any(item.status is Status.OVERDUE for item, _ in self.waits)


def sort_out(snapshot: Snapshot, choice: Choice) -> tuple[list[Item], list[Item], list[Item]]:
    """Return the live items in three lists: those the digest tells of on some day, the others, and what seems done."""
    chosen = {item.id for matter in (*choice.told, *choice.crowded_out) for item in matter.items}
    told: list[Item] = []
    others: list[Item] = []
    for item in snapshot.live_items:
        is_ahead = item.due is not None and item.due >= snapshot.today
        if item.seems_ended or item.routine or (item.nature is Nature.EVENT and item.due and not is_ahead):
            continue
        may_return = item.weight and (is_ahead or item.who)
        (told if item.is_kept or item.id in chosen or may_return else others).append(item)
    return told, others, [item for item in snapshot.live_items if item.seems_ended]


def timeline(items: list[Item], snapshot: Snapshot) -> Timeline:
    """Return the items that are late or have a date. Late and today come first, and nothing far off displaces them."""
    say, today = snapshot.say, snapshot.today
    rows = [_row(item, snapshot) for item in items if item.due or item.status is Status.OVERDUE]
    rows.sort(key=lambda row: abs((row.day - today).days))
    groups = []
    for name, statuses, shown in (
        ("overdue", [Status.OVERDUE], _URGENT_SHOWN),
        ("today", [Status.TODAY], _URGENT_SHOWN),
        ("coming", [Status.SOON, Status.OPEN], _COMING_SHOWN),
    ):
        members = [row for row in rows if row.item.status in statuses]
        hidden = [say.day(row.day, today) for row in members[shown:]] or [""]
        fold_text = say(f"report.more_{name}", count=len(members) - shown, nearest=hidden[0], furthest=hidden[-1])
        groups += [Group(name, members, shown, fold_text)] if members else []
    ticks = [today + timedelta(days) for days in range(-_DAYS_BACK, _DAYS_AHEAD + 1, 7)]
    return Timeline(groups, [(_place(day, today), day) for day in ticks], _place(today, today))


def undated(items: list[Item]) -> list[Item]:
    """Return the items that are neither on the time line nor awaited."""
    return [item for item in items if item.due is None and item.kind is not Kind.WAITING]


def parties(items: list[Item], snapshot: Snapshot) -> list[Party]:
    """Return the awaited replies by person. Whoever owes the most urgent one comes first."""
    say, found = snapshot.say, dict[str, Party]()
    for item in items:
        if item.kind is Kind.WAITING:
            name = say("report.you") if item.on_owner else shorten(item.who or "", 40)
            found.setdefault(fold(name), Party(name, [])).waits.append((item, _facts(item, snapshot)))
    return list(found.values())


def _place(day: date, today: date) -> float:
    return min(max(((day - today).days + _DAYS_BACK) / (_DAYS_BACK + _DAYS_AHEAD), 0), 1)


def _row(item: Item, snapshot: Snapshot) -> Row:
    today = snapshot.today
    day = item.due or max(item.chases, default=item.since or today)
    return Row(
        item=item,
        day=day,
        start=_place(min(today if item.kind is Kind.TODO else item.since or today, day), today),
        due=_place(day, today),
        when=_when(item, day, snapshot),
        is_beyond=not -_DAYS_BACK <= (day - today).days <= _DAYS_AHEAD,
    )


def _when(item: Item, day: date, snapshot: Snapshot) -> str:
    say, today = snapshot.say, snapshot.today
    if item.status is Status.OVERDUE:
        return say("report.late" if item.due else "report.unanswered", count=(today - day).days)
    near = say.near_day(max(day, today), today)
    return f"{near} {item.due_time:%H:%M}" if item.due_time else near


def _facts(item: Item, snapshot: Snapshot) -> str:
    say, today = snapshot.say, snapshot.today
    facts = [
        item.status is Status.OVERDUE and say("report.overdue"),
        item.since and item.since < today and say("item.waited", count=(today - item.since).days),
        item.due and say("item.expected", when=say.near_day(item.due, today)),
        item.chases and say("item.chased", count=len(item.chases), when=say.near_day(item.chases[-1], today)),
    ]
    return " · ".join(fact for fact in facts if isinstance(fact, str))
