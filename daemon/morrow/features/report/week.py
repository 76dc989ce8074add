"""What the last seven days decided and finished."""

from datetime import date, timedelta

from morrow.features.context import Context
from morrow.model import Item, Mark, Note, NoteKind, Status
from morrow.notes.records.decisions import read_decisions
from morrow.notes.records.trail import Entry, trail
from morrow.store.snapshot import Snapshot

_NOT_THE_OWNERS = (NoteKind.PROFILE, NoteKind.TRANSCRIPT, NoteKind.GENERATED)


def first_day(today: date) -> date:
    return today - timedelta(6)


def decided(ctx: Context, snapshot: Snapshot) -> list[Entry]:
    """Each once, however many notes tell of it."""
    today, order = snapshot.today, ctx.settings.date_order
    return trail(
        decision
        for path, note in sorted(snapshot.notes.items())
        if _may_be_news(note, today)
        for decision in read_decisions(
            path, ctx.workspace.text(path), vocabulary=ctx.vocabulary, today=today, date_order=order
        )
        if decision.day and first_day(today) <= decision.day <= today
    )


def finished(snapshot: Snapshot) -> list[Item]:
    done = (item for item in snapshot.items if item.status is Status.DONE and not item.routine)
    return [item for item in done if _closed(item) >= first_day(snapshot.today)]


def _may_be_news(note: Note, today: date) -> bool:
    return note.kind not in _NOT_THE_OWNERS and (note.day or note.changed or today) >= first_day(today)


def _closed(item: Item) -> date:
    """The day of the dated note that says so, else the day morrow saw it happen."""
    told = (mention.written for mention in item.mentions if mention.dated and mention.mark is Mark.DONE)
    return max(told, default=item.closed_on or date.min)
