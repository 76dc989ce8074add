"""Dated items as an iCalendar file."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta

from icalendar import Calendar, Event

from morrow.features.agenda import source
from morrow.masking import mask, printable
from morrow.model import Item, Kind, Status
from morrow.store.snapshot import Snapshot
from morrow.wording import shorten

_TITLE_WIDTH = 200
_TIMED_LENGTH = timedelta(minutes=30)


def export_calendar(items: Iterable[Item], snapshot: Snapshot) -> bytes:
    """Events, because many calendars ignore to-dos. A UID is the item's id, which outlives a change of date."""
    calendar = Calendar()
    calendar.add("prodid", "-//morrow//agenda//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "morrow")
    for item in items:
        if item.due:
            calendar.add_component(_event(item, item.due, snapshot))
    return bytes(calendar.to_ical())


def _event(item: Item, due: date, snapshot: Snapshot) -> Event:
    start: date = due
    if item.due_time:
        start = datetime.combine(due, item.due_time, snapshot.now.tzinfo).astimezone(UTC)
    event = Event()
    event.add("uid", f"{item.id}@morrow")
    event.add("dtstamp", snapshot.now.astimezone(UTC))
    event.add("dtstart", start)
    event.add("dtend", start + (_TIMED_LENGTH if item.due_time else timedelta(days=1)))
    event.add("summary", printable(_title(item, snapshot)))
    event.add("description", printable(mask(f"{source(item)} · {item.id}")))
    event.add("transp", "TRANSPARENT")
    if item.status is Status.DROPPED:
        event.add("status", "CANCELLED")
    return event


def _title(item: Item, snapshot: Snapshot) -> str:
    text = shorten(item.text, _TITLE_WIDTH)
    if item.who and item.who not in item.text:
        text = snapshot.say("item.from", who=shorten(item.who, 40), text=text)
    if item.kind is not Kind.TODO:
        text = snapshot.say(f"calendar.{item.kind}", text=text)
    return f"✓ {text}" if item.status is Status.DONE else text
