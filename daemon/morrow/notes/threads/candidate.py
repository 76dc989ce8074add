"""What linking needs of a thread, kept up to date so that a long thread costs no more than a short one."""

from dataclasses import dataclass, field
from datetime import date

from morrow.model import NoteKind, Role
from morrow.notes.threads.thread import LINK_DAYS, TAKEN_UP_DAYS, Thread, Trace, subject

_WORDINGS_KEPT = 4


@dataclass(eq=False)
class Candidate:
    thread: Thread
    latest: Trace  # its latest commitment
    closed_on: date | None = None
    home: Trace | None = None
    due: date | None = None
    last_day: date = date.min
    lists: set[tuple[str, int]] = field(default_factory=set)
    wordings: dict[str, None] = field(default_factory=dict)

    def absorb(self, trace: Trace) -> None:
        mention = trace.mention
        self.last_day = max(self.last_day, trace.day, mention.due or trace.day)
        if trace.order >= self.latest.order and mention.role is not Role.CHASE:
            self.closed_on = None if trace.is_open else trace.day
        if not trace.commits:
            return
        if trace.order >= self.latest.order:
            self.latest, self.due = trace, trace.hard_due or self.due
        if trace.is_home:
            self.home = trace
        self.lists.add((mention.path, mention.list_line or mention.line))
        self.wordings[subject(mention)] = None
        if len(self.wordings) > _WORDINGS_KEPT:
            del self.wordings[list(self.wordings)[1]]

    @property
    def is_project(self) -> bool:
        return self.home is not None and is_project(self.home)

    def is_within_reach(self, trace: Trace) -> bool:
        # An archive holds what is over, and says nothing of what is still in the notes.
        if trace.is_archived and (self.home or self.latest.mention.path != trace.mention.path):
            return False
        apart = (trace.day - self.last_day).days
        if apart <= LINK_DAYS or self.closed_on:
            return apart <= LINK_DAYS
        never_ages = not self.latest.mention.dated or (self.home and not self.home.mention.dated)
        is_taken_up = trace.is_home and trace.is_open and trace.mention.text == self.latest.mention.text
        return bool(never_ages) or (is_taken_up and apart <= TAKEN_UP_DAYS)


def is_project(trace: Trace) -> bool:
    return trace.place is NoteKind.PROJECT and trace.mention.text not in trace.mention.raw
