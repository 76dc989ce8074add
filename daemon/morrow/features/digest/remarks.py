"""The latest thing that a daily note says about a near deadline."""

from datetime import date
from typing import NamedTuple

from morrow.masking import mask
from morrow.model import Item, Kind, Note, Status
from morrow.notes.markdown.outline import read_outline
from morrow.notes.text.similarity import Gists, Index, numbers_differ
from morrow.notes.text.vocabulary import Vocabulary
from morrow.notes.threads.thread import subject

REMARK_DAYS = 7
_LEAST_SHARE = 0.6


class Remark(NamedTuple):
    day: date
    text: str


def find_remarks(items: list[Item], dailies: list[tuple[Note, str]], vocabulary: Vocabulary) -> dict[str, Remark]:
    """By item id. `dailies` are recent notes with their text, oldest first."""
    near = [item for item in items if item.kind is Kind.TODO and item.due and item.status is not Status.OPEN]
    if not near:
        return {}
    gists = Gists(vocabulary)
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
