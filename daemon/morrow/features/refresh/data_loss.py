"""Notices when a save has destroyed something: most of a daily note, or an edit that morrow has just made."""

from datetime import date, datetime, timedelta

from morrow.features.context import Context
from morrow.model import Problem
from morrow.notes.edits.lost_lines import was_overwritten
from morrow.notes.edits.merging import ConflictError, rebase
from morrow.store.journal import Journal
from morrow.store.note_file import NoteFile
from morrow.store.versions import Versions

_DAYS_TOLD = 3
_STALE_BUFFER = timedelta(hours=1)  # later than this, taking an edit back is more likely meant
_CHANGES_WATCHED = 20


def watch_daily(ctx: Context, path: str, previous: str, text: str, today: date) -> None:
    if was_overwritten(previous, text):
        Versions(ctx.state).rescue(path, previous, today)


def watch_own_edits(ctx: Context, path: str, previous: str, text: str, now: datetime) -> None:
    journal, erased = Journal(ctx.state), ctx.state.recall("erased") or {}
    for entry in journal.entries("applied", _CHANGES_WATCHED):
        for file in journal.files(entry.number) if path in entry.paths and now - entry.at < _STALE_BUFFER else ():
            before, after = (NoteFile.decode(data or b"").text for data in (file.before, file.after))
            if file.path == path and _lacks(text, before, after) and not _lacks(previous, before, after):
                erased[path] = {"day": now.date().toordinal(), "number": entry.number, "summary": entry.summary}
                ctx.state.remember("erased", erased)


def _lacks(text: str, before: str, after: str) -> bool:
    """Whether undoing the edit would change nothing."""
    try:
        return rebase(after, before, text) == text
    except ConflictError:
        return False


def mishaps(ctx: Context, today: date) -> list[Problem]:
    problems, versions = [], Versions(ctx.state)
    for path in versions.rescued_paths(today - timedelta(_DAYS_TOLD)):
        text = ctx.workspace.text(path)
        if any(was_overwritten(old, text) for old in versions.rescued(path)):
            message = f"lost over half its lines at once; `morrow restore {path}` brings them back"
            problems.append(Problem("note-overwritten", path, None, message))
    for path, edit in (ctx.state.recall("erased") or {}).items():
        entries = Journal(ctx.state).entries("applied", _CHANGES_WATCHED) if edit["day"] == today.toordinal() else []
        if next((entry.number for entry in entries if path in entry.paths), -1) >= edit["number"] and not any(
            entry.summary == edit["summary"] and entry.number > edit["number"] for entry in entries
        ):
            message = f"was saved over, which erased morrow's edit ({edit['summary']}); make it again if you want it"
            problems.append(Problem("edit-erased", path, None, message))
    return problems
