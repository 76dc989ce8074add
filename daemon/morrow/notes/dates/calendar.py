"""Counts days, weeks and months. Weeks start on Monday. A date that does not exist raises ValueError."""

from contextlib import suppress
from datetime import date, timedelta
from enum import Enum, auto
from typing import NamedTuple

FRIDAY, SUNDAY = 4, 6


class Toward(Enum):
    """It tells which date is meant when the words leave the year or the week open."""

    NEAREST = auto()  # a deadline in a note
    PAST = auto()  # when something was sent or begun
    COMING = auto()  # typed on a command line


class Period(NamedTuple):
    amount: int
    unit: str  # day, working_day, week or month

    def after(self, day: date) -> date:
        if self.unit == "month":
            last = month_end(day, self.amount)
            return last.replace(day=min(day.day, last.day))
        if self.unit != "working_day":
            return day + timedelta(self.amount * (7 if self.unit == "week" else 1))
        weekday = min(day.weekday(), FRIDAY)
        weeks, weekday = divmod(weekday + self.amount, 5)
        return in_week(day, weeks, weekday)


def in_week(anchor: date, weeks: int, weekday: int) -> date:
    return anchor + timedelta(7 * weeks + weekday - anchor.weekday())


def week_end(anchor: date, weeks: int) -> date:
    return in_week(anchor, weeks, SUNDAY if weeks == 0 and anchor.weekday() > FRIDAY else FRIDAY)


def month_end(anchor: date, months: int) -> date:
    year, month = divmod(anchor.year * 12 + anchor.month + months, 12)
    return date(year, month + 1, 1) - timedelta(1)


def on_weekday(anchor: date, toward: Toward, weekday: int) -> date:
    if toward is Toward.PAST:
        return anchor - timedelta((anchor.weekday() - weekday) % 7)
    ahead = (weekday - anchor.weekday()) % 7
    return anchor + timedelta(ahead or (7 if toward is Toward.COMING else 0))


def on_month_day(anchor: date, toward: Toward, month: int, day: int) -> date:
    reach = 1 if toward is Toward.NEAREST else 4  # far enough to find a 29 February
    return _choose(anchor, toward, [(anchor.year + years, month, day) for years in range(-reach, reach + 1)])


def on_day_of_month(anchor: date, toward: Toward, day: int) -> date:
    months = [month_end(anchor, months) for months in range(-2, 3)]
    toward = Toward.COMING if toward is Toward.NEAREST else toward
    return _choose(anchor, toward, [(month.year, month.month, day) for month in months])


def _choose(anchor: date, toward: Toward, candidates: list[tuple[int, int, int]]) -> date:
    days = []
    for candidate in candidates:
        with suppress(ValueError):
            days.append(date(*candidate))
    if toward is not Toward.NEAREST:
        days = [day for day in days if day == anchor or (day > anchor) == (toward is Toward.COMING)]
    return min(days, key=lambda day: abs(day - anchor))
