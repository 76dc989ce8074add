"""What an entry in a list of things to do may be, other than one of them."""

import re

from morrow.notes.grammar.facts import Facts
from morrow.notes.grammar.marks import is_still_open
from morrow.notes.grammar.phrase import PAST_TENSE, WORD, Phrase, is_a
from morrow.notes.grammar.scope import Scope

_PLACEHOLDER = re.compile(r"[\[<{][^\[\]<>{}]*[\]>}]+|[\W_x]+")
_CHOICE = re.compile(r" ?(?:[a-z]|\d|[一二三四])(?![a-z0-9])\W")
_FIGURE = re.compile(r"[^:]{0,12}: *[~.]?/\S+ *|\W*\d[\d,.]* ?\w\W*")  # a path, or a number and its unit


def is_placeholder(phrase: Phrase) -> bool:
    """`None`, `暂无（都做完了）`, `[事项]`."""
    if not _PLACEHOLDER.sub("", phrase.remainder()):
        return True
    nothing = phrase.find("nothing")
    if nothing is None or not phrase.begins_at(nothing.start):
        return False
    ends_clause = not WORD.search(phrase.text, nothing.end, phrase.clause_at(nothing.start).end)
    return ends_clause or nothing.word.startswith(("no", "暂无"))


def asks_nothing(phrase: Phrase, facts: Facts, scope: Scope) -> bool:
    """A rule, a choice, a figure or a remark that strayed into a list of things to do."""
    if facts.due or phrase.block.box is not None:
        return False
    rule = phrase.find("standing")
    if (rule is not None and phrase.begins_at(rule.start)) or is_a_choice(phrase):
        return True
    if by_itself := phrase.find("by_itself"):
        return not phrase.find("work", "watch", end=by_itself.start)
    if (
        scope.underway
        and phrase.reading.day
        and phrase.reading.vocabulary.matcher("grammar.running").search(phrase.text)
    ):
        return not (is_still_open(phrase) or phrase.find("work", "chore"))
    return scope.implied and _FIGURE.fullmatch(phrase.text) is not None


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
