"""Makes a day's entries from rough lines or from an edited draft, and merges them into the note."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

from morrow.model import Kind
from morrow.notes.edits.house_style import HouseStyle, Section, section_of
from morrow.notes.edits.page import Page
from morrow.notes.edits.sections import inert
from morrow.notes.edits.tracking import NewItem
from morrow.notes.markdown.markup import AUDIT_MARK, plain
from morrow.notes.markdown.outline import read_outline, split_lines
from morrow.notes.sentences import read_sentence
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

_MARKER = re.compile(
    r"\s*(?:[-*+•·] +|[•·]|[(（]?\d{1,2}(?:[.．](?!\d)|[)）、])\s*|[①-⑳]\s*|[一二三四五六七八九十]、)?"
)
_NUMBER = re.compile(r"(?:^|(?<=[\s;；。，,]))(\d{1,2})(?:[.．](?!\d)|[)）、])\s*")
_DETAIL = re.compile(r"\s+(?=→)")


@dataclass(frozen=True)
class Entry:
    section: Section
    text: str
    details: tuple[str, ...] = ()
    observed: bool = False  # morrow's own line: never an item, and never the day's log

    @property
    def line(self) -> str:
        return f"{inert(self.text)} {AUDIT_MARK}" if self.observed else inert(self.text)


def rough_lines(text: str) -> list[str]:
    """Return the lines without their bullets or numbers. `1. this 2. that` on one line is two."""
    lines = []
    for line in split_lines(text):
        numbers = list(_NUMBER.finditer(line))
        is_run = numbers and not numbers[0].start() and [int(n[1]) for n in numbers] == [*range(1, len(numbers) + 1)]
        parts = (
            [part.rstrip(" ;；，,") for part in _NUMBER.split(line)[2::2]] if is_run and len(numbers) > 1 else [line]
        )
        lines += [_MARKER.sub("", part, count=1).strip() for part in parts]
    return [line for line in lines if line.strip("-*+ ")]


def awaited_reply(text: str, day: date, vocabulary: Vocabulary) -> NewItem | None:
    """Return what to track, if the line tells when someone will answer: `已催数据组，说周五给`."""
    said = read_sentence(text, vocabulary, day)
    if said is None or said.kind is not Kind.WAITING or said.due is None or said.due < day:
        return None
    return NewItem(Kind.WAITING, said.topic, said.who, said.due, said.due_time, day)


def not_yet_in(page: Page, entries: Iterable[Entry]) -> list[Entry]:
    """Return each entry once, and none that the note already has other than as a checkbox."""
    said = {_wording(block.body) for block in page.outline.blocks if not block.is_title and block.box is None}
    fresh = []
    for entry in entries:
        if (wording := _wording(inert(entry.text))) not in said:
            said.add(wording)
            fresh.append(entry)
    return fresh


def _wording(markdown: str) -> str:
    """Return what a line is compared by. Its mark is kept: "deploy ✅" is news beside "deploy"."""
    return fold(plain(markdown.removesuffix(AUDIT_MARK).replace("~~", "∼"))).strip(" .。")


def merge(page: Page, day: date, entries: Iterable[Entry], style: HouseStyle) -> Page:
    for section in Section:
        for entry in (entry for entry in entries if entry.section is section):
            page = style.add_entry(page, day, section, entry.line, [inert(detail) for detail in entry.details])
    return page


def read_draft(text: str, style: HouseStyle) -> list[Entry]:
    """Read a draft as it comes back from the owner's editor. Every line with words is kept, whatever its form."""
    titles = {block.line: block for block in read_outline(text).blocks if block.raw.startswith("#")}
    entries: list[Entry] = []
    section = Section.OTHER
    for number, line in enumerate(split_lines(text), 1):
        title = titles.get(number)
        if title and (named := section_of(title, style.vocabulary)):
            section = named
        elif title and not any(map(str.isalpha, title.plain)):
            continue
        elif _DETAIL.match(line) and entries:
            entries[-1] = replace(entries[-1], details=(*entries[-1].details, line.strip()))
        elif words := _MARKER.sub("", title.plain if title else line, count=1).strip():
            section = Section.OTHER if title else section
            entries.append(Entry(section, words.removesuffix(AUDIT_MARK).strip(), (), words.endswith(AUDIT_MARK)))
    return entries
