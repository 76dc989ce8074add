"""Reads what one part of a heading means, from the lists in `headings.toml` and where their words stand in it."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from morrow.notes.dates import When, find_dates
from morrow.notes.text.blanking import blank
from morrow.notes.text.lexicon import Hit
from morrow.notes.text.vocabulary import Vocabulary

_PART_END = re.compile(r"[,;|()\[\]【】—–→&+]|(?<!\d):|:(?!\d)| [-/] |(?<=[^\x00-\x7f])[/-]| and ")
LETTER = re.compile(r"[^\W\d_]")
_NOT_A_NUMERAL = re.compile(r"[^\W\d_〇零一二两三四五六七八九十]")
_JOIN = re.compile(r"[&+,/]| and | - ")


class Meaning(StrEnum):
    """Names what a heading says of its lines. Of a heading's parts, the one that comes first here counts."""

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
    METHOD = "method"
    PLAN = "plan"
    REMARKS = "remarks"
    GROUP = "group"  # only a priority, a date or a time
    OTHER = "other"
    DETAIL = "detail"  # not a heading's: the lines that belong to an item


ORDER = list(Meaning)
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
    "headings.method": Meaning.METHOD,
}
_ABOUT_A_LIST = ("headings.remarks", "headings.method")
_SMALL = frozenset({"headings.filler", "headings.priority"})
_ELSEWHERE = (
    "headings.todo_first",
    "headings.todo_last",
    "headings.remarks",
    "headings.how_to",
    "headings.status_log",
    "headings.not_a_plan",
    "headings.ahead",
    "headings.steps",
    "headings.tasks",
)
TELLING_WORDS = (*_ALONE, *_AT_END, *_ELSEWHERE, "headings.needs", "cues.to_be", "cues.not_yet")
_TELLING = frozenset(TELLING_WORDS)
_KNOWN = (*TELLING_WORDS, *sorted(_SMALL), "dates")
_LISTS = (*_ALONE, *_AT_END, *_ELSEWHERE, *sorted(_SMALL))


def split_parts(text: str, vocabulary: Vocabulary) -> list[str]:
    """Cut a heading at its punctuation. A listed phrase stays whole, though it may hold an `and` or a comma."""
    if not _JOIN.search(text):
        return _PART_END.split(text)
    hits = list(vocabulary.matcher(*_LISTS).finditer(text))
    ends = [end for end in _PART_END.finditer(text) if not any(hit.start < end.start() < hit.end for hit in hits)]
    edges = [0, *(edge for end in ends for edge in end.span()), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _is_plainly_other(part: str, vocabulary: Vocabulary) -> bool:
    """Return True for most parts, which is much quicker than finding what the others mean."""
    hits = list(vocabulary.matcher(*_KNOWN).finditer(part))
    if not all(hit.keys.isdisjoint(_TELLING) for hit in hits):
        return False
    return _NOT_A_NUMERAL.search(_without(part, hits)) is not None


@lru_cache(maxsize=1024)
def read_part(part: str, vocabulary: Vocabulary) -> Meaning:
    if _is_plainly_other(part, vocabulary):
        return Meaning.OTHER
    dates = _dates_in(part, vocabulary)
    is_ahead = any(isinstance(hit, Hit) or (hit.is_coming and _opens(part, hit.start)) for hit in dates)
    part = _without(part, dates)
    hits = list(vocabulary.matcher(*_LISTS).finditer(part))
    telling = [hit for hit in hits if not hit.keys <= _SMALL]
    if not LETTER.search(_without(part, hits)) and (alone := _read_alone(telling)):
        return Meaning.PLAN if is_ahead and alone is Meaning.DONE else alone
    keys = frozenset[str]().union(*(hit.keys for hit in telling))
    first = telling[0].keys if telling and _opens(part, telling[0].start) else frozenset()
    last = telling[-1].keys if telling and closes(part, telling[-1].end) else frozenset()
    if "headings.reference" in last or "headings.how_to" in first:
        return Meaning.REFERENCE if "headings.reference" in last else Meaning.PROCEDURE
    is_named_first = "headings.todo_first" in first and last.isdisjoint(_ABOUT_A_LIST)
    is_named_first |= "headings.todo_last" in last and keys.isdisjoint({"headings.done", "headings.remarks"})
    is_named_around = "headings.ahead" in first and "headings.steps" in last and "headings.done" not in keys
    if is_named_first or is_named_around or says_yet_to(part, vocabulary) or _is_todo_at_edge(part, hits, keys, last):
        return Meaning.TODO
    return _read_ending(keys, last, is_ahead=is_ahead)


def has_own_words(part: str, vocabulary: Vocabulary) -> bool:
    part = _without(part, _dates_in(part, vocabulary))
    rest = _without(part, vocabulary.matcher(*_LISTS).finditer(part))
    return len(LETTER.findall(rest)) > (3 if says_yet_to(part, vocabulary) else 0)


def _dates_in(part: str, vocabulary: Vocabulary) -> list[When | Hit]:
    """Return its dates, and each 前 or 内 that makes one of them a limit."""
    if not (dates := find_dates(part, vocabulary)):
        return []
    limits = vocabulary.matcher("cues.by_after")
    return [*dates, *(limit for when in dates if (limit := limits.match(part, when.end)))]


def _read_alone(hits: list[Hit]) -> Meaning | None:
    """Return the meaning of a part that has no words of its own."""
    if not hits:
        return Meaning.GROUP
    if not all(hit.keys & (_ALONE.keys() | _SMALL) for hit in hits):
        return None
    meanings = [meaning for hit in hits for key, meaning in _ALONE.items() if key in hit.keys]
    if meanings[-1:] == [Meaning.DONE]:  # "Action items completed"
        return Meaning.DONE
    return min(meanings, key=ORDER.index, default=None)


def _is_todo_at_edge(part: str, hits: list[Hit], keys: frozenset[str], last: frozenset[str]) -> bool:
    """Return True for `Next steps for Imogen` and `官网改版待办`, but not for `TODO list format`."""
    if "headings.done" in keys:
        return False
    own_words = _without(part, hits)
    is_about_it = not last.isdisjoint(_ABOUT_A_LIST) and part.isascii()
    return any(
        closes(part, hit.end) or (_opens(own_words, hit.start) and not is_about_it)
        for hit in hits
        if "headings.todo" in hit.keys
    )


def _read_ending(keys: frozenset[str], last: frozenset[str], *, is_ahead: bool) -> Meaning:
    if "headings.not_a_plan" in keys:
        return Meaning.REMARKS
    if is_ahead and "headings.plan" in keys:
        return Meaning.PLAN
    for key, meaning in _AT_END.items():
        if key in last:
            return Meaning.PLAN if is_ahead and meaning is Meaning.PROCEDURE else meaning
    if "headings.status_log" in keys:
        return Meaning.STATUS_LOG
    return Meaning.REMARKS if "headings.remarks" in last else Meaning.PLAN if "headings.plan" in last else Meaning.OTHER


def says_yet_to(part: str, vocabulary: Vocabulary) -> bool:
    """Return whether Chinese puts 待, 还没 or 需要 before a verb: `待修复问题`, `还没落实的`, `需要老板确认的事`."""
    if part.isascii() or not vocabulary.matcher("cues.to_be", "cues.not_yet", "headings.needs").search(part):
        return False
    cues = list(vocabulary.matcher("cues").finditer(part))
    if cues and "cues.to_be" in cues[0].keys and _opens(part, cues[0].start):
        return True
    undone = vocabulary.matcher("cues.not_yet").match(part.strip())
    if undone and len(part.strip()) - undone.end <= 2 + 2 * ("的" in part):
        return True
    needs = vocabulary.matcher("headings.needs").search(part)
    verbs = (cue for cue in cues if cue.keys & {"cues.work", "cues.reply"} and part.startswith("的", cue.end))
    return needs is not None and _opens(part, needs.start) and any(verbs)


def _without(part: str, hits: Iterable[Hit | When]) -> str:
    return blank(part, ((hit.start, hit.end) for hit in hits))


def _opens(part: str, start: int) -> bool:
    return not LETTER.search(part, 0, start)


def closes(part: str, end: int) -> bool:
    return not LETTER.search(part, end)
