"""The list of items, and finding the one that someone means."""

from dataclasses import dataclass

from morrow.errors import MorrowError
from morrow.features.context import Context
from morrow.features.refresh import refresh
from morrow.model import Item, Status
from morrow.notes.text.folding import fold
from morrow.store.snapshot import Snapshot
from morrow.wording import shorten

_CANDIDATES_LISTED = 8


@dataclass(frozen=True)
class Agenda:
    items: list[Item]
    snapshot: Snapshot

    def as_json(self) -> dict[str, object]:
        return {"items": [item_json(item) for item in self.items], "problems": self.snapshot.problems}


def read_agenda(ctx: Context, *, everything: bool = False) -> Agenda:
    snapshot = refresh(ctx, everything=everything)
    return Agenda(snapshot.items if everything else snapshot.live_items, snapshot)


def item_json(item: Item) -> dict[str, object]:
    return {
        "id": item.id,
        "kind": item.kind,
        "status": item.status,
        "text": item.text,
        "who": item.who,
        "since": item.since,
        "due": item.due,
        "postponed": item.postponed,
        "path": item.home.path,
        "line": item.home.line,
        "time": f"{item.due_time:%H:%M}" if item.due_time else None,
        "routine": item.routine,
    }


def detail_json(item: Item) -> dict[str, object]:
    mentions = [
        {"path": mention.path, "line": mention.line, "text": mention.raw, "reasons": mention.reasons}
        for mention in item.mentions
    ]
    return item_json(item) | {"chases": item.chases, "vanished": item.vanished_on, "mentions": mentions}


def find_item(snapshot: Snapshot, query: str, *, closed_first: bool = False) -> Item:
    """By id, place or a fragment of its text. A live item is meant before a stale one, and that before a closed one."""
    wanted = " ".join(fold(query).split())
    every = [*snapshot.items, *snapshot.vanished]
    found = [item for item in every if wanted in (item.id, fold(source(item)))]
    if wanted and not found:
        found = [item for item in every if wanted in " ".join(fold(f"{item.who or ''} {item.text}").split())]
    if not found:
        raise MorrowError(f"No item matches {query!r}. `morrow agenda --all` lists them with their ids.")
    found = [item for item in found if closed_first and item.status.is_closed] or found
    nearest = min(map(_remoteness, found))
    found = [item for item in found if _remoteness(item) == nearest]
    if len(found) > 1:
        listed = "; ".join(
            f"{item.id} {shorten(item.text, 60)} ({source(item)})" for item in found[:_CANDIDATES_LISTED]
        )
        raise MorrowError(f"{len(found)} items match {query!r}. Give the id of one: {listed}")
    return found[0]


def _remoteness(item: Item) -> int:
    return 3 if item.vanished_on else 2 if item.status.is_closed else int(item.status is Status.STALE)


def source(item: Item) -> str:
    return f"{item.home.path}:{item.home.line}"
