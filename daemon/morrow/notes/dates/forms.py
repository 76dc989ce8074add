"""Lists the ways to write a date and a time of day. A new one is a line in `DATES` or `TIMES`.

A pattern is a sequence of token kinds: the names of the lists in `dates.toml`, the series in `tokens.py`, and `iso`,
`figures` (3/18), `days` (12-16), `clock`, `number` and `year_number`. A kind followed by `?` may be left out. The
longest match wins. Only spaces may stand between tokens, so a hyphen belongs to its word, as in `mid-`.
"""

from collections.abc import Callable
from datetime import date, time, timedelta
from enum import Enum, auto

from morrow.notes.dates import calendar
from morrow.notes.dates.calendar import Period, Toward
from morrow.notes.dates.tokens import HOLIDAYS, Parts
from morrow.workdays import WorkingDays

UNITS = ("working_day", "day", "week", "month")
_LENGTHS = (*(f"count {unit}" for unit in UNITS), "fortnight", "half_month")

Resolver = Callable[[Parts, date, Toward], date]


class Form(Enum):
    """A form tells how sure one can be that the words are a date."""

    FULL = auto()  # 2026-03-18
    MONTH_DAY = auto()  # Mar 18, 3月18日
    RELATIVE = auto()  # tomorrow, 下周三
    FIGURES = auto()  # 3/18 and 03-18, which may also be a score
    DOUBTFUL = auto()  # 3.18, 3-18, the 18th, in 3 days: a date only beside a cue
    RECURRING = auto()  # every Monday: not one date


def _value(parts: Parts, kind: str, default: int = 0) -> int:
    return parts[kind].value if kind in parts else default


def _in_year(parts: Parts, anchor: date, toward: Toward, month: int, day: int) -> date:
    if "year_number" in parts:
        return date(parts["year_number"].value, month, day)
    return calendar.on_month_day(anchor, toward, month, day)


def _iso(parts: Parts, anchor: date, toward: Toward) -> date:
    return date(*parts["iso"].values)


def _figures(parts: Parts, anchor: date, toward: Toward) -> date:
    month, day, *year = parts["figures"].values
    if month > 12:
        month, day = day, month
    return date(2000 + year[0] % 100, month, day) if year else calendar.on_month_day(anchor, toward, month, day)


def _named_month(parts: Parts, anchor: date, toward: Toward) -> date:
    return _in_year(parts, anchor, toward, parts["month_name"].value, parts["number"].value)


def _numbered_month(parts: Parts, anchor: date, toward: Toward) -> date:
    return _in_year(parts, anchor, toward, parts["number"].value, parts["number2"].value)


def _first_of_days(parts: Parts, anchor: date, toward: Toward) -> date:
    return _in_year(parts, anchor, toward, _value(parts, "month_name") or parts["number"].value, parts["days"].value)


def _end_of_named_month(parts: Parts, anchor: date, toward: Toward) -> date:
    month = _value(parts, "month_name") or parts["number"].value
    return calendar.month_end(_in_year(parts, anchor, toward, month, 28), 0)


def _middle_of_named_month(parts: Parts, anchor: date, toward: Toward) -> date:
    return _in_year(parts, anchor, toward, _value(parts, "month_name") or parts["number"].value, 15)


def _end_of_quarter(parts: Parts, anchor: date, toward: Toward) -> date:
    """Return the end of the next such quarter, unless one has only just ended."""
    return calendar.month_end(_in_year(parts, anchor - timedelta(60), Toward.COMING, 3 * parts["quarter"].value, 28), 0)


def _end_of_year(parts: Parts, anchor: date, toward: Toward) -> date:
    return date(anchor.year + _value(parts, "which"), 12, 31)


def _day_of_month(parts: Parts, anchor: date, toward: Toward) -> date:
    if "which" in parts:
        return calendar.month_end(anchor, parts["which"].value).replace(day=parts["number"].value)
    return calendar.on_day_of_month(anchor, toward, parts["number"].value)


def _named_day(parts: Parts, anchor: date, toward: Toward) -> date:
    return anchor + timedelta(parts["day_name"].value)


def _weekday(parts: Parts, anchor: date, toward: Toward) -> date:
    weekday, weeks = parts["weekday"].value, _value(parts, "which")
    if "which" in parts and (weeks or weekday >= anchor.weekday()):
        return calendar.in_week(anchor, weeks, weekday)
    if "which" in parts and toward is Toward.NEAREST and anchor.weekday() <= calendar.FRIDAY:
        return calendar.in_week(anchor, 0, weekday)
    return calendar.on_weekday(anchor, toward, weekday)


def _week(parts: Parts, anchor: date, toward: Toward) -> date:
    return calendar.week_end(anchor, _value(parts, "which"))


def _weekend(parts: Parts, anchor: date, toward: Toward) -> date:
    return calendar.in_week(anchor, _value(parts, "which"), calendar.SUNDAY)


def _month(parts: Parts, anchor: date, toward: Toward) -> date:
    return calendar.month_end(anchor, _value(parts, "which"))


def period_of(parts: Parts) -> Period:
    if "fortnight" in parts or "half_month" in parts:
        return Period(14 if "fortnight" in parts else 15, "day")
    return Period(parts["count"].value, next(unit for unit in UNITS if unit in parts))


def _after_period(parts: Parts, anchor: date, toward: Toward) -> date:
    return period_of(parts).after(anchor)


def on_calendar(parts: Parts, resolver: Resolver, working: WorkingDays) -> Resolver | None:
    """Return the resolver that counts by the owner's holidays, or None if the words need those and none are set."""
    if "working_day" in parts:
        return lambda parts, anchor, _: working.after(anchor, _value(parts, "count", 1))
    if not (holiday := parts.get("after_holiday") or parts.get("before_holiday")):
        return resolver
    name = list(HOLIDAYS.values())[holiday.value]
    if not working.country and not name and holiday.text.isascii():
        return None
    home = working._replace(country="US" if name in ("Thanksgiving", "Christmas") else "CN")  # these need no setting
    own = home if name and home.country == "CN" and working.country[:2] not in ("TW", "HK", "MO") else working

    def resolve(parts: Parts, anchor: date, _: Toward) -> date:
        days = own if own.after_holiday(anchor, name) else home
        back = days.after_holiday(anchor, name) or anchor
        if "after_holiday" in parts:
            return back
        if back <= anchor and not name:  # one holiday is just over, and the next may be near
            back = days.after_holiday(anchor + timedelta(14)) or back
        return next(filter(days.includes, (back - timedelta(ago) for ago in range(1, 30))), anchor)

    return resolve


DATES: dict[str, tuple[Form, Resolver]] = {
    "iso": (Form.FULL, _iso),
    "figures ordinal?": (Form.FIGURES, _figures),
    "month_name the? number ordinal? year_number?": (Form.MONTH_DAY, _named_month),
    "the? number ordinal? of? month_name year_number?": (Form.MONTH_DAY, _named_month),
    "number month number ordinal? close_of_day?": (Form.MONTH_DAY, _numbered_month),
    "year_number year number month number ordinal?": (Form.MONTH_DAY, _numbered_month),
    "month_name days ordinal? year_number?": (Form.MONTH_DAY, _first_of_days),
    "days of? month_name year_number?": (Form.MONTH_DAY, _first_of_days),
    "number month days ordinal?": (Form.MONTH_DAY, _first_of_days),
    "end_of month_name year_number?": (Form.MONTH_DAY, _end_of_named_month),
    "number month end": (Form.MONTH_DAY, _end_of_named_month),
    "middle_of month_name year_number?": (Form.MONTH_DAY, _middle_of_named_month),
    "number month middle": (Form.MONTH_DAY, _middle_of_named_month),
    "year_number year number month middle": (Form.MONTH_DAY, _middle_of_named_month),
    "the? number ordinal": (Form.DOUBTFUL, _day_of_month),
    "which month number ordinal": (Form.RELATIVE, _day_of_month),
    "end_of? day_name": (Form.RELATIVE, _named_day),
    "which? weekday": (Form.RELATIVE, _weekday),
    "close_of_day on? which? weekday": (Form.RELATIVE, _weekday),
    "which? weekday at? close_of_day": (Form.RELATIVE, _weekday),
    "close_of_day day_name": (Form.RELATIVE, _named_day),
    "day_name at? close_of_day": (Form.RELATIVE, _named_day),
    "end_of quarter year_number?": (Form.MONTH_DAY, _end_of_quarter),
    "quarter end": (Form.MONTH_DAY, _end_of_quarter),
    "end_of which? year": (Form.DOUBTFUL, _end_of_year),
    "year_end": (Form.DOUBTFUL, _end_of_year),
    "which week weekday": (Form.RELATIVE, _weekday),
    "weekday of? which week": (Form.RELATIVE, _weekday),
    "end_of? which week": (Form.RELATIVE, _week),
    "end_of week": (Form.RELATIVE, _week),
    "week_end": (Form.RELATIVE, _week),
    "which? weekend": (Form.RELATIVE, _weekend),
    "end_of which? month": (Form.RELATIVE, _month),
    "which? month end": (Form.RELATIVE, _month),
    "month_end": (Form.RELATIVE, _month),
    "which month": (Form.DOUBTFUL, _month),
    "net count": (Form.DOUBTFUL, lambda parts, anchor, _: anchor + timedelta(parts["count"].value)),
    **{f"within {length}": (Form.DOUBTFUL, _after_period) for length in _LENGTHS},
    **{f"{length} later": (Form.DOUBTFUL, _after_period) for length in _LENGTHS},
    # `on_calendar` resolves these.
    **dict.fromkeys(("after_holiday", "before_holiday", "the? next working_day"), (Form.RELATIVE, _named_day)),
    "every weekday": (Form.RECURRING, _weekday),
    "every month number ordinal": (Form.RECURRING, _day_of_month),
}
PERIODS = dict.fromkeys(_LENGTHS)
TIMES = dict.fromkeys(
    pattern
    for half in ("am", "pm", "noon")
    for pattern in (
        f"at? {half}? at? clock",
        f"at? clock {half}",
        f"at? number {half}",
        f"at? {half}? number o_clock half?",
        f"at? {half} at number",
        "at? noon",
    )
)


def time_of(parts: Parts, *, evening: bool) -> time | None:
    """Return the time of day, or None if there is no such time. `evening` is for a date such as "tonight"."""
    hour, minute = parts["clock"].values if "clock" in parts else (_value(parts, "number", 12), 30 * ("half" in parts))
    if hour < 12 and ("pm" in parts or evening or ("noon" in parts and hour < 3)):
        hour += 12
    elif hour == 12 and "am" in parts:
        hour = 0
    elif hour < 7 and "o_clock" in parts and "am" not in parts:
        hour += 12
    return time(hour, minute) if hour < 24 else None
