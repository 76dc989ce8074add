"""The foot of the digest: one line each on how the habit itself is doing."""

from collections.abc import Callable
from datetime import timedelta

from morrow.features.context import Context
from morrow.model import NoteKind
from morrow.store.snapshot import Snapshot

_HABIT_DAYS = 7  # after this long without a log, another missed day is no news


def _stale(_ctx: Context, snapshot: Snapshot) -> str | None:
    return snapshot.say("digest.stale", count=snapshot.stale_count) if snapshot.stale_count else None


def _daily_log(ctx: Context, snapshot: Snapshot) -> str | None:
    schedule, today, yesterday = ctx.settings.schedule, snapshot.today, snapshot.today - timedelta(1)
    if schedule.evening is None:
        return None
    if snapshot.now.time() >= schedule.evening:
        is_open = today.weekday() in schedule.working_days and today not in snapshot.wrapped_up
        return snapshot.say("digest.log_open") if is_open else None
    logged = snapshot.wrapped_up | {note.day for note in snapshot.notes_of(NoteKind.DAILY) if note.entries}
    has_habit = any(yesterday - timedelta(back) in logged for back in range(1, _HABIT_DAYS + 1))
    is_missed = yesterday.weekday() in schedule.working_days and yesterday not in logged
    return snapshot.say("digest.log_missed", day=yesterday) if has_habit and is_missed else None


# The most important first, since the last give way when room is short.
ASIDES: list[Callable[[Context, Snapshot], str | None]] = [_daily_log, _stale]
