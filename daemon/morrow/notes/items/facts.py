"""What has been read about one item so far, from its own line and from those that belong to it."""

from dataclasses import dataclass, field
from enum import IntEnum

from morrow.model import Kind, Mark, Span
from morrow.notes.dates import Period, When
from morrow.notes.items.phrase import Phrase
from morrow.notes.text.lexicon import Hit


class Certainty(IntEnum):
    """How plainly a date is given as a deadline. The plainest wins, and of equals the last."""

    PLACED = 1  # no cue: it stands in an item or its heading
    IMPLIED = 2  # by Friday, 周五前
    STATED = 3  # due Friday, 截止周五, a Due column


@dataclass(frozen=True, slots=True)
class Dated:
    phrase: Phrase
    when: When
    certainty: Certainty = Certainty.STATED

    @property
    def words(self) -> str:
        return self.phrase.raw[slice(*self.when.words)]


@dataclass(slots=True)
class Facts:
    kind: Kind | None = None
    mark: Mark = Mark.OPEN
    said_open: bool = False  # a status or clause says that it has yet to be done
    underway: bool = False
    who: str | None = None
    due: Dated | None = None
    since: Dated | None = None
    expected: bool = False  # `due` is when something should come
    review: bool = False  # `due` is when it is looked at again
    period: Period | None = None
    priority: int | None = None
    recurrence: str | None = None
    state_words: str = ""  # a status that says whom it waits for
    cited: int = 0  # where the last cue that was given as a reason stands
    reasons: list[str] = field(default_factory=list)
    spans: dict[str, Span] = field(default_factory=dict)

    def offer_due(self, due: Dated) -> None:
        if self.due is None or due.certainty >= self.due.certainty:
            self.due = due

    def cite(self, phrase: Phrase, cue: Hit) -> None:
        self.cited = cue.start
        self.reasons.append(f'it says "{phrase.raw[cue.start : cue.end]}"')

    def close(self, mark: Mark, reason: str) -> None:
        if self.mark is Mark.OPEN:
            self.mark = mark
            self.reasons.append(reason)
