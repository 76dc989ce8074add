"""Joins one workspace's steward to file events and timers."""

import threading
import time
from functools import partial
from pathlib import Path

from morrow.service.footprint import read_first_elsewhere, release_memory
from morrow.service.live_settings import LiveSettings
from morrow.service.timers import Timers
from morrow.service.watcher import Watcher
from morrow.service.workspace_jobs import WorkspaceJobs
from morrow.store.outbox import Button, Notice

DEBOUNCE_SECONDS = 0.3
STUCK_SECONDS = 600


class WorkspaceWorker:
    def __init__(self, root: Path, live: LiveSettings, timers: Timers) -> None:
        self._steward = WorkspaceJobs(root)
        self._live = live
        self._timers = timers
        self._watcher = Watcher((".md", ".markdown"), partial(self.wake, DEBOUNCE_SECONDS))
        self._visiting = threading.Lock()
        self._visit_began = 0.0
        self._stopped = False

    def wake(self, seconds: float = 0) -> None:
        if not self._stopped:
            self._timers.within(seconds, str(self._steward.root), self._visit, "visits")

    @property
    def is_stuck(self) -> bool:
        return self._visiting.locked() and time.monotonic() - self._visit_began > STUCK_SECONDS

    def stop(self) -> None:
        self._stopped = True
        self._watcher.stop()

    def _visit(self) -> None:
        with self._visiting:
            self._visit_began = time.monotonic()
            if not self._stopped and not self._live.situation.clock.pinned:
                read_first_elsewhere(self._steward.root, self._live.config)
            if self._stopped:
                return
            visit = self._steward.visit(self._live.situation)
            for notice in visit.to_send:
                self._timers.deliver(partial(self._send, notice))
            if self._watcher.follow(visit.folders or self._nearest_parent()):
                self.wake(DEBOUNCE_SECONDS)
        if visit.scanned:
            release_memory()
        if visit.return_in is not None:
            self.wake(visit.return_in)

    def _nearest_parent(self) -> list[Path]:
        """Where a vanished workspace will be seen to return."""
        return [folder for folder in self._steward.root.parents if folder.is_dir()][:1]

    def _send(self, notice: Notice) -> None:
        self._steward.send(notice, self._live.situation, partial(self._press, notice))
        self.wake(DEBOUNCE_SECONDS)

    def _press(self, notice: Notice, button: Button) -> None:
        self._steward.press(notice, button, self._live.situation)
        self.wake()
