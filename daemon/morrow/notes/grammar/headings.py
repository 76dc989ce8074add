"""What a heading or label means. It is cut into parts at its punctuation, and each part is looked up."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from morrow.notes.dates import Form, find_dates
from morrow.notes.lexicon import Hit
from morrow.notes.vocabulary import Vocabulary

NUMBERING = re.compile(r"\W{0,6}(?:\d{1,3}[.、)](?!\d)|[一二三四五六七八九十]{1,2}、|\d\ufe0f?\u20e3)")
_PART_END = re.compile(r"[,;|()\[\]【】—–→&+]|(?<!\d):|:(?!\d)| [-/] |(?<=[^\x00-\x7f])[/-]| and ")
_LETTER = re.compile(r"[^\W\d_]")
_LONGEST = 120


class Meaning(StrEnum):
    """Most are lists in `headings.toml`. Of a heading's parts, the one that comes first here counts."""

    REFERENCE = "reference"
    WAITING = "waiting"
    WATCH = "watch"
    TODO = "todo"
    TRACKING = "tracking"
    UNDERWAY = "underway"
    DROPPED = "dropped"
    DONE = "done"
    STATUS_LOG = "status_log"
    PROCEDURE = "procedure"
    PLAN = "plan"
    REMARKS = "remarks"
    GROUP = "group"  # only a priority, a date or a time
    OTHER = "other"
    DETAIL = "detail"  # not a heading's: the lines that belong to an item


_ORDER = list(Meaning)
_ALONE = {
    "headings.waiting": Meaning.WAITING,
    "headings.watch": Meaning.WATCH,
    "headings.tracking": Meaning.TRACKING,
    "headings.underway": Meaning.UNDERWAY,
    "headings.todo": Meaning.TODO,
    "headings.todo_alone": Meaning.TODO,
    "headings.dropped": Meaning.DROPPED,
    "headings.done": Meaning.DONE,
    "headings.plan": Meaning.PLAN,
}
_AT_END = {
    "headings.reference": Meaning.REFERENCE,
    "headings.procedure": Meaning.PROCEDURE,
    "headings.remarks": Meaning.REMARKS,
}
_SMALL = frozenset({"headings.filler", "headings.priority"})
_LISTS = (*_ALONE, *_AT_END, *sorted(_SMALL), "headings.how_to", "headings.status_log", "headings.not_a_plan")


@dataclass(frozen=True, slots=True)
class Title:
    meaning: Meaning
    parts: tuple[Meaning, ...]
    has_own_words: bool = True  # words that are in none of the lists

    @property
    def is_mixed(self) -> bool:
        """`Done and to do`: its subheadings say which is which."""
        return self.meaning is Meaning.TODO and Meaning.DONE in self.parts


@lru_cache(maxsize=4096)
def read_title(text: str, vocabulary: Vocabulary) -> Title:
    """`text` is folded and has no markup."""
    if len(text) > _LONGEST:
        return Title(Meaning.OTHER, (Meaning.OTHER,))
    numbering = NUMBERING.match(text)
    pieces = _PART_END.split(text[numbering.end() if numbering else 0 :])
    parts = tuple(_read_part(piece, vocabulary) for piece in pieces if _LETTER.search(piece))
    meaning = min(parts, key=_ORDER.index, default=Meaning.GROUP)
    if meaning in (Meaning.GROUP, Meaning.PLAN) and Meaning.OTHER in parts:
        meaning = Meaning.OTHER if meaning is Meaning.GROUP or parts[0] is Meaning.OTHER else meaning
    return Title(meaning, parts, any(_has_own_words(piece, vocabulary) for piece in pieces))


def _read_part(part: str, vocabulary: Vocabulary) -> Meaning:
    dates = find_dates(part, vocabulary)
    names_a_day = any(when.form is Form.RELATIVE and not when.is_today and _opens(part, when.start) for when in dates)
    for when in dates:
        part = part[: when.start] + " " * (when.end - when.start) + part[when.end :]
    hits = list(vocabulary.matcher(*_LISTS).finditer(part))
    telling = [hit for hit in hits if not hit.keys <= _SMALL]
    keys = frozenset[str]().union(*(hit.keys for hit in telling))
    if not _LETTER.search(_without(part, hits)) and (alone := _read_alone(telling)):
        return alone
    for key, meaning in _AT_END.items():
        if meaning is not Meaning.REMARKS and telling and key in telling[-1].keys and _closes(part, telling[-1].end):
            is_list = meaning is Meaning.PROCEDURE and ("headings.todo" in keys or _says_yet_to(part, vocabulary))
            return Meaning.TODO if is_list else Meaning.PLAN if names_a_day else meaning
    return _read_longer(part, telling, keys, vocabulary, names_a_day=names_a_day)


def _has_own_words(part: str, vocabulary: Vocabulary) -> bool:
    rest = _without(part, list(vocabulary.matcher(*_LISTS).finditer(part)))
    return len(_LETTER.findall(rest)) > (3 if _says_yet_to(part, vocabulary) else 0)


def _read_alone(hits: list[Hit]) -> Meaning | None:
    """A part with no words of its own."""
    if not hits:
        return Meaning.GROUP
    meanings = [meaning for hit in hits for key, meaning in _ALONE.items() if key in hit.keys]
    if not all(hit.keys & _ALONE.keys() for hit in hits):
        return None
    return min(meanings, key=_ORDER.index)


def _read_longer(
    part: str, hits: list[Hit], keys: frozenset[str], vocabulary: Vocabulary, *, names_a_day: bool
) -> Meaning:
    if hits and "headings.how_to" in hits[0].keys and _opens(part, hits[0].start):
        return Meaning.PROCEDURE
    is_remark = bool(hits) and "headings.remarks" in hits[-1].keys and _closes(part, hits[-1].end)
    for hit in hits:
        at_edge = _closes(part, hit.end) or _opens(_without(part, hits), hit.start)
        if (
            "headings.todo" in hit.keys
            and at_edge
            and not (is_remark and hit.word.isascii())
            and "headings.done" not in keys
        ):
            return Meaning.TODO
    if _says_yet_to(part, vocabulary):
        return Meaning.TODO
    if "headings.status_log" in keys:
        return Meaning.STATUS_LOG
    if is_remark or "headings.not_a_plan" in keys:
        return Meaning.REMARKS
    is_plan = bool(hits) and "headings.plan" in hits[-1].keys and _closes(part, hits[-1].end)
    return Meaning.PLAN if is_plan or (names_a_day and not part.isascii()) else Meaning.OTHER


def _says_yet_to(part: str, vocabulary: Vocabulary) -> bool:
    """`待修复问题`, `待发名单`: 待 before any verb."""
    cue = vocabulary.matcher("cues").search(part)
    return cue is not None and "cues.to_be" in cue.keys and _opens(part, cue.start)


def _without(part: str, hits: list[Hit]) -> str:
    for hit in hits:
        part = part[: hit.start] + " " * (hit.end - hit.start) + part[hit.end :]
    return part


def _opens(part: str, start: int) -> bool:
    return not _LETTER.search(part, 0, start)


def _closes(part: str, end: int) -> bool:
    return not _LETTER.search(part, end)
