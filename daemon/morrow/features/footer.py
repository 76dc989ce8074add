"""The foot of the digest: one line each on how the habit itself is doing."""

from collections.abc import Callable, Iterable
from datetime import timedelta

from morrow.features.consolidation.answer_state import proposal_footer
from morrow.features.context import Context
from morrow.features.lessons.footer import lesson_footer
from morrow.features.lint.footer import lint_footer
from morrow.features.warnings import is_taken_as_closed, taken_as_closed
from morrow.model import NoteKind, Role
from morrow.store.snapshot import Snapshot
from morrow.store.state import DamagedStateError

FooterLine = Callable[[Context, Snapshot], str | None]

_HABIT_DAYS = 7  # after this long without a log, another missed day is no news


def _stale(_ctx: Context, snapshot: Snapshot) -> str | None:
    return snapshot.say("digest.stale", count=snapshot.stale_count) if snapshot.stale_count else None


def _taken_as_closed(_ctx: Context, snapshot: Snapshot) -> str | None:
    """Name the dated items that a sentence has just closed, so that no deadline leaves the digest unannounced."""
    lately = (snapshot.today, snapshot.today - timedelta(1))
    items = [item for item in snapshot.items if is_taken_as_closed(item) and item.closed_on in lately]
    told = [item for item in items if item.hard_due and item.mentions[-1].role is Role.REPORT]
    return " ".join(taken_as_closed(item, snapshot) for item in told[:2]) or None


def _daily_log(ctx: Context, snapshot: Snapshot) -> str | None:
    schedule, today, yesterday = ctx.settings.schedule, snapshot.today, snapshot.today - timedelta(1)
    if schedule.evening is None:
        return None
    if snapshot.now.time() >= schedule.evening:
        is_open = ctx.settings.working_days.includes(today) and today not in snapshot.wrapped_up
        return snapshot.say("digest.log_open") if is_open else None
    logged = snapshot.wrapped_up | {note.day for note in snapshot.notes_of(NoteKind.DAILY) if note.entries}
    has_habit = any(yesterday - timedelta(back) in logged for back in range(1, _HABIT_DAYS + 1))
    is_missed = ctx.settings.working_days.includes(yesterday) and yesterday not in logged
    return snapshot.say("digest.log_missed", day=yesterday) if has_habit and is_missed else None


# The most important first, since the last give way when room is short.
WARNINGS: list[FooterLine] = [_taken_as_closed, lesson_footer]  # each has a line
UPKEEP: list[FooterLine] = [lint_footer, _daily_log, proposal_footer, _stale]  # these share one line


def lines_of(makers: Iterable[FooterLine], ctx: Context, snapshot: Snapshot) -> list[str]:
    """Return the lines that these functions give. In place of one that fails stands a line that says so."""
    lines = []
    for make in makers:
        try:
            lines.append(make(ctx, snapshot))
        except DamagedStateError:
            raise
        except Exception as error:  # noqa: BLE001 - a note that trips one of these must not silence the reminders
            lines.append(snapshot.say("digest.failed", part=make.__name__, error=type(error).__name__))
    return list(filter(None, lines))
