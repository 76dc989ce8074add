"""Joins one workspace's jobs to file events and timers."""

import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from morrow.features.review.schedule import run_review
from morrow.service.footprint import CpuAllowance, read_elsewhere, release_memory
from morrow.service.live_settings import LiveSettings
from morrow.service.logs import log
from morrow.service.timers import Timers
from morrow.service.watcher import Watcher
from morrow.service.workspace_jobs import PassResult, WorkspaceJobs
from morrow.store.outbox import Button, Notice

DEBOUNCE_SECONDS = 0.3
STUCK_SECONDS = 600


class WorkspaceWorker:
    """Makes one pass at a time over a workspace: when a note is saved, at every tick, and when something is due."""

    def __init__(self, root: Path, live: LiveSettings, timers: Timers, may_work: Callable[[], bool]) -> None:
        self._jobs = WorkspaceJobs(root)
        self._live, self._timers, self._may_work = live, timers, may_work
        self._allowance = CpuAllowance()
        self._watcher = Watcher((".md", ".markdown"), partial(self.wake, DEBOUNCE_SECONDS))
        self._visiting = threading.Lock()
        self._visit_began: float | None = None
        self._stopped = False

    def wake(self, seconds: float = 0) -> None:
        """Look for changes soon, or later if reading them has lately been costly."""
        self._visit_within(max(seconds, self._allowance.rest()))

    @property
    def is_stuck(self) -> bool:
        return self._visiting.locked() and time.monotonic() - (self._visit_began or time.monotonic()) > STUCK_SECONDS

    def stop(self) -> None:
        self._stopped = True
        self._watcher.stop()

    def _visit_within(self, seconds: float) -> None:
        if not self._stopped:
            self._timers.within(seconds, str(self._jobs.root), self._visit, "visits")

    def _visit(self) -> None:
        with self._visiting:
            is_first, self._visit_began = self._visit_began is None, time.monotonic()
            if is_first and not self._stopped and not self._live.current.clock.pinned:
                read_elsewhere(self._jobs.root, self._live.config)
            if self._stopped or not self._may_work():
                return
            with self._allowance.spending(is_free=is_first):
                visit = self._jobs.visit(self._live.current)
                self._hand_out(visit)
                if self._watcher.follow(visit.folders or self._nearest_parent()):
                    self.wake(DEBOUNCE_SECONDS)
                if visit.scanned:
                    release_memory()
        if visit.return_in is not None:
            self._visit_within(visit.return_in)

    def _hand_out(self, visit: PassResult) -> None:
        for notice in visit.to_send:
            self._timers.run(partial(self._send, notice), "deliveries")
        if visit.warning:
            self._timers.run(partial(self._jobs.warn, visit.warning, self._live.current), "deliveries")
        if visit.review_is_due:
            self._timers.run(self._review, "reviews")

    def _nearest_parent(self) -> list[Path]:
        """Return the folder in which a vanished workspace will be seen to return."""
        return [folder for folder in self._jobs.root.parents if folder.is_dir()][:1]

    def _send(self, notice: Notice) -> None:
        self._jobs.send(notice, self._live.current, partial(self._press, notice))
        self._visit_within(DEBOUNCE_SECONDS)

    def _press(self, notice: Notice, button: Button) -> None:
        self._jobs.press(notice, button, self._live.current)
        self._visit_within(0)

    def _review(self) -> None:
        if self._stopped:
            return
        root, current = self._jobs.root, self._live.current
        if failure := run_review(root, current.settings, current.clock, self._live.config):
            log.warning("review_failed", workspace=str(root), error=failure)
        else:
            log.info("reviewed", workspace=str(root))
        self.wake()
