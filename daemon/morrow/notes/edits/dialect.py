"""Writes dates and fields in the way that a line already has them."""

import re
from collections.abc import Iterator
from datetime import date

from morrow.language import has_chinese, is_traditional
from morrow.model import Kind, Mention, Span
from morrow.notes.dates import DateOrder
from morrow.notes.paths import MONTHS, WEEKDAYS
from morrow.wording import Wording

OBSIDIAN_SIGN = re.compile(r"[📅📆🗓🛫➕🔁🔺⏫🔼🔽⏬]|⏳ *\d{4}")
DATAVIEW_FIELD = re.compile(r"[\[(][a-z]+::")
_BLOCK_ID = re.compile(r"(?: +\^[A-Za-z0-9-]+)? *$")
_NUMERIC = re.compile(r"(?:(\d{4})([-/.]))?(\d\d?)([-/.])(\d\d?)")
_CHINESE = re.compile(r"(\d{4} ?年 ?)?\d\d?( ?)月 ?\d\d? ?([日号號]?)")
_MONTH_FIRST = re.compile(r"([A-Za-z]{3,9})\.? \d\d?(?:st|nd|rd|th)?")
_DAY_FIRST = re.compile(r"\d\d?(?:st|nd|rd|th)? ([A-Za-z]{3,9})")


def spellings(day: date, like: str, order: DateOrder) -> Iterator[str]:
    """Yield the day spelled like another date, and then in the way that no one can misread."""
    if found := _NUMERIC.fullmatch(like):
        width = 2 if found[1] or found[4] == "-" or "0" in (found[3][0], found[5][0]) else 1
        first, second = (day.day, day.month) if order == "dmy" and not found[1] else (day.month, day.day)
        yield f"{f'{day.year}{found[2]}' if found[1] else ''}{first:0{width}}{found[4]}{second:0{width}}"
    elif found := _CHINESE.fullmatch(like):
        gap = found[2]
        yield f"{f'{day.year}{gap}年{gap}' if found[1] else ''}{day.month}{gap}月{gap}{day.day}{gap}{found[3]}".strip()
    elif (found := _MONTH_FIRST.fullmatch(like) or _DAY_FIRST.fullmatch(like)) and found[1][:3].title() in str(MONTHS):
        month = MONTHS[day.month - 1][: 3 if len(found[1]) <= 3 else None]
        yield f"{day.day} {month}" if like[0].isdigit() else f"{month} {day.day}"
    elif not like.isascii():
        yield f"{day.month}月{day.day}日"
    yield day.isoformat()


def logseq_date(day: date) -> str:
    """Return a day as Logseq writes it between angle brackets, with its English weekday."""
    return f"{day} {WEEKDAYS[day.weekday()][:3]}"


def due_fields(kind: Kind, when: str, sample: str, say: Wording) -> Iterator[str]:
    """Yield the ways to add a date to a line, first the one that its `sample` of neighbours uses."""
    if OBSIDIAN_SIGN.search(sample) and when[:4].isdigit():
        yield f" 📅 {when}"
    if DATAVIEW_FIELD.search(sample) and when[:4].isdigit():
        yield f" [due:: {when}]"
    field = say(f"notes.{kind}_date", when=when)
    if re.search(r"(?m)^[^|\n]*\w[^|\n]* \| ", sample):
        yield f" | {field}"
    yield say(f"notes.{kind}_aside", when=when)
    yield f" | {field}"


def before_block_id(line: str) -> int:
    """Return where the line ends for Obsidian, which is before any `^block-id`."""
    found = _BLOCK_ID.search(line, max(0, len(line) - 100))
    return found.start() if found else len(line)


def wording_of(text: str, fallback: Wording) -> Wording:
    """Return the wording of the language that a line is in."""
    if has_chinese(text):
        return Wording("zh", fallback.traditional or is_traditional(text))
    return Wording("en") if re.search(r"[a-z]+ [a-z]+ [a-z]+", text) else fallback


def with_date(mention: Mention, due: Span, text: str) -> str:
    """Return the mention's line with other words for its date."""
    return mention.raw[: due.start] + apart(mention.raw, due, text) + mention.raw[due.end :]


def apart(line: str, span: Span, text: str) -> str:
    """Return the text with a space on each side where it would run into digits, as in `明天15:00`."""
    before, after = line[: span.start][-1:], line[span.end :][:1]
    return f"{' ' * (before.isascii() and before.isalnum())}{text}{' ' * (after.isascii() and after.isalnum())}"
