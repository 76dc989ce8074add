"""Waits that a sentence only speaks of: past ones, a program's, a step in a flow, the time of something else."""

import re

from morrow.notes.items.marks import is_aside
from morrow.notes.items.phrase import PAST_TENSE, WORD, Clause, Phrase, is_a
from morrow.notes.text.lexicon import Hit

_MEASURE = re.compile(r" *\d+ ?(?:%|分钟|秒)")
_ARROWS = ("→", " -> ")


def is_incidental(phrase: Phrase, wait: Hit, who: str | None) -> bool:
    clause, words = phrase.clause_at(wait.start), phrase.reading.vocabulary
    if phrase.find("once", start=clause.start if is_a(wait, "wait") else 0, end=wait.start):
        return True
    if is_a(wait, "no_reply"):
        return who is None and words.matcher("grammar.servers").search(phrase.text) is not None
    is_step = clause.closer in _ARROWS and phrase.text[: clause.start].rstrip().endswith(("→", "->"))
    if is_step or _MEASURE.match(phrase.text, wait.end) or _is_subordinate(phrase, wait, clause):
        return True
    reply = phrase.find("reply", start=wait.end, end=clause.end)
    if not wait.word.isascii():
        return words.matcher("grammar.after_a_wait").match(phrase.text, (reply or wait).end) is not None
    if who or not is_a(wait, "wait", "wait_if_reply"):
        return False
    if _is_the_verb(phrase, wait, clause):
        return reply is None and is_aside(phrase, clause)
    # "The draft awaiting approval" is a wait, but not "Added a state for orders awaiting payment".
    if PAST_TENSE.match(phrase.text, clause.start) or is_a(phrase.cue_after(clause.start), "did"):
        return True
    return reply is None and wait.word.startswith("wait")


def _is_subordinate(phrase: Phrase, wait: Hit, clause: Clause) -> bool:
    subordinate = phrase.reading.vocabulary.matcher("grammar.subordinate")
    if not wait.word.isascii():
        return any(hit.end == wait.start for hit in subordinate.finditer(phrase.text, clause.start, wait.start))
    is_mine = phrase.text.startswith(("i ", "we ", "will "), clause.start)
    return not is_mine and subordinate.search(phrase.text, clause.start + 1, wait.start) is not None


def _is_the_verb(phrase: Phrase, wait: Hit, clause: Clause) -> bool:
    before = phrase.text[clause.start : wait.start].split()[-1:]
    return not before or not WORD.search(before[0]) or before[0] in phrase.reading.vocabulary.words("grammar.be")
