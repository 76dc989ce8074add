"""A line or table cell, ready to be read: folded, with its cue words, dates and clauses found."""

import re
from bisect import bisect_left, bisect_right
from functools import cache, cached_property
from typing import NamedTuple

from morrow.model import Span
from morrow.notes.dates import When, find_dates
from morrow.notes.items.context import Reading
from morrow.notes.markdown.markup import blank_markup, plain
from morrow.notes.markdown.outline import Block
from morrow.notes.text.folding import fold
from morrow.notes.text.lexicon import Hit

EMOJI = "\u2139\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\ufe0f\u200d\u20e3\U0001f000-\U0001faff"
WORD = re.compile(r"[^\W_]")
PAST_TENSE = re.compile(r"\W*(?!embed|shred)[a-z]{2,}[a-df-z]ed\b")

# Code, addresses and quotations are somebody else's words: they count as a word, but hold no cue.
_OPAQUE = "ª"
_QUOTED = re.compile(r'`(?![\d/: -]+`)[^`]+`|https?://[^\s)）>，。]+|"[^"]+"|“[^“”]+”|「[^「」]+」|《[^《》]+》')
_QUOTE_MARK = re.compile('[`/"“「《]')  # much quicker to look for
_STRUCK = re.compile(r"~~[^~]+(?:~[^~]+)?~~|<(?:del|s)>[^<]+</(?:del|s)>")
_LEADING_TAG = re.compile(r"^\W*(?:[Pp]\d\b|\d+[.、)]|[\[【][^\[\]【】]{1,30}[\]】])")
_CLAUSE_END = re.compile(r"[;。|()\[\]【】!?—–→]|,(?!\d{3})|:(?:(?!\d)|(?<!\d:))| --? | -> |\.(?<!\d\.)(?= |$)")

_CUT = "\0"
_CUTS = re.compile(f"{_CUT}+")
_SEPARATORS = ",，;；:：|｜、·—–→"
_TIDYING = (
    (re.compile(f"[{EMOJI}]"), ""),
    (re.compile(rf"(?<=[(（\[【])[\s{_SEPARATORS}]+|[\s{_SEPARATORS}]++(?=[)）\]】])"), ""),
    (re.compile(r"(?<=[：，；])\s+"), ""),
    (re.compile(r"(?<![A-Za-z_])\(\)|（）|(?<![A-Za-z_])\[\]|【】"), ""),
    (re.compile(rf"(?<=[{_SEPARATORS}])\s*[,，;；:：|｜]|\s+(?=[,，;；：。]|[.:] )"), ""),
)


class Clause(NamedTuple):
    start: int
    end: int
    bracketed: bool
    closer: str  # the punctuation that ends it


class DateCut(NamedTuple):
    start: int
    end: int
    when: When
    kept: str  # what stood there


class Phrase:
    """Positions count from the phrase's own start, and are the same in `raw` and `text`."""

    def __init__(self, block: Block, reading: Reading, start: int | None = None, end: int | None = None) -> None:
        self.block, self.reading = block, reading
        self.offset = block.start if start is None else start
        self.raw = block.visible[self.offset : end]
        self.struck = False
        self.has_keyword = False
        self.date_cuts: list[DateCut] = []
        self._kept = self.raw  # with _CUT over what is no part of the item's text
        self._left = ""  # the same of `text`, with spaces
        readable = _QUOTED.sub(_opaque, self.raw) if _QUOTE_MARK.search(self.raw) else self.raw
        if "~~" in readable or "</" in readable:
            readable = _STRUCK.sub(self._strike, readable)
        self.text = self._left = fold(blank_markup(readable))
        for cut in _CUTS.finditer(self._kept) if _CUT in self._kept else ():
            self.cut(*cut.span())
        self.cues = list(reading.vocabulary.matcher("cues").finditer(self.text))
        self.keys = {key for cue in self.cues for key in cue.keys}
        if "cues.runs_into_a_date" in self.keys:
            self.cues = [part for cue in self.cues for part in self._beside_dates(cue)]
            self.keys = {key for cue in self.cues for key in cue.keys}

    def _beside_dates(self, cue: Hit) -> list[Hit]:
        """In `说明天给` and `下周会发` a date has one half of what looks like a word. The other half is the cue."""
        matcher = self.reading.vocabulary.matcher("cues")
        for when in self.dates if is_a(cue, "runs_into_a_date") else ():
            if cue.start < when.start < cue.end:
                return list(matcher.finditer(self.text, cue.start, when.start))
            if cue.start < when.end < cue.end:
                return list(matcher.finditer(self.text, when.end, cue.end))
        return [cue]

    def _strike(self, found: re.Match[str]) -> str:
        """Struck from its start, the phrase is closed and the rest is comment. A struck part further on is gone."""
        before = self.raw[: found.start()]
        if self.struck or WORD.search(_LEADING_TAG.sub("", before)) or _replaces_date(found, self.reading):
            self.cut(*found.span())
            return " " * len(found[0])
        self.struck = True
        self.cut(found.end(), len(self.raw))
        return found[0]

    @cached_property
    def dates(self) -> list[When]:
        return find_dates(self.text, self.reading.vocabulary, self.reading.date_order)

    @cached_property
    def clauses(self) -> list[Clause]:
        clauses, start, depth = [], 0, 0
        for found in [*_CLAUSE_END.finditer(self.text), None]:
            end, closer = (found.start(), found[0]) if found else (len(self.text), "")
            if words := self.text[start:end].strip():
                first = self.text.index(words, start)
                clauses.append(Clause(first, first + len(words), depth > 0, closer))
            depth = max(0, depth + (closer in ("(", "[", "【")) - (closer in (")", "]", "】")))
            start = end + len(closer)
        return clauses

    def clause_at(self, position: int) -> Clause:
        index = bisect_right(self.clauses, position, key=lambda clause: clause.start) - 1
        return self.clauses[max(index, 0)]

    def cues_in(self, start: int = 0, end: int | None = None) -> list[Hit]:
        if not start and end is None:
            return self.cues
        first = bisect_left(self.cues, start, key=_start)
        return self.cues[first : None if end is None else bisect_left(self.cues, end, key=_start)]

    def each(self, *names: str, start: int = 0, end: int | None = None) -> list[Hit]:
        """The cues from the named lists of `cues.toml`."""
        keys = cue_keys(*names)
        return (
            [] if keys.isdisjoint(self.keys) else [c for c in self.cues_in(start, end) if not keys.isdisjoint(c.keys)]
        )

    def find(self, *names: str, start: int = 0, end: int | None = None) -> Hit | None:
        keys = cue_keys(*names)
        if keys.isdisjoint(self.keys):
            return None
        for cue in self.cues_in(start, end):
            if not keys.isdisjoint(cue.keys):
                return cue
        return None

    def cue_before(self, position: int) -> Hit | None:
        """The cue that leads up to `position`, across a colon and words such as `on`."""
        index = bisect_left(self.cues, position, key=_start)
        for cue in reversed(self.cues[max(0, index - 3) : index]):
            if self.text[cue.end : position].strip(" :~"):
                return None
            if not is_a(cue, "on"):
                return cue
            position = cue.start
        return None

    def cue_after(self, position: int) -> Hit | None:
        rest = self.text[position : position + 8]
        return self.reading.vocabulary.matcher("cues").match(self.text, position + len(rest) - len(rest.lstrip()))

    def begins_at(self, position: int) -> bool:
        """Whether no word that is still part of the text stands before `position`."""
        return not WORD.search(self._left, 0, position)

    def cut(self, start: int, end: int) -> None:
        """Leave these characters out of the item's text."""
        end = min(end, len(self.raw))
        if start < end:
            self._kept = self._kept[:start] + _CUT * (end - start) + self._kept[end:]
            self._left = self._left[:start] + " " * (end - start) + self._left[end:]

    def cut_date(self, start: int, end: int, when: When) -> None:
        """Cut a date and its cue. Whether the text can do without them shows only once all else is cut."""
        self.date_cuts.append(DateCut(start, end, when, self._kept[start:end]))
        self.cut(start, end)

    def put_back(self, cut: DateCut) -> None:
        """For the wording alone: the date has been read, and stays out of the `remainder`."""
        self._kept = self._kept[: cut.start] + cut.kept + self._kept[cut.end :]

    def remainder(self, start: int = 0, end: int | None = None) -> str:
        """Part of `text`, with spaces over what was cut."""
        return self._left[start:end]

    def wording(self, start: int = 0, end: int | None = None) -> str:
        """What is left of `raw`, as a person would say it."""
        words = plain(self._kept[start:end].replace(_CUT, ""))
        for pattern, replacement in _TIDYING:
            words = pattern.sub(replacement, words)
        return " ".join(words.split()).lstrip(f" {_SEPARATORS}-。)）]】").rstrip(f" {_SEPARATORS}-.。(（[【").strip()

    def span(self, start: int, end: int) -> Span:
        return Span(self.block.line, self.offset + start, self.offset + end)


def _opaque(found: re.Match[str]) -> str:
    return _OPAQUE * len(found[0])


def _start(cue: Hit) -> int:
    return cue.start


def _replaces_date(struck: re.Match[str], reading: Reading) -> bool:
    words = fold(plain(struck[0]))
    dates = find_dates(words, reading.vocabulary) if len(words) < 24 else []
    return bool(dates) and dates[0].end - dates[0].start == len(words)


@cache
def cue_keys(*names: str) -> frozenset[str]:
    return frozenset(f"cues.{name}" for name in names)


def is_a(cue: Hit | None, *names: str) -> bool:
    """Whether the cue is in one of the named lists of `cues.toml`."""
    return cue is not None and not cue_keys(*names).isdisjoint(cue.keys)
