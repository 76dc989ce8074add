"""The words every layer shares: notes, mentions, items and problems."""

from dataclasses import dataclass, field
from datetime import date, time
from enum import StrEnum
from typing import Literal, NamedTuple

Language = Literal["en", "zh"]
MECHANICAL = "-auto.md"  # ends the name of a handoff that morrow wrote for want of the agent's


class NoteKind(StrEnum):
    MEMORY = "memory"
    DAILY = "daily"
    TOPIC = "topic"  # a note on one subject, dated or not
    TASKS = "tasks"
    PROJECT = "project"
    HANDOFF = "handoff"
    LESSONS = "lessons"
    PROFILE = "profile"  # SOUL.md, USER.md, AGENTS.md and their like
    TRANSCRIPT = "transcript"
    GENERATED = "generated"  # a script's report, a news digest, an agent's dreams


class Kind(StrEnum):
    TODO = "todo"
    WAITING = "waiting"
    WATCH = "watch"


class Mark(StrEnum):
    """What a line says about its own state."""

    OPEN = "open"
    DONE = "done"
    DROPPED = "dropped"


class Role(StrEnum):
    """What a line can do to an item."""

    COMMITMENT = "commitment"  # states one, open or closed
    REPORT = "report"  # tells that something was finished or given up: closes an item, never makes one
    CHASE = "chase"  # tells that someone was chased: restarts a wait, never makes one


class Nature(StrEnum):
    """What sort of thing a line tells of, which decides when and where the digest says it."""

    TASK = "task"
    EVENT = "event"  # a meeting or a trip: it passes, and is never late
    NEEDS_OWNER = "needs-owner"  # only the owner can approve, log in, supply or decide it
    BROKEN = "broken"  # something does not work


class Status(StrEnum):
    """In order of urgency."""

    OVERDUE = "overdue"
    TODAY = "today"
    SOON = "soon"
    OPEN = "open"
    SNOOZED = "snoozed"
    STALE = "stale"
    DONE = "done"
    DROPPED = "dropped"

    @property
    def is_live(self) -> bool:
        """Whether the plain agenda lists it."""
        return self in (Status.OVERDUE, Status.TODAY, Status.SOON, Status.OPEN)

    @property
    def is_closed(self) -> bool:
        return self in (Status.DONE, Status.DROPPED)


class Span(NamedTuple):
    """Where a field stands in a note's text: its line (from 1) and character columns (from 0, end exclusive)."""

    line: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Problem:
    """Something morrow could not read or do, or a finding of lint."""

    code: str
    path: str | None
    line: int | None
    message: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Mention:
    """One place where a note speaks of a commitment."""

    path: str
    line: int
    raw: str  # the whole line as written, without its line end
    text: str  # what it is about, as a person would say it: no bullet, markup, marks or fields
    written: date  # the anchor that its relative dates were resolved against
    role: Role = Role.COMMITMENT
    kind: Kind = Kind.TODO
    mark: Mark = Mark.OPEN
    who: str | None = None
    since: date | None = None  # only when the note states it
    due: date | None = None
    due_time: time | None = None
    due_words: str = ""  # the date as it was written, such as "明天" or "Mar 18"
    soft: bool = False  # due only because it stands under a "follow up tomorrow" heading
    dated: bool = False  # in a dated note or under a dated heading, outside Tracking: it can go stale
    section: tuple[str, ...] = ()  # the headings and labels above it, outermost first
    list_line: int = 0  # where its list or table starts: mentions that share it are siblings
    priority: int | None = None  # 0 is the highest
    recurrence: str | None = None  # the rule as written, such as "every week"
    boxed: bool = False  # it has a checkbox, or another tool's task keyword
    title: str = ""  # its subject and its ask, for a reader who has not seen the note; empty if `text` will do
    matter: str = ""  # names the subject that it shares with the other steps and fields of one matter in its note
    nature: Nature = Nature.TASK
    weight: int = 1  # 0 is the agent's housekeeping, 1 ordinary work, and 2 what the owner would be sorry to miss
    sureness: int = 0  # from -2 to 2: how likely its place in the note makes it that it was still open at the day's end
    reasons: tuple[str, ...] = ()  # why it was read so, in English, for `morrow show`
    spans: dict[str, Span] = field(default_factory=dict)  # where each field stands, for edits

    @property
    def is_dated_box(self) -> bool:
        """Whether it is a checkbox with a date of its own. One from a heading, or a mere "tomorrow", does not count."""
        if not self.boxed or self.due is None or self.soft or self.spans.get("due", (self.line,))[0] < self.line:
            return False
        return (self.due - self.written).days > 1 or any(map(str.isdigit, self.due_words))


@dataclass(frozen=True, slots=True)
class Handoff:
    task: str
    progress: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Note:
    """What a note is, apart from its mentions."""

    path: str
    kind: NoteKind
    day: date | None = None  # the date in its name
    language: Language | None = None  # None when it has too few words to tell
    traditional: bool = False  # its Chinese is in traditional characters
    changed: date | None = None  # the day of its last save
    chars: int = 0
    entries: int = 0  # lines that say something: no headings, placeholders or lines of morrow's own
    handoff: Handoff | None = None
    problems: tuple[Problem, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    """What reviews say of an item. A field is None or empty where they leave it to the rules."""

    title: str = ""
    weight: int | None = None  # 0 also for what is no matter at all
    nature: Nature | None = None
    same_as: str | None = None  # the id of another item that is the same matter
    ended: bool = False
    last_word: date | None = None  # the day of the latest note in which a review saw it alive
    news: str = ""  # of a kept item, whose words and day no review may change: the cited line of `last_word`
    found_by_review: bool = False  # the rules see no item in its lines, so the state records what is done to it
    grounds: tuple[str, ...] = ()  # the cited lines that the verdicts rest on, for `morrow show`


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """One commitment, wherever and however often it is written, as it stands today."""

    id: str
    kind: Kind
    status: Status
    text: str
    who: str | None
    since: date | None
    due: date | None
    due_time: time | None
    soft: bool
    home: Mention  # where `path` and `line` point
    dated_by: Mention | None  # the mention that gives `due`
    mentions: tuple[Mention, ...]  # the latest dozen, oldest first
    last_mentioned: date
    on_owner: bool = False  # `who` is the owner: the agent wrote that it waits
    ages: bool = False  # found only in dated places, so it goes stale
    postponed: int = 0
    chases: tuple[date, ...] = ()
    routine: bool = False  # a script or habit repeats it: never notified, postponed or promoted
    snoozed_until: date | None = None
    # When morrow saw it appear, get another date, and close. None for what happened before it first looked.
    added_on: date | None = None
    moved_on: date | None = None
    closed_on: date | None = None
    vanished_on: date | None = None  # its last line went from the notes with no closing mark
    seems_done: Mention | None = None  # a later line that may have ended it, where morrow is unsure
    # These three are laid over the stored item at each refresh.
    kept_by_owner: bool = False  # by `morrow keep`
    dismissed: bool = False  # by `morrow dismiss`
    verdict: Verdict | None = None

    @property
    def is_kept(self) -> bool:
        """Whether someone put it on a list on purpose, so that no guess may hide it."""
        has_dated_box = any(mention.is_dated_box and mention.weight for mention in self.mentions)
        return self.kept_by_owner or not self.ages or has_dated_box

    @property
    def seems_ended(self) -> bool:
        """Whether a later line may have ended it, by the rules or by a review."""
        return self.seems_done is not None or (self.verdict is not None and self.verdict.ended)

    @property
    def hard_due(self) -> date | None:
        """Its day, unless only a heading such as "Tomorrow" gives it one."""
        return None if self.soft else self.due

    @property
    def title(self) -> str:
        """Words for it that can be understood without the note."""
        return (self.verdict and self.verdict.title) or self.home.title or self.text

    @property
    def nature(self) -> Nature:
        return (self.verdict and self.verdict.nature) or (Nature.NEEDS_OWNER if self.on_owner else self.home.nature)

    @property
    def weight(self) -> int:
        if self.verdict and self.verdict.weight is not None:
            return self.verdict.weight
        return max(mention.weight for mention in (self.home, *self.mentions))
