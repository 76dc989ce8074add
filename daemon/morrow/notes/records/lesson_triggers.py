"""Prepares what brings a lesson or a rule up, and finds the rules that a note states.

Few people write trigger words. Without them, the cue is the act that a statement is about: what it forbids, or what
its "before" or "when" names. "以后换供应商之前必须先要样品" is about 换供应商.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from morrow.notes.headings import bare, ends_in
from morrow.notes.markdown.block_index import is_readable
from morrow.notes.markdown.outline import Block, Outline, Shape
from morrow.notes.paths import day_of_path
from morrow.notes.records.lesson_matching import COMPOUND, UNIT, WAIVED, Cues, Lesson, Topic, is_wide
from morrow.notes.text.blanking import without
from morrow.notes.text.clauses import clauses, first_clause, without_brackets
from morrow.notes.text.english import stem
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

_COMMON, _PAIR, _CHARACTER, _IN_SETTING = 0.35, 0.55, 0.17, 0.8  # weights, where an uncommon word has 1
_COINED = re.compile(r"(?<![A-Za-z])[A-Za-z][a-z]{2,}[A-Z][A-Za-z]+")  # a name such as LinkdAPI
_LABEL = re.compile(
    r"(?:[A-Z]+: )?([^,，。;；]{3,40}?)(?:[:：]| [-—–→] )"
)  # what a line such as "Deploys: never on Friday" is about
_IN_WAIVER = 1.8  # "skip the backup" says much more than "backup"
_MILD = ("no", "avoid", "避免", "不能", "不在", "不再", "不可")  # these as often report a state as forbid a thing
_LONGEST_STATEMENT = 500
_MARKERS = ("records.bans", "records.demands", "records.unusable")


class Act(NamedTuple):
    """What someone who is about to break a rule would speak of."""

    words: str
    is_banned: bool = False
    is_required: bool = False  # the rule is broken by doing without it


class CueMaker:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._optional = frozenset(vocabulary.words("records.optional"))
        self._small = vocabulary.matcher("search.stop", "records.small_words", *_MARKERS)
        self._common = vocabulary.matcher("records.common")
        self._common_stems = frozenset(map(stem, vocabulary.words("records.common")))

    def __call__(self, triggers: Sequence[str], statements: Iterable[str], setting: str = "") -> Cues:
        """Return the cues for a lesson's triggers if it has any, and else for what it says."""
        if triggers:
            return Cues(phrases=[phrase for trigger in triggers for phrase in self._phrases(trigger) if phrase])
        said = [text[:_LONGEST_STATEMENT] for text in dict.fromkeys(statements) if text]
        # Later clauses tell what came of it, such as "and we lost four hours", which is no warning sign.
        openings = [Act(self._before_omission(first_clause(without_brackets(text)))) for text in said]
        return self.for_acts([*openings, *(act for text in said for act in self.acts(text))], [*said, setting])

    def for_acts(self, acts: Iterable[Act], setting: Iterable[str]) -> Cues:
        """Return a topic for each act, with the other words of the `setting` around it."""
        around = {
            term: _IN_SETTING * min(it, 1) for term, it in self._weigh(",".join(setting)).items() if it > _CHARACTER
        }
        topics = []
        for act in dict.fromkeys(acts):
            words = self._weigh(act.words)
            rest = {term: weight for term, weight in around.items() if term not in words}
            if act.is_required:
                words = {WAIVED + term: _IN_WAIVER * weight for term, weight in words.items()}
            topics += [Topic(words, rest, act.is_banned)] if words else []
        return Cues(topics=topics)

    def acts(self, text: str, *, in_passing: bool = False) -> Iterator[Act]:
        """Yield what each rule in the text forbids or sets a condition on.

        In a day's story, which is `in_passing`, "no" and "does not work" mostly report a state, and make no rule.
        """
        markers = self._vocabulary.matcher(*_MARKERS, "records.not_rules")
        parts = clauses(text) if markers.search(fold(text)) else []
        for at, (before, clause) in enumerate(pairwise(["", *parts])):
            hit = markers.search(fold(clause))
            if hit is None or "records.not_rules" in hit.keys:
                continue
            if in_passing and ("records.unusable" in hit.keys or hit.word == "no"):
                continue
            subject, rest = clause[: hit.start], clause[hit.end :]
            if "records.unusable" in hit.keys:
                choices = [subject, rest, before]
            elif "records.bans" in hit.keys:
                choices = [self._before_omission(rest), subject, " ".join(parts[at : at + 2]), before]
            else:
                choices = [self._occasion(clause), self._occasion(before), clause]
                yield Act(rest, is_required=True)
            if not self._weigh(clause):  # "Ask before: deleting data, migrations" lists its acts
                yield from map(Act, parts[at + 1 :])
            is_banned = "records.bans" in hit.keys and hit.word not in _MILD and not in_passing
            yield from (Act(it, is_banned and it is choices[0]) for it in islice(filter(self._says_enough, choices), 1))
            if label := _LABEL.match(text):
                yield Act(label[1])

    def _says_enough(self, act: str) -> bool:
        return sum(self._weigh(act).values()) >= 2 * _COMMON

    def _occasion(self, clause: str) -> str:
        """Return the X of "before X" or "X之前"."""
        folded = fold(clause)
        if hit := self._vocabulary.matcher("records.occasion_opens").search(folded):
            return clause[hit.end :]
        hit = self._vocabulary.matcher("records.occasion_closes").search(folded, 2)
        return clause[: hit.start] if hit else ""

    def _before_omission(self, clause: str) -> str:
        """Return the first half of "promise dates without writing them down", which is all that a plan says."""
        hit = self._vocabulary.matcher("records.omits").search(fold(clause), 3)
        return clause[: hit.start] if hit else clause

    def _phrases(self, trigger: str) -> list[list[str]]:
        """Return the trigger's stems as written, and also without its small words."""
        units = [unit for unit in UNIT.findall(fold(trigger)) if unit.isalnum()]
        needed = [unit for unit in units if unit not in self._optional]
        enough = sum(0.5 if is_wide(unit) else 1 for unit in needed) >= 2
        return [list(map(stem, words)) for words in ([units, needed] if enough and needed != units else [units])]

    def _weigh(self, text: str) -> dict[str, float]:
        """Return the terms of a text with their weights. In Chinese they are characters and pairs of them."""
        folded = fold(text)
        weights = dict.fromkeys(COMPOUND.findall(folded), 1.0)
        folded = without(self._small, folded, ",")
        if not folded.isascii():
            common = (hit.word for hit in self._common.finditer(folded) if is_wide(hit.word))
            weights |= dict.fromkeys(common, _PAIR)
        for wide, group in groupby(UNIT.findall(folded), is_wide):
            units = [stem(unit) for unit in group if unit.isalnum()]
            if not wide:
                weights |= {
                    it: _COMMON if it in self._common_stems or it.isdigit() or len(it) < 2 else 1 for it in units
                }
                continue
            for run in without(self._common, "".join(units)).split():
                weights |= dict.fromkeys(run, _CHARACTER) | {first + second: _PAIR for first, second in pairwise(run)}
        return weights | {stem(fold(name)): 1.6 for name in _COINED.findall(text)}


def read_rules(
    path: str, outline: Outline, taken: Container[int], cues: CueMaker, vocabulary: Vocabulary
) -> Iterator[Lesson]:
    """Yield the bans, standing rules and known problems of a note, but for the lines that are `taken`."""
    day = day_of_path(path)
    for block in outline.blocks:
        if block.line in taken or block.box is not None or not is_readable(block):
            continue
        text = block.plain[:_LONGEST_STATEMENT]
        acts = [] if text.endswith(("?", "？")) else list(cues.acts(text, in_passing=day is not None))
        heading = bare(block.headings[-1]) if block.headings else ""
        if not acts and _is_listed(block, heading, vocabulary):
            acts = list(map(Act, clauses(text)[:2]))
            text = f"{heading}: {text}"
        if acts and (found := cues.for_acts(acts, [text, heading])).topics:
            below = block.children[0].plain if block.is_title and block.children else ""
            title = bare(text.strip("| "))
            yield Lesson(title, day, "", "", (), below or title, path, block.line, found)


def _is_listed(block: Block, heading: str, vocabulary: Vocabulary) -> bool:
    """Return whether it is an entry of a list such as "Never do" or "Known problems"."""
    is_entry = block.shape is Shape.ENTRY and block.parent is block.section
    return is_entry and ends_in(heading, vocabulary, "records.bans_heading", "consolidation.problems_heading")
