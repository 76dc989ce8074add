"""What the owner has answered, and whether a proposal is waiting. Every digest reads this, so it stays light."""

from dataclasses import dataclass
from datetime import date, timedelta

from morrow.features.context import Context
from morrow.notes.edits.change import ItemMark
from morrow.store.history import History
from morrow.store.snapshot import Snapshot

_FIRST_PERIOD = timedelta(14)
_LONGEST_PERIOD = timedelta(90)  # or the cost would grow for ever where nobody answers
_OVERLAP = timedelta(3)  # a day's note is often finished later
_RESTS = timedelta(6)
_PREPARED, _WORDINGS = "proposal", "proposal wordings"
_ALL, _SOME = "all", "some"


@dataclass(frozen=True)
class Answered:
    days: dict[str, list[date]]  # by key
    wordings: dict[str, str]  # by key
    unread_from: date

    def __contains__(self, key: str) -> bool:
        return key in self.days

    def lately(self, key: str, today: date) -> bool:
        """For questions that would never run out, and are put once a week."""
        return any(today - _RESTS < day <= today for day in self.days.get(key, ()))


def answered(ctx: Context, today: date) -> Answered:
    history, start = History(ctx.state), max(_unread_from(ctx, today), today - _LONGEST_PERIOD)
    return Answered(history.marks("answered"), ctx.state.recall(_WORDINGS) or {}, start)


def _unread_from(ctx: Context, today: date) -> date:
    marks = History(ctx.state).marks("consolidated")
    if ends := [day for day in marks.get(_ALL, ()) if day <= today]:
        return ends[-1] - _OVERLAP
    # Until a first proposal has been answered in full, its start holds: nothing slides out of reach unasked.
    prepared = ctx.state.recall(_PREPARED)
    starts = [*marks.get(_SOME, ()), *([date.fromisoformat(prepared["since"])] if prepared else [])]
    return min([*starts, today - _FIRST_PERIOD])


def progress_mark(is_complete: bool, unread_from: date, today: date) -> ItemMark:
    return ItemMark(_ALL, "consolidated", today) if is_complete else ItemMark(_SOME, "consolidated", unread_from)


def remember_wording(ctx: Context, key: str, wording: str) -> None:
    with ctx.state.transaction():
        done = History(ctx.state).marks("answered")
        kept = {other: text for other, text in (ctx.state.recall(_WORDINGS) or {}).items() if other not in done}
        ctx.state.remember(_WORDINGS, kept | {key: wording})


def remember_prepared(ctx: Context, since: date, today: date, changes: list[list[str]]) -> None:
    """`changes` holds the keys of each."""
    rounds = len(History(ctx.state).marks("consolidated").get(_ALL, ()))
    ctx.state.remember(_PREPARED, {"since": str(since), "day": str(today), "changes": changes, "rounds": rounds})


def forget_prepared(ctx: Context) -> None:
    """For when the notes have come to say it all by other means."""
    if prepared := ctx.state.recall(_PREPARED):
        ctx.state.remember(_PREPARED, prepared | {"changes": []})


def proposal_footer(ctx: Context, snapshot: Snapshot) -> str | None:
    """The digest's line while the weekly proposal is unanswered. An `undo` of the answer brings it back."""
    prepared = ctx.state.recall(_PREPARED)
    if not prepared or not prepared["changes"] or (day := date.fromisoformat(prepared["day"])) > snapshot.today:
        return None
    history = History(ctx.state)
    if len(history.marks("consolidated").get(_ALL, ())) > prepared["rounds"]:
        return None
    done = history.marks("answered")
    count = sum(any(key not in done for key in keys) for keys in prepared["changes"])
    return (
        snapshot.say("consolidation.aside", count=count, day=snapshot.say.day(day, snapshot.today)) if count else None
    )
