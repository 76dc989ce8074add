"""Finds the people in a clause, and whether it is worded as an order."""

import re
from typing import NamedTuple

from morrow.notes.sentences.phrase import WORD, Phrase, is_a
from morrow.notes.text import english
from morrow.notes.text.blanking import blank
from morrow.notes.text.folding import fold
from morrow.notes.text.lexicon import Hit
from morrow.notes.text.names import LATIN_NAME, chinese_names, party_opening, speaker_in, unless_a_product

_AFTER_NAME = re.compile(r" ?(?:$|[^a-z0-9 ]|(?:for|to|re|about|on|at|and|who|the|an?)\b)")
_ROLE = re.compile(r" ?(?:the|my|our) ((?:[a-z]+ )?[a-z]+?)(?='s| to | for | about )")
_CHINESE_NAME = re.compile(r"[^\W\d]{1,6}?(?=[关關的把要再尽盡给給]|一下|[两兩三]次|\W|$)")
_BEFORE_A_SUBJECT = re.compile(r"[\W\d]*")
_THE_WRITER = re.compile(r"(?:\b(?:i|we)|^我们?)$")
_VERSION = re.compile(r"v?\d+\.\d")


class Subject(NamedTuple):
    """Says who does what a verb tells. A thing is neither the writer nor somebody else."""

    is_writer: bool = False  # also when no subject is given
    is_other: bool = False
    name: str | None = None


def subject_before(phrase: Phrase, verb: int) -> Subject:
    """Return the subject of the verb at this position, looking past dates and a remark in brackets."""
    clause = phrase.clause_at(verb)
    if clause.start == verb and (aside := phrase.clause_at(verb - 1)).closer == ")" and aside.start < verb:
        clause = phrase.clause_at(aside.start - 1)
    words = blank(phrase.raw, [(when.start, when.end) for when in phrase.dates])[: min(verb, clause.end)]
    words = words.rstrip().removesuffix(" still")
    end, words = len(words), _BEFORE_A_SUBJECT.sub("", words[clause.start :], count=1)
    if not words or fold(words) in phrase.vocabulary.words("grammar.joiners") or _THE_WRITER.search(fold(words)):
        return Subject(is_writer=True)
    last = next((cue for cue in phrase.cues_in(clause.start, end) if cue.end == end), None)
    if last and is_a(last, "party") and last.word not in ("him", "her", "them"):
        return Subject(is_other=True, name=phrase.raw[last.start : end])
    if is_a(last, "someone") or (words.endswith(" and") and is_a(phrase.cue_after(clause.start), "someone")):
        return Subject(is_other=True)
    is_a_word = is_a(last, "nobody") or (words.isascii() and phrase.cues_in(clause.start, end))
    name = None if is_a_word else speaker_in(words, phrase.vocabulary)
    return Subject(is_other=name is not None, name=unless_a_product(name, phrase.vocabulary))


def name_at(phrase: Phrase, start: int) -> str | None:
    """Return the person or party that an English clause goes on with."""
    if name := LATIN_NAME.match(phrase.raw, start + phrase.text.startswith(" ", start)):
        if reply := phrase.find("reply", start=name.start(), end=name.end()):  # a heading in Title Case
            party = phrase.find("party", start=name.start(), end=reply.start)
            return phrase.raw[party.start : party.end] if party else None
        ends = _AFTER_NAME.match(phrase.text, name.end()) or is_a(phrase.cue_after(name.end()), "reply", "by", "since")
        if ends and all(when.start != name.start() for when in phrase.dates):
            return name[0].removeprefix("@")
    if role := _ROLE.match(phrase.text, start):
        return phrase.raw[role.start(1) : role.end(1)]
    party = phrase.find("party", start=start, end=start + 7)
    return phrase.raw[party.start : party.end] if party and party.word not in ("them", "him", "her") else None


def party_at(phrase: Phrase, start: int) -> str | None:
    """Return the person or party that a Chinese clause goes on with, if its form shows it to be one."""
    if listed := phrase.find("party", start=start, end=start + 1):
        return phrase.raw[listed.start : listed.end]
    if is_a(verb := phrase.cue_after(start), "reply", "work") and verb and len(verb.word) > 1:
        return None
    side = phrase.vocabulary.matcher("grammar.after_a_name").match(phrase.text, start + 2)  # 婆婆那边
    if side and len(side.word) > 1:
        return phrase.raw[start : side.start]
    words = phrase.raw[start : phrase.clause_at(start).end]
    named = (name for name in chinese_names(words[:8], phrase.vocabulary) if not phrase.cues_in(start, start + 2))
    return party_opening(words, phrase.vocabulary) or next(named, None)


def who_follows(phrase: Phrase, cue: Hit) -> str | None:
    """Return who was chased or asked, which the cue makes certain even of an unusual name."""
    if cue.word.isascii():
        return unless_a_product(name_at(phrase, cue.end), phrase.vocabulary)
    start = cue.end + phrase.text.startswith(("了", "过", " "), cue.end)
    name = LATIN_NAME.match(phrase.raw, start) or _CHINESE_NAME.match(phrase.raw, start)
    return party_at(phrase, start) or unless_a_product(name[0] if name else None, phrase.vocabulary)


def who_was_asked(phrase: Phrase, end: int | None = None) -> tuple[Hit, str | None] | None:
    """Return the word that tells of a request before `end`, and whom it went to: `Asked Dana`, `给老王发了合同`."""
    if asked := phrase.find("asked", "chased", end=end):
        return asked, who_follows(phrase, asked)
    first = phrase.clauses[0].end
    for hit in phrase.vocabulary.matcher("grammar.addresses").finditer(phrase.text, 0, min(first, end or first)):
        to = phrase.text.find(" to ", hit.end, first)
        who = name_at(phrase, hit.end if to < 0 else to + 3) if hit.word.isascii() else party_at(phrase, hit.end)
        if who and unless_a_product(who, phrase.vocabulary):
            return hit, who
    return None


def is_order(phrase: Phrase, start: int = 0) -> bool:
    """Return whether the words from `start` on are worded as an order: `Call the vet`, `交电费`."""
    first = WORD.search(phrase.text, start)
    if first is None:
        return False
    if not first[0].isascii():
        cue = phrase.cue_after(first.start())
        return is_a(cue, "work", "errand") and not is_a(cue, "done", "did") and "了" not in phrase.text
    verb = phrase.vocabulary.matcher("grammar.imperatives").match(phrase.text, first.start())
    if verb is None or not phrase.text.startswith(" ", verb.end):
        return False
    # "Email from Bo" and "Order was late" begin with a noun.
    following = phrase.text[verb.end + 1 :].partition(" ")[0].rstrip(".,;:")
    is_a_noun = following in phrase.vocabulary.words("grammar.after_a_noun") or english.is_past(following)
    return bool(WORD.search(following)) and not is_a_noun and not _VERSION.match(following)


def is_english_order(phrase: Phrase, start: int = 0) -> bool:
    """Return whether it is an order in English. Chinese words an order and an account alike."""
    first = WORD.search(phrase.text, start)
    return first is not None and first[0].isascii() and is_order(phrase, start)
