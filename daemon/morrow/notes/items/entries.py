"""What an entry in a list of things to do may be, other than one of them."""

import re

from morrow.model import Kind, NoteKind
from morrow.notes.items.facts import Facts
from morrow.notes.items.marks import is_still_open
from morrow.notes.items.phrase import PAST_TENSE, WORD, Phrase, is_a
from morrow.notes.items.scope import Scope
from morrow.notes.text.folding import fold

_CHOICE = re.compile(r" ?(?:[a-z]|\d|[一二三四])(?![a-z0-9])\W")
_FIGURE = re.compile(r"[^:]{0,12}: *[~.]?/\S+ *|\W*\d[\d,.]* ?\w\W*")  # a path, or a number and its unit


def asks_nothing(phrase: Phrase, facts: Facts, scope: Scope) -> bool:
    """A rule, a choice, a figure or a remark that strayed into a list of things to do."""
    if facts.due or phrase.block.box is not None:
        return False
    rule = phrase.find("standing")
    if (rule is not None and phrase.begins_at(rule.start)) or is_a_choice(phrase) or _is_a_remark(phrase):
        return True
    if _is_optional(phrase) or _is_foretold(phrase) or _is_an_obstacle(phrase, facts, scope):
        return True
    if by_itself := phrase.find("by_itself"):
        return not phrase.find("work", "watch", "checks", end=by_itself.start)
    if (
        scope.underway
        and phrase.reading.day
        and phrase.reading.vocabulary.matcher("grammar.running").search(phrase.text)
    ):
        return not (is_still_open(phrase) or phrase.find("work", "chore"))
    return scope.implied and _FIGURE.fullmatch(phrase.text) is not None


def _is_a_remark(phrase: Phrase) -> bool:
    """`Venue: the town hall`, `Deferred because it rained`."""
    first, words = WORD.search(phrase.remainder()), phrase.reading.vocabulary
    if first is None or is_still_open(phrase) or phrase.find("need", "will"):
        return False
    if label := words.matcher("grammar.particulars").match(phrase.text, first.start()):
        is_asked = phrase.find("work", "checks") or words.matcher("grammar.imperatives").search(phrase.text)
        return phrase.text[label.end :].lstrip().startswith(":") and not is_asked
    return words.matcher("grammar.remarks").match(phrase.text, first.start()) is not None and len(phrase.clauses) < 3


def _is_optional(phrase: Phrase) -> bool:
    """`If needed, order boxes` and `Order boxes (if needed)`, but not `Count them and reorder if needed`."""
    cue = phrase.find("optional")
    if cue is None:
        return False
    clause = phrase.clause_at(cue.start)
    return phrase.begins_at(cue.start) or (len(phrase.clauses) == 2 and clause[:2] == (cue.start, cue.end))


def _is_foretold(phrase: Phrase) -> bool:
    """`The shop will send receipts automatically`, `表单将每小时自动同步`."""
    unaided = phrase.find("unaided")
    if unaided is None or (clause := phrase.clause_at(unaided.start)) != phrase.clauses[0]:
        return False
    will = phrase.find("future", start=clause.start, end=unaided.start)
    if will is None or phrase.begins_at(will.start):
        return False
    return not phrase.find("work", "watch", "checks", "will", "must", end=will.start)


def _is_an_obstacle(phrase: Phrase, facts: Facts, scope: Scope) -> bool:
    """Under `Blockers`, an entry only tells what is in the way, unless it says what is needed or awaited."""
    if not scope.underway or not phrase.reading.vocabulary.matcher("headings.obstacles").search(fold(scope.title)):
        return False
    is_asked = facts.kind is not Kind.TODO or is_still_open(phrase) or phrase.find("need", "will")
    return not is_asked and phrase.reading.kind is not NoteKind.TASKS


def is_a_choice(phrase: Phrase) -> bool:
    """`Option B: rent one`, `方案一：自建`."""
    option = phrase.find("option")
    return option is not None and phrase.begins_at(option.start) and _CHOICE.match(phrase.text, option.end) is not None


def past_verb(phrase: Phrase) -> str | None:
    """The word that makes an entry an account of what was done: `Fixed the latch`, `已交房租`."""
    first = phrase.cues[0] if phrase.cues else None
    if first and is_a(first, "did", "done") and phrase.begins_at(first.start):
        verb = None if is_a(first, "work", "also_an_order") else phrase.raw[first.start : first.end]
    else:
        found = PAST_TENSE.match(phrase.text)
        verb = phrase.wording(0, found.end()) if found and phrase.text.startswith(" the ", found.end()) else None
    is_all = verb and len(phrase.clauses) == 1 and not is_still_open(phrase) and not phrase.find("will", "by", "due")
    return verb if is_all else None


def is_watching(phrase: Phrase, facts: Facts) -> bool:
    cue = phrase.find("watch", "keep_watching")
    if cue is None:
        return False
    begins = phrase.begins_at(cue.start) and not is_a(cue, "only_a_verb")
    return begins or is_a(cue, "keep_watching") or facts.period is not None
