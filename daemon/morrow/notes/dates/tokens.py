"""Cuts folded text into the numbers and words that dates are made of."""

import re
from functools import cache
from typing import NamedTuple

from morrow.notes.text.vocabulary import Vocabulary

_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_DAYS = "two_days_ago yesterday today tomorrow in_two_days in_three_days"

# Lists that are one kind of token with different values: the kind, its lists in order, and the first one's value.
_SERIES = (
    ("month_name", _MONTHS, 1),
    ("weekday", _WEEKDAYS, 0),
    ("day_name", _DAYS, -2),
    ("quarter", "first_quarter second_quarter third_quarter fourth_quarter", 1),
    ("which", "last this next after_next", -1),
    ("count", "one two three four five six", 1),
)
_VALUES = {name: (kind, value) for kind, names, first in _SERIES for value, name in enumerate(names.split(), first)}
_NUMERALS = dict(zip("〇零一二两三四五六七八九", (0, 0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))

_NUMBER = re.compile(
    r"""(?=[0-9〇零一二两三四五六七八九十])(?:
      (?<![0-9a-z_/.=#$¥])(?<![0-9a-z]-)(?:
          (?P<iso>[12][0-9]{3}(?P<mark>[-/.])[0-9]{1,2}(?P=mark)[0-9]{1,2})(?![0-9_/]|[-.][0-9a-z])(?:t(?=[0-9]))?
        | (?P<figures>[0-9]{1,2}(?P<sign>[-/.])[0-9]{1,2}(?:(?P=sign)(?:20)?[0-9]{2})?)(?![0-9a-z_%/+]|[-.:][0-9])
        | (?P<number>[0-9]{1,4})(?![0-9%]|[-./:][0-9])
      )
    | (?<![0-9:])(?P<clock>(?:[01]?[0-9]|2[0-3]):[0-5][0-9])(?::[0-5][0-9])?(?![0-9])
    | (?P<numeral>[二三]?十[一二三四五六七八九]?|[〇零一二两三四五六七八九])
    | [0-9]+)""",
    re.VERBOSE,
)
_DIGITS = re.compile(r"[0-9]+")


class Token(NamedTuple):
    start: int
    end: int
    kinds: frozenset[str]
    values: tuple[int, ...]
    text: str

    @property
    def value(self) -> int:
        return self.values[0]


def tokenize(text: str, vocabulary: Vocabulary) -> list[Token]:
    tokens = [
        Token(hit.start, hit.end, *_meaning(hit.keys), hit.word) for hit in vocabulary.matcher("dates").finditer(text)
    ]
    if not (numbers := list(_NUMBER.finditer(text))):
        return tokens
    in_words = {at for token in tokens for at in range(token.start, token.end)}
    for found in numbers:
        if found.lastgroup and found.start() not in in_words:
            tokens.append(_number(found, found.lastgroup))
    tokens.sort(key=lambda token: token.start)
    return tokens


@cache
def _meaning(keys: frozenset[str]) -> tuple[frozenset[str], tuple[int, ...]]:
    names = {key.removeprefix("dates.") for key in keys}
    valued = [_VALUES[name] for name in sorted(names) if name in _VALUES]
    return frozenset(names | {kind for kind, _ in valued}), tuple(value for _, value in valued)


def _number(found: re.Match[str], group: str) -> Token:
    written = found[group]
    if group == "numeral":
        tens, ten, units = written.rpartition("十")
        value = (10 * _NUMERALS.get(tens, 1) if ten else 0) + _NUMERALS.get(units, 0)
        return Token(*found.span(), frozenset({"number", "count"}), (value,), written)
    values = tuple(map(int, _DIGITS.findall(written)))
    kinds = {group}
    if group == "number":
        kinds = {"year_number"} if 1990 < values[0] < 2200 else {"number", "count"}
    return Token(*found.span(), frozenset(kinds), values, written)
