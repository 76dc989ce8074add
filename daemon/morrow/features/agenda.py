"""The list of items, and finding the one that someone means."""

import os
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from morrow.errors import MorrowError
from morrow.features.context import Context, configured_workspaces
from morrow.features.refresh import refresh
from morrow.model import Item, Mention, Status
from morrow.notes.text.folding import fold
from morrow.store.snapshot import Snapshot
from morrow.translation import tr
from morrow.wording import shorten

_CANDIDATES_LISTED = 8
_DIGEST_NUMBERS = re.compile(r"\[?\d\d?\]?(?:[ ,、]+\[?\d\d?\]?)*")


@dataclass(frozen=True)
class Agenda:
    """The items to list, most urgent first."""

    items: list[Item]
    snapshot: Snapshot

    def as_json(self) -> dict[str, object]:
        return {"items": [item_json(item) for item in self.items], "problems": self.snapshot.problems}


def read_agenda(ctx: Context, *, everything: bool = False) -> Agenda:
    """Return the live items or, with `everything`, also the snoozed, stale, closed and dismissed ones."""
    snapshot = refresh(ctx, everything=everything)
    return Agenda([*snapshot.items, *snapshot.dismissed] if everything else snapshot.live_items, snapshot)


def item_json(item: Item) -> dict[str, object]:
    """Return an item as `agenda --json` prints it."""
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
        "title": item.title,
        "kept": item.is_kept,
        "dismissed": item.dismissed,
        "nature": item.nature,
        "seems_done": item.seems_ended,
    }


def detail_json(item: Item) -> dict[str, object]:
    """Return an item as `show --json` prints it, with its mentions and the grounds for what is said of it."""
    return item_json(item) | {
        "chases": item.chases,
        "vanished": item.vanished_on,
        "mentions": [_mention_json(mention) for mention in item.mentions],
        "seems_done_by": item.seems_done and _mention_json(item.seems_done),
        "review": item.verdict,
    }


def _mention_json(mention: Mention) -> dict[str, object]:
    return {"path": mention.path, "line": mention.line, "text": mention.raw, "reasons": mention.reasons}


def every_item(snapshot: Snapshot) -> list[Item]:
    """Return the snapshot's items together with the dismissed and the vanished ones."""
    return [*snapshot.items, *snapshot.dismissed, *snapshot.vanished]


def find_item(snapshot: Snapshot, query: str, *, closed_first: bool = False) -> Item:
    """Return the one item that an id, a `path:line` or a fragment of its words means, or raise MorrowError.

    A live item is meant before a stale or dismissed one, and that before a closed one.
    """
    found = _matches(snapshot, query)
    if not found:
        raise MorrowError(
            tr("No item matches {query!r}. `morrow agenda --all` lists them with their ids.", query=query)
        )
    found = [item for item in found if closed_first and item.status.is_closed] or found
    nearest = min(map(_remoteness, found))
    found = [item for item in found if _remoteness(item) == nearest]
    if len(found) > 1:
        listed = "; ".join(
            f"{item.id} {shorten(item.text, 60)} ({source(item)})" for item in found[:_CANDIDATES_LISTED]
        )
        raise MorrowError(
            tr(
                "{count} items match {query!r}. Give the id of one: {listed}",
                count=len(found),
                query=query,
                listed=listed,
            )
        )
    return found[0]


def find_items(snapshot: Snapshot, queries: Sequence[str]) -> list[Item]:
    """Return the item that each query means. Words that together are one fragment mean one item, also unquoted."""
    if len(queries) > 1 and _matches(snapshot, " ".join(queries)):
        queries = [" ".join(queries)]
    return list({item.id: item for item in (find_item(snapshot, query) for query in queries)}.values())


def _matches(snapshot: Snapshot, query: str) -> list[Item]:
    wanted, every = _folded(query), every_item(snapshot)
    if _DIGEST_NUMBERS.fullmatch(wanted):
        # It names an item only as a whole number. As any fragment, it would match every item with that digit.
        alone = re.compile(rf"(?<![0-9a-z.:/-]){re.escape(wanted)}(?![0-9a-z:/-]|\.\d)")
        if found := [item for item in every if alone.search(_folded(item.text))]:
            return found
        raise MorrowError(
            tr(
                '{query} looks like a number of the digest. For those, use `morrow answer "{query} done"`. '
                "Here, give an id or some of the item's words.",
                query=wanted,
            )
        )
    ways: tuple[Callable[[Item], bool], ...] = (
        lambda item: wanted in (item.id, fold(source(item))),
        lambda item: wanted in _folded(f"{item.who or ''} {item.text}"),
        lambda item: wanted in _folded(item.title),
        lambda item: any(wanted == fold(f"{mention.path}:{mention.line}") for mention in item.mentions),
    )
    return next(filter(None, ([*filter(is_meant, every)] for is_meant in ways)), []) if wanted else []


def _folded(text: str) -> str:
    return " ".join(fold(text).split())


def _remoteness(item: Item) -> int:
    return 3 if item.vanished_on else 2 if item.status.is_closed else int(item.dismissed or item.status is Status.STALE)


def source(item: Item) -> str:
    """Return `path:line` of the line at which the item stands."""
    return f"{item.home.path}:{item.home.line}"


def unnamed_party(item: Item, text: str) -> str:
    """Return the person on whom the item waits, unless the text names them already. "Annual" does not name Ann."""
    if not item.who or item.on_owner:
        return ""
    return "" if re.search(rf"(?<![a-z]){re.escape(fold(item.who))}(?![a-z])", fold(text)) else item.who


def path_of_note(ctx: Context, note: str, paths: Collection[str]) -> str | None:
    """Return the one of `paths` that is meant by a path from the workspace or from here, or by the end of a path."""
    place = Path(os.path.realpath(os.path.expanduser(note)))  # noqa: PTH111 - these raise for no name
    named = [place.relative_to(ctx.workspace.root).as_posix()] if place.is_relative_to(ctx.workspace.root) else []
    found = [path for path in (note.removeprefix("./"), *named) if path in paths][:1]
    found = found or [path for path in paths if f"/{path}".endswith((f"/{note}", f"/{note}.md"))]
    if len(found) > 1:
        raise MorrowError(
            tr("Several notes are called {note}. Give the path of one: {paths}", note=note, paths=", ".join(found[:8]))
        )
    return found[0] if found else None


def workspace_name(ctx: Context) -> str:
    """Return the shortest end of the workspace's path that no other configured workspace has."""
    parts = ctx.workspace.root.parts
    others = [root.parts for root in configured_workspaces(ctx.settings) if root.parts != parts]
    lengths = (count for count in range(1, len(parts)) if all(other[-count:] != parts[-count:] for other in others))
    return Path(*parts[-next(lengths, len(parts)) :]).as_posix()
