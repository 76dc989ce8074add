"""Turns the history into a snapshot of one day. It runs in every command, so it writes nothing but caches."""

from collections import Counter
from dataclasses import replace
from datetime import date, datetime, timedelta

from morrow.features.context import Context
from morrow.features.refresh.answers import count_dismissed, with_answers
from morrow.features.refresh.mishaps import mishaps, own_problems
from morrow.features.refresh.verdicts import with_verdicts
from morrow.language import system_is_traditional, system_language
from morrow.model import Item, Language, Note, NoteKind, Problem, Status
from morrow.notes.text.folding import fold
from morrow.notes.threads.status import Thresholds, judge, urgency, with_marks
from morrow.notes.threads.summary import summarise
from morrow.settings import Settings
from morrow.store.cache import Cache
from morrow.store.facts import FIRST_SCAN
from morrow.store.history import History
from morrow.store.snapshot import Snapshot, by_age

_NOTES_THAT_SET_LANGUAGE = 15


def patience(settings: Settings) -> Thresholds:
    """Return the owner's settings for how long things may take."""
    return Thresholds(
        working_days=settings.working_days,
        reply_days=settings.reply_days,
        soon_days=settings.soon_days,
        stale_days=settings.stale_days,
        waiting_stale_days=settings.waiting_stale_days,
    )


def take_snapshot(
    ctx: Context, now: datetime, problems: list[Problem], *, everything: bool, recorded: bool, unsettled: bool = False
) -> Snapshot:
    """Return the stored notes and items as they stand at a moment. `problems` are those of the files."""
    history, today, settings = History(ctx.state), now.date(), ctx.settings
    known = history.notes()
    later = {note.path for note in known if note.day and note.day > today} if ctx.clock.pinned else set()
    notes = {note.path: note for note in known if note.path not in later}
    if later:
        items, unloaded = _without_notes(history, later), 0
    else:
        shelf_life = timedelta(max(settings.stale_days, settings.waiting_stale_days))
        items = history.items(date.min if everything else today - shelf_life)
        unloaded = history.count_open() - sum(not (item.status.is_closed or item.vanished_on) for item in items)
        unloaded -= count_dismissed(ctx, but=[item.id for item in items])
    snoozes, chases = history.marks("snooze"), history.marks("chase")
    rules, superseded = patience(settings), superseded_handoffs(notes)
    items = [_planned_ahead(item, notes, today) for item in _with_owner(ctx, items)]
    judged = [
        judge(with_marks(item, snoozes.get(item.id, [None])[-1], chases.get(item.id, ())), today, rules, superseded)
        for item in with_answers(ctx, with_verdicts(ctx, items))
    ]
    present = sorted((item for item in judged if not item.vanished_on), key=urgency)
    of_notes = (problem for note in notes.values() for problem in note.problems)
    latest = _latest_written(notes)
    language = _language(latest) if settings.language == "auto" else settings.language
    return Snapshot(
        now=now,
        items=[item for item in present if not item.dismissed],
        vanished=[item for item in judged if item.vanished_on],
        dismissed=[item for item in present if item.dismissed],
        stale_count=unloaded + sum(item.status is Status.STALE and not item.dismissed for item in present),
        notes=notes,
        problems=[*problems, *mishaps(ctx, today), *of_notes, *own_problems(ctx)],
        language=language,
        traditional=language == "zh" and _is_traditional(latest),
        wrapped_up=history.marked_days("wrapup"),
        recorded=recorded,
        is_first_day=datetime.fromtimestamp(FIRST_SCAN.get(ctx.state) or 0, now.tzinfo).date() == today,
        unsettled=unsettled,
    )


def _planned_ahead(item: Item, notes: dict[str, Note], today: date) -> Item:
    """Return the item, due on its note's day if it has no date of its own and that daily note is dated ahead."""
    note = notes.get(item.home.path)
    if item.due or not (note and note.kind is NoteKind.DAILY and note.day and note.day > today):
        return item
    return replace(item, due=note.day, soft=True)


def _with_owner(ctx: Context, items: list[Item]) -> list[Item]:
    def read_names() -> set[str]:
        from morrow.notes.owner import owner_names

        return owner_names(ctx.workspace.text("USER.md"), ctx.vocabulary)

    if not any(item.who for item in items):
        return items
    inputs = ctx.workspace.text("USER.md"), sorted(ctx.settings.extra_words.items())
    names = Cache[set[str]](ctx.workspace.root, "owner", inputs).get(read_names)
    return [replace(item, on_owner=True) if item.who and fold(item.who) in names else item for item in items]


def _without_notes(history: History, paths: set[str]) -> list[Item]:
    """Return the items as they were before these notes were written."""
    threads = (
        replace(thread, traces=[trace for trace in thread.traces if trace.mention.path not in paths])
        for thread in history.threads(date.min)
    )
    return [item for thread in threads if (item := summarise(thread))]


def superseded_handoffs(notes: dict[str, Note]) -> set[str]:
    """Return the paths of the handoffs that a later one of the same task has replaced."""
    handoffs = sorted((note for note in notes.values() if note.handoff), key=by_age)
    latest = {"".join(filter(str.isalnum, fold(note.handoff.task))): note.path for note in handoffs if note.handoff}
    return {note.path for note in handoffs} - set(latest.values())


def _latest_written(notes: dict[str, Note]) -> list[Note]:
    """Return the notes that set the language: MEMORY.md and the latest daily notes, else any that have one."""
    written = [note for note in notes.values() if note.language and note.kind in (NoteKind.MEMORY, NoteKind.DAILY)]
    written = written or [note for note in notes.values() if note.language]
    return sorted(written, key=lambda note: note.day or date.max)[-_NOTES_THAT_SET_LANGUAGE:]


def _language(latest: list[Note]) -> Language:
    votes = Counter(note.language for note in reversed(latest) if note.language)
    return votes.most_common(1)[0][0] if votes else system_language()


def _is_traditional(latest: list[Note]) -> bool:
    votes = [note.traditional for note in latest if note.language == "zh"]
    return 2 * sum(votes) > len(votes) if votes else system_is_traditional()
