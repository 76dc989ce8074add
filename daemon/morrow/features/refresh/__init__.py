"""How every action starts: read what changed, reconcile it with the history, and say how things stand."""

from collections.abc import Collection
from datetime import date, datetime, timedelta

from morrow.features.context import Context
from morrow.features.refresh.data_loss import mishaps
from morrow.features.refresh.losses import lost_items, record_losses
from morrow.features.refresh.reopening import follow_reopenings
from morrow.features.refresh.scan import Scan
from morrow.features.refresh.snapshot import take_snapshot
from morrow.notes.threads.reconcile import reconcile
from morrow.notes.threads.thread import HOMES, LINK_DAYS, TAKEN_UP_DAYS
from morrow.store.history import History
from morrow.store.snapshot import Snapshot
from morrow.store.state import DamagedStateError
from morrow.store.versions import Versions
from morrow.store.writer import Writer

__all__ = ["refresh"]


def refresh(ctx: Context, *, everything: bool = False, acting: bool = False, undone: Collection[str] = ()) -> Snapshot:
    """`everything` brings in the long stale and long closed items too.

    A look at another time, with `--now`, leaves the history as it is, unless the caller is `acting` on what it sees.
    In the notes where it has just `undone` a change, that change never happened.
    """
    try:
        return _refresh(ctx, everything, acting, undone)
    except DamagedStateError:
        return _refresh(ctx, everything, acting, undone)


def _refresh(ctx: Context, everything: bool, acting: bool, undone: Collection[str]) -> Snapshot:
    # The turn comes first: a writer that holds a note must never wait for the database behind a reader of that note.
    with Writer(ctx.workspace, ctx.state).locked():
        now = ctx.clock.now()
        recorded = acting or not _is_another_time(ctx, now)
        with ctx.state.transaction(keep=recorded):
            follow_reopenings(ctx.state)
            scan = Scan(ctx, now, undone)
            if scan.changed or ctx.state.recall("reconciled") is None:
                _reconcile(ctx, scan, now.date())
            ctx.state.remember("refreshed", now.timestamp())
            problems = [*scan.problems, *mishaps(ctx, now.date()), *lost_items(ctx, now.date())]
            return take_snapshot(ctx, now, problems, everything=everything, recorded=recorded, unsettled=scan.unsettled)


def _is_another_time(ctx: Context, now: datetime) -> bool:
    if not ctx.clock.pinned:
        return False
    return now > datetime.now(now.tzinfo) or now.timestamp() < (ctx.state.recall("refreshed") or 0)


def _reconcile(ctx: Context, scan: Scan, today: date) -> None:
    history = History(ctx.state)
    days = (mention.written for note in scan.changed.values() for mention in note.mentions if mention.dated)
    since = min(days, default=today) - timedelta(LINK_DAYS)
    number = (ctx.state.recall("reconciled") or 0) + 1
    loose = history.loose_reports(since)
    listed = [mention.text for note in scan.changed.values() if note.kind in HOMES for mention in note.mentions]
    taken_up = history.ageing_with(listed, today - timedelta(TAKEN_UP_DAYS))
    result = reconcile(
        scan.changed,
        history.threads(since, scan.changed, taken_up),
        loose,
        ids=history.ids(),
        today=today,
        number=number,
        vocabulary=ctx.vocabulary,
    )
    items = [item for thread in result.threads if (item := history.save_thread(thread))]
    history.save_loose_reports({*scan.changed, *(trace.mention.path for trace in loose)}, result.loose)
    record_losses(ctx, items, today)
    ctx.state.remember("reconciled", number)
    history.prune(today)
    Versions(ctx.state).prune(today)
