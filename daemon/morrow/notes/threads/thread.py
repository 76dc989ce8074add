"""A thread is all that morrow has observed of one commitment, and a trace is one line of it.

These classes are stored as JSON, so add fields only, with defaults.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from enum import Enum, auto

from morrow.model import Mark, Mention, NoteKind, Role
from morrow.notes.paths import day_of_path, in_archive

HOMES = (NoteKind.MEMORY, NoteKind.TASKS, NoteKind.PROJECT)
FIRST_REFRESH = 1
LINK_DAYS = 30  # mentions further apart than this, with no deadline between them, are different commitments
TAKEN_UP_DAYS = 120  # but a stale item that is written into a task list word for word is still that item


class Cause(Enum):
    """Why a note reads differently now."""

    EDIT = auto()
    UNDO = auto()  # what it takes back leaves no trace
    READER = auto()  # its text is the same, and morrow or the settings have changed


@dataclass(frozen=True, slots=True)
class Anchor:
    """The day on which a line of an undated note was written."""

    day: date
    date_words: str = ""  # the date that the line had, as written
    gone: date | None = None


@dataclass(frozen=True, slots=True)
class PastState:
    """How a line stood before its date or mark was changed."""

    due: date | None
    mark: Mark
    day: date
    seen: int
    guessed: bool = False

    @property
    def order(self) -> tuple[date, int]:
        return _order(self.day, self.seen, self.guessed and self.mark is Mark.OPEN)


@dataclass(slots=True, eq=False, kw_only=True)
class Trace:
    """One line, followed through its edits."""

    mention: Mention
    place: NoteKind
    first_day: date
    day: date  # when it came to say what it says now
    seen: int  # orders lines of one day: the number of the refresh that saw it so
    guessed: bool = False  # `day` is only its file's age, and the line may be much older
    moves: bool = False  # it says that a date was changed
    delays: bool = False  # it says that the thing was put off
    reminds: bool = False  # it says that a reminder was sent
    block: str = ""  # the same for lists that hold the same lines under the same heading
    earlier: list[PastState] = field(default_factory=list)
    gone: date | None = None

    @property
    def first_seen(self) -> int:
        return self.earlier[0].seen if self.earlier else self.seen

    @property
    def commits(self) -> bool:
        return self.mention.role is Role.COMMITMENT

    @property
    def is_home(self) -> bool:
        return self.commits and self.place in HOMES

    @property
    def is_lasting(self) -> bool:
        """Whether it stands in a list that is kept up, rather than in the record of one day or in an archive."""
        mention = self.mention
        if self.place in HOMES:
            return not mention.dated
        return self.place is NoteKind.TOPIC and not in_archive(mention.path) and day_of_path(mention.path) is None

    @property
    def is_archived(self) -> bool:
        """Whether it stands in an archive. A day's note in an archive folder is still that day's note."""
        return in_archive(self.mention.path) and day_of_path(self.mention.path) is None

    @property
    def is_open(self) -> bool:
        return self.mention.mark is Mark.OPEN

    @property
    def is_news(self) -> bool:
        """Whether it tells of a chase or a delay, which neither opens nor closes anything."""
        return not self.commits and (self.is_open or self.mention.role is Role.CHASE)

    @property
    def hard_due(self) -> date | None:
        return None if self.mention.soft else self.mention.due

    @property
    def order(self) -> tuple[date, int, bool, str, int]:
        """A sort key that puts the oldest first."""
        day, seen = _order(self.day, self.seen, self.guessed and self.is_open)
        return day, seen, self.place not in HOMES, self.mention.path, self.mention.line


@dataclass(frozen=True, slots=True)
class Reopening:
    """The owner's word that nothing written so far has closed the item."""

    day: date
    lines: tuple[str, ...] = ()  # the closing lines of that very day, which their date cannot tell from later ones

    @classmethod
    def of(cls, day: date, traces: Iterable[Trace]) -> "Reopening":
        return cls(day, tuple(_line(trace) for trace in traces if not trace.is_open and trace.day >= day))

    def overrules(self, trace: Trace) -> bool:
        return not trace.is_open and (trace.day < self.day or _line(trace) in self.lines)


@dataclass(slots=True, eq=False)
class Thread:
    id: str
    traces: list[Trace]
    reopenings: list[Reopening] = field(default_factory=list)
    hints: list[Trace] = field(default_factory=list)  # lines that may have ended it; they can hint at other threads too

    def heeds(self, trace: Trace) -> bool:
        """Return False for a closing line that the owner has overruled."""
        return not any(reopening.overrules(trace) for reopening in self.reopenings)


def _line(trace: Trace) -> str:
    """Return a name for the line that stays the same when its note moves to another folder."""
    return f"{trace.mention.path.rpartition('/')[2]} {trace.mention.raw.strip()}"


def _order(day: date, seen: int, may_be_older: bool) -> tuple[date, int]:
    """Return a sort key that puts an open line of unknown age before the notes that may have dealt with it."""
    return day - timedelta(LINK_DAYS) if may_be_older else day, seen


def as_chase(mention: Mention) -> Mention:
    return replace(mention, role=Role.CHASE, mark=Mark.OPEN)


def subject(mention: Mention) -> str:
    """Return its text without its date, which may change while the commitment stays."""
    return mention.text.replace(mention.due_words, " ") if mention.due_words else mention.text
