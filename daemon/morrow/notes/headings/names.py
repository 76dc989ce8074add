"""Reads a heading's own words: what it is called without its ornaments, and whether that is the name of some list."""

import re
from functools import lru_cache

from morrow.notes.headings.parts import LETTER, closes, split_parts
from morrow.notes.text.blanking import blank
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

_TIME = r"\d\d?[:：]\d\d(?: ?[ap]m)?"
# The time at which a log's section was written: `09:20`, `2:05 PM PST`, `14:00-15:30`.
TIME_STAMP = re.compile(
    rf"(?i)~?{_TIME}(?: ?[-–~] ?{_TIME})?(?: (?:utc|gmt|(?:[ecmp][sd]?|[cew]es?|[jsihkb][sgk])t)\b)?"
)
_OPENING_STAMP = re.compile(rf"(?i)^\W*{TIME_STAMP.pattern[4:]}[^\w`\"“「]*")
_ORNAMENT = re.compile(r"^(?:[^\w\[(（【“\"'「《$./~]+|\d{1,2}[.、)](?!\d)|\[[A-Z]{2,5}-[\d-]+\])+")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_GOES_ON = re.compile(r" (?:from|for|on) .*|/\w+\W*|[与和及]\w\w\W*")
_LONGEST = 200


def bare(title: str) -> str:
    """Return the title without the emoji, number or tag in front of it, and the mark at its end."""
    return _ORNAMENT.sub("", title).rstrip(" .。:：,，;；-—–✅")


def without_clock(title: str) -> str:
    """Return the title without the time stamp that it opens with."""
    return _OPENING_STAMP.sub("", title)


@lru_cache(maxsize=4096)
def is_generic(title: str, vocabulary: Vocabulary, *lists: str) -> bool:
    """Return whether the title names no subject: outside brackets it has only dates, filler and the lists' words."""
    rest = _ASIDE.sub("", fold(title[:_LONGEST]))
    hits = vocabulary.matcher(*lists, "headings.filler", "dates").finditer(rest)
    return not LETTER.search(blank(rest, (hit[:2] for hit in hits)))


def is_named(title: str, vocabulary: Vocabulary, *lists: str, filler: tuple[str, ...] = ()) -> bool:
    """Return whether the title is a word of the lists, with only dates, asides and filler: `Key decisions (May)`."""
    has_word = vocabulary.matcher(*lists).search(_ASIDE.sub("", fold(title[:_LONGEST]))) is not None
    return has_word and is_generic(title, vocabulary, *lists, *filler)


@lru_cache(maxsize=4096)
def ends_in(title: str, vocabulary: Vocabulary, *lists: str) -> bool:
    """Return whether a part of the title ends in a word of the lists: `Hosting decisions`, `Lessons from the move`."""
    return any(
        closes(part, hit.end) or _GOES_ON.fullmatch(part, hit.end)
        for part in split_parts(_ASIDE.sub("", fold(title[:_LONGEST])), vocabulary)
        for hit in vocabulary.matcher(*lists).finditer(part)
    )
