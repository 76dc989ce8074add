"""Pauses notifications, for all workspaces. The digest is still kept fresh."""

from datetime import datetime, time
from pathlib import Path

from morrow.clock import Clock
from morrow.errors import MorrowError
from morrow.features.editing.days import typed_when
from morrow.features.reminders.schedule import first_free, wall
from morrow.files import replace_file
from morrow.notes.text.vocabulary import load_vocabulary
from morrow.settings import Settings
from morrow.store.folders import state_home
from morrow.translation import tr


def _file() -> Path:
    return state_home() / "paused-until"


def pause(when: str, settings: Settings, clock: Clock) -> datetime:
    """Hold notifications until that day begins, or until that time on it."""
    now = wall(clock.now())
    vocabulary = load_vocabulary(settings.extra_words, settings.date_order, settings.working_days)
    parsed = typed_when(when, clock.now(), vocabulary)
    if not parsed:
        raise MorrowError(tr("Cannot read {when!r} as a date. Write it like 3d, mon or 2026-05-20.", when=when))
    until = datetime.combine(parsed[0], parsed[1] or time())
    if until <= now:
        raise MorrowError(
            tr(
                "{until:%Y-%m-%d %H:%M} has passed. Name the day on which notifications should start again.",
                until=until,
            )
        )
    replace_file(_file(), until.isoformat().encode())
    return until


def resume(clock: Clock) -> bool:
    """End a pause, and return whether one was on."""
    was_paused = paused_until(clock.now()) is not None
    _file().unlink(missing_ok=True)
    return was_paused


def paused_until(now: datetime) -> datetime | None:
    """Return when the present pause ends, or None if none is on."""
    try:
        until = wall(datetime.fromisoformat(_file().read_text(encoding="utf-8")))
    except (FileNotFoundError, ValueError):
        return None
    return until if until > wall(now) else None


def held_until(now: datetime, settings: Settings) -> datetime | None:
    """Return when the present pause or quiet hours end, by the wall clock."""
    free = first_free(wall(now), settings.schedule.quiet, paused_until(now))
    return free if free > wall(now) else None
