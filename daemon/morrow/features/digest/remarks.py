"""The latest thing that a daily note says about a near deadline."""

from datetime import date
from typing import NamedTuple

from morrow.features.context import Context
from morrow.masking import mask
from morrow.model import Item, Kind, NoteKind, Status
from morrow.notes.markdown.outline import read_outline
from morrow.notes.text.similarity import Gists, Index, numbers_differ
from morrow.notes.threads.thread import subject
from morrow.store.snapshot import Snapshot

REMARK_DAYS = 7
_LEAST_SHARE = 0.6


class Remark(NamedTuple):
    day: date
    text: str


def find_remarks(ctx: Context, snapshot: Snapshot, items: list[Item]) -> dict[str, Remark]:
    """Return the latest word of the past week's daily notes on each near deadline, by the item's id."""
    near = [item for item in items if item.kind is Kind.TODO and item.due and item.status is not Status.OPEN]
    if not near:
        return {}
    recent = [note for note in snapshot.notes_of(NoteKind.DAILY) if note.day and (snapshot.today - note.day).days <= 7]
    dailies = [(note, ctx.workspace.text(note.path)) for note in recent]
    gists = Gists(ctx.vocabulary)
    index: Index[int] = Index()
    for number, item in enumerate(near):
        index.add(gists(subject(item.home)), number)
    mentioned = {(mention.path, mention.line) for item in items for mention in item.mentions}
    remarks = {}
    for note, text in dailies:
        for block in read_outline(text).blocks:
            is_sentence = not (block.is_title or block.cells or block.plain.endswith((":", "：")))
            if not is_sentence or "<!--" in block.raw or (note.path, block.line) in mentioned:
                continue
            said = gists(block.plain)
            for item in (near[number] for number in index.candidates(said)):
                about = gists(subject(item.home))
                fits = about.share_in(said) >= _LEAST_SHARE and about.weight * about.share_in(said) >= 2
                is_news = not item.ages or (note.day or date.min) > item.home.written
                if note.day and fits and is_news and said.bag - about.bag and not numbers_differ(about, said):
                    # Masked first: the words that are cut off may be a password's label.
                    rest = mask(block.plain).removeprefix(mask(item.text))
                    remarks[item.id] = Remark(note.day, rest.lstrip(":：,，-— "))
    return remarks
