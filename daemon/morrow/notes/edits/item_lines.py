"""Proposes the edits that close an item's line or give it a new date, the most natural first."""

import re
from collections.abc import Iterator
from datetime import date, time

from morrow.model import Mark, Mention, Span
from morrow.notes.dates import DateOrder
from morrow.notes.edits.dialect import (
    DATAVIEW_FIELD,
    OBSIDIAN_SIGN,
    apart,
    before_block_id,
    due_fields,
    logseq_date,
    spellings,
)
from morrow.notes.edits.page import Page
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary
from morrow.wording import Wording

_SIGNS = {Mark.DONE: "✅", Mark.DROPPED: "❌"}
_BOXES = {Mark.DONE: "x", Mark.DROPPED: "-"}
_DRAWN_BOXES = {Mark.DONE: "☑", Mark.DROPPED: "❌"}
_DATAVIEW = {Mark.DONE: "completion", Mark.DROPPED: "cancelled"}
_KEYWORDS = {Mark.DONE: "DONE", Mark.DROPPED: "CANCELED"}  # Logseq's
_NEIGHBOURS = 3
_LOGSEQ_DATE = re.compile(r"<(\d{4}-\d\d-\d\d) [A-Za-z]{3}( \d\d?:\d\d)?")
_OPEN_SIGN = re.compile("[⏳🔄🚧]\ufe0f?")


def closings(
    page: Page, mention: Mention, mark: Mark, today: date, say: Wording, vocabulary: Vocabulary
) -> Iterator[Page]:
    """Yield the page with the line marked as done or dropped."""
    sign, spans = _SIGNS[mark], mention.spans
    if (keyword := spans.get("keyword")) and page.at(keyword).isupper():
        yield page.replace((keyword, _KEYWORDS[mark] + " " * page.at(keyword).endswith(" ")))
    if box := spans.get("box"):
        tick = _DRAWN_BOXES[mark] if page.at(box) in ("☐", "□", "⬜") else _BOXES[mark]
        yield page.replace((box, tick), *_closing_date(mention, mark, today))
    if (status := spans.get("status")) and _is_bare_field(page, status, vocabulary):
        yield page.replace((status, f"{sign} {say(f'notes.{mark}')}"))
    body = spans["body"]
    if waiting := _OPEN_SIGN.match(page.at(body)):
        yield page.replace((Span(body.line, body.start, body.start + waiting.end()), sign))
    if status and mention.raw.lstrip().startswith("|"):
        yield page.replace((status._replace(start=status.end), f" {sign}"))
    yield page.replace((spans["tail"], f" {sign}"))
    yield page.replace((body._replace(end=body.start), f"{sign} "))
    yield page.replace((body, f"~~{page.at(body)}~~ {sign}"))


def _closing_date(mention: Mention, mark: Mark, today: date) -> Iterator[tuple[Span, str]]:
    """Yield the field in which Obsidian records the day. A plain checkbox needs none."""
    end = before_block_id(mention.raw)
    if DATAVIEW_FIELD.search(mention.raw):
        yield Span(mention.line, end, end), f" [{_DATAVIEW[mark]}:: {today}]"
    elif OBSIDIAN_SIGN.search(mention.raw) and "(@" not in mention.raw:
        yield Span(mention.line, end, end), f" {_SIGNS[mark]} {today}"


def _is_bare_field(page: Page, status: Span, vocabulary: Vocabulary) -> bool:
    """Return whether a status cell or field says no more than "not yet", so that replacing it loses nothing."""
    line = page.line(status.line)
    before = fold(line[: status.start]).rstrip("*: ")
    is_field = line.lstrip().startswith("|") or before.endswith(vocabulary.words("cues.status"))
    words = " ".join(re.findall(r"[\w-]+", fold(page.at(status))))
    return is_field and (
        not words or bool(vocabulary.matcher("cues.open", "cues.underway", "cues.wait").keys_of(words))
    )


def datings(page: Page, mention: Mention, day: date, at: time | None, say: Wording, order: DateOrder) -> Iterator[Page]:
    """Yield the page with a new date on the line. Without `at`, the time that it has stays."""
    spans = mention.spans
    clock = [(spans["due_time"], f"{at:%H:%M}")] if at and "due_time" in spans else []
    added_time = f" {at:%H:%M}" if at and not clock else ""
    # A date in a heading above is that of other items too.
    if (due := spans.get("due")) and due.line >= mention.line:
        line = page.line(due.line)
        if stamp := _LOGSEQ_DATE.match(line, max(0, due.start - 1)):
            text = logseq_date(day) + (f" {at:%H:%M}" if at else stamp[2] or "")
            yield page.replace((due._replace(end=stamp.end()), text))
        if added_time and (link := re.match(r"\]\]\}?|\}", line[due.end :])):  # the time stands outside the brackets
            timed = f" @@{{{at:%H:%M}}}" if line.endswith(("@{", " @[["), 0, due.start) else added_time
            yield page.replace((due._replace(end=due.end + link.end()), f"{day}{link[0]}{timed}"))
        if alarm := re.search(rf"⏰ *({mention.due})", line) if not line[: due.start].rstrip().endswith("⏰") else None:
            clock.append((Span(due.line, *alarm.span(1)), str(day)))
        for spelling in spellings(day, page.at(due), order):
            yield page.replace((due, apart(line, due, spelling + added_time)), *clock)
        yield page.replace((due, apart(line, due, say("notes.by", when=f"{day}{added_time}"))), *clock)
    if (cell := spans.get("due_cell")) and not any(map(str.isalpha, page.at(cell))):
        yield page.replace((cell, f"{day}{added_time}"))
    at = at or mention.due_time
    when = f"{day} {at:%H:%M}" if at else day.isoformat()
    sample = "\n".join(page.line(mention.line + offset) for offset in range(-_NEIGHBOURS, _NEIGHBOURS + 1))
    if "keyword" in spans and "due" not in spans and re.fullmatch("[A-Z-]+ ?", page.at(spans["keyword"])):
        indent = re.sub(r"\S", " ", mention.raw[: spans["keyword"].start])
        stamp_text = logseq_date(day) + when[10:]
        yield page.insert(mention.line, [f"{indent}DEADLINE: <{stamp_text}>"])
    for field in due_fields(mention.kind, when, sample, say):
        end = before_block_id(mention.raw)
        is_obsidian = field.startswith((" 📅", " [due")) and "|" not in mention.raw
        yield page.replace((Span(mention.line, end, end) if is_obsidian else spans["tail"], field))
