"""Reads a reply to the digest, such as `1 done, 2 wrong, 3 friday` or `1完成 2不是 3改到周五`.

Dates hold numbers too, and people leave out the commas. So every way of cutting the reply into parts is tried, and it
is understood only if exactly one of them makes sense from its first word to its last.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from datetime import date, time
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

LONGEST_REPLY = 500

When = tuple[date, time | None]

_NUMERALS = "一二三四五六七八九十"
_NUMBER = r"(?:#|第|no\. ?|number |item |line )? ?(\d{1,3})(?!\d)(?:[条项个件号])?"
_ONE_OR_RANGE = re.compile(rf"{_NUMBER}(?: ?(?:-|–|~|到|至|to|through) ?{_NUMBER})?")
_AND = re.compile(r" ?(?:, and|[,、+&和跟与及]|and|还有)? ?")
_EDGE = ' ,、;.。!:=)→>—–-"“”「」`*'
_LONGEST_PHRASE = 60


class Verb(StrEnum):
    """What the owner wants done. Each value names its list of words in `answers.toml`."""

    DONE = "done"
    DROP = "drop"
    WRONG = "wrong"
    KEEP = "keep"
    LATER = "later"
    CHASED = "chased"
    MOVE = "move"  # to another day
    OPEN = "open"  # it is not done yet
    YES = "yes"  # this and the next answer a line that asks whether something is done
    NO = "no"
    SECTION = "section"  # it is wrong, and so are its neighbours
    FILE = "file"


class Wish(NamedTuple):
    verbs: frozenset[Verb]  # several if the word has several senses: 不是 is both "wrong" and "no"
    when: When | None = None


class Part(NamedTuple):
    numbers: tuple[int, ...]  # empty for "all" and "the rest", which mean the lines that no other part names
    wish: Wish


class UnclearError(Exception):
    """Holds the words that were not understood."""


def read_reply(text: str, vocabulary: Vocabulary, read_when: Callable[[str], When | None]) -> list[Part]:
    """Return the parts of a reply. Raises UnclearError unless there is exactly one way to read it."""
    reader = _Reader(_tidy(text), vocabulary, read_when)
    readings = {*reader.readings(0, numbers_first=True)} or {*reader.readings(0, numbers_first=False)}
    if len(readings) != 1 or readings == {()}:
        raise UnclearError(reader.text if readings else reader.first_unclear_part())
    return list(readings.pop())


def _tidy(text: str) -> str:
    """Fold the text, and write [1], ①, 1️⃣ and 第一 as plain digits. A line break parts like a semicolon."""
    text = re.sub("[①-⑳]", lambda found: f" {unicodedata.numeric(found[0]):.0f} ", text)
    text = fold(text.replace("\ufe0f", "").replace("\u20e3", " "))
    text = re.sub(r"[\[【(](\d{1,3})[\]】)]", r" \1 ", text)
    text = re.sub(f"第([{_NUMERALS}])(?![{_NUMERALS}])", lambda found: f"第{_NUMERALS.index(found[1]) + 1}", text)
    return "; ".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


class _Reader:
    def __init__(self, text: str, vocabulary: Vocabulary, read_when: Callable[[str], When | None]) -> None:
        self.text, self._read_when = text, read_when
        self._verbs = vocabulary.matcher(*(f"answers.{verb}" for verb in Verb))
        self._filler = vocabulary.matcher("answers.filler")
        self._all = vocabulary.matcher("answers.all")
        self._furthest = 0
        self.readings = cache(self._readings)
        self._wish = cache(self._read_wish)

    def _readings(self, start: int, *, numbers_first: bool) -> list[tuple[Part, ...]]:
        """Return up to two ways to read the text from `start` on."""
        start = self._skip_edge(start)
        if start == len(self.text):
            return [()]
        if numbers_first:
            self._furthest = max(self._furthest, start)
        parts = self._numbers_then_wish(start) if numbers_first else self._wish_then_numbers(start)
        found = {(part, *rest): None for part, end in parts for rest in self.readings(end, numbers_first=numbers_first)}
        return [*found][:2]

    def first_unclear_part(self) -> str:
        """Return the words from where reading stopped to the next part."""
        rest = self.text[self._furthest :]
        return re.split(r"(?<=\D)[,;。] ?(?=\d)", rest)[0].strip(_EDGE)

    def _numbers_then_wish(self, start: int) -> Iterator[tuple[Part, int]]:
        for numbers, middle in self._subjects(start):
            for end in self._cuts(middle):
                if wish := self._wish(self.text[middle:end]):
                    yield Part(numbers, wish), end

    def _wish_then_numbers(self, start: int) -> Iterator[tuple[Part, int]]:
        for middle in self._cuts(start):
            if (wish := self._wish(self.text[start:middle])) and not wish.when:
                yield from ((Part(numbers, wish), end) for numbers, end in self._subjects(middle))

    def _subjects(self, start: int) -> Iterator[tuple[tuple[int, ...], int]]:
        """Yield each list of numbers that begins here, with its end. `1, 3 days` may be about 1, or about 1 and 3."""
        if word := self._all.match(self.text, start):
            yield (), word.end
        numbers: list[int] = []
        while (found := _ONE_OR_RANGE.match(self.text, start)) and found.end() > start:
            first, last = int(found[1]), int(found[2] or found[1])
            if found[2]:
                yield (*numbers, first), found.end(1)  # `3到5月1日` moves one line
            if last < first:
                return
            numbers += range(first, last + 1)
            yield tuple(numbers), found.end()
            start = joiner.end() if (joiner := _AND.match(self.text, found.end())) else found.end()

    def _cuts(self, start: int) -> Iterator[int]:
        """Yield the places at which the next numbers could begin, and the end of the text."""
        for at in range(start + 1, min(start + _LONGEST_PHRASE, len(self.text)) + 1):
            is_in_a_number = self.text[at - 1].isdigit() or re.fullmatch(r"\d[:./-]", self.text[max(0, at - 2) : at])
            begins = _ONE_OR_RANGE.match(self.text, at) or self._all.match(self.text, at)
            if at == len(self.text) or (begins and (self.text[at] == " " or not is_in_a_number)):
                yield at

    def _read_wish(self, words: str) -> Wish | None:
        """Return what a verb, a date, or verbs and a date ask for. Any other word makes it unclear."""
        for phrase in self._without_filler(words):
            if keys := self._verbs.keys_of(phrase) - {f"answers.{Verb.MOVE}"}:
                return Wish(frozenset(Verb(key.partition(".")[2]) for key in keys))
        phrase, said = self._bare(words), set[str]()
        for verb in (Verb.OPEN, Verb.CHASED, Verb.LATER, Verb.MOVE):
            if (hit := self._verbs.match(phrase)) and f"answers.{verb}" in hit.keys:
                phrase, said = self._bare(phrase[hit.end :]), said | hit.keys
        for hit in list(self._verbs.finditer(phrase))[-1:]:  # Chinese puts the day first: 周五再说
            if hit.end == len(phrase) and hit.word.startswith("再"):
                phrase, said = phrase[: hit.start], said | hit.keys
        # What is left of `3 pm` without its number is no date.
        when = None if phrase.isdigit() or re.match(r"[ap]\.?m\b", phrase) else self._read_when(phrase)
        verb = next((verb for verb in (Verb.MOVE, Verb.LATER) if f"answers.{verb}" in said), Verb.MOVE)
        return Wish(frozenset([Verb.CHASED if f"answers.{Verb.CHASED}" in said else verb]), when) if when else None

    def _without_filler(self, words: str) -> Iterator[str]:
        """Yield the words, and again each time that one filler word, such as "is" or 了, is taken off an edge."""
        while True:
            yield (words := words.strip(_EDGE))
            hits = list(self._filler.finditer(words))
            if hits and hits[0].start == 0 and hits[0].end < len(words):
                words = words[hits[0].end :]
            elif hits and hits[-1].end == len(words):
                words = words[: hits[-1].start]
            else:
                return

    def _bare(self, words: str) -> str:
        return [*self._without_filler(words)][-1]

    def _skip_edge(self, start: int) -> int:
        """Return the place after punctuation and an opening such as "ok"."""
        while True:
            start = len(self.text) - len(self.text[start:].lstrip(_EDGE))
            if self._all.match(self.text, start) or not (hit := self._filler.match(self.text, start)):
                return start
            start = hit.end
