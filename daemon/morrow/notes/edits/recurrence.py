"""Continues a repeating task in the way of the tool whose line it is: Obsidian Tasks, Logseq or todo.txt."""

import re
from datetime import date, datetime, time, timedelta

from dateutil import rrule
from dateutil.relativedelta import relativedelta

from morrow.errors import MorrowError
from morrow.model import Mention, Span
from morrow.notes.dates import DateOrder, Period
from morrow.notes.edits.dialect import before_block_id, logseq_date, spellings, with_date
from morrow.notes.edits.page import Page
from morrow.notes.paths import MONTHS, WEEKDAYS
from morrow.notes.text.folding import fold
from morrow.translation import tr

_PERIODS = {"d": (1, "day"), "b": (1, "working_day"), "w": (1, "week"), "m": (1, "month"), "y": (12, "month")}
_CHINESE_UNITS = {"天": "day", "日": "day", "周": "week", "星期": "week", "月": "month", "年": "year"}
_WEEKDAYS = {name[:3].lower(): weekday for name, weekday in zip(WEEKDAYS, rrule.weekdays, strict=True)}
_MONTHS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": -1}
_RULE = re.compile(r"every (?:(?P<count>\d{1,3}|other) )?(?:(?P<unit>day|week|month|year)s?\b)?(?P<on>.*)")
_CHINESE_RULE = re.compile(
    r"每(?P<count>\d*|两)个?(?P<unit>天|日|周|星期|月|年)(?:(?P<month>1[0-2]|[1-9])月)?"
    r"(?P<on>[一二三四五六日、]*|\d\d?(?=[日号]))[日号]?"
)
_WORD = re.compile(r"(\d)(?:st|nd|rd|th) last|(\d+)(?:st|nd|rd|th)?|[^\W\d]+")
_TODO_TXT = re.compile(r"rec:(\+?)([1-9]\d{0,2})?([dbwmy])")
_LOGSEQ = re.compile(r"<(\d{4}-\d\d-\d\d)(?: [^\W\d]+)?(?=(?: \d\d?:\d\d)? ([.+]?\+)([1-9]\d{0,2})([a-z])>)")
_FIELD_DATE = re.compile(r"([📅📆🗓⏳🛫]\ufe0f? *|[\[(](?:due|scheduled|start):: *|\bt:|⏰ *)(\d{4}-\d\d-\d\d)")
_ONE_OCCURRENCE = re.compile(
    r" *(?:➕ *\d{4}-\d\d-\d\d|[🆔⛔]\ufe0f? *[\w-]+(?:, *[\w-]+)*|[\[(](?:id|dependsOn|created)::[^\])]*[\])])"
)


def moved_on(page: Page, mention: Mention, today: date) -> Page | None:
    """Return the page with a Logseq task's repeating dates moved on, or None if the task has none.

    Logseq keeps such a task open. `+` counts from its date, `++` too but until after today, and `.+` from today.
    """
    number, moves = mention.line, []
    while number == mention.line or re.match(r"\s*(?:SCHEDULED:|DEADLINE:|[\w-]+::)", page.line(number)):
        for found in _LOGSEQ.finditer(page.line(number)):
            if found[4] not in "dwmy":
                raise _unknown(found[2] + found[3] + found[4])
            period = _period(found[3], found[4])
            day = period.after(today if found[2] == ".+" else _existing(found[1]))
            while found[2] == "++" and day <= today:
                day = period.after(day)
            moves.append((Span(number, found.start(1), found.end()), logseq_date(day)))
        number += 1
    return page.replace(*moves) if moves else None


def next_occurrence(mention: Mention, today: date, order: DateOrder) -> str:
    """Return the line of the next occurrence. It raises MorrowError, with the cause, if that cannot be told."""
    line, due = mention.raw, mention.spans.get("due")
    fields = list(_FIELD_DATE.finditer(line))
    last = mention.due or max((_existing(field[2]) for field in fields), default=today)
    rule = fold(mention.recurrence or "")
    if found := _TODO_TXT.fullmatch(rule):
        following: date | None = _period(found[2], found[3]).after(last if found[1] else today)
    else:
        following = _next_day(
            _in_english(rule.removesuffix("when done").strip()), today if "when done" in rule else last
        )
    if following is None or (due and due.line != mention.line):
        raise _unknown(mention.recurrence)
    if due and all(field.start(2) != due.start for field in fields):
        line = with_date(mention, due, next(spellings(following, mention.due_words, order)))
    line = _ONE_OCCURRENCE.sub("", line[: before_block_id(line)])
    line = re.sub(r"^([^\[\]]{0,40})\[.\]", r"\1[ ]", line)
    return _FIELD_DATE.sub(lambda field: f"{field[1]}{_existing(field[2]) + (following - last)}", line)


def first_occurrence(rule: str, today: date) -> date | None:
    """Return the first day from today on, or None unless the words are a rule such as `every friday` or `每月10号`."""
    english = _in_english(fold(rule).strip())
    found = _RULE.fullmatch(english)
    if found and not found["on"].strip():
        return today if found["unit"] else None
    return _next_day(english, today - timedelta(1))


def _unknown(rule: str | None) -> MorrowError:
    return MorrowError(
        tr(
            "morrow cannot tell when {rule!r} comes next, so nothing was changed. "
            'Tick it by hand, or write a rule such as "every 2 weeks" or "every month on the 15th".',
            rule=rule,
        )
    )


def _existing(written: str) -> date:
    try:
        return date.fromisoformat(written)
    except ValueError:
        message = tr("{day} is not a date that exists, so nothing was changed. Correct it in the note.", day=written)
        raise MorrowError(message) from None


def _period(count: str | int | None, letter: str) -> Period:
    return Period(int(count or 1) * _PERIODS[letter][0], _PERIODS[letter][1])


def _in_english(rule: str) -> str:
    if not (found := _CHINESE_RULE.fullmatch(rule.replace(" ", ""))):
        return rule
    weekdays = dict(zip("一二三四五六日", _WEEKDAYS, strict=True))
    on = found["on"] if found["on"].isdigit() else " ".join(weekdays.get(day, "") for day in found["on"])
    month = MONTHS[int(found["month"]) - 1].lower() if found["month"] else ""
    return f"every {found['count'].replace('两', '2') or 1} {_CHINESE_UNITS[found['unit']]} {month} {on}"


def _next_day(rule: str, last: date) -> date | None:
    """Return the day after `last` that an English rule gives, or None if a word of it is not understood."""
    if not (found := _RULE.fullmatch(rule.replace("weekday", "mon tue wed thu fri"))):
        return None
    count = 2 if found["count"] == "other" else max(1, int(found["count"] or 1))
    words = [word for word in _WORD.finditer(found["on"]) if word[0] not in ("on", "the", "and", "of", "in")]
    if not words:
        return _period(count, found["unit"][0]).after(last) if found["unit"] else None
    weekdays = [_WEEKDAYS[word[0][:3]] for word in words if word[0][:3] in _WEEKDAYS and word[0] != "month"]
    months = [_MONTHS[word[0][:3]] for word in words if word[0][:3] in _MONTHS]
    ordinals = (-int(word[1]) if word[1] else int(word[2]) if word[2] else _ORDINALS.get(word[0]) for word in words)
    numbers = [number for number in ordinals if number]
    unit = found["unit"] or ("year" if months else "week")
    is_possible = all(abs(number) <= (4 if weekdays else 31) for number in numbers) and (unit != "week" or not numbers)
    if (
        len([*weekdays, *months, *numbers]) < len(words)
        or unit == "day"
        or (unit == "year") != bool(months)
        or not is_possible
    ):
        return None
    start = datetime.combine(last, time())
    following = rrule.rrule(
        rrule.WEEKLY if unit == "week" else rrule.MONTHLY if unit == "month" else rrule.YEARLY,
        start,
        interval=count,
        bymonth=months or None,
        byweekday=[weekday(number) for weekday in weekdays for number in numbers] or weekdays or None,
        bymonthday=None if weekdays else numbers or None,
        until=start + relativedelta(years=10),
    ).after(start)
    return following.date() if following else None
