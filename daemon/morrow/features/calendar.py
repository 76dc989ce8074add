"""Writes the dated items as an iCalendar file."""

import hashlib
import os
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta

from icalendar import Calendar, Event

from morrow.features.agenda import source, unnamed_party
from morrow.features.context import Context
from morrow.masking import mask, printable
from morrow.model import Item, Kind, Status
from morrow.store.facts import Fact
from morrow.store.snapshot import Snapshot
from morrow.wording import shorten

_TITLE_WIDTH = 200
_TIMED_LENGTH = timedelta(minutes=30)
_EXPORTED = Fact(
    "calendar", dict[str, tuple[str, int]]
)  # each item's time and status when last exported, and its SEQUENCE


def export_calendar(items: Iterable[Item], snapshot: Snapshot, ctx: Context) -> bytes:
    """Return the items as events, because many calendars ignore to-dos.

    A UID names the item and its workspace, and outlives a change of date. A calendar takes a changed event over only
    if its SEQUENCE is higher, so that rises whenever the time or status differs from the last export.
    """
    exported = _EXPORTED.get(ctx.state) or {}
    workspace = hashlib.sha256(os.fsencode(ctx.workspace.root)).hexdigest()[:10]
    calendar = Calendar()
    calendar.add("prodid", "-//morrow//agenda//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "morrow")
    for item in items:
        if item.due:
            event = _event(item, item.due, snapshot)
            state = f"{event.start} {item.status.is_closed and item.status}"
            before, sequence = exported.get(item.id, (state, 0))
            exported[item.id] = state, sequence + (state != before)
            event.add("uid", f"{item.id}.{workspace}@morrow")
            event.add("sequence", exported[item.id][1])
            calendar.add_component(event)
    _EXPORTED.set(ctx.state, exported)
    return bytes(calendar.to_ical())


def _event(item: Item, due: date, snapshot: Snapshot) -> Event:
    start: date = due
    if item.due_time:
        start = datetime.combine(due, item.due_time, snapshot.now.tzinfo).astimezone(UTC)
    event = Event()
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
    if who := unnamed_party(item, item.text):
        text = snapshot.say("item.from", who=shorten(who, 40), text=text)
    if item.kind is not Kind.TODO:
        text = snapshot.say(f"calendar.{item.kind}", text=text)
    return f"✓ {text}" if item.status is Status.DONE else text
