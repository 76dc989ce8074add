"""Prepares what brings a lesson or a rule up, and finds the rules that a note states.

Few people write trigger words. Without them, the cue is the act that a statement is about: what it forbids, or what
its "before" or "when" names. "以后换供应商之前必须先要样品" is about 换供应商.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from morrow.model import NoteKind
from morrow.notes.headings import bare, ends_in
from morrow.notes.markdown.block_index import is_readable
from morrow.notes.markdown.outline import Block, Outline, Shape
from morrow.notes.paths import day_of_path
from morrow.notes.records.lesson_matching import COMPOUND, UNIT, WAIVED, Cues, Lesson, Topic, is_wide, numbers_in
from morrow.notes.text.blanking import without
from morrow.notes.text.clauses import clauses, first_clause, sentences, without_brackets
from morrow.notes.text.english import stem
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

_COMMON, _PAIR, _CHARACTER, _IN_SETTING = 0.35, 0.55, 0.17, 0.8  # weights, where an uncommon word has 1
_COINED = re.compile(r"(?<![A-Za-z])[A-Za-z][a-z]{2,}[A-Z][A-Za-z]+")  # a name such as LinkdAPI
_PHRASE = re.compile(r"\b(?=([a-z]+)[ -]([a-z]+))")
_LABEL = re.compile(r"(?:[A-Z]+: )?(\S{3,40}?)(?:[:：]| [-—–→] )")  # "label_v2.py — old. Do not use"
# What only the capitals or the place make a ban: "(NOT the app store)", "use the van, not the car".
_CONTRAST = re.compile(r"\bNOT (?=[A-Za-z])|(?:^(?:not|不是|而非|而不是)|\binstead of|\brather than) ?")
_QUOTATION = re.compile(r'["“「][^"“”「」]{12,}["”」]')
EMPHASIS = re.compile(r"NEVER|(?i:do|must) NOT\b|绝对|絕對|严禁|嚴禁|禁止")
_WIDEST_TITLE = 160
# How much more a message has to share with a statement that is no plain ban, or that stands in a lesser note.
_OF_A_LIMIT, _OF_A_DEFECT, _OF_A_DUTY, _IN_PASSING = -0.3, 0.3, 0.7, 0.9
_OF_AN_EXAMPLE = 0.15
_NEAR = 12  # characters from "at most" to its number
_DIGITS = re.compile(r"\d+")
_IN_ORDER = 0.6  # for two English words that stand together, besides their own weights
_IN_WAIVER = 1.8  # "skip the backup" says much more than "backup"
_MILD = ("no", "avoid", "避免", "不能", "不在", "不再", "不可")  # these as often report a state as forbid a thing
_LONGEST_STATEMENT = 500
_MARKERS = ("records.bans", "records.demands", "records.unusable", "records.limits")


class Act(NamedTuple):
    """What someone who is about to break a rule would speak of."""

    words: str
    is_plain: bool = False
    doubt: float = 0.0
    remedy: str = ""  # what the rule says to do
    is_habit: bool = False
    most: float | None = None
    is_required: bool = False  # the rule is broken by doing without it
    is_example: bool = False


_LISTS = {
    "records.bans_heading": Act(""),
    "consolidation.problems_heading": Act(""),
    "records.rules_heading": Act("", doubt=_OF_A_DUTY, is_habit=True),
}


class CueMaker:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._optional = frozenset(vocabulary.words("records.optional"))
        self._small = vocabulary.matcher("search.stop", "records.small_words", *_MARKERS)
        self._common = vocabulary.matcher("records.common")
        self._common_stems = frozenset(map(stem, vocabulary.words("records.common")))

    def __call__(
        self, triggers: Sequence[str], statements: Iterable[str], setting: str = "", *, in_passing: bool = False
    ) -> Cues:
        """Return the cues for a lesson's triggers if it has any, and else for what it says."""
        if triggers:
            return Cues(phrases=[phrase for trigger in triggers for phrase in self._phrases(trigger) if phrase])
        said = [text[:_LONGEST_STATEMENT] for text in dict.fromkeys(statements) if text]
        # Later clauses tell what came of it, such as "and we lost four hours", which is no warning sign.
        openings = (self._before_omission(first_clause(without_brackets(text))) for text in said)
        acts = [*map(Act, openings), *(act for text in said for act in self.acts(text))]
        return self.for_acts(acts, [*said, setting], in_passing=in_passing)

    def reviewed(self, triggers: Sequence[str], text: str, reason: str) -> Cues:
        """Return the cues for what a review found. Its triggers are examples, which few will type word for word."""
        if not triggers:
            return self((), [text])
        examples = (Act(it, is_plain=True, doubt=_OF_AN_EXAMPLE, is_example=True) for it in triggers)
        topics = self.for_acts([*examples, *self.acts(text)], [text, reason, *triggers]).topics
        return Cues(self(triggers, ()).phrases, topics)

    def for_acts(self, acts: Iterable[Act], setting: Iterable[str], *, in_passing: bool = False) -> Cues:
        """Return a topic for each act, with the other words of the `setting` around it."""
        around = {
            term: _IN_SETTING * min(it, 1) for term, it in self._weigh(",".join(setting)).items() if it > _CHARACTER
        }
        topics = []
        for act in dict.fromkeys(acts):
            words = self._weigh(act.words)
            rest = {term: weight for term, weight in around.items() if term not in words}
            rest |= dict.fromkeys(self._word_pairs(act.words), _IN_ORDER)
            if act.is_required:
                words = {WAIVED + term: _IN_WAIVER * weight for term, weight in words.items()}
            remedy = [term for term, it in self._weigh(act.remedy).items() if it >= _PAIR and term in rest]
            is_plain, doubt = act.is_plain and not in_passing, act.doubt + _IN_PASSING * in_passing
            if words:
                topics.append(Topic(words, rest, is_plain, doubt, remedy, act.is_habit, act.most, act.is_example))
        return Cues(topics=topics)

    def acts(self, text: str, *, in_passing: bool = False) -> Iterator[Act]:
        """Yield what each rule in the text forbids, limits or sets a condition on.

        In a day's story, which is `in_passing`, "no" and "does not work" mostly report a state, and make no rule.
        """
        markers = self._vocabulary.matcher(*_MARKERS, "records.not_rules")
        chooses = not in_passing and self._vocabulary.matcher("records.choosing").search(fold(text))
        parts = clauses(text) if chooses or markers.search(fold(text)) else []
        for at, (before, clause) in enumerate(pairwise(["", *parts])):
            hit = markers.search(fold(clause))
            if hit is None:
                if chooses and (contrast := _CONTRAST.search(clause)):
                    yield Act(clause[contrast.end() :])
                continue
            if "records.not_rules" in hit.keys or (in_passing and ("records.unusable" in hit.keys or hit.word == "no")):
                continue
            subject, rest, both = clause[: hit.start], clause[hit.end :], " ".join(parts[at : at + 2])
            if "records.limits" in hit.keys:
                after = rest if rest.strip() else both[hit.end :]
                if not in_passing and (numbers := numbers_in(after[:_NEAR])):
                    yield Act(_DIGITS.sub(" ", f"{subject},{rest}"), is_plain=True, doubt=_OF_A_LIMIT, most=numbers[0])
            elif "records.unusable" in hit.keys:
                yield Act(self._first_to_say_enough(subject, rest, before), doubt=_OF_A_DEFECT)
            elif "records.bans" in hit.keys:
                banned = self._before_omission(rest)
                words = self._first_to_say_enough(banned, subject, both, before)
                yield Act(words, is_plain=words == banned and hit.word not in _MILD)
                if (label := _LABEL.match(text)) and COMPOUND.fullmatch(fold(label[1])):
                    yield Act(label[1])
            else:
                # What is required may be listed after a colon.
                required = rest if self._says_enough(rest) else ",".join([rest, *parts[at + 1 : at + 4]])
                yield Act(required, is_required=True)
                if occasion := self._first_to_say_enough(self._occasion(clause), self._occasion(before)):
                    is_a_check = self._vocabulary.matcher("records.beforehand").search(
                        fold(f"{before} {subject} {rest}")
                    )
                    yield Act(occasion, True, _OF_A_DUTY, required, is_habit=not is_a_check)
                else:
                    yield Act(
                        f"{before},{clause}" if not self._says_enough(subject) else clause,
                        doubt=_OF_A_DUTY,
                        is_habit=True,
                    )
            if not self._weigh(clause):  # "Ask before: deleting data, migrations" lists its acts
                yield from map(Act, parts[at + 1 :])

    def _word_pairs(self, text: str) -> list[str]:
        return [" ".join(map(stem, pair)) for pair in _PHRASE.findall(without(self._small, fold(text), ","))]

    def _first_to_say_enough(self, *choices: str) -> str:
        return next(filter(self._says_enough, choices), "")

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


def is_lesser(path: str, kind: NoteKind) -> bool:
    """Return whether the note is a day's story or a document, rather than one that tells the agent how to act."""
    is_own = kind in (NoteKind.MEMORY, NoteKind.LESSONS, NoteKind.PROFILE) or "/" not in path
    return not is_own or day_of_path(path) is not None


def read_rules(
    path: str, kind: NoteKind, outline: Outline, taken: Container[int], vocabulary: Vocabulary
) -> Iterator[Lesson]:
    """Yield the bans, limits, standing rules and known problems of a note, but for the lines that are `taken`."""
    day, cues = day_of_path(path), CueMaker(vocabulary)
    for block in outline.blocks:
        if block.line in taken or block.box is not None or not is_readable(block):
            continue
        text = block.plain[:_LONGEST_STATEMENT]
        below = [it.plain for it in block.children[:3]] if text.endswith((":", "：")) else []
        # In a day's story, what stands in quotation marks is someone else's saying.
        said = "; ".join([_QUOTATION.sub(",", text) if day else text, *below])[:_LONGEST_STATEMENT]
        acts = [] if text.endswith(("?", "？")) else list(cues.acts(said, in_passing=day is not None))
        acts = acts if not below or any(cues.acts(text, in_passing=day is not None)) else []
        heading = bare(block.headings[-1]) if block.headings else ""
        if not acts and (like := _act_of_list(block, heading, vocabulary)):
            acts = [like._replace(words=it) for it in clauses(text)[:2]]
            text = f"{heading}: {text}"
        in_passing = is_lesser(path, kind) and not EMPHASIS.search(text)
        if acts and (found := cues.for_acts(acts, [said, heading], in_passing=in_passing)).topics:
            title = bare(text.strip("| "))
            if len(title) > _WIDEST_TITLE:  # of a paragraph, the sentences that hold the rule
                title = " ".join(it for it in sentences(title) if any(cues.acts(it))) or title
            advice = "; ".join(below) or (block.children[0].plain if block.is_title and block.children else "")
            yield Lesson(title, day, "", "", (), advice or bare(text.strip("| ")), path, block.line, found)


def _act_of_list(block: Block, heading: str, vocabulary: Vocabulary) -> Act | None:
    """Return what kind of act an entry of a list such as "Never do" or "Known problems" names."""
    if block.shape is not Shape.ENTRY or block.parent is not block.section:
        return None
    names = (heading, without_brackets(heading).strip())
    return next((act for key, act in _LISTS.items() if any(ends_in(name, vocabulary, key) for name in names)), None)
