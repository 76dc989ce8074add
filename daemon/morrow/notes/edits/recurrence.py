"""The next occurrence of a recurring task, as Obsidian Tasks would write it."""

import re
from datetime import date, datetime, time, timedelta

from dateutil import rrule
from dateutil.relativedelta import relativedelta

from morrow.model import Mention
from morrow.notes.dates import DateOrder
from morrow.notes.edits.dating import with_date
from morrow.notes.edits.dialect import OBSIDIAN_DATE, before_block_id, spellings
from morrow.notes.text.folding import fold

_UNITS = {"day": "days", "week": "weeks", "month": "months", "year": "years"}
_CHINESE_UNITS = {"天": "day", "日": "day", "周": "week", "星期": "week", "月": "month", "年": "year"}
_WEEKDAYS = dict(zip(("mon", "tue", "wed", "thu", "fri", "sat", "sun"), rrule.weekdays, strict=True))
_RULE = re.compile(r"every (?:(?P<count>\d{1,3}|other) )?(?:(?P<unit>day|week|month|year)s?\b)?(?P<on>.*)")
_CHINESE_RULE = re.compile(
    r"每(?P<count>\d*|两)个?(?P<unit>天|日|周|星期|月|年)(?P<on>[一二三四五六日、]*|\d\d?(?=[日号]))[日号]?"
)
_WORD = re.compile(r"[a-z]+|(\d+)(?:st|nd|rd|th)?")
_ONE_OCCURRENCE = re.compile(r" *(?:➕ *\d{4}-\d\d-\d\d|🆔 *[\w-]+)")


def next_occurrence(mention: Mention, today: date, order: DateOrder) -> str | None:
    """The new line. None if the rule is not understood."""
    rule = fold(mention.recurrence or "")
    last = mention.due or today
    following = _next_day(_in_english(rule.removesuffix("when done").strip()), today if "when done" in rule else last)
    if following is None:
        return None
    line, due = mention.raw, mention.spans.get("due")
    if due and due.line == mention.line and not OBSIDIAN_DATE.search(line):
        line = with_date(mention, due, next(spellings(following, mention.due_words, order)))
    line = _ONE_OCCURRENCE.sub("", line[: before_block_id(line)])
    line = re.sub(r"^([^\[\]]{0,40})\[.\]", r"\1[ ]", line)
    try:
        return OBSIDIAN_DATE.sub(lambda found: f"{found[1]}{date.fromisoformat(found[2]) + (following - last)}", line)
    except ValueError:
        return None


def first_occurrence(rule: str, today: date) -> date | None:
    """Today or later. None unless the words are a rule, such as `every friday` or `每月10号`."""
    english = _in_english(fold(rule).strip())
    found = _RULE.fullmatch(english)
    if found and not found["on"].strip():
        return today if found["unit"] else None
    return _next_day(english, today - timedelta(1))


def _in_english(rule: str) -> str:
    if not (found := _CHINESE_RULE.fullmatch(rule.replace(" ", ""))):
        return rule
    weekdays = dict(zip("一二三四五六日", _WEEKDAYS, strict=True))
    on = found["on"] if found["on"].isdigit() else " ".join(weekdays.get(day, "") for day in found["on"])
    return f"every {found['count'].replace('两', '2') or 1} {_CHINESE_UNITS[found['unit']]} {on}"


def _next_day(rule: str, last: date) -> date | None:
    if not (found := _RULE.fullmatch(rule)):
        return None
    count = 2 if found["count"] == "other" else max(1, int(found["count"] or 1))
    words = [word[1] or word[0] for word in _WORD.finditer(found["on"]) if word[0] not in ("on", "the", "and")]
    if not words:
        return last + relativedelta(**{_UNITS[found["unit"]]: count}) if found["unit"] else None  # type: ignore[arg-type]
    if words == ["weekday"]:
        words = list(_WEEKDAYS)[:5]
    weekdays = [_WEEKDAYS[word[:3]] for word in words if word[:3] in _WEEKDAYS]
    numbers = [-1 if word == "last" else int(word) for word in words if word == "last" or word.isdigit()]
    unit = found["unit"] or "week"
    is_possible = all(0 < abs(number) <= (4 if weekdays else 31) for number in numbers) and (
        unit == "month" or not numbers
    )
    if len(weekdays) + len(numbers) < len(words) or unit not in ("week", "month") or not is_possible:
        return None
    start = datetime.combine(last, time())
    following = rrule.rrule(
        rrule.WEEKLY if unit == "week" else rrule.MONTHLY,
        start,
        interval=count,
        byweekday=[weekday(numbers[0]) for weekday in weekdays] if numbers and weekdays else weekdays or None,
        bymonthday=None if weekdays else numbers,
        until=start + relativedelta(years=10),
    ).after(start)
    return following.date() if following else None
