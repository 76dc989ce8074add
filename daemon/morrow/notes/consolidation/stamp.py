"""Moving the date of a "last updated" or "as of" line."""

from datetime import date

from morrow.model import Span
from morrow.notes.dates import DateOrder, find_dates
from morrow.notes.edits.dialect import spellings
from morrow.notes.edits.page import Page
from morrow.notes.reader import last_updated
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

_EDGE_LINES = 15


def redated(page: Page, at: Span, day: date, order: DateOrder) -> Page:
    return page.replace((at, next(spellings(day, page.at(at), order))))


def stamped(page: Page, today: date, vocabulary: Vocabulary, order: DateOrder) -> Page:
    """A page with no such line gets none. One inside a section dates that section."""
    titles = [block.line for block in page.outline.blocks if block.level == 2]
    top = range(1, min(_EDGE_LINES + 1, *titles, len(page.lines) + 1))
    footer = [block.line for block in page.outline.blocks if not block.marker and _follows_a_rule(page, block.line)]
    for number in (*top, *footer[-1:], len(page.text.rstrip().splitlines())):
        line = page.line(number)
        if last_updated(line, vocabulary, today, order):
            for when in find_dates(fold(line).replace("_", " "), vocabulary, order)[:1]:
                return redated(page, Span(number, *when.words), today, order)
    return page


def _follows_a_rule(page: Page, number: int) -> bool:
    return page.line(number)[:1] != "#" and "---" in (page.line(number - 1).strip(), page.line(number - 2).strip())
