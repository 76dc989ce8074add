"""Defines a proposal as the owner sees it, and the steps that it is made of."""

import hashlib
from base64 import b32encode
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from morrow.features.changes import Draft
from morrow.features.consolidation.findings import Source
from morrow.model import Item
from morrow.notes.edits.change import Edit
from morrow.wording import shorten

_ID_LENGTH = 6


class Topic(StrEnum):
    """The kinds of change, in a proposal's order. What makes room comes last, when the need is known."""

    CORRECTIONS = "corrections"
    DECISIONS = "decisions"
    AGREEMENTS = "agreements"
    PROBLEMS = "problems"
    LESSONS = "lessons"
    PROJECT = "project"
    CLOSING = "closing"
    TRACKING = "tracking"
    FINISHED = "finished"
    STALE = "stale"
    REPEATS = "repeats"
    DIARY = "diary"
    ARCHIVE = "archive"
    REFERENCE = "reference"  # undated or recent: it goes only because nothing older is left

    @property
    def makes_room(self) -> bool:
        return self in (Topic.REPEATS, Topic.DIARY, Topic.ARCHIVE, Topic.REFERENCE)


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
class Staying:
    """A part of MEMORY.md that cannot move, although the file is over its budget."""

    reason: str
    chars: int
    sources: tuple[Source, ...]  # the largest first: each passage's title, at the line that holds it


@dataclass(frozen=True)
class Proposal:
    since: date
    changes: tuple[ProposedChange, ...]
    memory_chars: int  # with every change applied
    budget: int
    earlier: date | None = None  # before the first answer: where the notes that `since` leaves out begin
    staying: tuple[Staying, ...] = ()

    def as_json(self) -> dict[str, object]:
        changes = [change.as_json() for change in self.changes]
        names = ("since", "earlier", "memory_chars", "budget", "staying")
        return {"changes": changes} | {name: getattr(self, name) for name in names}


def key_of(*parts: object) -> str:
    """Return the key that an answer is remembered by. It holds none of the note's words."""
    return b32encode(hashlib.sha256(repr(parts).encode(errors="replace")).digest()[:10]).decode().lower()


def id_of(*parts: object) -> str:
    return key_of(*parts)[:_ID_LENGTH]


def sources_of(item: Item) -> tuple[Source, ...]:
    mentions = (item.home, *item.mentions[-1:])
    return tuple(dict.fromkeys(Source(it.path, it.line, shorten(it.raw, 200)) for it in mentions))


@dataclass(frozen=True)
class Step:
    topic: Topic
    key: str
    path: str
    text: str
    sources: tuple[Source, ...]
    write: Callable[[Draft], object]  # finds its place in the draft as it then is
    rewordable: bool = False
    also: tuple[str, ...] = ()  # other keys that its answer settles
    item: Item | None = None  # the stale one that it asks about

    @property
    def id(self) -> str:
        return self.key[:_ID_LENGTH]
