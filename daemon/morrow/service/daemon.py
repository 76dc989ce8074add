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
from morrow.store.cache import code_has_changed, running_code
from morrow.store.folders import state_home
from morrow.system.instance import Instance
from morrow.system.managers.systemd import tell_systemd, watchdog_seconds
from morrow.system.programs import end_programs

TICK_SECONDS = 30
CLOCK_CHECK_SECONDS = 2
FAREWELL_SECONDS = 3  # for a notification that is on its way at shutdown
STOP_SECONDS = 8


def serve(named: Path | None, config: Path | None, start: datetime | None) -> int:
    """Run until told to stop, and return the exit status. Any but 0 makes the service manager start it again."""
    configure_logs()
    running_code()  # what later checks are compared with
    live = LiveSettings(config, start)
    require_something_to_serve(named, live.current.settings)
    stop = threading.Event()
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: stop.set())
    instance = Instance(state_home())
    with instance.held():
        log.info("started", pid=os.getpid())
        daemon = Daemon(named, live, instance)
        tell_systemd("READY=1")
        failure = None
        while not (failure or stop.wait(CLOCK_CHECK_SECONDS) or instance.is_asked_to_stop()):
            daemon.timers.catch_up_with_clock()
            if daemon.is_outdated:
                failure = "morrow was upgraded, moved or removed; this process has to be started again"
            elif not instance.keep():
                failure = "the state folder was deleted, and another daemon has started"
        if failure:
            log.error("stopping", error=failure)
        tell_systemd("STOPPING=1")
        status = int(bool(failure))
        stopping = threading.Thread(target=daemon.stop, daemon=True)
        stopping.start()
        stopping.join(STOP_SECONDS)
        log.info("stopped")
        if stopping.is_alive():
            os._exit(status)  # a thread waits for a lock or a disk. The journal makes it safe to end at any moment
        return status


class Daemon:
    """Keeps a worker for each workspace in the settings, and wakes them all at every tick."""

    def __init__(self, named: Path | None, live: LiveSettings, instance: Instance) -> None:
        self._named = named
        self._live = live
        self._instance = instance
        self._workers: dict[Path, WorkspaceWorker] = {}
        self._ticking = threading.Lock()
        self._stopped = False
        self.is_outdated = False
        self.timers = Timers()
        tick_soon = partial(self.timers.within, DEBOUNCE_SECONDS, "settings", self._tick)
        self._watcher = Watcher((live.path.name.lower(), live.path.resolve().name.lower()), tick_soon)
        self._tick()
        self.timers.every(min(TICK_SECONDS, (watchdog_seconds() or 3 * TICK_SECONDS) / 3), "tick", self._tick)

    def stop(self) -> None:
        with self._ticking:
            self._stopped = True
            self._watcher.stop()
            for worker in self._workers.values():
                worker.stop()
        self.timers.stop(partial(end_programs, FAREWELL_SECONDS))

    def _may_work(self) -> bool:
        """Return False once the code on disk is another. Going on would mix two versions, or fail to import."""
        self.is_outdated = self.is_outdated or code_has_changed()
        return not self.is_outdated

    def _tick(self) -> None:
        with self._ticking:
            if self._stopped or not self._may_work():
                return
            self._watcher.follow([self._live.path.absolute().parent, self._live.path.resolve().parent])
            self._live.reload_if_changed()
            self._follow_workspaces()
            for worker in self._workers.values():
                worker.wake()
            if not any(worker.is_stuck for worker in self._workers.values()):
                tell_systemd("WATCHDOG=1")

    def _follow_workspaces(self) -> None:
        roots = workspaces_to_serve(self._named, self._live.current.settings)
        if set(roots) == self._workers.keys():
            return
        for root in self._workers.keys() - set(roots):
            self._workers.pop(root).stop()
        for root in set(roots) - self._workers.keys():
            self._workers[root] = WorkspaceWorker(root, self._live, self.timers, self._may_work)
        self._instance.publish(roots)
        log.info("serving", workspaces=[str(root) for root in roots])
