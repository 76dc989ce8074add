"""Lint rules for the size of MEMORY.md, and for what has no place in it."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from pathlib import PurePath
from typing import NamedTuple

from morrow.notes.diary import DiaryEntry, diary_entries
from morrow.notes.lint.rule import Finding, Notebook, Severity, rule
from morrow.notes.markdown.outline import split_lines

# Of a longer file, OpenClaw keeps three quarters of this from the top and one quarter from the bottom.
LOAD_LIMIT = 20_000
MOST_LINES = 500
# Claude Code loads the top of its own MEMORY.md, up to whichever of these comes first.
CLAUDE_LINES, CLAUDE_BYTES = 200, 25_000
_HEAD = LOAD_LIMIT * 3 // 4


class Unseen(NamedTuple):
    start: int  # in characters
    end: int


def unseen_part(chars: int) -> Unseen | None:
    return Unseen(_HEAD, chars - (LOAD_LIMIT - _HEAD)) if chars > LOAD_LIMIT else None


@rule("memory-cut-off", Severity.TRUNCATED)
def cut_off(book: Notebook) -> Iterator[Finding]:
    if book.memory is None:
        return
    text = book.text(book.memory.path)
    if book.agent != "claude" and (unseen := unseen_part(len(text))):
        first, last = _line_at(text, unseen.start), _line_at(text, unseen.end - 1)
        values = {"chars": len(text), "limit": LOAD_LIMIT, "first": first, "last": last}
        yield Finding(book.memory.path, first, {**values, "text": _words_from(text, first)})
    elif book.agent != "openclaw" and (first := lines_loaded_by_claude(text) + 1) <= (last := len(split_lines(text))):
        values = {"most": CLAUDE_LINES, "bytes": CLAUDE_BYTES, "first": first, "last": last}
        yield Finding(book.memory.path, first, {**values, "text": _words_from(text, first)}, "claude")


def is_claudes_memory(root: PurePath) -> bool:
    """Return whether it is a folder in which Claude Code keeps its own memory, `projects/NAME/memory`."""
    return root.match("projects/*/memory")


def lines_loaded_by_claude(text: str) -> int:
    sizes = accumulate(len(line.encode(errors="replace")) + 1 for line in split_lines(text)[:CLAUDE_LINES])
    return sum(size <= CLAUDE_BYTES for size in sizes)


def _is_told_already(book: Notebook) -> bool:
    """Return whether the file's size has a graver finding. Its remedy is the same."""
    return "memory-cut-off" not in book.off and any(cut_off(book))


@rule("memory-over-budget", Severity.OVERSIZE)
def over_budget(book: Notebook) -> Iterator[Finding]:
    if book.memory is None or book.memory.chars <= book.budget:
        return
    is_cut_off = book.memory.chars > LOAD_LIMIT
    if not _is_told_already(book):
        line = _line_at(book.text(book.memory.path), book.budget)
        values: dict[str, object] = {"chars": book.memory.chars, "budget": book.budget, "limit": LOAD_LIMIT}
        yield Finding(book.memory.path, line, values, "" if is_cut_off or book.agent == "claude" else "loaded")


@rule("memory-too-many-lines", Severity.OVERSIZE)
def too_many_lines(book: Notebook) -> Iterator[Finding]:
    if _is_told_already(book) or ("memory-over-budget" not in book.off and any(over_budget(book))):
        return
    if book.memory and (count := len(split_lines(book.text(book.memory.path)))) > MOST_LINES:
        values: dict[str, object] = {"count": count, "most": MOST_LINES, "limit": LOAD_LIMIT}
        yield Finding(book.memory.path, MOST_LINES + 1, values, "" if book.memory.chars > LOAD_LIMIT else "loaded")


@rule("diary-in-memory", Severity.MISLEADING)
def diary(book: Notebook) -> Iterator[Finding]:
    """Find diary entries. Entries that follow one another are one finding."""
    if book.memory is None:
        return
    text = book.text(book.memory.path)
    lines = split_lines(text)
    runs: list[list[DiaryEntry]] = []
    for entry in diary_entries(text, vocabulary=book.vocabulary, today=book.today):
        if not runs or any(line.strip(" -") for line in lines[runs[-1][-1].last : entry.line - 1]):
            runs.append([])
        runs[-1].append(entry)
    for run in runs:
        yield Finding(book.memory.path, run[0].line, {"count": len(run), "last": run[-1].last, "text": run[0].title})


def _line_at(text: str, offset: int) -> int:
    line_end = 2 if "\r\n" in text else 1
    ends = list(accumulate(len(line) + line_end for line in split_lines(text)))
    return max(1, min(bisect_right(ends, offset) + 1, len(ends)))


def _words_from(text: str, line: int) -> str:
    """Return the heading that the line stands under, else the line itself."""
    lines = split_lines(text)[:line]
    return next((above for above in reversed(lines) if above.startswith("## ")), lines[-1]).lstrip("#-* ")
