"""Reads all that a phrase states about its item: named fields, priority, dates, a wait and marks."""

import re

from morrow.model import Kind
from morrow.notes.sentences.clauses import name_at, subject_before
from morrow.notes.sentences.deadlines import read_cued_dates, read_day_sent, read_period
from morrow.notes.sentences.facts import Facts
from morrow.notes.sentences.marks import read_marks, read_status
from morrow.notes.sentences.phrase import WORD, Phrase, is_a
from morrow.notes.sentences.waits import read_wait
from morrow.notes.text.lexicon import Hit
from morrow.notes.text.names import is_a_name, unless_a_product

_FIELDS = ("status", "who", "field", "due", "expected", "review", "since", "period")
_COLON = re.compile(r" *::? *")
_VALUE_END = re.compile(r"\||$")
_BRACKET_END = re.compile(r"[|)\]]|$")
_PRIORITY = re.compile(r"p(?<![a-z0-9]p)([0-3])(?![a-z0-9]|[-.]\d)|[🔺🔴⏫🟠🔼🟡🔽🟢⏬]")
_PRIORITY_SIGNS = {"🔺": 0, "🔴": 0, "⏫": 1, "🟠": 1, "🔼": 2, "🟡": 2, "🔽": 3, "🟢": 3, "⏬": 4}
_WHO_FIRST = re.compile(r"[^\w\[［【]{0,6}[\[［【]([^\[\]［］【】]{1,30})[\]］】](?![(\]])")


def read_phrase(phrase: Phrase, facts: Facts, *, in_prose: bool = False) -> None:
    """Add what the phrase states to the facts, and cut it from the wording."""
    read_priority(phrase, facts)
    read_cued_dates(phrase, facts)
    read_period(phrase, facts)
    _read_named_fields(phrase, facts)
    if facts.kind is not Kind.WATCH and not facts.state_words:
        read_wait(phrase, facts, in_prose=in_prose)
    if facts.kind is Kind.WAITING:
        read_day_sent(phrase, facts)
        _read_who(phrase, facts)
        if not in_prose:  # there, "no reply yet" is all that makes the text a wait
            cut_reply_clauses(phrase)
    if facts.kind is Kind.WATCH or facts.period:
        _cut_watch_clause(phrase)
    read_marks(phrase, facts)


def opening_field(phrase: Phrase) -> Hit | None:
    """Return the field that the phrase begins with, which makes it speak of the line or heading above."""
    cue = phrase.cues[0] if phrase.cues else None
    if cue is None or not is_a(cue, *_FIELDS, "by") or WORD.search(phrase.text, 0, cue.start):
        return None
    if _COLON.match(phrase.text, cue.end):
        return cue
    dated = is_a(cue, "due", "expected", "review") and phrase.dates and phrase.cue_before(phrase.dates[0].start) == cue
    return cue if dated and phrase.dates[0].end >= phrase.clauses[0].end else None


def read_priority(phrase: Phrase, facts: Facts) -> None:
    for found in list(_PRIORITY.finditer(phrase.text))[:2]:
        clause = phrase.clause_at(found.start())
        if not found[1]:
            facts.priority = _PRIORITY_SIGNS[found[0]]
        elif phrase.begins_at(found.start()) or (clause.start, clause.end) == found.span():
            facts.priority = int(found[1])
            phrase.cut(*found.span())


def _read_named_fields(phrase: Phrase, facts: Facts) -> None:
    """Read `Status: …` and its like. A value runs to the next field, a `|`, or the end of its brackets."""
    named = [(cue, colon) for cue in phrase.each(*_FIELDS) if (colon := _COLON.match(phrase.text, cue.end))]
    named = [(cue, colon) for cue, colon in named if _starts_field(phrase, cue)]
    for index, (cue, colon) in enumerate(named):
        start, limit = colon.end(), named[index + 1][0].start if index + 1 < len(named) else len(phrase.text)
        ending = _BRACKET_END if phrase.clause_at(cue.start).bracketed else _VALUE_END
        closer = ending.search(phrase.text, start, limit)
        end = start + len(phrase.text[start : closer.start() if closer else limit].rstrip(" ,;("))
        if is_a(cue, "status"):
            read_status_value(phrase, start, end, facts)
        elif is_a(cue, "who"):
            who = phrase.wording(start, end)
            is_short = 0 < len(who.split()) <= 3 and len(who) <= 30
            facts.kind, facts.who = Kind.WAITING, facts.who or (who if is_short else None)
        if WORD.search(phrase.text, 0, cue.start) or (is_a(cue, "status", "field") and limit < len(phrase.text)):
            phrase.cut(cue.start, end)


def _starts_field(phrase: Phrase, cue: Hit) -> bool:
    """Return False for `Check the order status: …`, where the word only ends a longer phrase."""
    before = phrase.remainder(phrase.clause_at(cue.start).start, cue.start)
    return not WORD.search(before) or (not cue.word.isascii() and before.endswith(" "))


def read_status_value(phrase: Phrase, start: int, end: int, facts: Facts) -> None:
    facts.spans["status"] = phrase.span(start, end)
    if facts.kind is not Kind.WATCH and (wait := read_wait(phrase, facts, start=start)):
        clause = phrase.clause_at(wait.start)
        facts.state_words = phrase.wording(max(start, clause.start), clause.end).rstrip("✅❌ ")
    elif not facts.kind and (held := phrase.search("grammar.with_them", start, end)) and phrase.ends_clause(held.end):
        facts.kind, facts.who = Kind.WAITING, subject_before(phrase, held.start).name
        facts.state_words = phrase.wording(start, held.end)
        facts.cite(phrase, held)
    read_status(phrase, start, end, facts)


def _read_who(phrase: Phrase, facts: Facts) -> None:
    """Read the name in `[Omar] cover art`, and under a waiting heading in `Omar: cover art` or `Reply from Omar`."""
    who = _WHO_FIRST.match(phrase.raw)
    if who and phrase.remainder(*who.span(1)).strip() and not (facts.who and facts.who.isascii() and who[1].isupper()):
        facts.who = phrase.quote(*who.span(1)).strip()
        phrase.cut(who.start(1) - 1, who.end())
    if facts.who or phrase.find("wait", "no_reply") or not phrase.clauses:
        return
    first = phrase.clauses[0]
    name = unless_a_product(phrase.raw[first.start : first.end], phrase.vocabulary)
    if first.closer in (":", "—", "-") and name and is_a_name(name) and WORD.search(phrase.remainder(first.end)):
        if not phrase.cues_in(first.start, first.end):
            facts.who = name
            phrase.cut(0, first.end)
    elif (source := phrase.text.find(" from ")) >= 0:
        facts.who = unless_a_product(name_at(phrase, source + len(" from ")), phrase.vocabulary)


def cut_reply_clauses(phrase: Phrase) -> None:
    """Cut what is left of `预计本周回复，尚未收到` once its date is read, since it says nothing new."""
    for cue in phrase.each("reply", "no_reply"):
        clause = phrase.clause_at(cue.start)
        if not phrase.begins_at(cue.start) and phrase.remainder(clause.start, clause.end).strip(" ✅❌") == cue.word:
            phrase.cut(cue.start, cue.end)


def _cut_watch_clause(phrase: Phrase) -> None:
    """Keep only the first clause of `小林的工作量：持续观察，上周正常`, which names the thing."""
    for cue in phrase.each("watch", "keep_watching"):
        clause = phrase.clause_at(cue.start)
        if not phrase.begins_at(clause.start) and phrase.remainder(clause.start, clause.end).strip(" ✅❌") == cue.word:
            phrase.cut(clause.start, len(phrase.text))
            return
