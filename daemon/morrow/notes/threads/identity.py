"""Judges whether a line that states a commitment states one that is already known."""

from dataclasses import dataclass, field
from datetime import date
from itertools import permutations, product

from morrow.model import Kind, Mark, Mention, Nature, NoteKind, Role
from morrow.notes.headings import read_title
from morrow.notes.text.clauses import headline
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Alike, Gist, Gists, is_swap, numbers_differ, similarity
from morrow.notes.text.vocabulary import Vocabulary
from morrow.notes.threads.endings import AMOUNT, Endings, is_about_party, names_party, parts_of
from morrow.notes.threads.thread import LINK_DAYS, TAKEN_UP_DAYS, Thread, Trace, subject

LOOSELY = 0.3  # a line that fits no better than this must fit one item alone

_RESTATED_LATER = 0.55  # lines of different days must be more alike than those of one note
_WORDINGS_KEPT = 4
_OWN_NAME = 4  # words; a task with fewer, such as `Send the invoice`, may stand under many subjects
# These words say how a wait stands, and not what is awaited.
_FRAME = ("cues.no_reply", "cues.reports", "cues.their_will", "grammar.inward")


@dataclass(eq=False)
class Candidate:
    """What linking needs of a thread, kept up to date so that a long thread costs no more than a short one."""

    thread: Thread
    latest: Trace  # its latest commitment
    closed_on: date | None = None
    home: Trace | None = None
    box: Trace | None = None  # its checkbox in a lasting list, or else its latest one
    due: date | None = None
    active_until: date = date.min  # its latest mention or deadline
    lists: set[tuple[str, int]] = field(default_factory=set)
    wordings: dict[str, None] = field(default_factory=dict)

    def absorb(self, trace: Trace) -> None:
        mention = trace.mention
        self.active_until = max(self.active_until, trace.day, mention.due or trace.day)
        if trace.order >= self.latest.order and not trace.is_news:
            self.closed_on = None if trace.is_open else trace.day
        if not trace.commits:
            return
        if trace.order >= self.latest.order:
            self.latest, self.due = trace, trace.hard_due or self.due
        if trace.is_home:
            self.home = trace
        if mention.boxed and not (self.box and self.box.is_lasting):
            self.box = trace
        self.lists.add((mention.path, mention.list_line or mention.line))
        self.wordings[subject(mention)] = None
        if len(self.wordings) > _WORDINGS_KEPT:
            del self.wordings[list(self.wordings)[1]]

    @property
    def is_project(self) -> bool:
        return self.home is not None and _is_project(self.home)

    def is_within_reach(self, trace: Trace) -> bool:
        # An archive holds what is over, and says nothing of what is still in the notes.
        if trace.is_archived and (self.home or self.latest.mention.path != trace.mention.path):
            return False
        apart = (trace.day - self.active_until).days
        if apart <= LINK_DAYS or self.closed_on:
            return apart <= LINK_DAYS
        never_ages = not self.latest.mention.dated or (self.home and not self.home.mention.dated)
        is_taken_up = trace.is_home and trace.is_open and trace.mention.text == self.latest.mention.text
        return bool(never_ages) or (is_taken_up and apart <= TAKEN_UP_DAYS)


def _is_project(trace: Trace) -> bool:
    return trace.place is NoteKind.PROJECT and trace.mention.text not in trace.mention.raw


def strangers(who: str | None, other: str | None) -> bool:
    return bool(who and other and not names_party(who, other) and not names_party(other, who))


class Identity:
    def __init__(self, vocabulary: Vocabulary, gists: Gists, endings: Endings) -> None:
        self._vocabulary, self._gists, self._endings, self._topic = vocabulary, gists, endings, endings.topic

    def fit(self, candidate: Candidate, trace: Trace) -> float:
        """Return 0 for another commitment, and up to 1 for this one in the same words."""
        if _stands_apart(candidate, trace) or self._is_another_box(candidate.box, trace):
            return 0
        mention, other = trace.mention, candidate.latest.mention
        gist, wordings = self._gists(subject(mention)), [self._gists(each) for each in candidate.wordings]
        fit = max(similarity(gist, wording) for wording in wordings)
        # What comes after an end is something new.
        if fit == 1 or (candidate.closed_on and trace.is_open):
            return fit if fit == 1 else 0
        # A project is named in many lines that are only steps of it.
        if _is_project(trace) or candidate.is_project:
            return self._new_date(candidate, trace)
        is_one_wait = mention.kind is other.kind is Kind.WAITING
        if not trace.is_open:
            ticked = (self._endings.is_ticked_off(mention, each) for each in candidate.wordings)
            return fit if is_one_wait or (fit and any(ticked)) else 0
        if not fit and _may_be_restated(candidate, trace):
            fit = self._restated(mention, other)
        if not fit and is_one_wait and not _is_one_list_of_tasks(candidate, trace):
            fit = self._same_wait(mention, other)
        return fit or self._new_date(candidate, trace) or self._progress(candidate, trace)

    def is_sibling(self, candidate: Candidate, trace: Trace) -> bool:
        """Return whether a closed line is plainly an item of its own beside the candidate."""
        is_in_its_list = (trace.mention.path, trace.mention.list_line) in candidate.lists
        return trace.commits and (is_in_its_list or self._is_another_box(candidate.box, trace))

    def delayed(self, candidate: Candidate, trace: Trace) -> float:
        """Judge a line that says that the item was put off, and names no day."""
        return self._named_in_passing(candidate, trace.mention, "matching.delays") if trace.delays else 0

    def chased(self, chase: Mention, wait: Mention, wording: str) -> float:
        topic, line = self._topic(wording, wait.who), self._gists(subject(chase))
        share = 0 if numbers_differ(topic, line) else topic.share_in(line)
        is_its_own = share >= 0.8 or (share and self._endings.overlaps.is_telling(wording, wait.who, chase.text))
        # A line that only has the word `reminder` may tell of anything, so its party is not enough.
        return 0.1 + share if is_its_own or (chase.role is Role.CHASE and is_about_party(chase, wait.who)) else 0

    def _is_another_box(self, box: Trace | None, trace: Trace) -> bool:
        """Return whether two checkboxes differ in their list, their date or their subject."""
        if box is None or not trace.mention.boxed:
            return False
        if box.is_lasting and trace.is_lasting:
            return True
        if box.hard_due and trace.hard_due and box.hard_due != trace.hard_due:
            # A day's note may carry a missed task over, but a task tool's date belongs to its own line.
            is_carried = box.first_day < trace.day and box.hard_due <= trace.day and "📅" not in trace.mention.raw
            return trace.is_lasting or not (trace.moves or is_carried)
        if box.mention.path != trace.mention.path or self._gists(subject(trace.mention)).weight >= _OWN_NAME:
            return False
        one, other = (self._heading_subject(each.mention) for each in (box, trace))
        return bool(one.units and other.units) and one.units != other.units

    def _heading_subject(self, mention: Mention) -> Gist:
        titles = (title for title in mention.section[::-1] if read_title(fold(title), self._vocabulary).names_a_subject)
        return Gist("", tuple(self._gists(next(titles, "")).key.split()))

    def _headlines(self, mention: Mention, other: Mention) -> float:
        """Compare lines without their remarks. Two short remarks, such as `(Ann)` and `(Bo)`, tell lines apart."""
        if mention.boxed and other.boxed:
            return 0
        lines = [self._gists(subject(each)) for each in (mention, other)]
        heads = [self._gists(headline(subject(each))) for each in (mention, other)]
        remarks = [line.weight - head.weight for line, head in zip(lines, heads, strict=True)]
        if min(head.weight for head in heads) < 2 or numbers_differ(*lines) or (min(remarks) and max(remarks) <= 2):
            return 0
        # "Garden shed — paint the door" and "Garden shed — order felt" only share a place.
        is_only_a_topic = min(remarks) and heads[0].bag == heads[1].bag == lines[0].bag & lines[1].bag
        return 0 if is_only_a_topic else similarity(heads[0], heads[1]) / 2

    def _restated(self, mention: Mention, other: Mention) -> float:
        """Compare two lines of days' notes, which tell a matter afresh each time."""
        fit = similarity(self._gists(subject(mention)), self._gists(subject(other)), Alike.RESTATED)
        is_close = mention.written == other.written or (mention.who and other.who) or fit >= _RESTATED_LATER
        fit = (fit if is_close else 0) or self._headlines(mention, other)
        return fit or self._same_trouble(mention, other) or self._same_event(mention, other)

    def _same_event(self, mention: Mention, other: Mention) -> float:
        """Compare two lines about an event on one day. They need only share its name, and not differ in their time."""
        times = {each.due_time for each in (mention, other) if each.due_time}
        if Nature.EVENT not in (mention.nature, other.nature) or not mention.due or mention.due != other.due:
            return 0
        one, two = (self._gists(next(iter(parts_of(subject(each))), "")) for each in (mention, other))
        is_named = self._gists(subject(mention)).shares_a_phrase(self._gists(subject(other)))
        return LOOSELY + 0.1 if is_named and len(times) <= 1 and not is_swap(one, two) else 0

    def _same_trouble(self, mention: Mention, other: Mention) -> float:
        """Compare two faults, or things asked of the owner. Their words change, but the thing keeps its name."""
        if not {mention.nature, other.nature} <= {Nature.BROKEN, Nature.NEEDS_OWNER}:
            return 0
        for one, two in product(self._trouble_names(mention), self._trouble_names(other)):
            is_name = one.share_in(two) * one.weight >= 2 and max(one.share_in(two), two.share_in(one)) >= 0.6
            # A difference in the first words names another thing. Later on it is only the day's detail.
            is_another = one.terms.isdisjoint(two.terms) or is_swap(Gist("", one.units[:4]), Gist("", two.units[:4]))
            if (is_name or (one.weight >= 1 and one.bag == two.bag)) and not is_another:
                return LOOSELY + 0.1 * one.share_in(two)
        return 0

    def _trouble_names(self, mention: Mention) -> list[Gist]:
        """Return what it may be known by: the clauses that name a trouble, and its first one unless that is a label."""
        parts, troubles = parts_of(subject(mention)), self._vocabulary.matcher("matching.troubles")
        troubled = [part for part in (*parts_of(mention.title)[:1], *parts) if troubles.search(part)]
        first = [part for part in parts[:1] if len(parts) == 1 or self._gists(part).weight >= 2]
        return [self._topic(part, mention.who, "matching.troubles") for part in (*first, *troubled[:2])]

    def _same_wait(self, one: Mention, other: Mention) -> float:
        """Compare two waits on one person, of which one says less."""
        who = one.who or other.who
        if not who or not all(each.who or names_party(each.text, who) for each in (one, other)):
            return 0
        if one.since and other.since and one.since != other.since:
            return 0
        # A wait that is told again in its note, or as `still no word`, needs only the shortest of names.
        again = self._vocabulary.matcher("cues.no_reply", "matching.lasting").search(fold(one.raw))
        is_known = again or (one.dated and (one.path, one.written) == (other.path, other.written))
        for short, long in permutations((one, other)):
            clause = next((part for part in parts_of(subject(short)) if names_party(part, who)), "")
            asked, said, whole = (self._topic(text, who, *_FRAME) for text in (clause, subject(short), subject(long)))
            if is_known and any(each.weight >= 1 and each.share_in(whole) >= 0.8 for each in (asked, said)):
                return LOOSELY
            # `The lease` and `the lease deposit` are two things.
            heads = {self._topic(headline(subject(each)), who, *_FRAME).units[-1:] for each in (one, other)}
            if said.weight >= 2 and said.bag <= whole.bag and len(heads) == 1:
                return LOOSELY
        return 0

    def _new_date(self, candidate: Candidate, trace: Trace) -> float:
        """Judge a line that says only that the item's day has changed, such as `the artwork slips to Monday`.

        From the person awaited, naming a day says as much.
        """
        mention, known = trace.mention, (candidate.home or candidate.latest).mention
        is_their_word = bool(known.who and mention.who) and mention.kind is known.kind is Kind.WAITING
        if not (trace.hard_due and trace.is_open and mention.dated and (trace.moves or is_their_word)):
            return 0
        asides = ("matching.hearsay", "matching.milestones", "cues.moved", "matching.anew", "matching.delays")
        theirs = (*_FRAME, "grammar.arrives", "grammar.before_arriving", "cues.will") if is_their_word else ()
        return self._named_in_passing(candidate, mention, *asides, *theirs)

    def _named_in_passing(self, candidate: Candidate, mention: Mention, *asides: str) -> float:
        """Judge whether a clause has a short name for the item and, apart from the words of `asides`, nothing else."""
        known = (candidate.home or candidate.latest).mention
        who = known.who or mention.who
        if known.who and not is_about_party(mention, known.who):
            return 0
        topic = self._topic(headline(subject(known)), who, *asides)
        last = self._topic(self._endings.before_its_details(headline(subject(known))), who, *asides).units[-1:]
        heading = self._heading_subject(mention).bag
        is_under_its_name = heading and heading <= set(self._gists(f"{known.title} {known.text}").key.split())
        for clause in parts_of(subject(mention)):
            said = self._topic(AMOUNT.sub(" ", clause), who, *asides)
            # Under the item's own heading, `Launch pushed to May 8` need name nothing more.
            is_milestone = not said.units and self._gists(clause).terms & self._gists(known.text).terms
            if said.terms & topic.terms and not said.bag.isdisjoint((*last, *topic.units[-1:])):
                return LOOSELY if said.bag <= topic.bag else 0
            if is_under_its_name and is_milestone:
                return LOOSELY
        return 0

    def _progress(self, candidate: Candidate, trace: Trace) -> float:
        """Judge a line that opens with a short name for the item, and says that it is unfinished."""
        mention, known = trace.mention, (candidate.home or candidate.latest).mention
        if mention.boxed or mention.due or not mention.dated or mention.kind is not known.kind:
            return 0
        item, line = self._gists(headline(subject(known))), self._gists(subject(mention))
        names = (item.units[at:] for at in range(len(item.units)))
        is_its_name = any(line.units[: len(name)] == name and Gist("", name).weight >= 2 for name in names)
        return LOOSELY if is_its_name and self._vocabulary.matcher("matching.setbacks").search(fold(mention.raw)) else 0


def _stands_apart(candidate: Candidate, trace: Trace) -> bool:
    """Return whether their places, people or dates make them two commitments, whatever their words are."""
    mention, other = trace.mention, candidate.latest.mention
    if (mention.path, mention.list_line or mention.line) in candidate.lists or strangers(mention.who, other.who):
        return True
    if mention.kind is not other.kind and trace.is_open and Kind.WATCH in (mention.kind, other.kind):
        return True
    if trace.hard_due and trace.hard_due != candidate.due and not _may_move_due(candidate, trace):
        return True
    return not trace.is_open and mention.path == other.path and mention.line < other.line and not candidate.closed_on


def _may_move_due(candidate: Candidate, trace: Trace) -> bool:
    """Return whether a line with another deadline may be this commitment, rather than one more of its sort."""
    if candidate.closed_on or trace.mention.recurrence or candidate.latest.mention.recurrence:
        return False
    return candidate.due is None or (trace.is_open and not _is_one_list_of_tasks(candidate, trace))


def _is_one_list_of_tasks(candidate: Candidate, trace: Trace) -> bool:
    return trace.is_home and candidate.latest.is_home and trace.mention.path == candidate.latest.mention.path


def _may_be_restated(candidate: Candidate, trace: Trace) -> bool:
    """Return whether a looser likeness will do, as it does between days' notes, which tell a matter afresh."""
    mention, other = trace.mention, candidate.latest.mention
    if not (mention.dated and other.dated) or mention.mark is not Mark.OPEN or (mention.boxed and candidate.box):
        return False
    is_one_day = (mention.path, mention.written) == (other.path, other.written)
    return is_one_day or not (trace.is_lasting or candidate.latest.is_lasting)
