"""Defines what a rule is, what it may look at, and what it finds."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import IntEnum
from typing import Literal, NamedTuple

from morrow.model import Item, Note, NoteKind
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

RECENT_DAYS = 14  # nobody goes back to mend an older daily note


class Severity(IntEnum):
    """The gravest first."""

    TRUNCATED = 0  # the agent does not get what is written
    SECRET = 1
    OVERSIZE = 2
    MISLEADING = 3
    UNTIDY = 4  # never worth a line of the digest


@dataclass(frozen=True, kw_only=True)
class Notebook:
    notes: Sequence[Note]
    memory: Note | None  # the MEMORY.md that the agent loads
    items: Sequence[Item]  # the live ones
    today: date
    budget: int
    off: Collection[str]
    agent: Literal["openclaw", "claude", "either"]  # which of them loads MEMORY.md
    vocabulary: Vocabulary
    text: Callable[[str], str]  # of the note at a path
    exists: Callable[[str], bool]  # whether there is any file or folder at a path
    has_page: Callable[[str], bool]  # whether a file of this name lies anywhere, as a [[wiki link]] asks

    def of_kind(self, *kinds: NoteKind) -> list[Note]:
        return [note for note in self.notes if note.kind in kinds]

    def is_shelved(self, note: Note) -> bool:
        """Return whether it is an archive, a template or an index, which nobody keeps up."""
        return self.vocabulary.matcher("quality.shelf").search(fold(note.path).replace("_", " ")) is not None

    @property
    def recent_dailies(self) -> list[Note]:
        return [
            note for note in self.of_kind(NoteKind.DAILY) if note.day and (self.today - note.day).days <= RECENT_DAYS
        ]


class Finding(NamedTuple):
    path: str
    line: int
    values: dict[str, object]  # for its wording. Strings are note text: they get masked and shortened
    variant: str = ""  # picks the message `<code>.<variant>`


Check = Callable[[Notebook], Iterator[Finding]]


class Rule(NamedTuple):
    code: str
    severity: Severity
    check: Check


RULES: dict[str, Rule] = {}


def rule(code: str, severity: Severity) -> Callable[[Check], Check]:
    def register(check: Check) -> Check:
        RULES[code] = Rule(code, severity, check)
        return check

    return register
