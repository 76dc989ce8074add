"""Reads one dated note for decisions, agreements, problems, lessons and progress."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from morrow.features.consolidation.findings import (
    Finding,
    FindingKind,
    PromotionFilter,
    Source,
    with_its_code,
)
from morrow.features.consolidation.headings import is_called, subject_of
from morrow.features.consolidation.problems import ARROW, fix_in, is_a_slip_in_code, split_fix, told_fixes
from morrow.model import NoteKind
from morrow.notes.dates import find_dates
from morrow.notes.edits.house_style import Section, section_of
from morrow.notes.headings import bare, ends_in, without_clock
from morrow.notes.markdown.block_index import is_readable
from morrow.notes.markdown.outline import Block, Outline, Shape, read_outline
from morrow.notes.records.agreements import agreed_in, party_of_heading, read_agreements, split_party
from morrow.notes.records.decisions import Decision, read_decisions
from morrow.notes.records.lessons import read_lessons
from morrow.notes.records.sentences import split_reason
from morrow.notes.records.stance import Stances
from morrow.notes.text.clauses import clauses, sentences
from morrow.notes.text.english import opens_in_the_past
from morrow.notes.text.folding import fold
from morrow.wording import shorten

_LABELLED = re.compile(r"([^:：]{2,40}?)(?:[:：](?!\d\d\b)| [-—–] )\s*(\S.*)")
_LONGEST_IN_PASSING = 24  # words; a longer sentence is an account, whatever rule it mentions
_LOG_STAMP = re.compile(r"^20\d\d-\d\d-\d\d(?: \d\d?:\d\d[ \w/]{0,20})?[:：] ?")
_AFTER_CODE = re.compile(r"` ?(?:→|->)")
_LONGEST_ORDER = 45  # words of a sentence that tells what the owner laid down
_FROM_TO = re.compile(
    r"(?:^|[.:] )(?:Shifted|Switched|Migrating) from .{2,60} to |[从從由].{1,40}(?:改为|改為|切换为|改用)"
)
_SHORT_LIST = 4  # entries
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
    """Return what one line of running text tells, whatever its heading.

    `is_entry` is false for a line that only gives details of another.
    """
    text, vocabulary = bare(text), filters.vocabulary
    if told := _labelled(text, filters):
        return told
    if section is Section.CHANGED:
        said, reason = split_reason(text, vocabulary)
        is_new_course = filters.says(text, "resolves") or (
            reason and filters.says(said, "records.changes", "records.stops")
        )
        return LineFinding(
            FindingKind.DECISION if is_new_course and not filters.says(text, "passing") else FindingKind.CHANGE,
            said,
            {"reason": reason},
        )
    if section in (Section.AGREEMENT, Section.PROBLEM, Section.FOLLOWUP):
        return None
    for sentence in sentences(text):
        if agreed := agreed_in(sentence, vocabulary):
            return LineFinding(FindingKind.AGREEMENT, agreed[1], {"party": agreed[0]})
        if opening := vocabulary.matcher("consolidation.learned").match(fold(sentence)):
            return LineFinding(FindingKind.LESSON, sentence[opening.end :], {})
        if _settles(sentence, filters, is_entry=is_entry) and not filters.says(sentence, "doubts", "passing"):
            said, reason = split_reason(sentence, vocabulary)
            return LineFinding(FindingKind.DECISION, said, {"reason": reason}, needs_subject=True)
    problem, fix = fix_in(text, filters) if is_entry else ("", "")
    fix = "" if filters.says(problem, "mended", "fix_labels") else fix  # "Bugs fixed: …" names no problem
    return (
        LineFinding(FindingKind.FIX, problem, {"fix": fix})
        if filters.is_prose(fix) and not is_a_slip_in_code(text)
        else None
    )


def _settles(sentence: str, filters: PromotionFilter, *, is_entry: bool) -> bool:
    """Return whether a short sentence lays down a ban or a policy, or gives up one way for another."""
    weight, is_rule = filters.gists(sentence).weight, filters.says(sentence, "rules", "records.bans", "lasting")
    if filters.opens_with(sentence, "pointing") or weight > _LONGEST_ORDER:
        return False
    if filters.says(sentence, "orders") and is_rule and not opens_in_the_past(fold(sentence)):
        return True
    is_command = any(filters.opens_with(text, "commands") for text in (sentence, sentence.rpartition(": ")[2]))
    is_general = filters.opens_with(sentence, "everything") and filters.says(sentence, "obliges")
    is_turn = _FROM_TO.search(sentence) is not None and not is_a_slip_in_code(sentence)
    # Below another entry, "always" and "never" are the steps of some procedure.
    is_settled = (is_entry and (is_command or is_general or is_turn)) or filters.says(sentence, "resolves")
    return is_settled and weight <= _LONGEST_IN_PASSING


def _labelled(text: str, filters: PromotionFilter) -> LineFinding | None:
    """Return what a line such as `Lesson: …` or `Standing rule: …` states."""
    if (labelled := _LABELLED.fullmatch(text)) is None:
        return None
    label, said = labelled.groups()
    if is_called(label, filters.vocabulary, "consolidation.lesson_labels"):
        title, *advice = ARROW.split(said, maxsplit=1)
        return LineFinding(FindingKind.LESSON, title, {"advice": "".join(advice)})
    statement, reason = split_reason(said, filters.vocabulary)
    is_named = filters.says(label, "rule_labels") or ends_in(label, filters.vocabulary, "consolidation.policy_labels")
    is_rule = is_named and filters.says(said, "rules", "choices") and not filters.says(said, "doubts")
    is_chosen = (ARROW.search(said) or filters.says(said, "choices") or not said.isascii()) and said[0].isalnum()
    if is_chosen and ends_in(label, filters.vocabulary, "consolidation.turn_labels"):
        return LineFinding(FindingKind.DECISION, f"{label}: {statement}", {"reason": reason}, is_labelled=True)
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

    def findings(self) -> list[Finding]:
        """Return all that the note says and memory may want, in the note's order."""
        # A lesson with a heading of its own tells all that stands under it.
        titles = (self._blocks[it.sources[0].line] for it in self._lessons)
        told = {line for title in titles if title.is_title for line in range(title.line + 1, title.last + 1)}
        others = [it for it in (*self._fixes(), *self._lines()) if it.sources[0].line not in told]
        found = [*self._decisions(), *self._agreements(), *self._lessons, *others]
        found = [it for it in found if it.kind is not FindingKind.LESSON or not self._is_hearsay(it)]
        return sorted(found, key=lambda finding: finding.sources[0].line)

    def problems(self) -> list[Finding]:
        return [found for block in self._blocks.values() for found in self._problem(block)]

    @cached_property
    def _outline(self) -> Outline:
        return read_outline(self.text)

    @cached_property
    def _blocks(self) -> dict[int, Block]:
        return {block.line: block for block in self._outline.blocks if is_readable(block)}

    def _found(
        self, kind: FindingKind, line: int, text: str, review: date | None = None, **fields: str
    ) -> Iterator[Finding]:
        block, text = self._blocks.get(line), bare(text.strip())
        # A lesson that has no fields has to say it all in its title.
        least = 3 if kind is FindingKind.LESSON and text.isascii() and not any(fields.values()) else 2
        if block and self.filters.is_statement(text, least) and self.filters.is_own_words(block):
            fields = {name: value.strip().rstrip(".。;；") for name, value in fields.items() if value != text}
            sound = {
                name: with_its_code(value, block) for name, value in fields.items() if self.filters.is_prose(value)
            }
            text = with_its_code(text, block)
            is_listed = self._section(block) not in (None, Section.OTHER, Section.PROGRESS) and not self._subject(block)
            yield Finding(
                kind, text, self.day, (Source(self.path, line, shorten(block.plain, 200)),), sound, review, is_listed
            )

    def _is_hearsay(self, finding: Finding) -> bool:
        """Return whether it stands under the heading of an article, a book or a talk, whose points are not lessons."""
        return any(
            self.filters.says(title, "reading_headings") for title in self._blocks[finding.sources[0].line].headings
        )

    def _is_in_a_short_list(self, block: Block) -> bool:
        """Return whether it is one of a few entries in the day's own list, which were chosen with care."""
        title = block.section
        is_own = title is not None and not self._subject(block) and (title.section is None or title.section.level == 1)
        return title is not None and is_own and len(title.children) <= _SHORT_LIST

    def _subject(self, block: Block) -> str:
        return subject_of(block, self.filters.vocabulary)

    def _section(self, block: Block) -> Section | None:
        """Return the kind of list that the block is an entry of. The details below an entry are in none."""
        is_entry = block.parent is block.section and not block.is_title and block.box not in (" ", "")
        return section_of(block.section, self.filters.vocabulary) if block.section and is_entry else None

    def _decisions(self) -> Iterator[Finding]:
        filters = self.filters
        for found in self._stated:
            if (block := self._blocks.get(found.line)) is None or found.superseded_by:
                continue
            title, subject = without_clock(found.title), self._subject(block)
            # Inside a subject, a "decision" is often a feature, the next move, or the letter of an option.
            is_choice = filters.says(block.plain, "choices", "rules", "sorting.decision", "records.decided")
            is_lasting = is_choice and not filters.says(title, "passing") and not _OPTION.search(fold(title))
            is_own = block.is_title or block.cells or (title == found.title and self._is_in_a_short_list(block))
            if self._is_a_fragment(block, title) or (not block.is_title and self._is_a_report(title)):
                continue
            if is_own or found.reason or is_lasting:
                said = "" if block.plain.endswith((":", "：")) else found.text  # what a colon leads to is detail
                fields = {"decision": said, "reason": found.reason, "impact": found.impact, "subject": subject}
                yield from self._found(FindingKind.DECISION, found.line, title, None, **fields)

    def _is_a_report(self, text: str) -> bool:
        """Return whether it tells of work that was done, as in "Added a filter" and 已同步到仓库."""
        opens = any(self.filters.opens_with(clause, "reports") for clause in clauses(text)[:2])
        return opens or (self.filters.says(text, "tidied") and not self.filters.says(text, "rules", "resolves"))

    def _is_a_fragment(self, block: Block, text: str) -> bool:
        """Return whether it is only the grounds for a decision, or announces decisions without stating one."""
        if block.section and block.section.plain.endswith(("?", "？")):
            return True
        label = fold(text).partition(":")[0]
        return is_called(label, self.filters.vocabulary, "consolidation.grounds_labels") and ":" in fold(text)

    def _agreements(self) -> Iterator[Finding]:
        vocabulary = self.filters.vocabulary
        for found in read_agreements(self.path, self.text, vocabulary=vocabulary, today=self.day):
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
            if self.filters.opens_with(found.title, "pointing") or self._is_a_fragment(block, found.title):
                continue
            title, advice = found.title, found.advice if found.advice != found.title else ""
            # An arrow inside an aside or after code leads to no advice.
            if advice and (fold(title).count("(") > fold(title).count(")") or _AFTER_CODE.search(block.body)):
                title, advice = f"{title} → {advice}", ""
            advice = advice if self.filters.is_prose(advice) else ""
            if found.situation or found.triggers or self._teaches(block, f"{title} {advice}"):
                fields = {"situation": found.situation, "advice": advice, "triggers": ", ".join(found.triggers)}
                yield from self._found(FindingKind.LESSON, found.line, title, None, **fields)

    def _teaches(self, block: Block, said: str) -> bool:
        """Return whether it is a lesson. Among mistakes and the day's figures, only what says how to act is one."""
        filters = self.filters
        lists = block.headings[-1:]
        is_listed = any(ends_in(it, filters.vocabulary, "records.lessons_heading") for it in lists)
        is_chosen = self._is_in_a_short_list(block) and not any(map(str.isdigit, said))
        tells_how = filters.says(said, "rules", "advice", "pitfalls", "records.unusable")
        if (is_listed and is_chosen) or (tells_how and (is_listed or block.is_title)):
            return True
        return filters.says(said, "rules", "advice") and not filters.says(said, "diary.that_day")

    def _fixes(self) -> Iterator[Finding]:
        for told in told_fixes([block for block in self._blocks.values() if not block.cells], self.filters):
            if self.filters.is_statement(told.fix):
                yield from self._found(FindingKind.FIX, told.line, told.problem, cause=told.cause, fix=told.fix)

    def _problem(self, block: Block) -> Iterator[Finding]:
        if self._section(block) is Section.PROBLEM and not block.cells and not self._subject(block):
            problem, fix = split_fix(block, self.filters)
            kind = FindingKind.FIX if self.filters.is_prose(fix) else FindingKind.PROBLEM
            yield from self._found(kind, block.line, problem, fix=fix)

    def _lines(self) -> Iterator[Finding]:
        for block in self._blocks.values():
            if block.cells or block.box in (" ", ""):
                continue
            if block.shape is Shape.HEADING:
                if block.line not in self._taken and (stated := _labelled(bare(block.plain), self.filters)):
                    says_how = stated.kind is not FindingKind.LESSON or self._teaches(block, stated.text)
                    yield from self._found(stated.kind, block.line, stated.text * says_how, None, **stated.fields)
                continue
            yield from self._problem(block)
            section = self._section(block)
            told = finding_in_line(
                _LOG_STAMP.sub("", without_clock(block.plain)),
                section,
                self.filters,
                is_entry=block.parent is block.section,
            )
            if told is None and not block.is_title and section in (None, Section.OTHER, Section.PROGRESS):
                told = self._progress(block, section)
            if told and told.kind is FindingKind.DECISION and block.plain.endswith((":", "：")):
                continue  # it only announces the lines below
            if told and not (
                told.kind is FindingKind.DECISION
                and block.line in self._taken
                and not (told.is_labelled and block.line not in self._lesson_lines)
            ):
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
    def _lesson_lines(self) -> set[int]:
        return {finding.sources[0].line for finding in self._lessons}

    @cached_property
    def _taken(self) -> set[int]:
        """Return the lines that the reader of decisions or of lessons has made something of."""
        return self._lesson_lines | {line for it in self._stated for line in range(it.line, it.last + 1)}

    @cached_property
    def _stated(self) -> list[Decision]:
        vocabulary = self.filters.vocabulary
        return read_decisions(self.path, self.text, vocabulary=vocabulary, today=self.day)
