"""Judges whether two lines are about the same thing.

A line may say more than another and still be about the same thing. It may not say something else in the same place:
"send the lease to Dana" and "send the lease to Omar" are two errands, however long the rest is.
"""

import re
from collections import defaultdict
from collections.abc import Hashable
from enum import Enum
from itertools import islice, pairwise
from typing import Generic, NamedTuple, TypeVar

from rapidfuzz import fuzz

from morrow.language import HAN, is_han
from morrow.notes.text import english
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

T = TypeVar("T", bound=Hashable)

LONGEST_COMPARED = 400  # characters; what follows is detail
_UNIT = re.compile(rf"第[一二三四五六七八九十]+|[{HAN}]|[^\W_{HAN}]+(?:\.\d+)*")
_NOT_IDENTIFYING = re.compile(r"(?<![a-z0-9])(?:p[0-3]|\d\d?:\d\d|20\d\d-\d\d-\d\d)(?![a-z0-9])")
_TERMS_TRIED = 6
_CANDIDATES_PER_TERM = 16


class Gist:
    """A line, reduced to what tells it from others."""

    __slots__ = ("_characters", "bag", "key", "terms", "units", "weight")

    def __init__(self, key: str, units: tuple[str, ...]) -> None:
        self.key = key  # equal for lines that differ only in case, script and punctuation
        self.units = units  # English stems and Chinese characters, in order, without filler
        self.bag = frozenset(units)
        han = self._characters = frozenset(filter(is_han, [unit for unit in self.bag if not unit.isascii()]))
        self.weight = len(self.bag) - len(han) / 2  # in words, of which a Chinese one has about two characters
        pairs = [first + second for first, second in pairwise(units) if first in han and second in han] if han else ()
        self.terms = (self.bag - han).union(pairs) if han else self.bag  # what an index finds it by

    @property
    def numbers(self) -> frozenset[str]:
        return frozenset([unit for unit in self.bag if not unit.isalpha() or (unit[0] == "第" and len(unit) > 1)])

    def share_in(self, other: "Gist") -> float:
        """Return how much of this line the other one says too, from 0 to 1."""
        shared = len(self.bag & other.bag) - len(self._characters & other.bag) / 2
        return shared / self.weight if shared else 0.0

    def shares_a_phrase(self, other: "Gist") -> bool:
        """Return whether both have two words in a row, which are often the name of their subject."""
        runs = (self.units[at : at + size] for size in (2, 3, 4) for at in range(len(self.units)))
        return any(f" {' '.join(run)} " in f" {' '.join(other.units)} " and Gist("", run).weight >= 2 for run in runs)


class Gists:
    """Makes each text's gist once."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._filler = vocabulary.matcher("matching.filler")
        self._made: dict[str, Gist] = {}

    def __call__(self, text: str) -> Gist:
        if text not in self._made:
            folded = fold(text[:LONGEST_COMPARED])
            key = " ".join(_UNIT.findall(folded)) or folded
            folded = _NOT_IDENTIFYING.sub(" ", folded)
            cuts = [0, *(edge for hit in self._filler.finditer(folded) for edge in (hit.start, hit.end)), len(folded)]
            kept = " ".join(folded[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True))
            self._made[text] = Gist(key, tuple(map(english.stem, _UNIT.findall(kept))))
        return self._made[text]


class _Demands(NamedTuple):
    """What two lines must have in common. Shares are of a line's words, and weights are in words."""

    own_share: float  # of the shorter line, or of the first one where the order matters
    other_share: float
    shared_weight: float
    is_directed: bool = False
    may_substitute: bool = False  # one may say something else in the same place


class Alike(Enum):
    """The ways in which two lines can be about the same thing. Callers choose one, and set no thresholds."""

    SAME = _Demands(0.8, 0.6, 1.2)
    """They state one thing, wherever they stand."""
    RESTATED = _Demands(0.8, 0.35, 1.6)
    """They state one thing with other remarks around it. Their places must suggest as much, as one day's note does."""
    EDITED = _Demands(0.8, 0.3, 0, may_substitute=True)
    """One has just taken the other's place in a file, which says much by itself."""
    WITHIN = _Demands(0.85, 0, 1.2, is_directed=True)
    """The second says all that the first does, numbers included, and perhaps much more."""
    ABOUT = _Demands(0.6, 0, 2, is_directed=True, may_substitute=True)
    """The second speaks of the first, whatever it says of it."""


def similarity(one: Gist, other: Gist, how: Alike = Alike.SAME) -> float:
    """Return 0 unless the lines are alike in that way, and otherwise up to 1, which is for the same words."""
    if one.key == other.key or (one.bag and one.units == other.units):
        return 1.0
    if how is not Alike.EDITED and one.terms.isdisjoint(other.terms):
        return 0.0
    if not how.value.is_directed and one.weight > other.weight:
        one, other = other, one
    own, theirs = one.share_in(other), other.share_in(one)
    if how is Alike.EDITED:
        return _edit_similarity(one, other, own, theirs)
    if own < 0.5 or numbers_differ(one, other):
        return 0.0
    if how is Alike.WITHIN and not one.numbers <= other.bag:
        return 0.0
    if _meets(one, other, how.value) or (how is Alike.RESTATED and _meets(one, other, Alike.SAME.value)):
        return 0.49 * (own + theirs)
    return 0.4 * (own + theirs) if how is Alike.RESTATED and _shares_a_long_phrase(one, other) else 0.0


def numbers_differ(one: Gist, other: Gist) -> bool:
    """Return whether each has a number that the other lacks."""
    mine, theirs = one.numbers, other.numbers
    return bool(mine - theirs and theirs - mine)


def _meets(one: Gist, other: Gist, demands: _Demands) -> bool:
    own = one.share_in(other)
    if (
        own < demands.own_share
        or other.share_in(one) < demands.other_share
        or round(own * one.weight, 1) < demands.shared_weight
    ):
        return False
    return demands.may_substitute or not _is_substitution(one, other)


def _shares_a_long_phrase(short: Gist, long: Gist) -> bool:
    """Return whether they have too much in common for an accident, though each says things of its own."""
    shared = round(short.share_in(long) * short.weight, 1)
    if shared < 3 or short.share_in(long) < (0.5 if shared >= 5 else 0.65) or is_swap(short, long):
        return False
    return len(short.terms & long.terms) >= len(short.terms) / 2


def _edit_similarity(short: Gist, long: Gist, own: float, theirs: float) -> float:
    if numbers_differ(short, long) and (len(short.numbers) == 1 or short.numbers.isdisjoint(long.numbers)):
        return 0.0
    typo = fuzz.ratio(short.key, long.key) / 100
    is_reworded = theirs >= 0.65 or _meets(short, long, Alike.EDITED.value)
    return max((own + theirs) / 2, typo) if is_reworded or typo >= 0.85 else 0.0


def is_swap(short: Gist, long: Gist) -> bool:
    """Return whether each has words of its own between the same two neighbours."""
    return bool(_holes(short, long) & _holes(long, short))


def _holes(gist: Gist, other: Gist) -> set[tuple[str, str]]:
    shared = [(-1, "^"), *((at, unit) for at, unit in enumerate(gist.units) if unit in other.bag)]
    edges = pairwise([*shared, (len(gist.units), "$")])
    return {(before, after) for (start, before), (end, after) in edges if end - start > 1}


def _is_substitution(short: Gist, long: Gist) -> bool:
    """Return whether each has words of its own next to the same neighbour."""
    return bool(_gaps(short, long) & _gaps(long, short))


def _gaps(gist: Gist, other: Gist) -> set[tuple[str, str]]:
    gaps = set()
    for before, after in pairwise(["^", *gist.units, "$"]):
        before_shared, after_shared = (unit in other.bag or unit in ("^", "$") for unit in (before, after))
        if before_shared != after_shared:
            gaps.add(("after", before) if before_shared else ("before", after))
    return gaps


class Index(Generic[T]):
    """Narrows the lines that one could match to a few, at a cost that does not grow with their number."""

    def __init__(self) -> None:
        self._postings: defaultdict[str, dict[T, None]] = defaultdict(dict)

    def add(self, gist: Gist, value: T) -> None:
        for term in (*gist.terms, f"={gist.key}"):
            posting = self._postings[term]
            posting.pop(value, None)
            posting[value] = None

    def candidates(self, gist: Gist, limit: int = 8) -> list[T]:
        """Return the latest with the same words, then those that share the most of its rarest terms."""
        postings = self._postings
        known = sorted([(len(postings[term]), term) for term in gist.terms if term in postings])
        votes: dict[T, float] = {}
        for size, term in known[:_TERMS_TRIED]:
            for value in islice(reversed(postings[term]), _CANDIDATES_PER_TERM):
                votes[value] = votes.get(value, 0) + 1 / size
        best = sorted(votes, key=votes.__getitem__, reverse=True)[:limit]
        same = islice(reversed(postings.get(f"={gist.key}", {})), _CANDIDATES_PER_TERM)
        return list(dict.fromkeys([*same, *best]))
