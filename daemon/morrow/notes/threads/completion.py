"""Whether a line tells that a task was finished, rather than something else about it. In doubt, it does not."""

import re
from itertools import pairwise

from morrow.model import Mark, Mention
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gist, Gists, clauses, headline, likeness, numbers_differ
from morrow.notes.text.vocabulary import Vocabulary
from morrow.notes.threads.doubts import Doubts
from morrow.notes.threads.thread import subject

IN_FULL = 0.75  # a line that fits less well names the item only in part
_WORD = re.compile(r"[a-z]+")
_DONE_IN_CHINESE = re.compile(r"(\w)(?=(?:[好完掉上妥]|出去)?了|过|完毕)|已经?(\w)")


class Endings:
    def __init__(self, vocabulary: Vocabulary, gists: Gists) -> None:
        self._vocabulary, self._gists, self._doubts = vocabulary, gists, Doubts(vocabulary)

    def fit(self, report: Mention, wording: str) -> float:
        """0 if it does not finish the task, up to 1 for the task's own words."""
        line, whole = self._gists(subject(report)), self._gists(wording)
        is_word_for_word, task = likeness(line, whole) == 1, self._gists(headline(wording))
        if not is_word_for_word and (task.share_in(line) < 0.5 or numbers_differ(whole, line)):
            return 0
        folded = fold(wording)
        if self._doubts.in_line(report, folded):
            return 0
        if is_word_for_word:
            return 0 if self._doubts.in_clause(report, fold(subject(report)), folded) else 1
        item, parts = fold(headline(wording)), clauses(subject(report))
        is_alone = sum(bool(self._gists(part).units) for part in parts) == 1
        deeds = [deed for part in parts if " and " in part for deed in part.split(" and ")]
        return max(
            (
                fit
                for clause in (*parts, *deeds)
                if (fit := self._clause_fit(report, clause, item, is_alone=is_alone))
                if not self._doubts.in_clause(report, clause, folded)
                if not self._doubts.is_anothers(clause, folded)
            ),
            default=0,
        )

    def leaves_out(self, report: Mention, wording: str) -> bool:
        return not self._essentials(fold(headline(wording))) <= self._gists(subject(report)).bag

    def _clause_fit(self, report: Mention, clause: str, item: str, *, is_alone: bool) -> float:
        task, line = self._gists(item), self._gists(subject(report))
        ends = ("matching.ends", *(["matching.refusals", "cues.dropped"] if report.mark is Mark.DROPPED else []))
        verb, is_order = self._own_verb(clause, item), self._verb_of(item) is not None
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
        is_the_task = verb and likeness(said, task, least_share=0.4) and not self._is_a_part(bare, item)
        return 0.9 * share if is_the_task and said.weight >= task.weight else 0

    def _own_verb(self, clause: str, item: str) -> str | None:
        """The task's verb, if the clause has it as done and as its main verb."""
        task, stem = self._gists(item), self._gists.stem
        words, own_words = _WORD.findall(clause), _WORD.findall(item)
        past = next((word for word in words if self._gists.is_past(word) and word not in own_words), None)
        if past:
            return stem(past) if stem(past) in task.bag else None
        if words[:1] == own_words[:1] and words and words[0] in self._vocabulary.words("matching.same_in_the_past"):
            return stem(words[0])
        verbs = self._vocabulary.matcher("cues.work", "cues.errand", "matching.errands")
        known = {*task.units[:1], *(unit for hit in verbs.finditer(item) for unit in hit.word)} & task.bag
        marked = [found[1] or found[2] for found in _DONE_IN_CHINESE.finditer(clause)]
        if own := next((unit for unit in marked if unit in known), None):
            return own
        # In `菜单发给印刷厂了` the 了 stands far from its verb, so nothing else may stand between.
        said = self._gists(self._without(clause, item, "matching.ends"))
        is_all_its_own = clause.endswith("了") and said.bag <= task.bag
        return (
            next((hit.word[0] for hit in verbs.finditer(clause) if hit.word[0] in known), None)
            if is_all_its_own
            else None
        )

    def _verb_of(self, item: str) -> str | None:
        hit = self._vocabulary.matcher("grammar.imperatives", "cues.work", "matching.errands").match(item.strip())
        return hit.word if hit else None

    def _essentials(self, item: str) -> set[str]:
        """The words that no report may leave out: what it is done to, each of several things, and a handing over."""
        first = next(iter(clauses(item)), "")
        place = self._vocabulary.matcher("matching.prepositions").search(first, 1)
        needed = set(self._gists(first[: place.start] if place else first).units[-1:])
        for joint in self._vocabulary.matcher("matching.joints").finditer(item):
            before, after = self._gists(item[: joint.start]).units, self._gists(item[joint.end :]).units
            needed.update([before[-1], after[0]] if before and after else [])
        if handover := self._vocabulary.matcher("matching.handovers").search(first):
            needed.update(self._gists(handover.word).units[-1:])
        return needed

    def _is_a_part(self, clause: str, item: str) -> bool:
        """`Wrote the report intro`, `wrote the intro of the report`. `With Ann` after the task only adds to it."""
        task, prepositions = self._gists(item), self._vocabulary.matcher("matching.prepositions")
        cuts = [0, *(hit.start for hit in prepositions.finditer(clause)), len(clause)]
        pieces = [self._gists(clause[start:end]).units for start, end in pairwise(cuts)]
        named = [units for units in pieces if not task.bag.isdisjoint(units)]
        if clause.isascii():
            return any(units[-1] not in task.bag for units in named)
        units = self._gists(clause).units
        following = units[units.index(task.units[-1]) + 1 :][:1] if task.units[-1] in units else ()
        return not task.bag.issuperset(following)

    def _without(self, clause: str, item: str, *lists: str) -> str:
        for hit in reversed(list(self._vocabulary.matcher(*lists).finditer(clause))):
            if hit.word not in item:
                # `办好` ends `办POS机` and is its verb too.
                kept = "".join(unit for unit in hit.word if not unit.isascii() and unit in item)
                clause = f"{clause[: hit.start]} {kept} {clause[hit.end :]}"
        return clause
