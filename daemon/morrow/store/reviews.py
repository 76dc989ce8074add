"""What the state keeps of reviews: the verdicts, the lines that were read, the latest prompt and how it went.

These classes are stored as JSON, so they may only gain fields that have a default.
"""

import json
import re
import zlib
from collections import Counter
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from itertools import pairwise
from typing import Literal, TypeVar

from morrow.notes.paths import day_of_path
from morrow.store.facts import Fact
from morrow.store.history import History
from morrow.store.state import State
from morrow.store.versions import Versions

STAMP_NAME = "reviewed"  # a file in the state's folder that is touched whenever verdicts are stored

MatterType = Literal["task", "wait", "event", "needs-owner", "broken"]
MemoryKind = Literal["decision", "rule", "lesson", "fact", "owner"]


def checksum(line: str) -> int:
    """Return the number by which a line is known again, wherever it moves in its note."""
    return zlib.crc32(line.strip().encode(errors="replace"))


@dataclass(frozen=True, slots=True)
class Citation:
    """A line of a note that a verdict rests on."""

    path: str
    line: int
    checksum: int


@dataclass(frozen=True, slots=True, kw_only=True)
class MatterVerdict:
    """What one review said of one item. An empty field leaves the earlier verdicts, or the rules, in force."""

    id: str
    cited: tuple[Citation, ...]  # the line that states it comes first
    day: date  # of the latest note that is cited
    found_by_review: bool = False  # the rules have no item of this id
    section: tuple[str, ...] = ()
    title: str = ""
    weight: int | None = None
    type: MatterType | None = None
    who: str | None = None
    due: date | None = None
    due_time: time | None = None
    same_as: str | None = None
    ended: bool = False
    news: str = ""  # the words of the newest cited line, if the item is kept and they add to it


@dataclass(frozen=True, slots=True, kw_only=True)
class MemoryVerdict:
    """Something that a review found worth remembering, in the model's own words."""

    kind: MemoryKind
    cited: tuple[Citation, ...]
    text: str
    reason: str = ""
    triggers: tuple[str, ...] = ()
    day: date | None = None  # of its note
    replaces: Citation | None = None  # the line of MEMORY.md that it makes untrue

    @property
    def path(self) -> str:
        return self.cited[0].path

    @property
    def line(self) -> int:
        return min(citation.line for citation in self.cited if citation.path == self.path)

    @property
    def end(self) -> int:
        return max(citation.line for citation in self.cited if citation.path == self.path)


@dataclass(frozen=True, slots=True, kw_only=True)
class ShownLine:
    """One numbered line of a prompt."""

    place: Citation
    text: str  # as the model saw it, with secrets masked
    above: tuple[int, ...]  # the lines of its note that head it, outermost first
    day: date | None  # of its note
    is_new: bool  # False for a line that is shown again, as a heading or for comparison


@dataclass(frozen=True, kw_only=True)
class Prompt:
    """What is needed to check an answer. The prompt numbers `lines` from 1."""

    code: str  # the answer repeats it
    lines: list[ShownLine]
    matters: dict[str, str]  # the words shown for each open matter, by id
    chars: int
    tokens: int  # an estimate
    is_answered: bool = False

    def closed(self) -> "Prompt":
        """Return the prompt as one that takes no more answers, and so needs no words of the notes."""
        return replace(self, lines=[], matters={}, is_answered=True)


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """How one review went."""

    at: datetime
    chars: int
    tokens: int
    kept: int = 0
    discarded: int = 0
    failure: str | None = None


MATTERS = Fact("review-matters", list[MatterVerdict])
MEMORIES = Fact("review-memories", list[MemoryVerdict])
LATEST_PROMPT = Fact("review-prompt", Prompt)
ATTEMPTS = Fact("review-attempts", list[Attempt])  # the latest few, oldest first
SETTING_AT_LAST_REVIEW = Fact("review-was-on", bool)  # `assistant.review` then; absent until verdicts are stored
ASKED_AGAIN = Fact("review-asked-again", list[Citation])  # the lines that the latest answer left unread

_Verdict = TypeVar("_Verdict", MatterVerdict, MemoryVerdict)


class ReviewedLines:
    """Which lines of each note a review has read. A line that stands twice in a note counts twice."""

    def __init__(self, state: State) -> None:
        self._execute = state.execute
        self._loaded: dict[str, Counter[int]] = {}

    def of(self, path: str) -> Counter[int]:
        if path not in self._loaded:
            rows = self._execute("SELECT checksums FROM reviewed_lines WHERE path = ?", [path])
            self._loaded[path] = Counter(json.loads(rows[0][0]) if rows else ())
        return self._loaded[path]

    def holds(self, path: str, line: str) -> bool:
        return checksum(line) in self.of(path)

    def save(self, path: str, checksums: Counter[int]) -> None:
        self._loaded[path] = checksums
        self._execute("REPLACE INTO reviewed_lines VALUES (?, ?)", [path, json.dumps([*checksums.elements()])])


class CurrentLines:
    """Finds cited lines in the notes as the last refresh read them."""

    def __init__(self, state: State) -> None:
        self._versions, self._paths = Versions(state), History(state).stamps()
        self._lines: dict[str, list[str]] = {}

    def of(self, path: str) -> list[str]:
        if path not in self._lines:
            text = self._versions.latest(path) if path in self._paths else None
            self._lines[path] = re.split(r"\r\n|\n|\r", text) if text else []
        return self._lines[path]

    def text(self, citation: Citation) -> str:
        """Return the line of a citation that `find` has returned."""
        return self.of(citation.path)[citation.line - 1]

    def find(self, citation: Citation) -> Citation | None:
        """Return the citation with the place that its line has now, or None if its words have changed."""
        if citation.path not in self._paths:
            name = citation.path.rpartition("/")[2]
            moved = (self.find(replace(citation, path=path)) for path in self._paths if path.endswith(f"/{name}"))
            return next(filter(None, moved), None) if day_of_path(name) else None
        lines = self.of(citation.path)
        if citation.line <= len(lines) and checksum(lines[citation.line - 1]) == citation.checksum:
            return citation
        numbers = [number for number, line in enumerate(lines, 1) if checksum(line) == citation.checksum]
        return replace(citation, line=min(numbers, key=lambda n: abs(n - citation.line))) if numbers else None

    def nearest(self, citation: Citation, words: str) -> Citation | None:
        """Return the line of a citation's note that is most like some words, or None if the note is gone or empty."""
        wanted = set(pairwise(words.lower()))
        lines = {number: line for number, line in enumerate(self.of(citation.path), 1) if line.strip()}

        def likeness(number: int) -> tuple[int, int]:
            return len(wanted.intersection(pairwise(lines[number].lower()))), -abs(number - citation.line)

        number = max(lines, key=likeness, default=None)
        return Citation(citation.path, number, checksum(lines[number])) if number else None

    def follow(self, verdict: _Verdict) -> _Verdict | None:
        """Return the verdict with its lines where they stand now, or None if it has lapsed."""
        cited = tuple(filter(None, map(self.find, verdict.cited)))
        if len(cited) < len(verdict.cited):
            return None
        return verdict if cited == verdict.cited else replace(verdict, cited=cited)
