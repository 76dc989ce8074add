"""Holds what stays the same while one note is read, and what is known about each line's surroundings."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import takewhile

from morrow.model import NoteKind, Problem
from morrow.notes.headings import Title, read_title
from morrow.notes.markdown.block_index import LONGEST_LINE, is_readable
from morrow.notes.markdown.outline import Block, Outline, Shape
from morrow.notes.sentences.fields import opening_field
from morrow.notes.sentences.phrase import Phrase
from morrow.notes.text.vocabulary import Vocabulary

_MOST_FIELDS = 6


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    path: str
    kind: NoteKind
    day: date | None
    vocabulary: Vocabulary
    today: date
    written: Callable[[str], date]
    is_document: bool  # a plan, guide or study: only its to-do sections hold items
    is_study: bool = False  # a long document: its items also need a checkbox or a deadline
    problems: list[Problem] = field(default_factory=list)


class Line(Phrase):
    """A phrase that knows its place in a note. It is a whole line, or the part from `start` to `end`."""

    def __init__(self, block: Block, reading: Reading, start: int | None = None, end: int | None = None) -> None:
        self.block, self.reading = block, reading
        self.is_dated, self.box = reading.day is not None, block.box
        self.row = block.visible if block.cells else ""
        self.line, self.offset = block.line, block.start if start is None else start
        super().__init__(block.visible[self.offset : end], reading.vocabulary)


def _is_text(block: Block) -> bool:
    """Return whether the block is a line of a paragraph, which a ✅ before it does not change."""
    return block.shape is Shape.TEXT or (block.shape is Shape.ENTRY and not block.marker and block.box is None)


def _has_no_bullets(blocks: Sequence[Block]) -> bool:
    """Return whether the note gives one task to a line. Sections may follow, if several such lines come first."""
    opening = list(takewhile(_is_text, blocks))
    if len(opening) == len(blocks):
        return bool(blocks)
    tasks = sum(not block.body.rstrip().endswith((".", "。")) for block in opening)
    return tasks > 2 and all(_is_text(block) or block.shape is Shape.HEADING for block in blocks)


class Survey:
    """Answers questions about the lines around a block, and prepares each line once. None is the note as a whole."""

    def __init__(self, outline: Outline, reading: Reading) -> None:
        self._outline, self._reading = outline, reading
        self._lines: dict[Block, Line] = {}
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

    def heads_code(self, block: Block) -> bool:
        """Return whether a code block, such as a query for tasks, comes straight after it."""
        below = "".join(self._outline.lines[block.line : block.line + 3])
        return below.lstrip().startswith(("```", "~~~"))

    def line(self, block: Block) -> Line:
        if block not in self._lines:
            self._lines[block] = Line(block, self._reading, end=LONGEST_LINE)
        return self._lines[block]

    def title(self, block: Block) -> Title:
        return read_title(self.line(block).text, self._reading.vocabulary)

    def details(self, block: Block) -> list[Line]:
        """Return the lines right below it that are no items of their own, looking through labels."""
        groups = (child.children if child.shape is Shape.LABEL else [child] for child in block.children)
        return self._plain([line for group in groups for line in group]) or self.fields(block)

    def fields(self, block: Block) -> list[Line]:
        """Return its `Status:` and `Due:` lines. A line of text has them in the list that follows it without a gap."""
        below = block.children
        if block.shape is Shape.TEXT and not below:
            at = bisect_right(self._outline.blocks, block.line, key=lambda other: other.line)
            following = self._outline.blocks[at : at + _MOST_FIELDS]
            below = [other for other in following if other.list_line == block.line + 1 and other.parent is block.parent]
        return [line for line in self._plain(below) if opening_field(line)] if below else []

    def _plain(self, blocks: list[Block]) -> list[Line]:
        wanted = (Shape.ENTRY, Shape.TEXT)
        return [
            self.line(block) for block in blocks if block.shape in wanted and block.box is None and is_readable(block)
        ]
