"""Finds the latest thing that a daily note says about a near deadline."""

from datetime import date
from typing import NamedTuple

from morrow.features.context import Context
from morrow.masking import mask
from morrow.model import Item, Kind, Mention, Note, NoteKind, Role, Status
from morrow.store.cache import Cache
from morrow.store.snapshot import Snapshot

_DAYS = 7


class Remark(NamedTuple):
    day: date
    text: str


def find_remarks(ctx: Context, snapshot: Snapshot, items: list[Item]) -> dict[str, Remark]:
    """Return the latest word of the past week's daily notes on each near deadline, by the item's id."""
    near = [item for item in items if item.kind is Kind.TODO and item.due and item.status is not Status.OPEN]
    near = [item for item in near if item.is_kept or not item.soft]
    recent = [
        note for note in snapshot.notes_of(NoteKind.DAILY) if note.day and (snapshot.today - note.day).days <= _DAYS
    ]
    if not (near and recent):
        return {}
    stated = {(mention.path, mention.line): item.id for item in snapshot.items for mention in item.mentions}
    # A line that only states the item again is no news of it.
    restating = {(each.path, each.line) for item in near for each in item.mentions if _restates(each, item)}
    inputs = [(item.id, item.home.text, item.home.path, item.home.line) for item in near], ctx.settings.extra_words
    files = [ctx.workspace.root / note.path for note in recent]
    cache = Cache[dict[str, Remark]](ctx.workspace.root, "remarks", inputs, files)
    return cache.get(lambda: _read_remarks(ctx, near, recent, stated, restating), files)


def _restates(mention: Mention, item: Item) -> bool:
    return mention.role is Role.COMMITMENT and mention.text == item.text


def _read_remarks(
    ctx: Context,
    items: list[Item],
    notes: list[Note],
    stated: dict[tuple[str, int], str],
    restating: set[tuple[str, int]],
) -> dict[str, Remark]:
    """`stated` has the id of the item that each line of the notes belongs to. Lines in `restating` are left out."""
    # A digest whose notes have not changed does without these.
    from morrow.notes.markdown.outline import read_outline
    from morrow.notes.text.clauses import first_clause
    from morrow.notes.text.similarity import Alike, Gists, similarity
    from morrow.notes.threads.thread import subject

    gists, remarks = Gists(ctx.vocabulary), {}
    for note in notes:
        for block in read_outline(ctx.workspace.text(note.path)).blocks:
            if block.is_title or block.cells or block.plain.endswith((":", "：")) or "<!--" in block.raw:
                continue
            if block.box is not None or (note.path, block.line) in restating:
                continue
            said, belongs_to = gists(block.plain), stated.get((note.path, block.line))
            for item in items:
                about = gists(subject(item.home))
                is_about = belongs_to == item.id or similarity(about, said, Alike.ABOUT) > 0
                is_about = is_about or similarity(gists(first_clause(block.plain)), about, Alike.ABOUT) > 0
                is_news = (not item.ages or (note.day or date.min) > item.home.written) and said.bag - about.bag
                if note.day and is_about and is_news:
                    # Masked first, because the words that are cut off may be a password's label.
                    rest = mask(block.plain).removeprefix(mask(item.text))
                    remarks[item.id] = Remark(note.day, rest.lstrip(":：,，-— "))
    return remarks
