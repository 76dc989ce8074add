"""Sentences in which somebody names the day on which a thing will come."""

from morrow.notes.dates import Form, When
from morrow.notes.items.facts import Facts
from morrow.notes.items.phrase import Phrase, is_a
from morrow.notes.items.waits import subject_before
from morrow.notes.text.names import speaker_in, unless_a_product


def announced_day(phrase: Phrase) -> When | None:
    """`The lender expects to have it to us Tuesday`, `店里说26号能好`, `维保说要换轴承，配件周五到`."""
    said = phrase.find("promise") if phrase.reading.day else None
    if said is None or phrase.begins_at(said.start) or said.word in ("will", "会", "负责"):
        return None
    if phrase.find("past", start=phrase.clause_at(said.start).start, end=said.start):
        return None
    dates = (when for when in phrase.dates if when.start >= said.end and when.form is not Form.RECURRING)
    return next((when for when in dates if _comes_then(phrase, said.end, when)), None)


def read_announcement(phrase: Phrase, facts: Facts) -> bool:
    said = phrase.find("promise")
    if said is None or announced_day(phrase) is None:
        return False
    words, party = phrase.reading.vocabulary, phrase.cue_before(said.start)
    if party and is_a(party, "party"):
        facts.who = phrase.raw[party.start : party.end]
    elif not is_a(party, "someone", "nobody"):
        facts.who = unless_a_product(speaker_in(subject_before(phrase, said.start), words), words)
    facts.reasons.append("it says when somebody else will deliver")
    return True


def _comes_then(phrase: Phrase, start: int, when: When) -> bool:
    words, clause = phrase.reading.vocabulary, phrase.clause_at(when.start)
    arrives = words.matcher("grammar.arrives")
    if phrase.text[clause.start : clause.end].isascii():
        return clause.start <= start and arrives.search(phrase.text, start, when.start) is not None
    if phrase.find("nobody", start=start, end=start + 1) or phrase.find("told_to", start=start):
        return False
    rest = phrase.text[when.end : clause.end].strip()
    while not arrives.keys_of(rest) and (small := words.matcher("grammar.before_arriving").match(rest)):
        rest = rest[small.end :]
    return bool(arrives.keys_of(rest))
