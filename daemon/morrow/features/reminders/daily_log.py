"""The evening prompt for the day's log, which stays away while the owner is writing anyway."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from morrow.features.changes import Draft
from morrow.features.context import Context
from morrow.features.daily.day import observed, still_open
from morrow.features.digest.choice import SLIPPING, choose
from morrow.features.digest.lines import describe
from morrow.features.reminders.prompts import Words, first_of
from morrow.model import NoteKind, Status
from morrow.store.facts import Fact
from morrow.store.outbox import Button
from morrow.store.snapshot import Snapshot
from morrow.store.state import State
from morrow.store.workspace import Listing

LOG_IS_FRESH = timedelta(hours=3)
ASK_AGAIN_MINUTES = 30
LISTED = 3


@dataclass(frozen=True)
class _Log:
    """How far a day's note has come. Saving it, ticking a box or a line of morrow's own is no entry."""

    entries: int = 0
    gained: float | None = None  # the Unix time at which it last gained an entry


_LOG = Fact("daily-log", dict[date, _Log])


def count_entries(state: State, snapshot: Snapshot, listing: Listing, last_look: datetime | None) -> None:
    """Record when today's note gained an entry: at its last save, between the daemon's last look and now."""
    known, entries = _log_of(state, snapshot.today), _todays_entries(snapshot)
    if entries == known.entries:
        return
    gained = known.gained
    if entries > known.entries:
        paths = {note.path for note in snapshot.notes_of(NoteKind.DAILY) if note.day == snapshot.today}
        now = snapshot.now.timestamp()
        saved = max((listing.notes[path].modified for path in paths & listing.notes.keys()), default=now)
        gained = min(now, max(saved, last_look.timestamp() if last_look else saved))
    _LOG.set(state, {snapshot.today: _Log(entries, gained)})


def word_evening(ctx: Context, snapshot: Snapshot) -> Words | None:
    """Return the evening's notification, or None if the day is wrapped up or its note has a recent entry."""
    say, today, gained = snapshot.say, snapshot.today, _log_of(ctx.state, snapshot.today).gained
    if today in snapshot.wrapped_up or (gained and snapshot.now.timestamp() - gained < LOG_IS_FRESH.total_seconds()):
        return None
    draft, entries, choice = Draft(ctx, snapshot), _todays_entries(snapshot), choose(snapshot, ctx.settings)
    chosen = {matter.item.id for matter in (*choice.told, *choice.crowded_out)}
    pending = [item for item in still_open(snapshot) if item.status is Status.TODAY or item.postponed >= SLIPPING]
    lines = [say("reminders.log_begun", count=entries) if entries else say("reminders.log_empty")]
    for title, texts in (
        ("drafted", [entry.text for entry in observed(snapshot, today, draft[draft.style.daily_path(today)])]),
        ("still_open", [describe(item, snapshot) for item in pending if item.id in chosen]),
    ):
        if texts:
            lines.append("\n• ".join([say(f"reminders.{title}"), *first_of(texts, LISTED, say)]))
    save = Button("save-draft", today.isoformat(), say("reminders.save_draft"))
    again = Button("ask-again", str(ASK_AGAIN_MINUTES), say("reminders.ask_again", minutes=ASK_AGAIN_MINUTES))
    chat = "\n".join([*lines, say("reminders.chat_evening")])
    return Words(say("reminders.evening"), "\n".join(lines), chat, (save, again))


def _todays_entries(snapshot: Snapshot) -> int:
    return sum(note.entries for note in snapshot.notes_of(NoteKind.DAILY) if note.day == snapshot.today)


def _log_of(state: State, day: date) -> _Log:
    return (_LOG.get(state) or {}).get(day, _Log())
