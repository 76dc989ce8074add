"""What the evening, weekly and scan notices say. These plans are pure; None means there is nothing to say."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from morrow.features.digest.lines import describe
from morrow.model import Item, NoteKind, Problem
from morrow.settings import Settings
from morrow.store.outbox import Button
from morrow.store.snapshot import Snapshot

LOG_IS_FRESH = timedelta(hours=3)
ASK_AGAIN_MINUTES = 30
LISTED_ITEMS = 5


class Words(NamedTuple):
    title: str
    body: str
    buttons: tuple[Button, ...] = ()


def todays_entries(snapshot: Snapshot) -> int:
    return sum(note.entries for note in snapshot.notes_of(NoteKind.DAILY) if note.day == snapshot.today)


def plan_evening(snapshot: Snapshot, last_entry: datetime | None) -> Words | None:
    if last_entry and snapshot.now.timestamp() - last_entry.timestamp() < LOG_IS_FRESH.total_seconds():
        return None
    say, entries = snapshot.say, todays_entries(snapshot)
    body = say("reminders.log_begun", count=entries) if entries else say("reminders.log_empty")
    again = Button("ask-again", str(ASK_AGAIN_MINUTES), say("reminders.ask_again", minutes=ASK_AGAIN_MINUTES))
    return Words(say("reminders.evening"), body, (again,))


def plan_weekly(snapshot: Snapshot, settings: Settings) -> Words:
    say, week = snapshot.say, {snapshot.today - timedelta(days=back) for back in range(7)}
    logged = {note.day for note in snapshot.notes_of(NoteKind.DAILY)} & week
    lines = [say("reminders.dailies", count=len(logged))]
    if snapshot.stale_count:
        lines.append(say("reminders.stale", count=snapshot.stale_count))
    else:
        lines.append(say("reminders.none_stale"))
    if memory := snapshot.memory:
        size = "reminders.memory_over" if memory.chars > settings.memory_chars else "reminders.memory_within"
        lines.append(say(size, path=memory.path, chars=memory.chars, budget=settings.memory_chars))
    return Words(say("reminders.weekly"), "\n".join(lines))


def plan_falling_due(items: Sequence[Item], snapshot: Snapshot, settings: Settings) -> Words:
    """An item with a time of day comes first: it cannot wait for the owner to open the agenda."""
    say = snapshot.say
    listed = sorted(items, key=lambda item: item.due_time is None)[:LISTED_ITEMS]
    lines = [describe(item, snapshot, settings) for item in listed]
    if len(items) > len(listed):
        lines.append(say("reminders.more", count=len(items) - len(listed)))
    return Words(say("reminders.falling_due", count=len(items)), "\n".join(lines))


def plan_losses(losses: Sequence[Problem], snapshot: Snapshot) -> Words:
    lines = [f"{loss.path}: {loss.message}" for loss in losses[:LISTED_ITEMS]]
    if len(losses) > len(lines):
        lines.append(snapshot.say("reminders.more", count=len(losses) - len(lines)))
    return Words(snapshot.say("reminders.losses"), "\n".join(lines))
