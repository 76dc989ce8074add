"""Prepares a sentence for reading: normalises it once, and finds its cue words, dates and clauses."""

import re
from bisect import bisect_left, bisect_right
from functools import cache, cached_property
from typing import NamedTuple

from morrow.model import Span
from morrow.notes.dates import Form, When, find_dates
from morrow.notes.markdown.markup import blank_markup, plain
from morrow.notes.text.blanking import blank
from morrow.notes.text.clauses import clause_spans
from morrow.notes.text.folding import fold, normalise
from morrow.notes.text.lexicon import Hit, Matcher
from morrow.notes.text.vocabulary import Vocabulary

EMOJI = "\u2139\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\ufe0f\u200d\u20e3\U0001f000-\U0001faff"
WORD = re.compile(r"[^\W_]")

# Code, addresses and quotations are somebody else's words: they count as a word, but hold no cue.
OPAQUE = "ª"
_QUOTED = re.compile(r'`(?![\d/: -]+`)[^`]+`|https?://[^\s)）>，。]+|"[^"]+"|“[^“”]+”|「[^「」]+」|《[^《》]+》')
_QUOTE_MARK = re.compile('[`/"“「《]')  # much quicker to look for
_STRUCK = re.compile(r"~~[^~]+(?:~[^~]+)?~~|<(?:del|s)>[^<]+</(?:del|s)>")
_LEADING_TAG = re.compile(r"^\W*(?:[Pp]\d\b|\d+[.、)]|[\[【][^\[\]【】]{1,30}[\]】])")
_REST_OF_A_NAME = re.compile(r"[-_][a-z]{4}")  # as in `wednesday-export`

_SPACE = re.compile(r"[^\S ]")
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
    closer: str  # the first mark of the punctuation that ends it


class DateCut(NamedTuple):
    start: int
    end: int
    when: When
    kept: str  # what stood there


class Phrase:
    """A sentence, a line or a table cell. Every position counts in `text`, which is its normalised form.

    Readers cut out what they have understood as a field or a mark, and `wording` gives the rest as it was written.
    """

    is_dated = True  # it stands in a note of one day, so it tells of that day and states no lasting fact
    box: str | None = None  # what stands in its checkbox
    row = ""  # of a cell, the whole row, which may show that `05-08` is a range of numbers
    line, offset = 1, 0  # where it starts in its note

    def __init__(self, source: str, vocabulary: Vocabulary) -> None:
        self.source, self.vocabulary = source, vocabulary
        self.struck = False
        self.date_cuts: list[DateCut] = []
        self._kept = source  # with _CUT over what is no part of the wording
        readable = _QUOTED.sub(lambda found: OPAQUE * len(found[0]), source) if _QUOTE_MARK.search(source) else source
        if "~~" in readable or "</" in readable:
            readable = _STRUCK.sub(self._strike, readable)
        self._readable = blank_markup(readable)
        self._read(None)
        if "cues.adverb" in self.keys:
            self._read(vocabulary.matcher("cues.adverb"))
        self._left = self.text  # with spaces over what was cut
        for cut in _CUTS.finditer(self._kept) if _CUT in self._kept else ():
            self.cut(*(bisect_left(self._origins, edge) for edge in cut.span()))

    def _read(self, drop: Matcher | None) -> None:
        self.text, self._origins = normalise(self._readable, drop)
        self.cues = list(self.vocabulary.matcher("cues").finditer(self.text))
        self.keys = {key for cue in self.cues for key in cue.keys}
        if "cues.runs_into_a_date" in self.keys and (drop or "cues.adverb" not in self.keys):
            self.cues = [part for cue in self.cues for part in self._beside_dates(cue)]
            self.keys = {key for cue in self.cues for key in cue.keys}

    def _beside_dates(self, cue: Hit) -> list[Hit]:
        """Return the cue, or its free half if a date has the other one, as in `说明天给` and `下周会发`."""
        matcher = self.vocabulary.matcher("cues")
        for when in self.dates if is_a(cue, "runs_into_a_date") else ():
            if cue.start < when.start < cue.end:
                return list(matcher.finditer(self.text, cue.start, when.start))
            if cue.start < when.end < cue.end:
                return list(matcher.finditer(self.text, when.end, cue.end))
        return [cue]

    def _strike(self, found: re.Match[str]) -> str:
        """Close the phrase if it is struck from its start, where the rest is comment. Drop any other struck part."""
        start, end = found.span()
        words = fold(plain(found[0]))
        dates = find_dates(words, self.vocabulary) if len(words) < 24 else []
        is_a_date = bool(dates) and dates[0].end - dates[0].start == len(words)
        if self.struck or is_a_date or WORD.search(_LEADING_TAG.sub("", self.source[:start])):
            self._kept = blank(self._kept, [(start, end)], _CUT)
            return " " * (end - start)
        self.struck, self._kept = True, self._kept[:end].ljust(len(self.source), _CUT)
        return found[0]

    @cached_property
    def raw(self) -> str:
        """The same as `text`, in the writer's own letter case and script."""
        written = _SPACE.sub(" ", "".join(map(self._readable.__getitem__, self._origins[:-1])))
        if fold(written) == self.text:
            return written
        return "".join(own if fold(own) == char else char for own, char in zip(written, self.text, strict=True))

    @cached_property
    def dates(self) -> list[When]:
        found = find_dates(self.text, self.vocabulary, line=self.row and fold(self.row))
        is_one_word = len(found) == 1 and found[0].form is Form.RELATIVE
        return [] if is_one_word and _REST_OF_A_NAME.match(self.text, found[0].end) else found

    @cached_property
    def clauses(self) -> list[Clause]:
        clauses, depth, last = [], 0, 0
        for start, end in clause_spans(self.text):
            for mark in self.text[last:start]:
                depth = max(0, depth + (mark in "([【") - (mark in ")]】"))
            closer = self.text[end : end + 4].lstrip()
            clauses.append(Clause(start, end, depth > 0, "→" if closer.startswith("->") else closer[:1]))
            last = end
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
        """Return the cues from the named lists of `cues.toml`."""
        keys = cue_keys(*names)
        cues = () if keys.isdisjoint(self.keys) else self.cues_in(start, end)
        return [cue for cue in cues if not keys.isdisjoint(cue.keys)]

    def find(self, *names: str, start: int = 0, end: int | None = None) -> Hit | None:
        """Return the first cue from the named lists."""
        keys = cue_keys(*names)
        if keys.isdisjoint(self.keys):
            return None
        for cue in self.cues_in(start, end):
            if not keys.isdisjoint(cue.keys):
                return cue
        return None

    def find_in(self, clause: Clause, *names: str) -> Hit | None:
        return self.find(*names, start=clause.start, end=clause.end)

    def opens_with(self, *names: str) -> Hit | None:
        """Return the first cue from the named lists, if no word stands before it."""
        cue = self.find(*names)
        return cue if cue and self.begins_at(cue.start) else None

    def search(self, key: str, start: int = 0, end: int | None = None) -> Hit | None:
        """Return the first word of a list that is not among the cues, such as `grammar.inward`."""
        return self.vocabulary.matcher(key).search(self.text, start, end)

    def cue_before(self, position: int) -> Hit | None:
        """Return the cue that leads up to `position`, across a colon and words such as `on`."""
        index = bisect_left(self.cues, position, key=_start)
        for cue in reversed(self.cues[max(0, index - 3) : index]):
            if self.text[cue.end : position].strip(" :~"):
                return None
            if not is_a(cue, "on"):
                return cue
            position = cue.start
        return None

    def cue_after(self, position: int) -> Hit | None:
        return self.vocabulary.matcher("cues").match(self.text, position + self.text.startswith(" ", position))

    def begins_at(self, position: int) -> bool:
        """Return whether every word before `position` has been cut."""
        return not WORD.search(self._left, 0, position)

    def ends_clause(self, position: int) -> bool:
        """Return whether no word follows `position` in its clause."""
        return not WORD.search(self._left, position, self.clause_at(position - 1).end)

    def cut(self, start: int, end: int) -> None:
        """Leave these characters out of the wording."""
        end = min(end, len(self.text))
        if start < end:
            first, last = self._origins[start] if start else 0, self._origins[end]
            self._kept = self._kept[:first] + _CUT * (last - first) + self._kept[last:]
            self._left = self._left[:start] + " " * (end - start) + self._left[end:]

    def cut_date(self, start: int, end: int, when: When) -> None:
        """Cut a date and its cue in a way that `put_back` can undo, should the text need them."""
        self.date_cuts.append(DateCut(start, end, when, self._kept[self._origins[start] : self._origins[end]]))
        self.cut(start, end)

    def put_back(self, cut: DateCut) -> None:
        """Return a date to the wording. It has been read, so it stays out of the `remainder`."""
        self._kept = self._kept[: self._origins[cut.start]] + cut.kept + self._kept[self._origins[cut.end] :]

    def remainder(self, start: int = 0, end: int | None = None) -> str:
        """Return part of `text`, with spaces over what was cut."""
        return self._left[start:end]

    def quote(self, start: int, end: int) -> str:
        """Return part of the phrase exactly as it was written."""
        return self.source[self._origins[start] : self._origins[end]]

    def wording(self, start: int = 0, end: int | None = None) -> str:
        """Return what has not been cut, as a person would say it."""
        kept = self._kept[self._origins[start] if start else 0 : None if end is None else self._origins[end]]
        words = plain(kept.replace(_CUT, ""))
        for pattern, replacement in _TIDYING:
            words = pattern.sub(replacement, words)
        return " ".join(words.split()).lstrip(f" {_SEPARATORS}-。)）]】").rstrip(f" {_SEPARATORS}-.。(（[【").strip()

    def span(self, start: int, end: int) -> Span:
        """Return where part of the phrase stands in its note."""
        return Span(self.line, self.offset + self._origins[start], self.offset + self._origins[max(start, end)])


def _start(cue: Hit) -> int:
    return cue.start


@cache
def cue_keys(*names: str) -> frozenset[str]:
    return frozenset(f"cues.{name}" for name in names)


def is_a(cue: Hit | None, *names: str) -> bool:
    """Return whether the cue is in one of the named lists of `cues.toml`."""
    return cue is not None and not cue_keys(*names).isdisjoint(cue.keys)
