"""The settings as they change under a running daemon."""

import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from morrow.clock import Clock, SystemClock
from morrow.config_path import default_config_path
from morrow.errors import MorrowError
from morrow.service.logs import log
from morrow.service.workspace_jobs import RuntimeConfig
from morrow.settings import Settings, load_settings
from morrow.store.workspace import stamp_of
from morrow.system.routes import configured_routes


class RunningClock:
    """Starts at the time given with `--now`, and runs on."""

    pinned = True

    def __init__(self, start: datetime) -> None:
        self._start = start
        self._started = time.monotonic()

    def now(self) -> datetime:
        elapsed = timedelta(seconds=time.monotonic() - self._started)
        return (self._start.astimezone(UTC) + elapsed).astimezone(self._start.tzinfo)


class LiveSettings:
    def __init__(self, config: Path | None, start: datetime | None) -> None:
        """Load the settings. A broken file raises MorrowError, since at the start there are no old ones to keep."""
        self.config = config
        self.path = config or default_config_path()
        self._stamp = self._stamp_file()
        settings = load_settings(config)
        self._clock: Clock | None = RunningClock(start) if start else None
        self.current = self._runtime(settings)

    def reload_if_changed(self) -> None:
        if (stamp := self._stamp_file()) == self._stamp:
            return
        self._stamp = stamp
        try:
            self.current = self._runtime(load_settings(self.config))
        except MorrowError as error:
            log.error("settings_rejected", error=str(error))
            self.current = self._runtime(self.current.settings, f"the earlier settings stay in force. {error}")
        else:
            log.info("settings_reloaded")

    def _runtime(self, settings: Settings, error: str | None = None) -> RuntimeConfig:
        clock = self._clock or SystemClock(settings.timezone)
        return RuntimeConfig(settings, clock, configured_routes(settings.notify), error)

    def _stamp_file(self) -> str | None:
        try:
            return stamp_of(self.path.stat())
        except OSError:
            return None
