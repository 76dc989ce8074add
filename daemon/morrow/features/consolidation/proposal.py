"""A proposal, as the owner and the agent see it."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from morrow.notes.consolidation.finding import Source
from morrow.notes.edits.change import Edit


class Topic(StrEnum):
    """In the order of a proposal. What makes room comes last, when it is known how much is needed."""

    DECISIONS = "decisions"
    AGREEMENTS = "agreements"
    PROBLEMS = "problems"
    LESSONS = "lessons"
    PROJECT = "project"
    CLOSING = "closing"
    TRACKING = "tracking"
    FINISHED = "finished"
    STALE = "stale"
    DIARY = "diary"
    ARCHIVE = "archive"
    REFERENCE = "reference"  # undated or recent: it goes only because nothing older is left

    @property
    def makes_room(self) -> bool:
        return self in (Topic.DIARY, Topic.ARCHIVE, Topic.REFERENCE)


@dataclass(frozen=True)
class Entry:
    """One of the like things that a change groups. It can be answered on its own."""

    id: str
    text: str
    rewordable: bool
    sources: tuple[Source, ...]


@dataclass(frozen=True)
class ProposedChange:
    id: str
    topic: Topic
    path: str  # the note that it is mainly about; `diff` may cover others
    summary: str
    entries: tuple[Entry, ...]
    edits: tuple[Edit, ...]  # on top of the changes before it

    @property
    def sources(self) -> list[Source]:
        return list(dict.fromkeys(source for entry in self.entries for source in entry.sources))

    @property
    def diff(self) -> str:
        return "\n".join(edit.diff for edit in self.edits)

    def as_json(self) -> dict[str, object]:
        names = ("id", "path", "summary", "sources", "diff", "topic", "entries")
        return {name: getattr(self, name) for name in names}


@dataclass(frozen=True)
class Proposal:
    since: date
    changes: tuple[ProposedChange, ...]
    memory_chars: int  # with every change applied
    budget: int
    earlier: date | None = None  # before the first answer: where the notes that `since` leaves out begin

    def as_json(self) -> dict[str, object]:
        changes = [change.as_json() for change in self.changes]
        names = ("since", "earlier", "memory_chars", "budget")
        return {"changes": changes} | {name: getattr(self, name) for name in names}
