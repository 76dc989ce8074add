"""Learns a workspace's own way of keeping daily notes: folder, language, headings and bullets."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from morrow.model import Note
from morrow.notes.edits.page import Page
from morrow.notes.edits.sections import add_block, add_section, add_under, marker_under
from morrow.notes.markdown.outline import Block, Shape
from morrow.notes.paths import daily_path, in_archive, pattern_of_daily
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary
from morrow.wording import Wording


class Section(StrEnum):
    """These are the parts of a daily note, in order. Each has its headings in `sections.toml`."""

    DECISION = "decision"
    PROGRESS = "progress"
    PROBLEM = "problem"
    CHANGED = "changed"
    AGREEMENT = "agreement"
    FOLLOWUP = "followup"
    OTHER = "other"


def section_of(heading: Block, vocabulary: Vocabulary) -> Section | None:
    words = " ".join(re.findall(r"[^\W\d_]+(?:['-][a-z]+)?", fold(heading.plain)))
    keys = vocabulary.matcher("sections").keys_of(words)
    return next((section for section in Section if f"sections.{section}" in keys), None)


def own_sections(page: Page, vocabulary: Vocabulary) -> dict[Section, Block]:
    """Return the day's own sections. A "Next steps" inside a topic belongs to that topic."""
    headings = (block for block in page.outline.blocks if block.shape is Shape.HEADING)
    outer = (block for block in headings if block.section is None or block.section.level == 1)
    return {section: block for block in outer if (section := section_of(block, vocabulary))}


@dataclass(frozen=True)
class HouseStyle:
    say: Wording
    vocabulary: Vocabulary
    dailies: dict[date, str]  # the paths that exist
    pattern: str  # the path of a new one
    bullet: str
    headings: dict[Section, str]  # as written, with their #s

    def daily_path(self, day: date) -> str:
        return self.dailies.get(day) or daily_path(self.pattern, day)

    def heading(self, section: Section) -> str:
        return self.headings.get(section) or f"## {self.say(f'notes.{section}_heading')}"

    def add_entry(self, page: Page, day: date, section: Section, text: str, details: Sequence[str] = ()) -> Page:
        """Add one line, given without its bullet. The note and the section are made if need be."""
        page = page if page.text.strip() else page.insert(0, [f"# {day}"])
        sections = own_sections(page, self.vocabulary)
        marker = marker_under(sections.get(section), self.bullet)
        lines = [f"{marker} {text}", *(f"{' ' * len(marker)} {detail}" for detail in details)]
        if section in sections:
            return add_under(page, sections[section], lines)
        order = list(Section)
        later = [block.line for other, block in sections.items() if order.index(other) > order.index(section)]
        if later:
            return add_block(page, min(later) - 1, [self.heading(section), *lines])
        return add_section(page, self.heading(section), lines)


def learn_style(
    dailies: Sequence[Note], recent: Sequence[Page], default_pattern: str, say: Wording, vocabulary: Vocabulary
) -> HouseStyle:
    """Return the style that the daily notes show. `dailies` and the `recent` pages among them come oldest first."""
    headings: dict[Section, str] = {}
    bullets = Counter[str]()
    for page in recent:
        headings |= {
            section: block.visible for section, block in own_sections(page, vocabulary).items() if block.raw[0] == "#"
        }
        bullets.update(block.marker for block in page.outline.blocks if block.marker in ("-", "*", "+"))
    paths = {note.day: note.path for note in sorted(dailies, key=lambda note: -len(note.path)) if note.day}
    current = {day: path for day, path in paths.items() if not in_archive(path)}
    pattern = pattern_of_daily(current[max(current)], max(current)) if current else default_pattern
    return HouseStyle(say, vocabulary, paths, pattern, max(bullets, key=bullets.__getitem__, default="-"), headings)
