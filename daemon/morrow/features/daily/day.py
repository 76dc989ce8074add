"""Tells what morrow saw of a day, and what the day leaves open."""

from collections.abc import Iterator
from datetime import date

from morrow.features.digest.choice import SLIPPING
from morrow.model import Item, Kind, NoteKind, Status
from morrow.notes.daily.entries import Entry, not_yet_in
from morrow.notes.edits.house_style import Section
from morrow.notes.edits.page import Page
from morrow.store.snapshot import Snapshot
from morrow.wording import shorten

MOST_OBSERVED = 20
MOST_ADDITIONS = 5  # the day on which someone lists everything must not drown their own lines


def observed(snapshot: Snapshot, day: date, note: Page) -> list[Entry]:
    """Return what happened in other notes, and is not in the day's own yet."""
    say, entries = snapshot.say, []
    for item in snapshot.items:
        is_told = any(snapshot.notes[m.path].day == day for m in item.mentions if m.path in snapshot.notes)
        if not is_told and (entry := _event(item, day, snapshot)) and shorten(item.text, 160) not in note.text:
            entries.append(entry)
    additions = [entry for entry in entries if entry.section is Section.OTHER]
    entries = [entry for entry in entries if entry.section is not Section.OTHER] + additions[:MOST_ADDITIONS]
    texts = [say("daily.project", path=n.path) for n in snapshot.notes_of(NoteKind.PROJECT) if n.changed == day]
    texts += [
        say("daily.handed_off", task=shorten(written.handoff.task, 160))
        for written in snapshot.handoffs
        if written.handoff and written.day == day
    ]
    entries += [Entry(Section.PROGRESS, text, observed=True) for text in texts]
    return not_yet_in(note, entries)[:MOST_OBSERVED]


def _event(item: Item, day: date, snapshot: Snapshot) -> Entry | None:
    text, say = shorten(item.text, 160), snapshot.say
    if item.status.is_closed:
        section = Section.PROGRESS if item.status is Status.DONE else Section.CHANGED
        return (
            Entry(section, say(f"editing.{item.status}", text=text), observed=True) if item.closed_on == day else None
        )
    if item.added_on == day and not item.ages:
        return Entry(Section.OTHER, say("daily.added", text=text), observed=True)
    if item.moved_on == day and item.due:
        return Entry(Section.CHANGED, say("daily.moved", text=text, when=item.due), observed=True)
    return None


def unfinished_follow_ups(snapshot: Snapshot, day: date) -> list[Item]:
    """Return what earlier days left for this one, and what was due on it."""
    return [
        item
        for item in snapshot.live_items
        if item.kind is Kind.TODO and item.due and not item.routine
        if (item.due <= day and item.home.written < day if item.ages else item.due == day)
    ]


def still_open(snapshot: Snapshot) -> list[Item]:
    """Return what the evening should bring to mind, the most worth knowing first."""
    return list({item.id: item for item in _concerns(snapshot)}.values())


def _concerns(snapshot: Snapshot) -> Iterator[Item]:
    items = [item for item in snapshot.live_items if not item.routine]
    yield from sorted((item for item in items if item.postponed >= SLIPPING), key=lambda item: -item.postponed)
    yield from (item for item in items if item.status is Status.TODAY)
    yield from (item for item in items if item.hard_due and (item.hard_due - snapshot.today).days == 1)
    yield from (item for item in reversed(items) if item.status is Status.OVERDUE)
