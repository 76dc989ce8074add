"""Finishes and undoes every open item on a copy of a workspace, and checks that the bytes are as they were.

python -m tests.benchmarks.finish_and_undo WORKSPACE 2026-05-17T09:00
"""

import os
import shutil
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from morrow.errors import MorrowError
from morrow.features.editing import items, undo
from morrow.features.opening import open_context
from morrow.features.refresh import refresh
from morrow.model import Status
from morrow.settings import Settings
from tests.support import FakeClock


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*.md") if path.name != "DIGEST.md"}


def failures(ctx, open_items):
    before = contents(ctx.workspace.root)
    for item in open_items:
        try:
            after = items.finish(ctx, item.id).item
            undo.undo(ctx)
        except MorrowError as error:
            yield item, str(error)
            continue
        if after and after.status is not Status.DONE:
            yield item, f"it is {after.status}"
        if contents(ctx.workspace.root) != before:
            raise SystemExit(f"The notes differ after undoing {item.id}")


def main(workspace, now):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(XDG_STATE_HOME=f"{scratch}/state", XDG_CACHE_HOME=f"{scratch}/cache")
        root = Path(shutil.copytree(workspace, f"{scratch}/workspace"))
        with open_context(root, Settings(), FakeClock(datetime.fromisoformat(now).replace(tzinfo=UTC))) as ctx:
            open_items = [item for item in refresh(ctx, everything=True).items if not item.status.is_closed]
            failed = list(failures(ctx, open_items))
    for item, why in failed:
        print(f"{item.home.path}:{item.home.line}: {why}")
    print(f"{len(open_items) - len(failed)} of {len(open_items)} open or stale items finished and undone")


if __name__ == "__main__":
    main(*sys.argv[1:])
