"""A page is a note's text that is edited by position. Every other character, line ends included, stays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from morrow.model import Span
from morrow.notes.edits.merging import join_lines, line_end, lines_with_ends
from morrow.notes.markdown.outline import Outline, read_outline


@dataclass(frozen=True)
class Page:
    text: str

    @cached_property
    def lines(self) -> list[str]:
        return lines_with_ends(self.text)

    @cached_property
    def outline(self) -> Outline:
        return read_outline(self.text)

    def line(self, number: int) -> str:
        """Return a line without its end. Beyond the page it is empty."""
        return self.lines[number - 1].rstrip("\r\n") if 0 < number <= len(self.lines) else ""

    def at(self, span: Span) -> str:
        return self.line(span.line)[span.start : span.end]

    def end_of(self, number: int) -> Span:
        length = len(self.line(number).rstrip())
        return Span(number, length, length)

    def replace(self, *replacements: tuple[Span, str]) -> "Page":
        lines = list(self.lines)
        for span, text in sorted(replacements, reverse=True):
            line = lines[span.line - 1]
            lines[span.line - 1] = line[: span.start] + text + line[span.end :]
        return Page("".join(lines))

    def insert(self, after: int, new: Sequence[str], *, replacing: int = 0) -> "Page":
        """Return the page with new lines after line `after` (0 for the top), in place of the next `replacing`."""
        end = line_end(self.lines[after - 1] if 0 < after < len(self.lines) else self.text)
        lines = [*self.lines[:after], *(line + end for line in new), *self.lines[after + replacing :]]
        return Page(join_lines(lines, end))
