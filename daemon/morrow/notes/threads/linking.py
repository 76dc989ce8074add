"""Finds the thread that a new line belongs to, or starts one."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from morrow.model import Kind, Mark, Mention, NoteKind, Role
from morrow.notes.folding import fold
from morrow.notes.matching import Gist, Gists, Index, headline, likeness, numbers_differ, restatement
from morrow.notes.threads.thread import LINK_DAYS, Thread, Trace, subject
from morrow.notes.vocabulary import Vocabulary

_LETTERS, _DIGITS = "abcdefghjkmnpqrstuvwxyz", "23456789"
_WORDINGS_KEPT = 4


@dataclass(eq=False)
class _Candidate:
    """What linking needs of a thread, kept up to date so that a long thread costs no more than a short one."""

    thread: Thread
    latest: Trace  # its latest commitment
    closed: bool = False
    home: Trace | None = None
    due: date | None = None
    last_day: date = date.min
    lists: set[tuple[str, int]] = field(default_factory=set)
    wordings: dict[Gist, None] = field(default_factory=dict)


class Linker:
    def __init__(self, threads: Iterable[Thread], ids: set[str], vocabulary: Vocabulary, gists: Gists) -> None:
        self._ids = ids
        self._gists = gists
        self._cues = vocabulary.matcher("matching.arrivals", "matching.departures")
        self._index: Index[_Candidate] = Index()
        self._twins = Counter[str]()
        for thread in sorted(threads, key=lambda thread: max(trace.day for trace in thread.traces)):
            traces = sorted((trace for trace in thread.traces if not trace.gone), key=lambda trace: trace.order)
            if first := next((trace for trace in traces if trace.commits and thread.heeds(trace)), None):
                candidate = _Candidate(thread, first)
                for trace in traces:
                    self._absorb(candidate, trace)

    def place(self, trace: Trace, *, among: set[Thread] | None = None) -> Thread | None:
        """Add the trace to its thread. None for a report or chase that is about no known commitment."""
        score = self._same_commitment if trace.commits else self._reported
        gist = self._gists(f"{trace.mention.who or ''} {subject(trace.mention)}")
        scored = [
            (fit, not candidate.closed, candidate)
            for candidate in self._index.candidates(gist)
            if among is None or candidate.thread in among
            if self._is_near(candidate, trace) and (fit := score(candidate, trace))
        ]
        if scored:
            candidate = max(scored, key=lambda entry: entry[:2])[2]
        elif trace.commits:
            candidate = _Candidate(Thread(self._new_id(gist.key), []), trace)
        else:
            return None
        candidate.thread.traces.append(trace)
        self._absorb(candidate, trace)
        return candidate.thread

    def _absorb(self, candidate: _Candidate, trace: Trace) -> None:
        if not candidate.thread.heeds(trace):
            return
        mention = trace.mention
        candidate.last_day = max(candidate.last_day, trace.day, mention.due or trace.day)
        if trace.order >= candidate.latest.order and mention.role is not Role.CHASE:
            candidate.closed = not trace.is_open
        if not trace.commits:
            return
        if trace.order >= candidate.latest.order:
            candidate.latest, candidate.due = trace, trace.hard_due or candidate.due
        if trace.is_home:
            candidate.home = trace
        candidate.lists.add((mention.path, mention.list_line or mention.line))
        candidate.wordings[self._gists(subject(mention))] = None
        if len(candidate.wordings) > _WORDINGS_KEPT:
            del candidate.wordings[list(candidate.wordings)[1]]
        self._index.add(self._gists(f"{mention.who or ''} {subject(mention)}"), candidate)

    def _is_near(self, candidate: _Candidate, trace: Trace) -> bool:
        never_ages = not candidate.latest.mention.dated or (candidate.home and not candidate.home.mention.dated)
        return bool(never_ages and not candidate.closed) or (trace.day - candidate.last_day).days <= LINK_DAYS

    def _same_commitment(self, candidate: _Candidate, trace: Trace) -> float:
        mention, other = trace.mention, candidate.latest.mention
        if (mention.path, mention.list_line or mention.line) in candidate.lists or _strangers(mention.who, other.who):
            return 0
        if mention.kind is not other.kind and trace.is_open and Kind.WATCH in (mention.kind, other.kind):
            return 0
        if trace.hard_due and trace.hard_due != candidate.due and not _may_move_due(candidate, trace):
            return 0
        if not trace.is_open and mention.path == other.path and mention.line < other.line and not candidate.closed:
            return 0
        gist = self._gists(subject(mention))
        fit = max(likeness(gist, wording) for wording in candidate.wordings)
        if not fit and _is_said_again(mention, other):
            fit = max(restatement(gist, wording) for wording in candidate.wordings) or self._headlines(mention, other)
        # A project is named in many lines that are only steps of it. And what comes after an end is something new.
        is_project = _is_project(trace) or (candidate.home and _is_project(candidate.home))
        return fit if fit == 1 or not (is_project or (candidate.closed and trace.is_open)) else 0

    def _headlines(self, mention: Mention, other: Mention) -> float:
        """Lines that differ in their remarks. Two short ones, `(Ann)` and `(Bo)`, are what tells the lines apart."""
        if "box" in mention.spans and "box" in other.spans:
            return 0
        lines = [self._gists(subject(each)) for each in (mention, other)]
        heads = [self._gists(headline(subject(each))) for each in (mention, other)]
        remarks = [line.weight - head.weight for line, head in zip(lines, heads, strict=True)]
        if min(head.weight for head in heads) < 2 or numbers_differ(*lines) or (min(remarks) and max(remarks) <= 2):
            return 0
        # "Garden shed — paint the door" and "Garden shed — order felt" only share a place.
        is_only_a_topic = min(remarks) and heads[0].bag == heads[1].bag == lines[0].bag & lines[1].bag
        return 0 if is_only_a_topic else likeness(*heads, least_share=0.5) / 2

    def _reported(self, candidate: _Candidate, trace: Trace) -> float:
        if candidate.closed or trace.order < candidate.latest.order:
            return 0
        report = self._gists(subject(trace.mention))
        if candidate.latest.mention.kind is Kind.WAITING:
            return self._about_wait(candidate, trace, report)
        if trace.mention.role is Role.CHASE or candidate.latest.mention.recurrence:
            return 0
        fit = max(
            likeness(report, wording, least_share=0.4 if report.weight >= wording.weight else 0.75)
            for wording in candidate.wordings
        )
        return 0 if fit < 1 and candidate.home and _is_project(candidate.home) else fit

    def _about_wait(self, candidate: _Candidate, trace: Trace, report: Gist) -> float:
        wait, folded = candidate.latest.mention, fold(trace.mention.text)
        if _strangers(wait.who, trace.mention.who):
            return 0
        who = fold(wait.who or "")
        named = bool(who) and (who in folded or trace.mention.who is not None)
        name = self._gists(who).bag
        topics = [Gist("", tuple(unit for unit in gist.units if unit not in name)) for gist in candidate.wordings]
        share = max((topic.share_in(report) for topic in topics if not numbers_differ(topic, report)), default=0)
        if trace.mention.role is Role.CHASE:
            return 0.1 + share if named or share >= 0.8 else 0
        cues = {key for hit in self._cues.finditer(folded) for key in hit.keys}
        if "matching.arrivals" in cues or (who and folded.startswith(who)):
            return share if share >= (0.5 if named else 0.8) and (named or topics[0].weight >= 1.5) else 0
        return 0 if cues else max(likeness(report, wording) for wording in candidate.wordings)

    def _new_id(self, key: str) -> str:
        """From the content, so that a fresh copy of the workspace gets the same. With its digit it is never a word."""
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


def _may_move_due(candidate: _Candidate, trace: Trace) -> bool:
    """Whether a line with another deadline is this commitment with a new date, rather than one more of its sort."""
    latest = candidate.latest
    if candidate.closed or trace.mention.recurrence or latest.mention.recurrence:
        return False
    if candidate.due is None:
        return True
    same_list_of_tasks = trace.is_home and latest.is_home and trace.mention.path == latest.mention.path
    return trace.is_open and not same_list_of_tasks


def _is_said_again(mention: Mention, other: Mention) -> bool:
    """Whether the two are so placed that a looser likeness will do: in one day's note, or waits on one person."""
    if not (mention.dated and other.dated) or mention.mark is not Mark.OPEN:
        return False
    is_one_day = (mention.path, mention.written) == (other.path, other.written)
    return is_one_day or bool(mention.who and other.who)


def _is_project(trace: Trace) -> bool:
    return trace.place is NoteKind.PROJECT and trace.mention.text not in trace.mention.raw


def _strangers(who: str | None, other: str | None) -> bool:
    return bool(who and other and fold(who) not in fold(other) and fold(other) not in fold(who))
