"""Reads a note's structure as a tree of lines, each with its position.

Headings hold what stands under them, labels their lists, and list entries their sub-entries and continuation lines.
Code, front matter, comments and generated blocks are left out.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from morrow.language import HAN
from morrow.model import Problem
from morrow.notes.markdown.blocks import BULLET, HEADING, QUOTE, Layout, read_layout
from morrow.notes.markdown.markup import plain

LABEL_LEVEL = 7
HERMES_BREAK = "§"  # on a line of its own, it parts two entries of Hermes's memory
_LINE_END = re.compile(r"\r\n|\n|\r")
_BOX = re.compile(r"(?:[\[［【]([ xX/\-><!?~✓✔√✅×\u3000]?)[\]］】](?!\()|([☐☑☒□⬜])\ufe0f?)\s*")
# Obsidian lets any sign be a status. Only a date field tells `- [P] ` from `- [A] `, in which A is a person.
_CUSTOM_BOX = re.compile(r"\[([!-~])\] +(?=.*(?:[📅📆🗓⏳🛫]\ufe0f?|(?:due|scheduled|start)::) *\d{4}-)")
_BOLD_LINE = re.compile(
    r"[^\w*]{0,6}(\*\*|__)([^*_]{1,120})\1[^\w(（:：]{0,6}+(?:[(（][^()（）]{0,60}[)）])?[^\w]{0,6}$"
)
_MARKED_LABEL = re.compile(
    r"(?:【[^【】]{1,30}】|[一二三四五六七八九十]{1,2}、[^，。]{1,30}|\[!\w{1,20}\].{0,80})\W{0,6}"
)
_BARE_LABEL = re.compile(rf"[^\w\s]{{0,3}} ?(?:[A-Za-z'-]{{1,16}}(?: [A-Za-z]{{1,16}})?|[{HAN}]{{2,6}})[ ✅❌]{{0,3}}")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_ESCAPED_BOX = re.compile(r"\\n *[-*] \[ \]")
_CLOSING_SIGNS = "✅❌\ufe0f "
_LONGEST_LABEL = 80
_LONGEST_HEADING = 300


class Shape(StrEnum):
    HEADING = "heading"
    LABEL = "label"  # a bold line, or a short one that ends in a colon, standing in for a heading
    ENTRY = "entry"  # the first line of a list entry
    ROW = "row"  # a table row below the header
    TEXT = "text"  # a line of a paragraph, or one that continues an entry


class Cell(NamedTuple):
    text: str
    start: int
    end: int


@dataclass(slots=True, eq=False)
class Block:
    """A block is one line of the note. Lines are counted from 1, columns from 0."""

    shape: Shape
    line: int
    last: int  # the last line of all that it holds
    raw: str  # as written, without its line end
    visible: str  # `raw` with spaces over comments, and none at its end
    start: int  # where its words begin, after any #, bullet or checkbox
    indent: int = 0
    level: int = 0  # 1 to 6 for a heading, LABEL_LEVEL or one more for a label
    marker: str = ""  # the bullet or number
    box: str | None = None  # what stands inside its checkbox
    box_at: int = 0
    quoted: bool = False
    list_line: int = 0  # where its list or table starts
    cells: tuple[Cell, ...] = ()
    header: tuple[Cell, ...] = ()
    path: tuple[str, ...] = ()  # of a heading or label: its `headings`, and then its own words
    parent: "Block | None" = field(default=None, repr=False)
    section: "Block | None" = field(default=None, repr=False)  # the nearest heading or label above
    children: "list[Block]" = field(default_factory=list, repr=False)

    @property
    def body(self) -> str:
        return self.visible[self.start :]

    @property
    def plain(self) -> str:
        return plain(self.body)

    @property
    def is_title(self) -> bool:
        return self.level > 0

    @property
    def headings(self) -> tuple[str, ...]:
        """Return the headings and labels above it, outermost first."""
        return self.section.path if self.section else ()

    def descendants(self) -> "Iterator[Block]":
        """Yield all that it holds, in the note's order."""
        pending = [iter(self.children)]
        while pending:
            if block := next(pending[-1], None):
                yield block
                pending.append(iter(block.children))
            else:
                pending.pop()


@dataclass(frozen=True, slots=True)
class Outline:
    lines: list[str]  # every line of the note, as written
    blocks: list[Block]  # in the note's order


def split_lines(text: str) -> list[str]:
    """Return the lines as an editor counts them. `str.splitlines` also splits at form feeds and Unicode separators."""
    lines = _LINE_END.split(text)
    return lines if lines[-1] else lines[:-1]


def read_outline(text: str) -> Outline:
    lines = split_lines(text)
    layout = read_layout(lines)
    tree = _Tree()
    headers: dict[int, tuple[Cell, ...]] = {}
    for row, visible in enumerate(layout.visible):
        if row in layout.rules or visible == HERMES_BREAK:
            tree.rule_off(LABEL_LEVEL if row in layout.rules else 1)
        elif layout.tables.get(row) == row:
            headers[row] = _cells(visible)
        elif visible and not visible.isspace():
            block = _read_line(row, lines[row], layout)
            if row in layout.tables:
                block.shape, block.level, block.list_line = Shape.ROW, 0, layout.tables[row] + 1
                block.cells, block.header = _cells(visible), headers[layout.tables[row]]
            if block.shape is not Shape.TEXT or block.body:
                tree.add(block)
    for block in reversed(tree.blocks):
        if block.parent:
            block.parent.last = max(block.parent.last, block.last)
    return Outline(lines, tree.blocks)


def escaped_boxes(path: str, outline: Outline) -> list[Problem]:
    """Return a problem for each line in which a script wrote `\\n` for the line ends of a checklist."""
    message = r"has checkboxes after a literal \n, so they are not read; replace each \n by a line break"
    escaped = (block for block in outline.blocks if "\\n" in block.visible)
    lines = (block.line for block in escaped if _ESCAPED_BOX.search(re.sub("`[^`]*`", "", block.visible)))
    return [Problem("escaped-lines", path, line, message) for line in lines]


def _read_line(row: int, raw: str, layout: Layout) -> Block:
    visible = layout.visible[row].rstrip()
    quote = ">" in visible and QUOTE.match(visible)
    margin = quote.end() if quote else 0
    start = len(visible) - len(visible[margin:].lstrip())
    indent = len(raw[margin:start].lstrip("\ufeff").replace("\u3000", "  ").expandtabs(4)) if start > margin else 0
    block = Block(Shape.TEXT, row + 1, row + 1, raw, visible, start, indent, quoted=bool(quote))
    if heading := HEADING.match(visible, start):
        block.shape, block.level, block.start = Shape.HEADING, len(heading[1]), heading.end()
    elif row in layout.underlined:
        block.shape, block.level = Shape.HEADING, layout.underlined[row]
    elif _is_closed_label(block, layout):
        block.shape, block.level = Shape.LABEL, LABEL_LEVEL
    elif bullet := BULLET.match(visible, start):
        block.shape, block.marker, block.start = Shape.ENTRY, bullet[0].strip(), bullet.end()
        if box := _BOX.match(visible, block.start) or _CUSTOM_BOX.match(visible, block.start):
            inside = box.lastindex or 1
            block.box, block.box_at, block.start = box[inside], box.start(inside), box.end()
    elif _is_label(block.body) or _heads_list(block, layout):
        block.shape, block.level = Shape.LABEL, LABEL_LEVEL
    return block


def _is_label(body: str) -> bool:
    if bold := _BOLD_LINE.match(body):
        return not bold[2].endswith((".", "。", "!", "！"))
    return len(body) <= _LONGEST_LABEL and body.rstrip("*_ ").endswith((":", "："))


def _is_closed_label(block: Block, layout: Layout) -> bool:
    """Return whether the line introduces a list, and has a ✅ or ❌ before or after it."""
    if "✅" not in block.visible and "❌" not in block.visible:
        return False
    words = block.body.strip(_CLOSING_SIGNS)
    if BULLET.match(words) or not _is_label(words.strip("~")):
        return False
    below = next((line for line in layout.visible[block.line : block.line + 2] if line.strip()), "")
    entry = below.lstrip("> \t\u3000")
    return BULLET.match(entry) is not None and entry[0] not in _CLOSING_SIGNS


def _heads_list(block: Block, layout: Layout) -> bool:
    """Return whether a list follows a line such as `【明日计划】`, `三、下一步`, a callout's title or a word or two."""
    row, lines, body = block.line - 1, layout.visible, block.body
    is_marked = _MARKED_LABEL.fullmatch(body) is not None
    if not is_marked and ((row and lines[row - 1].strip()) or not _BARE_LABEL.fullmatch(body)):
        return False
    below = next((line for line in lines[row + 1 : row + 2 + is_marked] if line.strip()), "")
    return BULLET.match(below.lstrip("> \t\u3000")) is not None


def _cells(line: str) -> tuple[Cell, ...]:
    borders = [-1, *(border.start() for border in _CELL_BORDER.finditer(line)), len(line)]
    cells = []
    for left, right in pairwise(borders):
        text = line[left + 1 : right].strip()
        start = line.index(text, left + 1) if text else min(left + 2, right)
        if text.strip(">") or (left >= 0 and right < len(line)):
            cells.append(Cell(text, start, start + len(text)))
    return tuple(cells)


class _Tree:
    """Nests lines as their writer meant: any deeper indent makes a child, however many spaces it has."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._titles: list[Block] = []
        self._entries: list[Block] = []

    def rule_off(self, level: int) -> None:
        self._entries.clear()
        self._close_titles(level)

    def add(self, block: Block) -> None:
        list_line = self._entries[0].list_line if self._entries else block.line
        while self._entries and (block.shape is Shape.HEADING or self._entries[-1].indent >= block.indent):
            self._entries.pop()
        if self._entries and block.shape is Shape.LABEL:
            block.shape, block.level = Shape.TEXT, 0
        if block.shape is Shape.LABEL:
            block.level += self._is_inner_label(block)
        if block.is_title:
            self._close_titles(block.level)
        elif (block.shape is Shape.TEXT and not self._entries and self._ends_label(block)) or (
            self._titles and self._titles[-1].quoted and not block.quoted
        ):
            self._close_titles(LABEL_LEVEL)
        block.section = self._titles[-1] if self._titles else None
        block.parent = self._entries[-1] if self._entries else block.section
        if block.parent:
            block.parent.children.append(block)
        if block.shape is Shape.ENTRY:
            block.list_line = list_line
            self._entries.append(block)
        elif block.is_title:
            block.path = (*block.headings, plain(block.body[:_LONGEST_HEADING]).rstrip(":： "))
            self._titles.append(block)
        self.blocks.append(block)

    def _close_titles(self, level: int) -> None:
        while self._titles and self._titles[-1].level >= level:
            self._titles.pop()

    def _is_inner_label(self, label: Block) -> bool:
        """Return whether the label belongs to an empty one just above, or is written like a sibling that does."""
        above = self._titles[-1] if self._titles else None
        if above is None or above.shape is not Shape.LABEL:
            return False
        if above.level == LABEL_LEVEL:
            return not above.children and _style(above) != _style(label)
        return _style(above) == _style(label)

    def _ends_label(self, text: Block) -> bool:
        """Return whether the paragraph follows a list or a gap, and so is no longer under the label."""
        previous = self.blocks[-1] if self.blocks else None
        if previous is None or previous.is_title:
            return False
        return previous.shape is not Shape.TEXT or previous.line < text.line - 1


def _style(label: Block) -> tuple[bool, bool]:
    words = label.body.strip(_CLOSING_SIGNS)
    return words.startswith("**"), words.rstrip("*_~ ").endswith((":", "："))
