"""Finds the passages that can leave MEMORY.md. Rules, identity, open items and OpenClaw's own lines stay."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from enum import IntEnum
from functools import cached_property

from morrow.features.consolidation.findings import PromotionFilter
from morrow.features.consolidation.headings import OPEN_LISTS, is_called
from morrow.features.consolidation.moving import above, extents
from morrow.features.consolidation.writing import HEADINGS, MemoryWriter
from morrow.notes.diary import diary_entries
from morrow.notes.edits.page import Page
from morrow.notes.headings import read_title
from morrow.notes.markdown.outline import Block, Shape
from morrow.notes.reader import last_updated
from morrow.notes.records.decisions import Decision
from morrow.notes.records.parts import Dating
from morrow.notes.text.folding import fold

_SETTLES = timedelta(6)
_LONG_LIST = 1500  # characters; a plain list that is longer gives up its entries one by one
_ISO_DAY = re.compile(r"(?<!\d)20\d\d-\d\d-\d\d(?!\d)")
_STAMPED = re.compile(r"[(（]20\d\d-\d\d-\d\d[)）]$")


class Rank(IntEnum):
    DIARY = 0
    SUPERSEDED = 1
    DATED = 2
    UNDATED = 3
    RECENT = 4


@dataclass(frozen=True)
class Passage:
    rank: Rank
    day: date | None
    line: int
    title: str
    lines: frozenset[int]
    text: str
    is_section: bool


@dataclass(frozen=True)
class ArchiveCandidates:
    page: Page
    open_lines: Collection[str]  # those of the items that are still open
    filters: PromotionFilter
    writer: MemoryWriter

    def passages(self) -> list[Passage]:
        """The first to go comes first. None has a line of an earlier one."""
        found = sorted(self._candidates(), key=lambda it: (it[0], it[1] or date.min, -len(it[3]), it[2].line))
        passages, taken = [], set(self._kept)
        for rank, day, block, lines in found:
            own = frozenset(lines) - taken
            if any(self.page.line(line).strip(" -*_") for line in own):
                text = "".join(self.page.lines[line - 1] for line in sorted(own))
                passages.append(Passage(rank, day, block.line, block.plain, own, text, block.shape is Shape.HEADING))
                taken |= own
        return passages

    @cached_property
    def _extents(self) -> dict[Block, range]:
        return extents(self.page)

    @cached_property
    def _blocks(self) -> dict[int, Block]:
        return {block.line: block for block in self.page.outline.blocks}

    @cached_property
    def _decisions(self) -> list[Decision]:
        return self.writer.decisions("MEMORY.md", self.page)

    @cached_property
    def _kept(self) -> set[int]:
        over = {line for it in self._decisions if it.superseded_by for line in range(it.line, it.last + 1)}
        blocks = [block for block in self._blocks.values() if block.line not in over and self._stays(block)]
        blocks = [block.parent if block.cells and block.parent else block for block in blocks]
        kept = {line for block in blocks for line in self._extents[block]} | above(blocks)
        # Half a decision would mislead.
        whole = (range(it.line, it.last + 1) for it in self._decisions)
        kept.update(*(lines for lines in whole if not kept.isdisjoint(lines)))
        return kept | set(self._openclaws())

    def _stays(self, block: Block) -> bool:
        filters, is_outer = self.filters, block.section is None or self._names_the_note(block.section)
        if block.is_title:
            lists = ("standing_headings", "present_headings") if is_outer else ("standing_headings",)
            return not self._names_the_note(block) and filters.says(block.plain, *lists)
        is_footer = block is self.page.outline.blocks[-1]
        if (is_outer or is_footer) and last_updated(block.raw, filters.vocabulary, self.writer.today):
            return True
        is_standing = filters.says(block.plain, "rules") or filters.opens_with(block.plain, "identity")
        return block.raw in self.open_lines or (is_standing and not block.cells and not self._only_recounts(block))

    def _only_recounts(self, block: Block) -> bool:
        """A "never" in a reason is no rule. Nor is it in the dated summary of a fix, or of a lesson kept in full."""
        vocabulary = self.filters.vocabulary
        label, colon, _ = fold(block.plain[:40]).partition(":")
        if colon and is_called(label, vocabulary, "records.reason", "records.context", "records.impact"):
            return True
        lists = (HEADINGS["lessons"], HEADINGS["problems"])
        is_summary = block.section is not None and is_called(block.section.plain, vocabulary, *lists)
        return is_summary and _STAMPED.search(block.visible) is not None

    def _openclaws(self) -> Iterator[int]:
        start = 0
        for number, line in enumerate(self.page.lines, 1):
            if "<!--" in line and "openclaw" in line:
                yield from range(start or number, number + 1 + ("-memory-" in line))
                start = number if ":start" in line else 0

    def _names_the_note(self, block: Block) -> bool:
        return block.level == 1 and block is self.page.outline.blocks[0]

    def _candidates(self) -> Iterator[tuple[Rank, date | None, Block, range]]:
        writer = self.writer
        for entry in diary_entries(
            self.page.text, vocabulary=writer.vocabulary, today=writer.today, date_order=writer.date_order
        ):
            if block := self._blocks.get(entry.line):
                yield Rank.DIARY, entry.day, block, self._extents[block]
        for block in self._blocks.values():
            is_outer = block.section is None or self._names_the_note(block.section)
            if is_outer and block.shape is Shape.HEADING and not self._names_the_note(block):
                yield from self._section(block)
            elif is_outer and block.shape is Shape.ENTRY and block.parent is block.section and self._day(block):
                yield from self._entry(block, self._extents[block])

    def _section(self, heading: Block) -> Iterator[tuple[Rank, date | None, Block, range]]:
        vocabulary, lines = self.filters.vocabulary, self._extents[heading]
        kind = next((name for name, key in HEADINGS.items() if is_called(heading.plain, vocabulary, key)), None)
        inner = list(heading.descendants())
        entries = [block for block in inner if block.shape is Shape.ENTRY and block.parent is block.section]
        is_long = sum(len(self.page.lines[line - 1]) for line in lines) > _LONG_LIST
        if read_title(fold(heading.plain), vocabulary).meaning in OPEN_LISTS:
            return
        if kind == "decisions":
            for it in (it for it in self._decisions if it.line in lines and it.line != heading.line):
                record = range(it.line, max(it.last + 1, self._extents[self._blocks[it.last]].stop))
                rank = Rank.SUPERSEDED if it.superseded_by else self._rank(it.day)
                yield from [(rank, it.day, self._blocks[it.line], record)] * (rank is not Rank.RECENT)
        elif kind or (is_long and entries and not self._day(heading) and not any(it.is_title for it in inner)):
            for block in entries:
                # An undated lesson or agreement is a standing one.
                if kind not in ("lessons", "agreements") or self._day(block):
                    yield from self._entry(block, self._extents[block])
        else:
            day = self._day(heading)
            yield self._rank(day), day, heading, lines

    def _entry(self, block: Block, lines: range) -> Iterator[tuple[Rank, date | None, Block, range]]:
        day = self._day(block)
        if (rank := self._rank(day)) is not Rank.RECENT:
            yield rank, day, block, lines

    def _rank(self, day: date | None) -> Rank:
        return Rank.UNDATED if day is None else Rank.DATED if day < self.writer.today - _SETTLES else Rank.RECENT

    def _day(self, block: Block) -> date | None:
        """The latest that it speaks of. One date among many undated lines does not date them."""
        dating = Dating(self.writer.vocabulary, self.writer.today, self.writer.date_order)
        own = dating.stamp(block.plain)[0]
        if block.is_title and own is None:
            return None
        written = (day for it in (block, *block.descendants()) for day in _ISO_DAY.findall(it.visible))
        return max(filter(None, [own, *map(dating.first, written)]), default=None)
