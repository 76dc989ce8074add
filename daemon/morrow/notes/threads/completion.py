"""Judges whether a later line ends an item: surely (`Endings.fit`), or only perhaps (`Endings.may_end`).

A word of the item's own is never evidence either way: `Fixed the failed login` finishes `Fix the failed login`.
"""

import re
from functools import cache, lru_cache
from itertools import islice, pairwise

from morrow.model import Kind, Mark, Mention, Nature
from morrow.notes.dates import find_dates
from morrow.notes.text import english
from morrow.notes.text.blanking import without
from morrow.notes.text.clauses import clauses, headline, without_brackets
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import (
    LONGEST_COMPARED,
    Alike,
    Gist,
    Gists,
    is_swap,
    numbers_differ,
    shared_name,
    similarity,
)
from morrow.notes.text.vocabulary import Vocabulary
from morrow.notes.threads.thread import subject

IN_FULL = 0.75  # a line that fits less well names the item only in part
AMOUNT = re.compile(r"[$€£¥][\d,.]+|[\d,.]+[万元块]+")  # a sum is news of a thing, and does not name it

_CLAUSES_HEARD = 3  # a line that ends something says so early
_TAG = re.compile(r"^\W*?[\[【][^\]】]{1,12}[\]】]")
_DONE_IN_CHINESE = re.compile(r"(\w)(?=(?:[好完掉上妥]|出去)?了|过|完毕)|已经?(\w)")
_PARTLY = re.compile(r"(?<![\d.])\d\d?(?:\.\d+)?%")
_POSSESSOR = re.compile(r"\b([a-z]+)'s\b")
_MINE = re.compile(r"\b(?:my|our)\b")
_MOVEMENTS = ("matching.arrivals", "matching.answers", "matching.departures", "matching.harmless")
_SUCCESSES = ("matching.ends", "matching.deeds", "matching.repairs", "matching.arrivals", "matching.answers")
_GIVING_UP = ("matching.refusals", "cues.dropped")


@lru_cache(maxsize=1024)
def parts_of(text: str) -> list[str]:
    """Return the folded clauses of a line, without an opening tag and what stands in brackets."""
    return clauses(fold(without_brackets(_TAG.sub("", text[:LONGEST_COMPARED]))))


def names(mention: Mention, who: str | None) -> bool:
    """Return whether the line names the person, in full or as `邵经理` names `物业邵经理`."""
    name, text = fold(who or ""), fold(mention.text)
    return bool(name) and (name in text or mention.who is not None or (not name.isascii() and name[-3:] in text))


class Endings:
    def __init__(self, vocabulary: Vocabulary, gists: Gists) -> None:
        self._vocabulary, self._gists = vocabulary, gists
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
        if item.kind is Kind.WAITING and (fit := self._arrival_fit(report, item, wording)):
            return fit
        if item.nature is Nature.BROKEN and (fit := self._repair_fit(report, wording)):
            return fit
        return 0 if item.kind is Kind.WAITING and report.mark is Mark.DONE else self.task_fit(report, wording)

    def may_end(self, report: Mention, item: Mention, wording: str) -> bool:
        """Return whether the report tells of an end, and calls the item by a name that it could go by."""
        folded, parts = fold(wording), parts_of(subject(report))
        for clause, following in islice(pairwise([*parts, ""]), _CLAUSES_HEARD):
            if (
                (self._names_loosely(report, clause, item, wording) or self._is_their_answer(report, clause, item))
                and self._tells_of_an_end(report, f"{clause}, {following}", folded)
                and not self._has("matching.steps", clause, folded)
                and not self._is_only_meant(report, clause, folded)
                and not self._is_anothers(clause, folded)
            ):
                return not (self._is_doubted(report, folded) or _PARTLY.search(f"{clause} {following}"))
        return False

    def _names_loosely(self, report: Mention, clause: str, item: Mention, wording: str) -> bool:
        """Return whether the clause is largely about a name that makes up much of the item.

        A task is one deed among many on its subject, so the whole of it has to be named. A wait or a fault is over
        when its subject works, and anything is over when its subject is given up.
        """
        whole = self._gists(f"{item.title} {wording}" if item.title else wording)
        if self._gists(clause).share_in(whole) < 0.25 or self._gists(clause).terms.isdisjoint(whole.terms):
            return False
        said = self.topic(clause, item.who, *_SUCCESSES, *_GIVING_UP, "matching.troubles")
        is_deed = item.kind is not Kind.WAITING and item.nature is Nature.TASK and report.mark is Mark.DONE
        parts = parts_of(wording)
        for part in [" ".join(parts), *parts[:1]] if is_deed else [*parts_of(item.title)[:1], *parts]:
            named = self.topic(part, item.who, *_SUCCESSES, "matching.troubles")
            if named.share_in(said) < 0.5 or said.share_in(named) < 0.5 or numbers_differ(named, said):
                continue
            is_whole = named.bag == said.bag and named.weight >= 1 and len(parts) == 1
            if is_whole or shared_name(named, said).weight >= 2 or self._is_about(part, clause):
                is_heading = report.raw.startswith("#")
                return is_heading or not (is_deed and (is_swap(named, said) or self._is_a_part(said.key, part)))
        return False

    def _is_about(self, part: str, clause: str) -> bool:
        """Compare them with their words for success, which may be the very thing awaited: `禾昌 API 开通`."""
        return self.topic(part).weight >= 2 and similarity(self.topic(part), self.topic(clause), Alike.ABOUT) > 0

    def _is_their_answer(self, report: Mention, clause: str, item: Mention) -> bool:
        if not (names(report, item.who) and self._tells_of_arrival(clause, item.who)):
            return False
        return not self.topic(clause, item.who, *_SUCCESSES).units

    def _tells_of_an_end(self, report: Mention, words: str, item: str) -> bool:
        """Return whether it says more than that something happened: it is marked, or has a word for success."""
        line = fold(report.raw[:LONGEST_COMPARED])
        if report.mark is Mark.DROPPED:
            return report.boxed or self._has("cues.dropped", line, item)
        if report.boxed or line.startswith("#") or "✅" in line:
            return True
        hits = self._vocabulary.matcher(*_SUCCESSES).finditer(words)
        return any(hit.word not in item for hit in hits) or self._own_verb(words, item) is not None

    def _repair_fit(self, report: Mention, wording: str) -> float:
        """Judge a line such as `uploads are working again` against a fault."""
        if not self._has("matching.repairs", fold(report.raw), "") or self._is_doubted(report, fold(wording)):
            return 0
        troubled = (part for part in parts_of(wording) if self._has("matching.troubles", part, ""))
        fault = self.topic(next(troubled, wording), None, "matching.troubles")
        for clause in parts_of(subject(report)):
            said = self.topic(clause, None, "matching.troubles", "matching.repairs", "matching.ends")
            if fault.weight >= 1 and (fit := similarity(fault, said)):
                return 0 if self._is_only_meant(report, clause, fold(wording)) else fit
        return 0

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
        return max(
            (
                fit
                for clause in (*parts, *deeds)
                if (fit := self._clause_fit(report, clause, item, is_alone=is_alone))
                if not self._is_only_meant(report, clause, folded)
                if not self._is_anothers(clause, folded)
            ),
            default=0,
        )

    def leaves_out(self, report: Mention, wording: str) -> bool:
        """Return whether the report lacks an essential word of the task, or names only a part of it."""
        item, line = fold(headline(wording)), subject(report)
        return not self._essentials(item) <= self._gists(line).bag or self._is_a_part(fold(headline(line)), item)

    def _clause_fit(self, report: Mention, clause: str, item: str, *, is_alone: bool) -> float:
        task, line = self._gists(item), self._gists(subject(report))
        ends = ("matching.ends", *(_GIVING_UP if report.mark is Mark.DROPPED else ()))
        verb, is_order = self._own_verb(clause, item), self._is_an_order(item)
        if not is_order and task.bag <= line.bag:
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
        if own := next((unit for unit in marked if unit in known), None):
            return own
        # In `菜单发给印刷厂了` the 了 stands far from its verb, so nothing else may stand between.
        said = self._gists(self._without(clause, item, "matching.ends"))
        is_all_its_own = clause.endswith("了") and said.bag <= task.bag
        return next((hit.word[0] for hit in verbs.finditer(clause) if is_all_its_own and hit.word[0] in known), None)

    def _is_an_order(self, item: str) -> bool:
        verbs = self._vocabulary.matcher("grammar.imperatives", "cues.work", "matching.errands")
        return verbs.match(item.strip()) is not None and len(self._gists(item).units) > 1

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
        named, share = names(report, wait.who), topic.share_in(line)
        if not (named or share >= 0.5) or numbers_differ(topic, line) or self._is_doubted(report, item):
            return 0
        parts = parts_of(subject(report))
        clause = next((part for part in parts if self._tells_of_arrival(part, wait.who or report.who)), None)
        if clause is None:
            return self._bare_end(report, wait, topic, item)
        naming = (part for part in parts if part == clause or topic.terms & self._gists(part).terms)
        if any(self._is_only_meant(report, part, item) for part in naming):
            return 0
        if share >= 0.8 and (named or topic.weight >= 1.5):
            return share
        came = self.topic(clause, wait.who, "matching.arrivals", "matching.answers", "matching.ends")
        # `Ann replied, and agreed to the rent` need only touch the subject. `Ann sent the rent` has to name the thing.
        is_its_name = topic.terms & line.terms and (topic.units[-1] in line.bag or not came.units)
        return IN_FULL * (0.1 + share) if named and came.bag <= topic.bag and (is_its_name or not topic.units) else 0

    def _bare_end(self, report: Mention, wait: Mention, topic: Gist, item: str) -> float:
        """Judge a line of the wait's own words, such as `Priya signed the contract`. Being ready is not having come."""
        text, said = fold(report.text), self.topic(next(iter(parts_of(subject(report))), ""), wait.who)
        if any(self._has(key, text, item) for key in _MOVEMENTS[:-1]) or self._is_only_meant(report, text, item):
            return 0
        is_ready = self._vocabulary.matcher("matching.ends").search(said.key)
        return 0.9 if said.bag == topic.bag and topic.weight >= 1.5 and not is_ready else 0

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
        if report.mark is Mark.DROPPED:
            return self._has("matching.questions", line, item)
        if self._has("matching.questions", line, item) or self._has("matching.setbacks", line, item):
            return True
        return self._has("matching.hearsay", line, item) and self._coming_day(report, line) is not None

    def _is_only_meant(self, report: Mention, clause: str, item: str) -> bool:
        """Return whether the clause says that it is meant or merely begun: `该交电费了`, `明天就到了`."""
        if report.mark is Mark.DROPPED:
            return False
        if self._has("matching.intentions", clause, item):
            return True
        end = self._coming_day(report, clause) if "了" in clause else None
        return end is not None and "了" in clause[end:] and not clause.startswith("的", end)

    def _is_anothers(self, clause: str, item: str) -> bool:
        """Return True for `Bob renewed his passport` and `paid Bob's rent`, where the item names no Bob."""
        if (owner := _POSSESSOR.search(clause)) and owner[1] not in item and _MINE.search(item):
            return True
        theirs = self._vocabulary.matcher("matching.theirs").search(clause)
        if theirs is None or theirs.word in item.split():
            return False
        # The subject stands before the verb in English, and before 把 in Chinese.
        doer = clause[: theirs.start].split()[:-1] if theirs.word.isascii() else [clause[: theirs.start].rstrip("把")]
        is_the_owner = self._vocabulary.matcher("matching.owner").match(" ".join(doer)) is not None
        return any(doer) and not is_the_owner and doer[-1] not in item and not english.is_past(doer[0])

    def _has(self, key: str, text: str, item: str) -> bool:
        hits = self._vocabulary.matcher(key, "matching.harmless").finditer(text)
        return any(key in hit.keys and hit.word not in item for hit in hits)

    def _coming_day(self, report: Mention, text: str) -> int | None:
        """Return the position at which the first coming day in the text ends."""
        days = ((when.end, when.resolve(report.written)) for when in find_dates(text, self._vocabulary))
        return next((end for end, day in days if day and day > report.written), None)
