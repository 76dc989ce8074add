"""A workspace that was moved or cloned again takes over what morrow knew of it in its old place."""

import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from morrow.errors import MorrowError
from morrow.features.context import Context, configured_workspaces
from morrow.features.refresh import refresh
from morrow.store.folders import state_home
from morrow.store.history import History
from morrow.store.outbox import Outbox
from morrow.store.state import State
from morrow.store.versions import Versions
from morrow.store.writer import Writer

OFFERED_DAYS = 30
_NOTES_COMPARED = 50


@dataclass(frozen=True)
class OldState:
    root: str  # where the workspace was
    folder: Path
    last_used: float


def find_old_state(ctx: Context) -> OldState | None:
    """The latest of those that are older than this one, and knew half of the notes just as they are."""
    began = ctx.state.recall("first_scan") or time.time()
    if ctx.state.recall("adopted") or time.time() - began > OFFERED_DAYS * 86400:
        return None
    served = {str(root) for root in configured_workspaces(ctx.settings) if root.is_dir()}
    found = []
    for folder in (file.parent for file in state_home().glob("*/state.db") if file != ctx.state.path):
        with suppress(MorrowError), closing(State(folder)) as old:
            root = old.recall("root")
            if root and root not in served and old.recall("first_scan") < began and _knew_the_notes(old, ctx):
                found.append(OldState(root, folder, old.recall("refreshed") or 0))
    return max(found, key=lambda old: old.last_used, default=None)


def adopt_old_state(ctx: Context) -> str:
    """Returns the old place. Its state is copied, and the one that this replaces is kept beside it."""
    old = find_old_state(ctx)
    if old is None:
        raise MorrowError(f"morrow knows these notes from no other place, so {ctx.workspace.root} has none to adopt.")
    with Writer(ctx.workspace, ctx.state).locked(), closing(State(old.folder)) as source:
        ctx.state.take_over(source)
        ctx.state.remember("root", str(ctx.workspace.root))
        ctx.state.remember("adopted", old.root)
        for notice, _ in Outbox(ctx.state).waiting(ctx.clock.now()):
            Outbox(ctx.state).remove(notice.key)
        refresh(ctx)
    return old.root


def _knew_the_notes(old: State, ctx: Context) -> bool:
    paths = sorted(History(old).stamps())
    sample = paths[:: len(paths) // _NOTES_COMPARED + 1]
    same = sum((Versions(old).latest(path) or "").split() == ctx.workspace.text(path).split() for path in sample)
    return same > 0 and 2 * same >= len(sample)
