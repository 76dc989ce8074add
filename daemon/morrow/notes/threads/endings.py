"""Judges whether a later line ends an item: surely (`Endings.fit`), or only perhaps (`Endings.may_end`).

A word of the item's own is never evidence either way: `Fixed the failed login` finishes `Fix the failed login`.
"""

import re
from functools import cache, lru_cache
from itertools import pairwise

from morrow.language import has_chinese
from morrow.model import Kind, Mark, Mention, Nature
from morrow.notes.dates import find_dates
from morrow.notes.text import english
from morrow.notes.text.blanking import without
from morrow.notes.text.clauses import clauses, headline, without_brackets
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import LONGEST_COMPARED, Alike, Gist, Gists, is_swap, numbers_differ, similarity
from morrow.notes.text.vocabulary import Vocabulary
from morrow.notes.threads.overlap import Overlaps
from morrow.notes.threads.thread import subject

IN_FULL = 0.75  # a line that fits less well names the item only in part
AMOUNT = re.compile(r"[$€£¥][\d,.]+|[\d,.]+[万元块]+")  # a sum is news of a thing, and does not name it

_CLAUSES_HEARD = 3  # a line that ends something says so early
_TAG = re.compile(r"^\W*?[\[【][^\]】]{1,12}[\]】]")
_DONE_IN_CHINESE = re.compile(r"(\w)(?=(?:[好完掉上妥]|出去)?了|过|完毕)|已经?(\w)")
_PARTLY = re.compile(r"(?<![\d.])\d\d?(?:\.\d+)?%|\b(?:\d+|one|two|three|four) of (?:the\b|\d)|前[一二两三四五\d]")
_POSSESSOR = re.compile(r"\b([a-z]+)'s\b")
_MINE = re.compile(r"\b(?:my|our)\b")
_MOVEMENTS = ("matching.arrivals", "matching.answers", "matching.departures", "matching.harmless")
_SUCCESSES = [f"matching.{key}" for key in ("ends", "deeds", "outcomes", "repairs", "arrivals", "answers")]
_ORDERS = ("grammar.imperatives", "cues.work", "matching.errands")
_GIVING_UP = ("matching.refusals", "cues.dropped")


@lru_cache(maxsize=1024)
def parts_of(text: str) -> list[str]:
    """Return the folded clauses of a line, without an opening tag and what stands in brackets."""
    return clauses(fold(without_brackets(_TAG.sub("", text[:LONGEST_COMPARED]))))


def names_party(text: str, who: str) -> bool:
    """Return whether the text names the party, in whole words or as `邵经理` names `物业邵经理`."""
    name, text = fold(who), fold(text)
    return name[-3:] in text if has_chinese(name) else bool(re.search(rf"(?a)(?<!\w){re.escape(name)}(?!\w)", text))


def is_about_party(mention: Mention, who: str | None) -> bool:
    """Return whether the line names the party, or has one of its own, which the caller has found to be no stranger."""
    return bool(who and (mention.who or names_party(mention.text, who)))


class Endings:
    def __init__(self, vocabulary: Vocabulary, gists: Gists) -> None:
        self._vocabulary, self._gists, self.overlaps = vocabulary, gists, Overlaps(vocabulary, gists)
        self.topic = cache(self._topic)

    def _topic(self, text: str, who: str | None = None, *lists: str) -> Gist:
        """Return what a line is about, without the person, the words for a reply, and the words of `lists`."""
        text, name = without(self._vocabulary.matcher("matching.replies", *lists), fold(text)), fold(who or "")
        if not name.isascii():
            text = text.replace(name, " ").replace(name[-3:], " ")
        own = self._gists(name).bag if name.isascii() else ()
        return Gist(text, tuple(unit for unit in self._gists(text).units if unit not in own))

    def fit(self, report: Mention, item: Mention, wording: str) -> float:
        """Return 0 unless the report plainly ends the item, and up to 1 for the item's own words."""
        fit = self._arrival_fit(report, item, wording) if item.kind is Kind.WAITING else 0
        return fit or (0 if item.kind is Kind.WAITING and report.mark is Mark.DONE else self.task_fit(report, wording))

    def may_end(self, report: Mention, item: Mention, wording: str) -> bool:
        """Return whether the report tells of an end, and has enough in common with the item to be about it."""
        folded, whole = fold(wording), self._gists(f"{item.title} {item.who or ''} {wording}")
        parts = [*parts_of(subject(report)), ""][: _CLAUSES_HEARD + 1]
        heard = {clause: following for clause, following in pairwise(parts) if self._gists(clause).terms & whole.terms}
        is_another = item.nature is not Nature.BROKEN and numbers_differ(whole, self._gists(" ".join(heard)))
        for clause, following in heard.items():
            words, is_much = f"{clause}, {following}", self._gists(clause).share_in(whole) >= 0.25
            is_named = is_much and self._names_loosely(report, clause, item, wording)
            is_ended = is_named and self._tells_of_an_end(report, words, folded)
            is_ended = is_ended or (not is_another and self._shares_rare_things(report, clause, item, wording))
            if is_ended and not self._goes_the_wrong_way(clause, item, wording):
                is_short = self._has("matching.steps", clause, folded) or _PARTLY.search(words)
                if not (is_short or self._is_only_meant(report, clause, folded) or self._is_anothers(clause, folded)):
                    return not self._is_doubted(report, folded)
        return False

    def _shares_rare_things(self, report: Mention, clause: str, item: Mention, wording: str) -> bool:
        """Return whether the line has two of the item's things, and the clause tells of a deed that could end it."""
        lines, folded = (wording, item.who, report.text), fold(wording)
        is_finished = any(map(english.is_past, english.words_of(clause))) or _DONE_IN_CHINESE.search(clause)
        if item.kind is Kind.WAITING and is_finished and self._is_by_its_party(clause, item, wording):
            is_bare = self._tells_of_arrival(clause, item.who) and not self.topic(clause, item.who, *_SUCCESSES).units
            return is_bare or sum(self.overlaps.things(*lines)[1:]) >= 1
        if item.nature is Nature.BROKEN:
            return self._has("matching.repairs", clause, folded) and self.overlaps.is_telling(*lines)
        is_its_deed = self._own_verb(clause, folded) and self.overlaps.things(*lines)[1]
        has_succeeded = any(self._has(key, clause, "") for key in _SUCCESSES)
        return bool(is_its_deed) or (has_succeeded and self.overlaps.is_telling(*lines))

    def _is_by_its_party(self, clause: str, item: Mention, wording: str) -> bool:
        opening = self._gists(clause[:2] if has_chinese(clause[0]) else clause.split()[0])
        return not opening.terms.isdisjoint(self.overlaps.names(item.who or wording, item.who))

    def _goes_the_wrong_way(self, clause: str, item: Mention, wording: str) -> bool:
        """Return whether we sent something where we wait, or were sent something where we have to hand over."""
        has_come, is_sent, works = (self._has(f"matching.{k}", clause, "") for k in ("arrivals", "answers", "repairs"))
        is_theirs = self._is_by_its_party(clause, item, wording)
        if item.kind is Kind.WAITING:
            return self._has("matching.promises", clause, "") if is_theirs else is_sent and not (has_come or works)
        return (is_sent if is_theirs else has_come) and self._has("matching.handovers", fold(wording), "")

    def _names_loosely(self, report: Mention, clause: str, item: Mention, wording: str) -> bool:
        """Return whether the clause is largely about a name that makes up much of the item.

        A task is one deed among many on its subject, so the whole of it has to be named, and not just its client.
        """
        said, parts = self.topic(clause, item.who, *_SUCCESSES, *_GIVING_UP, "matching.troubles"), parts_of(wording)
        is_deed = item.kind is not Kind.WAITING and item.nature is Nature.TASK and report.mark is Mark.DONE
        for part in [" ".join(parts), *parts[:1]] if is_deed else [*parts_of(item.title)[:1], *parts]:
            named = self.topic(part, item.who, *_SUCCESSES, "matching.troubles")
            if min(named.share_in(said), said.share_in(named)) < 0.5 or numbers_differ(named, said):
                continue
            is_client = is_deed and len(parts) > 1 and named.terms <= self.overlaps.names(wording)
            is_whole = named.bag == said.bag and named.weight >= 1 and len(parts) == 1
            is_alike = similarity(self.topic(part), self.topic(clause), Alike.ABOUT) and self.topic(part).weight >= 2
            if not is_client and (is_whole or is_alike or named.shares_a_phrase(said)):
                is_less = is_deed and (is_swap(named, said) or self._is_a_part(said.key, part))
                return report.raw.startswith("#") or not is_less
        return False

    def _tells_of_an_end(self, report: Mention, words: str, item: str) -> bool:
        """Return whether it says more than that something happened: it is marked, or has a word for success."""
        line = fold(report.raw[:LONGEST_COMPARED])
        if report.mark is Mark.DROPPED:
            return report.boxed or self._has("cues.dropped", line, item)
        if report.boxed or line.startswith("#") or "✅" in line:
            return True
        hits = self._vocabulary.matcher(*_SUCCESSES).finditer(words)
        return any(hit.word not in item for hit in hits) or self._own_verb(words, item) is not None

    def task_fit(self, report: Mention, wording: str) -> float:
        """Return 0 unless the report finishes the task or gives it up, and up to 1 for the task's own words."""
        wording = AMOUNT.sub(" ", wording) if not AMOUNT.search(report.text) else wording
        line, whole = self._gists(subject(report)), self._gists(wording)
        is_word_for_word, task = similarity(line, whole) == 1, self._gists(headline(wording))
        if not is_word_for_word and (task.share_in(line) < 0.5 or numbers_differ(whole, line)):
            return 0
        folded = fold(wording)
        if self._is_doubted(report, folded):
            return 0
        if is_word_for_word:
            return 0 if self._is_only_meant(report, fold(subject(report)), folded) else 1
        item, parts = fold(headline(wording)), parts_of(subject(report))
        is_alone = sum(bool(self._gists(part).units) for part in parts) == 1
        deeds = [deed for part in parts if " and " in part for deed in part.split(" and ")]
        done = (clause for clause in (*parts, *deeds) if not self._is_only_meant(report, clause, folded))
        ours = (clause for clause in done if not self._is_anothers(clause, folded))
        return max((self._clause_fit(report, clause, item, is_alone=is_alone) for clause in ours), default=0)

    def is_ticked_off(self, ticked: Mention, wording: str) -> bool:
        """Return whether a ticked line is the task in fewer or more words, rather than a step towards it."""
        item, line = fold(headline(wording)), self._gists(subject(ticked))
        is_whole = self._essentials(item) <= line.bag and not self._is_a_part(fold(headline(subject(ticked))), item)
        return (is_whole and line.units[:1] == self._gists(wording).units[:1]) or self.task_fit(ticked, wording) > 0

    def _clause_fit(self, report: Mention, clause: str, item: str, *, is_alone: bool) -> float:
        task, line = self._gists(item), self._gists(subject(report))
        ends = ("matching.ends", *(_GIVING_UP if report.mark is Mark.DROPPED else ()))
        verb, orders = self._own_verb(clause, item), self._vocabulary.matcher(*_ORDERS)
        if not (orders.match(item.strip()) and len(task.units) > 1) and task.bag <= line.bag:
            ends += ("matching.deeds",)
        bare = self._without(clause, item, *ends)
        said = self._gists(bare)
        told = Gist("", (*line.units, *([verb] if verb else [])))
        share = task.share_in(told)
        if not said.terms & task.terms or not self._essentials(item) <= told.bag:
            return 0
        if said.bag <= task.bag:
            if verb:
                is_enough = said.weight >= 1.5 and task.share_in(said) >= 0.5
            else:
                is_enough = task.share_in(said) >= IN_FULL and (is_alone or bare != clause)
            return 0.95 * share if is_enough else 0
        is_the_task = (
            verb
            and similarity(said, task, Alike.RESTATED)
            and task.share_in(said) >= 0.8
            and not self._is_a_part(bare, item)
        )
        return 0.9 * share if is_the_task and said.weight >= task.weight else 0

    def _own_verb(self, clause: str, item: str) -> str | None:
        """Return the task's verb, if the clause has it as done and as its main verb."""
        task, stem = self._gists(item), english.stem
        words, own_words = english.words_of(clause), english.words_of(item)
        past = next((word for word in words if english.is_past(word) and word not in own_words), None)
        if past:
            return stem(past) if stem(past) in task.bag else None
        if words[:1] == own_words[:1] and words and words[0] in english.SAME_IN_THE_PAST:
            return stem(words[0])
        verbs = self._vocabulary.matcher("cues.work", "cues.errand", "matching.errands")
        known = {*task.units[:1], *(unit for hit in verbs.finditer(item) for unit in hit.word)} & task.bag
        marked = [found[1] or found[2] for found in _DONE_IN_CHINESE.finditer(clause)]
        return next((unit for unit in marked if unit in known), None)

    def before_its_details(self, item: str) -> str:
        """Return the task's first clause up to where it says where or with whom. That ends in the thing's name."""
        first = next(iter(parts_of(item)), "")
        place = self._vocabulary.matcher("matching.prepositions").search(first, 1)
        return first[: place.start] if place else first

    def _essentials(self, item: str) -> set[str]:
        """Return the words that no report may leave out: the object, each of several things, and a handing over."""
        first = next(iter(parts_of(item)), "")
        needed = set(self._gists(self.before_its_details(item)).units[-1:])
        for joint in self._vocabulary.matcher("matching.joints").finditer(item):
            before, after = self._gists(item[: joint.start]).units, self._gists(item[joint.end :]).units
            needed.update([before[-1], after[0]] if before and after else [])
        if handover := self._vocabulary.matcher("matching.handovers").search(first):
            needed.update(self._gists(handover.word).units[-1:])
        return needed

    def _is_a_part(self, clause: str, item: str) -> bool:
        """Return whether the clause names only a part, as `wrote the report intro` does. `With Ann` only adds."""
        task, prepositions = self._gists(item), self._vocabulary.matcher("matching.prepositions")
        cuts = [0, *(hit.start for hit in prepositions.finditer(clause)), len(clause)]
        pieces = [self._gists(clause[start:end]).units for start, end in pairwise(cuts)]
        named = [units for units in pieces if not task.bag.isdisjoint(units)]
        if clause.isascii():
            return any(units[-1] not in task.bag for units in named)
        units = self._gists(clause).units
        following = units[units.index(task.units[-1]) + 1 :][:1] if task.units and task.units[-1] in units else ()
        return not task.bag.issuperset(following)

    def _without(self, clause: str, item: str, *lists: str) -> str:
        for hit in reversed(list(self._vocabulary.matcher(*lists).finditer(clause))):
            if hit.word not in item:
                # `办好` ends `办POS机` and is its verb too.
                kept = "".join(unit for unit in hit.word if not unit.isascii() and unit in item)
                clause = f"{clause[: hit.start]} {kept} {clause[hit.end :]}"
        return clause

    def _arrival_fit(self, report: Mention, wait: Mention, wording: str) -> float:
        """Return 0 unless what was awaited has come."""
        topic, line, item = self.topic(wording, wait.who), self._gists(subject(report)), fold(wording)
        named, share = is_about_party(report, wait.who), topic.share_in(line)
        if not (named or share >= 0.5) or numbers_differ(topic, line) or self._is_doubted(report, item):
            return 0
        parts = parts_of(subject(report))
        clause = next((part for part in parts if self._tells_of_arrival(part, wait.who or report.who)), None)
        naming = (part for part in parts if part == clause or topic.terms & self._gists(part).terms)
        if clause is None or any(self._is_only_meant(report, part, item) for part in naming):
            return 0
        if share >= 0.8 and (named or topic.weight >= 1.5):
            return share
        came = self.topic(clause, wait.who, "matching.arrivals", "matching.answers", "matching.ends")
        # `Ann replied, and agreed to the rent` need only touch the subject. `Ann sent the rent` has to name the thing.
        is_its_name = topic.terms & line.terms and (topic.units[-1] in line.bag or not came.units)
        return IN_FULL * (0.1 + share) if named and came.bag <= topic.bag and (is_its_name or not topic.units) else 0

    def _tells_of_arrival(self, clause: str, who: str | None) -> bool:
        """Return True for `Carla replied`, and False for `replied to Carla`."""
        name = fold(who or "").partition(" ")[0]
        for hit in self._vocabulary.matcher(*_MOVEMENTS).finditer(clause):
            is_subject = name and clause.startswith((name, name if name.isascii() else name[-3:]), 0, hit.start)
            is_theirs = is_subject and not clause.startswith(" to ", hit.end)
            if "matching.arrivals" in hit.keys or ("matching.answers" in hit.keys and is_theirs):
                return True
        return False

    def _is_doubted(self, report: Mention, item: str) -> bool:
        """Return whether the line anywhere denies it, asks about it, or says it is undone, partial or promised."""
        line = fold(report.raw[:LONGEST_COMPARED])
        if (is_asked := self._has("matching.questions", line, item)) or report.mark is Mark.DROPPED:
            return is_asked
        is_own_day = report.mark is Mark.OPEN and report.kind is Kind.TODO  # the answer has set us a deadline
        days = () if is_own_day or not self._has("matching.hearsay", line, item) else find_dates(line, self._vocabulary)
        is_promised = any((when.resolve(report.written) or report.written) > report.written for when in days)
        return is_promised or self._has("matching.setbacks", line, item)

    def _is_only_meant(self, report: Mention, clause: str, item: str) -> bool:
        """Return whether the clause says that it is meant or merely begun: `该交电费了`."""
        return report.mark is not Mark.DROPPED and self._has("matching.intentions", clause, item)

    def _is_anothers(self, clause: str, item: str) -> bool:
        """Return True for `Bob renewed his passport` and `paid Bob's rent`, where the item names no Bob."""
        theirs = self._vocabulary.matcher("matching.theirs").search(clause)
        if theirs is None or theirs.word in item.split():
            return bool((owner := _POSSESSOR.search(clause)) and owner[1] not in item and _MINE.search(item))
        doer = self._gists(clause[: theirs.start]).units[:1]
        is_ours = english.opens_in_the_past(clause) or self._vocabulary.matcher("matching.owner").match(clause)
        return not is_ours and not self._gists(item).bag.issuperset(doer)

    def _has(self, key: str, text: str, item: str) -> bool:
        hits = self._vocabulary.matcher(key, "matching.harmless").finditer(text)
        return any(key in hit.keys and hit.word not in item for hit in hits)
