"""Reports recent harm to the notes or to the state as problems, until it is mended or some days have passed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta

from morrow.features.context import Context
from morrow.model import Problem
from morrow.store.facts import DAEMON_ERRORS, Fact
from morrow.store.history import History
from morrow.store.journal import INTERRUPTED, Journal
from morrow.store.versions import Versions

LOSS_DAYS = 1  # so that a loss in the evening is still in the next morning's digest
CHANGES_WATCHED = 20
_DAYS_TOLD = timedelta(3)


@dataclass(frozen=True)
class Erased:
    """An edit of morrow's that someone saved over."""

    day: int  # as an ordinal
    number: int  # in the journal
    summary: str


@dataclass(frozen=True)
class Loss:
    """Open items that left one note together."""

    path: str
    day: int  # as an ordinal
    ids: list[str]


ERASED = Fact("erased", dict[str, Erased])  # by path
LOSSES = Fact("losses", list[Loss])


def mishaps(ctx: Context, today: date) -> list[Problem]:
    """Return the harm to notes that the owner should hear of today."""
    reports = (_interruptions, _overwritten_notes, _erased_edits, _lost_items)
    return [problem for report in reports for problem in report(ctx, today)]


def own_problems(ctx: Context) -> list[Problem]:
    """Return what is wrong with the daemon or with the state."""
    problems = DAEMON_ERRORS.get(ctx.state) or []
    for file in ctx.state.set_aside_files():
        message = f"morrow's state was damaged and started anew, without snoozes; delete {file} to stop this message"
        problems.append(Problem("state-damaged", None, None, message))
    return problems


def date_interruptions(ctx: Context, today: date) -> None:
    """Start the days for which a newly recovered change is reported, and forget those whose days are over."""
    if known := INTERRUPTED.get(ctx.state):
        dated = [replace(change, found=change.found or today) for change in known]
        INTERRUPTED.set(ctx.state, [change for change in dated if change.found and change.found >= today - _DAYS_TOLD])


def _interruptions(ctx: Context, today: date) -> Iterator[Problem]:
    for change in INTERRUPTED.get(ctx.state) or ():
        if (change.found or today) < today - _DAYS_TOLD:
            continue
        cause = f"a change ({change.summary}) was cut short by a crash"
        if change.rolled_back:
            yield Problem("change-rolled-back", change.paths[0], None, f"{cause} and taken back; make it again")
        else:
            message = f"{cause}, and stands in part since its lines were edited; check {', '.join(change.paths)}"
            yield Problem("change-cut-short", change.paths[0], None, message)


def _overwritten_notes(ctx: Context, today: date) -> Iterator[Problem]:
    versions = Versions(ctx.state)
    for path in versions.rescued_paths(today - _DAYS_TOLD):
        from morrow.notes.edits.lost_lines import was_overwritten  # rarely needed, and slow to load

        text = ctx.workspace.text(path)
        if any(was_overwritten(old, text) for old in versions.rescued(path)):
            message = f"lost over half its lines at once; `morrow restore {path}` brings them back"
            yield Problem("note-overwritten", path, None, message)


def _erased_edits(ctx: Context, today: date) -> Iterator[Problem]:
    for path, edit in (ERASED.get(ctx.state) or {}).items():
        entries = Journal(ctx.state).entries("applied", CHANGES_WATCHED) if edit.day == today.toordinal() else []
        is_undone = not any(path in entry.paths and entry.number >= edit.number for entry in entries)
        is_repeated = any(entry.summary == edit.summary and entry.number > edit.number for entry in entries)
        if not is_undone and not is_repeated:
            message = f"was saved over, which erased morrow's edit ({edit.summary}); make it again if you want it"
            yield Problem("edit-erased", path, None, message)


def _lost_items(ctx: Context, today: date) -> Iterator[Problem]:
    for loss in LOSSES.get(ctx.state) or ():
        ids = History(ctx.state).vanished_among(loss.ids)  # the others have come back
        if ids and 0 <= today.toordinal() - loss.day <= LOSS_DAYS:
            message = f"lost {len(ids)} open items at once; `morrow show` still has them: {', '.join(ids[:8])}"
            yield Problem("items-lost", loss.path, None, message)
