"""Reads clauses that say that somebody else owes something, and who: waits, silences, promises and chases."""

import re

from morrow.model import Kind
from morrow.notes.dates import Form, When, find_dates, leading_time
from morrow.notes.sentences.clauses import (
    Subject,
    is_order,
    name_at,
    party_at,
    subject_before,
    who_follows,
    who_was_asked,
)
from morrow.notes.sentences.facts import Facts
from morrow.notes.sentences.marks import is_aside
from morrow.notes.sentences.phrase import WORD, Phrase, is_a
from morrow.notes.text import english
from morrow.notes.text.folding import fold
from morrow.notes.text.lexicon import Hit
from morrow.notes.text.names import FAMILIAR, LATIN_NAME, SHORT_NAME, is_a_person, party_opening, unless_a_product

_FROM = re.compile(r"\bfrom ")
_MEASURE = re.compile(r" ?\d+ ?(?:%|分钟|秒)")
_OWNER_OF = re.compile(r"(?:'s| to)? ")
_UNNAMED = re.compile(r" (?:their|his|her|he|she)\b")
_PRESENT_VERB = re.compile(r" (?:\w+[^s\W]s|has)\b")
_TO = re.compile(r" to (?=[a-z])")

_Found = tuple[bool, str | None]  # whether something is awaited, and from whom
_NO: _Found = (False, None)


def read_wait(phrase: Phrase, facts: Facts, *, start: int = 0, in_prose: bool = False) -> Hit | None:
    """Read a present wait and return its cue. In prose it must be plain that a person or an answer is awaited."""
    is_a_task = phrase.box is not None  # its box is the writer's, whoever holds it up
    states = () if is_a_task else ("need", "not_yet", "stuck_with", "until")
    for cue in phrase.each("wait", "wait_if_reply", "no_reply", *states, start=start):
        waits, who = _awaited(phrase, cue, in_prose=in_prose)
        if not waits or phrase.opens_with("condition") or (in_prose and _is_only_spoken_of(phrase, cue, who)):
            continue
        if not phrase.find("machine", start=cue.end, end=phrase.clause_at(cue.start).end):
            facts.kind, facts.who = Kind.WAITING, facts.who or unless_a_product(who, phrase.vocabulary)
            facts.cite(phrase, cue)
            return cue
    return None


def _awaited(phrase: Phrase, cue: Hit, *, in_prose: bool) -> _Found:
    clause = phrase.clause_at(cue.start)
    end = max(clause.end, cue.end)
    if is_a(cue, "no_reply") and cue.word.endswith(" no"):  # only its source makes it a wait: no photos from Marcus
        source = _FROM.search(phrase.text, cue.end, end)
        return bool(who := name_at(phrase, source.end()) if source else None), who
    if is_a(cue, "no_reply"):
        return cue.word.isascii() or clause.closer not in (":", "("), _who_is_silent(phrase, cue)
    if is_a(cue, "until"):
        return _held_until(phrase, cue)
    if phrase.find("past", start=max(clause.start, cue.start - 16), end=cue.start):
        return _NO
    if is_a(cue, "not_yet"):  # Rodrigo has not sent the plan, 老罗还没发
        is_owed = phrase.is_dated and "been" not in cue.word and is_a(phrase.cue_after(cue.end), "handed")
        who = subject_before(phrase, cue.start).name if is_owed else None
        is_a_thing = who and who.isascii() and not cue.word.isascii() and not is_a(phrase.cue_after(cue.end), "ruling")
        return bool(who and not is_a_thing), who
    if is_a(cue, "stuck_with"):  # the ball is in Hugo's court, 卡在蒋总那里
        who = name_at(phrase, cue.end) if cue.word.isascii() else party_at(phrase, cue.end)
        return bool(who or _UNNAMED.match(phrase.text, cue.end)), who
    if is_a(cue, "need"):
        return _needed_from(phrase, cue, end) if phrase.is_dated else _NO
    return _english(phrase, cue, end) if cue.word.isascii() else _chinese(phrase, cue, end, in_prose=in_prose)


def _who_is_silent(phrase: Phrase, cue: Hit) -> str | None:
    """Return the name in `No word from Ines`, `王总尚未回复` or `Asked Ines, no reply`."""
    source, will = _FROM.search(phrase.text, cue.start, phrase.clause_at(cue.start).end), phrase.cue_before(cue.start)
    verb = will if will and is_a(will, "their_will") else cue
    who = name_at(phrase, source.end()) if source else subject_before(phrase, verb.start).name
    asked = None if who else who_was_asked(phrase, cue.start)
    return asked[1] if asked else who or party_opening(phrase.raw[: cue.start].partition("的")[0], phrase.vocabulary)


def _held_until(phrase: Phrase, until: Hit) -> _Found:
    """Read `blocked until Priya signs` and `can't paint until he agrees`."""
    start = phrase.clause_at(until.start).start
    if not phrase.search("grammar.held", start, until.start) or phrase.find("was", start=start, end=until.start):
        return _NO
    verb = _PRESENT_VERB.search(phrase.text, until.end + 1, until.end + 40)
    words = phrase.raw[until.end : verb.start()].strip().removeprefix("the ") if verb else ""
    is_party = is_a(phrase.cue_before(verb.start()), "party") if verb else False
    is_named = (is_party or is_a_person(words, phrase.vocabulary)) and not find_dates(fold(words), phrase.vocabulary)
    return (True, words) if is_named else (bool(_UNNAMED.match(phrase.text, until.end)), None)


def _needed_from(phrase: Phrase, cue: Hit, end: int) -> _Found:
    """Read `Need the client to confirm`, `Needs Marta's approval` and `需要老板提供`."""
    start = cue.end + 4 * phrase.text.startswith(" the ", cue.end)
    if (party := phrase.cue_after(start)) and is_a(party, "party"):
        who = None if party.word in ("her", "him", "them") else phrase.raw[party.start : party.end]
        return bool(phrase.find("reply", "hand_over", start=party.end, end=end)), who
    if not cue.word.isascii():
        who = party_at(phrase, start)
        return bool(who and is_a(phrase.cue_after(start + len(who)), "reply", "hand_over")), who
    name = LATIN_NAME.match(phrase.raw, start + 1)
    link = _OWNER_OF.match(phrase.text, name.end()) if name else None
    is_theirs = link and link[0] != " " and is_a(phrase.cue_after(link.end()), "reply", "hand_over")
    return (True, name[0]) if name and is_theirs else _NO


def _english(phrase: Phrase, cue: Hit, end: int) -> _Found:
    reply = phrase.find("reply", start=cue.end, end=end)
    if not is_a(cue, "wait") and (reply is None or len(phrase.text[cue.end : reply.start].split()) > 2):
        return _NO
    if cue.word == "wait for" and not (reply or name_at(phrase, cue.end)):
        return _NO
    source = _FROM.search(phrase.text, cue.end, end)
    return True, (source and name_at(phrase, source.end())) or name_at(phrase, cue.end)


def _chinese(phrase: Phrase, cue: Hit, end: int, *, in_prose: bool) -> _Found:
    """Read `等待 + who + reply`. A bare 等 may mean "and so on" and a bare 待 "yet to be", so they need more."""
    timed = any(cue.end <= when.start <= cue.end + 1 for when in phrase.dates)
    if timed or leading_time(phrase.text[cue.end : end], phrase.vocabulary):
        return _NO
    opens = not WORD.search(phrase.text, phrase.clause_at(cue.start).start, cue.start)
    is_a_condition = phrase.search("grammar.conditions", cue.end, end) is not None  # 等老板来了再说
    party, reply = party_at(phrase, cue.end), phrase.find("reply", start=cue.end, end=end)
    who = party or _name_between(phrase, cue.end, reply)
    is_person = who is not None and bool(FAMILIAR.match(who) or phrase.find("party", start=cue.end, end=cue.end + 2))
    if is_a(cue, "wait"):
        return bool(reply or party or not in_prose), who
    if is_a_condition and not is_person and cue.word == "等":
        return _NO
    if party and opens and (reply or (cue.word == "等" and end - cue.end > len(party) + 1 and not is_a_condition)):
        return True, None if party.endswith("的人") else party
    _, asked = who_was_asked(phrase, cue.start) or (None, None)
    if opens and is_a(phrase.cue_after(cue.end), "someone") and not is_a_condition:  # 给小赵说了，等他修
        return bool(reply or phrase.find("work", start=cue.end, end=end)), asked
    if reply is None:
        return is_person and cue.word == "待" and phrase.find("work", start=cue.end, end=end) is not None, who
    if reply.start == cue.end:
        return not is_a(reply, "work") and len(reply.word) > 1 and (opens or reply.end == end), asked
    return is_person or (opens and reply.start - cue.end < 8 and (who is not None or cue.word == "等")), who


def _name_between(phrase: Phrase, start: int, reply: Hit | None) -> str | None:
    if reply is None:
        return None
    thing = phrase.find("nobody", "work", start=start, end=reply.start)
    between = phrase.raw[start : thing.start if thing else reply.start].partition("的")[0].strip()
    name = SHORT_NAME.match(between)
    return name[0].strip() if name and (name["latin"] or name.end() == len(between)) else None


def _is_only_spoken_of(phrase: Phrase, wait: Hit, who: str | None) -> bool:
    """Return whether the wait is over, or is a program's, a step in a flow or part of a description."""
    clause = phrase.clause_at(wait.start)
    answer = phrase.find("answered", start=clause.end)
    if answer and not is_a(phrase.cue_before(answer.start), "past"):
        return True
    if phrase.find("once", start=clause.start if is_a(wait, "wait") else 0, end=wait.start):
        return True
    if " = " in phrase.text[wait.end : clause.end]:
        return True
    before = phrase.text[clause.start : wait.start].split()
    if is_a(wait, "no_reply"):  # looks for mail with no reply
        return who is None and (before[-1:] == ["with"] or phrase.search("grammar.servers") is not None)
    is_step = clause.closer == "→" and phrase.text[: clause.start].rstrip().endswith(("→", "->"))
    if is_step or _MEASURE.match(phrase.text, wait.end) or not is_a(wait, "wait", "wait_if_reply"):
        return is_step or is_a(wait, "wait", "wait_if_reply")
    reply = phrase.find("reply", start=wait.end, end=clause.end)
    if not wait.word.isascii():
        is_a_feature = phrase.text.endswith(phrase.vocabulary.words("grammar.subordinate"), 0, wait.start)
        noun = phrase.vocabulary.matcher("grammar.after_a_wait").match(phrase.text, (reply or wait).end)
        return is_a_feature or noun is not None
    is_own = before[:1] in (["i"], ["we"], ["will"])
    if not is_own and phrase.search("grammar.subordinate", clause.start + 1, wait.start):
        return True
    if who or not before or not WORD.search(before[-1]) or before[-1] in phrase.vocabulary.words("grammar.be"):
        return not who and reply is None and is_aside(phrase, clause)
    # "The draft awaiting approval" is a wait, but not "Added a state for orders awaiting payment".
    return english.opens_in_the_past(phrase.text, clause.start) or (reply is None and wait.word.startswith("wait"))


def read_promise(phrase: Phrase, facts: Facts, *, in_list: bool = False) -> bool:
    """Read that somebody else is to deliver: `Tom will send it`, `店里说周五能好`, `asked Dana, expect it Friday`.

    Among things to do it must be plainer, since `老板说周五前交报告` is an order and `Chase Bo, he said Friday` a task.
    """
    if not phrase.clauses or (in_list and (is_order(phrase) or phrase.find("chased"))):
        return False
    for cue in phrase.each("promise"):
        subject, asked = subject_before(phrase, cue.start), who_was_asked(phrase, cue.start)
        # After a first clause, a speaker who is not named is the other party: 打过电话，说明天补过来.
        is_unsaid = cue.start == phrase.clause_at(cue.start).start > phrase.clauses[0].start
        is_theirs = subject.is_other or (is_unsaid and bool(asked or is_a(cue, "reports")))
        if is_theirs and _delivers(phrase, cue, subject, in_list=in_list):
            who = subject.name or (asked[1] if asked else None)
            return _awaits(facts, who, "it says that somebody else will deliver")
    return not in_list and _read_expectation(phrase, facts)


def _read_expectation(phrase: Phrase, facts: Facts) -> bool:
    """Read the day of an answer: `asked Dana for it by Friday`, `parts ordered, ETA Friday`, `预计周五回复`."""
    when = facts.due.when if facts.due else next(iter(phrase.dates), None)
    said, expects = phrase.find("promise"), phrase.find("expected")
    is_mine = said and said.start > phrase.clause_at(said.start).start and subject_before(phrase, said.start).is_writer
    if when is None or is_mine or phrase.search("grammar.outward"):
        return False
    asked = who_was_asked(phrase, when.start)
    is_a_request = asked and facts.due and asked[0].word in phrase.vocabulary.words("grammar.asked_them")
    is_asked = asked and (is_a_request or (expects and (asked[1] or facts.expected))) and phrase.ends_clause(when.end)
    is_coming = phrase.search("grammar.inward", when.end) or phrase.find("reply", start=when.end)
    is_awaited = is_asked or (facts.expected and (is_coming or phrase.find("sent_off")))
    return bool(is_awaited) and _awaits(facts, asked[1] if asked else None, "it says when an answer is due")


def _delivers(phrase: Phrase, said: Hit, subject: Subject, *, in_list: bool) -> bool:
    clause = phrase.clause_at(said.start)
    when = next((when for when in phrase.dates if when.start >= clause.start and when.form is not Form.RECURRING), None)
    if phrase.search("grammar.outward", said.end) or phrase.find("past", start=clause.start, end=said.start):
        return False
    if when and when.start >= said.end and _arrives(phrase, said, when):
        return True
    deed = phrase.find("reply", "hand_over", start=said.end)
    between = phrase.cues_in(said.end, deed.start if deed else clause.end)
    if any(is_a(cue, "past", "did", "rule", "told_to", "need") and not is_a(cue, "their_will") for cue in between):
        return False
    if deed is None:  # Greg promised the tiles by Friday
        return said.word == "promised" and subject.name is not None and when is not None
    if not is_a(said, "reports") or any(is_a(cue, "their_will") for cue in between):
        return True
    is_inward = phrase.search("grammar.inward", said.end) or (is_a(deed, "reply") and phrase.ends_clause(deed.end))
    return when is not None and said.end <= when.start < deed.end + 2 and bool(is_inward or not in_list)


def _arrives(phrase: Phrase, said: Hit, when: When) -> bool:
    """Return whether the thing is said to come on that day: `said I'd hear by Friday`, `说要换轴承，配件周五到`."""
    clause, words = phrase.clause_at(when.start), phrase.vocabulary
    if said.word.isascii():
        return clause.start <= said.start and phrase.search("grammar.arrives", said.end, when.start) is not None
    if "我" in phrase.text[said.end : when.start] or not is_a(said, "reports", "expected"):
        return False
    rest = phrase.text[when.end : clause.end].strip()
    while not words.matcher("grammar.arrives").keys_of(rest):
        if not (small := words.matcher("grammar.before_arriving").match(rest)):
            return False
        rest = rest[small.end :]
    return True


def read_assignment(phrase: Phrase, facts: Facts) -> bool:
    """Read a task that was given to somebody: `Sam to send the draft`, as minutes put it, or `让小陈周五发我`."""
    if (asked := phrase.clauses and who_was_asked(phrase)) and asked[0].word == "让":
        return bool(phrase.search("grammar.inward")) and _awaits(facts, asked[1], "it says who was told to send it")
    to = _TO.search(phrase.text, 0, 60)
    if to is None or not (is_a(phrase.cue_after(to.end()), "hand_over") or is_order(phrase, to.end())):
        return False
    who = subject_before(phrase, to.start() + 1).name
    is_named = who is not None and phrase.begins_at(phrase.raw.find(who)) and not is_order(phrase)
    return is_named and not english.is_past(str(who).lower()) and _awaits(facts, who, f"it says what {who} is to do")


def read_question(phrase: Phrase, facts: Facts, *, in_prose: bool = False) -> bool:
    """Read `Asked Imran about the van`, which is with Imran unless more follows. Prose has to ask for a thing."""
    asked = phrase.opens_with("asked")
    if asked is None or asked.word not in phrase.vocabulary.words("grammar.asked_them"):
        return False
    who, is_open = who_follows(phrase, asked), not phrase.find("must", "need", "will", "answered")
    is_plain = not in_prose or (f" {who} for " in phrase.raw and len(phrase.clauses) == 1)
    return is_open and is_plain and _awaits(facts, who, "it tells of a question")


def _awaits(facts: Facts, who: str | None, reason: str) -> bool:
    facts.kind, facts.who = Kind.WAITING, who
    facts.reasons.append(reason)
    return True


def chase_in(phrase: Phrase) -> Hit | None:
    """Return the word that tells of chasing somebody. `Chased: Mar 3` is only a field."""
    chase = phrase.find("chased")
    is_told = chase and not is_a(phrase.cue_before(chase.start), "past", "will")
    return chase if chase and is_told and not phrase.text.startswith(":", chase.end) else None


def read_chase(phrase: Phrase, facts: Facts) -> bool:
    """Read a sentence that only tells of a chase. One that also spells out what is awaited states the wait itself."""
    chase, wait = chase_in(phrase), phrase.find("wait")
    if chase is None:
        return False
    is_spelled_out = wait and len(phrase.text[wait.end : phrase.clause_at(wait.start).end].split()) > 2
    if facts.kind and (is_spelled_out or (facts.who and phrase.find("not_yet", end=chase.start))):
        facts.who = facts.who or who_follows(phrase, chase)
        return False
    facts.kind, facts.who = Kind.WAITING, who_follows(phrase, chase) or facts.who
    facts.cite(phrase, chase)
    return True
