"""What the walk needs to know about a block's surroundings, worked out once for the whole note."""

from collections.abc import Sequence
from itertools import takewhile

from morrow.model import NoteKind
from morrow.notes.headings import Title, read_title
from morrow.notes.items.context import Reading
from morrow.notes.items.fields import opening_field
from morrow.notes.items.phrase import Phrase
from morrow.notes.markdown.markup import AUDIT_MARK
from morrow.notes.markdown.outline import Block, Outline, Shape

LONGEST_LINE = 2000  # a longer line is pasted data, not a commitment


def is_audit_line(block: Block) -> bool:
    return block.raw.rstrip().endswith(AUDIT_MARK)


def is_readable(block: Block) -> bool:
    return len(block.visible) <= LONGEST_LINE and not is_audit_line(block)


def _is_text(block: Block) -> bool:
    """A ✅ before one line of a paragraph does not make it a list."""
    return block.shape is Shape.TEXT or (block.shape is Shape.ENTRY and not block.marker and block.box is None)


def _has_no_bullets(blocks: Sequence[Block]) -> bool:
    """One task to a line. Sections may follow, if several such lines come before them."""
    opening = list(takewhile(_is_text, blocks))
    if len(opening) == len(blocks):
        return bool(blocks)
    tasks = sum(not block.body.rstrip().endswith((".", "。")) for block in opening)
    return tasks > 2 and all(_is_text(block) or block.shape is Shape.HEADING for block in blocks)


class Survey:
    """`None` stands for the note as a whole."""

    def __init__(self, outline: Outline, reading: Reading) -> None:
        self._reading = reading
        self._phrases: dict[Block, Phrase] = {}
        self._with_list = {block.parent for block in outline.blocks if not _is_text(block)}
        self.is_bare_list = reading.kind is NoteKind.TASKS and _has_no_bullets(outline.blocks[1:])
        self._with_boxes: set[Block | None] = set()
        for block in reversed(outline.blocks):
            if block.box is not None or block in self._with_boxes:
                self._with_boxes.add(block.parent)

    def holds_boxes(self, block: Block | None) -> bool:
        return block in self._with_boxes

    def holds_only_text(self, block: Block | None) -> bool:
        return block not in self._with_list

    def phrase(self, block: Block) -> Phrase:
        if block not in self._phrases:
            self._phrases[block] = Phrase(block, self._reading, end=LONGEST_LINE)
        return self._phrases[block]

    def title(self, block: Block) -> Title:
        return read_title(self.phrase(block).text, self._reading.vocabulary)

    def details(self, block: Block) -> list[Phrase]:
        """The lines right below it that are no items of their own, looking through labels."""
        groups = (child.children if child.shape is Shape.LABEL else [child] for child in block.children)
        return self._plain([line for group in groups for line in group])

    def fields(self, block: Block) -> list[Phrase]:
        """Its `Status:` and `Due:` lines."""
        return [line for line in self._plain(block.children) if opening_field(line)] if block.children else []

    def _plain(self, lines: list[Block]) -> list[Phrase]:
        wanted = (Shape.ENTRY, Shape.TEXT)
        return [self.phrase(line) for line in lines if line.shape in wanted and line.box is None and is_readable(line)]
