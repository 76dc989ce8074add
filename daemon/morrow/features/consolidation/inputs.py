"""Holds what the planners share: the notes of the period, what memory holds, and where each kind of entry goes."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property, partial
from pathlib import PurePosixPath

from morrow.features.changes import Draft
from morrow.features.consolidation.answer_state import Answered
from morrow.features.consolidation.extract import FindingExtractor
from morrow.features.consolidation.findings import Finding, FindingKind, Known, PromotionFilter, Source
from morrow.features.consolidation.headings import list_heading
from morrow.features.consolidation.proposal import Topic
from morrow.features.consolidation.writing import HEADINGS, MemoryWriter, pinned
from morrow.features.lessons.record import lessons_path
from morrow.features.refresh.verdicts import memory_verdicts, was_reviewed
from morrow.model import MECHANICAL, Mention, Note, NoteKind
from morrow.notes.edits.page import Page
from morrow.notes.lint.memory import is_claudes_memory, lines_loaded_by_claude
from morrow.notes.markdown.markup import plain
from morrow.notes.markdown.outline import Block
from morrow.notes.text.folding import fold
from morrow.store.reviews import MemoryVerdict
from morrow.store.snapshot import by_age
from morrow.wording import shorten

_LOOK_BACK = timedelta(60)  # for a problem that keeps returning
_IN_USE = timedelta(30)
_ROUTINE_DAYS = 4  # what is said in the same words on this many days is a script's or a habit's
_JUDGED = (FindingKind.DECISION, FindingKind.CHANGE, FindingKind.LESSON, FindingKind.FIX)
_VERDICT_KINDS = {
    "decision": FindingKind.DECISION,
    "rule": FindingKind.DECISION,
    "fact": FindingKind.DECISION,
    "lesson": FindingKind.LESSON,
}
ARCHIVE = "memory/archive/memory-{year}.md"
_LINK = re.compile(r"\[\[([^\[\]|#]{1,200})|([\w./-]{1,200}(?:\.md|/))(?![\w/])")
_FEWEST_LINKS = 2
_SHARE_OF_AN_INDEX = 1 / 3
_MOST_KNOWN_FILES = 500
_MEMORY_KINDS = (NoteKind.MEMORY, NoteKind.LESSONS, NoteKind.PROFILE)


@dataclass
class PlanInputs:
    draft: Draft  # only read
    since: date
    answered: Answered
    filters: PromotionFilter
    memory_paths: list[str]

    @cached_property
    def writer(self) -> MemoryWriter:
        return MemoryWriter(self.draft.say, self.filters.vocabulary, self.draft.today)

    @cached_property
    def known(self) -> Known:
        return Known((self.draft[path].outline for path in self.memory_paths), self.filters.gists)

    @cached_property
    def verdicts(self) -> list[MemoryVerdict]:
        """Return what reviews found worth remembering in the period's notes."""
        paths = {note.path for note in self.notes_between(self.since, self.draft.today)}
        return [verdict for verdict in memory_verdicts(self.draft.ctx) if verdict.path in paths]

    @cached_property
    def findings(self) -> list[Finding]:
        """Return what the period's notes say that memory may want, the oldest first."""
        found = [it for extractor in self._extractors(self.since, self.draft.today) for it in extractor.findings()]
        found = self._with_verdicts(found)
        days: dict[str, set[date]] = {}
        for finding in found:
            days.setdefault(finding.text, set()).add(finding.day)
        return [it for it in found if it.kind is FindingKind.PROBLEM or len(days[it.text]) < _ROUTINE_DAYS]

    @cached_property
    def problems(self) -> list[Finding]:
        """Return the problems of the period, and if there are any, those of the weeks before."""
        recent = self.of(FindingKind.PROBLEM, FindingKind.FIX)
        earlier = self._extractors(self.since - _LOOK_BACK, self.since - timedelta(1)) if recent else []
        return [*(problem for extractor in earlier for problem in extractor.problems()), *recent]

    @cached_property
    def recent_lines(self) -> list[frozenset[str]]:
        """Return the terms of each line of the last month's notes."""
        notes = filter(self._is_source, self.draft.snapshot.notes.values())
        texts = (self.draft[note.path].text for note in notes if note.day and note.day >= self.draft.today - _IN_USE)
        return [self.filters.gists(line).terms for line in {line for text in texts for line in text.splitlines()}]

    def of(self, *kinds: FindingKind) -> list[Finding]:
        return [finding for finding in self.findings if finding.kind in kinds]

    def block_of(self, mention: Mention) -> Block | None:
        return next((it for it in self.draft[mention.path].outline.blocks if it.line == mention.line), None)

    def as_worded(self, key: str, finding: Finding) -> Finding:
        """Return the finding in the owner's new words, or else with its days as dates. A lesson's "tomorrow" stays."""
        if wording := self.answered.wordings.get(key):
            return finding.reworded(wording)
        if finding.kind is FindingKind.LESSON:
            return finding
        pin = partial(pinned, written=finding.day, vocabulary=self.filters.vocabulary)
        return replace(finding, text=pin(finding.text), fields={name: pin(it) for name, it in finding.fields.items()})

    def notes_between(self, first: date, last: date) -> list[Note]:
        """Return the records of those days, the oldest first."""
        notes = sorted(filter(self._is_source, self.draft.snapshot.notes.values()), key=by_age)
        return [note for note in notes if note.day and first <= note.day <= last]

    def sources_of(self, verdict: MemoryVerdict) -> tuple[Source, ...]:
        """Return every line that a verdict cites, the leading one first."""
        lines = ((it, plain(self.draft[it.path].line(it.line)).lstrip("-*# ")) for it in verdict.cited)
        return tuple(Source(it.path, it.line, shorten(line, 200)) for it, line in lines)

    def _extractors(self, first: date, last: date) -> list[FindingExtractor]:
        return [
            FindingExtractor(note.path, self.draft[note.path].text, note.day or first, self.filters)
            for note in self.notes_between(first, last)
        ]

    def _with_verdicts(self, found: list[Finding]) -> list[Finding]:
        """Return the findings with those of reviews, which replace the rules' guesses on the lines they read."""
        is_read, cited = was_reviewed(self.draft.ctx), {(it.path, it.line) for one in self.verdicts for it in one.cited}

        def stands(finding: Finding) -> bool:
            path, line = finding.sources[0].path, finding.sources[0].line
            if finding.kind not in _JUDGED or not is_read(path, self.draft[path].line(line)):
                return True
            return finding.is_listed and (path, line) not in cited

        judged = [
            Finding(
                kind,
                it.text.rstrip(".。"),
                it.day,
                self.sources_of(it),
                {name: said.rstrip(".。") for name, said in fields.items() if self.filters.is_prose(said)},
            )
            for it in self.verdicts
            if it.day and (kind := _VERDICT_KINDS.get(it.kind)) and not (it.kind == "fact" and it.replaces)
            for fields in [
                {"situation": it.reason, "triggers": ", ".join(it.triggers)}
                if kind is FindingKind.LESSON
                else {"reason": it.reason}
            ]
            if self.filters.is_prose(it.text)
        ]
        return sorted([*filter(stands, found), *judged], key=lambda finding: finding.day)

    def _is_source(self, note: Note) -> bool:
        """Return whether the note is a day's record.

        A note on one topic is a day's record only if its name starts with the day. Others are documents.
        """
        if note.kind is NoteKind.TOPIC:
            return PurePosixPath(note.path).name[:1].isdigit() and note.path not in self.memory_paths
        return note.kind in (NoteKind.DAILY, NoteKind.HANDOFF) and not note.path.endswith(MECHANICAL)


@dataclass
class Destinations:
    draft: Draft
    filters: PromotionFilter
    is_full: bool = False  # MEMORY.md has no room, and none can be made

    @property
    def memory(self) -> str:
        return self.draft.memory_path

    @cached_property
    def budget(self) -> int:
        """Return the characters that MEMORY.md may have. Claude Code counts lines, so short ones lower the budget."""
        ctx, page = self.draft.ctx, self.draft[self.memory]
        loaded = lines_loaded_by_claude(page.text) if is_claudes_memory(ctx.workspace.root) else len(page.lines)
        if loaded == len(page.lines):
            return ctx.settings.memory_chars
        return min(ctx.settings.memory_chars, len(page.text) * loaded * 9 // (10 * len(page.lines)))

    @property
    def archive(self) -> str:
        return ARCHIVE.format(year=self.draft.today.year)

    @property
    def corrected(self) -> str:
        """Return where untrue lines go. Unlike those in the archive, they warn no more."""
        return self.archive.replace(".md", "-corrected.md")

    @cached_property
    def links(self) -> dict[str, str]:
        """Return the notes and folders (these end in a slash) that MEMORY.md points to, each with the line that
        does.
        """
        notes = self.draft.snapshot.notes
        undated = {path for path, note in notes.items() if note.kind is not NoteKind.DAILY and path != self.memory}
        places = undated | {f"{PurePosixPath(path).parent}/" for path in undated} - {"memory/", "./"}
        found: dict[str, str] = {}
        for block in self.draft[self.memory].outline.blocks:
            for page, path in _LINK.findall(block.visible[:1000]):
                name = (path or f"{page.strip().removesuffix('.md')}.md").removeprefix("./")
                if place := next((it for it in (name, f"memory/{name}") if it in places), None):
                    found.setdefault(place, block.plain)
        return {place: line for place, line in found.items() if "/archive/" not in place}

    @cached_property
    def is_index(self) -> bool:
        lines = sum(not block.is_title for block in self.draft[self.memory].outline.blocks)
        return len(self.links) >= max(_FEWEST_LINKS, _SHARE_OF_AN_INDEX * lines)

    def of(self, topic: Topic) -> str:
        """Return where the topic's entries go: a note, or a folder that takes a note for each."""
        page = self.draft[self.memory]
        has_list = topic in HEADINGS and list_heading(page, HEADINGS[topic], self.filters.vocabulary)
        if (linked := self._linked(topic)) and (self.is_full or not has_list):
            return linked
        if topic is Topic.LESSONS:
            return lessons_path(self.draft)
        is_kept_out = self.is_full or (self.is_index and not has_list)
        return f"memory/{topic}.md" if is_kept_out and topic is not Topic.TRACKING else self.memory

    def _linked(self, topic: Topic) -> str | None:
        """Return the linked note for a topic, going by its name, or in an index by what its line says of it."""
        words = f"{topic}_home"
        by_name = [it for it in self.links if self.filters.says(re.sub("[-_]", " ", PurePosixPath(it).name), words)]
        by_line = [it for it, line in self.links.items() if self.filters.says(line, words) and not it.endswith("/")]
        takes_folder = topic in (Topic.DECISIONS, Topic.LESSONS)
        found = (by_name + by_line) if self.is_index else [it for it in by_name if PurePosixPath(it).stem == topic]
        return next((it for it in found if (takes_folder or not it.endswith("/")) and not self.is_profile(it)), None)

    def is_profile(self, path: str) -> bool:
        return self.draft.ctx.workspace.kind_of(path) is NoteKind.PROFILE

    @cached_property
    def remembered(self) -> list[str]:
        """Return every note that counts as memory, so that nothing is written twice."""
        own = {f"memory/{topic}.md" for topic in HEADINGS}
        folders = ("memory/decisions/", ARCHIVE.partition("{")[0], *(it for it in self.links if self.is_index))
        notes = self.draft.snapshot.notes.values()
        found = [it for it in notes if it.kind in _MEMORY_KINDS or it.path in own or it.path.startswith(folders)]
        found = [note for note in found if note.kind is not NoteKind.DAILY]
        found.sort(key=lambda note: (note.day is None, note.day, note.path), reverse=True)
        return [note.path for note in found[:_MOST_KNOWN_FILES]]

    def page(self, draft: Draft, path: str) -> Page:
        """Return the page to add to. A new MEMORY.md starts with its title, and any other note with its one list."""
        return draft[path] if draft[path].text.strip() or path != self.memory else Page("# MEMORY\n")

    def can_edit(self, path: str) -> bool:
        """Return whether the writer would take an edit of it."""
        workspace = self.draft.ctx.workspace
        place = workspace.root / path
        try:
            is_inside = place.resolve().is_relative_to(workspace.root)
            return is_inside and (not place.is_file() or workspace.read(path).is_whole)
        except (OSError, RuntimeError):
            return False


def new_note(draft: Draft, folder: str, day: object, title: str) -> str:
    """Return a name that no file has."""
    slug = "-".join(re.findall(r"[^\W_]+", fold(title))[:6])[:40].strip("-")
    names = (f"{folder}{day}-{slug}{f'-{number}' * (number > 1)}.md" for number in range(1, 1000))
    return next(name for name in names if not draft[name].text)
