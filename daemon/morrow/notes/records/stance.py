"""Works out what a decision is for and what it is against, so that two can be compared."""

from dataclasses import dataclass

from morrow.notes.text.clauses import clauses
from morrow.notes.text.english import stem
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import LONGEST_COMPARED, Gist, Gists, numbers_differ, similarity
from morrow.notes.text.vocabulary import Vocabulary

_TURNS = ("stops", "resumes", "changes", "in_favour", "choosing")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MOSTLY = 0.75


@dataclass(frozen=True)
class Stance:
    keeps: Gist  # what it chooses, with what that is for
    stops: Gist
    changes: bool  # it says that something was otherwise before
    resumes: bool
    values: frozenset[str]  # the numbers and weekdays in what it keeps


class Stances:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._gists = Gists(vocabulary)
        self._turns = vocabulary.matcher(*(f"records.{name}" for name in _TURNS))
        self._weekdays = frozenset(map(stem, _WEEKDAYS)) | frozenset("一二三四五六七八九十")

    def __call__(self, text: str) -> Stance:
        sides: dict[bool, list[str]] = {False: [], True: []}
        keys: set[str] = set()
        for clause in clauses(fold(text[:LONGEST_COMPARED])):
            stopping, at = False, 0
            for hit in self._turns.finditer(clause):
                said = clause[at : hit.start]
                sides[stopping].append(said)
                goes_on = stopping and ("records.choosing" in hit.keys or not said.strip())
                stopping, at = goes_on or "records.stops" in hit.keys, hit.end
                keys |= hit.keys
            sides[stopping].append(clause[at:])
        keeps, stops = (self._gists(" ".join(sides[side])) for side in (False, True))
        values = keeps.numbers | (keeps.bag & self._weekdays)
        return Stance(keeps, stops, "records.changes" in keys, "records.resumes" in keys, values)


def agree(one: Stance, other: Stance) -> bool:
    if undoes(one, other) or undoes(other, one) or (one.values and other.values and one.values != other.values):
        return False
    if one.keeps.bag and other.keeps.bag:
        stop_alike = not (one.stops.bag and other.stops.bag) or similarity(one.stops, other.stops) > 0
        return stop_alike and similarity(one.keeps, other.keeps) > 0
    return bool(one.stops.bag and other.stops.bag) and similarity(one.stops, other.stops) > 0


def undoes(later: Stance, earlier: Stance) -> bool:
    if _is_named(later.stops, earlier.keeps, later.keeps) and not _is_within(later.stops, earlier.stops):
        return True
    if _is_within(earlier.stops, later.keeps) and not _is_within(earlier.stops, later.stops):
        return later.resumes or later.keeps.share_in(earlier.stops) >= _MOSTLY
    new, old = later.keeps, earlier.keeps
    if not (new.bag - old.bag and old.bag - new.bag):
        return False
    if later.values and earlier.values and (rest := new.bag - later.values) and rest == old.bag - earlier.values:
        # A changed number may name another thing (room 12, room 14); a changed weekday does not.
        return later.changes or not numbers_differ(new, old)
    shared = new.weight * new.share_in(old)
    is_same_subject = new.units[:1] == old.units[:1] and bool(new.terms & old.terms)
    return later.changes and is_same_subject and shared >= 1 and min(new.share_in(old), old.share_in(new)) >= 0.4


def _is_within(part: Gist, whole: Gist) -> bool:
    return bool(part.terms & whole.terms) and part.share_in(whole) >= _MOSTLY and not numbers_differ(part, whole)


def _is_named(stopped: Gist, chosen: Gist, instead: Gist) -> bool:
    """Return whether what is stopped is what was chosen, rather than a word that happens to be in it."""
    return _is_within(stopped, chosen) and chosen.share_in(stopped) + chosen.share_in(instead) >= 0.5
