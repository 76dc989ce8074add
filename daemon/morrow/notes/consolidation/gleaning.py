"""Reads one dated note for decisions, agreements, problems, lessons and progress."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from morrow.model import NoteKind
from morrow.notes.consolidation.finding import Finding, Matter, Source
from morrow.notes.consolidation.headings import is_named, subject_of, without_clock
from morrow.notes.consolidation.parties import agreed_in, party_of_heading, split_party
from morrow.notes.consolidation.remedies import ARROW, split_fix, told_fixes
from morrow.notes.consolidation.worth import Worth
from morrow.notes.dates import DateOrder
from morrow.notes.folding import fold
from morrow.notes.grammar.survey import is_readable
from morrow.notes.house_style import Section, section_of
from morrow.notes.outline import Block, Outline, Shape, read_outline
from morrow.notes.records.agreements import read_agreements
from morrow.notes.records.decisions import Decision, read_decisions
from morrow.notes.records.lessons import read_lessons
from morrow.notes.records.sentences import split_reason
from morrow.notes.records.titles import bare
from morrow.wording import shorten

_OPTION = re.compile(r"(?:方案|选项|\boption) ?[a-d1-4一二三](?![a-z0-9])")
_SENTENCE_END = re.compile(r"(?<=[。！？])|(?<=[.!?])\s+")
_LABELLED = re.compile(r"([^:：]{2,40}?)(?:[:：]| [-—–] )\s*(\S.*)")


@dataclass(frozen=True)
class Gleaner:
    path: str
    text: str
    day: date
    worth: Worth
    date_order: DateOrder = "mdy"

    def findings(self) -> list[Finding]:
        """In the note's order."""
        found = [*self._decisions(), *self._agreements(), *self._lessons(), *self._fixes(), *self._lines()]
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

    def _lessons(self) -> Iterator[Finding]:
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
        for block in self._outline.blocks:
            if block.line not in self._blocks or block.shape is Shape.HEADING or block.box in (" ", ""):
                continue
            text, section = without_clock(block.plain), self._section(block)
            yield from self._problem(block)
            if labelled := list(self._labelled(block, text)):
                yield from labelled
            elif section is Section.CHANGED:
                text, reason = split_reason(text, self.worth.vocabulary)
                yield from self._found(Matter.CHANGE, block.line, text, reason=reason)
            elif section is not Section.AGREEMENT and (agreed := agreed_in(text, self.worth.vocabulary)):
                yield from self._found(Matter.AGREEMENT, block.line, agreed[1], party=agreed[0])
            elif section in (None, Section.OTHER) and (resolve := self._resolve(block, text)):
                said, reason = split_reason(resolve, self.worth.vocabulary)
                yield from self._found(Matter.DECISION, block.line, said, reason=reason, subject=self._subject(block))
            elif section is Section.PROGRESS or self._is_achieved(block, section):
                yield from self._found(Matter.PROGRESS, block.line, text, subject=self._subject(block))

    def _resolve(self, block: Block, text: str) -> str | None:
        """A sentence that settles how things will be done, though it may never say "decided"."""
        worth = self.worth
        if block.is_title or block.line in self._taken or not worth.says(text, "resolves"):
            return None
        sentences = (it for it in _SENTENCE_END.split(text) if worth.says(it, "resolves"))
        return next((it for it in sentences if not worth.says(it, "doubts", "passing")), None)

    @cached_property
    def _taken(self) -> set[int]:
        """The lines that the reader of decisions or of lessons has made something of."""
        lessons = {finding.sources[0].line for finding in self._lessons()}
        return lessons | {line for it in self._stated for line in range(it.line, it.last + 1)}

    @cached_property
    def _stated(self) -> list[Decision]:
        vocabulary = self.worth.vocabulary
        return read_decisions(self.path, self.text, vocabulary=vocabulary, today=self.day, date_order=self.date_order)

    def _is_achieved(self, block: Block, section: Section | None) -> bool:
        if block.is_title or section not in (None, Section.OTHER):
            return False
        is_ticked = block.box in ("x", "X") or "✅" in block.raw
        return is_ticked or (self.worth.says(block.plain, "achieved") and not self.worth.says(block.plain, "not_yet"))

    def _labelled(self, block: Block, text: str) -> Iterator[Finding]:
        """`Lesson: …` and `Standing rule: …`, wherever they stand."""
        vocabulary, labelled = self.worth.vocabulary, _LABELLED.fullmatch(bare(text))
        if labelled is None:
            return
        label, said = fold(labelled[1]), labelled[2]
        if is_named(label, vocabulary, "consolidation.lesson_labels"):
            title, *advice = ARROW.split(said, maxsplit=1)
            yield from self._found(Matter.LESSON, block.line, title, advice="".join(advice))
        elif self.worth.says(label, "rule_labels") and self.worth.says(said, "rules", "choices"):
            said, reason = split_reason(said, vocabulary)
            yield from self._found(Matter.DECISION, block.line, said, reason=reason)
