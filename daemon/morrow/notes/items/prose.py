"""Sentences outside any to-do section: which state a commitment, and which tell that one was met or chased."""

import re
from datetime import date

from morrow.model import Kind, Mark
from morrow.notes.items.by_deadlines import binds, binds_nobody
from morrow.notes.items.facts import Certainty, Facts
from morrow.notes.items.intentions import intention, may_intend
from morrow.notes.items.marks import is_still_open
from morrow.notes.items.phrase import WORD, Clause, Phrase, cue_keys, is_a
from morrow.notes.items.promises import is_promised, read_promise
from morrow.notes.items.unfinished import left_undone, not_done_yet, obligation, unfinished
from morrow.notes.text.lexicon import Hit

_SIGNS = re.compile("[✅✔✓☑❌🚫⏳📅📆🗓⏰]")
_WAITS = ("need", "wait", "wait_if_reply", "no_reply")
_CLAIMS = (
    *_WAITS,
    "must",
    "must_with_name",
    "open",
    "to_be",
    "not_yet",
    "not_got_to",
    "watch",
    "keep_watching",
)
_TELLING = cue_keys(
    *_CLAIMS,
    "will",
    "promise",
    "expected",
    "review",
    "due",
    "due_after",
    "done",
    "dropped",
    "did",
    "chased",
    "intend",
    "expiry",
    "yet",
    "until",
    "undertook",
    "stuck_with",
)
_SENTENCE_END = re.compile(r"[。;!]|\. ")
_LONGEST_TEXT = 160


def says_anything(phrase: Phrase) -> bool:
    """False for most lines, which saves reading them any further."""
    if "cues.by" in phrase.keys and "cues.hand_over" in phrase.keys:
        return True
    return (
        phrase.struck or not _TELLING.isdisjoint(phrase.keys) or bool(_SIGNS.search(phrase.text)) or may_intend(phrase)
    )


def is_rule(phrase: Phrase, facts: Facts) -> bool:
    """A standing rule, a condition or an example. What follows a wait, such as "if he agrees", does not make one."""
    claim = phrase.find(*_CLAIMS)
    rules = phrase.each("rule", end=claim.start if claim else None)
    return not all(_is_particular(phrase, facts, cue) for cue in rules)


def _is_particular(phrase: Phrase, facts: Facts, rule: Hit) -> bool:
    """A date or a trial's length makes one case of it: `必须周五前交`, `周三才能出`, `每周一对账，试行两周`."""
    if (phrase.dates and is_a(rule, "promise")) or (facts.due and is_a(rule, "will")):
        return True
    if facts.period and any(when.start == rule.start for when in phrase.dates):
        return True
    return rule.word == "才能" and any(when.end == rule.start for when in phrase.dates)


def commitment_in(phrase: Phrase, facts: Facts) -> Kind | None:
    """The kind of item that the sentence states whatever its dates are, once its facts are read."""
    if facts.kind is Kind.WAITING:
        return Kind.WAITING
    watch = phrase.find("watch", "keep_watching")
    if is_a(watch, "keep_watching") or (watch and facts.period):
        facts.reasons.append("it says that something is being watched")
        return Kind.WATCH
    if facts.said_open:
        return Kind.TODO
    if cue := obligation(phrase) or unfinished(phrase) or left_undone(phrase) or not_done_yet(phrase):
        facts.cite(phrase, cue)
        return Kind.WAITING if is_a(cue, "promise") and is_promised(phrase, facts) else Kind.TODO
    if phrase.text.lstrip().startswith("⏳"):
        facts.reasons.append("it is marked ⏳")
        return Kind.TODO
    return None


def keep_one_sentence(phrase: Phrase, facts: Facts) -> None:
    """Of a long paragraph, only the sentence that made it an item is its text."""
    if len(phrase.text) > _LONGEST_TEXT:
        ends = [found.end() for found in _SENTENCE_END.finditer(phrase.text)]
        phrase.cut(0, max((end for end in ends if end <= facts.cited - 20), default=0))
        phrase.cut(min((end for end in ends if end > facts.cited), default=len(phrase.text)), len(phrase.text))


def may_be_dated_commitment(phrase: Phrase, facts: Facts) -> bool:
    if facts.due is None:
        return intention(phrase) is not None
    when = facts.due.when
    if phrase.reading.day is None and when.parts.keys() <= {"the", "number", "ordinal"}:
        return False  # "Rent is due on the 1st" holds for every month
    if facts.due.certainty is Certainty.STATED:
        return True
    if binds_nobody(phrase, when):
        return False
    is_meant = binds(phrase, when) or intention(phrase) == when or phrase.find("will", "watch", "intend")
    return bool(is_meant or read_promise(phrase, facts))


def dated_commitment_in(phrase: Phrase, facts: Facts, anchor: date) -> Kind | None:
    """A deadline, a review or an intention makes an item only if its day was still to come."""
    if facts.review and phrase.block.children:
        return Kind.WATCH  # an agreement's review field
    when = facts.due.when if facts.due else intention(phrase)
    day = when.resolve(anchor) if when else None
    if day is None or day < anchor or (day == anchor and (not facts.due or phrase.find("did", "done", "past"))):
        return None
    facts.reasons.append("it names a day that was still to come")
    if facts.review or phrase.find("watch"):
        return Kind.WATCH
    return read_promise(phrase, facts) or Kind.TODO


def report_in(phrase: Phrase, facts: Facts) -> Mark | None:
    """Whether the sentence tells that something was finished or given up."""
    if facts.mark is not Mark.OPEN:
        return facts.mark
    if is_still_open(phrase) or phrase.find("rule") or "?" in phrase.text:
        return None
    for cue in phrase.each("done", "did", "dropped"):
        clause = phrase.clause_at(cue.start)
        if _tells(phrase, cue, clause):
            facts.cite(phrase, cue)
            return Mark.DROPPED if phrase.find("dropped", start=clause.start, end=clause.end) else Mark.DONE
    return None


def _tells(phrase: Phrase, verb: Hit, clause: Clause) -> bool:
    """Whether the word is what its clause says, rather than denied, intended or part of a name."""
    before = phrase.each("past", "will", start=max(clause.start, verb.start - 12), end=verb.start)
    has_come = is_a(verb, "answered") and len(phrase.text[clause.start : verb.start].split()) > 1
    is_a_label = clause.closer == ":" and verb.end == clause.end and not has_come
    if any(not is_a(cue, "was") for cue in before) or is_a_label:
        return False
    ends = not WORD.search(phrase.text, verb.end, clause.end)
    if not verb.word.isascii():
        return ends or not is_a(verb, "work") or phrase.begins_at(verb.start)
    subject = phrase.text[clause.start : verb.start].split()
    return ends or (len(subject) <= 3 and subject[-1:] not in (["the"], ["a"], ["be"]))
