"""What the planners share: the notes of the period, what memory holds, and what the owner has answered."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property, partial
from pathlib import PurePosixPath

from morrow.features.changes import Draft
from morrow.features.consolidation.answer_state import Answered
from morrow.model import MECHANICAL, Mention, Note, NoteKind
from morrow.notes.consolidation.absolute_dates import pinned
from morrow.notes.consolidation.extract import FindingExtractor
from morrow.notes.consolidation.filters import Worth
from morrow.notes.consolidation.finding import Finding, Matter
from morrow.notes.consolidation.known import Known
from morrow.notes.consolidation.writing import MemoryWriter
from morrow.notes.markdown.outline import Block
from morrow.store.snapshot import by_age

_LOOK_BACK = timedelta(60)  # for a problem that keeps returning
_IN_USE = timedelta(30)
_ROUTINE_DAYS = 4  # what is said in the same words on this many days is a script's or a habit's


@dataclass
class PlanInputs:
    draft: Draft  # only read
    since: date
    answered: Answered
    worth: Worth
    memory_paths: list[str]

    @cached_property
    def scribe(self) -> MemoryWriter:
        return MemoryWriter(self.draft.say, self.worth.vocabulary, self.draft.today, self.draft.ctx.settings.date_order)

    @cached_property
    def known(self) -> Known:
        return Known((self.draft[path].outline for path in self.memory_paths), self.worth.gists)

    @cached_property
    def findings(self) -> list[Finding]:
        """Oldest first."""
        found = [it for gleaner in self._gleaners(self.since, self.draft.today) for it in gleaner.findings()]
        days: dict[str, set[date]] = {}
        for finding in found:
            days.setdefault(finding.text, set()).add(finding.day)
        return [it for it in found if it.matter is Matter.PROBLEM or len(days[it.text]) < _ROUTINE_DAYS]

    @cached_property
    def problems(self) -> list[Finding]:
        """Those of the period, and if there are any, those of the weeks before."""
        recent = self.of(Matter.PROBLEM, Matter.FIX)
        earlier = self._gleaners(self.since - _LOOK_BACK, self.since - timedelta(1)) if recent else []
        return [*(problem for gleaner in earlier for problem in gleaner.problems()), *recent]

    @cached_property
    def recent_lines(self) -> list[frozenset[str]]:
        """The terms of each line of the last month's notes."""
        notes = filter(self._is_source, self.draft.snapshot.notes.values())
        texts = (self.draft[note.path].text for note in notes if note.day and note.day >= self.draft.today - _IN_USE)
        return [self.worth.gists(line).terms for line in {line for text in texts for line in text.splitlines()}]

    def of(self, *matters: Matter) -> list[Finding]:
        return [finding for finding in self.findings if finding.matter in matters]

    def block_of(self, mention: Mention) -> Block | None:
        return next((it for it in self.draft[mention.path].outline.blocks if it.line == mention.line), None)

    def as_worded(self, key: str, finding: Finding) -> Finding:
        """In the owner's new words, else in the note's. A lesson's "tomorrow" is any day's."""
        if wording := self.answered.wordings.get(key):
            return finding.reworded(wording)
        if finding.matter is Matter.LESSON:
            return finding
        pin = partial(pinned, written=finding.day, vocabulary=self.worth.vocabulary, order=self.scribe.date_order)
        return replace(finding, text=pin(finding.text), fields={name: pin(it) for name, it in finding.fields.items()})

    def _gleaners(self, first: date, last: date) -> list[FindingExtractor]:
        notes = sorted(filter(self._is_source, self.draft.snapshot.notes.values()), key=by_age)
        return [
            FindingExtractor(note.path, self.draft[note.path].text, note.day, self.worth, self.scribe.date_order)
            for note in notes
            if note.day and first <= note.day <= last
        ]

    def _is_source(self, note: Note) -> bool:
        """A note on one topic is a day's record only if its name starts with the day. Others are documents."""
        if note.kind is NoteKind.TOPIC:
            return PurePosixPath(note.path).name[:1].isdigit() and note.path not in self.memory_paths
        return note.kind in (NoteKind.DAILY, NoteKind.HANDOFF) and not note.path.endswith(MECHANICAL)
