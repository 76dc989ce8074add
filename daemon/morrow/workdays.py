"""Tells which days the owner works: the days of their week, less public holidays, and with make-up days."""

from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from functools import cache
from itertools import count, islice
from typing import NamedTuple


class _Year(NamedTuple):
    holidays: Mapping[date, str]  # with their English names
    make_up_days: frozenset[date]


@cache
def _year(country: str, year: int) -> _Year:
    if not country:
        return _Year({}, frozenset())
    import holidays  # it takes 40 ms and 7 MB, so only owners who need it load it

    code, _, region = country.partition("-")
    known = holidays.country_holidays(code, subdiv=region or None, years=year, language="en_US")
    return _Year(dict(known), frozenset(day for day in known.weekend_workdays if day.year == year))


def checked_country(written: str) -> str:
    """Return a code such as `CN` or `DE-BY` in its usual spelling. It raises ValueError for an unknown one."""
    country = written.strip().upper().replace("_", "-")
    try:
        _year(country, 2026)
    except (NotImplementedError, AttributeError, TypeError):
        raise ValueError(
            'it takes a country\'s code such as "CN" or "US", with a region as in "DE-BY", or ""'
        ) from None
    return country


class WorkingDays(NamedTuple):
    weekdays: tuple[int, ...] = (0, 1, 2, 3, 4)  # Monday is 0
    country: str = ""

    def includes(self, day: date) -> bool:
        """Return whether the owner works on a day. With no weekdays at all, they never do."""
        year = _year(self.country, day.year)
        is_made_up = bool(self.weekdays) and day in year.make_up_days
        return day not in year.holidays and (day.weekday() in self.weekdays or is_made_up)

    def after(self, day: date, days: int = 1) -> date:
        """Return the working day that is so many after a day. With no weekdays at all, every weekday counts."""
        working = self if self.weekdays else self._replace(weekdays=tuple(range(7)))
        return next(islice(filter(working.includes, _days_from(day + timedelta(1))), days - 1, None)) if days else day

    def after_holiday(self, written: date, name: str = "") -> date | None:
        """Return the first working day after the holiday that is meant on a day, or None if there is no such holiday.

        That is the next one, unless the last is much nearer. `name` is a part of its English name.
        """
        days = islice(_days_from(written - timedelta(30)), 400)
        names = ((day, _year(self.country, day.year).holidays.get(day)) for day in days)
        holidays = [day for day, holiday in names if holiday and name in holiday]
        meant = min(holidays, key=lambda day: max(day - written, 3 * (written - self.after(day))), default=None)
        return meant and self.after(meant)

    def known_until(self, today: date) -> date:
        """Return the last day for which the calendar is whole, looking two years ahead at most.

        China announces its make-up days year by year, so its calendar ends with the last year that has some.
        """
        years = (_year(self.country, today.year + ahead) for ahead in range(3))
        whole = [bool(year.make_up_days if self.country == "CN" else year.holidays) for year in years]
        return date(today.year + [*whole, False].index(False) - 1, 12, 31)


def _days_from(first: date) -> Iterator[date]:
    return (first + timedelta(days) for days in count())
