"""Brings the history up to date with the notes that changed.

Reading and linking come first, and then one short transaction stores the result. So a process that is suspended in a
scan hardly ever holds the database, and the daemon can go on reminding.
"""

import time
from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

from morrow.features.context import Context
from morrow.features.refresh.data_loss import watch_edit, watch_items
from morrow.features.refresh.forgetting import forget_old_notes
from morrow.features.refresh.freshness import READER, RECONCILED, REOPENED, record_look, reopenings
from morrow.features.refresh.known_ids import give_known_ids, shelve
from morrow.features.refresh.mishaps import date_interruptions
from morrow.features.refresh.scan import Scan, Scanner
from morrow.features.refresh.snapshot import take_snapshot
from morrow.model import Item
from morrow.notes.threads.reconcile import reconcile
from morrow.notes.threads.status import last_day
from morrow.notes.threads.summary import summarise
from morrow.notes.threads.thread import HOMES, LINK_DAYS, TAKEN_UP_DAYS, Reopening, Thread, Trace
from morrow.store.facts import FIRST_SCAN, REFRESHED, ROOT
from morrow.store.history import History
from morrow.store.snapshot import Snapshot
from morrow.store.versions import Versions


class _Linked(NamedTuple):
    """What the changed notes do to the threads."""

    number: int
    threads: list[tuple[Thread, Item | None]]
    loose: list[Trace]  # the reports that belong to no item yet
    loose_paths: set[str]  # the notes whose loose reports those replace


def update(ctx: Context, *, everything: bool, recorded: bool, undone: Collection[str]) -> Snapshot:
    """Return a fresh snapshot, and store what was read if it is `recorded`. The caller holds the write lock."""
    now = ctx.clock.now()
    today, first_scan = now.date(), FIRST_SCAN.get(ctx.state) or time.time()
    _follow_reopenings(ctx)
    scan = Scanner(ctx, now, first_scan, undone).run()
    linked = _link(ctx, scan, today) if scan.changed or RECONCILED.get(ctx.state) is None else None
    with ctx.state.transaction(keep=recorded):
        if FIRST_SCAN.get(ctx.state) is None:
            FIRST_SCAN.set(ctx.state, first_scan)
            ROOT.set(ctx.state, str(ctx.workspace.root))
        _save_scan(ctx, scan, today)
        for edit in scan.edits:
            watch_edit(ctx, edit, now)
        if linked:
            _save_linked(ctx, linked, today)
            forget_old_notes(ctx, now)
        date_interruptions(ctx, today)
        REFRESHED.set(ctx.state, now.timestamp())
        if recorded:
            record_look(ctx, now)
        return take_snapshot(
            ctx, now, scan.problems, everything=everything, recorded=recorded, unsettled=scan.unsettled
        )


def _follow_reopenings(ctx: Context) -> None:
    """Carry the owner's `reopen` marks into the threads, and take out those that were undone.

    This comes before new lines are linked, since a mark speaks only of the lines that were there when it was made.
    """
    history, counts, followed = History(ctx.state), reopenings(ctx), REOPENED.get(ctx.state) or {}
    if counts == followed:
        return
    marks = history.marks("reopen")
    with ctx.state.transaction():
        for thread in history.threads_of([id_ for id_ in counts | followed if counts.get(id_) != followed.get(id_)]):
            _reopen(history, thread, marks[thread.id])
            _save_thread(history, thread, summarise(thread))
        REOPENED.set(ctx.state, counts)


def _reopen(history: History, thread: Thread, days: list[date]) -> None:
    del thread.reopenings[len(days) :]
    for day in days[len(thread.reopenings) :]:
        # A second report found the item closed and stayed loose. It must not close it now.
        thread.reopenings.append(Reopening.of(day, [*thread.traces, *thread.hints, *history.loose_reports(day)]))


def _link(ctx: Context, scan: Scan, today: date) -> _Linked:
    history = History(ctx.state)
    days = (mention.written for note in scan.changed.values() for mention in note.mentions if mention.dated)
    since = min([*days, today]) - timedelta(LINK_DAYS)
    number = (RECONCILED.get(ctx.state) or 0) + 1
    loose = history.loose_reports(since)
    listed = [mention.text for note in scan.changed.values() if note.kind in HOMES for mention in note.mentions]
    taken_up = history.ageing_with(listed, today - timedelta(TAKEN_UP_DAYS))
    ids = history.ids()
    result = reconcile(
        scan.changed,
        history.threads(since, scan.changed, taken_up),
        loose,
        ids=set(ids),
        today=today,
        number=number,
        vocabulary=ctx.vocabulary,
    )
    new = [thread for thread in result.threads if thread.id not in ids]
    give_known_ids(ctx, new, ids)
    reopened = history.marks("reopen")
    for thread in new:
        _reopen(history, thread, reopened[thread.id])
    threads = [(thread, summarise(thread)) for thread in result.threads]
    return _Linked(number, threads, [*result.loose], {*scan.changed, *(trace.mention.path for trace in loose)})


def _save_scan(ctx: Context, scan: Scan, today: date) -> None:
    history, versions = History(ctx.state), Versions(ctx.state)
    if scan.reader:
        history.distrust_stamps()
        READER.set(ctx.state, scan.reader)
    for path, text in scan.texts.items():
        versions.add(path, text, today)
    for note, stamp in scan.notes:
        history.save_note(note, stamp)
    for path, stamp in scan.stamps.items():
        history.restamp(path, stamp)
    for path, anchors in scan.anchors.items():
        history.save_anchors(path, anchors)
    for path in scan.removed:
        history.forget_note(path)
        versions.retire(path, today)


def _save_linked(ctx: Context, linked: _Linked, today: date) -> None:
    history = History(ctx.state)
    shelve(ctx, [thread.id for thread, item in linked.threads if item is None], today)
    for thread, item in linked.threads:
        _save_thread(history, thread, item)
    history.save_loose_reports(linked.loose_paths, linked.loose)
    watch_items(ctx, [item for _, item in linked.threads if item], today)
    RECONCILED.set(ctx.state, linked.number)
    history.prune(today)
    Versions(ctx.state).prune(today)


def _save_thread(history: History, thread: Thread, item: Item | None) -> None:
    if item:
        history.save_item(item, thread, item.vanished_on or last_day(item))
    else:
        history.forget_items([thread.id])
