"""A workspace as it stands at one moment: what a refresh returns and every plan starts from."""

from dataclasses import dataclass, field
from datetime import date, datetime

from morrow.model import MECHANICAL, Item, Language, Note, NoteKind, Problem
from morrow.wording import Wording


def by_age(note: Note) -> tuple[date, str]:
    """Return a sort key. The suffix is left out so that `1830-2.md` follows `1830.md`."""
    return note.day or date.min, note.path.rpartition("/")[2].removesuffix(".md")


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    now: datetime
    items: list[Item]  # most urgent first; the long stale and long closed only if everything was asked for
    vanished: list[Item]  # lately gone from the notes
    dismissed: list[Item] = field(default_factory=list)  # the owner said that these are not items
    stale_count: int  # whether or not they are among `items`
    notes: dict[str, Note]
    problems: list[Problem]
    language: Language
    traditional: bool = False  # Chinese is written in traditional characters
    wrapped_up: set[date]  # the days whose log the owner has closed
    recorded: bool  # False if it must leave no trace: `--now` chose another time, or another process is busy
    is_first_day: bool = False  # morrow first read this workspace today, so the owner has heard of nothing yet
    unsettled: bool = False  # a note seems to be in the middle of a save: look again soon

    @property
    def outdated(self) -> bool:
        """Whether it is an earlier snapshot, because another process kept this one from reading the notes."""
        return any(problem.code == "busy" for problem in self.problems)

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def say(self) -> Wording:
        return Wording(self.language, self.traditional)

    @property
    def live_items(self) -> list[Item]:
        return [item for item in self.items if item.status.is_live]

    def notes_of(self, kind: NoteKind) -> list[Note]:
        """Return the notes of one kind, oldest first, without those that are dated ahead."""
        today = self.today
        notes = (note for note in self.notes.values() if note.kind is kind and (note.day or today) <= today)
        return sorted(notes, key=by_age)

    @property
    def handoffs(self) -> list[Note]:
        """The handoffs that an agent wrote, oldest first."""
        return [note for note in self.notes_of(NoteKind.HANDOFF) if not note.path.endswith(MECHANICAL)]

    @property
    def latest_handoff(self) -> Note | None:
        """The agent's latest handoff, unless a mechanical one is of a later day and it has no step left open."""
        every = self.notes_of(NoteKind.HANDOFF)
        for own in self.handoffs[-1:]:
            if own.day == every[-1].day or self.steps_of(own):
                return own
        return every[-1] if every else None

    def steps_of(self, handoff: Note) -> list[Item]:
        """Return the open steps of a handoff, the most important first."""
        steps = [item for item in self.live_items if any(mention.path == handoff.path for mention in item.mentions)]
        return sorted(steps, key=lambda step: (step.home.priority is None, step.home.priority, step.home.line))

    @property
    def memory(self) -> Note | None:
        """The MEMORY.md that the agent loads."""
        return min(self.notes_of(NoteKind.MEMORY), key=lambda note: (note.path.count("/"), note.path), default=None)
