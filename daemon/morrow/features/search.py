"""Finds the few lines that answer a question."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, partial
from heapq import heapify, heappop, heappush
from itertools import islice
from typing import Self

from morrow.errors import MorrowError
from morrow.features.context import Context
from morrow.features.refresh.verdicts import memory_verdicts
from morrow.model import NoteKind
from morrow.notes.records.corrections import Facts
from morrow.notes.search.passages import asides_in, day_in, lines_of, passage_at, rows_of
from morrow.notes.search.periods import find_periods
from morrow.notes.search.query import Query, Term, read_query
from morrow.notes.search.ranking import Candidate, Ranked, rank
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary
from morrow.store.search_index import Index, Indexed, consult
from morrow.translation import tr

_IN_PERIOD = 1.5  # what a note of the time that was asked about gains
_RAW_RECORD = 0.8  # what was distilled comes before the chat that led to it
_INSTRUCTIONS = 0.4  # the agent has them already, and their examples are nobody's facts
_ASIDE = 0.2  # a template's comment, or a line of morrow's own
_FURTHER_PASSAGE = 0.8  # of the same note
_OPENING = 4000  # characters that show what kind a note is
_BEYOND = 10  # hits past the limit, among which a correction may stand
_MOST_COMPARED = 30
_MOST_POSTINGS = 400_000


@dataclass(frozen=True)
class Hit:
    path: str
    line: int
    end: int
    text: str
    score: float
    heading: str
    date: date | None
    kind: str

    def holds(self, path: str, line: int) -> bool:
        return path == self.path and self.line <= line <= self.end


@dataclass(frozen=True)
class Hits:
    hits: list[Hit]  # best first, masked

    def as_json(self) -> dict[str, object]:
        return {"hits": self.hits}


@dataclass(frozen=True)
class Scope:
    """Which notes are searched, and for how many passages."""

    limit: int
    first: date
    last: date
    only_dated: bool
    kinds: Collection[str]

    @classmethod
    def read(cls, ctx: Context, limit: int, since: str | None, until: str | None, kinds: Collection[str]) -> Self:
        """Return the scope.

        `since` and `until` are days or periods in words. With either, only dated notes are searched.
        """
        first, last = _bounds(ctx, since)[0], _bounds(ctx, until)[1]
        if first > last:
            raise MorrowError(
                tr("The range begins on {first}, after its end on {last}. Swap the two dates.", first=first, last=last)
            )
        last = min(last, ctx.clock.now().date()) if ctx.clock.pinned else last
        return cls(limit, first, last, bool(since or until), kinds)

    def holds(self, note: Indexed) -> bool:
        in_range = self.first <= note.day <= self.last if note.day else not self.only_dated
        return in_range and (not self.kinds or note.kind in self.kinds)


def search(ctx: Context, text: str, scope: Scope) -> Hits:
    query = read_query(text, ctx.vocabulary, ctx.clock.now().date())

    def ask(index: Index) -> list[Hit]:
        notes = {number: note for number, note in index.notes().items() if scope.holds(note)}
        return list(islice(_hits(index, query, notes, scope.limit), scope.limit + _BEYOND))

    hits = consult(ctx.workspace, partial(_true_kind, ctx.vocabulary), ask)
    return Hits(_corrections_first(ctx, hits)[: scope.limit])


def _corrections_first(ctx: Context, hits: list[Hit]) -> list[Hit]:
    """Put each of the first hits that changes a fact above the earlier hit that states it."""
    facts, hits = Facts(ctx.vocabulary), list(hits)
    replaced = [(it, it.replaces) for it in memory_verdicts(ctx) if it.replaces]

    def corrects(new: Hit, changes: list[str], old: Hit) -> bool:
        if any(new.holds(it.path, it.line) and old.holds(place.path, place.line) for it, place in replaced):
            return True
        is_later = new.date is not None and (old.date or date.min) < new.date
        lines = old.text.split("\n") if is_later else []
        return any(facts.corrected(line, change, old.heading) for change in changes for line in lines)

    for place, hit in enumerate(hits[:_MOST_COMPARED]):
        changes = list(filter(facts.tells_of_a_change, hit.text.split("\n")))
        if (above := next((at for at in range(place) if corrects(hit, changes, hits[at])), None)) is not None:
            hits.insert(above, replace(hits.pop(place), score=hits[above].score))
    return hits


def _bounds(ctx: Context, words: str | None) -> tuple[date, date]:
    if not words:
        return date.min, date.max
    periods = find_periods(fold(words[:200]), ctx.vocabulary, ctx.clock.now().date())
    if len(periods) != 1:
        raise MorrowError(
            tr("{words!r} is not one day or period. Write it as 2026-03-01, March or last week.", words=words[:60])
        )
    return periods[0].first, periods[0].last


def _true_kind(vocabulary: Vocabulary, kind: NoteKind, text: str) -> NoteKind:
    if kind is NoteKind.DAILY and not any(map(str.isalpha, text[:_OPENING].lstrip().partition("\n")[0])):
        return kind
    from morrow.notes.items.note_kind import kind_by_content
    from morrow.notes.markdown.outline import read_outline

    return kind_by_content(kind, read_outline(text[:_OPENING]), vocabulary)


def _hits(index: Index, query: Query, notes: dict[int, Indexed], limit: int) -> Iterator[Hit]:
    candidates = {number: Candidate(note.rows, note.size, _boost(note, query)) for number, note in notes.items()}
    ranked = rank(_postings(index, query), candidates, limit)
    if query.only_a_time:
        undated = (one for one in ranked if not notes[one.note].day)
        ranked = [*_openings(index, query, notes, limit, 1 + max((one.score for one in ranked), default=0)), *undated]
    lines = cache(lambda note: lines_of(index.text(note)))
    asides = cache(lambda note: asides_in(index.text(note)))
    words = [term.text for term in sorted(query.terms, key=lambda term: (-term.weight, -len(term.text)))]
    taken, given = defaultdict[int, set[int]](set), Counter[int]()
    queue = [(-one.score, place) for place, one in enumerate(ranked)]
    heapify(queue)
    while queue:
        cost, place = heappop(queue)
        score, number, line = ranked[place]
        if line in taken[number]:
            continue
        is_aside = line in asides(number)
        worth = score * _FURTHER_PASSAGE ** min(given[number], 4) * (_ASIDE if is_aside else 1)
        if worth < -cost:
            heappush(queue, (-worth, place))
            continue
        beyond = taken[number] if is_aside else taken[number] | asides(number)
        note, passage = notes[number], passage_at(lines(number), line, beyond, words)
        taken[number].update(range(passage.line, passage.end + 1))
        given[number] += 1
        yield Hit(
            note.path, *passage[:3], round(-cost, 3), passage.heading, note.day or day_in(passage.heading), note.kind
        )


def _postings(index: Index, query: Query) -> list[tuple[Term, list[int]]]:
    """Return the lines that hold each term, the weightiest term first, until a long question has cost enough."""
    postings, seen, room = [], set(), _MOST_POSTINGS
    for term in sorted(query.terms, key=lambda term: -term.weight):
        keys = index.keys(term.match) if room > 0 else []
        room -= len(keys)
        # Two forms of one word find the same lines, and count once.
        if keys and (identity := (term.text[:3], term.finds, hash(tuple(keys)))) not in seen:
            seen.add(identity)
            postings.append((term, keys))
    return postings


def _fit(note: Indexed, query: Query) -> float:
    return max((period.fit(note.day) for period in query.periods if note.day), default=0.0)


def _boost(note: Indexed, query: Query) -> float:
    boost = _RAW_RECORD if note.kind in (NoteKind.TRANSCRIPT, NoteKind.GENERATED) else 1.0
    if note.kind == NoteKind.PROFILE and not note.path.lower().endswith("user.md"):
        boost = _INSTRUCTIONS
    return boost * (1 + _IN_PERIOD * _fit(note, query)) if query.periods else boost


def _openings(index: Index, query: Query, notes: dict[int, Indexed], limit: int, score: float) -> Iterator[Ranked]:
    """Yield the notes of the time that a question names, the latest first, when it names nothing else."""
    dated = [(note.day, number) for number, note in notes.items() if note.day and _fit(note, query) == 1]
    for _, number in sorted(dated, reverse=True)[:limit]:
        body = (row.line for row in rows_of("", index.text(number)) if not row.is_heading)
        yield from (Ranked(score, number, line) for line in islice(body, limit * 5))
