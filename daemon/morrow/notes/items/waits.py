"""Clauses that say someone else owes something, and who."""

import re

from morrow.model import Kind
from morrow.notes.dates import leading_time
from morrow.notes.items.facts import Facts
from morrow.notes.items.false_waits import is_incidental
from morrow.notes.items.phrase import WORD, Phrase, is_a
from morrow.notes.text.lexicon import Hit
from morrow.notes.text.names import (
    FAMILIAR,
    LOWER,
    SHORT_NAME,
    UPPER,
    is_a_name,
    party_opening,
    speaker_in,
    unless_a_product,
)

_NAME = re.compile(rf"[\s*]*(@?[{UPPER}][{UPPER}{LOWER}0-9_-]*+(?:\.? [{UPPER}][{LOWER}]++){{0,2}})", re.ASCII)
_AFTER_NAME = re.compile(r" *(?:$|[^a-z0-9 ]|(?:for|to|re|about|on|at|and|who)\b)")
_ROLE = re.compile(r" *(?:the|my|our) ((?:[a-z]+ )?[a-z]+?)(?='s| to | for )")
_POSSESSOR = re.compile(rf" ([{UPPER}][{LOWER}]+)['’]s")
_NAMED_TO = re.compile(rf" ([{UPPER}][{LOWER}]+) to")
_FROM = re.compile(r"\bfrom ")
_CHINESE_NAME = re.compile(r"[^\W\d]{1,6}?(?=[关關的把要再尽盡给給]|一下|[两兩三]次|\W|$)")


def read_wait(phrase: Phrase, facts: Facts, *, start: int = 0, in_prose: bool = False) -> Hit | None:
    """The cue of a present wait. In prose it must be plain that a person, or a person's answer, is awaited."""
    for cue in phrase.each("wait", "wait_if_reply", "no_reply", "need", start=start):
        clause = phrase.clause_at(cue.start)
        end = max(clause.end, cue.end)
        if is_a(cue, "no_reply"):
            waits, who = cue.word.isascii() or clause.closer not in (":", "("), _who_is_silent(phrase, cue)
        elif phrase.find("past", start=max(clause.start, cue.start - 16), end=cue.start):
            continue
        elif is_a(cue, "need"):
            waits, who = _is_needed_from(phrase, cue, end)
        elif cue.word.isascii():
            waits, who = _english(phrase, cue, end)
        else:
            waits, who = _chinese(phrase, cue, end, in_prose=in_prose)
        if in_prose and waits:
            waits = not _is_over(phrase, cue) and not is_incidental(phrase, cue, who)
        if waits and not phrase.find("machine", start=cue.end, end=end):
            facts.kind, facts.who = Kind.WAITING, facts.who or unless_a_product(who, phrase.reading.vocabulary)
            facts.cite(phrase, cue)
            return cue
    return None


def _who_is_silent(phrase: Phrase, cue: Hit) -> str | None:
    """`No word from Ines`, `Ines hasn't replied`, `王总尚未回复`."""
    if source := _FROM.search(phrase.text, cue.start, phrase.clause_at(cue.start).end):
        return name_at(phrase, source.end()) or _who_was_asked(phrase, cue)
    start = phrase.clause_at(cue.start).start
    subject = phrase.raw[start : cue.start].strip("* ")
    if (will := phrase.cue_before(cue.start)) and is_a(will, "their_will"):  # Joanne (recruiter) will get back to me
        return speaker_in(subject_before(phrase, will.start), phrase.reading.vocabulary)
    if phrase.cues_in(start, cue.start):
        return None
    parts = subject.split("的")  # 小陈的设计稿, 包车的马师傅
    named = (part for part in parts if is_a_name(part) or part == party_opening(part, phrase.reading.vocabulary))
    return next(named, None) or _who_was_asked(phrase, cue)


def subject_before(phrase: Phrase, verb: int) -> str:
    """The words before a verb in its clause, or before the brackets that stand between."""
    clause = phrase.clause_at(verb)
    if clause.start == verb and (aside := phrase.clause_at(verb - 1)).closer == ")" and aside.start < verb:
        clause = phrase.clause_at(aside.start - 1)
    return phrase.wording(clause.start, min(verb, clause.end))


def _who_was_asked(phrase: Phrase, silence: Hit) -> str | None:
    """`Asked Greenline for a quote, no reply`."""
    asked = phrase.find("asked", end=silence.start)
    return who_follows(phrase, asked) if asked else None


def _is_over(phrase: Phrase, wait: Hit) -> bool:
    later = phrase.find("answered", start=phrase.clause_at(wait.start).end)
    return later is not None and not is_a(phrase.cue_before(later.start), "past")


def _is_needed_from(phrase: Phrase, cue: Hit, end: int) -> tuple[bool, str | None]:
    """`Need the client to confirm`, `Needs Marta's approval`, `需要老板提供`."""
    party = phrase.cue_after(cue.end + 4 * phrase.text.startswith(" the", cue.end))
    is_present = phrase.block.box is None and phrase.reading.day is not None
    if (name := _POSSESSOR.match(phrase.raw, cue.end)) and is_a(phrase.cue_after(name.end()), "reply"):
        return is_present, name[1]
    if party and party.word == "her" and is_a(phrase.cue_after(party.end), "reply"):
        return is_present, None
    if (name := _NAMED_TO.match(phrase.raw, cue.end)) and is_a(phrase.cue_after(name.end()), "hand_over"):
        return is_present, name[1]
    if party is None or not is_a(party, "party") or not phrase.find("reply", "hand_over", start=party.end, end=end):
        return False, None
    return is_present, phrase.raw[party.start : party.end]


def _english(phrase: Phrase, cue: Hit, end: int) -> tuple[bool, str | None]:
    reply = phrase.find("reply", start=cue.end, end=end)
    if not is_a(cue, "wait") and (reply is None or len(phrase.text[cue.end : reply.start].split()) > 2):
        return False, None
    if cue.word == "wait for" and not (reply or name_at(phrase, cue.end)):
        return False, None
    source = _FROM.search(phrase.text, cue.end, end)
    return True, (source and name_at(phrase, source.end())) or name_at(phrase, cue.end)


def name_at(phrase: Phrase, start: int) -> str | None:
    """The person or party that an English clause goes on with."""
    if name := _NAME.match(phrase.raw, start):
        if reply := phrase.find("reply", start=name.start(1), end=name.end()):  # a heading in Title Case
            party = phrase.find("party", start=name.start(1), end=reply.start)
            return phrase.raw[party.start : party.end] if party else None
        following = phrase.cue_after(name.end())
        is_date = any(when.start == name.start(1) for when in phrase.dates)
        ends = _AFTER_NAME.match(phrase.text, name.end()) or is_a(following, "reply", "by", "since")
        if ends and not is_date:
            return name[1].removeprefix("@")
    if role := _ROLE.match(phrase.text, start):
        return phrase.raw[role.start(1) : role.end(1)]
    party = phrase.find("party", start=start, end=start + 7)
    return phrase.raw[party.start : party.end] if party and party.word not in ("them", "him", "her") else None


def _chinese(phrase: Phrase, cue: Hit, end: int, *, in_prose: bool) -> tuple[bool, str | None]:
    """`等待 + who + reply`. A bare 等 may mean "and so on" and a bare 待 "yet to be", so they need more."""
    timed = any(cue.end <= when.start <= cue.end + 1 for when in phrase.dates)
    if timed or leading_time(phrase.text[cue.end : end], phrase.reading.vocabulary):
        return False, None
    opens = not WORD.search(phrase.text, phrase.clause_at(cue.start).start, cue.start)
    if (opens or is_a(cue, "wait")) and (party := _party_awaited(phrase, cue, end)):
        return True, None if party.endswith("的人") else party
    reply = phrase.find("reply", start=cue.end, end=end)
    who = _chinese_party(phrase, cue.end, reply)
    is_person = who is not None and bool(FAMILIAR.match(who) or phrase.find("party", start=cue.end, end=cue.end + 2))
    if is_a(cue, "wait"):
        return bool(reply or is_person or not in_prose), who
    if reply is None:
        is_theirs = is_person and cue.word == "待" and phrase.find("work", start=cue.end, end=end) is not None
        return is_theirs, who
    if reply.start == cue.end:
        return not is_a(reply, "work") and len(reply.word) > 1 and (opens or reply.end == end), None
    return is_person or (opens and reply.start - cue.end < 8 and (who is not None or cue.word == "等")), who


def _party_awaited(phrase: Phrase, cue: Hit, end: int) -> str | None:
    """`等印刷厂寄打样` and `等对方打定金`, but not `等老板来了再说`."""
    words = phrase.reading.vocabulary
    side = words.matcher("grammar.after_a_name").match(phrase.text, cue.end + 2)  # 等婆婆那边
    if listed := phrase.find("party", start=cue.end, end=cue.end + 1):
        party: str | None = phrase.raw[listed.start : listed.end]
    elif side and len(side.word) > 1:
        party = phrase.raw[cue.end : side.start]
    else:
        party = party_opening(phrase.raw[cue.end : end], words)
    if party is None:
        return None
    start = cue.end + len(party)
    is_a_condition = words.matcher("grammar.conditions").search(phrase.text, start, end) is not None
    is_a_deed = cue.word == "等" and end - start > 1 and not is_a_condition
    return party if is_a_deed or phrase.find("reply", "hand_over", start=start, end=end) else None


def _chinese_party(phrase: Phrase, start: int, reply: Hit | None) -> str | None:
    if party := phrase.find("party", start=start, end=start + 2):
        return phrase.raw[party.start : party.end]
    if reply is None:
        return None
    thing = phrase.find("nobody", "work", start=start, end=reply.start)
    between = phrase.raw[start : thing.start if thing else reply.start].strip(" *").partition("的")[0].strip()
    name = SHORT_NAME.match(between)
    return name[0].strip() if name and (name["latin"] or name.end() == len(between)) else None


def who_follows(phrase: Phrase, cue: Hit) -> str | None:
    """Who was chased or asked."""
    words = phrase.reading.vocabulary
    if cue.word.isascii():
        return unless_a_product(name_at(phrase, cue.end), words)
    start = cue.end + phrase.text.startswith(("了", "过"), cue.end)
    name = _NAME.match(phrase.raw, start)
    if name:
        return unless_a_product(name[1], words)
    chinese = _CHINESE_NAME.match(phrase.raw, start)
    if chinese is None:
        return None
    body = words.matcher("grammar.bodies").search(phrase.text, start + 1, chinese.end())  # 问了工程部排期
    return phrase.raw[start : body.end] if body else chinese[0]
