"""Clauses that name whom a thing is stuck with, and have no word of waiting."""

import re

from morrow.model import Kind
from morrow.notes.items.facts import Facts
from morrow.notes.items.phrase import Phrase, is_a
from morrow.notes.items.waits import name_at
from morrow.notes.text.lexicon import Hit
from morrow.notes.text.names import is_a_name, party_opening, speaker_in, unless_a_product

_NAME_AND_VERB = re.compile(r" (?:the )?(\w+(?: [A-Z][a-z]+)?) (?:\w+[^s\W]s|has)\b")
_UNNAMED = re.compile(r" (?:(?:their|his|her) court|their|he|she)\b")


def read_holdup(phrase: Phrase, facts: Facts) -> None:
    if facts.kind not in (None, Kind.TODO) or phrase.block.box is not None:
        return
    found = _stuck_with(phrase) or _held_until(phrase) or _not_handed_over(phrase) or _is_with(phrase, facts)
    if found is None:
        return
    cue, who = found[0], unless_a_product(found[1], phrase.reading.vocabulary)
    if who or _UNNAMED.match(phrase.text, cue.end):
        facts.kind, facts.who = Kind.WAITING, who
        facts.cite(phrase, cue)


def _stuck_with(phrase: Phrase) -> tuple[Hit, str | None] | None:
    """`The ball is in Hugo's court`, `卡在蒋总那里`."""
    cue = phrase.find("stuck_with")
    if cue is None or phrase.find("past", "once", start=phrase.clause_at(cue.start).start, end=cue.start):
        return None
    if cue.word.isascii():
        return cue, name_at(phrase, cue.end)
    words = phrase.reading.vocabulary
    place = words.matcher("grammar.after_a_name").search(phrase.text, cue.end, phrase.clause_at(cue.start).end)
    return (cue, speaker_in(phrase.raw[cue.end : place.start], words)) if place else None


def _held_until(phrase: Phrase) -> tuple[Hit, str | None] | None:
    """`Blocked until Priya signs`, `can't paint until the landlord agrees`."""
    until = phrase.find("until")
    if until is None or (found := _NAME_AND_VERB.match(phrase.raw, until.end)) is None:
        return None
    start = phrase.clause_at(until.start).start
    held = phrase.reading.vocabulary.matcher("grammar.held").search(phrase.text, start, until.start)
    if held is None or phrase.find("was", start=start, end=until.start):
        return None
    if _UNNAMED.match(phrase.text, until.end):
        return until, None
    is_dated = any(when.start == found.start(1) for when in phrase.dates)
    is_party = is_a(phrase.cue_after(found.start(1)), "party") or is_a_name(found[1].split()[0])
    return (until, found[1]) if is_party and not is_dated else None


def _not_handed_over(phrase: Phrase) -> tuple[Hit, str | None] | None:
    """`Rodrigo hasn't sent the file`, `老罗还没发`. In Chinese a Latin word is as often the thing to be sent."""
    cue = phrase.find("not_yet") if phrase.reading.day else None
    if cue is None or "been" in cue.word or not is_a(phrase.cue_after(cue.end), "handed"):
        return None
    subject = phrase.raw[phrase.clause_at(cue.start).start : cue.start].strip("* ").removesuffix(" still")
    if cue.word.isascii():
        return (cue, speaker_in(subject, phrase.reading.vocabulary)) if cue.word == "hasn't" else None
    subject, words = subject.rpartition("的")[2], phrase.reading.vocabulary
    is_party = is_a(phrase.cue_before(cue.start), "party") or party_opening(subject, words) == subject
    return (cue, subject) if is_party and not subject.isascii() else None


def _is_with(phrase: Phrase, facts: Facts) -> tuple[Hit, str | None] | None:
    """`The contract is with Lena for review`, `名单由韩经理周五前提供`."""
    words = phrase.reading.vocabulary
    cue = words.matcher("grammar.is_with").search(phrase.text) if facts.due or phrase.find("reply") else None
    if cue is None:
        return None
    end = phrase.clause_at(cue.start).end
    deed = phrase.find("reply", "hand_over", start=cue.end, end=end)
    if cue.word.isascii():
        is_theirs = facts.expected or (deed and phrase.text.endswith(" for ", 0, deed.start))
        return (cue, name_at(phrase, cue.end)) if is_theirs else None
    is_owed = facts.due and deed and not phrase.find("did", "done", end=end)
    return (cue, party_opening(phrase.raw[cue.end : end], words)) if is_owed else None
