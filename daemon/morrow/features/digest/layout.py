"""Lays the digest out, as Markdown for DIGEST.md and as plain text for a notification."""

import re
from dataclasses import dataclass
from itertools import groupby

from morrow.features.digest.choice import Matter
from morrow.masking import printable
from morrow.wording import Wording

_MARKUP = re.compile(r"<(?=[A-Za-z/!?])|(?<=\])(?=\()")


@dataclass(frozen=True)
class Line:
    """A numbered line."""

    number: int
    matter: Matter
    text: str  # masked, and without number and source

    @property
    def source(self) -> str:
        item = self.matter.item
        return f"({item.home.path}:{item.home.line} · {item.id})"


@dataclass(frozen=True, kw_only=True)
class Digest:
    """A morning's digest. All its texts are masked."""

    say: Wording
    title: str
    lines: list[Line]
    counted: int  # the matters that have no line
    problems: list[str]  # what morrow could not read or do
    warnings: list[str]
    upkeep: str  # one line on the state of the notes, which a notification carries only when it is new
    for_agent: str

    @property
    def has_news(self) -> bool:
        """Whether it is worth a notification."""
        return bool(self.lines or self.problems)

    @property
    def text(self) -> str:
        """The Markdown of DIGEST.md."""
        parts = [f"# {self.title}"]
        for heading, lines in self._sections():
            rows = [f"## {heading}"]
            for line, before in zip(lines, [None, *lines], strict=False):
                if before and line.number != before.number + 1:
                    rows.append("<!-- -->")  # ends the list, or a Markdown viewer would number the line anew
                rows.append(f"{line.number}. {_as_text(f'{line.text} {line.source}')}")
            parts.append("\n".join(rows))
        if self.problems:
            parts.append("\n- ".join([f"## {self.say('digest.problems')}", *map(_as_text, self.problems)]))
        foot = [self._count("more"), *self.warnings, self.upkeep, self.for_agent]
        parts.append("\n".join(_as_text(line) for line in foot if line))
        return "\n\n".join(filter(None, parts)) + "\n"

    @property
    def body(self) -> str:
        """The text of a notification: no sources, no upkeep, and nothing that is meant for the agent."""
        rows = []
        for heading, lines in self._sections():
            rows += [heading, *(f"{chat_number(line.number)} {line.text}" for line in lines)]
        if self.problems:
            rows += [self.say("digest.problems"), *(f"• {problem}" for problem in self.problems)]
        return "\n".join(printable(row) for row in [*rows, self._count("more_in_brief"), *self.warnings] if row)

    def as_json(self) -> dict[str, object]:
        """Return the numbered lines, as `digest --json` prints them."""
        lines = [
            {
                "number": line.number,
                "id": line.matter.item.id,
                "section": line.matter.section.value,
                "text": line.text,
                "path": line.matter.item.home.path,
                "line": line.matter.item.home.line,
            }
            for _, section in self._sections()
            for line in section
        ]
        return {"lines": lines}

    def _sections(self) -> list[tuple[str, list[Line]]]:
        return [
            (self.say(f"digest.{section}"), sorted(lines, key=lambda line: line.number))
            for section, lines in groupby(self.lines, key=lambda line: line.matter.section)
        ]

    def _count(self, key: str) -> str:
        parts = [] if self.lines else [self.say("digest.nothing")]
        return " ".join([*parts, self.say(f"digest.{key}", count=self.counted)] if self.counted else parts)


def chat_number(number: int) -> str:
    """Return a line's number for a message. A chat that reads Markdown would number "1." and "4." as 1 and 2."""
    return f"[{number}]"


def _as_text(line: str) -> str:
    """Keep words from a note on one line, and keep their tags and links from acting as markup."""
    return _MARKUP.sub(lambda found: "&lt;" if found[0] else " ", printable(line).replace("\n", " "))
