"""The service managers that keep the daemon running."""

import sys

from morrow.platform import IS_WINDOWS
from morrow.system.managers.manager import Manager


def service_manager() -> Manager:
    """Return this system's manager. The others are not loaded, since the daemon imports this package too."""
    if IS_WINDOWS:
        from morrow.system.managers.task_scheduler import TaskScheduler

        return TaskScheduler()
    from morrow.system.managers.launchd import Launchd
    from morrow.system.managers.systemd import Systemd

    return Launchd() if sys.platform == "darwin" else Systemd()
