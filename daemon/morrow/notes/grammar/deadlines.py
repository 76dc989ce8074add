"""Which of a phrase's dates is its deadline, which the day it was sent, and how long a watch lasts."""

import re
from datetime import date, timedelta

from morrow.model import Kind
from morrow.notes.dates import Form, When, find_period
from morrow.notes.grammar.facts import Certainty, Dated, Facts
from morrow.notes.grammar.phrase import WORD, Phrase, is_a
from morrow.notes.lexicon import Hit

_SIGNS = {
    "📅": "due",
    "📆": "due",
    "🗓": "due",
    "⏰": "due",
    "⏳": "scheduled",
    "➕": "since",
    "🛫": "",
    "✅": "",
    "❌": "",
}
_SIGN = re.compile(f"[{''.join(_SIGNS)}]")
_SIGN_BEFORE = re.compile(rf"({_SIGN.pattern})\ufe0f? *$")
_BEFORE = ("due", "by", "expected", "review", "until", "since")
_AFTER = ("due_after", "by_after", "since_after")
_FIGURES_REACH = timedelta(90)


def read_cued_dates(phrase: Phrase, facts: Facts) -> None:
    """The dates that a cue word or one of Obsidian's signs gives a meaning."""
    if not (phrase.find(*_BEFORE, *_AFTER) or _SIGN.search(phrase.text)):
        return
    for when in phrase.dates:
        if when.form is Form.RECURRING:
            continue
        if sign := _SIGN_BEFORE.search(phrase.text, max(0, when.start - 4), when.start):
            _read_signed(phrase, when, sign, facts)
        else:
            _read_worded(phrase, when, facts)


def _read_signed(phrase: Phrase, when: When, sign: re.Match[str], facts: Facts) -> None:
    role = _SIGNS[sign[1]]
    if role != "due" and when.form is not Form.FULL:
        _read_worded(phrase, when, facts)
        return
    before, after = phrase.cue_before(sign.start()), phrase.cue_after(when.end)
    start = when.start if sign[1] in "✅❌" else before.start if before and is_a(before, "due", "by") else sign.start()
    phrase.cut(start, after.end if after and is_a(after, "due_after", "by_after") else when.end)
    if role == "since":
        facts.since = Dated(phrase, when)
    elif role:
        facts.offer_due(Dated(phrase, when, Certainty.STATED if role == "due" else Certainty.PLACED))


def _read_worded(phrase: Phrase, when: When, facts: Facts) -> None:
    before, after = phrase.cue_before(when.start), phrase.cue_after(when.end)
    if is_a(before, "until") and not (_is_watch(phrase, facts) or is_a(after, "by_after")):
        before = None
    if is_a(before, "review") and not _ends_clause(phrase, when.end):
        before = None  # "Review Friday's notes"
    if is_a(after, "review") and after and not _ends_clause(phrase, after.end):
        after = None
    start = before.start if before and is_a(before, *_BEFORE) else when.start
    end = after.end if after and is_a(after, *_AFTER, "review") else when.end
    if is_a(before, "since") or is_a(after, "since_after"):
        if when.form is not Form.DOUBTFUL:
            facts.since = Dated(phrase, when)
            phrase.cut(start, end)
    elif certainty := _certainty(when, before, after):
        facts.offer_due(Dated(phrase, when, certainty))
        facts.review |= is_a(before, "review") or is_a(after, "review")
        phrase.cut(start, end)


def _certainty(when: When, before: Hit | None, after: Hit | None) -> Certainty | None:
    if is_a(before, "due", "review") or is_a(after, "due_after", "review"):
        return Certainty.STATED
    if when.form is Form.DOUBTFUL and "figures" in when.parts and not is_a(after, "by_after"):
        return None
    if is_a(after, "not_due_after") and not is_a(before, "by"):
        return None
    return Certainty.IMPLIED if is_a(before, "by", "expected", "until") or is_a(after, "by_after") else None


def _ends_clause(phrase: Phrase, position: int) -> bool:
    return not WORD.search(phrase.text, position, max(position, phrase.clause_at(position - 1).end))


def _is_watch(phrase: Phrase, facts: Facts) -> bool:
    return facts.kind is Kind.WATCH or phrase.find("watch") is not None


def read_period(phrase: Phrase, facts: Facts) -> None:
    """`For: 2 weeks`, `需要追踪两周`."""
    cue = phrase.find("watch", "period") if _is_watch(phrase, facts) or phrase.find("period") else None
    found = cue and find_period(phrase.text, phrase.reading.vocabulary, cue.end)
    if not found:
        return
    period, start, end = found
    before = phrase.cue_before(start)
    is_field = before is not None and ":" in phrase.text[before.end : start]
    if before and is_a(before, "period", "watch") and (is_field or _is_watch(phrase, facts)):
        facts.period, facts.spans["period"] = period, phrase.span(start, end)
        phrase.cut(before.start if is_a(before, "period") else start, end)


def read_placed_date(phrase: Phrase, facts: Facts, anchor: date) -> None:
    """In an item, a coming day is its deadline even with no cue, unless the words around it say otherwise."""
    for when in phrase.dates:
        day = when.resolve(anchor)
        if day and day >= anchor and _may_be_deadline(phrase, when, day - anchor):
            facts.offer_due(Dated(phrase, when, Certainty.PLACED))
            small_word = next((cue for cue in phrase.each("on", start=when.start - 4, end=when.start)), None)
            joined = small_word and not phrase.text[small_word.end : when.start].strip()
            phrase.cut(small_word.start if small_word and joined else when.start, when.end)
            return


def _may_be_deadline(phrase: Phrase, when: When, ahead: timedelta) -> bool:
    if when.form is Form.RECURRING or not WORD.search(phrase.remainder(when.start, when.end)):
        return False
    if is_a(phrase.cue_before(when.start), "not_due", "until") or is_a(phrase.cue_after(when.end), "not_due_after"):
        return False
    clause = phrase.clause_at(when.start)
    opens = not WORD.search(phrase.remainder(clause.start, when.start))
    closes = not WORD.search(phrase.remainder(when.end, max(when.end, clause.end)))
    if when.form is Form.DOUBTFUL:
        return bool(when.parts.keys() & {"within", "later"}) and (opens or closes)
    if when.form is Form.FIGURES:
        on_a_day = phrase.text[: when.start].endswith("on ")
        return (
            ahead <= _FIGURES_REACH and bool(ahead) and (on_a_day or phrase.begins_at(when.start) or (opens and closes))
        )
    if not ahead and not when.clock:  # the day of writing is more often told of than meant as a deadline
        tells = phrase.find("did", "done", "past", start=clause.start, end=clause.end)
        return when.form is Form.RELATIVE and not tells and (phrase.begins_at(when.start) or closes)
    return True
