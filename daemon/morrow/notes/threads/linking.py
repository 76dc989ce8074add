"""Finds the thread that a new line belongs to, or starts one."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from datetime import date

from morrow.model import Kind, Mark, Nature, Role
from morrow.notes.text.similarity import Gist, Gists, Index
from morrow.notes.text.vocabulary import Vocabulary
from morrow.notes.threads.endings import IN_FULL, Endings, parts_of
from morrow.notes.threads.identity import LOOSELY, Candidate, Identity, strangers
from morrow.notes.threads.thread import Thread, Trace, as_chase, subject

_LETTERS, _DIGITS = "abcdefghjkmnpqrstuvwxyz", "23456789"
_ECHO_DAYS = 14  # for this long after an item's end, a report may still be telling of that
_HINTS_KEPT = 3
_FAR_OFF_DAYS = 14  # an item due later than this is closed only by its full name

Fits = dict[Candidate, float]


class Linker:
    def __init__(self, threads: Iterable[Thread], ids: set[str], vocabulary: Vocabulary, gists: Gists) -> None:
        self._ids, self._gists = ids, gists
        self._index: Index[Candidate] = Index()
        self._endings, self._answers = Endings(vocabulary, gists), vocabulary.matcher("cues.answered")
        self._identity = Identity(vocabulary, gists, self._endings)
        self._twins = Counter[str]()
        self._last_found: tuple[Trace | None, list[Candidate]] = None, []
        for thread in sorted(threads, key=lambda thread: max(trace.day for trace in thread.traces)):
            present = (trace for trace in thread.traces if not trace.gone and thread.heeds(trace))
            traces = sorted(present, key=lambda trace: trace.order)
            if first := next((trace for trace in traces if trace.commits), None):
                candidate = Candidate(thread, first)
                self._endings.overlaps.count(self._gist(first), first.day)
                for trace in traces:
                    self._absorb(candidate, trace)

    def place(self, trace: Trace, among: set[Thread] | None = None) -> Thread | None:
        """Add the trace to its thread and return that, or None for a report or chase about no known commitment."""
        near = self._near(trace)
        reminds = trace.reminds and (trace.mention.kind is Kind.WAITING or trace.mention.mark is Mark.DONE)
        chased = {each: fit for each in near if reminds and (fit := self._reported(each, trace, is_chase=True))}
        score = self._identity.fit if trace.commits else self._reported
        fits = chased or {each: fit for each in near if (fit := score(each, trace))}
        candidate = self._choose(fits, trace) if fits else None
        if candidate is None:
            self._endings.overlaps.count(self._gist(trace), trace.day)
            candidate = Candidate(Thread(self._new_id(self._gist(trace).key), []), trace) if trace.commits else None
        if candidate is None or (candidate.closed_on and not trace.commits):
            return None
        if among is not None and candidate.thread not in among:
            return None
        if candidate in chased:
            trace.mention = as_chase(trace.mention)
        candidate.thread.traces.append(trace)
        if candidate.thread.heeds(trace):
            self._absorb(candidate, trace)
        return candidate.thread

    def hint(self, trace: Trace, among: set[Thread] | None = None) -> list[Thread]:
        """Note a closing line on each open thread that it may have ended, and return those threads."""
        # `Tom replied: the tax must be paid by May` states a task, and may end a wait too.
        opening = parts_of(trace.mention.text)[:1] if trace.is_open else []
        is_end = not trace.is_open or (trace.mention.dated and any(map(self._answers.search, opening)))
        if not is_end or trace.is_news or trace.guessed or trace.is_archived or among == set():
            return []
        threads = [c.thread for c in self._near(trace) if (not among or c.thread in among) and self._may_end(c, trace)]
        for thread in threads:
            others = [hint for hint in thread.hints if hint.order != trace.order]
            thread.hints = sorted([*others, trace], key=lambda hint: hint.order)[-_HINTS_KEPT:]
        return threads

    def _near(self, trace: Trace) -> list[Candidate]:
        """Return the few threads that are worth comparing. `place` and `hint` ask in turn for the same line."""
        if self._last_found[0] is not trace:
            found = self._index.candidates(self._terms(trace))
            near = [each for each in found if each.is_within_reach(trace)]
            self._last_found = trace, [each for each in near if trace.commits or self._could_tell_of(each, trace)]
        return self._last_found[1]

    def _could_tell_of(self, candidate: Candidate, trace: Trace) -> bool:
        """Rule out cheaply the many reports that share only a word or so with a longer task."""
        known, line = candidate.latest.mention, self._gists(subject(trace.mention))
        if known.kind is Kind.WAITING or known.nature is not Nature.TASK or trace.mention.mark is not Mark.DONE:
            return True
        names = (self._gists(part) for wording in candidate.wordings for part in (wording, *parts_of(wording)[:1]))
        return any(name.share_in(line) >= 0.4 or len(name.terms & line.terms) > 1 for name in names)

    def _may_end(self, candidate: Candidate, trace: Trace) -> bool:
        report, known = trace.mention, candidate.latest.mention
        if candidate.closed_on or trace.order <= candidate.latest.order:
            return False
        # In one note, a line that stands above the item is later only if morrow saw it come.
        if report.path == known.path and report.line < known.line and trace.seen <= candidate.latest.seen:
            return False
        if known.recurrence or strangers(known.who, report.who) or self._identity.is_sibling(candidate, trace):
            return False
        if report.mark is Mark.DONE and (candidate.is_project or _is_far_off(candidate, trace.day)):
            return False
        is_lasting = candidate.home or candidate.latest.is_lasting
        if not is_lasting and (trace.day - candidate.active_until).days > _ECHO_DAYS:
            return False
        wording = subject((candidate.home or candidate.latest).mention)
        return (known.kind is Kind.WAITING or not trace.is_open) and self._endings.may_end(report, known, wording)

    def _terms(self, trace: Trace) -> Gist:
        """Return what the index finds a line by, which takes in the subject that its title adds."""
        gist, title = self._gist(trace), trace.mention.title
        return Gist(gist.key, (*gist.units, *self._gists(title).units)) if title else gist

    def _gist(self, trace: Trace) -> Gist:
        return self._gists(f"{trace.mention.who or ''} {subject(trace.mention)}")

    def _absorb(self, candidate: Candidate, trace: Trace) -> None:
        candidate.absorb(trace)
        if trace.commits:
            self._index.add(self._terms(trace), candidate)

    def _choose(self, fits: Fits, trace: Trace) -> Candidate | None:
        best = max(fits, key=lambda each: (fits[each], not each.closed_on))
        if trace.mention.role is Role.CHASE:
            return best
        if trace.is_open:
            return best if fits[best] > LOOSELY or len(fits) == 1 else None
        name = self._gist(best.latest).bag
        twins = [each for each in fits if self._gist(each.latest).bag == name]
        rivals = [fit for each, fit in fits.items() if each not in twins]
        is_in_part = fits[best] < IN_FULL and not trace.commits
        if rivals and (is_in_part or max(rivals) == fits[best]):
            return None
        meant = min(twins, key=lambda each: _remoteness(each, trace.day))
        return None if is_in_part and _is_far_off(meant, trace.day) else meant

    def _reported(self, candidate: Candidate, trace: Trace, *, is_chase: bool = False) -> float:
        report, known = trace.mention, candidate.latest.mention
        if candidate.closed_on:
            if (
                trace.is_open
                or is_chase
                or (trace.day - max(candidate.closed_on, candidate.active_until)).days > _ECHO_DAYS
            ):
                return 0
        elif trace.order < candidate.latest.order:
            return 0
        is_wait = known.kind is Kind.WAITING
        if strangers(known.who, report.who) or (known.recurrence and not is_wait):
            return 0
        if is_chase or report.role is Role.CHASE:
            return max(self._identity.chased(report, known, each) for each in candidate.wordings) if is_wait else 0
        if trace.is_open:
            return self._identity.delayed(candidate, trace)
        fit = max(self._endings.fit(report, known, wording) for wording in candidate.wordings)
        return 0 if fit < 1 and candidate.is_project else fit

    def _new_id(self, key: str) -> str:
        """Make an id from the words, so that a copy of the workspace gets the same. Its digit makes it no word."""
        attempts = 0
        while True:
            self._twins[key] += 1
            attempts += 1
            digest = hashlib.sha256(f"{key} {self._twins[key]}".encode()).digest()
            alphabets = [_LETTERS, _DIGITS, *[_LETTERS + _DIGITS] * (2 if attempts < 4 else 4)]
            id_ = "".join(alphabet[byte % len(alphabet)] for alphabet, byte in zip(alphabets, digest, strict=False))
            if id_ not in self._ids:
                self._ids.add(id_)
                return id_


def _is_far_off(candidate: Candidate, day: date) -> bool:
    is_distant = candidate.due is not None and (candidate.due - day).days > _FAR_OFF_DAYS
    return is_distant and candidate.latest.mention.kind is not Kind.WAITING


def _remoteness(twin: Candidate, day: date) -> tuple[int, bool]:
    """Return a sort key for items of the same words: a line tells of the nearest, even if that is closed."""
    if twin.closed_on:
        return abs((day - twin.closed_on).days), False
    return max((twin.due - day).days, 0) if twin.due else 1, True
