"""Dates, times and periods as people write them in Chinese and English."""

from morrow.notes.dates.calendar import Period, Toward
from morrow.notes.dates.finder import DateOrder, When, find_dates, find_period, leading_time, parse_when
from morrow.notes.dates.forms import Form

__all__ = ["DateOrder", "Form", "Period", "Toward", "When", "find_dates", "find_period", "leading_time", "parse_when"]
