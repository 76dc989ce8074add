"""Turns the history into a snapshot of one day."""

import os
from collections import Counter
from dataclasses import replace
from datetime import date, datetime, timedelta

from morrow.features.context import Context
from morrow.features.refresh.answers import count_dismissed, with_answers
from morrow.features.refresh.verdicts import with_verdicts
from morrow.model import Item, Language, Note, NoteKind, Problem, Status
from morrow.notes.owner import owner_names
from morrow.notes.text.folding import fold
from morrow.notes.threads.status import Thresholds, judge, urgency, with_marks
from morrow.notes.threads.summary import summarise
from morrow.settings import Settings
from morrow.store.history import History
from morrow.store.snapshot import Snapshot, by_age

_NOTES_THAT_SET_LANGUAGE = 15


def patience(settings: Settings) -> Thresholds:
    return Thresholds(
        working_days=settings.schedule.working_days,
        reply_days=settings.reply_days,
        soon_days=settings.soon_days,
        stale_days=settings.stale_days,
        waiting_stale_days=settings.waiting_stale_days,
    )


def take_snapshot(
    ctx: Context, now: datetime, problems: list[Problem], *, everything: bool, recorded: bool, unsettled: bool
) -> Snapshot:
    history, today, settings = History(ctx.state), now.date(), ctx.settings
    known = history.notes()
    notes = {note.path: note for note in known if (note.day or today) <= today}
    if len(notes) < len(known):
        items, unloaded = _without_notes(history, {note.path for note in known} - notes.keys()), 0
    else:
        shelf_life = timedelta(max(settings.stale_days, settings.waiting_stale_days))
        items = history.items(date.min if everything else today - shelf_life)
        unloaded = history.count_open() - sum(not (item.status.is_closed or item.vanished_on) for item in items)
        unloaded -= count_dismissed(ctx, but=[item.id for item in items])
    snoozes, chases = history.marks("snooze"), history.marks("chase")
    rules, superseded = patience(settings), superseded_handoffs(notes)
    judged = [
        judge(with_marks(item, snoozes.get(item.id, [None])[-1], chases.get(item.id, ())), today, rules, superseded)
        for item in with_answers(ctx, with_verdicts(ctx, _with_owner(ctx, items)))
    ]
    present = sorted((item for item in judged if not (item.vanished_on or item.dismissed)), key=urgency)
    return Snapshot(
        now=now,
        items=present,
        vanished=[item for item in judged if item.vanished_on],
        dismissed=sorted((item for item in judged if item.dismissed and not item.vanished_on), key=urgency),
        stale_count=unloaded + sum(item.status is Status.STALE for item in present),
        notes=notes,
        problems=[*problems, *(problem for note in notes.values() for problem in note.problems), *_own_problems(ctx)],
        language=_language(notes) if settings.language == "auto" else settings.language,
        wrapped_up=history.marked_days("wrapup"),
        recorded=recorded,
        unsettled=unsettled,
    )


def _with_owner(ctx: Context, items: list[Item]) -> list[Item]:
    names = owner_names(ctx.workspace.text("USER.md"), ctx.vocabulary) if any(item.who for item in items) else ()
    return [replace(item, on_owner=True) if item.who and fold(item.who) in names else item for item in items]


def _without_notes(history: History, paths: set[str]) -> list[Item]:
    """The items as they were before these notes were written."""
    threads = (
        replace(thread, traces=[trace for trace in thread.traces if trace.mention.path not in paths])
        for thread in history.threads(date.min)
    )
    return [item for thread in threads if (item := summarise(thread))]


def superseded_handoffs(notes: dict[str, Note]) -> set[str]:
    handoffs = sorted((note for note in notes.values() if note.handoff), key=by_age)
    latest = {"".join(filter(str.isalnum, fold(note.handoff.task))): note.path for note in handoffs if note.handoff}
    return {note.path for note in handoffs} - set(latest.values())


def _own_problems(ctx: Context) -> list[Problem]:
    problems = [Problem(**trouble) for trouble in ctx.state.recall("troubles") or ()]
    for file in ctx.state.set_aside_files():
        message = f"morrow's state was damaged and started anew, without snoozes; delete {file} to stop this message"
        problems.append(Problem("state-damaged", None, None, message))
    return problems


def _language(notes: dict[str, Note]) -> Language:
    """That of MEMORY.md and the latest notes, else the system's."""
    written = [note for note in notes.values() if note.language and note.kind in (NoteKind.MEMORY, NoteKind.DAILY)]
    written = written or [note for note in notes.values() if note.language]
    latest = sorted(written, key=lambda note: note.day or date.max)[-_NOTES_THAT_SET_LANGUAGE:]
    votes = Counter(note.language for note in reversed(latest) if note.language)
    system: Language = "zh" if os.environ.get("LANG", "").startswith("zh") else "en"
    return votes.most_common(1)[0][0] if votes else system
