"""Lines that say who is to deliver something, with no word of waiting."""

import re

from morrow.model import Kind
from morrow.notes.grammar.facts import Facts
from morrow.notes.grammar.phrase import Phrase, is_a
from morrow.notes.grammar.waits import FAMILIAR, SHORT_NAME, who_follows
from morrow.notes.lexicon import Hit

_ASSIGNED = re.compile(r"\W*([A-Z][a-z]+(?:\s[A-Z][a-z]+)?)\**\sto\s")


def read_assignment(phrase: Phrase, facts: Facts) -> Kind | None:
    """`Sam to send the draft`, as minutes put it. `Remember to send it` and `Email to confirm` name nobody."""
    found = _ASSIGNED.match(phrase.raw)
    if found is None or phrase.cues_in(0, found.end(1)) or not is_a(phrase.cue_after(found.end()), "hand_over"):
        return None
    if found[1].split()[0].lower() in phrase.reading.vocabulary.words("grammar.before_to"):
        return None
    facts.who = found[1]
    facts.reasons.append(f"it says what {found[1]} is to do")
    return Kind.WAITING


def read_promise(phrase: Phrase, facts: Facts) -> Kind | None:
    """A dated line that says who will deliver: `Tom will send it by Friday`, `asked Dana, expect it Friday`."""
    if promise := phrase.find("promise"):
        start = phrase.clause_at(promise.start).start
        subject = phrase.raw[start : promise.start].strip("* ")
        if not subject and promise.start == phrase.clauses[0].start:
            return Kind.TODO
        if party := _party_that_promises(phrase, promise, start):
            facts.who = phrase.raw[party.start : party.end] if is_a(party, "party") else None
            return Kind.WAITING
        is_name = FAMILIAR.match(subject) and not phrase.find("nobody", start=start, end=promise.start)
        if is_name and (subject.istitle() or not subject.isascii()) and SHORT_NAME.fullmatch(subject):
            facts.who = subject
            return Kind.WAITING if phrase.find("reply", "hand_over", start=promise.end) else None
    asked = phrase.find("asked")
    if facts.expected and (
        asked or phrase.find("sent_off") or phrase.find("reply", start=facts.due.when.end if facts.due else 0)
    ):
        facts.who = who_follows(phrase, asked) if asked else None
        return Kind.WAITING
    return None


def _party_that_promises(phrase: Phrase, promise: Hit, start: int) -> Hit | None:
    """`The bank will confirm`, `客户表示周一答复`."""
    party = phrase.find("party", "someone", start=start, end=promise.start)
    is_subject = party is not None and phrase.cue_after(party.end) == promise
    return party if is_subject and phrase.find("reply", "hand_over", start=promise.end) else None
