"""What the form of a clause says, whatever it is about: done, still to do, ordered, refused or denied."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from morrow.notes.daily.clauses import DATE, NUMBER, Clause
from morrow.notes.vocabulary import Vocabulary

_WORD = re.compile(r"<\w+>|[a-z]+(?:['-][a-z]+)*|\w")
_REGULAR_PAST = re.compile(r"[a-z'-]+[^e]ed")
_GERUND = re.compile(r"[a-z-]{2,}ing")
_BARE_VERB = re.compile(r"[a-z-]{2,}(?:[a-rt-xz]|ss|[^l]y)")


class Form(Enum):
    DID = auto()  # tiled the bathroom
    DONE = auto()  # deck sent, 周报发了
    PAST = auto()  # a past verb anywhere else
    COUNTED = auto()  # 40 of 60 essays
    ORDER = auto()  # rotate the keys, 找物业要停车证
    AHEAD = auto()  # slides Thursday
    PLANNED = auto()  # 明早去银行
    INTENT = auto()  # taking the smaller unit
    REFUSAL = auto()  # not bidding, 这个客户不跟了
    DENIAL = auto()  # the van wouldn't start, 审核没过
    STATE = auto()  # customs is holding the shipment


FINISHED = frozenset({Form.DID, Form.DONE, Form.PAST})


def forms_of(clause: Clause, vocabulary: Vocabulary) -> set[Form]:
    words = _WORD.findall(_from_the_verb(clause.text, vocabulary))
    if not words:
        return set()
    if clause.has("negations"):
        return {Form.REFUSAL if _refuses(clause, words, vocabulary) else Form.DENIAL}
    if _is(words[0], "intentions", vocabulary):
        return {Form.AHEAD if DATE in clause.text else Form.INTENT}
    if _orders(clause, words, vocabulary):
        return {Form.ORDER, Form.AHEAD} if DATE in clause.text else {Form.ORDER}
    forms = set(_aspects(clause, words, vocabulary))
    if DATE in clause.text and forms.isdisjoint(FINISHED):
        forms.add(Form.PLANNED if clause.text.startswith(DATE) else Form.AHEAD)
    if NUMBER in words:
        forms.add(Form.COUNTED)
    return forms


def _from_the_verb(text: str, vocabulary: Vocabulary) -> str:
    """Without the words that may stand before a verb: `ok so I finally`, 明天先."""
    fillers, at = vocabulary.matcher("sorting.fillers"), 0
    for word in _WORD.finditer(text):
        if word.start() >= at:
            filler = fillers.match(text, word.start())
            if filler is None and word[0] != DATE:
                return text[word.start() :]
            at = filler.end if filler else word.end()
    return ""


def _is(word: str, kind: str, vocabulary: Vocabulary) -> bool:
    return bool(vocabulary.matcher(f"sorting.{kind}").keys_of(word))


def _is_past(word: str, vocabulary: Vocabulary) -> bool:
    regular = _REGULAR_PAST.fullmatch(word) and not _is(word, "not_verbs", vocabulary)
    return bool(regular) or _is(word, "irregular_past", vocabulary)


def _is_gerund(word: str, vocabulary: Vocabulary) -> bool:
    return bool(_GERUND.fullmatch(word)) and not _is(word, "not_verbs", vocabulary)


def _aspects(clause: Clause, words: list[str], vocabulary: Vocabulary) -> Iterator[Form]:
    before = dict(enumerate(words, 1))
    # After a determiner a participle is an adjective: `the signed copy`.
    past = [
        at
        for at, word in enumerate(words)
        if _is_past(word, vocabulary) and not _is(before.get(at, ""), "determiners", vocabulary)
    ]
    if 0 in past:
        yield Form.DID
    elif len(words) - 1 in past or clause.is_completed:
        yield Form.DONE
    elif past:
        yield Form.PAST
    elif _is_gerund(words[0], vocabulary) and not _has_auxiliary(words, vocabulary):
        yield Form.INTENT
    elif _has_auxiliary(words, vocabulary) or any(_is_gerund(word, vocabulary) for word in words):
        yield Form.STATE


def _has_auxiliary(words: list[str], vocabulary: Vocabulary) -> bool:
    return any(_is(word, "auxiliaries", vocabulary) for word in words)


def _refuses(clause: Clause, words: list[str], vocabulary: Vocabulary) -> bool:
    if words[0] == "no" and len(words) > 2:  # no refunds on sale items
        return words[1].endswith("s") and words[2] in ("on", "before", "after", "without", "over", "under")
    if words[0] == "not":
        return len(words) > 1 and _is_gerund(words[1], vocabulary)
    return any(hit.word == "不" for hit in clause.hits) and (words[0] == "不" or words[-1] == "了")


def _orders(clause: Clause, words: list[str], vocabulary: Vocabulary) -> bool:
    """Many verbs are nouns too, so `order more flour` is an order and `order came late` is not."""
    verb, *rest = words
    known = vocabulary.matcher("sorting.orders").match(_from_the_verb(clause.text, vocabulary))
    if _is_past(verb, vocabulary):
        return False
    if rest and _is(rest[0], "determiners", vocabulary):
        unknown = _BARE_VERB.fullmatch(verb) and not _GERUND.fullmatch(verb) and not _is(verb, "not_verbs", vocabulary)
        return bool(known or (unknown and not _has_auxiliary(words, vocabulary)))
    if not known or not rest:
        return False
    if clause.has("questions"):
        return True
    states = clause.is_completed or _has_auxiliary(rest, vocabulary) or _is(rest[0], "after_noun", vocabulary)
    return not states and FINISHED.isdisjoint(_aspects(clause, words, vocabulary))
