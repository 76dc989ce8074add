"""Reads the day that the owner types into a command or an answer."""

from datetime import datetime, timedelta

from morrow.errors import MorrowError
from morrow.features.context import Context
from morrow.features.editing.plans import When
from morrow.notes.dates import find_dates, parse_when
from morrow.notes.edits.recurrence import first_occurrence
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary
from morrow.translation import tr

_JUST_PAST = timedelta(90)


def typed_when(text: str, now: datetime, vocabulary: Vocabulary) -> When | None:
    """Return the one date that the text names, or None.

    Without a year it is the coming one, unless it has just passed: that is a slip more often than a plan for next year.
    """
    when = parse_when(text, now.date(), vocabulary, zone=now.tzinfo)
    if when is None or first_occurrence(text, when[0]):
        return None
    if when == (now.date(), None) and not find_dates(fold(text), vocabulary):  # a mere "by" or 到
        return None
    earlier = parse_when(text, now.date() - _JUST_PAST, vocabulary, zone=now.tzinfo)
    is_last_years = earlier and (earlier[0].year + 1, earlier[0].month) == (when[0].year, when[0].month)
    return earlier if is_last_years else when


def read_when(ctx: Context, text: str) -> When:
    """Return the date that the text names, or raise MorrowError. A past one needs its year."""
    now = ctx.clock.now()
    if (when := typed_when(text, now, ctx.vocabulary)) is None:
        cause = tr("{text!r} is not a date that morrow knows, or it has passed.", text=text)
        raise MorrowError(f"{cause} {tr('Try fri, 3d, next week or 2026-05-20.')}")
    if when != parse_when(text, now.date(), ctx.vocabulary, zone=now.tzinfo):
        raise MorrowError(
            tr("{day} has passed, so nothing was changed. Name a coming day, or write the year too.", day=when[0])
        )
    return when
