"""How a line writes its dates and fields."""

import re
from collections.abc import Iterator
from datetime import date

from morrow.model import Kind
from morrow.notes.dates import DateOrder
from morrow.wording import Wording

OBSIDIAN_DATE = re.compile(r"([📅📆🗓⏳🛫]\ufe0f? *|[\[(](?:due|scheduled|start):: *)(\d{4}-\d\d-\d\d)")
OBSIDIAN_SIGN = re.compile(r"[📅📆🗓🛫➕🔁🔺⏫🔼🔽⏬]|⏳ *\d{4}")
DATAVIEW_FIELD = re.compile(r"[\[(][a-z]+::")
_BLOCK_ID = re.compile(r"(?: +\^[A-Za-z0-9-]+)? *$")
_NUMERIC = re.compile(r"(?:(\d{4})([-/.]))?(\d\d?)([-/.])(\d\d?)")
_CHINESE = re.compile(r"(\d{4} ?年 ?)?\d\d?( ?)月 ?\d\d? ?([日号號]?)")
_MONTH_FIRST = re.compile(r"([A-Za-z]{3,9})\.? \d\d?(?:st|nd|rd|th)?")
_DAY_FIRST = re.compile(r"\d\d?(?:st|nd|rd|th)? ([A-Za-z]{3,9})")
_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905


def spellings(day: date, like: str, order: DateOrder) -> Iterator[str]:
    """The day spelled like another date, and then in the way that no one can misread."""
    if found := _NUMERIC.fullmatch(like):
        width = 2 if found[1] or found[4] == "-" or "0" in (found[3][0], found[5][0]) else 1
        first, second = (day.day, day.month) if order == "dmy" and not found[1] else (day.month, day.day)
        yield f"{f'{day.year}{found[2]}' if found[1] else ''}{first:0{width}}{found[4]}{second:0{width}}"
    elif found := _CHINESE.fullmatch(like):
        gap = found[2]
        yield f"{f'{day.year}{gap}年{gap}' if found[1] else ''}{day.month}{gap}月{gap}{day.day}{gap}{found[3]}".strip()
    elif (found := _MONTH_FIRST.fullmatch(like) or _DAY_FIRST.fullmatch(like)) and found[1][:3].title() in " ".join(
        _MONTHS
    ):
        month = _MONTHS[day.month - 1][: 3 if len(found[1]) <= 3 else None]
        yield f"{day.day} {month}" if like[0].isdigit() else f"{month} {day.day}"
    elif not like.isascii():
        yield f"{day.month}月{day.day}日"
    yield day.isoformat()


def due_fields(kind: Kind, when: str, sample: str, say: Wording) -> Iterator[str]:
    """Ways to add a date to a line, first the one that its `sample` of neighbours uses."""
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
    """The end of the line as Obsidian sees it."""
    found = _BLOCK_ID.search(line, max(0, len(line) - 100))
    return found.start() if found else len(line)


def wording_of(text: str, fallback: Wording) -> Wording:
    """The language that a line is in."""
    if re.search(r"[\u3400-\u9fff]", text):
        return Wording("zh")
    return Wording("en") if re.search(r"[a-z]+ [a-z]+ [a-z]+", text) else fallback
