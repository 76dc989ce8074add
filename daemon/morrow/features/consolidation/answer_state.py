"""Keeps what the owner has answered, and whether a proposal is waiting. Every digest reads this, so it stays light."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from morrow.features.context import Context
from morrow.notes.edits.change import ItemMark
from morrow.store.facts import Fact
from morrow.store.history import History
from morrow.store.snapshot import Snapshot

_FIRST_PERIOD = timedelta(14)
_LONGEST_PERIOD = timedelta(90)  # or the cost would grow for ever where nobody answers
_OVERLAP = timedelta(3)  # a day's note is often finished later
_RESTS = timedelta(6)
_ALL, _SOME = "all", "some"


@dataclass(frozen=True)
class _Prepared:
    """The proposal that the weekly job made last."""

    since: date
    day: date
    changes: list[list[str]]  # the keys of each
    rounds: int  # how many proposals had been answered in full before it


_PREPARED = Fact("proposal", _Prepared)
_WORDINGS = Fact("proposal wordings", dict[str, str])


@dataclass(frozen=True)
class Answered:
    days: dict[str, list[date]]  # by key
    wordings: dict[str, str]  # by key
    unread_from: date

    def __contains__(self, key: str) -> bool:
        return key in self.days

    def lately(self, key: str, today: date) -> bool:
        """Return whether it was answered within the week. Questions that would never run out are put once a week."""
        return any(today - _RESTS < day <= today for day in self.days.get(key, ()))


def answered(ctx: Context, today: date) -> Answered:
    history, start = History(ctx.state), max(_unread_from(ctx, today), today - _LONGEST_PERIOD)
    return Answered(history.marks("answered"), _WORDINGS.get(ctx.state) or {}, start)


def _unread_from(ctx: Context, today: date) -> date:
    marks = History(ctx.state).marks("consolidated")
    if ends := [day for day in marks.get(_ALL, ()) if day <= today]:
        return ends[-1] - _OVERLAP
    # Until a first proposal has been answered in full, its start holds: nothing slides out of reach unasked.
    prepared = _PREPARED.get(ctx.state)
    starts = [*marks.get(_SOME, ()), *([prepared.since] if prepared else [])]
    return min([*starts, today - _FIRST_PERIOD])


def progress_mark(is_complete: bool, unread_from: date, today: date) -> ItemMark:
    return ItemMark(_ALL, "consolidated", today) if is_complete else ItemMark(_SOME, "consolidated", unread_from)


def remember_wording(ctx: Context, key: str, wording: str) -> None:
    with ctx.state.transaction():
        done = History(ctx.state).marks("answered")
        kept = {other: text for other, text in (_WORDINGS.get(ctx.state) or {}).items() if other not in done}
        _WORDINGS.set(ctx.state, kept | {key: wording})


def remember_prepared(ctx: Context, since: date, today: date, changes: list[list[str]]) -> None:
    """Store the weekly proposal for the digest. `changes` holds the keys of each change."""
    rounds = len(History(ctx.state).marks("consolidated").get(_ALL, ()))
    _PREPARED.set(ctx.state, _Prepared(since, today, changes, rounds))


def forget_prepared(ctx: Context) -> None:
    """Forget the weekly proposal, because the notes have come to say it all by other means."""
    if prepared := _PREPARED.get(ctx.state):
        _PREPARED.set(ctx.state, replace(prepared, changes=[]))


def proposal_footer(ctx: Context, snapshot: Snapshot) -> str | None:
    """Return the digest's line while the weekly proposal is unanswered. An `undo` of the answer brings it back."""
    prepared = _PREPARED.get(ctx.state)
    if not prepared or not prepared.changes or (day := prepared.day) > snapshot.today:
        return None
    history = History(ctx.state)
    if len(history.marks("consolidated").get(_ALL, ())) > prepared.rounds:
        return None
    done = history.marks("answered")
    count = sum(any(key not in done for key in keys) for keys in prepared.changes)
    return (
        snapshot.say("consolidation.aside", count=count, day=snapshot.say.day(day, snapshot.today)) if count else None
    )
