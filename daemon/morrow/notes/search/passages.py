"""Gives a note's lines as the index holds them, and the passage around one of them.

This reads lines rather than the outline: code and front matter are worth finding too, and ten years of notes have to
be indexed in a second or two.
"""

import re
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from datetime import date
from operator import add
from typing import NamedTuple

from morrow.masking import HIDDEN, mask
from morrow.notes.markdown.markup import AUDIT_MARK, plain
from morrow.notes.text.folding import fold

MOST_LINES = 5
WIDEST_LINE = 600  # characters of one line that a passage shows

# Kana, Chinese characters and Hangul: scripts whose words no space sets apart, or that inflect at their ends.
UNSPACED = re.compile(r"([\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\U00020000-\U0003134f]+)")
_ISO_DAY = re.compile(r"(20\d\d)-(\d\d)-(\d\d)")
_HEADING = re.compile(r"#{1,6}(?:\s|(?=[^\x00-\x7f]))")
_NOTHING = re.compile(r"[\W_]*+$")
_KEY_BEGINS, _KEY_ENDS = (re.compile(rf"-----{edge} [A-Z ]{{0,20}}PRIVATE KEY") for edge in ("BEGIN", "END"))


class Row(NamedTuple):
    line: int
    words: str  # what the index is given
    is_heading: bool


class Passage(NamedTuple):
    line: int
    end: int
    text: str  # masked
    heading: str  # masked


def lines_of(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def asides_in(text: str) -> set[int]:
    """Return the lines that are only comments, and those that morrow signed."""
    found, inside = set[int](), False
    for number, line in enumerate(lines_of(text) if "<!--" in text else (), 1):
        begins = line.lstrip().startswith("<!--") and not line.partition("-->")[2].strip()
        if inside or begins or AUDIT_MARK in line:
            found.add(number)
        inside = (inside or begins) and "-->" not in line
    return found


def day_in(heading: str) -> date | None:
    """Return the day of a heading such as `2026-04-20 — session notes`."""
    if found := _ISO_DAY.search(heading):
        with suppress(ValueError):
            return date(*map(int, found.groups()))
    return None


def pairs(run: str) -> Iterator[str]:
    """Yield each character with the next, and the last alone, so that every character begins a term."""
    return map(add, run, f"{run[1:]} ")


def rows_of(name: str, text: str) -> Iterator[Row]:
    """Yield the lines as the index holds them. The words of the file's `name` count as part of its first line."""
    folded = fold(f"{name}\n{text}")
    pieces = UNSPACED.split(_ISO_DAY.sub(r"\g<0> \1\2\3 ", folded))
    pieces[1::2] = [f" {' '.join(pairs(run))}" for run in pieces[1::2]]
    name, *lines = lines_of("".join(pieces))
    for number, line in enumerate(lines, 1):
        if line and not _NOTHING.match(line):
            yield Row(number, f"{line} {name}" if name else line, line[0] == "#")
            name = ""


def passage_at(lines: Sequence[str], best: int, taken: Container[int], words: Sequence[str]) -> Passage:
    """Return line `best` with its neighbours in the same section, less those that another passage has `taken`."""

    def is_free(number: int) -> bool:
        return 1 <= number <= len(lines) and number not in taken

    first = last = best
    for _ in range(MOST_LINES):
        if last - first + 1 < MOST_LINES and is_free(last + 1) and not _HEADING.match(lines[last]):
            last += 1
        if last - first + 1 < MOST_LINES and is_free(first - 1) and not _starts_section(lines, first):
            first -= 1
    while first < best and _NOTHING.match(lines[first - 1]):
        first += 1
    while last > best and _NOTHING.match(lines[last - 1]):
        last -= 1
    heading = next((line for line in reversed(lines[:best]) if _HEADING.match(line)), "")
    shown = (_around(line, words) for line in _masked(lines, first, last).split("\n"))
    return Passage(first, last, "\n".join(shown), plain(mask(heading).lstrip("#")[:WIDEST_LINE]))


def _starts_section(lines: Sequence[str], number: int) -> bool:
    return bool(_HEADING.match(lines[number - 1]) or _HEADING.match(lines[number - 2]))


def _masked(lines: Sequence[str], first: int, last: int) -> str:
    """Return the lines with their secrets hidden. A private key may have begun above them."""
    text = "\n".join(lines[first - 1 : last])
    edges = (line for line in reversed(lines[: first - 1]) if "PRIVATE KEY" in line)
    edge = next((line for line in edges if _KEY_BEGINS.search(line) or _KEY_ENDS.search(line)), "")
    if edge and not _KEY_ENDS.search(edge):
        end = _KEY_ENDS.search(text)
        text = HIDDEN + (text[end.end() :] if end else "")
    return mask(text)


def _around(line: str, words: Sequence[str]) -> str:
    """Return the line, or of a long one the part with the first of the `words` that it has."""
    if len(line) <= WIDEST_LINE:
        return line
    folded = fold(line)
    found = next((at for word in words if (at := folded.find(word)) >= 0), 0)
    start = max(0, min(found - WIDEST_LINE // 3, len(line) - WIDEST_LINE))
    end = start + WIDEST_LINE
    return "…" * (start > 0) + line[start:end] + "…" * (end < len(line))
