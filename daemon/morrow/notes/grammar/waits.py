"""Clauses that say someone else owes something, and who."""

import re

from morrow.model import Kind
from morrow.notes.dates import leading_time
from morrow.notes.grammar.facts import Facts
from morrow.notes.grammar.phrase import WORD, Phrase, is_a
from morrow.notes.lexicon import Hit

_NAME = re.compile(r"[\s*]*(@?[A-Z][\w-]*+(?:\.? [A-Z][a-z]++){0,2})", re.ASCII)
_AFTER_NAME = re.compile(r" *(?:$|[^a-z0-9 ]|(?:for|to|re|about|on|and|who)\b)")
_ROLE = re.compile(r" *(?:the|my|our) ((?:[a-z]+ )?[a-z]+?)(?='s| to | for )")
_FROM = re.compile(r"\bfrom ")
_SHORT_NAME = re.compile(r"[A-Za-z@][\w .-]{0,24}|[^\W\d]{1,7}")
_FAMILIAR = re.compile(r"[A-Za-z@]|[老小阿].$|.{1,2}(?:总|總|经理|經理|老师|老師|姐|哥)$")
_CHINESE_NAME = re.compile(r"[^\W\d]{1,6}?(?=[关關的把要再尽盡给給]|一下|[两兩三]次|\W|$)")


def read_wait(phrase: Phrase, facts: Facts, *, start: int = 0, in_prose: bool = False) -> Hit | None:
    """The cue of a present wait. In prose it must be plain that a person, or a person's answer, is awaited."""
    for cue in phrase.each("wait", "wait_if_reply", "no_reply", start=start):
        clause = phrase.clause_at(cue.start)
        end = max(clause.end, cue.end)
        if is_a(cue, "no_reply"):
            waits, who = True, name_at(phrase, cue.end) if cue.word.endswith("from") else None
        elif phrase.find("past", start=max(clause.start, cue.start - 16), end=cue.start):
            continue
        elif cue.word.isascii():
            waits, who = _english(phrase, cue, end)
        else:
            waits, who = _chinese(phrase, cue, end, in_prose=in_prose)
        if waits and not phrase.find("machine", start=cue.end, end=end) and not (in_prose and _is_over(phrase, cue)):
            facts.kind, facts.who = Kind.WAITING, facts.who or who
            facts.reasons.append(f'it says "{phrase.raw[cue.start : cue.end]}"')
            return cue
    return None


def _is_over(phrase: Phrase, wait: Hit) -> bool:
    later = phrase.find("answered", start=phrase.clause_at(wait.start).end)
    return later is not None and not is_a(phrase.cue_before(later.start), "past")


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
        following = phrase.cue_after(name.end())
        is_date = any(when.start == name.start(1) for when in phrase.dates)
        ends = _AFTER_NAME.match(phrase.text, name.end()) or is_a(following, "reply", "by", "since")
        if ends and not is_date and not is_a(phrase.cue_after(name.start(1)), "reply"):
            return name[1].removeprefix("@")
    if role := _ROLE.match(phrase.text, start):
        return phrase.raw[role.start(1) : role.end(1)]
    party = phrase.find("party", start=start, end=start + 7)
    return phrase.raw[party.start : party.end] if party and party.word not in ("them", "him", "her") else None


def _chinese(phrase: Phrase, cue: Hit, end: int, *, in_prose: bool) -> tuple[bool, str | None]:
    """`等待 + who + reply`. A bare 等 may mean "and so on" and a bare 待 "yet to be", so they need more."""
    rest = phrase.text[cue.end : end].strip()
    timed = any(cue.end <= when.start <= cue.end + 1 for when in phrase.dates)
    if timed or leading_time(rest, phrase.reading.vocabulary):
        return False, None
    reply = phrase.find("reply", start=cue.end, end=end)
    who = phrase.raw[cue.end : reply.start if reply else end].strip(" *").partition("的")[0].strip()
    party = phrase.find("party", start=cue.end, end=cue.end + 2)
    if party:
        who = phrase.raw[party.start : party.end]
    elif not reply or not _SHORT_NAME.fullmatch(who):
        who = name[1] if (name := _NAME.match(phrase.raw, cue.end)) and " " not in rest[len(name[1]) + 1 :] else ""
        who = who if not rest.isascii() else ""
    is_person = bool(party or _FAMILIAR.match(who))
    if is_a(cue, "wait"):
        return bool(reply or is_person or not in_prose), who or None
    if reply is None:
        return False, None
    opens = not WORD.search(phrase.text, phrase.clause_at(cue.start).start, cue.start)
    if reply.start == cue.end:
        return not is_a(reply, "work") and len(reply.word) > 1 and (opens or reply.end == end), None
    return is_person or (opens and bool(who) and not is_a(phrase.cue_after(cue.end), "work")), who or None


def who_was_chased(phrase: Phrase, cue: Hit) -> str | None:
    if cue.word.isascii():
        return name_at(phrase, cue.end)
    start = cue.end + phrase.text.startswith(("了", "过"), cue.end)
    name = _NAME.match(phrase.raw, start)
    if name:
        return name[1]
    chinese = _CHINESE_NAME.match(phrase.raw, start)
    return chinese[0] if chinese else None
