"""Tells a heading that names a kind of list from one that names a subject."""

import re

from morrow.model import Mention
from morrow.notes.edits.house_style import section_of
from morrow.notes.edits.page import Page
from morrow.notes.headings import Meaning, bare, is_named, read_title, without_clock
from morrow.notes.markdown.outline import Block, Shape
from morrow.notes.records.parts import is_plain
from morrow.notes.text.clauses import without_brackets
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

_PIECES = re.compile(r" [-—–] ")
_PARTS_OF_A_STORY = ("problem_labels", "cause_labels", "fix_labels", "rule_labels", "general_headings")
_LISTS = ("records.decisions_heading", "records.lessons_heading", "records.agreements_heading")
OPEN_LISTS = (Meaning.TODO, Meaning.WAITING, Meaning.WATCH, Meaning.TRACKING)


def is_called(title: str, vocabulary: Vocabulary, *lists: str) -> bool:
    """Return whether the title or label is a word of the lists, with nothing but filler around it."""
    return is_named(title, vocabulary, *lists, filler=("records.heading_filler", "consolidation.filler"))


def is_listed(mention: Mention, vocabulary: Vocabulary) -> bool:
    """Return whether it stands in a list of things to do, await or watch."""
    return any(read_title(fold(title), vocabulary).meaning in OPEN_LISTS for title in mention.section)


def list_heading(page: Page, key: str, vocabulary: Vocabulary) -> Block | None:
    """Return the page's own list of that kind. One inside a subject belongs to that subject."""
    headings = [block for block in page.outline.blocks if block.shape is Shape.HEADING]
    outer = (block for block in headings if block.section is None or block.section.level == 1)
    named = (block for block in outer if is_called(block.plain, vocabulary, key))
    return max(named, key=lambda block: block.level, default=None)


def subject_of(block: Block, vocabulary: Vocabulary) -> str:
    """Return the subject that the nearest heading with one names."""
    lists = (*_LISTS, *(f"consolidation.{name}" for name in _PARTS_OF_A_STORY))
    heading = block.section
    while heading:
        if heading.shape is Shape.HEADING and heading.level > 1 and not section_of(heading, vocabulary):
            pieces = map(bare, _PIECES.split(" ".join(without_brackets(without_clock(heading.plain[:200])).split())))
            own = [
                piece
                for piece in pieces
                if not (is_plain(piece, vocabulary, "records.as_of") or is_called(piece, vocabulary, *lists))
            ]
            if own:
                return " — ".join(own)
        heading = heading.section
    return ""


def last_text(page: Page, heading: Block) -> int:
    """Return the last line of a section that says something, code and comments included."""
    later = (block.line for block in page.outline.blocks if block.line > heading.last)
    return next(line for line in range(next(later, len(page.lines) + 1) - 1, 0, -1) if page.line(line).strip(" -*_"))
