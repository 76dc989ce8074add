"""Finds the passages that can leave MEMORY.md, and tells why the others cannot.

A section moves whole or not at all. Only a list of separate records, or a section too large to be one subject, is
taken apart, into its records or its subsections.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from enum import IntEnum, StrEnum
from functools import cached_property

from morrow.features.consolidation.findings import PromotionFilter
from morrow.features.consolidation.headings import OPEN_LISTS, is_called
from morrow.features.consolidation.moving import extents
from morrow.features.consolidation.writing import HEADINGS, MemoryWriter
from morrow.notes.diary import diary_entries, has_settings
from morrow.notes.edits.page import Page
from morrow.notes.headings import read_title
from morrow.notes.markdown.outline import Block, Shape
from morrow.notes.reader import last_updated
from morrow.notes.records.decisions import Decision
from morrow.notes.records.lesson_triggers import EMPHASIS, CueMaker
from morrow.notes.records.parts import Dating
from morrow.notes.text.folding import fold

_SETTLES = timedelta(6)
_LARGE_SECTION = 2500  # characters; the subsections of a larger one are subjects of their own
_LONGEST_RULE = 240  # characters; a "never" in a longer paragraph of an account is no standing rule
_OPENING = 60  # characters at the start of such a paragraph
_LEAST_REPEATED = 6  # words; a shorter line takes its sense from its heading
_ISO_DAY = re.compile(r"(?<!\d)20\d\d-\d\d-\d\d(?!\d)")
_OPENS_WITH_A_DAY = re.compile(r"\W*20\d\d-\d\d-\d\d")
# A setting with its value, a variable, a key, or a job with its hour.
_IN_FORCE = re.compile(
    r"`[a-z]+(?:[_.][a-z]+)+ ?[:=] ?[^`\s][^`]*`|\b[A-Z]+(?:_[A-Z]+)+=\S"
    r"|(?i:\bapi[ _]?key|密钥|密鑰|环境变量|環境變數|账户|账号|帳號)\W{0,2}[:：]"
    r"|(?i:每[天日晚周週月]|工作日|\bdaily|\bweekdays|\bevery \w+)[^,，。;；]{0,8}\d:\d\d"
)
_STAMPED = re.compile(r"[(（]20\d\d-\d\d-\d\d[)）]$")


class Rank(IntEnum):
    """The order in which passages leave."""

    REPEATED = 0
    DIARY = 1
    SUPERSEDED = 2
    DATED = 3
    UNDATED = 4
    RECENT = 5
    CONFIGURATION = 6  # how things are set up now, whatever date it carries


class Hold(StrEnum):
    """Why a passage stays. Each has its wording in `consolidation.toml`, after `stays_`."""

    RULE = "rule"
    IDENTITY = "identity"
    OPEN = "open"
    OPENCLAW = "openclaw"
    NEW = "new"
    IN_USE = "in_use"
    REFUSED = "refused"
    NO_GAIN = "no_gain"


@dataclass(frozen=True)
class Passage:
    rank: Rank
    day: date | None
    block: Block
    lines: frozenset[int]
    text: str
    hold: Hold | None = None
    held_at: int = 0  # the line that holds it, or for a repeat, the line that says it first

    @property
    def title(self) -> str:
        return self.block.plain

    @property
    def is_section(self) -> bool:
        return self.block.shape is Shape.HEADING

    @property
    def is_an_account(self) -> bool:
        """Return whether it is titled as one day's record, rather than as a subject."""
        return _OPENS_WITH_A_DAY.match(self.title) is not None


_Candidate = tuple[Rank, date | None, Block, range]


@dataclass(frozen=True)
class ArchiveCandidates:
    page: Page
    held_lines: Mapping[str, Hold]  # as written: the open items, and what this very proposal adds
    filters: PromotionFilter
    writer: MemoryWriter

    def passages(self) -> list[Passage]:
        """Return all passages, the first to go first and those with a `hold` too. No two share a line."""
        found = sorted(
            map(self._ranked, self._candidates()), key=lambda it: (it[0], it[1] or date.min, -len(it[3]), it[2].line)
        )
        passages, taken = [], set[int]()
        for rank, day, block, lines in found:
            held_at = next((line for line in lines if line in self._holds), 0)
            hold = self._holds.get(held_at)
            if rank is Rank.REPEATED:  # its rules stay in the first copy
                hold = next(
                    (it for it in map(self._holds.get, lines) if it not in (None, Hold.RULE, Hold.IDENTITY)), None
                )
                held_at = self._repeats[block].line
            own = frozenset(lines) - taken
            if any(self.page.line(line).strip(" -*_") for line in own) and not (hold and rank <= Rank.DIARY):
                text = "".join(self.page.lines[line - 1] for line in sorted(own))
                passages.append(Passage(rank, day, block, own, text, hold, held_at))
                taken |= own
        return passages

    def _ranked(self, candidate: _Candidate) -> _Candidate:
        """Rank it as configuration if it tells how something runs or is done, whatever kind of record it is."""
        rank, day, block, lines = candidate
        texts = [self.page.line(line)[:2000] for line in lines]
        is_in_force = rank not in (Rank.REPEATED, Rank.SUPERSEDED) and (
            has_settings(texts) or any(_IN_FORCE.search(it) or self.filters.says(it, "in_force") for it in texts)
        )
        return Rank.CONFIGURATION if is_in_force else rank, day, block, lines

    @cached_property
    def _cues(self) -> CueMaker:
        return CueMaker(self.filters.vocabulary)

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
    def _holds(self) -> dict[int, Hold]:
        """Return the lines that must stay, each with its reason."""
        over = {line for it in self._decisions if it.superseded_by for line in range(it.line, it.last + 1)}
        holds = dict[int, Hold]()
        for block in self._blocks.values():
            if hold := self.held_lines.get(block.raw) or (None if block.line in over else self._hold(block)):
                # The subsections of a large section are judged by themselves.
                lines, inner = self._extents[block], self._subsections(block)
                lines = (
                    range(block.line, inner[0].line)
                    if inner and self._is_large(block) and hold is not Hold.OPEN
                    else lines
                )
                holds |= dict.fromkeys(lines, hold)
        return holds | dict.fromkeys(self._openclaws(), Hold.OPENCLAW)

    def _hold(self, block: Block) -> Hold | None:
        filters, is_outer = self.filters, block.section is None or self._names_the_note(block.section)
        if block.is_title:
            if self._names_the_note(block) or (block.level == 1 and self._subsections(block)):
                return None
            if is_outer and read_title(fold(block.plain), filters.vocabulary).meaning in OPEN_LISTS:
                return Hold.OPEN
            lists = ("standing_headings", *["present_headings"] * is_outer)
            if _OPENS_WITH_A_DAY.match(block.plain) or not filters.says(block.plain, *lists):
                return None
            return (
                Hold.RULE
                if filters.says(block.plain, "rules", "diary.lasting")
                and not filters.says(block.plain, "about.profile", "about.preferences")
                else Hold.IDENTITY
            )
        is_footer = block is self.page.outline.blocks[-1]
        if (is_outer or is_footer) and last_updated(block.raw, filters.vocabulary, self.writer.today):
            return Hold.IDENTITY
        if block.box in (" ", ""):
            return Hold.OPEN
        if self._only_recounts(block):
            return None
        if self._is_a_rule(block):
            return Hold.RULE
        return Hold.IDENTITY if filters.opens_with(block.plain, "identity") else None

    def _is_a_rule(self, block: Block) -> bool:
        """Return whether it demands, bans or limits something. A long paragraph has to open so, or to stress it."""
        text = block.plain
        if len(text) > _LONGEST_RULE and not EMPHASIS.search(text):
            opening = text[:_OPENING]
            return any(it.is_plain for it in self._cues.acts(opening)) or self.filters.says(opening, "rule_names")
        return any(self._cues.acts(text[:2000])) or self.filters.says(text, "rules", "rule_names")

    def _only_recounts(self, block: Block) -> bool:
        """Return whether it is a reason, or the dated summary of a fix or lesson, in which "never" makes no rule."""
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
        return block.level == 1 and block is next(it for it in self._blocks.values() if it.shape is Shape.HEADING)

    @staticmethod
    def _subsections(heading: Block) -> list[Block]:
        return [child for child in heading.children if child.shape is Shape.HEADING]

    @cached_property
    def _repeats(self) -> dict[Block, Block]:
        """Return each section or entry that says word for word what an earlier one does, with that earlier one."""
        firsts, repeats, until = dict[tuple[str, ...], Block](), {}, 0
        for block in self._blocks.values():
            if block.line <= until or block.cells or (not block.is_title and block.parent is not block.section):
                continue
            gists = [self.filters.gists(self.page.line(line)) for line in self._extents[block]]
            words = tuple(gist.key for gist in gists if gist.units)
            is_section = block.shape is Shape.HEADING and len(words) > 1
            if not is_section:
                if block.shape is not Shape.ENTRY or any(len(it.raw) > 400 for it in (block, *block.descendants())):
                    continue
                # A line that is no rule may be true of each of two subjects.
                is_general = self.filters.says(block.plain, "rules") and gists[0].weight >= _LEAST_REPEATED
                # What a dated section says is part of that day's account, however often other days said it.
                is_general = is_general and not any(_ISO_DAY.search(title) for title in block.headings)
                words = words if is_general else (str(block.section and block.section.line), *words)
            if firsts.setdefault(words, block) is not block and gists[0].weight >= 1:
                repeats[block], until = firsts[words], block.last
        return repeats

    def _candidates(self) -> Iterator[_Candidate]:
        writer = self.writer
        yield from ((Rank.REPEATED, None, block, self._extents[block]) for block in self._repeats)
        for entry in diary_entries(self.page.text, vocabulary=writer.vocabulary, today=writer.today):
            if block := self._blocks.get(entry.line):
                yield Rank.DIARY, entry.day, block, self._record(block)
        yield from self._among([block for block in self._blocks.values() if block.parent is None])

    def _among(self, blocks: list[Block]) -> Iterator[_Candidate]:
        for block in blocks:
            if block.shape is Shape.HEADING:
                yield from self._section(block)
            elif self._opens_a_record(block) and (day := self._day(block)):
                yield self._rank(day), day, block, self._record(block)

    def _records(self, heading: Block, *, undated_too: bool = False) -> Iterator[_Candidate]:
        """Yield the dated records of a list, looking through the headings that group them."""
        for block in filter(self._opens_a_record, heading.children):
            if (day := self._day(block)) or undated_too:
                yield self._rank(day), day, block, self._record(block)
            elif block.is_title:
                yield from self._records(block)

    def _opens_a_record(self, block: Block) -> bool:
        return block.shape is not Shape.TEXT or not self._continues(block.line)

    def _continues(self, line: int) -> bool:
        """Return whether the line goes on with the paragraph above it."""
        pair = (self._blocks.get(line - 1), self._blocks.get(line))
        return all(block and block.shape is Shape.TEXT for block in pair)

    def _record(self, block: Block) -> range:
        lines = self._extents[block]
        while block.shape is Shape.TEXT and self._continues(lines.stop):
            lines = range(lines.start, self._extents[self._blocks[lines.stop]].stop)
        return lines

    def _section(self, heading: Block) -> Iterator[_Candidate]:
        vocabulary, lines, day = self.filters.vocabulary, self._extents[heading], self._day(heading)
        kind = next((name for name, key in HEADINGS.items() if is_called(heading.plain, vocabulary, key)), None)
        decisions = [it for it in self._decisions if it.line in lines and it.line != heading.line]
        is_large = self._is_large(heading)
        if heading.line in self._holds:
            yield Rank.CONFIGURATION, day, heading, lines
            dated = (it for it in self._subsections(heading) if is_large and self._rank(self._day(it)) is Rank.DATED)
            dated = (it for it in dated if not self._is_configuration(it))
            yield from ((Rank.DATED, self._day(it), it, self._extents[it]) for it in dated)
        elif kind == "decisions" and decisions:
            for it in (it for it in decisions if it.day or self._blocks[it.line].shape is not Shape.TEXT):
                record = range(it.line, max(it.last + 1, self._extents[self._blocks[it.last]].stop))
                yield Rank.SUPERSEDED if it.superseded_by else self._rank(it.day), it.day, self._blocks[it.line], record
        elif kind and not day:
            # An undated lesson or agreement is a standing one.
            yield from self._records(heading, undated_too=kind == "problems")
        elif heading.level > 2 and not day and self._is_configuration(heading):
            yield Rank.CONFIGURATION, day, heading, lines
        elif self._names_the_note(heading) or (not day and is_large and self._is_a_collection(heading)):
            yield from self._among(heading.children)
        elif self._subsections(heading) and (heading.level == 1 or (is_large and not day)):
            yield from self._among(self._subsections(heading))
            if (first := heading.children[0]).shape is not Shape.HEADING and heading.level == 1:
                yield Rank.UNDATED, None, first, range(heading.line + 1, self._subsections(heading)[0].line)
        else:
            is_set_up = self._is_configuration(heading) or (not day and self._is_under_configuration(heading))
            yield Rank.CONFIGURATION if is_set_up else self._rank(day), day, heading, lines

    def _is_large(self, heading: Block) -> bool:
        return sum(len(self.page.lines[line - 1]) for line in self._extents[heading]) > _LARGE_SECTION

    def _is_a_collection(self, heading: Block) -> bool:
        """Return whether most of what stands right under the heading has a date of its own."""
        records = list(filter(self._opens_a_record, heading.children))
        return 2 * sum(self._day(child) is not None for child in records) > len(records)

    def _is_configuration(self, heading: Block) -> bool:
        is_account = _OPENS_WITH_A_DAY.match(heading.plain) or self.filters.says(heading.plain, "mended")
        is_named = self.filters.says(heading.plain, "configuration") and not is_account
        return is_named or has_settings(map(self.page.line, self._extents[heading]))

    def _is_under_configuration(self, heading: Block) -> bool:
        above = heading.section
        return above is not None and above.level > 1 and self.filters.says(above.plain, "configuration")

    def _rank(self, day: date | None) -> Rank:
        return Rank.UNDATED if day is None else Rank.DATED if day < self.writer.today - _SETTLES else Rank.RECENT

    def _day(self, block: Block) -> date | None:
        """Return the latest day that it speaks of. One date among many undated lines does not date them."""
        dating = Dating(self.writer.vocabulary, self.writer.today)
        own = dating.stamp(block.plain)[0]
        if block.is_title and own is None and not _ISO_DAY.search(block.plain):
            return None
        written = (day for it in (block, *block.descendants()) for day in _ISO_DAY.findall(it.visible))
        return max(filter(None, [own, *map(dating.first, written)]), default=None)
