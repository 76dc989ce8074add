"""Carries an edit over to a text that someone else has changed meanwhile. Undo is the same, with the edit reversed."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Indel

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\n|\r)|[^\r\n]+")
_HEADING = re.compile(r"#{1,6}(?=[^#])")
_MOST_LINE_PAIRS = 2_000_000_000  # aligning takes a bit of memory for each


class ConflictError(Exception):
    """Both changed the same line."""

    def __init__(self, line: str) -> None:
        self.line = line.strip()


@dataclass(frozen=True)
class Hunk:
    """Lines `start` up to `end` of one text became lines `new_start` up to `new_end` of the other."""

    start: int
    end: int
    new_start: int
    new_end: int


def lines_with_ends(text: str) -> list[str]:
    return _LINE.findall(text)


def line_end(text: str) -> str:
    """Return the first line ending of a text."""
    found = re.search(r"\r\n|\n|\r", text)
    return found[0] if found else "\n"


def join_lines(lines: Sequence[str], end: str) -> str:
    """Join lines that have their endings. A line that lacks one gets it, unless it is the last."""
    return "".join([*(line if line.endswith(("\n", "\r")) else line + end for line in lines[:-1]), *lines[-1:]])


def hunks(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[Hunk]:
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    blocks = Indel.opcodes(old, new).as_matching_blocks() if len(old) * len(new) <= _MOST_LINE_PAIRS else []
    start = new_start = 0
    for end, new_end, size in [*((block.a, block.b, block.size) for block in blocks), (len(old), len(new), 0)]:
        if start < end or new_start < new_end:
            yield Hunk(head + start, head + end, head + new_start, head + new_end)
        start, new_start = end + size, new_end + size


def _shared_start(one: Sequence[Hashable], other: Sequence[Hashable]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (first, second) in pairs if first != second), min(len(one), len(other)))


def rebase(before: str, after: str, current: str) -> str:
    """Return `current`, changed as `before` was changed to `after`. Raises ConflictError rather than guess."""
    if current == before:
        return after
    ours, theirs = lines_with_ends(after), _Theirs(before, current)
    removed: set[int] = set()
    added: dict[int, list[str]] = {}
    for hunk in hunks(theirs.base, _bare(ours)):
        lines = ours[hunk.new_start : hunk.new_end]
        if lines and theirs.has_too(hunk, _bare(lines)):
            continue
        found = [at for number in range(hunk.start, hunk.end) if (at := theirs.find(number, bool(lines))) is not None]
        removed.update(found)
        added.setdefault(found[0] if found else theirs.gap(hunk.start), []).extend(lines)
    removed -= theirs.headings_in_use(removed)
    merged = []
    for at, line in enumerate([*theirs.lines, ""]):
        merged += [*added.get(at, ()), *([line] if line and at not in removed else ())]
    return join_lines(merged, line_end(current or after))


def _bare(lines: list[str]) -> list[str]:
    return [line.rstrip("\r\n") for line in lines]


class _Theirs:
    """Where the lines of the text that an edit was planned on are now."""

    def __init__(self, before: str, current: str) -> None:
        self.base, self.lines = _bare(lines_with_ends(before)), lines_with_ends(current)
        self._bare = _bare(self.lines)
        self._counts = Counter(self.base), Counter(self._bare)
        self._places: dict[int, int] = {}
        start = new_start = 0
        for hunk in [*hunks(self.base, self._bare), Hunk(len(self.base), 0, len(self.lines), 0)]:
            self._places.update(zip(range(start, hunk.start), range(new_start, hunk.new_start), strict=True))
            start, new_start = hunk.end, hunk.new_end

    def find(self, number: int, is_replaced: bool) -> int | None:
        """Return where a line is now, or None if it is gone and was only to be removed anyway."""
        line = self.base[number]
        then, now = (counts[line] for counts in self._counts)
        if not line.strip():
            return self._places.get(number)
        if then == now:
            # Twins are told apart by their order alone, which an alignment does not promise to keep.
            if then == 1 and number in self._places:
                return self._places[number]
            return [at for at, other in enumerate(self._bare) if other == line][self.base[:number].count(line)]
        if not is_replaced and now > then and number in self._places:
            return self._places[number]
        if is_replaced or self._was_rewritten(number):
            raise ConflictError(line)
        return None

    def has_too(self, hunk: Hunk, lines: list[str]) -> bool:
        """Return whether they replaced the same lines with the same lines."""
        then, now = self._counts
        gone = [line for line in self.base[hunk.start : hunk.end] if line.strip()]
        come = [line for line in lines if line.strip()]
        return bool(gone) and all(now[line] < then[line] for line in gone) and all(now[n] > then[n] for n in come)

    def gap(self, number: int) -> int:
        """Return where to put what stood before this line: behind the nearest line above it that is still there."""
        if number == len(self.base):
            return len(self.lines)
        return next((self._places[above] + 1 for above in reversed(range(number)) if above in self._places), 0)

    def headings_in_use(self, removed: set[int]) -> set[int]:
        """Return the headings that are to go, but under which they have written."""
        known = set(self._places.values())
        kept: set[int] = set()
        above: dict[int, int] = {}
        for at, line in enumerate(self._bare):
            if heading := _HEADING.match(line):
                above = {level: place for level, place in above.items() if level < heading.end()}
            if line.strip() and at not in known and at not in removed:
                kept.update(above.values())
            if heading:
                above[heading.end()] = at
        return kept | {at - 1 for at in kept if at and not self._bare[at - 1]}

    def _was_rewritten(self, number: int) -> bool:
        line = self.base[number]
        new = (other for other in self._counts[1] if other not in self._counts[0])
        return any(Indel.normalized_similarity(line, other, score_cutoff=0.7) for other in new)
