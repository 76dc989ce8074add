"""Finds the lines of a daily note that tell what is going to be done."""

from collections.abc import Iterator, Mapping

from morrow.notes.headings import bare, ends_in
from morrow.notes.markdown.block_index import is_audit_line
from morrow.notes.markdown.outline import Block, read_outline
from morrow.notes.records.parts import LONGEST_LINE
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

_AHEAD = ("records.decisions_heading", "records.agreements_heading", "records.plans_heading")
_HINDSIGHT = ("records.lessons_heading", "records.mistakes_heading")


def plans_in(text: str, items: Mapping[int, bool], vocabulary: Vocabulary) -> Iterator[Block]:
    """Yield the lines that tell of a plan. `items` says of each line that is an item whether it is still open."""
    for block in read_outline(text).blocks:
        if vocabulary.matcher("consolidation.lesson_labels").keys_of(fold(bare(block.plain[:40])).partition(":")[0]):
            continue
        if block.line in items:
            if items[block.line]:
                yield block
        elif not (block.is_title or is_audit_line(block) or "✅" in block.raw or block.box not in (None, " ")):
            is_worded = vocabulary.matcher("records.intends").search(fold(block.body[:LONGEST_LINE]))
            if (is_worded or _is_under(block, _AHEAD, vocabulary)) and not _is_under(block, _HINDSIGHT, vocabulary):
                yield block


def _is_under(block: Block, lists: tuple[str, ...], vocabulary: Vocabulary) -> bool:
    return any(ends_in(title, vocabulary, name) for title in block.headings[-2:] for name in lists)
