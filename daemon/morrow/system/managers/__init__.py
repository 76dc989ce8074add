"""The service managers that keep the daemon running."""

import sys

from morrow.system.managers.launchd import Launchd
from morrow.system.managers.manager import Manager
from morrow.system.managers.systemd import Systemd


def service_manager() -> Manager:
    return Launchd() if sys.platform == "darwin" else Systemd()
