"""Taking changes back, latest first, and bringing back what a note lost."""

from dataclasses import replace

from morrow.errors import MorrowError
from morrow.features.agenda import path_of_note
from morrow.features.changes import Draft, Outcome, apply_plan
from morrow.features.context import Context
from morrow.notes.edits import lost_lines
from morrow.notes.edits.change import Change, Edit
from morrow.notes.edits.page import Page
from morrow.store.facts import Fact
from morrow.store.journal import Entry, Journal, Written
from morrow.store.note_file import NoteFile
from morrow.store.versions import Versions
from morrow.store.writer import NoteChangedError, Writer
from morrow.translation import tr
from morrow.wording import shorten

# The change that was the latest when the owner last asked for something that changed nothing.
_NO_CHANGE_AFTER = Fact("no change after", int)


def note_no_change(ctx: Context) -> None:
    """Keep the next `undo`, which will be meant for the request just made, from taking back an older change."""
    for entry in Journal(ctx.state).entries("applied", 1):
        _NO_CHANGE_AFTER.set(ctx.state, entry.number)


def undoable(ctx: Context) -> list[Entry]:
    """Return the changes that can be undone, the latest first."""
    with Writer(ctx.workspace, ctx.state).locked():
        return Journal(ctx.state).entries("applied")


def undo(ctx: Context) -> Outcome:
    """Take back the latest change, and keep what others have written since."""
    writer = Writer(ctx.workspace, ctx.state)
    with writer.locked():
        entry = _latest(ctx)
        if _NO_CHANGE_AFTER.get(ctx.state) == entry.number:
            _NO_CHANGE_AFTER.set(ctx.state, 0)
            raise MorrowError(
                tr(
                    "Nothing was undone, since your last request changed nothing. "
                    "Another `undo` would take back this, from {at:%Y-%m-%d %H:%M}: {summary}",
                    at=entry.at,
                    summary=shorten(entry.summary.replace("\n", "; "), 300),
                )
            )
        files = Journal(ctx.state).files(entry.number)

        def plan(draft: Draft) -> Change:
            # A file that was made and has been removed since is as it should be.
            kept = (file for file in files if file.before is not None or (ctx.workspace.root / file.path).exists())
            key = "editing.undone_earlier" if entry.at.date() < draft.today else "editing.undone"
            return Change(draft.say(key, summary=entry.summary, day=entry.at.date()), tuple(map(_reversed, kept)))

        texts = [ctx.workspace.text(file.path) for file in files]
        try:
            outcome = apply_plan(ctx, plan, undoes=entry.number)
        except NoteChangedError as error:
            raise MorrowError(
                tr(
                    "Cannot undo {summary!r}, because {cause} since. "
                    "Mend it by hand; `morrow undo --skip` passes over this change.",
                    summary=entry.summary,
                    cause=error.cause,
                )
            ) from None
        for file in files:
            if file.before is None:
                writer.remove_folders(file)
        if files and texts == [ctx.workspace.text(file.path) for file in files]:
            outcome = replace(outcome, change=replace(outcome.change, edits=()))
            return outcome.warning_of(
                tr("Its lines were already gone. `morrow restore NOTE` brings back what a note lost.")
            )
    return outcome


def skip(ctx: Context) -> Entry:
    """Leave the latest change in the notes, and take it off the undo list."""
    with Writer(ctx.workspace, ctx.state).locked():
        entry = _latest(ctx)
        Journal(ctx.state).retire(entry.number)
    return entry


def _latest(ctx: Context) -> Entry:
    for entry in Journal(ctx.state).entries("applied", 1):
        return entry
    raise MorrowError(tr("There is nothing to undo. `morrow restore NOTE` brings back lines that others removed."))


def _reversed(file: Written) -> Edit:
    after, before = (None if data is None else NoteFile.decode(data).text for data in (file.after, file.before))
    return Edit(file.path, after, before)


def restore(ctx: Context, note: str) -> Outcome:
    """Put back the lines that a note lost. `note` is a path, or the end of one, such as a date."""
    versions = Versions(ctx.state)

    def plan(draft: Draft) -> Change:
        path = _find_note(ctx, note, versions.paths())
        text, count = draft[path].text, 0
        rescued = [old for old in versions.rescued(path) if lost_lines.lost_lines(old, text)]
        latest_loss = next((old for old in versions.texts(path) if lost_lines.lost_lines(old, text)), None)
        for old in rescued or filter(None, [latest_loss]):
            count += len(lost_lines.lost_lines(old, text))
            text = lost_lines.restore(old, text)
        if not count:
            raise MorrowError(
                tr("{path} has every line of the versions that morrow kept. There is nothing to restore.", path=path)
            )
        draft[path] = Page(text)
        return draft.change(draft.say("editing.restored", path=path, count=count))

    return apply_plan(ctx, plan)


def _find_note(ctx: Context, note: str, paths: list[str]) -> str:
    if (path := path_of_note(ctx, note, paths)) is None:
        raise MorrowError(
            tr("morrow has kept no version of {note}. Give its path, such as memory/2026-05-16.md.", note=note)
        )
    return path
