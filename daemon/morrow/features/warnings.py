"""Words what the owner should hear of a change that went through."""

from collections.abc import Collection

from morrow.masking import mask
from morrow.model import Item, Mark, Status
from morrow.store.snapshot import Snapshot
from morrow.translation import tr
from morrow.wording import shorten


def of_secret(*texts: str) -> str | None:
    if all(mask(text) == text for text in texts):
        return None
    return tr("That holds a secret. It is hidden here, but stands in the note in clear; `morrow undo` takes it back.")


def is_taken_as_closed(item: Item) -> bool:
    """Return whether its own line is open, and some other line was understood to close it."""
    return item.status.is_closed and item.home.mark is Mark.OPEN


def taken_as_closed(item: Item, snapshot: Snapshot) -> str:
    closing = item.mentions[-1]
    source = f"{closing.path}:{closing.line}"
    return snapshot.say(f"editing.taken_as_{item.status}", text=shorten(item.text, 70), source=source, id=item.id)


def may_finish(snapshot: Snapshot, path: str, lines: Collection[str]) -> list[str]:
    """Return a remark for each open item that one of the lines, just written to a note, may have finished."""
    return [
        snapshot.say("daily.may_finish", text=shorten(item.title, 70), id=item.id)
        for item in snapshot.items
        if (hint := item.seems_done) and hint.path == path and hint.raw.endswith(tuple(lines))
        if item.status is not Status.STALE and not item.dismissed
    ]
