"""Lines that say who is to deliver something, with no word of waiting."""

import re

from morrow.model import Kind
from morrow.notes.items.arrivals import read_announcement
from morrow.notes.items.facts import Facts
from morrow.notes.items.imperatives import is_imperative
from morrow.notes.items.phrase import Phrase, is_a
from morrow.notes.items.waits import subject_before, who_follows
from morrow.notes.text.lexicon import Hit
from morrow.notes.text.names import LOWER, UPPER, speaker_in, unless_a_product

_ASSIGNED = re.compile(rf"\W*([{UPPER}][{LOWER}]+(?:\s[{UPPER}][{LOWER}]+)?)\**(?:\s\([^()]{{1,30}}\))?\sto\s")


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


def read_listed_promise(phrase: Phrase, facts: Facts) -> Kind | None:
    """Among things to do, an entry that opens with someone's promise. `Chase Bo, he said Friday` is a task."""
    promise = phrase.find("promise")
    if promise is None:
        return None
    is_a_task = is_imperative(phrase) or phrase.find("chased") is not None
    if not is_a_task and read_announcement(phrase, facts):
        return Kind.WAITING
    if not phrase.begins_at(phrase.clause_at(promise.start).start):
        return None
    return Kind.WAITING if _is_plainly_theirs(phrase, promise) and is_promised(phrase, facts) else None


def _is_plainly_theirs(phrase: Phrase, promise: Hit) -> bool:
    """Not `Migration will need review`, nor `老板说周五交报告`, which is an order."""
    if promise.word.isascii():
        verbs = (promise, *phrase.each("their_will", start=promise.end))
        return any(is_a(phrase.cue_after(verb.end), "hand_over", "reply") for verb in verbs)
    if not is_a(promise, "reports") or phrase.find("their_will", start=promise.end):
        return True
    end = phrase.clause_at(promise.start).end
    is_inward = phrase.reading.vocabulary.matcher("grammar.inward").search(phrase.text, promise.end) is not None
    return is_inward or any(reply.end == end for reply in phrase.each("reply"))


def read_promise(phrase: Phrase, facts: Facts) -> Kind | None:
    """A dated line that says who will deliver: `Tom will send it by Friday`, `asked Dana, expect it Friday`."""
    if promise := phrase.find("promise"):
        if promise.start == phrase.clauses[0].start and not promise.word.endswith("'ll"):
            return Kind.TODO
        if is_promised(phrase, facts) or read_announcement(phrase, facts):
            return Kind.WAITING
        if _is_the_writers(phrase, promise):
            return Kind.TODO if phrase.find("reply", "hand_over", start=promise.end) else None
        if promise.word == "promised" and facts.due and facts.due.when.start > promise.end:
            return _promised_by(phrase, promise, facts)
    asked, after = phrase.find("asked"), facts.due.when.end if facts.due else 0
    is_coming = phrase.reading.vocabulary.matcher("grammar.inward").search(phrase.text, after) is not None
    if facts.expected and (asked or is_coming or phrase.find("sent_off") or phrase.find("reply", start=after)):
        facts.who = who_follows(phrase, asked) if asked else None
        return Kind.WAITING
    return None


def _promised_by(phrase: Phrase, promise: Hit, facts: Facts) -> Kind:
    """`Greg promised the tiles by Friday`. With no name, it is the owner who has promised."""
    if not is_a(phrase.cue_before(promise.start), "someone", "nobody"):
        facts.who = speaker_in(subject_before(phrase, promise.start), phrase.reading.vocabulary)
    return Kind.WAITING if facts.who or phrase.text.startswith((" me ", " us "), promise.end) else Kind.TODO


def read_question(phrase: Phrase, facts: Facts) -> Kind | None:
    """Among things to do, `Asked Imran about the van` is with Imran, unless it goes on to a task."""
    asked = phrase.find("asked")
    if asked is None or not phrase.begins_at(asked.start) or phrase.find("must", "need", "will", "answered"):
        return None
    if not phrase.reading.vocabulary.matcher("grammar.asked_them").keys_of(asked.word):
        return None
    facts.who = who_follows(phrase, asked)
    facts.cite(phrase, asked)
    return Kind.WAITING


def is_promised(phrase: Phrase, facts: Facts) -> bool:
    """Whether somebody else is to hand something over. Their name goes into the facts."""
    promise = phrase.find("promise")
    if promise is None or _is_the_writers(phrase, promise):
        return False
    deed = phrase.find("reply", "hand_over", start=promise.end)
    if deed is None or not _looks_ahead(phrase, promise, deed):
        return False
    start, words = phrase.clause_at(promise.start).start, phrase.reading.vocabulary
    party = phrase.find("party", "someone", start=start, end=promise.start)
    if party and phrase.cue_after(party.end) == promise:  # `The bank will confirm`, `客户表示周一答复`
        who = phrase.raw[party.start : party.end] if is_a(party, "party") else None
    elif promise.word.endswith("'ll") or _goes_on_from(phrase, party, promise):
        who = None
    else:
        end = min([promise.start, *(when.start for when in phrase.dates if when.start >= start)])  # 小王周五会发
        who = speaker_in(phrase.wording(start, end), words)
        if who is None or phrase.find("nobody", start=max(start, end - len(who) - 1), end=promise.start):
            return False
    facts.who = unless_a_product(who, words)
    facts.reasons.append("it says that somebody else will deliver")
    return True


def _goes_on_from(phrase: Phrase, subject: Hit | None, promise: Hit) -> bool:
    """`He's thinking it over and will answer by Monday`."""
    opens = subject is not None and subject.start == phrase.clause_at(promise.start).start
    return opens and is_a(subject, "someone") and phrase.text.endswith(" and ", 0, promise.start)


def _is_the_writers(phrase: Phrase, promise: Hit) -> bool:
    """`Greg said I should send it`, `老板说把报价发过去`."""
    deed = phrase.find("reply", "hand_over", start=promise.end)
    is_outward = phrase.reading.vocabulary.matcher("grammar.outward").search(phrase.text, promise.end) is not None
    return is_outward or phrase.find("told_to", start=promise.end, end=deed.start if deed else None) is not None


def _looks_ahead(phrase: Phrase, promise: Hit, deed: Hit) -> bool:
    """Not `Greg said the quote is high`, nor `Greg will not sign`."""
    between = phrase.cues_in(promise.end, deed.start)
    if any(is_a(cue, "past", "did", "rule") and not is_a(cue, "their_will") for cue in between):
        return False
    is_terse = phrase.cue_after(promise.end) == deed  # lab says results Monday
    is_dated = any(promise.end <= when.start < (deed.end + 2 if is_terse else deed.start) for when in phrase.dates)
    return not is_a(promise, "reports") or is_dated or any(is_a(cue, "their_will") for cue in between)
