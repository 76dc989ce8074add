"""Sentences that tell of chasing someone."""

from dataclasses import replace

from morrow.model import Kind, Mark, Mention, Role
from morrow.notes.items.facts import Facts
from morrow.notes.items.phrase import Phrase, is_a
from morrow.notes.items.waits import who_follows
from morrow.notes.text.lexicon import Hit


def read_chase(phrase: Phrase, facts: Facts) -> bool:
    """A line that also spells out what it waits for states the wait itself, which must not be lost."""
    chase, wait = _chase(phrase), phrase.find("wait")
    if chase is None:
        return False
    is_spelled_out = wait and len(phrase.text[wait.end : phrase.clause_at(wait.start).end].split()) > 2
    is_owed = facts.who and phrase.find("not_yet", end=chase.start)  # Bo hasn't sent the plan; chased him
    if facts.kind and (is_spelled_out or is_owed):
        facts.who = facts.who or who_follows(phrase, chase)
        return False
    facts.kind, facts.who = Kind.WAITING, who_follows(phrase, chase) or facts.who
    facts.cite(phrase, chase)
    return True


def _chase(phrase: Phrase) -> Hit | None:
    chase = phrase.find("chased")
    return None if chase is None or is_a(phrase.cue_before(chase.start), "past", "will") else chase


def chase_in(wait: Mention, phrase: Phrase) -> Mention | None:
    """`Chased Priya, still waiting on the contract` is a chase as well as a wait. `Chased: Mar 3` is only a field."""
    chase = _chase(phrase)
    if chase is None or wait.role is not Role.COMMITMENT or wait.mark is not Mark.OPEN or not wait.dated:
        return None
    if phrase.text.startswith(":", chase.end):
        return None
    return replace(wait, role=Role.CHASE, reasons=(f'it says "{phrase.raw[chase.start : chase.end]}"',))
