"""What the evening, weekly and scan notices say. These plans are pure; None means there is nothing to say."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from morrow.features.daily.day import still_open
from morrow.features.digest.lines import SLIPPING, describe, describe_problem
from morrow.model import Item, NoteKind, Problem, Status
from morrow.notes.daily.entries import Entry
from morrow.settings import Settings
from morrow.store.outbox import Button
from morrow.store.snapshot import Snapshot
from morrow.wording import Wording

LOG_IS_FRESH = timedelta(hours=3)
ASK_AGAIN_MINUTES = 30
LISTED_ITEMS = 5
LISTED_IN_EVENING = 3


class Words(NamedTuple):
    title: str
    body: str
    buttons: tuple[Button, ...] = ()


def todays_entries(snapshot: Snapshot) -> int:
    return sum(note.entries for note in snapshot.notes_of(NoteKind.DAILY) if note.day == snapshot.today)


def plan_evening(
    snapshot: Snapshot, settings: Settings, last_entry: datetime | None, drafted: Sequence[Entry]
) -> Words | None:
    if snapshot.today in snapshot.wrapped_up:
        return None
    if last_entry and snapshot.now.timestamp() - last_entry.timestamp() < LOG_IS_FRESH.total_seconds():
        return None
    say, entries = snapshot.say, todays_entries(snapshot)
    lines = [say("reminders.log_begun", count=entries) if entries else say("reminders.log_empty")]
    pending = [item for item in still_open(snapshot) if item.status is Status.TODAY or item.postponed >= SLIPPING]
    for title, texts in (
        ("drafted", [entry.text for entry in drafted]),
        ("still_open", [describe(item, snapshot, settings) for item in pending]),
    ):
        if texts:
            lines.append("\n• ".join([say(f"reminders.{title}"), *_first_of(texts, LISTED_IN_EVENING, say)]))
    save = Button("save-draft", snapshot.today.isoformat(), say("reminders.save_draft"))
    again = Button("ask-again", str(ASK_AGAIN_MINUTES), say("reminders.ask_again", minutes=ASK_AGAIN_MINUTES))
    return Words(say("reminders.evening"), "\n".join(lines), (save, again))


def plan_weekly(snapshot: Snapshot, settings: Settings, proposal: Sequence[str]) -> Words:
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
    report = Button("open-report", "", say("reminders.open_report"))
    return Words(say("reminders.weekly"), "\n".join([*lines, *proposal, say("reminders.report")]), (report,))


def plan_falling_due(items: Sequence[Item], snapshot: Snapshot, settings: Settings) -> Words:
    """An item with a time of day comes first: it cannot wait for the owner to open the agenda."""
    say = snapshot.say
    lines = [describe(item, snapshot, settings) for item in sorted(items, key=lambda item: item.due_time is None)]
    buttons = tuple(Button(action, items[0].id, say(f"reminders.{action}")) for action in ("done", "tomorrow"))
    body = "\n".join(_first_of(lines, LISTED_ITEMS, say))
    return Words(say("reminders.falling_due", count=len(items)), body, buttons if len(items) == 1 else ())


def plan_losses(losses: Sequence[Problem], snapshot: Snapshot) -> Words:
    lines = [describe_problem(loss, snapshot.say) for loss in losses]
    return Words(snapshot.say("reminders.losses"), "\n".join(_first_of(lines, LISTED_ITEMS, snapshot.say)))


def _first_of(lines: list[str], most: int, say: Wording) -> list[str]:
    return [*lines[:most], say("reminders.more", count=len(lines) - most)] if len(lines) > most else lines
