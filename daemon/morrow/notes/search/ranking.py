"""Works out which lines answer a question best.

A line scores for the terms in it, less for those in the lines around it and in its heading, and for its whole note's
BM25 score. The index only has to say which lines hold each term.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest
from math import log
from typing import NamedTuple

from morrow.notes.search.query import Term

# A line's key in the index says all that ranking needs: note, line, whether it is a heading, and its size.
_SIZE_BITS = 8
_LINE_SHIFT = _SIZE_BITS + 1
NOTE_SHIFT = _LINE_SHIFT + 23
_SIZE_MASK = (1 << _SIZE_BITS) - 1
_LINE_MASK = (1 << NOTE_SHIFT - _LINE_SHIFT) - 1

_NEAR = ((0, 1.0), (1, 0.8), (-1, 0.6), (2, 0.5), (-2, 0.4))  # what a term is worth so many lines away
_UNDER_HEADING = (*_NEAR[:1], *((below, 0.6) for below in range(1, 9)))
_LINE_LENGTH = 0.5  # BM25's b
_NOTE_LENGTH = 0.75
_SATURATION = 1.5  # BM25's k1
_NOTE_SHARE = 1.3
_FEWEST_NOTES = 60  # looked at line by line


def key_of(note: int, line: int, *, is_heading: bool, size: int) -> int:
    return note << NOTE_SHIFT | line << _LINE_SHIFT | is_heading << _SIZE_BITS | min(size, _SIZE_MASK)


class Candidate(NamedTuple):
    """A note that may be found."""

    rows: int
    size: int
    boost: float


class Ranked(NamedTuple):
    score: float
    note: int
    line: int


@dataclass(frozen=True)
class _Found:
    term: Term
    worth: float
    keys: dict[int, list[int]]  # by note


def rank(postings: Sequence[tuple[Term, Sequence[int]]], notes: Mapping[int, Candidate], wanted: int) -> list[Ranked]:
    """Return the lines with a term, best first, from enough of the best notes to give `wanted` passages."""
    rows, size = sum(note.rows for note in notes.values()), sum(note.size for note in notes.values())
    if not size:
        return []
    found = [_gather(term, keys, notes, rows) for term, keys in postings]
    note_scores = _note_scores(found, notes, size / len(notes))
    promise = Counter[int]()
    for one in found:
        promise.update(dict.fromkeys(one.keys, one.worth))
    findable = set[int]().union(*(one.keys for one in found if one.term.finds))
    best = nlargest(
        max(_FEWEST_NOTES, 2 * wanted),
        findable,
        key=lambda note: ((promise[note] + note_scores[note]) * notes[note].boost, note),
    )
    ranked = [
        Ranked((score + _NOTE_SHARE * note_scores[note]) * notes[note].boost, note, line)
        for note in best
        for line, score in _line_scores(found, note, size / rows).items()
    ]
    return sorted(ranked, key=lambda one: (-one.score, -one.note, one.line))


def _rarity(among: int, having: int) -> float:
    return log(1 + (among - having + 0.5) / (having + 0.5))


def _gather(term: Term, keys: Sequence[int], notes: Mapping[int, Candidate], rows: int) -> _Found:
    by_note = defaultdict(list)
    for key in keys:
        by_note[key >> NOTE_SHIFT].append(key)
    kept = {note: own for note, own in by_note.items() if note in notes}
    return _Found(term, term.weight * _rarity(rows, sum(map(len, kept.values()))), kept)


def _note_scores(found: list[_Found], notes: Mapping[int, Candidate], usual_size: float) -> dict[int, float]:
    scores = defaultdict[int, float](float)
    for one in found:
        worth = one.term.weight * _rarity(len(notes), len(one.keys)) * (_SATURATION + 1)
        for note, keys in one.keys.items():
            length = 1 - _NOTE_LENGTH + _NOTE_LENGTH * notes[note].size / usual_size
            scores[note] += worth * len(keys) / (len(keys) + _SATURATION * length)
    return scores


def _line_scores(found: list[_Found], note: int, usual_size: float) -> dict[int, float]:
    scores = defaultdict[int, float](float)
    finding = set()
    for one in found:
        shares: dict[int, float] = {}
        for key in one.keys.get(note, ()):
            line, length = key >> _LINE_SHIFT & _LINE_MASK, (key & _SIZE_MASK) / usual_size
            own = (_SATURATION + 1) / (1 + _SATURATION * (1 - _LINE_LENGTH + _LINE_LENGTH * length))
            for away, share in _UNDER_HEADING if key >> _SIZE_BITS & 1 else _NEAR:
                shares[line + away] = max(shares.get(line + away, 0), own * share)
            if one.term.finds:
                finding.add(line)
        for line, share in shares.items():
            scores[line] += one.worth * share
    return {line: scores[line] for line in finding}
