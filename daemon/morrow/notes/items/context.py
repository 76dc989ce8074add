"""What stays the same while one note is read."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date

from morrow.model import NoteKind, Problem
from morrow.notes.dates import DateOrder
from morrow.notes.text.vocabulary import Vocabulary


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    path: str
    kind: NoteKind
    day: date | None
    vocabulary: Vocabulary
    today: date
    written: Callable[[str], date]
    date_order: DateOrder
    is_document: bool  # a plan, guide or study: only its to-do sections hold items
    is_study: bool = False  # a long document: its items also need a checkbox or a deadline
    problems: list[Problem] = field(default_factory=list)
