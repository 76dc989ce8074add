"""How every action starts: read what changed, reconcile it with the history, and say how things stand.

When nothing has changed, a refresh writes only caches and the time of its look. It takes no write lock, and never
loads `update` and the grammar.
"""

from collections.abc import Collection
from datetime import datetime

from morrow.features.context import Context
from morrow.features.refresh.freshness import RECONCILED, is_another_time, record_look, unchanged_problems
from morrow.features.refresh.snapshot import take_snapshot
from morrow.model import Problem
from morrow.store.locks import BusyError
from morrow.store.snapshot import Snapshot
from morrow.store.state import DamagedStateError

__all__ = ["refresh"]

READER_WAIT_SECONDS = 5


def refresh(ctx: Context, *, everything: bool = False, acting: bool = False, undone: Collection[str] = ()) -> Snapshot:
    """Return the workspace as it stands now. `everything` brings in the long stale and long closed items too.

    A look at another time, with `--now`, leaves the history as it is, unless the caller is `acting` on what it sees.
    In the notes where it has just `undone` a change, that change never happened.
    """
    try:
        return _refresh(ctx, everything, acting, undone)
    except DamagedStateError:
        return _refresh(ctx, everything, acting, undone)


def _refresh(ctx: Context, everything: bool, acting: bool, undone: Collection[str]) -> Snapshot:
    listing, now = ctx.workspace.list_notes(), ctx.clock.now()
    recorded = acting or not is_another_time(ctx, now)
    with ctx.state.reading():
        problems = unchanged_problems(ctx, listing, now.date())
        if problems is not None:
            if recorded:
                record_look(ctx, now)
            return take_snapshot(ctx, now, problems, everything=everything, recorded=recorded)

    from morrow.features.refresh.update import update
    from morrow.store.writer import Writer

    # Whoever only reads does not wait long for another process, provided that there is an earlier snapshot.
    may_go_on = not acting and RECONCILED.get(ctx.state) is not None
    try:
        # This lock comes first: a writer that holds a note must never wait for the database behind its reader.
        with Writer(ctx.workspace, ctx.state).locked(READER_WAIT_SECONDS if may_go_on else None):
            return update(ctx, everything=everything, recorded=recorded, undone=undone)
    except BusyError as busy:
        if not may_go_on:
            raise
        return _last_snapshot(ctx, now, busy.holder, everything)


def _last_snapshot(ctx: Context, now: datetime, holder: str, everything: bool) -> Snapshot:
    message = f"{holder} is busy or suspended, so the latest changes to the notes are not read yet"
    with ctx.state.reading():
        return take_snapshot(ctx, now, [Problem("busy", None, None, message)], everything=everything, recorded=False)
