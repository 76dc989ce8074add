"""Reads one dated note for decisions, agreements, problems, lessons and progress."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from morrow.features.consolidation.findings import Finding, FindingKind, PromotionFilter, Source
from morrow.features.consolidation.headings import is_called, subject_of
from morrow.features.consolidation.problems import ARROW, fix_in, is_a_slip_in_code, split_fix, told_fixes
from morrow.model import NoteKind
from morrow.notes.dates import DateOrder, find_dates
from morrow.notes.edits.house_style import Section, section_of
from morrow.notes.headings import bare, without_clock
from morrow.notes.markdown.block_index import is_readable
from morrow.notes.markdown.outline import Block, Outline, Shape, read_outline
from morrow.notes.records.agreements import agreed_in, party_of_heading, read_agreements, split_party
from morrow.notes.records.decisions import Decision, read_decisions
from morrow.notes.records.lessons import read_lessons
from morrow.notes.records.sentences import split_reason
from morrow.notes.records.stance import Stances
from morrow.notes.text.clauses import sentences
from morrow.notes.text.folding import fold
from morrow.wording import shorten

_LABELLED = re.compile(r"([^:：]{2,40}?)(?:[:：]| [-—–] )\s*(\S.*)")
_OPTION = re.compile(r"(?:方案|选项|\boption) ?[a-d1-4一二三](?![a-z0-9])")


@dataclass(frozen=True)
class LineFinding:
    kind: FindingKind
    text: str
    fields: dict[str, str]
    needs_subject: bool = False  # it may mean little without its heading
    is_labelled: bool = False


def finding_in_line(
    text: str, section: Section | None, filters: PromotionFilter, *, is_entry: bool
) -> LineFinding | None:
    """`is_entry` is false for a line that only gives details of another."""
    text, vocabulary = bare(text), filters.vocabulary
    if told := _labelled(text, filters):
        return told
    if section is Section.CHANGED:
        said, reason = split_reason(text, vocabulary)
        return LineFinding(
            FindingKind.DECISION if filters.says(text, "resolves") else FindingKind.CHANGE, said, {"reason": reason}
        )
    if section in (Section.AGREEMENT, Section.PROBLEM, Section.FOLLOWUP):
        return None
    for sentence in sentences(text):
        if agreed := agreed_in(sentence, vocabulary):
            return LineFinding(FindingKind.AGREEMENT, agreed[1], {"party": agreed[0]})
        if opening := vocabulary.matcher("consolidation.learned").match(fold(sentence)):
            return LineFinding(FindingKind.LESSON, sentence[opening.end :], {})
        if filters.says(sentence, "resolves") and not filters.says(sentence, "doubts", "passing"):
            said, reason = split_reason(sentence, vocabulary)
            return LineFinding(FindingKind.DECISION, said, {"reason": reason}, needs_subject=True)
    problem, fix = fix_in(text, filters) if is_entry else ("", "")
    return (
        LineFinding(FindingKind.FIX, problem, {"fix": fix})
        if filters.is_prose(fix) and not is_a_slip_in_code(text)
        else None
    )


def _labelled(text: str, filters: PromotionFilter) -> LineFinding | None:
    """`Lesson: …` and `Standing rule: …`."""
    if (labelled := _LABELLED.fullmatch(text)) is None:
        return None
    label, said = labelled.groups()
    if is_called(label, filters.vocabulary, "consolidation.lesson_labels"):
        title, *advice = ARROW.split(said, maxsplit=1)
        return LineFinding(FindingKind.LESSON, title, {"advice": "".join(advice)})
    statement, reason = split_reason(said, filters.vocabulary)
    is_rule = filters.says(label, "rule_labels") and filters.says(said, "rules", "choices")
    # Most conclusions are findings. One that chooses and says why is a decision.
    concludes = reason and is_called(label, filters.vocabulary, "consolidation.conclusion_labels")
    if is_rule or (concludes and filters.says(statement, "choices")):
        return LineFinding(FindingKind.DECISION, statement, {"reason": reason}, is_labelled=True)
    return None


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
    filters: PromotionFilter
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
        self, kind: FindingKind, line: int, text: str, review: date | None = None, **fields: str
    ) -> Iterator[Finding]:
        block, text = self._blocks.get(line), bare(text.strip())
        if block and self.filters.is_statement(text) and self.filters.is_own_words(block):
            fields = {name: value.strip().rstrip(".。;；") for name, value in fields.items() if value != text}
            sound = {name: value for name, value in fields.items() if self.filters.is_prose(value)}
            yield Finding(kind, text, self.day, (Source(self.path, line, shorten(block.plain, 200)),), sound, review)

    def _subject(self, block: Block) -> str:
        return subject_of(block, self.filters.vocabulary)

    def _section(self, block: Block) -> Section | None:
        """That of a list's own entries, not of their details."""
        is_entry = block.parent is block.section and not block.is_title and block.box not in (" ", "")
        return section_of(block.section, self.filters.vocabulary) if block.section and is_entry else None

    def _decisions(self) -> Iterator[Finding]:
        filters = self.filters
        for found in self._stated:
            if (block := self._blocks.get(found.line)) is None or found.superseded_by:
                continue
            title, subject = without_clock(found.title), self._subject(block)
            # Inside a subject, a "decision" is often a feature, the next move, or the letter of an option.
            is_choice = filters.says(block.plain, "choices", "sorting.decision", "records.decided")
            is_lasting = is_choice and not filters.says(title, "passing") and not _OPTION.search(fold(title))
            if (not subject and title == found.title) or found.reason or is_lasting:
                said = "" if block.plain.endswith((":", "：")) else found.text  # what a colon leads to is detail
                fields = {"decision": said, "reason": found.reason, "impact": found.impact, "subject": subject}
                yield from self._found(FindingKind.DECISION, found.line, title, None, **fields)

    def _agreements(self) -> Iterator[Finding]:
        vocabulary = self.filters.vocabulary
        for found in read_agreements(
            self.path, self.text, vocabulary=vocabulary, today=self.day, date_order=self.date_order
        ):
            party, text = split_party(found.text, vocabulary)
            party = party or party_of_heading(found.group, vocabulary)
            yield from self._found(FindingKind.AGREEMENT, found.line, text, found.review, party=party)

    @cached_property
    def _lessons(self) -> list[Finding]:
        return list(self._read_lessons())

    def _read_lessons(self) -> Iterator[Finding]:
        vocabulary = self.filters.vocabulary
        for found in read_lessons(self.path, self.text, kind=NoteKind.DAILY, vocabulary=vocabulary, today=self.day):
            if (block := self._blocks.get(found.line)) is None:
                continue
            title, advice = found.title, found.advice if found.advice != found.title else ""
            if fold(title).count("(") > fold(title).count(")") and advice:  # the arrow was inside an aside
                title, advice = f"{title} → {advice}", ""
            if found.situation or found.triggers or self._teaches(block, f"{title} {advice}"):
                fields = {"situation": found.situation, "advice": advice, "triggers": ", ".join(found.triggers)}
                yield from self._found(FindingKind.LESSON, found.line, title, None, **fields)

    def _teaches(self, block: Block, said: str) -> bool:
        """Among mistakes and the day's figures, only what says how to act is a lesson."""
        filters = self.filters
        lists = block.headings[-1:]
        is_listed = any(is_called(title, filters.vocabulary, "records.lessons_heading") for title in lists)
        if is_listed and (block.is_title or not any(map(str.isdigit, said)) or filters.says(said, "rules", "advice")):
            return True
        return filters.says(said, "rules", "advice") and not filters.says(said, "diary.that_day")

    def _fixes(self) -> Iterator[Finding]:
        for told in told_fixes(list(self._blocks.values()), self.filters):
            if self.filters.is_statement(told.fix):
                yield from self._found(FindingKind.FIX, told.line, told.problem, cause=told.cause, fix=told.fix)

    def _problem(self, block: Block) -> Iterator[Finding]:
        if self._section(block) is Section.PROBLEM and not self._subject(block):
            problem, fix = split_fix(block, self.filters)
            kind = FindingKind.FIX if self.filters.is_prose(fix) else FindingKind.PROBLEM
            yield from self._found(kind, block.line, problem, fix=fix)

    def _lines(self) -> Iterator[Finding]:
        for block in self._blocks.values():
            if block.shape is Shape.HEADING or block.box in (" ", ""):
                continue
            yield from self._problem(block)
            section = self._section(block)
            told = finding_in_line(
                without_clock(block.plain), section, self.filters, is_entry=block.parent is block.section
            )
            if told is None and not block.is_title and section in (None, Section.OTHER, Section.PROGRESS):
                told = self._progress(block, section)
            if told and not (told.kind is FindingKind.DECISION and block.line in self._taken and not told.is_labelled):
                subject = {"subject": self._subject(block)} if told.needs_subject else {}
                yield from self._found(told.kind, block.line, told.text, None, **told.fields, **subject)

    def _progress(self, block: Block, section: Section | None) -> LineFinding | None:
        filters, text = self.filters, without_clock(block.plain)
        is_past = not filters.says(text, "not_yet")
        is_ticked = block.box in ("x", "X") or "✅" in block.raw
        if section is Section.PROGRESS or is_ticked or (is_past and filters.says(text, "achieved")):
            return LineFinding(FindingKind.PROGRESS, text, {}, needs_subject=True)
        # A bare figure is news only of a project that the line itself names.
        has_figure = is_past and any(map(str.isdigit, text)) and block.parent is block.section
        return (
            LineFinding(FindingKind.PROGRESS, text, {})
            if has_figure and not find_dates(fold(text), filters.vocabulary)
            else None
        )

    @cached_property
    def _taken(self) -> set[int]:
        """The lines that the reader of decisions or of lessons has made something of."""
        lessons = {finding.sources[0].line for finding in self._lessons}
        return lessons | {line for it in self._stated for line in range(it.line, it.last + 1)}

    @cached_property
    def _stated(self) -> list[Decision]:
        vocabulary = self.filters.vocabulary
        return read_decisions(self.path, self.text, vocabulary=vocabulary, today=self.day, date_order=self.date_order)
