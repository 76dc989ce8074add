"""Giving a line a new date."""

from collections.abc import Iterator
from datetime import date, time

from morrow.model import Mention, Span
from morrow.notes.dates import DateOrder
from morrow.notes.edits.dialect import before_block_id, due_fields, spellings
from morrow.notes.edits.page import Page
from morrow.wording import Wording

_NEIGHBOURS = 3


def datings(page: Page, mention: Mention, day: date, at: time | None, say: Wording, order: DateOrder) -> Iterator[Page]:
    """Without `at`, the time that it has stays."""
    spans = mention.spans
    clock = [(spans["due_time"], f"{at:%H:%M}")] if at and "due_time" in spans else []
    added_time = f" {at:%H:%M}" if at and not clock else ""
    # A date in a heading above is that of other items too.
    if (due := spans.get("due")) and due.line >= mention.line:
        for spelling in spellings(day, page.at(due), order):
            yield page.replace((due, _apart(page.line(due.line), due, spelling + added_time)), *clock)
        yield page.replace((due, _apart(page.line(due.line), due, say("notes.by", when=f"{day}{added_time}"))), *clock)
    if (cell := spans.get("due_cell")) and not any(map(str.isalpha, page.at(cell))):
        yield page.replace((cell, f"{day}{added_time}"))
    at = at or mention.due_time
    when = f"{day} {at:%H:%M}" if at else day.isoformat()
    sample = "\n".join(page.line(mention.line + offset) for offset in range(-_NEIGHBOURS, _NEIGHBOURS + 1))
    for field in due_fields(mention.kind, when, sample, say):
        end = before_block_id(mention.raw)
        is_obsidian = field.startswith((" 📅", " [due")) and "|" not in mention.raw
        yield page.replace((Span(mention.line, end, end) if is_obsidian else spans["tail"], field))


def with_date(mention: Mention, due: Span, text: str) -> str:
    """Its line, with other words for its date."""
    return mention.raw[: due.start] + _apart(mention.raw, due, text) + mention.raw[due.end :]


def _apart(line: str, span: Span, text: str) -> str:
    """Digits in place of a word must not run into the digits beside it, as in `明天15:00`."""
    before, after = line[: span.start][-1:], line[span.end :][:1]
    return f"{' ' * (before.isascii() and before.isalnum())}{text}{' ' * (after.isascii() and after.isalnum())}"
