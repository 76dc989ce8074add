"""Judges how an item stands on a given day."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date, time, timedelta

from morrow.model import Item, Kind, Nature, Status
from morrow.workdays import WorkingDays

_URGENCY = {status: rank for rank, status in enumerate(Status)}


@dataclass(frozen=True, kw_only=True)
class Thresholds:
    """The owner's settings for how long things may take."""

    working_days: WorkingDays
    reply_days: int
    soon_days: int
    stale_days: int
    waiting_stale_days: int

    def working_day(self, after: date, count: int = 1) -> date:
        """Return the `count`th working day after a day."""
        return self.working_days.after(after, count)


def with_marks(item: Item, snoozed_until: date | None, chases: Collection[date]) -> Item:
    """Add what the owner said by command. A chase overtakes a date that has already come: the wait starts anew."""
    if not (snoozed_until or chases or item.chases):
        return item
    days = tuple(sorted([*chases, *(day for day in item.chases if day not in chases)]))
    item = replace(item, snoozed_until=snoozed_until, chases=days, last_mentioned=max([item.last_mentioned, *days]))
    if item.seems_done and days and days[-1] >= item.seems_done.written:
        item = replace(item, seems_done=None)
    overtaken = item.kind is Kind.WAITING and days and item.due and item.due <= days[-1]
    return replace(item, due=None, due_time=None, soft=False) if overtaken else item


def judge(item: Item, today: date, thresholds: Thresholds, superseded: Collection[str]) -> Item:
    """Return the item with today's status. `superseded` are the handoffs that a later one has replaced."""
    return item if item.status.is_closed else replace(item, status=_status(item, today, thresholds, superseded))


def _status(item: Item, today: date, thresholds: Thresholds, superseded: Collection[str]) -> Status:
    if item.snoozed_until and today < item.snoozed_until:
        return Status.SNOOZED
    shelf_life = thresholds.waiting_stale_days if item.kind is Kind.WAITING else thresholds.stale_days
    is_old = item.home.path in superseded or (item.ages and (today - last_day(item)).days > shelf_life)
    has_passed = item.nature is Nature.EVENT and (item.due or today) < today
    if has_passed or (is_old and not item.kept_by_owner):
        return Status.STALE
    if item.due is None:
        start = max(item.chases, default=item.since) if item.kind is Kind.WAITING else None
        late = start is not None and today >= thresholds.working_day(start, thresholds.reply_days + 1)
        return Status.OVERDUE if late else Status.OPEN
    # What was left for "tomorrow" on a Friday is Monday's.
    last_chance = thresholds.working_day(item.due - timedelta(1)) if item.soft else item.due
    if today > last_chance:
        return Status.OVERDUE
    if today >= item.due:
        return Status.TODAY
    return Status.SOON if (item.due - today).days <= thresholds.soon_days else Status.OPEN


def last_day(item: Item) -> date:
    """Return the day from which it ages."""
    return max(day for day in (item.last_mentioned, item.due, item.snoozed_until) if day)


def urgency(item: Item) -> tuple[object, ...]:
    """Return a sort key that puts the most urgent first."""
    waited_since = item.since if item.kind is Kind.WAITING and item.status is Status.OVERDUE else None
    return (
        _URGENCY[item.status],
        item.due or waited_since or date.max,
        item.due_time or time.max,
        2 if item.home.priority is None else item.home.priority,
        item.ages,
        -item.last_mentioned.toordinal() if item.ages else 0,
        item.home.path,
        item.home.line,
    )
