"""Reads dates, times and periods as people write them in Chinese and English."""

from morrow.notes.dates.calendar import Period, Toward
from morrow.notes.dates.finder import When, find_dates, find_period, leading_time, parse_when
from morrow.notes.dates.forms import Form
from morrow.notes.text.vocabulary import DateOrder

__all__ = ["DateOrder", "Form", "Period", "Toward", "When", "find_dates", "find_period", "leading_time", "parse_when"]
