"""When each job is due, and when the owner wants quiet.

Every time here is the owner's wall clock, without a zone. A job is due while the clock is inside one of its slots and
the ledger lacks that slot's key, so suspend, daylight saving, travel and restarts need no handling of their own.
"""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from morrow.settings import QuietHours, Settings

DAYTIME_ENDS = time(20)
GRACE = timedelta(hours=4)  # how late an evening prompt, or a digest set for after dark, is still of use
DAY = timedelta(days=1)


class Slot(NamedTuple):
    """The time within which one run of a job is of use."""

    job: str
    key: str
    start: datetime
    end: datetime


def wall(now: datetime) -> datetime:
    """Return the time as a clock on the wall shows it, without its zone."""
    return now.replace(tzinfo=None)


def end_of(day: date) -> datetime:
    return datetime.combine(day + DAY, time())


def slots_on(day: date, settings: Settings) -> list[Slot]:
    """Return the slots that start on this day."""
    schedule, slots = settings.schedule, []
    if schedule.morning is not None:
        start = datetime.combine(day, schedule.morning)
        end = max(datetime.combine(day, DAYTIME_ENDS), start + GRACE)
        slots.append(Slot("morning", f"morning:{day}", start, min(end, end_of(day))))
    if schedule.evening is not None and settings.working_days.includes(day):
        start = datetime.combine(day, schedule.evening)
        slots.append(Slot("evening", f"evening:{day}", start, min(start + GRACE, end_of(day))))
    if schedule.weekly and day.weekday() == schedule.weekly.weekday:
        start = datetime.combine(day, schedule.weekly.at)
        # It ends as the next one's day begins, so that no day has two.
        slots.append(Slot("weekly", f"weekly:{day:%G-W%V}", start, end_of(day + 6 * DAY)))
    return slots


def slots_ahead(now: datetime, settings: Settings) -> list[Slot]:
    """Return the slots that are open or yet to come, to the end of next week's same day, earliest first."""
    days = (now.date() + offset * DAY for offset in range(-6, 8))
    slots = (slot for day in days for slot in slots_on(day, settings) if slot.end > now)
    return sorted(slots, key=lambda slot: slot.start)


def quiet_span(moment: datetime, quiet: QuietHours | None) -> tuple[datetime, datetime] | None:
    """Return the start and end of the quiet hours that this moment is in."""
    if quiet is None:
        return None
    for day in (moment.date() - DAY, moment.date()):
        start = datetime.combine(day, quiet.start)
        end = datetime.combine(day + DAY if quiet.end < quiet.start else day, quiet.end)
        if start <= moment < end:
            return start, end
    return None


def first_free(moment: datetime, quiet: QuietHours | None, paused_until: datetime | None) -> datetime:
    """Return the first time from this moment on at which a notification may go out."""
    moment = max(moment, paused_until or moment)
    span = quiet_span(moment, quiet)
    return span[1] if span else moment
