"""Holds what has been read about one item so far, from its own line and from those that belong to it."""

from dataclasses import dataclass, field, replace
from enum import IntEnum

from morrow.model import Kind, Mark, Span
from morrow.notes.dates import Period, When
from morrow.notes.sentences.phrase import Phrase
from morrow.notes.text.lexicon import Hit


class Certainty(IntEnum):
    """Says how plainly a date is given as a deadline. The plainest wins, and of equals the last."""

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
        return self.phrase.quote(*self.when.words)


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

    @property
    def has_deadline(self) -> bool:
        return self.due is not None and self.due.certainty is Certainty.STATED

    def offer_due(self, due: Dated) -> None:
        """Take the date unless a plainer one is known. A day that one line gives twice keeps its time."""
        best, other = (due, self.due) if self.due is None or due.certainty >= self.due.certainty else (self.due, due)
        if other and not best.when.clock and other.phrase is best.phrase and other.words == best.words:
            best = replace(best, when=replace(best.when, clock=other.when.clock))
        self.due = best

    def cite(self, phrase: Phrase, cue: Hit) -> None:
        self.cited = cue.start
        self.reasons.append(f'it says "{phrase.quote(cue.start, cue.end)}"')

    def close(self, mark: Mark, reason: str) -> None:
        if self.mark is Mark.OPEN:
            self.mark = mark
            self.reasons.append(reason)
