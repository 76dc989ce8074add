"""Reads one dated note for decisions, agreements, problems, lessons and progress."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from morrow.model import NoteKind
from morrow.notes.consolidation.filters import Worth
from morrow.notes.consolidation.finding import Finding, Matter, Source
from morrow.notes.consolidation.fixes import split_fix, told_fixes
from morrow.notes.consolidation.headings import is_named, subject_of, without_clock
from morrow.notes.consolidation.parties import party_of_heading, split_party
from morrow.notes.consolidation.telling import Told, tell
from morrow.notes.dates import DateOrder, find_dates
from morrow.notes.edits.house_style import Section, section_of
from morrow.notes.markdown.block_index import is_readable
from morrow.notes.markdown.outline import Block, Outline, Shape, read_outline
from morrow.notes.records.agreements import read_agreements
from morrow.notes.records.decisions import Decision, read_decisions
from morrow.notes.records.lessons import read_lessons
from morrow.notes.records.stance import Stances
from morrow.notes.records.titles import bare
from morrow.notes.text.folding import fold
from morrow.wording import shorten

_OPTION = re.compile(r"(?:方案|选项|\boption) ?[a-d1-4一二三](?![a-z0-9])")


def as_decision(finding: Finding, stances: Stances) -> Decision:
    said, source = (finding.text, finding.fields.get("decision", "")), finding.sources[0]
    return Decision(
        title=said[0],
        text=said[1],
        day=finding.day,
        reason=finding.fields.get("reason", ""),
        impact=finding.fields.get("impact", ""),
        status="",
        superseded_by="",
        path=source.path,
        line=source.line,
        last=source.line,
        stances=tuple(stances(text) for text in said if text),
    )


@dataclass(frozen=True)
class FindingExtractor:
    path: str
    text: str
    day: date
    worth: Worth
    date_order: DateOrder = "mdy"

    def findings(self) -> list[Finding]:
        """In the note's order."""
        found = [*self._decisions(), *self._agreements(), *self._lessons, *self._fixes(), *self._lines()]
        return sorted(found, key=lambda finding: finding.sources[0].line)

    def problems(self) -> list[Finding]:
        return [found for block in self._blocks.values() for found in self._problem(block)]

    @cached_property
    def _outline(self) -> Outline:
        return read_outline(self.text)

    @cached_property
    def _blocks(self) -> dict[int, Block]:
        return {block.line: block for block in self._outline.blocks if is_readable(block) and not block.cells}

    def _found(
        self, matter: Matter, line: int, text: str, review: date | None = None, **fields: str
    ) -> Iterator[Finding]:
        block, text = self._blocks.get(line), bare(text.strip())
        if block and self.worth.is_statement(text) and self.worth.is_own_words(block):
            fields = {name: value.strip().rstrip(".。;；") for name, value in fields.items() if value != text}
            sound = {name: value for name, value in fields.items() if self.worth.is_prose(value)}
            yield Finding(matter, text, self.day, (Source(self.path, line, shorten(block.plain, 200)),), sound, review)

    def _subject(self, block: Block) -> str:
        return subject_of(block, self.worth.vocabulary)

    def _section(self, block: Block) -> Section | None:
        """That of a list's own entries, not of their details."""
        is_entry = block.parent is block.section and not block.is_title and block.box not in (" ", "")
        return section_of(block.section, self.worth.vocabulary) if block.section and is_entry else None

    def _decisions(self) -> Iterator[Finding]:
        worth = self.worth
        for found in self._stated:
            if (block := self._blocks.get(found.line)) is None or found.superseded_by:
                continue
            title, subject = without_clock(found.title), self._subject(block)
            # Inside a subject, a "decision" is often a feature, the next move, or the letter of an option.
            is_choice = worth.says(block.plain, "choices", "sorting.decision", "records.decided")
            is_lasting = is_choice and not worth.says(title, "passing") and not _OPTION.search(fold(title))
            if (not subject and title == found.title) or found.reason or is_lasting:
                said = "" if block.plain.endswith((":", "：")) else found.text  # what a colon leads to is detail
                fields = {"decision": said, "reason": found.reason, "impact": found.impact, "subject": subject}
                yield from self._found(Matter.DECISION, found.line, title, None, **fields)

    def _agreements(self) -> Iterator[Finding]:
        vocabulary = self.worth.vocabulary
        for found in read_agreements(
            self.path, self.text, vocabulary=vocabulary, today=self.day, date_order=self.date_order
        ):
            party, text = split_party(found.text, vocabulary)
            party = party or party_of_heading(found.group, vocabulary)
            yield from self._found(Matter.AGREEMENT, found.line, text, found.review, party=party)

    @cached_property
    def _lessons(self) -> list[Finding]:
        return list(self._read_lessons())

    def _read_lessons(self) -> Iterator[Finding]:
        vocabulary = self.worth.vocabulary
        for found in read_lessons(self.path, self.text, kind=NoteKind.DAILY, vocabulary=vocabulary, today=self.day):
            if (block := self._blocks.get(found.line)) is None:
                continue
            title, advice = found.title, found.advice if found.advice != found.title else ""
            if fold(title).count("(") > fold(title).count(")") and advice:  # the arrow was inside an aside
                title, advice = f"{title} → {advice}", ""
            if found.situation or found.triggers or self._teaches(block, f"{title} {advice}"):
                fields = {"situation": found.situation, "advice": advice, "triggers": ", ".join(found.triggers)}
                yield from self._found(Matter.LESSON, found.line, title, None, **fields)

    def _teaches(self, block: Block, said: str) -> bool:
        """Among mistakes and the day's figures, only what says how to act is a lesson."""
        worth = self.worth
        lists = block.headings[-1:]
        is_listed = any(is_named(title, worth.vocabulary, "records.lessons_heading") for title in lists)
        if is_listed and (block.is_title or not any(map(str.isdigit, said)) or worth.says(said, "rules", "advice")):
            return True
        return worth.says(said, "rules", "advice") and not worth.says(said, "diary.that_day")

    def _fixes(self) -> Iterator[Finding]:
        for told in told_fixes(list(self._blocks.values()), self.worth):
            if self.worth.is_statement(told.fix):
                yield from self._found(Matter.FIX, told.line, told.problem, cause=told.cause, fix=told.fix)

    def _problem(self, block: Block) -> Iterator[Finding]:
        if self._section(block) is Section.PROBLEM and not self._subject(block):
            problem, fix = split_fix(block, self.worth)
            matter = Matter.FIX if self.worth.is_prose(fix) else Matter.PROBLEM
            yield from self._found(matter, block.line, problem, fix=fix)

    def _lines(self) -> Iterator[Finding]:
        for block in self._blocks.values():
            if block.shape is Shape.HEADING or block.box in (" ", ""):
                continue
            yield from self._problem(block)
            section = self._section(block)
            told = tell(without_clock(block.plain), section, self.worth, is_entry=block.parent is block.section)
            if told is None and not block.is_title and section in (None, Section.OTHER, Section.PROGRESS):
                told = self._progress(block, section)
            if told and not (told.matter is Matter.DECISION and block.line in self._taken and not told.is_labelled):
                subject = {"subject": self._subject(block)} if told.needs_subject else {}
                yield from self._found(told.matter, block.line, told.text, None, **told.fields, **subject)

    def _progress(self, block: Block, section: Section | None) -> Told | None:
        worth, text = self.worth, without_clock(block.plain)
        is_past = not worth.says(text, "not_yet")
        is_ticked = block.box in ("x", "X") or "✅" in block.raw
        if section is Section.PROGRESS or is_ticked or (is_past and worth.says(text, "achieved")):
            return Told(Matter.PROGRESS, text, {}, needs_subject=True)
        # A bare figure is news only of a project that the line itself names.
        has_figure = is_past and any(map(str.isdigit, text)) and block.parent is block.section
        return Told(Matter.PROGRESS, text, {}) if has_figure and not find_dates(fold(text), worth.vocabulary) else None

    @cached_property
    def _taken(self) -> set[int]:
        """The lines that the reader of decisions or of lessons has made something of."""
        lessons = {finding.sources[0].line for finding in self._lessons}
        return lessons | {line for it in self._stated for line in range(it.line, it.last + 1)}

    @cached_property
    def _stated(self) -> list[Decision]:
        vocabulary = self.worth.vocabulary
        return read_decisions(self.path, self.text, vocabulary=vocabulary, today=self.day, date_order=self.date_order)
