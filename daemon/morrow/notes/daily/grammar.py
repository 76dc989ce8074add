"""Cuts a rough line into clauses, and reads each one's form: done, still to do, ordered, refused or denied."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from itertools import pairwise

from morrow.language import HAN
from morrow.notes import dates
from morrow.notes.edits.house_style import Section
from morrow.notes.text import english
from morrow.notes.text.clauses import clauses
from morrow.notes.text.lexicon import Hit
from morrow.notes.text.vocabulary import Vocabulary

# These stand for any coming day and any number, here and in the vocabulary's frames.
DATE = "<date>"
NUMBER = "<n>"

_FIGURES = re.compile(r"(?<![a-z\d])\d+(?:[.,:]\d+)*")
_PAUSE = re.compile(f"(?<=[{HAN}]) (?=[{HAN}])")  # in rough Chinese, a space stands for a comma
_WORD = re.compile(r"<\w+>|[a-z]+(?:['-][a-z]+)*|\w")
_STATES_A_FIGURE = re.compile(rf"{DATE}[{HAN}]{{2,6}} ?(?:{NUMBER}|[一两二三四五六七八九十]+[百千万]\w?)多?[元块单]?")
_BARE_VERB = re.compile(r"[a-z-]{2,}(?:[a-rt-xz]|ss|[^l]y)")
_LISTS = (
    *(f"sorting.{section}{kind}" for section in Section for kind in ("", "_hint")),
    *(f"sorting.{name}" for name in ("negations", "completions", "repairs", "questions", "neutral")),
)

# People put the point first, unless a `but` takes it back. A reason is never the point.
_LATER = 0.7
_CONTRAST = 1.2
_REASON = 0.4


@dataclass(frozen=True, slots=True)
class Clause:
    text: str
    hits: tuple[Hit, ...]
    share: float

    @property
    def is_completed(self) -> bool:
        """Whether it has a particle such as 了, alone or as the end of a longer cue."""
        return self.has("completions") or any(
            hit.word.endswith("了") and "sorting.neutral" not in hit.keys for hit in self.hits
        )

    def has(self, name: str) -> bool:
        return any(f"sorting.{name}" in hit.keys for hit in self.hits)


def clauses_of(line: str, vocabulary: Vocabulary) -> Iterator[Clause]:
    share = 1.0
    for text, own_share in _parts(line, vocabulary):
        yield Clause(text, tuple(vocabulary.matcher(*_LISTS).finditer(text)), own_share or share)
        share = share if own_share else _LATER


def generalised(folded: str, today: date, vocabulary: Vocabulary) -> str:
    """Return the line with `DATE` for each day that is still to come and `NUMBER` for each number."""
    pieces, at = [], 0
    for when in dates.find_dates(folded, vocabulary):
        start, end = when.words
        if when.form in (dates.Form.RECURRING, dates.Form.DOUBTFUL) or folded.startswith("'s", end):
            continue
        is_coming = (when.resolve(today, dates.Toward.COMING) or today) > today
        if is_coming and folded[start:end] not in vocabulary.words("sorting.present"):
            pieces += [folded[at:start], DATE]
            at = end
    return _FIGURES.sub(NUMBER, "".join([*pieces, folded[at:]]))


def _parts(line: str, vocabulary: Vocabulary) -> Iterator[tuple[str, float | None]]:
    joints = vocabulary.matcher("sorting.contrasts", "sorting.reasons")
    for part in clauses(_PAUSE.sub(",", line)):
        at, share = 0, None
        for joint in joints.finditer(part):
            if text := part[at : joint.start].strip():
                yield text, share
            at, share = joint.end, _CONTRAST if "sorting.contrasts" in joint.keys else _REASON
        if text := part[at:].strip():
            yield text, share


class Form(Enum):
    DID = auto()  # tiled the bathroom
    DONE = auto()  # deck sent, 周报发了
    UNDONE = auto()  # haven't booked the van
    ORDER = auto()  # rotate the keys, 找物业要停车证
    AHEAD = auto()  # slides Thursday
    PLANNED = auto()  # 明早去银行
    INTENT = auto()  # taking the smaller unit
    REFUSAL = auto()  # not bidding, 这个客户不跟了
    DENIAL = auto()  # the van wouldn't start, 审核没过


FINISHED = frozenset({Form.DID, Form.DONE})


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
    forms = {aspect} if (aspect := _aspect(clause, words, vocabulary)) else set()
    if DATE in clause.text and forms.isdisjoint(FINISHED) and not _STATES_A_FIGURE.fullmatch(clause.text):
        forms.add(Form.PLANNED if clause.text.startswith(DATE) else Form.AHEAD)
    return forms


def _from_the_verb(text: str, vocabulary: Vocabulary) -> str:
    """Return the clause without the words that may stand before a verb: `ok so I finally`, 明天先."""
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


def _aspect(clause: Clause, words: list[str], vocabulary: Vocabulary) -> Form | None:
    # After a determiner a participle is an adjective: `the signed copy`.
    past = [
        at
        for at, (before, word) in enumerate(pairwise(["", *words]))
        if _is_past(word) and not _is(before, "determiners", vocabulary)
    ]
    if 0 in past:
        return Form.DID
    if len(words) - 1 in past or clause.is_completed:
        return Form.DONE
    is_begun = _is_gerund(words[0], vocabulary) and not _has_auxiliary(words, vocabulary)
    return Form.INTENT if is_begun and past in ([], [1]) else None


def _has_auxiliary(words: list[str], vocabulary: Vocabulary) -> bool:
    return any(_is(word, "auxiliaries", vocabulary) for word in words)


def _negated(clause: Clause, words: list[str], vocabulary: Vocabulary) -> Form:
    """Tell a refusal from a denial. With no subject, or a verb of will, a negation is the writer's own doing."""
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
    """Return whether it is an order. Many verbs are nouns too: `order more flour` is one, `order came late` not."""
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
    is_past = any(_is_past(word) and not _is(before, "determiners", vocabulary) for before, word in pairwise(words))
    return not (states or is_past)
