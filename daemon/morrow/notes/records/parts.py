"""Reads a note as sections of parts, each part with its labelled fields.

`Reason: cost`, `- **Reason**: cost`, `→ Reason: cost` and a `Reason` title with lines below are all one field.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise

from morrow.notes.dates import Form, Toward, find_dates
from morrow.notes.headings import bare, is_generic
from morrow.notes.markdown.block_index import is_audit_line
from morrow.notes.markdown.markup import plain
from morrow.notes.markdown.outline import LABEL_LEVEL, Block, Outline, Shape
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

LONGEST_LINE = 2000  # what follows is pasted data
_BOLD_LEAD = re.compile(r"[^\w*]{0,6}\*\*([^*]{1,200}[^*:：])\*\*(?!\s*[:：])")
_BOLD_LABEL = re.compile(r"\*\*[^*]{1,40}(?:[:：]\*\*|\*\*[:：])")
_BEFORE_LABEL = re.compile(r"[\s|,;.。→(]")
_COLON = re.compile(r" ?:")
_PLACEHOLDER = re.compile(r"\W*(?:\[[^\[\]]*\]\W*)*+")
_EDGES = " |｜→，,；;"
_LIST_HEADINGS = ("records.lessons_heading", "records.decisions_heading")
_MAY_BE_DATED = re.compile(r"^\W*(?:\d|[a-z]{3,9}\.? \d)|[(\[【][^()]{0,20}\d|20\d\d[-/.年]\d| 20\d\d\b")
_MONTH = re.compile(r"\W*(20\d\d)[-/.年 ]+(0?[1-9]|1[0-2])(?![\d-])")
_BRACKETS = ("[]", "()", "【】")


def is_plain(title: str, vocabulary: Vocabulary, *lists: str) -> bool:
    """Return whether a record's heading names no subject: "Key decisions" or a month, but not "Hosting decision"."""
    return is_generic(title, vocabulary, *lists, "records.heading_filler")


@dataclass(frozen=True)
class Dating:
    """Reads the dates that records carry. A record is never from the future."""

    vocabulary: Vocabulary
    anchor: date  # the note's day, else today

    def first(self, text: str, toward: Toward = Toward.PAST) -> date | None:
        found = find_dates(fold(text), self.vocabulary)
        return found[0].resolve(self.anchor, toward) if found else None

    def stamp(self, text: str) -> tuple[date | None, str]:
        """Return the date in front of a title or in brackets, and the title without it."""
        folded = fold(text)
        if not _MAY_BE_DATED.search(folded):
            return None, bare(text)
        for when in find_dates(folded, self.vocabulary):
            start, end = when.start, when.end
            enclosed = folded[start - 1 : start] + folded[end : end + 1] in _BRACKETS
            leads = not any(map(str.isalnum, folded[:start]))
            set_off = when.form is Form.FULL or folded[end:].lstrip()[:1] in ":-—–|"
            is_exact = when.form in (Form.FULL, Form.MONTH_DAY, Form.FIGURES)
            if is_exact and (enclosed or (leads and set_off)):
                rest = f"{text[: start - enclosed].rstrip()} {text[end + enclosed :].lstrip()}"
                return when.resolve(self.anchor, Toward.PAST), bare(rest.strip())
            if when.form is Form.FULL and folded[:start].rstrip()[-1:] in "(-—–":
                return when.resolve(self.anchor), bare(text)
        return None, bare(text)

    def under(self, headings: tuple[str, ...]) -> "tuple[date | None, Dating]":
        """Return the day that the nearest dated heading gives, and how dates read below a heading such as `2026-05`."""
        for heading in reversed(headings):
            if day := self.stamp(heading)[0]:
                return day, Dating(self.vocabulary, day)
            if month := _MONTH.match(heading):
                return None, Dating(self.vocabulary, date(int(month[1]), 12, 31))
        return None, self


@dataclass(eq=False)
class Part:
    """A title, a list entry or a line of text, with what belongs to it."""

    block: Block
    text: str  # before its first field
    last: int
    fields: dict[str, str] = field(default_factory=dict)
    details: list[str] = field(default_factory=list)  # lines below that are no fields

    @property
    def is_labelled(self) -> bool:
        """Return whether it opens with a label in bold, known or not."""
        return _BOLD_LABEL.match(self.block.body) is not None

    def add(self, name: str, value: str) -> None:
        if value and not is_placeholder(value):
            self.fields[name] = join([self.fields.get(name, ""), value])
        else:
            self.fields.setdefault(name, "")


@dataclass(eq=False)
class Section:
    """What stands between one title and the next. A line that opens in bold is a title too."""

    head: Part | None
    parts: list[Part] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.head.text if self.head else ""

    @property
    def above(self) -> tuple[str, ...]:
        """Return the headings that it stands under, outermost first."""
        block = self.head.block if self.head else None
        if block and not block.is_title and block.section and block.section.shape is Shape.LABEL:
            block = block.section  # a bold line ends the one before it
        return block.headings if block else ()

    @property
    def last(self) -> int:
        return max((part.last for part in self.everything), default=0)

    @property
    def everything(self) -> list[Part]:
        return [self.head, *self.parts] if self.head else self.parts

    @property
    def fields(self) -> dict[str, str]:
        """Return the fields of the section as a whole, not those of its entries."""
        return merged(part for part in self.everything if part is self.head or not (part.text or part.block.cells))

    @property
    def statements(self) -> list[Part]:
        return [part for part in self.parts if not (is_placeholder(part.text) or part.block.cells)]


def is_placeholder(text: str) -> bool:
    return _PLACEHOLDER.fullmatch(text) is not None


def join(lines: Iterable[str]) -> str:
    """Return the lines as one, with a semicolon after each that has no mark of its own."""
    joined = ""
    for line in filter(None, lines):
        joined += line if not joined else f"; {line}" if joined[-1].isalnum() or joined[-1] in ")）" else f" {line}"
    return joined


def merged(parts: Iterable[Part]) -> dict[str, str]:
    fields: dict[str, str] = {}
    for part in parts:
        for name, value in part.fields.items():
            fields[name] = join([fields.get(name, ""), value])
    return fields


class PartReader:
    """Reads the fields whose labels are in the lists `names` of `records.toml`. Of two lists, the first counts."""

    def __init__(self, vocabulary: Vocabulary, names: Sequence[str]) -> None:
        self._keys = [f"records.{name}" for name in (*names, "other_field")]
        self._labels = vocabulary.matcher(*self._keys)
        self._list_headings = vocabulary.matcher(*_LIST_HEADINGS)
        self._catch_alls = vocabulary.matcher("sections.other")

    def sections(self, outline: Outline) -> list[Section]:
        sections = [Section(None)]
        taken = 0
        for block in outline.blocks:
            if block.cells and block.line > taken:
                sections[-1].parts += self._row(block)
            if block.line <= taken or block.body.startswith("|") or block.cells or is_audit_line(block):
                continue
            part, parts = self._line(block), sections[-1].parts
            if block.shape is Shape.ENTRY or (block.is_title and part.fields and self._holds_value(part)):
                self._absorb(part, block.descendants())
                taken = part.last
                parts.append(part)
            elif block.is_title and (part.text or block.shape is Shape.HEADING):
                sections.append(Section(part))
            elif part.text and (bold := _BOLD_LEAD.match(block.body)):
                title = plain(bold[1])
                part.text, part.details = title, [part.text.partition(title)[2].lstrip(" -—–")]
                sections.append(Section(part))
            else:
                parts.append(part)
        return sections

    def split(self, text: str) -> tuple[str, list[tuple[str, str]]]:
        """Return what comes before the first label, and each field's name and value."""
        if ":" not in text and "：" not in text:
            return text, []
        folded = fold(text)
        labels = [
            (hit.start, colon.end(), self._name(hit.keys))
            for hit in self._labels.finditer(folded)
            if (colon := _COLON.match(folded, hit.end)) and _begins_label(text, folded, hit.start)
        ]
        ends = pairwise([*labels, (len(text), 0, "")])
        fields = [(name, text[start:end].strip(_EDGES)) for (_, start, name), (end, _, _) in ends]
        lead = text[: labels[0][0]].strip(_EDGES + "(（") if labels else text
        return lead if any(map(str.isalnum, lead)) else "", fields

    def _name(self, keys: frozenset[str]) -> str:
        return next(key for key in self._keys if key in keys).removeprefix("records.")

    def _line(self, block: Block) -> Part:
        text = plain(block.body[:LONGEST_LINE])
        if block.is_title:
            text = text.rstrip(":： ")
            word = re.sub(r"^\W+", "", fold(text))
            # A day's "Notes" holds all sorts of things; inside a record it is one more field.
            is_outer = block.section is None or block.section.level == 1
            is_list = block.shape is Shape.HEADING and (
                self._list_headings.keys_of(word) or (is_outer and self._catch_alls.keys_of(word))
            )
            if self._labels.keys_of(word) and not is_list and block.level > 1:
                text += ":"
        lead, fields = self.split(text)
        part = Part(block, lead, block.line)
        for name, value in fields:
            part.add(name, value)
        return part

    def _row(self, block: Block) -> list[Part]:
        """Return a table's row as a part, if a column has the name of a field. Its first other cell is its text."""
        part = Part(block, "", block.line)
        for title, cell in zip(block.header, block.cells, strict=False):
            keys, said = self._labels.keys_of(fold(bare(plain(title.text)))), plain(cell.text)
            if keys:
                part.add(self._name(keys), said)
            elif not part.text and any(map(str.isalpha, said)):
                part.text = said
        return [part] if part.fields.keys() - {"other_field", "date", "status"} else []

    def _holds_value(self, title: Part) -> bool:
        """Return whether the title is a field's bare label, with its value below."""
        if title.text or any(title.fields.values()):
            return False
        return title.block.shape is Shape.LABEL or not any(child.is_title for child in title.block.children)

    def _absorb(self, part: Part, lines: Iterator[Block]) -> None:
        name = next((name for name, value in part.fields.items() if not value), None)
        for block in lines:
            lead, fields = self.split(plain(block.body[:LONGEST_LINE]))
            follows_label = block.shape is Shape.TEXT and block.parent is part.block and part.block.level == LABEL_LEVEL
            if follows_label and (not lead or (name and part.fields[name] and block.body.startswith("**"))):
                break
            if name and lead:
                part.add(name, lead)
            elif lead:
                part.details.append(lead)
            for inner, value in fields:
                part.add(inner, value)
                name = None if value else inner
            part.last = block.line


def _begins_label(text: str, folded: str, start: int) -> bool:
    """Return whether a label can begin here. In English it needs a capital or a mark: "the main reason:" has none."""
    before = folded[:start].rstrip()[-1:] if start < 200 else folded[start - 2]
    if not before.isalnum():
        return True
    return _BEFORE_LABEL.match(folded, start - 1) is not None and not text[start].islower()
