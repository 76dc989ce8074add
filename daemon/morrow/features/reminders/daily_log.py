"""When today's note last gained an entry. Saving it, ticking a box or a line of morrow's own is no entry."""

from datetime import UTC, date, datetime

from morrow.features.reminders.prompts import todays_entries
from morrow.model import NoteKind
from morrow.store.snapshot import Snapshot
from morrow.store.state import State
from morrow.store.workspace import Listing


def count_entries(state: State, snapshot: Snapshot, listing: Listing, last_look: datetime | None) -> None:
    """New entries date from their file's last save, which lies between the daemon's last look and now."""
    known = _known(state, snapshot.today)
    entries, gained = todays_entries(snapshot), known.get("gained")
    if entries == known.get("entries", 0):
        return
    if entries > known.get("entries", 0):
        paths = {note.path for note in snapshot.notes_of(NoteKind.DAILY) if note.day == snapshot.today}
        now = snapshot.now.timestamp()
        saved = max((listing.notes[path].modified for path in paths & listing.notes.keys()), default=now)
        gained = min(now, max(saved, last_look.timestamp() if last_look else saved))
    state.remember("daily-log", {snapshot.today.isoformat(): {"entries": entries, "gained": gained}})


def last_entry(state: State, today: date) -> datetime | None:
    gained = _known(state, today).get("gained")
    return datetime.fromtimestamp(gained, UTC) if gained else None


def _known(state: State, today: date) -> dict[str, float]:
    return dict((state.recall("daily-log") or {}).get(today.isoformat(), {}))
