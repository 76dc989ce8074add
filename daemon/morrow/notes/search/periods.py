"""Finds the stretches of past time that a question names: "last week", "三月", "on 8 May 2023"."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from morrow.notes.dates import Form, Toward, find_dates
from morrow.notes.dates.calendar import in_week, month_end
from morrow.notes.dates.tokens import Token, tokenize
from morrow.notes.text.vocabulary import Vocabulary

_DAYS_IN = {"day": 1, "week": 7, "month": 31, "year": 366}
_YEAR_MONTH = re.compile(r"(?<![\d-])(20\d\d)[-/](0[1-9]|1[0-2])(?![\d/-])")
_NEEDS_CUE = frozenset({"may", "mar", "jan", "sep", "dec"})  # also words and names
_RECENT_DAYS = 14
_YEARS_BACK = 10


class Period(NamedTuple):
    first: date
    last: date
    start: int  # where the question says it
    end: int
    yearly: bool = False  # no year was named, so earlier years may be meant too

    def fit(self, day: date) -> float:
        """Return 1 for a note of that time. Those of the days after often tell of it, and get a part."""
        if self.yearly and day < self.first:
            years = self.first.year - day.year
            same_season = (self.first.month, self.first.day) <= (day.month, day.day) <= (self.last.month, self.last.day)
            return 0.9**years if same_season and years <= _YEARS_BACK else 0.0
        after = (day - self.last).days
        return 0.0 if day < self.first or after > 7 else 1.0 if after <= 0 else 0.6 - 0.05 * after


def find_periods(text: str, vocabulary: Vocabulary, today: date) -> list[Period]:
    """Return the periods that a folded text names. Of two that overlap, the longer wording counts."""
    found = [
        *_days(text, vocabulary, today),
        *_stretches(text, vocabulary, today),
        *(_month(int(match[1]), int(match[2]), *match.span()) for match in _YEAR_MONTH.finditer(text)),
    ]
    periods: list[Period] = []
    for period in sorted(found, key=lambda period: period.start - period.end):
        if all(period.end <= other.start or other.end <= period.start for other in periods):
            periods.append(period)
    return periods


def _days(text: str, vocabulary: Vocabulary, today: date) -> Iterator[Period]:
    for when in find_dates(text, vocabulary):
        is_named = "day_name" in when.parts or {"weekday", "which"} <= when.parts.keys()
        is_exact = when.form in (Form.FULL, Form.MONTH_DAY, Form.FIGURES) and "end_of" not in when.parts
        if (is_exact or is_named) and (day := when.resolve(today, Toward.PAST)):
            yield Period(day, day, when.start, when.end, is_exact and when.form is not Form.FULL)


def _stretches(text: str, vocabulary: Vocabulary, today: date) -> Iterator[Period]:
    tokens = tokenize(text, vocabulary)
    cues = vocabulary.matcher("search.past", "search.ago", "search.lately", "search.this_year", "search.last_year")
    years = {token.start: (token.value, token.end) for token in tokens if "year_number" in token.kinds}
    ends = {hit.end: hit for hit in cues.finditer(text)}
    for hit in ends.values():
        if "search.lately" in hit.keys:
            yield Period(today - timedelta(_RECENT_DAYS), today, hit.start, hit.end)
        elif hit.keys & {"search.this_year", "search.last_year"}:
            years[hit.start] = (today.year - ("search.last_year" in hit.keys), hit.end)
    for start, (year, end) in years.items():
        yield Period(date(year, 1, 1), date(year, 12, 31), start, end)
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        adjoins = following is not None and not text[token.end : following.start].strip()
        unit = next(
            (name for name in (*_DAYS_IN, "weekend") if following and adjoins and name in following.kinds), None
        )
        if "month_name" in token.kinds and _is_month(text, token, vocabulary, adjoins=adjoins):
            yield _named_month(text, token.value, token.start, token.end, years, today)
        elif following and unit and following.text == "月" and "number" in token.kinds and 1 <= token.value <= 12:
            yield _named_month(text, token.value, token.start, following.end, years, today)
        elif following and unit and "which" in token.kinds:
            yield from _relative(unit, token.value, today, token.start, following.end)
        elif following and unit in _DAYS_IN and "count" in token.kinds:
            days, before = timedelta(token.value * _DAYS_IN[unit] % 36500), ends.get(len(text[: token.start].rstrip()))
            after = cues.match(text, following.end + (text[following.end : following.end + 1] == " "))
            if before and "search.past" in before.keys:
                yield Period(today - days, today, before.start, following.end)
            elif after and "search.ago" in after.keys:
                leeway = timedelta(_DAYS_IN[unit] // 2)
                yield Period(today - days - leeway, today - days + leeway, token.start, after.end)


def _is_month(text: str, token: Token, vocabulary: Vocabulary, *, adjoins: bool) -> bool:
    before = text[: token.start].split()[-1:]
    return token.text not in _NEEDS_CUE or adjoins or any(map(vocabulary.matcher("search.during").keys_of, before))


def _named_month(text: str, month: int, start: int, end: int, years: dict[int, tuple[int, int]], today: date) -> Period:
    for year_start, (year, year_end) in years.items():
        gap = text[end:year_start] if year_start >= end else text[year_end:start]
        if gap.strip(" ,") in ("", "年", "of", "的"):
            return _month(year, month, min(start, year_start), max(end, year_end))
    return _month(today.year - (month > today.month), month, start, end)._replace(yearly=True)


def _month(year: int, month: int, start: int, end: int) -> Period:
    first = date(year, month, 1)
    return Period(first, month_end(first, 0), start, end)


def _relative(unit: str, which: int, today: date, start: int, end: int) -> Iterator[Period]:
    if unit in ("week", "weekend"):
        yield Period(in_week(today, which, 5 * (unit == "weekend")), in_week(today, which, 6), start, end)
    elif unit == "month":
        last = month_end(today, which)
        yield _month(last.year, last.month, start, end)
