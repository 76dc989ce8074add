"""Whether a line that states a commitment states one that is known."""

import re

from morrow.model import Kind, Mark, Mention
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gists, clauses, headline, likeness, numbers_differ, restatement
from morrow.notes.text.vocabulary import Vocabulary
from morrow.notes.threads.candidate import Candidate, is_project
from morrow.notes.threads.completion import Endings
from morrow.notes.threads.thread import Trace, subject
from morrow.notes.threads.waits import FRAME, Waits, strangers

LOOSELY = 0.3  # a line that fits no better than this must fit one item alone
_AMOUNT = re.compile(r"[$€£¥][\d,.]+|[\d,.]+[万元块]+")  # news of a thing, and no other thing


class Sameness:
    def __init__(self, vocabulary: Vocabulary, gists: Gists) -> None:
        self._vocabulary, self._gists = vocabulary, gists
        self._waits, self._endings = Waits(vocabulary, gists), Endings(vocabulary, gists)

    def fit(self, candidate: Candidate, trace: Trace) -> float:
        if _is_another(candidate, trace):
            return 0
        mention, other = trace.mention, candidate.latest.mention
        gist, wordings = self._gists(subject(mention)), [self._gists(each) for each in candidate.wordings]
        fit = max(likeness(gist, wording) for wording in wordings)
        # What comes after an end is something new.
        if fit == 1 or (candidate.closed_on and trace.is_open):
            return fit if fit == 1 else 0
        # A project is named in many lines that are only steps of it.
        if is_project(trace) or candidate.is_project:
            return self._new_date(candidate, trace)
        if not trace.is_open:
            is_one_wait = mention.kind is other.kind is Kind.WAITING
            return fit if is_one_wait or (fit and self._finishes(candidate, mention)) else 0
        if not fit and _is_said_again(mention, other):
            fit = max(restatement(gist, wording) for wording in wordings) or self._headlines(mention, other)
        if not fit and mention.kind is other.kind is Kind.WAITING and not _is_one_list_of_tasks(candidate, trace):
            fit = self._waits.same(mention, other)
        return fit or self._new_date(candidate, trace)

    def _finishes(self, candidate: Candidate, ticked: Mention) -> bool:
        """A ticked line may be the task in fewer or more words, but not a step towards it."""
        opening = self._gists(subject(ticked)).units[:1]
        return any(
            (opening == self._gists(wording).units[:1] and not self._endings.leaves_out(ticked, wording))
            or self._endings.fit(ticked, wording)
            for wording in candidate.wordings
        )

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

    def _new_date(self, candidate: Candidate, trace: Trace) -> float:
        """`The artwork slips to Monday`: it names the item, and nothing else, and says that its day has changed.

        From the person awaited, naming a day says as much.
        """
        mention, known = trace.mention, (candidate.home or candidate.latest).mention
        if not (trace.hard_due and trace.is_open and mention.dated):
            return 0
        is_their_word = bool(known.who and mention.who) and mention.kind is known.kind is Kind.WAITING
        if not (trace.moves or is_their_word):
            return 0
        who = known.who or mention.who
        if known.who and not (mention.who or fold(known.who) in fold(mention.text)):
            return 0
        topic = self._waits.topic(headline(subject(known)), who)
        asides: tuple[str, ...] = ("matching.hearsay", "matching.milestones", "cues.moved", "matching.anew")
        asides += (*FRAME, "grammar.arrives", "grammar.before_arriving", "cues.will") if is_their_word else ()
        for clause in clauses(subject(mention)):
            said = self._waits.topic(_AMOUNT.sub(" ", clause), who, *asides)
            if said.terms & topic.terms and topic.units[-1] in said.bag and not numbers_differ(said, topic):
                return LOOSELY if said.bag <= topic.bag else 0
        return 0


def _is_another(candidate: Candidate, trace: Trace) -> bool:
    """Whatever their words are."""
    mention, other = trace.mention, candidate.latest.mention
    if (mention.path, mention.list_line or mention.line) in candidate.lists or strangers(mention.who, other.who):
        return True
    if mention.kind is not other.kind and trace.is_open and Kind.WATCH in (mention.kind, other.kind):
        return True
    if trace.hard_due and trace.hard_due != candidate.due and not _may_move_due(candidate, trace):
        return True
    return not trace.is_open and mention.path == other.path and mention.line < other.line and not candidate.closed_on


def _may_move_due(candidate: Candidate, trace: Trace) -> bool:
    """Whether a line with another deadline is this commitment with a new date, rather than one more of its sort."""
    if candidate.closed_on or trace.mention.recurrence or candidate.latest.mention.recurrence:
        return False
    return candidate.due is None or (trace.is_open and not _is_one_list_of_tasks(candidate, trace))


def _is_one_list_of_tasks(candidate: Candidate, trace: Trace) -> bool:
    return trace.is_home and candidate.latest.is_home and trace.mention.path == candidate.latest.mention.path


def _is_said_again(mention: Mention, other: Mention) -> bool:
    """Whether the two are so placed that a looser likeness will do: in one day's note, or waits on one person."""
    if not (mention.dated and other.dated) or mention.mark is not Mark.OPEN:
        return False
    is_one_day = (mention.path, mention.written) == (other.path, other.written)
    return is_one_day or bool(mention.who and other.who)
