"""Tells what morrow makes of one line of a note: the items that it belongs to, or why it belongs to none."""

import os
import re
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from morrow.errors import MorrowError
from morrow.features.agenda import detail_json, every_item, find_item, path_of_note
from morrow.features.context import Context
from morrow.features.refresh import refresh
from morrow.model import Item, Mention
from morrow.notes.items.walk import why_not
from morrow.notes.markdown.outline import split_lines
from morrow.notes.paths import day_of_path
from morrow.store.history import History
from morrow.store.snapshot import Snapshot
from morrow.translation import tr

_PLACE = re.compile(r"(.+?)\s*[:：](\d{1,9})")


@dataclass(frozen=True)
class NoItem:
    """A line that belongs to no item."""

    path: str
    line: int
    text: str
    reason: str


def look_up(ctx: Context, query: str) -> list[Item] | NoItem:
    """Return the item that an id or a fragment means, or for `PATH:LINE` what is made of that line."""
    snapshot = refresh(ctx, everything=True)
    place = _PLACE.fullmatch(query.strip())
    path = place and _file_meant(ctx, snapshot, place[1])
    if not (place and path):
        return [find_item(snapshot, query)]
    line, lines = int(place[2]), split_lines(text := ctx.workspace.text(path))
    if items := _items_at(ctx, snapshot, path, line):
        return items
    if path in snapshot.notes and not 1 <= line <= len(lines):
        raise MorrowError(tr("{path} has no line {line}.", path=path, line=line))
    return NoItem(path, line, "".join(lines[line - 1 : line]), _reason(ctx, snapshot, path, line, text))


def look_up_json(found: list[Item] | NoItem) -> dict[str, object]:
    """Return what `show --json` prints. Further items of the same line are under `others`."""
    if isinstance(found, NoItem):
        return {"id": None, "path": found.path, "line": found.line, "text": found.text, "reason": found.reason}
    return detail_json(found[0]) | {"others": [item.id for item in found[1:]]}


def _file_meant(ctx: Context, snapshot: Snapshot, name: str) -> str | None:
    """Return the path of the workspace's file that has this name, whether morrow reads it or not."""
    if path := path_of_note(ctx, name, snapshot.notes):
        return path
    root = ctx.workspace.root
    for file in (root / name, Path(name).expanduser()):
        if os.path.isfile(file) and file.resolve().is_relative_to(root):  # noqa: PTH113 - it never raises
            return file.resolve().relative_to(root).as_posix()
    if name.lower().endswith((".md", ".markdown")):
        raise MorrowError(tr("There is no note {path} in {root}.", path=name, root=root))
    return None


def _items_at(ctx: Context, snapshot: Snapshot, path: str, line: int) -> list[Item]:
    def covers(mention: Mention) -> bool:
        return mention.path == path and line in (mention.line, *(span.line for span in mention.spans.values()))

    # An item holds only its latest mentions, and its thread all of them.
    threads = History(ctx.state).threads(date.max, [path])
    ids = {thread.id for thread in threads if any(covers(trace.mention) and not trace.gone for trace in thread.traces)}
    present = (item for item in every_item(snapshot) if not item.vanished_on)
    return [item for item in present if item.id in ids or any(map(covers, item.mentions))]


def _reason(ctx: Context, snapshot: Snapshot, path: str, line: int, text: str) -> str:
    if note := snapshot.notes.get(path):
        loose = History(ctx.state).loose_reports(date.min)
        if any((trace.mention.path, trace.mention.line) == (path, line) for trace in loose):
            return tr("It tells that something was finished or chased, and fits no open item.")
        reason = why_not(path, text, line, kind=note.kind, vocabulary=ctx.vocabulary, today=snapshot.today)
        return reason or tr("It tells of an item without being one, and that item is no longer in the notes.")
    for problem in snapshot.problems:
        if problem.path and f"{path}/".startswith(f"{problem.path}/"):
            return f"{problem.path}: {problem.message}"
    if ctx.workspace.kind_of(path) and (day_of_path(path) or date.min) > snapshot.today:
        return tr("The note is dated after the time that --now gives, so it is not read.")
    return ctx.workspace.why_unread(path)
