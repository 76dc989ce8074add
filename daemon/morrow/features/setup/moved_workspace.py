"""A workspace that was moved or cloned again takes over what morrow knew of it in its old place."""

import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from morrow.errors import MorrowError
from morrow.features.context import Context, configured_workspaces
from morrow.features.refresh import refresh
from morrow.store.facts import FIRST_SCAN, REFRESHED, ROOT, Fact
from morrow.store.folders import state_home
from morrow.store.history import History
from morrow.store.outbox import Outbox
from morrow.store.state import State
from morrow.store.versions import Versions
from morrow.store.writer import Writer
from morrow.translation import tr

OFFERED_DAYS = 30
_NOTES_COMPARED = 50
_ADOPTED = Fact("adopted", str)  # the old place


@dataclass(frozen=True)
class OldState:
    root: str  # where the workspace was
    folder: Path
    last_used: float


def find_old_state(ctx: Context) -> OldState | None:
    """Return the most recently used of the older states that knew half of the notes just as they are now."""
    began = FIRST_SCAN.get(ctx.state) or time.time()
    if _ADOPTED.get(ctx.state) or time.time() - began > OFFERED_DAYS * 86400:
        return None
    served = {str(root) for root in configured_workspaces(ctx.settings) if root.is_dir()}
    found = []
    for folder in (file.parent for file in state_home().glob("*/state.db") if file != ctx.state.path):
        with suppress(MorrowError), closing(State(folder)) as old:
            root = ROOT.get(old)
            if root and root not in served and (FIRST_SCAN.get(old) or began) < began and _knew_the_notes(old, ctx):
                found.append(OldState(root, folder, REFRESHED.get(old) or 0))
    return max(found, key=lambda old: old.last_used, default=None)


def adopt_old_state(ctx: Context) -> str:
    """Copy the old state over this one, which is kept beside it, and return the workspace's old place."""
    old = find_old_state(ctx)
    if old is None:
        raise MorrowError(
            tr("morrow knows these notes from no other place, so {root} has none to adopt.", root=ctx.workspace.root)
        )
    with Writer(ctx.workspace, ctx.state).locked(), closing(State(old.folder)) as source:
        ctx.state.take_over(source)
        ROOT.set(ctx.state, str(ctx.workspace.root))
        _ADOPTED.set(ctx.state, old.root)
        for notice, _ in Outbox(ctx.state).waiting(ctx.clock.now()):
            Outbox(ctx.state).remove(notice.key)
        refresh(ctx)
    return old.root


def _knew_the_notes(old: State, ctx: Context) -> bool:
    paths = sorted(History(old).stamps())
    sample = paths[:: len(paths) // _NOTES_COMPARED + 1]
    same = sum((Versions(old).latest(path) or "").split() == ctx.workspace.text(path).split() for path in sample)
    return same > 0 and 2 * same >= len(sample)
