"""Decides what a sentence of narrative states: a commitment, a chase, a report or nothing."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, time

from morrow.model import Kind, Mark, Role
from morrow.notes.dates import When
from morrow.notes.sentences.clauses import is_order, name_at, subject_before, who_was_asked
from morrow.notes.sentences.deadlines import coming_date, keep_needed_dates, take_date
from morrow.notes.sentences.facts import Certainty, Facts
from morrow.notes.sentences.fields import cut_reply_clauses, read_phrase
from morrow.notes.sentences.marks import is_still_open, report_in
from morrow.notes.sentences.phrase import Phrase, cue_keys, is_a
from morrow.notes.sentences.tasks import TASK_CUES, is_planned, may_plan, task_in
from morrow.notes.sentences.waits import read_assignment, read_chase, read_promise, read_question
from morrow.notes.text.clauses import sentence_spans
from morrow.notes.text.lexicon import Hit
from morrow.notes.text.vocabulary import Vocabulary

_SIGNS = re.compile("[✅✔✓☑❌🚫⏳📅📆🗓⏰]")
_CLAIMS = ("need", "wait", "wait_if_reply", "no_reply", "watch", "keep_watching", *TASK_CUES)
_TELLING = cue_keys(*_CLAIMS, "expected", "review", "due", "due_after", "done", "dropped", "did", "chased", "yet")
_TELLING |= cue_keys("until", "stuck_with", "moved", "delayed", "asked")
_BEFORE_A_TOPIC = re.compile(r"^(?:(?:for|about|re|on) |[要发寄]?了|要)| to$")
_LONGEST_TEXT = 160


@dataclass(frozen=True, slots=True)
class Statement:
    role: Role
    kind: Kind | None  # None for a report
    mark: Mark
    who: str | None
    due: date | None
    due_time: time | None
    text: str  # the sentence without its fields, its marks and any date that it can do without
    topic: str  # of a wait, only what was asked for or promised; otherwise the same as `text`


def read_sentence(text: str, vocabulary: Vocabulary, day: date) -> Statement | None:
    """Return what a sentence that was written on `day` states, or None if it is mere narrative."""
    phrase, facts = Phrase(text, vocabulary), Facts()
    read_phrase(phrase, facts, in_prose=True)
    if read_chase(phrase, facts):
        role = Role.CHASE
    elif read_commitment(phrase, facts, lambda: day):
        role = Role.COMMITMENT
    elif read_report(phrase, facts):
        role = Role.REPORT
    else:
        return None
    if role is not Role.REPORT and facts.due is None and (coming := coming_date(phrase, facts, day)):
        take_date(phrase, facts, coming)
    topic = _topic(phrase) if facts.kind is Kind.WAITING else ""
    keep_needed_dates(phrase)
    when, words = facts.due.when if facts.due else None, phrase.wording()
    due, at = when.resolve(day) if when else None, when.clock.value if when and when.clock else None
    return Statement(role, facts.kind, facts.mark, facts.who, due, at, words, topic or words)


def _topic(phrase: Phrase) -> str:
    """Return the words of the request without the person, or else those of the promised deed."""
    asked, said = who_was_asked(phrase), phrase.find("promise")
    if asked and asked[1]:
        clause = phrase.clause_at(asked[0].start)
        before, _, after = phrase.wording(asked[0].end, clause.end).partition(asked[1])
        topic = _BEFORE_A_TOPIC.sub("", after.strip() or before.strip())
        return topic if len(topic) > 1 and topic != "the" else phrase.wording(clause.start, clause.end)
    deed = phrase.find("reply", "hand_over", start=said.end) if said else None
    return phrase.wording(deed.start) if deed and len(phrase.wording(deed.start)) > 1 else ""


def says_anything(phrase: Phrase) -> bool:
    """Return False for most lines, which saves reading them any further."""
    is_telling = phrase.struck or not _TELLING.isdisjoint(phrase.keys) or _SIGNS.search(phrase.text)
    return bool(is_telling or (may_plan(phrase) and phrase.dates))


def read_commitment(phrase: Phrase, facts: Facts, written: Callable[[], date] | None) -> bool:
    """Set the kind of item that the sentence states, once its facts are read. Without `written`, no date counts."""
    kind = None if _is_rule(phrase, facts) else _kind_of(phrase, facts, written)
    if kind is None:
        return False
    facts.kind, due = kind, facts.due
    if due and phrase.is_dated and due.certainty is Certainty.IMPLIED and list(due.when.parts) == ["weekday"]:
        facts.due = replace(due, when=due.when.as_coming())  # who means today does not write "by Monday" on a Monday
    if (over := phrase.find("over", end=facts.cited)) and _is_other_news(phrase, over.end + 1):
        phrase.cut(0, over.end + 1)
    if len(phrase.text) > _LONGEST_TEXT:  # of a paragraph, only the sentence that made it an item is its text
        ends = [end for _, end in sentence_spans(phrase.text.replace(";", "。"))]
        phrase.cut(0, max((end for end in ends if end <= facts.cited - 20), default=0))
        phrase.cut(min((end for end in ends if end > facts.cited), default=len(phrase.text)), len(phrase.text))
    if kind is Kind.WAITING and facts.expected:
        cut_reply_clauses(phrase)
    return True


def _is_other_news(phrase: Phrase, end: int) -> bool:
    """Return whether the first sentence only says that a meeting is over, and the next has a subject of its own."""
    is_over = phrase.find("event", end=end) and phrase.text.find(". ") == end - 1
    leans = is_order(phrase, end) or is_a(phrase.cue_after(end), *_CLAIMS)
    return bool(is_over) and not leans and not phrase.find("someone", "nobody", "party", start=end)


def _kind_of(phrase: Phrase, facts: Facts, written: Callable[[], date] | None) -> Kind | None:
    if facts.kind is Kind.WAITING:
        return Kind.WAITING
    watch = phrase.find("watch", "keep_watching")
    if is_a(watch, "keep_watching") or (watch and facts.period):
        facts.reasons.append("it says that something is being watched")
        return Kind.WATCH
    if facts.said_open:
        return Kind.TODO
    if cue := task_in(phrase):
        facts.cite(phrase, cue)
        own = Kind.WATCH if is_a(cue, "follow_up") and is_a(cue, "watch") else Kind.TODO
        return Kind.WAITING if is_a(cue, "promise") and read_promise(phrase, facts) else own
    if phrase.text.lstrip().startswith("⏳"):
        facts.reasons.append("it is marked ⏳")
        return Kind.TODO
    is_promised = phrase.is_dated and written and phrase.find("future") and phrase.text.isascii()
    if is_promised and read_promise(phrase, trial := Facts(), in_list=True) and trial.who and not phrase.dates:
        return Kind.WAITING if read_promise(phrase, facts) else None
    is_asked = phrase.is_dated and written and phrase.find("asked")
    if is_asked and not phrase.dates and read_question(phrase, facts, in_prose=True):
        return Kind.WAITING
    may_be_dated = facts.due or (may_plan(phrase) and phrase.dates)
    return dated_kind(phrase, facts, written()) if written and may_be_dated else None


def dated_kind(phrase: Phrase, facts: Facts, anchor: date) -> Kind | None:
    """Return the kind of item that a deadline, a promise or a plan makes, if its day was still to come."""
    when = facts.due.when if facts.due else coming_date(phrase, facts, anchor)
    day = when.resolve(anchor) if when else None
    if when is None or day is None or day < anchor:
        return None
    if day == anchor and (not facts.due or phrase.find("did", "done", "past")):
        return None
    if not phrase.is_dated and when.parts.keys() <= {"the", "number", "ordinal"}:
        return None  # "Rent is due on the 1st" holds for every month
    if facts.review or (phrase.find("watch") and (facts.due or phrase.find("review"))):
        kind = Kind.WATCH
    elif read_promise(phrase, facts) or read_assignment(phrase, facts):
        kind = Kind.WAITING
    elif _is_met(phrase, when) if facts.has_deadline else not is_planned(phrase, when, is_a_limit=bool(facts.due)):
        return None
    else:
        kind = Kind.TODO
    facts.reasons.append("it names a day that was still to come")
    facts.cited = when.start if facts.due is None or facts.due.phrase is phrase else 0
    return kind


def _is_met(phrase: Phrase, deadline: When) -> bool:
    """Return whether the sentence first tells that the thing was handed in: `Odile applied. Deadline: June 12.`"""
    sent = phrase.search("grammar.handed_in", 0, deadline.start)
    is_told = sent is not None and phrase.ends_clause(sent.end)
    return is_told and not is_still_open(phrase) and not phrase.find("past", "will", "need")


def _is_rule(phrase: Phrase, facts: Facts) -> bool:
    """Return whether it is a standing rule, a condition or an example. What follows the claim does not make one."""
    claim = phrase.find(*_CLAIMS)
    rules = phrase.each("rule", end=claim.start if claim else None)
    return not all(_is_particular(phrase, facts, cue) for cue in rules)


def _is_particular(phrase: Phrase, facts: Facts, rule: Hit) -> bool:
    """Return whether a date or a trial's length makes one case of it: `必须周五前交`, `每周一对账，试行两周`."""
    if (phrase.dates and is_a(rule, "promise")) or (facts.due and is_a(rule, "will")):
        return True
    is_a_trial = facts.period and any(when.start == rule.start for when in phrase.dates)
    return bool(is_a_trial) or (rule.word == "才能" and any(when.end == rule.start for when in phrase.dates))


def read_report(phrase: Phrase, facts: Facts) -> bool:
    """Read that something was finished, given up or put off, and who did it if the sentence opens with a name."""
    is_put_off = phrase.is_dated and phrase.find("delayed") and not phrase.find("rule", "need")
    mark = report_in(phrase, facts) or (Mark.OPEN if is_put_off else None)
    if mark is None:
        return False
    facts.mark, facts.kind = mark, None
    verb = phrase.find("did", "done")
    if verb and 0 < len(phrase.text[: verb.start].split()) < 3 and phrase.raw[: verb.start].istitle():
        facts.who = phrase.wording(0, verb.start) if name_at(phrase, 0) or is_a(verb, "answered", "since") else None
    elif verb and is_a(verb, "answered"):
        facts.who = subject_before(phrase, verb.start).name
    return True
