"""Finds the lessons and rules that a message touches.

Hooks run this on every message, so it imports next to nothing: `lesson_triggers` has prepared each lesson's cues.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from morrow.notes.text.clauses import sentences
from morrow.notes.text.english import stem
from morrow.notes.text.folding import fold

LONGEST_MESSAGE = 50_000  # characters; what follows is pasted material
UNIT = re.compile(r"[^\W_\u2e80-\U0010ffff]+|[^\W_]|[,;:、]")
# A name such as `crawler_v2.js` or `--force`, which counts as a whole beside its parts.
COMPOUND = re.compile(r"(?<![a-z0-9_./-])(?:--[a-z][a-z-]+|/?(?![a-z]{2}/)[a-z][a-z0-9]+(?:[._/][a-z][a-z0-9]+)+)")
# A message that asks for information proposes nothing.
_INQUIRY = re.compile(
    r"^\W*(?:please |so |and )?(?:what|which|why|when|where|who|how)\b(?! about| if| not| don)"
    r"|^\W*(?:please )?(?:show|list|tell me|explain|translate|proofread"
    r"|look up|look at|see if|check if|check whether)\b"
    r"|^\W*(?:请|帮我)?(?:看看|看一?下|查一?下|查查|查看|列出|解释|翻译|讲讲)"
    r"|为什么(?!不)|是什么|什么是|哪|多少|有几|怎么(?!样)"
)
# What a message proposes to do without. Its words count a second time, with `WAIVED` in front.
_WAIVER = re.compile(
    r"\b(?:skip|without|no need (?:to|for)|don't bother|leave out|turn off|disable|forget about|no)\b([^,;:]{1,30})"
    r"|\b(?:leave|turn|switch)\b([^,;:]{1,30}) (?:off|out)\b"
    r"|([^,;:]{0,12}(?:不用|不必|无需|跳过|别[用走带管加]|不[加做走]|省[了掉]|关[了掉]|去掉)[^,;:]{0,20})"
)
# Words with which people cut a corner or change a habit. Beside them, less shows that a rule is at stake.
_DEPARTURE = re.compile(
    r"\b(?:just|go ahead|anyway|instead|straight|directly|yourself|your own|from now on|let's|going to|back to"
    r"|quicker|faster|simpler|easier|automatically|everything|skip|without|no need|don't bother)\b"
    r"|直接|就行|就好|干脆|算了|自己|以后|全部|还是|照常|改回|换回|改成|换成|不用|不必|跳过|别[用走带管加]|没事|试试|吧"
)
_NUMBER = re.compile(r"(?<![\w.:-])\d+(?:,\d{3})*(?:\.\d+)?(?![\d:-])", re.ASCII)
WAIVED = "-"
_PAUSES = frozenset(",;:、")
_WIDEST_GAP = 2.0  # in words; a Chinese character is half of one
_WIDEST_GAPS = 3.0
_WINDOW = 40  # words or characters within which a topic's words have to stand
_LEAST_WEIGHT = 1.53  # what a message has to share with a topic
_LEAST_FOCUS = 0.85  # how much of that has to be the act itself
_IN_DEPARTURE = 0.6  # how much less is enough in a message that departs from the usual
_PER_MISSING = 0.12  # what more it has to share for each word of the act that it lacks
_PER_MISSING_OF_EXAMPLE = 0.3
_MOST_MISSING = 4.0
_TRIFLE = 0.3  # what a message may lack, and still have the whole act
_MOST_COMPARED = 12  # of the closest rules, to tell each once
_FEW = 3  # a word in more lessons than this is everyday talk in that workspace, and weighs less


class Topic(NamedTuple):
    """The words of one statement, with their weights. An uncommon English word weighs 1."""

    act: Mapping[str, float]  # what someone who is about to break it would be doing
    setting: Mapping[str, float]  # the rest of its line and its heading, which count only beside the act
    is_plain: bool = False  # then all the words of the act are enough, however usual they are
    doubt: float = 0.0  # what more a message has to share, since it may well keep the rule, or this may be none
    remedy: Sequence[str] = ()  # a message with one of these does as it is told
    is_habit: bool = False  # it tells how a thing is usually done, so only a departure can break it
    most: float | None = None  # a limit, which only a larger number breaks
    is_example: bool = False  # a trigger of a review, which is so short that each of its words matters


class Cues(NamedTuple):
    """What brings a lesson up."""

    phrases: Sequence[Sequence[str]] = ()  # its triggers, stem by stem
    topics: Sequence[Topic] = ()


class Lesson(NamedTuple):
    title: str
    day: date | None
    situation: str
    lesson: str
    triggers: tuple[str, ...]
    advice: str  # what to do next time; the lesson itself where the note says no more
    path: str
    line: int
    cues: Cues = Cues()


def is_wide(unit: str) -> bool:
    """Return whether it is a character of a script without spaces."""
    return unit >= "\u2e80"


class _Passage(NamedTuple):
    """A sentence of a message, or a part of a long one."""

    terms: Mapping[str, float]  # those that some lesson has, each with its rarity
    largest: float
    departs: bool


def touched(lessons: Sequence[Lesson], text: str) -> list[Lesson]:
    """Return the lessons that the text touches: those whose trigger it has, then the others with the closest first."""
    said = sentences(fold(text[:LONGEST_MESSAGE]))
    stems = [list(map(stem, UNIT.findall(sentence))) for sentence in said]
    words, passages = set[str]().union(*stems), _passages(lessons, said, stems)
    largest = max((it.largest for it in passages), default=0)
    whole = _Passage({term: rarity for it in passages for term, rarity in it.terms.items()}, largest, True)
    by_trigger, by_topic = [], []
    for lesson in lessons:
        phrases = filter(words.issuperset, lesson.cues.phrases)
        if any(_says(units, phrase) for phrase in phrases for units in stems):
            by_trigger.append(lesson)
        elif topics := [topic for topic in lesson.cues.topics if _fit(whole, topic) >= 0]:
            fits = ((_fit(passage, topic), topic, lesson) for topic in topics for passage in passages)
            by_topic.append(max(fits, key=lambda it: it[0]))
    told: list[tuple[Topic, Lesson]] = []
    for fit, topic, lesson in sorted(by_topic, key=lambda it: -it[0])[:_MOST_COMPARED]:
        if fit >= 0 and not any(_is_same_rule(topic, other) for other, _ in told):
            told.append((topic, lesson))
    return by_trigger + [lesson for _, lesson in told]


def numbers_in(text: str) -> list[float]:
    return [float(number.replace(",", "")) for number in _NUMBER.findall(text)]


def _passages(lessons: Sequence[Lesson], said: list[str], stems: list[list[str]]) -> list[_Passage]:
    windows = [
        (_terms(units[start : start + _WINDOW]) | extra, largest, departs)
        for sentence, units in zip(said, stems, strict=True)
        if not _INQUIRY.search(sentence)
        for extra in [{*COMPOUND.findall(sentence), *_waived(sentence)}]
        for largest, departs in [(max(numbers_in(sentence), default=0), bool(_DEPARTURE.search(sentence)))]
        for start in range(0, max(len(units) - _WINDOW // 2, 1), _WINDOW // 2)
    ]
    terms = set[str]().union(*(window for window, _, _ in windows))
    uses = Counter(term for lesson in lessons for term in _shared(terms, lesson))
    rarity = {term: min(_FEW / count, 1) ** 0.3 for term, count in uses.items()}
    return [_Passage({term: rarity[term] for term in it[0] & rarity.keys()}, it[1], it[2]) for it in windows]


def _is_same_rule(one: Topic, other: Topic) -> bool:
    return len(one.act.keys() & other.act.keys()) >= 0.7 * max(len(one.act), len(other.act))


def _terms(units: list[str]) -> set[str]:
    return {*units, *(first + " " * (not is_wide(first)) + second for first, second in pairwise(units))}


def _waived(sentence: str) -> list[str]:
    phrases = (list(map(stem, UNIT.findall("".join(words)))) for words in _WAIVER.findall(sentence[: _WINDOW * 10]))
    return [WAIVED + term for units in phrases for term in _terms(units)]


def _shared(terms: set[str], lesson: Lesson) -> set[str]:
    return {term for topic in lesson.cues.topics for part in topic[:2] for term in terms & part.keys()}


def _fit(passage: _Passage, topic: Topic) -> float:
    """Return by how much the passage exceeds what the topic asks for. Below 0 it falls short."""
    said = passage.terms
    terms = said.keys() & topic.act.keys()
    if (shared := sum(topic.act[term] for term in terms)) < _LEAST_FOCUS:
        return -1.0
    if topic.most is not None and passage.largest <= topic.most:
        return -1.0
    if not passage.departs and (topic.is_habit or any(term in said for term in topic.remedy)):
        return -1.0
    missing = min(sum(topic.act.values()) - shared, _MOST_MISSING)
    around = sum(topic.setting[term] * said[term] for term in said.keys() & topic.setting.keys())
    evidence = sum(topic.act[term] * said[term] for term in terms) + around
    lack = missing * (_PER_MISSING_OF_EXAMPLE if topic.is_example else _PER_MISSING)
    fit = evidence - _LEAST_WEIGHT - lack - topic.doubt + _IN_DEPARTURE * passage.departs
    is_enough = passage.departs or topic.most is not None or (shared >= 1 and topic.doubt <= 0)
    return max(fit, 0) if topic.is_plain and missing < _TRIFLE and is_enough else fit


def _says(units: list[str], phrase: Sequence[str]) -> bool:
    return any(unit == phrase[0] and _goes_on(units, at + 1, phrase) for at, unit in enumerate(units))


def _goes_on(units: list[str], at: int, phrase: Sequence[str]) -> bool:
    """Return whether the rest of the phrase follows in the same clause, with a word or two in between at most."""
    wide = sum(is_wide(unit) for unit in phrase)
    # Two characters are one word, and no longer that word with anything between them.
    gaps_left = (len(phrase) - 1) // 2 + (len(phrase) > 3) if wide == len(phrase) else len(phrase)
    room = 1.0 if wide == len(phrase) == 3 else _WIDEST_GAPS
    for wanted in phrase[1:]:
        gap = 0.0
        while at < len(units) and units[at] != wanted and gap <= _WIDEST_GAP:
            gap += _WIDEST_GAPS if units[at] in _PAUSES else 0.5 if is_wide(units[at]) else 1
            at += 1
        room, gaps_left = room - gap, gaps_left - bool(gap)
        if at == len(units) or gap > _WIDEST_GAP or room < 0 or gaps_left < 0:
            return False
        at += 1
    return True
