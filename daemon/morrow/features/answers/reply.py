"""Reads a reply to the digest, such as `1 done, 2 wrong, 3 friday` or `1完成 2不是 3改到周五`.

Dates hold numbers too, and people leave out the commas. So every way of cutting the reply into parts is tried, and it
is understood only if exactly one of them makes sense from its first word to its last.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import cache
from typing import Literal, NamedTuple

from morrow.features.editing.plans import When
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

LONGEST_REPLY = 500

_NUMERALS = "一二三四五六七八九十"
_NUMBER = r"(?:#|第|no\. ?|number |item |line )? ?(\d{1,3})(?!\d)(?:[条项个件号])?"
_ONE_OR_RANGE = re.compile(rf"{_NUMBER}(?: ?(?:-|–|~|到|至|to|through) ?{_NUMBER})?")
_AND = re.compile(r" ?(?:, and|[,、+&和跟与及]|and|还有)? ?")
_EDGE = ' ,、;.。!:=)→>—–-"“”「」`*'
_PAUSE = re.compile("[,;。.!]")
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
    DUPLICATE = "duplicate"  # another line says the same
    NOTED = "noted"  # "ok" may mean done or only seen, so it changes nothing
    ARRIVED = "arrived"  # "got it" ends a wait, and says nothing of a task
    APPROVED = "approved"  # it ends what needed an approval
    EXCEPT = "except"  # "all" does not mean these


# What may be said beside a verb without changing it, as in `yes, paid` and `not yet, chased`.
_IMPLIED = {
    Verb.DONE: {Verb.YES, Verb.ARRIVED, Verb.APPROVED},
    Verb.APPROVED: {Verb.YES},
    Verb.WRONG: {Verb.DUPLICATE},
    Verb.OPEN: {Verb.NO},
    Verb.CHASED: {Verb.OPEN},
    Verb.LATER: {Verb.OPEN},
    Verb.KEEP: {Verb.OPEN},
    Verb.DROP: {Verb.OPEN},
}
_DEEDS = {Verb.DONE, Verb.ARRIVED, Verb.APPROVED, Verb.CHASED}  # these take "not" and "yesterday"


class Wish(NamedTuple):
    verbs: frozenset[Verb]  # several if the word has several senses: 不是 is both "wrong" and "no"
    when: When | None = None


class Part(NamedTuple):
    numbers: tuple[int, ...]  # empty for "all" and "the rest", which mean the lines that no other part names
    wish: Wish


class UnclearError(Exception):
    """Holds the words that were not understood, or that can be read in two ways."""

    def __init__(self, cause: Literal["unclear", "ambiguous"], words: str) -> None:
        self.cause, self.words = cause, words


def read_reply(text: str, vocabulary: Vocabulary, read_when: Callable[[str], When | None]) -> list[Part]:
    """Return the parts of a reply. Raises UnclearError unless there is exactly one way to read it."""
    whole = _tidy(text)
    rest, excepted = _without_exception(whole, vocabulary)
    reader = _Reader(rest, vocabulary, read_when)
    readings = reader.readings(0, None)
    if len(readings) > 1:
        raise UnclearError("ambiguous", whole if excepted else rest[reader.fork :])
    if not (readings and readings[0]) or (excepted and all(part.numbers for part in readings[0])):
        raise UnclearError("unclear", whole if excepted else reader.first_unclear_part())
    return [*readings[0], *([Part(excepted, Wish(frozenset([Verb.EXCEPT])))] if excepted else [])]


def _without_exception(text: str, vocabulary: Vocabulary) -> tuple[str, tuple[int, ...]]:
    """Take `except 2` out of the text, if it stands last or beside "all", and return its numbers too."""
    word = vocabulary.matcher(f"answers.{Verb.EXCEPT}").search(text)
    if not (word and (lists := [*_numbers(text, word.end)])):
        return text, ()
    numbers, end = lists[-1]
    before, after = text[: word.start].strip(_EDGE), re.sub("^[以之]?外", "", text[end:].strip(_EDGE)).strip(_EDGE)
    everything = vocabulary.matcher("answers.all")
    is_in_place = not after or everything.match(after) or everything.keys_of(before)
    return (f"{before} {after}".strip(), numbers) if is_in_place else (text, ())


def _numbers(text: str, start: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Yield each list of numbers that begins here, with its end. `1, 3 days` may be about 1, or about 1 and 3."""
    numbers: list[int] = []
    while (found := _ONE_OR_RANGE.match(text, start)) and found.end() > start:
        first, last = int(found[1]), int(found[2] or found[1])
        if found[2]:
            yield (*numbers, first), found.end(1)  # `3到5月1日` moves one line
        if last < first:
            return
        numbers += range(first, last + 1)
        yield tuple(numbers), found.end()
        start = joiner.end() if (joiner := _AND.match(text, found.end())) else found.end()


def _tidy(text: str) -> str:
    """Fold the text, and write [1], ①, 1️⃣ and 第一 as plain digits. A line break parts like a semicolon."""
    text = re.sub("[①-⑳]", lambda found: f" {unicodedata.numeric(found[0]):.0f} ", text)
    text = fold(text.replace("\ufe0f", "").replace("\u20e3", " "))
    text = re.sub(r"[\[【(](\d{1,3})[\]】)]", r" \1 ", text)
    text = re.sub(f"第([{_NUMERALS}])(?![{_NUMERALS}])", lambda found: f"第{_NUMERALS.index(found[1]) + 1}", text)
    return "; ".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


class _Reader:
    def __init__(self, text: str, vocabulary: Vocabulary, read_when: Callable[[str], When | None]) -> None:
        self.text, self._read_when = text, cache(read_when)
        lists = [*(verb for verb in Verb if verb is not Verb.EXCEPT), "filler", "past", "not"]
        self._words = vocabulary.matcher(*(f"answers.{name}" for name in lists))
        self._filler = vocabulary.matcher("answers.filler")
        self._all = vocabulary.matcher("answers.all")
        self._furthest = 0
        self.fork = 0  # the last place from which the text has two readings
        self.readings = cache(self._readings)
        self._wish = cache(self._read_wish)

    def _readings(self, end: int, numbers_first: bool | None) -> list[tuple[Part, ...]]:
        """Return up to two ways to read the text after the part that ends here. The order changes only at a pause."""
        start = self._skip_edge(end)
        if start == len(self.text):
            return [()]
        self._furthest = max(self._furthest, start)
        has_paused = _PAUSE.search(self.text, len(self.text[:end].rstrip(_EDGE)), start)
        found = {
            (part, *rest): None
            for order, parts in ((True, self._numbers_then_wish), (False, self._wish_then_numbers))
            if has_paused or numbers_first in (None, order)
            for part, after in parts(start)
            for rest in self.readings(after, order)
        }
        self.fork = max(self.fork, start) if len(found) > 1 else self.fork
        return [*found][:2]

    def first_unclear_part(self) -> str:
        """Return the words from where reading stopped to the next part."""
        rest = self.text[self._furthest :]
        return re.split(r"(?<=\D)[,;。] ?(?=\d)", rest)[0].strip(_EDGE)

    def _numbers_then_wish(self, start: int, verb: str = "") -> Iterator[tuple[Part, int]]:
        for numbers, middle in self._subjects(start):
            for end in self._cuts(middle):
                if wish := self._wish(f"{verb} {self.text[middle:end]}"):
                    yield Part(numbers, wish), end

    def _wish_then_numbers(self, start: int) -> Iterator[tuple[Part, int]]:
        for middle in self._cuts(start):
            words = self.text[start:middle]
            if (wish := self._wish(words)) and not wish.when:
                yield from ((Part(numbers, wish), end) for numbers, end in self._subjects(middle))
            if any(senses & {Verb.MOVE, Verb.LATER} for senses in self._senses(words) or ()):  # move 3 to friday
                yield from ((part, end) for part, end in self._numbers_then_wish(middle, words) if part.wish.when)

    def _subjects(self, start: int) -> Iterator[tuple[tuple[int, ...], int]]:
        if word := self._all.match(self.text, start):
            yield (), word.end
        yield from _numbers(self.text, start)

    def _cuts(self, start: int) -> Iterator[int]:
        """Yield the places at which the next part could begin, and the end of the text."""
        for at in range(start + 1, min(start + _LONGEST_PHRASE, len(self.text)) + 1):
            is_in_a_number = self.text[at - 1].isdigit() or re.fullmatch(r"\d[:./-]", self.text[max(0, at - 2) : at])
            begins = _ONE_OR_RANGE.match(self.text, at) or self._all.match(self.text, at)
            if (
                at == len(self.text)
                or self.text[at] in ",;。"
                or (begins and (self.text[at] == " " or not is_in_a_number))
            ):
                yield at

    def _read_wish(self, words: str) -> Wish | None:
        """Return what verbs, a date, or both ask for. An unknown word makes it unclear, and so do verbs at odds."""
        said = self._senses(words) or []
        agreed = {
            verb for verb in Verb if said and all(senses & {verb, *_IMPLIED.get(verb, ())} for senses in said)
        }.intersection(verb for senses in said for verb in senses)
        if verbs := agreed - {Verb.MOVE}:
            return Wish(frozenset(verbs))
        hits = [*self._words.finditer(words)]
        for start in (0, *(hit.end for hit in hits)):
            if (before := self._senses(words[:start])) is None:
                continue
            for end in (len(words), *(hit.start for hit in reversed(hits) if hit.start > start)):
                after, day = self._senses(words[end:]), words[start:end].strip(_EDGE)
                # What is left of `3 pm` without its number is no date.
                if after is None or day.isdigit() or re.match(r"[ap]\.?m\b", day):
                    continue
                if (verb := _verb_with_a_day(before, after)) and (when := self._read_when(day)):
                    return Wish(frozenset([verb]), when)
        return None

    def _senses(self, words: str) -> list[set[Verb]] | None:
        """Return what each verb among the words may mean, or None if some word is not known. Filler is left out."""
        said: list[set[Verb]] = []
        asides: list[set[Verb]] = []  # "ok" and ✅ count only where nothing else is said
        is_past = False
        for clause in _PAUSE.split(words):
            at, denial = 0, None
            for hit in self._words.finditer(clause):
                names = {key.partition(".")[2] for key in hit.keys}
                senses = {verb for verb in Verb if verb in names}
                if clause[at : hit.start].strip(_EDGE):
                    return None
                at, is_past = hit.end, is_past or "past" in names
                if names & {"filler", "past"}:
                    asides += [senses] if senses else []
                elif denial is not None:
                    said[-1], denial = {Verb.OPEN} if senses & _DEEDS else set(), None
                else:
                    said.append(senses)
                    denial = hit if "not" in names else None
            if clause[at:].strip(_EDGE):
                return None
        if is_past and not any(senses & _DEEDS for senses in said):
            return None
        return said or asides[-1:]

    def _skip_edge(self, start: int) -> int:
        """Return the place after punctuation and an opening such as "ok"."""
        while True:
            start = len(self.text) - len(self.text[start:].lstrip(_EDGE))
            if self._all.match(self.text, start) or not (hit := self._filler.match(self.text, start)):
                return start
            start = hit.end


def _verb_with_a_day(before: list[set[Verb]], after: list[set[Verb]]) -> Verb | None:
    """Return what the verbs around a day ask for: `not yet, friday`, `chased, expected friday` or `周五再说`."""
    said = [senses for senses in before if senses.isdisjoint({Verb.OPEN, Verb.NOTED})]
    is_chased = bool(said) and Verb.CHASED in said[0]
    said = [*said[is_chased:], *(senses for senses in after if Verb.NOTED not in senses)]
    if not all(senses & {Verb.MOVE, Verb.LATER} for senses in said):
        return None
    if is_chased:
        return Verb.CHASED
    return Verb.LATER if said and not any(Verb.MOVE in senses for senses in said) else Verb.MOVE
