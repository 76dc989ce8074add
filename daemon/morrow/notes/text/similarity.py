"""The one judgement of whether two lines are about the same thing.

A line may say more than another and still be about the same thing. It may not say something else in the same place:
"send the lease to Dana" and "send the lease to Omar" are two errands, however long the rest is.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise
from typing import Generic, TypeVar

from rapidfuzz import fuzz

from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

T = TypeVar("T", bound=Hashable)

LONGEST_COMPARED = 400  # characters; what follows is detail
_UNIT = re.compile(r"第[一二三四五六七八九十]+|[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+(?:\.\d+)*")
_NOT_IDENTIFYING = re.compile(r"(?<![a-z0-9])(?:p[0-3]|\d\d?:\d\d|20\d\d-\d\d-\d\d)(?![a-z0-9])")
_REMARK = re.compile(r"[(（][^()（）]*[)）]|(?:—|→| - ).*")
_BRACKETS = re.compile(r"[(（][^()（）]*[)）]")
_CLAUSE_END = re.compile(r"[;。!|—→]|,(?!\d{3})|:(?!\d)| - |\. ")
_PAST = re.compile(r"[a-z]{2,}[a-df-z]ed")
_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|(?<![su])s|e)$")
_SMALLEST_WEIGHT = 1.5  # below this a line is too short to be recognised in other words
_SURE_WEIGHT = 3  # this much in common is no accident within one note
_TERMS_TRIED = 6
_CANDIDATES_PER_TERM = 16


def _is_han(unit: str) -> bool:
    return len(unit) == 1 and "\u3400" <= unit <= "\u9fff"


def _weight(units: Iterable[str]) -> float:
    """In words: a Chinese word has about two characters."""
    return sum(0.5 if "\u3400" <= unit <= "\u9fff" else 1 for unit in units)


@dataclass(frozen=True)
class Gist:
    """A line, reduced to what tells it from others."""

    key: str  # equal for lines that differ only in case, script and punctuation
    units: tuple[str, ...]  # English stems and Chinese characters, in order, without filler

    @cached_property
    def bag(self) -> frozenset[str]:
        return frozenset(self.units)

    @cached_property
    def weight(self) -> float:
        return _weight(self.bag)

    @cached_property
    def numbers(self) -> frozenset[str]:
        return frozenset(unit for unit in self.bag if not unit.isalpha() or (unit[0] == "第" and len(unit) > 1))

    @cached_property
    def terms(self) -> frozenset[str]:
        """What an index finds it by: words, and pairs of Chinese characters."""
        pairs = (first + second for first, second in pairwise(self.units) if _is_han(first) and _is_han(second))
        return frozenset([*(unit for unit in self.units if not _is_han(unit)), *pairs])

    def share_in(self, other: "Gist") -> float:
        """How much of this line the other one says too."""
        return _weight(self.bag & other.bag) / self.weight if self.weight else 0.0


class Gists:
    """Makes each text's gist once."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._filler = vocabulary.matcher("matching.filler")
        self._forms = {form: group.split()[0] for group in vocabulary.words("matching.forms") for form in group.split()}
        self._made: dict[str, Gist] = {}

    def __call__(self, text: str) -> Gist:
        if text not in self._made:
            folded = fold(text[:LONGEST_COMPARED])
            key = " ".join(_UNIT.findall(folded)) or folded
            folded = _NOT_IDENTIFYING.sub(" ", folded)
            cuts = [0, *(edge for hit in self._filler.finditer(folded) for edge in (hit.start, hit.end)), len(folded)]
            kept = " ".join(folded[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True))
            self._made[text] = Gist(key, tuple(map(self.stem, _UNIT.findall(kept))))
        return self._made[text]

    def is_past(self, word: str) -> bool:
        return bool(_PAST.fullmatch(word)) or self._forms.get(word, word) != word

    def stem(self, word: str) -> str:
        """One spelling for a folded word and its inflections."""
        if not (word.isascii() and word.isalpha()):
            return word
        word = _ENDING.sub("", self._forms.get(word, word))
        if len(word) > 3 and word[-1] == word[-2]:
            word = word[:-1]
        return word[:-1] + "i" if word.endswith("y") else word


def numbers_differ(one: Gist, other: Gist) -> bool:
    return bool(one.numbers - other.numbers and other.numbers - one.numbers)


def likeness(one: Gist, other: Gist, *, least_share: float = 0.6) -> float:
    """0 for different things, up to 1 for the same words. The shorter has to be `least_share` of the longer."""
    if one.key == other.key or (one.bag and one.units == other.units):
        return 1.0
    short, long = (one, other) if one.weight <= other.weight else (other, one)
    if short.weight < _SMALLEST_WEIGHT or short.share_in(long) < 0.8 or long.share_in(short) < least_share:
        return 0.0
    if numbers_differ(one, other) or _is_substitution(short, long) or not short.terms & long.terms:
        return 0.0
    return 0.49 * (short.share_in(long) + long.share_in(short))


def restatement(one: Gist, other: Gist) -> float:
    """Like `likeness`, for two places in one day's note, where a line comes back with other remarks around it."""
    if fit := likeness(one, other, least_share=0.35 if min(one.weight, other.weight) >= 2 else 0.6):
        return fit
    shared = _weight(one.bag & other.bag)
    short, long = (one, other) if one.weight <= other.weight else (other, one)
    least = 0.5 if shared >= _SURE_WEIGHT + 2 else 0.65
    if shared < _SURE_WEIGHT or short.share_in(long) < least or numbers_differ(one, other) or is_swap(short, long):
        return 0.0
    is_phrased_alike = len(short.terms & long.terms) >= len(short.terms) / 2
    return 0.4 * (short.share_in(long) + long.share_in(short)) if is_phrased_alike else 0.0


def headline(text: str) -> str:
    """The line without its remarks: what stands in brackets, or after a dash."""
    return _REMARK.sub(" ", text[:LONGEST_COMPARED])


def clauses(text: str) -> list[str]:
    """Folded, and without what stands in brackets."""
    parts = _CLAUSE_END.split(fold(_BRACKETS.sub(" ", text[:LONGEST_COMPARED])))
    return [part.strip() for part in parts if part.strip()]


def is_swap(short: Gist, long: Gist) -> bool:
    """Whether each has words of its own between the same two neighbours."""
    return bool(_holes(short, long) & _holes(long, short))


def _holes(gist: Gist, other: Gist) -> set[tuple[str, str]]:
    shared = [(-1, "^"), *((at, unit) for at, unit in enumerate(gist.units) if unit in other.bag)]
    edges = pairwise([*shared, (len(gist.units), "$")])
    return {(before, after) for (start, before), (end, after) in edges if end - start > 1}


def _is_substitution(short: Gist, long: Gist) -> bool:
    """Whether each has words of its own next to the same neighbour."""
    return bool(_gaps(short, long) & _gaps(long, short))


def _gaps(gist: Gist, other: Gist) -> set[tuple[str, str]]:
    gaps = set()
    for before, after in pairwise(["^", *gist.units, "$"]):
        before_shared, after_shared = (unit in other.bag or unit in ("^", "$") for unit in (before, after))
        if before_shared != after_shared:
            gaps.add(("after", before) if before_shared else ("before", after))
    return gaps


def rewording(old: Gist, new: Gist) -> float:
    """Like `likeness`, but lenient: one line has just taken the other's place, which says much by itself."""
    if numbers_differ(old, new) and (len(old.numbers) == 1 or old.numbers.isdisjoint(new.numbers)):
        return 0.0
    shares = old.share_in(new), new.share_in(old)
    typo = fuzz.ratio(old.key, new.key) / 100
    reworded = min(shares) >= 0.65 or (max(shares) >= 0.8 and min(shares) >= 0.3)
    return max(sum(shares) / 2, typo) if reworded or typo >= 0.85 else 0.0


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
        """The latest with the same words, then those that share the most of its rarest terms."""
        known = sorted((len(self._postings[term]), term) for term in gist.terms if term in self._postings)
        votes = defaultdict[T, float](float)
        for size, term in known[:_TERMS_TRIED]:
            for value in self._latest(term):
                votes[value] += 1 / size
        best = sorted(votes, key=votes.__getitem__, reverse=True)[:limit]
        return list(dict.fromkeys([*self._latest(f"={gist.key}"), *best]))

    def _latest(self, term: str) -> list[T]:
        return list(islice(reversed(self._postings.get(term, {})), _CANDIDATES_PER_TERM))
