"""Turns a question into the terms and periods to look for. Nothing in it is an operator."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from math import log2
from typing import NamedTuple

from morrow.errors import MorrowError
from morrow.notes.search.passages import UNSPACED
from morrow.notes.search.periods import Period, find_periods
from morrow.notes.text.blanking import without
from morrow.notes.text.english import IRREGULAR, stem
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary
from morrow.translation import tr

LONGEST_QUERY = 4000  # characters
_WORD = re.compile(r"[^\W_]+")
_STOP = "\0"

# What each kind of term counts for, beside a whole word.
_CHARACTER = 0.2
_PHRASE = 0.3
_BESIDE_STOP_WORD = 0.3
_DATE_WORD = 0.3
_REPEATED = 0.5  # what a term gains when the question says it twice as often


class Term(NamedTuple):
    text: str
    match: str  # for FTS5
    weight: float
    finds: bool = True  # False for one that only ranks what others find


@dataclass(frozen=True)
class Query:
    terms: list[Term]
    periods: list[Period]
    only_a_time: bool  # it names a period and nothing else


def read_query(text: str, vocabulary: Vocabulary, today: date) -> Query:
    if len(text) > LONGEST_QUERY:
        raise MorrowError(
            tr("The query has {count:,} characters. Keep it to {most:,}.", count=len(text), most=LONGEST_QUERY)
        )
    folded = fold(text.replace(_STOP, " "))
    periods = [period for period in find_periods(folded, vocabulary, today) if period.first <= today]
    forms = _forms(vocabulary)
    undated = folded
    for period in periods:
        undated = undated[: period.start].ljust(period.end) + undated[period.end :]
    telling = without(vocabulary.matcher("search.stop"), undated, _STOP)
    terms = list(_terms(telling, forms))
    repeats = Counter(term.match for term in terms)
    terms = [term._replace(weight=term.weight * (1 + _REPEATED * log2(repeats[term.match]))) for term in terms]
    only_a_time = bool(periods) and not terms
    if terms:
        # A Chinese stop word may also be half of a real one: 目的, 在线.
        paired = (term for term in _terms(undated, forms) if UNSPACED.match(term.text) and len(term.text) == 2)
        terms += [term._replace(weight=_BESIDE_STOP_WORD, finds=_may_find(term, telling)) for term in paired]
    elif not periods:
        terms = list(_terms(folded, forms))
    for period in periods:
        terms += _date_terms(period, folded[period.start : period.end])
    unique: dict[str, Term] = {}
    for term in terms:
        unique.setdefault(term.match, term)
    return Query(list(unique.values()), periods, only_a_time)


def _may_find(pair: Term, telling: str) -> bool:
    return any(character in telling for character in pair.text)


def _forms(vocabulary: Vocabulary) -> dict[str, list[str]]:
    groups = [*IRREGULAR, *map(str.split, vocabulary.words("search.forms"))]
    return {form: group for group in groups for form in group}


def _terms(text: str, forms: dict[str, list[str]]) -> Iterator[Term]:
    pieces = UNSPACED.split(text)
    for run in pieces[1::2]:
        yield from (Term(first + second, f'"{first}{second}"', 1) for first, second in pairwise(run))
        alone = len(run) == 1
        is_all = alone and len(pieces) == 3
        yield from (Term(one, f'"{one}"*', 1 if is_all else _CHARACTER, finds=alone) for one in run)
    for piece in pieces[::2]:
        for word in _WORD.findall(piece):
            yield Term(word, " OR ".join(f'"{form}"' for form in forms.get(word, [word])), 1)
        for stretch in piece.split(_STOP):
            phrases = map(" ".join, pairwise(_WORD.findall(stretch)))
            yield from (Term(phrase, f'"{phrase}"', _PHRASE, finds=False) for phrase in phrases)


def _date_terms(period: Period, words: str) -> Iterator[Term]:
    """Yield lines that give the date themselves, as MEMORY.md's do, and lines with the very words."""
    if period.first == period.last:
        yield Term(str(period.first), f'"{period.first:%Y%m%d}"', 1)
    elif (period.last - period.first).days <= 31:
        days = range(period.first.toordinal(), period.last.toordinal() + 1)
        yield Term(str(period.first), " OR ".join(f'"{date.fromordinal(day):%Y%m%d}"' for day in days), _DATE_WORD)
    if not UNSPACED.search(words):
        yield Term(words, f'"{" ".join(_WORD.findall(words))}"', _DATE_WORD)
    else:
        yield from (term._replace(weight=_DATE_WORD) for term in _terms(words, {}) if len(term.text) > 1)


class Wanted:
    """The words of a name or a question, less those in the lists `ignoring`."""

    def __init__(self, text: str, vocabulary: Vocabulary, *ignoring: str) -> None:
        whole = fold(text)
        telling = without(vocabulary.matcher("search.stop", *ignoring), whole)
        self.is_vague = not _WORD.search(telling)
        self.text = text[len(telling) - len(telling.lstrip(" ?")) : len(telling.rstrip(" ?"))]  # as typed
        pieces = UNSPACED.split(whole if self.is_vague else telling)
        self._words = {stem(word) for piece in pieces[::2] for word in _WORD.findall(piece)}
        runs = [run for run in pieces[1::2] if len(run) > 1] or ([] if self._words else pieces[1::2])
        # A character counts where the text has it beside the same neighbour.
        self._characters = [
            {run[max(at - 1, 0) : at + 1] if at else run[:2], run[at : at + 2] if at < len(run) - 1 else run[-2:]}
            for run in runs
            for at in range(len(run))
        ]

    def share_in(self, text: str) -> float:
        """Return how many of the words the text has, from 0 for none to 1 for all."""
        folded = fold(text)
        stems = set(map(stem, _WORD.findall(UNSPACED.sub(" ", folded)))) if self._words else set()
        characters = sum(any(pair in folded for pair in pairs) for pairs in self._characters)
        return (2 * len(self._words & stems) + characters) / (2 * len(self._words) + len(self._characters) or 1)
