"""Marking a line as done or dropped."""

import re
from collections.abc import Iterator
from datetime import date

from morrow.model import Mark, Mention, Span
from morrow.notes.edits.dialect import DATAVIEW_FIELD, OBSIDIAN_SIGN, before_block_id
from morrow.notes.edits.page import Page
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary
from morrow.wording import Wording

_SIGNS = {Mark.DONE: "✅", Mark.DROPPED: "❌"}
_BOXES = {Mark.DONE: "x", Mark.DROPPED: "-"}
_DRAWN_BOXES = {Mark.DONE: "☑", Mark.DROPPED: "❌"}
_DATAVIEW = {Mark.DONE: "completion", Mark.DROPPED: "cancelled"}
_OPEN_SIGN = re.compile("[⏳🔄🚧]\ufe0f?")


def closings(
    page: Page, mention: Mention, mark: Mark, today: date, say: Wording, vocabulary: Vocabulary
) -> Iterator[Page]:
    sign, spans = _SIGNS[mark], mention.spans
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
    """Obsidian records the day. A plain checkbox needs nothing more."""
    end = before_block_id(mention.raw)
    if DATAVIEW_FIELD.search(mention.raw):
        yield Span(mention.line, end, end), f" [{_DATAVIEW[mark]}:: {today}]"
    elif OBSIDIAN_SIGN.search(mention.raw):
        yield Span(mention.line, end, end), f" {_SIGNS[mark]} {today}"


def _is_bare_field(page: Page, status: Span, vocabulary: Vocabulary) -> bool:
    """A status cell or field that says no more than "not yet". Anything else in it would be lost."""
    line = page.line(status.line)
    before = fold(line[: status.start]).rstrip("*: ")
    is_field = line.lstrip().startswith("|") or before.endswith(vocabulary.words("cues.status"))
    words = " ".join(re.findall(r"[\w-]+", fold(page.at(status))))
    return is_field and (
        not words or bool(vocabulary.matcher("cues.open", "cues.underway", "cues.wait").keys_of(words))
    )
