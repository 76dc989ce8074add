"""Cuts folded text into the numbers and words that dates are made of, and matches patterns against them."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from itertools import product
from operator import attrgetter
from typing import Generic, NamedTuple, TypeVar

from morrow.notes.text.vocabulary import Vocabulary

_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_DAYS = "two_days_ago yesterday today tomorrow in_two_days in_three_days"
# Each holiday that may have the lists `after_<holiday>` and `before_<holiday>`, with a part of its library name.
HOLIDAYS = {
    "a_holiday": "",
    "new_year": "New Year's Day",
    "spring_festival": "Chinese New Year",
    "qingming": "Tomb-Sweeping",
    "may_day": "Labor Day",
    "dragon_boat": "Dragon Boat",
    "mid_autumn": "Mid-Autumn",
    "national_day": "National Day",
    "thanksgiving": "Thanksgiving",
    "christmas": "Christmas",
}

# Lists that are one kind of token with different values: the kind, its lists in order, and the first one's value.
_SERIES = (
    ("month_name", _MONTHS, 1),
    ("weekday", _WEEKDAYS, 0),
    ("day_name", _DAYS, -2),
    ("quarter", "first_quarter second_quarter third_quarter fourth_quarter", 1),
    ("which", "last this next after_next", -1),
    *((f"{side}_holiday", " ".join(f"{side}_{name}" for name in HOLIDAYS), 0) for side in ("after", "before")),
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


Parts = dict[str, Token]  # the matched tokens by kind; a second token of one kind is under `kind2`
Kinds = frozenset[str]
_NONE = Kinds()
Meaning = TypeVar("Meaning")


def tokenize(text: str, vocabulary: Vocabulary) -> list[Token]:
    """Return the date words and numbers of a folded text, in order."""
    tokens = [
        Token(hit.start, hit.end, *_meaning(hit.keys), hit.word) for hit in vocabulary.matcher("dates").finditer(text)
    ]
    numbers = [_number(found, found.lastgroup) for found in _NUMBER.finditer(text) if found.lastgroup]
    in_words = {at for token in tokens for at in range(token.start, token.end)} if numbers else set()
    return sorted([*tokens, *(number for number in numbers if number.start not in in_words)], key=attrgetter("start"))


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
    if group == "figures" and re.fullmatch(r"[1-9]\d?-\d\d?", written) and values[0] < values[1] <= 31:
        kinds.add("days")  # beside a month, as in `Feb 12-16`
    if group == "number":
        kinds = {"year_number"} if 1990 < values[0] < 2200 else {"number", "count"}
    return Token(*found.span(), frozenset(kinds), values, written)


class Found(NamedTuple, Generic[Meaning]):
    meaning: Meaning
    parts: Parts
    after: int  # the index of the first token that is not part of it


class Patterns(Generic[Meaning]):
    def __init__(self, patterns: Mapping[str, Meaning]) -> None:
        self._patterns, self._beginning = patterns, cache(self._longest_first)

    @cached_property
    def _by_first_kind(self) -> dict[str, list[tuple[list[str], Meaning]]]:
        index: dict[str, list[tuple[list[str], Meaning]]] = {}
        for pattern, meaning in self._patterns.items():
            choices = [(kind[:-1], "") if kind.endswith("?") else (kind,) for kind in pattern.split()]
            for choice in product(*choices):
                kinds = [kind for kind in choice if kind]
                index.setdefault(kinds[0], []).append((kinds, meaning))
        return index

    @cached_property
    def first_kinds(self) -> frozenset[str]:
        return frozenset(self._by_first_kind)

    def match(self, text: str, tokens: list[Token], at: int) -> Found[Meaning] | None:
        """Return the longest pattern that starts with the token at `at`."""
        for kinds, meaning in self._beginning(*(token.kinds for token in tokens[at : at + 2])):
            if _fits(text, tokens, at, kinds):
                parts: Parts = {}
                for kind, token in zip(kinds, tokens[at : at + len(kinds)], strict=True):
                    parts[kind + "2" if kind in parts else kind] = token
                return Found(meaning, parts, at + len(kinds))
        return None

    def _longest_first(self, first: Kinds = _NONE, second: Kinds = _NONE) -> list[tuple[list[str], Meaning]]:
        """Return the patterns that can begin with two such tokens, which rules out nearly all."""
        begun = (each for kind in sorted(first) for each in self._by_first_kind.get(kind, ()))
        return sorted((each for each in begun if second.issuperset(each[0][1:2])), key=lambda each: -len(each[0]))


def _fits(text: str, tokens: list[Token], at: int, kinds: list[str]) -> bool:
    if at + len(kinds) > len(tokens):
        return False
    for index, kind in enumerate(kinds[1:], at + 1):
        if kind not in tokens[index].kinds:
            return False
        between = " ," if kind == "year_number" else " ." if "month_name" in tokens[index - 1].kinds else " "
        if text[tokens[index - 1].end : tokens[index].start].strip(between):
            return False
    return True
