"""What a later line is to a wait: the same wait, a chase, or what was awaited."""

from morrow.model import Mention
from morrow.notes.headings import Meaning, read_title
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gist, Gists, clauses, headline, is_swap, numbers_differ
from morrow.notes.text.vocabulary import Vocabulary
from morrow.notes.threads.completion import IN_FULL
from morrow.notes.threads.doubts import Doubts
from morrow.notes.threads.thread import subject

_LISTS = (Meaning.TODO, Meaning.WAITING, Meaning.TRACKING)
_SHORTEST_ABBREVIATION = 4
# Words that say how a wait stands, and not what is awaited.
FRAME = ("cues.no_reply", "cues.reports", "cues.their_will", "grammar.inward")
_CUES = ("matching.arrivals", "matching.answers", "matching.departures", "matching.harmless")


def strangers(who: str | None, other: str | None) -> bool:
    return bool(who and other and fold(who) not in fold(other) and fold(other) not in fold(who))


class Waits:
    def __init__(self, vocabulary: Vocabulary, gists: Gists) -> None:
        self._vocabulary, self._gists = vocabulary, gists
        self._doubts = Doubts(vocabulary)

    def topic(self, text: str, who: str | None, *lists: str) -> Gist:
        """What is awaited, without the person and the words for a reply."""
        text = fold(text)
        for hit in reversed(list(self._vocabulary.matcher("matching.replies", *lists).finditer(text))):
            text = f"{text[: hit.start]} {text[hit.end :]}"
        text = text.replace(fold(who), " ") if who and not who.isascii() else text
        name = self._gists(who).bag if who and who.isascii() else ()
        return Gist(text, tuple(unit for unit in self._gists(text).units if unit not in name))

    def same(self, one: Mention, other: Mention) -> float:
        """Two waits on one person, of which one says less, or that one note tells and then lists."""
        who = one.who or other.who
        if not who or not all(each.who or fold(who) in fold(each.text) for each in (one, other)):
            return 0
        if one.since and other.since and one.since != other.since:
            return 0
        topics = (self.topic(subject(each), each.who or who, *FRAME) for each in (one, other))
        short, long = sorted(topics, key=lambda topic: topic.weight)
        short, long = _spelled_out(short, long), _spelled_out(long, short)
        is_one_note = one.dated and (one.path, one.written) == (other.path, other.written)
        if short.bag <= long.bag and short.weight >= (1 if is_one_note else 2):
            # `The lease` and `the lease deposit` are two things.
            heads = (self.topic(headline(subject(each)), each.who or who, *FRAME).units[-1:] for each in (one, other))
            return 0.3 if is_one_note or _spelled_alike(*heads) else 0
        if not is_one_note or self._is_listed(one) == self._is_listed(other) or numbers_differ(short, long):
            return 0
        told, listed = (other, one) if self._is_listed(one) else (one, other)
        # A story says much around the wait itself.
        clause = next((part for part in clauses(subject(told)) if fold(who) in part), subject(told))
        asked, entry = self.topic(clause, who), self.topic(subject(listed), who)
        is_alike = short.share_in(long) > 0.5 and short.terms & long.terms and not is_swap(short, long)
        return 0.2 if not short.units or is_alike or (asked.units and asked.bag <= entry.bag) else 0

    def chased(self, chase: Mention, wait: Mention, wording: str) -> float:
        topic, line = self.topic(wording, wait.who), self._gists(subject(chase))
        share = 0 if numbers_differ(topic, line) else topic.share_in(line)
        return 0.1 + share if self._names(chase, wait) or share >= 0.8 else 0

    def ended(self, report: Mention, wait: Mention, wording: str) -> float:
        """0 unless what was awaited has come."""
        topic, line = self.topic(wording, wait.who), self._gists(subject(report))
        named, share, item = self._names(report, wait), topic.share_in(line), fold(wording)
        if not (named or share >= 0.5) or numbers_differ(topic, line) or self._doubts.in_line(report, item):
            return 0
        parts, who = clauses(subject(report)), fold(wait.who or report.who or "")
        clause = next((part for part in parts if self._tells_of_arrival(part, who)), None)
        if clause is None:
            cues = self._vocabulary.matcher(*_CUES).finditer(fold(report.text))
            if any("matching.harmless" not in hit.keys and hit.word not in item for hit in cues):
                return 0
            return (
                self._bare_end(report, wait, topic)
                if not self._doubts.in_clause(report, fold(report.text), item)
                else 0
            )
        naming = (part for part in parts if part == clause or topic.terms & self._gists(part).terms)
        if any(self._doubts.in_clause(report, part, item) for part in naming):
            return 0
        if share >= 0.8 and (named or topic.weight >= 1.5):
            return share
        came = self.topic(clause, wait.who, "matching.arrivals", "matching.answers", "matching.ends")
        is_its_name = topic.terms & line.terms and topic.units[-1] in line.bag
        return IN_FULL * (0.1 + share) if named and came.bag <= topic.bag and (is_its_name or not topic.units) else 0

    def _bare_end(self, report: Mention, wait: Mention, topic: Gist) -> float:
        """`Priya signed the contract`: the wait's own words, and no others. That it is ready is not that it came."""
        said = self.topic(next(iter(clauses(subject(report))), ""), wait.who)
        is_ready = self._vocabulary.matcher("matching.ends").search(said.key)
        return 0.9 if said.bag == topic.bag and topic.weight >= 1.5 and not is_ready else 0

    def _tells_of_arrival(self, clause: str, who: str) -> bool:
        """`Carla replied` does, and `replied to Carla` does not."""
        for hit in self._vocabulary.matcher(*_CUES).finditer(clause):
            before = clause[: hit.start].strip()
            is_theirs = before.startswith(who.partition(" ")[0]) and who and not clause.startswith(" to ", hit.end)
            if "matching.arrivals" in hit.keys or ("matching.answers" in hit.keys and is_theirs):
                return True
        return False

    def _names(self, mention: Mention, wait: Mention) -> bool:
        return bool(wait.who) and (fold(wait.who or "") in fold(mention.text) or mention.who is not None)

    def _is_listed(self, mention: Mention) -> bool:
        titles = (read_title(fold(title), self._vocabulary) for title in mention.section[-1:])
        return "box" in mention.spans or any(title.meaning in _LISTS for title in titles)


def _spelled_alike(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    return bool(one and other) and (one[0].startswith(other[0]) or other[0].startswith(one[0]))


def _spelled_out(gist: Gist, other: Gist) -> Gist:
    """With `cert` as `certificate`, if the other has that."""

    def in_full(unit: str) -> str:
        is_short = len(unit) >= _SHORTEST_ABBREVIATION and unit.isalpha() and unit not in other.bag
        return next((word for word in other.units if word.startswith(unit)), unit) if is_short else unit

    return Gist(gist.key, tuple(map(in_full, gist.units)))
