"""The one place that asks what time it is."""

from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from typing import Protocol
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError


class Clock(Protocol):
    @property
    def pinned(self) -> bool:
        """Whether someone chose this time with `--now`, so that it may be earlier or later than the truth."""

    def now(self) -> datetime:
        """Return the owner's local time, with its zone."""


def owner_zone(name: str | None) -> tzinfo:
    """Return the configured zone, else the system's as it is at this moment: laptops travel."""
    if name:
        return ZoneInfo(name)
    import logging

    import tzlocal

    logging.getLogger("tzlocal").disabled = True  # it would tell of a stale /etc/timezone at every look at the clock
    try:
        return tzlocal.reload_localzone()
    except ZoneInfoNotFoundError:  # a rule such as TZ=CST-8, which only the C library reads
        return datetime.now().astimezone().tzinfo or UTC


@dataclass(frozen=True)
class SystemClock:
    timezone: str | None = None
    pinned = False

    def now(self) -> datetime:
        return datetime.now(owner_zone(self.timezone))


@dataclass(frozen=True)
class PinnedClock:
    moment: datetime
    pinned = True

    def now(self) -> datetime:
        return self.moment
