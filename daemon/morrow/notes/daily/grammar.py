"""What the form of a clause says, whatever it is about: done, still to do, ordered, refused or denied."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise

from morrow.language import HAN
from morrow.notes.daily.clauses import DATE, NUMBER, Clause
from morrow.notes.text import english
from morrow.notes.text.vocabulary import Vocabulary

_WORD = re.compile(r"<\w+>|[a-z]+(?:['-][a-z]+)*|\w")
_TALLY = re.compile(r"[两三四五六七八九十百千万]")
_STATES_A_FIGURE = re.compile(rf"{DATE}[{HAN}]{{2,6}} ?(?:{NUMBER}|[一两二三四五六七八九十]+[百千万]\w?)多?[元块单]?")
_BARE_VERB = re.compile(r"[a-z-]{2,}(?:[a-rt-xz]|ss|[^l]y)")


class Form(Enum):
    DID = auto()  # tiled the bathroom
    DONE = auto()  # deck sent, 周报发了
    PAST = auto()  # a past verb anywhere else
    BEFELL = auto()  # the bank declined the loan, the van got clamped, 实习生把库删了
    UNDONE = auto()  # haven't booked the van
    COUNTED = auto()  # 40 of 60 essays
    ORDER = auto()  # rotate the keys, 找物业要停车证
    AHEAD = auto()  # slides Thursday
    PLANNED = auto()  # 明早去银行
    INTENT = auto()  # taking the smaller unit
    REFUSAL = auto()  # not bidding, 这个客户不跟了
    DENIAL = auto()  # the van wouldn't start, 审核没过
    STATE = auto()  # customs is holding the shipment


FINISHED = frozenset({Form.DID, Form.DONE, Form.PAST, Form.BEFELL})


def forms_of(clause: Clause, vocabulary: Vocabulary) -> set[Form]:
    predicate = _from_the_verb(clause.text, vocabulary)
    words = _WORD.findall(predicate)
    if not words:
        return set()
    if vocabulary.matcher("sorting.intentions").match(predicate):
        return {Form.AHEAD if DATE in clause.text else Form.INTENT}
    if clause.has("negations"):
        return {_negated(clause, words, vocabulary)}
    if _orders(clause, predicate, words, vocabulary):
        return {Form.ORDER, Form.AHEAD} if DATE in clause.text else {Form.ORDER}
    forms = set(_aspects(clause, words, vocabulary))
    if DATE in clause.text and forms.isdisjoint(FINISHED) and not _STATES_A_FIGURE.fullmatch(clause.text):
        forms.add(Form.PLANNED if clause.text.startswith(DATE) else Form.AHEAD)
    if NUMBER in words or _TALLY.search(clause.text):
        forms.add(Form.COUNTED)
    return forms


def _from_the_verb(text: str, vocabulary: Vocabulary) -> str:
    """Without the words that may stand before a verb: `ok so I finally`, 明天先."""
    fillers, at = vocabulary.matcher("sorting.fillers"), 0
    for word in _WORD.finditer(text):
        if word.start() >= at:
            filler = fillers.match(text, word.start())
            at = filler.end if filler else at
            if at < word.end() and word[0] != DATE:
                return text[word.start() :]
    return ""


def _is(word: str, kind: str, vocabulary: Vocabulary) -> bool:
    return bool(vocabulary.matcher(f"sorting.{kind}").keys_of(word))


def _is_past(word: str) -> bool:
    return english.is_past(word) or word in english.SAME_IN_THE_PAST


def _is_gerund(word: str, vocabulary: Vocabulary) -> bool:
    return english.is_gerund(word) and not _is(word, "not_verbs", vocabulary)


def _aspects(clause: Clause, words: list[str], vocabulary: Vocabulary) -> Iterator[Form]:
    # After a determiner a participle is an adjective: `the signed copy`.
    past = [
        at
        for at, (before, word) in enumerate(pairwise(["", *words]))
        if _is_past(word) and not _is(before, "determiners", vocabulary)
    ]
    if 0 in past:
        yield Form.DID
    elif _is_gerund(words[0], vocabulary) and past == [1] and len(words) > 3:  # using mixed methods
        yield Form.INTENT
    elif _befell(words, past, vocabulary) and (past or clause.is_completed):
        yield Form.BEFELL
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


def _befell(words: list[str], past: list[int], vocabulary: Vocabulary) -> bool:
    """Someone other than the writer did it to something, which is seldom good news."""
    following = [words[at + 1] for at in past if at + 1 < len(words)]
    return (
        any(_is(word, "determiners", vocabulary) for word in following)
        or any(words[at] == "got" and at + 1 in past for at in past)
        or "把" in words[2:]
    )


def _negated(clause: Clause, words: list[str], vocabulary: Vocabulary) -> Form:
    """With no subject, or with a verb that takes an act of will, a negation is the writer's own doing."""
    first, second, third, *_ = *words, "", ""
    if first == "haven't":
        return Form.UNDONE
    verbs = [clause.text[hit.end : hit.end + 1] for hit in clause.hits if hit.word == "不"]
    refuses = (
        first == "won't"
        or (first == "not" and _is_gerund(second, vocabulary))
        or (first == "no" and second.endswith("s") and _is(third, "conditions", vocabulary))
        or any(words[-1] == "了" or _is(verb, "willed", vocabulary) for verb in verbs)
    )
    return Form.REFUSAL if refuses else Form.DENIAL


def _orders(clause: Clause, predicate: str, words: list[str], vocabulary: Vocabulary) -> bool:
    """Many verbs are nouns too, so `order more flour` is an order and `order came late` is not."""
    verb, *rest = words
    opening = vocabulary.matcher("sorting.orders", "sorting.neutral").match(predicate)
    known = opening is not None and "sorting.orders" in opening.keys
    if _is_past(verb):
        return False
    if rest and _is(rest[0], "determiners", vocabulary):
        unknown = _BARE_VERB.fullmatch(verb) and not english.is_gerund(verb) and not _is(verb, "not_verbs", vocabulary)
        return bool(known or (unknown and not _has_auxiliary(words, vocabulary)))
    if not known or not rest:
        return False
    if clause.has("questions"):
        return True
    states = clause.is_completed or _has_auxiliary(rest, vocabulary) or _is(rest[0], "after_noun", vocabulary)
    return not states and FINISHED.isdisjoint(_aspects(clause, words, vocabulary))
