"""Reads dates, times and periods as people write them in Chinese and English."""

from morrow.notes.dates.calendar import Period, Toward
from morrow.notes.dates.finder import RANGE, When, find_dates, find_period, last_of_range, leading_time, parse_when
from morrow.notes.dates.forms import Form
from morrow.notes.text.vocabulary import DateOrder

__all__ = [
    "RANGE",
    "DateOrder",
    "Form",
    "Period",
    "Toward",
    "When",
    "find_dates",
    "find_period",
    "last_of_range",
    "leading_time",
    "parse_when",
]
