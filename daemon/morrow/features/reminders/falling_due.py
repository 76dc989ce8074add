"""Which items get a notification of their own, and when."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from morrow.features.reminders.schedule import quiet_span
from morrow.model import Item, Status
from morrow.settings import QuietHours

LEAD = timedelta(hours=1)


class Alarm(NamedTuple):
    key: str
    item: Item
    start: datetime  # by the wall clock
    deadline: datetime | None  # for an item with a time of day


def plan_alarms(items: Iterable[Item], now: datetime, quiet: QuietHours | None) -> list[Alarm]:
    """For what has fallen due, and for what will at a time of day."""
    alarms = []
    for item in items:
        if item.soft or item.routine or not item.status.is_live:
            continue
        if item.due and item.due_time is not None:
            deadline = datetime.combine(item.due, item.due_time)
            alarms.append(Alarm(_key(item), item, _warning(deadline, quiet), deadline))
        elif item.status in (Status.OVERDUE, Status.TODAY):
            alarms.append(Alarm(_key(item), item, now, None))
    return alarms


def _key(item: Item) -> str:
    """A new date, a chase that starts the wait anew, or the end of a snooze makes an item fall due again."""
    return f"due:{item.id}:{item.due or max(item.chases, default=None)}:{item.due_time}:{item.snoozed_until}"


def _warning(deadline: datetime, quiet: QuietHours | None) -> datetime:
    """An hour ahead. If quiet hours would hold that back until too late, an hour before they begin."""
    span = quiet_span(deadline - LEAD, quiet)
    return span[0] - LEAD if span and span[1] >= deadline else deadline - LEAD
