"""Reads decisions, whether a template holds them, a list, a file of their own or a sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import PurePosixPath

from morrow.notes.headings import Meaning, bare, ends_in, read_title
from morrow.notes.markdown.outline import Shape, read_outline
from morrow.notes.paths import day_of_path
from morrow.notes.records.parts import Dating, Part, PartReader, Section, is_placeholder, is_plain, join, merged
from morrow.notes.records.sentences import decided_in, split_reason
from morrow.notes.records.stance import Stance, Stances, agree, undoes
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

_FIELDS = ("date", "decision", "reason", "context", "impact", "status")
_HEADING = "records.decisions_heading"
_NOT_YET = (Meaning.TODO, Meaning.WAITING, Meaning.REFERENCE)
_TAKEN_OVER = re.compile(r"\s*取代\W*$")
_LINK = re.compile(r"\w+://\S+")
_SHORTEST = 4  # characters


@dataclass(frozen=True, kw_only=True)
class Decision:
    title: str
    text: str  # what was decided, where the note says that apart from the title
    day: date | None
    reason: str
    impact: str
    status: str
    superseded_by: str  # "[DATE] title", if its status says so
    path: str
    line: int
    last: int
    stances: tuple[Stance, ...] = field(compare=False, repr=False)  # of its title, and of its text
    subjects: tuple[str, ...] = field(default=(), compare=False, repr=False)  # the headings above it


def read_decisions(path: str, text: str, *, vocabulary: Vocabulary, today: date) -> list[Decision]:
    """Return the note's decisions, in its order."""
    reader = _Reader(path, Dating(vocabulary, day_of_path(path) or today), Stances(vocabulary))
    sections = PartReader(vocabulary, _FIELDS).sections(read_outline(text))
    *folders, stem = PurePosixPath(path).with_suffix("").parts
    in_folder = bool(folders) and ends_in(folders[-1], vocabulary, _HEADING)
    is_log = ends_in(stem.replace("-", " "), vocabulary, _HEADING) and is_plain(stem, vocabulary, _HEADING)
    if in_folder and _is_one_decision(sections, reader.dating):
        return list(reader.whole_file(sections[1:]))
    return [found for section in sections for found in reader.section(section, in_log=in_folder or is_log)]


def same_decision(one: Decision, other: Decision) -> bool:
    return any(agree(first, second) for first in one.stances for second in other.stances)


def reverses(later: Decision, earlier: Decision) -> bool:
    """Return whether the later one stops, resumes or replaces what the earlier one chose."""
    if earlier.superseded_by:
        return fold(later.title) in fold(earlier.superseded_by) and later != earlier
    if not (later.day and earlier.day and later.day > earlier.day) or same_decision(later, earlier):
        return False
    return any(undoes(new, old) for new in later.stances for old in earlier.stances)


def _is_one_decision(sections: list[Section], dating: Dating) -> bool:
    head = sections[1].head if len(sections) > 1 else None
    if head is None or (is_plain(head.text, dating.vocabulary, _HEADING) and not head.fields):
        return False
    stated = sum("decision" in part.fields for section in sections for part in section.parts)
    return stated <= 1 and not any(dating.stamp(section.title)[0] for section in sections[2:])


@dataclass(frozen=True)
class _Reader:
    path: str
    dating: Dating
    stances: Stances

    def whole_file(self, sections: list[Section]) -> Iterator[Decision]:
        stated = [section for section in sections[1:] if ends_in(section.title, self.dating.vocabulary, _HEADING)]
        said = join(part.text for section in stated or sections[:1] for part in section.statements)
        parts = [part for section in sections for part in section.everything]
        yield from self._titled(parts, said, ())

    def section(self, section: Section, *, in_log: bool) -> Iterator[Decision]:
        head, titles = section.head, (*section.above, section.title)
        if any(map(self._is_undecided, titles[-2:])) or self._is_ahead(titles):
            return
        named = [title for title in section.above if not self._is_group(title)]
        under_list = (in_log and len(named) <= 1) or any(map(self._is_plain_list, named[-1:]))
        names_the_note = head is not None and head.block.level == 1 and not self._is_plain_list(section.title)
        is_list = self._is_list(section.title) and not names_the_note and not self._is_record(section)
        if head and not head.text and head.fields.get("decision"):
            yield from self._titled(section.everything, "", section.above)
        elif head and (stated := self._stated_in_title(section)):
            parts = section.everything
            fields = merged(parts)
            yield from self._make(parts, stated, fields.get("decision", ""), fields, section.above)
        elif under_list and not is_list and not self._is_group(section.title) and self._is_record(section):
            said = join([*(head.details if head else ()), *(part.text for part in section.statements)])
            yield from self._titled(section.everything, said, section.above)
        else:
            is_unnamed = is_plain(section.title, self.dating.vocabulary, _HEADING)
            is_listed = (is_list or under_list) and (is_unnamed or "decision" not in section.fields)
            yield from self._parts(section, listed=is_listed)

    def _stated_in_title(self, section: Section) -> str:
        """Return the decision of a heading such as "Decision 2: deliver it ourselves"."""
        label, _, said = fold(section.title).partition(":")
        names_one = (
            not said[:2].isdigit()
            and self._is_list(label)
            and not label.rstrip().endswith("s")
            and not self._is_undecided(label)
        )
        is_alone = sum("decision" in part.fields for part in section.parts) <= 1
        return section.title[len(label) + 1 :].strip() if names_one and is_alone and not self._is_group(said) else ""

    def _is_list(self, title: str) -> bool:
        return ends_in(title, self.dating.vocabulary, _HEADING)

    def _is_plain_list(self, title: str) -> bool:
        return self._is_list(title) and is_plain(title, self.dating.vocabulary, _HEADING)

    def _is_ahead(self, titles: tuple[str, ...]) -> bool:
        """Return whether it stands under a later day than the note's own, which makes it a plan."""
        day, written = self.dating.under(titles)[0], day_of_path(self.path)
        return bool(day and written and day > written and not self._is_list(titles[-1]))

    def _is_group(self, title: str) -> bool:
        """Return whether the title is only a month or a day."""
        return not self._is_list(title) and is_plain(title, self.dating.vocabulary, _HEADING)

    def _is_undecided(self, title: str) -> bool:
        vocabulary = self.dating.vocabulary
        if self._is_list(title):
            return vocabulary.matcher("records.undecided").search(fold(title)) is not None
        return read_title(fold(title), vocabulary).meaning in _NOT_YET

    def _is_record(self, section: Section) -> bool:
        """Return whether the title is a decision's own, rather than a subject with several below it."""
        day, title = self.dating.stamp(section.title)
        if section.head is None or is_plain(title, self.dating.vocabulary, _HEADING):
            return False
        if self._is_list(section.title):
            return bool(day) and section.head.block.shape is Shape.LABEL and bool(section.fields)
        if sum("decision" in part.fields for part in section.parts) > 1:
            return False
        has_fields = bool(section.fields.keys() & {"decision", "reason", "impact", "other_field"})
        block = section.head.block
        is_sentence = not block.is_title or (block.shape is Shape.LABEL and "," in fold(title))
        return bool(day) or has_fields or is_sentence

    def _parts(self, section: Section, *, listed: bool) -> Iterator[Decision]:
        above = (*section.above, section.title)
        has_entries = any(part.block.shape is Shape.ENTRY for part in section.statements)
        has_subheadings = bool(section.head and any(child.is_title for child in section.head.block.children))
        for parts in _runs(section.parts):
            part, fields = parts[0], merged(parts)
            if part.block.box in (" ", "") or (part.block.cells and not listed):
                continue
            is_masthead = has_subheadings and part.is_labelled  # a document's date, version and the like
            if stated := part.fields.get("decision"):
                subject = part.text if part.text and len(part.text) < 40 and part.last == part.block.line else ""
                yield from self._make(parts, f"{subject}: {stated}" if subject else stated, "", fields, above)
            elif self._announces(part):
                yield from self._make(parts, part.text, "", fields, above)
            elif listed and part.text and (part.block.shape is not Shape.TEXT or not (has_entries or is_masthead)):
                is_label = part.text.endswith((":", "："))
                title = f"{part.text} {join(part.details)}" if is_label else part.text
                yield from self._make(parts, title, "", fields, above)
            elif sentence := decided_in(part.text, self.dating.vocabulary):
                yield from self._make(parts, sentence, "", fields, (*above, part.text))

    def _announces(self, part: Part) -> bool:
        """Return whether its label announces a decision, as in "**Hosting decision:** stay where we are"."""
        label, _, what = fold(part.text).partition(":")
        is_stated = part.is_labelled and len(what.strip()) >= _SHORTEST and part.block.box is None
        is_open = self.dating.vocabulary.matcher("records.not_decided").match(what.strip())
        return is_stated and not is_open and self._is_list(label) and not self._is_undecided(label)

    def _titled(self, parts: list[Part], said: str, above: tuple[str, ...]) -> Iterator[Decision]:
        head = parts[0]
        fields = merged(parts if head.text else parts[1:])
        yield from self._make(
            parts, head.text or head.fields.get("decision", ""), fields.get("decision") or said, fields, above
        )

    def _make(
        self, parts: list[Part], title: str, text: str, fields: dict[str, str], above: tuple[str, ...]
    ) -> Iterator[Decision]:
        vocabulary = self.dating.vocabulary
        heading_day, dating = self.dating.under(above)
        day, title = dating.stamp(title)
        title, reason = split_reason(title, vocabulary)
        text, text_reason = split_reason(text, vocabulary)
        is_open = vocabulary.matcher("records.not_decided").match(fold(title)) or title.endswith(("?", "？"))
        if len(title) < _SHORTEST or is_placeholder(title) or is_open or _LINK.fullmatch(title):
            return
        status = fields.get("status", "")
        successor = vocabulary.matcher("records.superseded").search(fold(status))
        yield Decision(
            title=title,
            text=text,
            day=day or heading_day or day_of_path(self.path) or dating.first(fields.get("date", "")),
            reason=fields.get("reason") or reason or text_reason or fields.get("context", ""),
            impact=fields.get("impact", ""),
            status=status,
            superseded_by=_TAKEN_OVER.sub("", status[successor.end :]).strip() if successor else "",
            path=self.path,
            line=parts[0].block.line,
            last=max(part.last for part in parts),
            stances=tuple(self.stances(said) for said in (title, bare(text)) if said),
            subjects=above,
        )


def _runs(parts: list[Part]) -> list[list[Part]]:
    """Return each statement or stated decision, with the lines of fields that follow it."""
    runs: list[list[Part]] = []
    for part in parts:
        if not runs or part.text or part.block.cells or "decision" in part.fields:
            runs.append([])
        runs[-1].append(part)
    return runs
