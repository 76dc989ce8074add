"""What one line of running text tells, whatever heading it stands under."""

import re
from dataclasses import dataclass

from morrow.notes.consolidation.filters import Worth
from morrow.notes.consolidation.finding import Matter
from morrow.notes.consolidation.fixes import ARROW, fix_in, is_a_slip_in_code
from morrow.notes.consolidation.headings import is_named
from morrow.notes.consolidation.parties import agreed_in
from morrow.notes.edits.house_style import Section
from morrow.notes.records.sentences import split_reason
from morrow.notes.records.titles import bare
from morrow.notes.text.folding import fold

_LABELLED = re.compile(r"([^:：]{2,40}?)(?:[:：]| [-—–] )\s*(\S.*)")
SENTENCE_END = re.compile(r"(?<=[。！？])|(?<=[.!?])\s+")


@dataclass(frozen=True)
class Told:
    matter: Matter
    text: str
    fields: dict[str, str]
    needs_subject: bool = False  # it may mean little without its heading
    is_labelled: bool = False


def tell(text: str, section: Section | None, worth: Worth, *, is_entry: bool) -> Told | None:
    """`is_entry` is false for a line that only gives details of another."""
    text, vocabulary = bare(text), worth.vocabulary
    if told := _labelled(text, worth):
        return told
    if section is Section.CHANGED:
        said, reason = split_reason(text, vocabulary)
        return Told(Matter.DECISION if worth.says(text, "resolves") else Matter.CHANGE, said, {"reason": reason})
    if section in (Section.AGREEMENT, Section.PROBLEM, Section.FOLLOWUP):
        return None
    for sentence in SENTENCE_END.split(text):
        if agreed := agreed_in(sentence, vocabulary):
            return Told(Matter.AGREEMENT, agreed[1], {"party": agreed[0]})
        if opening := vocabulary.matcher("consolidation.learned").match(fold(sentence)):
            return Told(Matter.LESSON, sentence[opening.end :], {})
        if worth.says(sentence, "resolves") and not worth.says(sentence, "doubts", "passing"):
            said, reason = split_reason(sentence, vocabulary)
            return Told(Matter.DECISION, said, {"reason": reason}, needs_subject=True)
    problem, fix = fix_in(text, worth) if is_entry else ("", "")
    return Told(Matter.FIX, problem, {"fix": fix}) if worth.is_prose(fix) and not is_a_slip_in_code(text) else None


def _labelled(text: str, worth: Worth) -> Told | None:
    """`Lesson: …` and `Standing rule: …`."""
    if (labelled := _LABELLED.fullmatch(text)) is None:
        return None
    label, said = labelled.groups()
    if is_named(label, worth.vocabulary, "consolidation.lesson_labels"):
        title, *advice = ARROW.split(said, maxsplit=1)
        return Told(Matter.LESSON, title, {"advice": "".join(advice)})
    statement, reason = split_reason(said, worth.vocabulary)
    is_rule = worth.says(label, "rule_labels") and worth.says(said, "rules", "choices")
    # Most conclusions are findings. One that chooses and says why is a decision.
    concludes = reason and is_named(label, worth.vocabulary, "consolidation.conclusion_labels")
    if is_rule or (concludes and worth.says(statement, "choices")):
        return Told(Matter.DECISION, statement, {"reason": reason}, is_labelled=True)
    return None
