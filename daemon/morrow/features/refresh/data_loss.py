"""Notices when a save has destroyed something: most of a daily note, several open items, or morrow's own last edit.

What `git stash` or a checkout of another branch has taken out of a note is not destroyed. `mishaps` reports the rest.
"""

from collections import defaultdict
from datetime import date, datetime, timedelta
from functools import cache

from morrow.features.context import Context
from morrow.features.refresh.mishaps import CHANGES_WATCHED, ERASED, LOSS_DAYS, LOSSES, Erased, Loss
from morrow.features.refresh.scan import OutsideEdit
from morrow.model import Item, NoteKind
from morrow.notes.edits.lost_lines import was_overwritten
from morrow.notes.edits.merging import ConflictError, rebase
from morrow.notes.threads.status import last_day
from morrow.store.journal import Journal
from morrow.store.note_file import NoteFile
from morrow.store.versions import Versions
from morrow.system.git import put_aside

SEVERAL = 3
_STALE_BUFFER = timedelta(hours=1)  # later than this, taking an edit back is more likely meant


def watch_edit(ctx: Context, edit: OutsideEdit, now: datetime) -> None:
    """Record what someone's save took from a note, and forget an erased edit of morrow's that it brought back."""
    path, kind, previous, text = edit
    in_git = cache(lambda: put_aside(ctx.workspace.root, path))
    is_overwritten = kind is NoteKind.DAILY and was_overwritten(previous, text or "")
    if is_overwritten and all(was_overwritten(previous, kept) for kept in in_git()):
        Versions(ctx.state).rescue(path, previous, now.date())
    if text is None:
        return
    journal, erased = Journal(ctx.state), ERASED.get(ctx.state) or {}
    for entry in journal.entries("applied", CHANGES_WATCHED):
        was_erased, is_recent = path in erased and erased[path].number == entry.number, now - entry.at < _STALE_BUFFER
        files = journal.files(entry.number) if path in entry.paths and (was_erased or is_recent) else []
        for file in (file for file in files if file.path == path):
            change = [NoteFile.decode(data or b"").text for data in (file.before, file.after)]
            if not _lacks(text, *change):
                if was_erased:
                    del erased[path]
            elif is_recent and not _lacks(previous, *change) and all(_lacks(kept, *change) for kept in in_git()):
                erased[path] = Erased(now.date().toordinal(), entry.number, entry.summary)
            ERASED.set(ctx.state, erased)


def _lacks(text: str, before: str, after: str) -> bool:
    """Return whether a text lacks an edit, which is so if undoing the edit would change nothing."""
    try:
        return rebase(after, before, text) == text
    except ConflictError:
        return False


def watch_items(ctx: Context, changed: list[Item], today: date) -> None:
    """Record the notes that lost several open items at once, which is more often an accident than a tidy-up."""
    losses, lost = LOSSES.get(ctx.state) or [], defaultdict[str, list[Item]](list)
    known = {id_ for loss in losses for id_ in loss.ids}
    for item in changed:
        was_alive = not item.ages or (today - last_day(item)).days <= ctx.settings.stale_days
        if item.vanished_on == today and was_alive and not item.status.is_closed and item.id not in known:
            lost[item.home.path].append(item)
    losses = [loss for loss in losses if today.toordinal() - loss.day <= LOSS_DAYS]
    for path, items in lost.items():
        in_git = "\n".join(put_aside(ctx.workspace.root, path)) if len(items) >= SEVERAL else ""
        ids = [item.id for item in items if item.home.raw not in in_git]
        if len(ids) >= SEVERAL:
            losses.append(Loss(path, today.toordinal(), ids))
    LOSSES.set(ctx.state, losses)
