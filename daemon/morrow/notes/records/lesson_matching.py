"""Which lessons a text touches.

Hooks run this on every message, so it imports next to nothing: `cues` has done the work on the lessons beforehand.
"""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from morrow.notes.text.folding import fold

LONGEST_MESSAGE = 50_000  # characters; what follows is pasted material
UNIT = re.compile(r"[^\W_\u2e80-\U0010ffff]+|[^\W_]|[,;:、]")
_SENTENCE_END = re.compile(r"[!?。\n]|\.(?:\s|$)")
_PAUSES = frozenset(",;:、")
_WIDEST_GAP = 2.0  # in words; a Chinese character is half of one
_WIDEST_GAPS = 3.0
_WINDOW = 40  # words or characters within which a summary's words have to stand
_LEAST_WEIGHT = 2.0
_LEAST_SHARE = 0.55

Forms = Sequence[str]  # the spellings of one word


class Cues(NamedTuple):
    """What brings a lesson up."""

    phrases: Sequence[Sequence[Forms]] = ()  # its triggers, word by word
    topics: Sequence[Sequence[tuple[Forms, float]]] = ()  # with no triggers: its clauses, each word with its weight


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
    """Whether it is a character of a script without spaces."""
    return unit >= "\u2e80"


def touched(lessons: Iterable[Lesson], text: str) -> list[Lesson]:
    """Those with triggers first."""
    sentences = [UNIT.findall(sentence) for sentence in _SENTENCE_END.split(fold(text[:LONGEST_MESSAGE]))]
    windows = [
        _features(units[start : start + _WINDOW])
        for units in sentences
        for start in range(0, max(len(units) - _WINDOW // 2, 1), _WINDOW // 2)
    ]
    said = set[str]().union(*windows)
    by_trigger, by_topic = [], []
    for lesson in lessons:
        phrases = [phrase for phrase in lesson.cues.phrases if not any(map(said.isdisjoint, phrase))]
        topics = [topic for topic in lesson.cues.topics if _covers(said, topic)]
        if any(_says(units, phrase) for phrase in phrases for units in sentences):
            by_trigger.append(lesson)
        elif any(_covers(window, topic) for topic in topics for window in windows):
            by_topic.append(lesson)
    return by_trigger + by_topic


def _features(units: list[str]) -> set[str]:
    return {*units, *(first + second for first, second in pairwise(units) if is_wide(first) and is_wide(second))}


def _covers(said: set[str], topic: Sequence[tuple[Forms, float]]) -> bool:
    shared = sum(weight for forms, weight in topic if not said.isdisjoint(forms))
    return shared >= _LEAST_WEIGHT and shared >= _LEAST_SHARE * sum(weight for _, weight in topic)


def _says(units: list[str], phrase: Sequence[Forms]) -> bool:
    return any(unit in phrase[0] and _goes_on(units, at + 1, phrase) for at, unit in enumerate(units))


def _goes_on(units: list[str], at: int, phrase: Sequence[Forms]) -> bool:
    """Whether the rest of the phrase follows in the same clause, with a word or two in between at most."""
    wide = sum(is_wide(forms[0]) for forms in phrase)
    # Two characters are one word, and no longer that word with anything between them.
    gaps_left = (len(phrase) - 1) // 2 + (len(phrase) > 3) if wide == len(phrase) else len(phrase)
    room = 1.0 if wide == len(phrase) == 3 else _WIDEST_GAPS
    for forms in phrase[1:]:
        gap = 0.0
        while at < len(units) and units[at] not in forms and gap <= _WIDEST_GAP:
            gap += _WIDEST_GAPS if units[at] in _PAUSES else 0.5 if is_wide(units[at]) else 1
            at += 1
        room, gaps_left = room - gap, gaps_left - bool(gap)
        if at == len(units) or gap > _WIDEST_GAP or room < 0 or gaps_left < 0:
            return False
        at += 1
    return True
