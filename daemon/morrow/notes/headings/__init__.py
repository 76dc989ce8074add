"""Reads what a heading or label means. It is cut into parts at its punctuation, and each part is looked up."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from morrow.notes.headings.names import TIME_STAMP, bare, ends_in, is_generic, is_named, without_clock
from morrow.notes.headings.parts import (
    LETTER,
    ORDER,
    Meaning,
    closes,
    has_own_words,
    read_part,
    says_yet_to,
    split_parts,
)
from morrow.notes.text.vocabulary import Vocabulary

__all__ = [
    "NUMBERING",
    "TIME_STAMP",
    "Meaning",
    "Title",
    "bare",
    "ends_in",
    "is_generic",
    "is_named",
    "read_title",
    "without_clock",
]

NUMBERING = re.compile(r"\W{0,6}(?:\d{1,3}[.、)](?!\d)|[一二三四五六七八九十]{1,2}、|\d\ufe0f?\u20e3)")
_AFTER_A_SUBJECT = (Meaning.PLAN, Meaning.DONE, Meaning.DROPPED)
_RANK = re.compile(r"\W*p[0-3](?!\d)")
_LONGEST = 120


@dataclass(frozen=True)
class Title:
    meaning: Meaning
    parts: tuple[Meaning, ...]
    pieces: tuple[str, ...]
    vocabulary: Vocabulary

    @cached_property
    def has_own_words(self) -> bool:
        """Whether it has words that are in none of the lists."""
        return not self.pieces or any(has_own_words(piece, self.vocabulary) for piece in self.pieces)

    @cached_property
    def names_a_subject(self) -> bool:
        """Whether it is about some thing, rather than a kind of list."""
        first = next((part for part in self.parts if part is not Meaning.GROUP), None)
        if self.names_tasks:
            return False
        topical = (Meaning.PLAN, Meaning.REMARKS, Meaning.METHOD, Meaning.PROCEDURE)
        return first is Meaning.OTHER or (first in topical and self.has_own_words)

    @property
    def names_tasks(self) -> bool:
        """Whether it is `Tasks`, `Urgent`, `今日任务` or `Garden tasks (in progress)`."""
        if self.meaning not in (Meaning.PLAN, Meaning.GROUP, Meaning.UNDERWAY) or not self._ends_in("headings.tasks"):
            return False
        return not self.has_own_words or (self.meaning is Meaning.UNDERWAY and len(self.parts) > 1)

    @cached_property
    def names_a_schedule(self) -> bool:
        """Whether it is `Key dates`, `Launch timeline` or `下周行程`."""
        return self._ends_in("headings.schedule")

    @property
    def is_a_pending_subject(self) -> bool:
        """Whether it says of one thing that it is open, as `Pending: timer errors` and `Nominations pending` do."""
        if self.meaning is not Meaning.TODO or not self.has_own_words:
            return False
        is_labelled = self.vocabulary.matcher("headings.todo_last").keys_of(bare(self.pieces[0]).strip())
        return bool(is_labelled and self.parts[1:2] == (Meaning.OTHER,)) or (
            has_own_words(self.pieces[0], self.vocabulary)
            and ends_in(self.pieces[0], self.vocabulary, "headings.todo_last")
        )

    def _ends_in(self, key: str) -> bool:
        words = self.vocabulary.matcher(key)
        return any(closes(piece, hit.end) for piece in self.pieces for hit in words.finditer(piece))

    @property
    def is_a_rank(self) -> bool:
        """Whether it is only a priority, such as `P0 - do now` or `P2（本周）`."""
        is_ranked = bool(self.pieces) and _RANK.match("".join(self.pieces)) is not None
        return is_ranked and self.meaning in (Meaning.GROUP, Meaning.PLAN) and not self.has_own_words

    @property
    def is_mixed(self) -> bool:
        """Whether it is like `Done and to do`, where the subheadings say which is which."""
        return self.meaning is Meaning.TODO and Meaning.DONE in self.parts


@lru_cache(maxsize=4096)
def read_title(text: str, vocabulary: Vocabulary) -> Title:
    """Return what a heading means. `text` is folded and has no markup."""
    if len(text) > _LONGEST:
        return Title(Meaning.OTHER, (Meaning.OTHER,), (), vocabulary)
    numbering = NUMBERING.match(text)
    pieces = split_parts(text[numbering.end() if numbering else 0 :], vocabulary)
    parts = tuple(read_part(piece, vocabulary) for piece in pieces if LETTER.search(piece))
    meaning = min(parts, key=ORDER.index, default=Meaning.GROUP)
    comes_later = meaning in _AFTER_A_SUBJECT and parts[0] is not meaning
    if Meaning.OTHER in parts and (comes_later or meaning in (Meaning.GROUP, Meaning.UNDERWAY)):
        meaning = Meaning.OTHER  # "Gutter repair (in progress)" is about the gutter
    if parts == (Meaning.TODO, Meaning.DONE) and "(" in text:
        meaning = Meaning.DONE  # "Next steps (completed)"
    if meaning in (Meaning.TODO, Meaning.WAITING) and _is_said_aside(text, parts, vocabulary):
        meaning = Meaning.OTHER
    return Title(meaning, parts, tuple(pieces), vocabulary)


def _is_said_aside(text: str, parts: tuple[Meaning, ...], vocabulary: Vocabulary) -> bool:
    """Return whether brackets say how a subject stands, as in `面谈记录（待确认身份）` but not `Website (to do)`."""
    bracket = text.find("(")
    if bracket < 1 or parts[0] not in (Meaning.OTHER, Meaning.REMARKS, Meaning.METHOD):
        return False
    is_list = read_title(text[:bracket], vocabulary).meaning in (Meaning.TODO, Meaning.WAITING)
    asides = [piece for piece in split_parts(text[bracket:], vocabulary) if says_yet_to(piece, vocabulary)]
    return not is_list and any(has_own_words(piece, vocabulary) for piece in asides)
