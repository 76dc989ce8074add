"""`morrow run`: one process for all workspaces, from its lock to its last log line."""

import os
import signal
import threading
from datetime import datetime
from functools import partial
from pathlib import Path

from morrow.features.setup.installation import require_something_to_serve, workspaces_to_serve
from morrow.platform import STOP_SIGNALS
from morrow.service.live_settings import LiveSettings
from morrow.service.logs import configure_logs, log
from morrow.service.timers import Timers
from morrow.service.watcher import Watcher
from morrow.service.workspace_worker import DEBOUNCE_SECONDS, WorkspaceWorker
from morrow.store.folders import state_home
from morrow.system.instance import Instance
from morrow.system.managers.systemd import tell_systemd, watchdog_seconds
from morrow.system.programs import end_programs

TICK_SECONDS = 30
CLOCK_CHECK_SECONDS = 2
FAREWELL_SECONDS = 3  # for a notification that is on its way at shutdown


def serve(named: Path | None, config: Path | None, start: datetime | None) -> None:
    """Run until a signal says stop."""
    configure_logs()
    live = LiveSettings(config, start)
    require_something_to_serve(named, live.situation.settings)
    stop = threading.Event()
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: stop.set())
    instance = Instance(state_home())
    with instance.held():
        log.info("started", pid=os.getpid())
        daemon = Daemon(named, live, instance)
        tell_systemd("READY=1")
        while not stop.wait(CLOCK_CHECK_SECONDS):
            daemon.timers.catch_up_with_clock()
        tell_systemd("STOPPING=1")
        daemon.stop()
        log.info("stopped")


class Daemon:
    def __init__(self, named: Path | None, live: LiveSettings, instance: Instance) -> None:
        self._named = named
        self._live = live
        self._instance = instance
        self._attendants: dict[Path, WorkspaceWorker] = {}
        self._ticking = threading.Lock()
        self._stopped = False
        self.timers = Timers()
        tick_soon = partial(self.timers.within, DEBOUNCE_SECONDS, "settings", self._tick)
        self._watcher = Watcher((live.path.name.lower(), live.path.resolve().name.lower()), tick_soon)
        self._tick()
        self.timers.every(min(TICK_SECONDS, (watchdog_seconds() or 3 * TICK_SECONDS) / 3), "tick", self._tick)

    def stop(self) -> None:
        with self._ticking:
            self._stopped = True
            self._watcher.stop()
            for attendant in self._attendants.values():
                attendant.stop()
        self.timers.stop(partial(end_programs, FAREWELL_SECONDS))

    def _tick(self) -> None:
        with self._ticking:
            if self._stopped:
                return
            self._watcher.follow([self._live.path.absolute().parent, self._live.path.resolve().parent])
            self._live.reload_if_changed()
            self._follow_workspaces()
            for attendant in self._attendants.values():
                attendant.wake()
            if not any(attendant.is_stuck for attendant in self._attendants.values()):
                tell_systemd("WATCHDOG=1")

    def _follow_workspaces(self) -> None:
        roots = workspaces_to_serve(self._named, self._live.situation.settings)
        if set(roots) == self._attendants.keys():
            return
        for root in self._attendants.keys() - set(roots):
            self._attendants.pop(root).stop()
        for root in set(roots) - self._attendants.keys():
            self._attendants[root] = WorkspaceWorker(root, self._live, self.timers)
        self._instance.publish(roots)
        log.info("serving", workspaces=[str(root) for root in roots])
