"""Adds an item to MEMORY.md, in the right section and like its neighbours."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, time, timedelta
from itertools import chain

from morrow.model import Kind, Mark, Mention, Role
from morrow.notes.edits.dialect import due_fields, spellings
from morrow.notes.edits.page import Page
from morrow.notes.edits.readback import Readback
from morrow.notes.edits.sections import add_section, add_under, inert, last_entry, marker_under
from morrow.notes.headings import Meaning, read_title
from morrow.notes.items.tables import columns_of
from morrow.notes.markdown.outline import HERMES_BREAK, Block, Shape
from morrow.notes.text.folding import fold
from morrow.wording import Wording


@dataclass(frozen=True)
class NewItem:
    kind: Kind
    text: str
    who: str | None = None
    due: date | None = None
    due_time: time | None = None
    since: date | None = None  # today, unless it was sent or begun earlier
    rule: str | None = None  # by which it recurs


def track(page: Page, item: NewItem, readback: Readback, say: Wording) -> tuple[Page, Mention] | None:
    """Return the page with the item, and the item as it will be read."""

    def is_right(mention: Mention) -> bool:
        is_open = (mention.role, mention.mark, mention.dated) == (Role.COMMITMENT, Mark.OPEN, False)
        recurs_rightly = item.rule in (None, mention.recurrence)
        return is_open and mention.kind is item.kind and item.due in (None, mention.due) and recurs_rightly

    who = inert(item.who).translate({ord(bracket): None for bracket in "[]［］【】"}) if item.who else None
    item = replace(item, text=inert(item.text), who=who)
    found = readback.first(page, _attempts(page, item, readback, say), is_right)
    if found is None or item.due or (day := found[1].due) is None:
        return found
    # "By Friday" has to mean the same day on a machine that first sees the line after that day.
    later = replace(readback, today=day + timedelta(1))
    wordings = _pinned(item, found[1], day, readback)
    attempts = chain.from_iterable(_attempts(page, wording, readback, say) for wording in wordings)
    pinned = later.first(page, attempts, lambda mention: is_right(mention) and mention.due == day)
    return (pinned and readback.first(page, [pinned[0]], is_right)) or found


def _pinned(item: NewItem, read: Mention, day: date, readback: Readback) -> list[NewItem]:
    """Return the item with the day in its text spelled out, and then with that day as a field."""
    words, dated = read.due_words, replace(item, due=day, due_time=read.due_time)
    is_spelled = words[:1].isdigit()
    if is_spelled and words in read.text:
        return []  # beside a field it would read as another item
    spelled = words if is_spelled else next(spellings(day, words, readback.vocabulary.date_order))
    if item.text.count(words) != 1:
        return [dated]
    in_place = item.text.replace(words, spelled)
    without = " ".join(item.text.replace(words, "").split()).strip(" ,，:：")
    is_needed = words in read.text or read.due_time or read.text not in without or f" on {words}" in item.text
    return [replace(item, text=in_place), replace(dated, text=in_place if is_needed else without), dated]


def _attempts(page: Page, item: NewItem, readback: Readback, say: Wording) -> Iterator[Page]:
    """Yield the page with the item in each place and form, and then in quotes, in which no word reads as a mark."""
    homes = _headings(page, Meaning(item.kind), readback)
    tracking = next(iter(_headings(page, Meaning.TRACKING, readback)), None)
    known = readback.mentions(page)
    for wording in (item, replace(item, text=f"“{item.text.replace('“', '').replace('”', '')}”")):
        for heading in homes[:3]:
            neighbours = [mention for mention in known if heading.line < mention.line <= heading.last]
            for line in _lines(wording, heading, neighbours, readback, say):
                yield add_under(page, heading, [line])
        for line in _lines(wording, None, [], readback, say):
            yield _with_new_section(page, tracking, say(f"notes.{item.kind}_heading"), line, say)


def _headings(page: Page, meaning: Meaning, readback: Readback) -> list[Block]:
    """Return the headings of this meaning under Tracking, or else those that are part of no other subject."""

    def means(block: Block | None, meaning: Meaning) -> bool:
        return block is not None and read_title(fold(block.plain), readback.vocabulary).meaning is meaning

    found = [block for block in page.outline.blocks if block.is_title and means(block, meaning)]
    tracked = [block for block in found if means(block.section, Meaning.TRACKING)]
    return tracked or [block for block in found if block.shape is Shape.HEADING and block.level <= 2]


def _with_new_section(page: Page, tracking: Block | None, title: str, line: str, say: Wording) -> Page:
    if any(text.strip() == HERMES_BREAK for text in page.lines):
        return page.insert(len(page.lines), [HERMES_BREAK, f"## {title}", line])
    if tracking and tracking.level < 6:
        return add_section(page, f"{'#' * (tracking.level + 1)} {title}", [line], under=tracking)
    page = add_section(page if page.text.strip() else Page("# MEMORY\n"), f"## {say('notes.tracking_heading')}", [])
    return add_section(page, f"### {title}", [line])


def _lines(
    item: NewItem, heading: Block | None, neighbours: list[Mention], readback: Readback, say: Wording
) -> Iterator[str]:
    entry = last_entry(heading) if heading else None
    like = next((m.due_words for m in reversed(neighbours) if any(map(str.isdigit, m.due_words))), "")
    # A list of plain lines gets an aside. One that shows no habit yet gets the fields of the template.
    has_habit = item.kind is Kind.TODO and (len(neighbours) > 1 or any(m.due or "box" in m.spans for m in neighbours))
    sample = "\n".join(mention.raw for mention in neighbours) if has_habit else "a | b"
    start = f"{marker_under(heading, '-')} {'[ ] ' if entry and entry.box is not None else ''}"
    for spelling in (like, ""):
        since, due = (
            next(spellings(day or readback.today, spelling, readback.vocabulary.date_order))
            for day in (item.since, item.due)
        )
        due = f"{due} {item.due_time:%H:%M}" if item.due_time else due
        if entry and entry.shape is Shape.ROW:
            yield _row(item, entry, due if item.due else "", since, readback, say)
        line = start + (f"[{item.who}] {item.text}" if item.who else item.text)
        if item.rule:
            yield f"{line} 🔁 {item.rule} 📅 {item.due}"
        if item.kind is not Kind.TODO:
            line += f" | {say(f'notes.{item.kind}_since', when=since)}"
        for field in due_fields(item.kind, due, sample, say) if item.due else [""]:
            yield line + field


def _row(item: NewItem, above: Block, due: str, since: str, readback: Readback, say: Wording) -> str:
    columns = columns_of(above.header, readback.vocabulary)
    who = item.who or ""
    text = item.text if "who" in columns or not who else f"[{who}] {item.text}"
    values = {"who": who, "since": since, "due": due, "status": say("notes.not_started") * (item.kind is Kind.TODO)}
    cells = {columns[name]: value for name, value in values.items() if name in columns}
    cells[columns.get("task", columns.get("subject", 0))] = text
    texts = (re.sub(r"(?<!\\)\|", r"\\|", cells.get(index, "")) for index in range(len(above.header)))
    return f"| {' | '.join(texts)} |"
