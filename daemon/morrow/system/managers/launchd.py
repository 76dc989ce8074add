"""A launchd agent, on macOS."""

import os
import plistlib
import time
from pathlib import Path

from morrow.system.managers.manager import Launch, Manager, answer, require
from morrow.system.programs import ProgramError
from morrow.translation import tr

LABEL = "morrow"
STOP_SECONDS = 75


class Launchd(Manager):
    logs = "tail ~/Library/Logs/morrow.log"

    def __init__(self) -> None:
        self.path = Path.home() / "Library" / "LaunchAgents" / f"{LABEL}.plist"
        self._domain = f"gui/{os.getuid()}"
        self._target = f"{self._domain}/{LABEL}"

    def render(self, launch: Launch) -> str:
        agent = {
            "Label": LABEL,
            "ProgramArguments": list(launch.command),
            "EnvironmentVariables": dict(launch.environment),
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            "ExitTimeOut": STOP_SECONDS,
            "StandardErrorPath": str(Path.home() / "Library" / "Logs" / "morrow.log"),
        }
        return plistlib.dumps(agent).decode()

    def is_active(self) -> bool:
        return "state = running" in answer("launchctl", "print", self._target)

    def _start(self) -> None:
        if not answer("launchctl", "print", self._domain):  # as over SSH, where `bootstrap` only says "125"
            raise ProgramError(tr("nobody is logged in at this Mac's screen, so it starts only at the next login"))
        if answer("launchctl", "print", self._target):
            self._stop()
        require("launchctl", "enable", self._target)
        require("launchctl", "bootstrap", self._domain, str(self.path))

    def _stop(self) -> None:
        require("launchctl", "bootout", self._target)
        # bootout may return before the agent is gone, and bootstrap fails until it is.
        deadline = time.monotonic() + STOP_SECONDS
        while answer("launchctl", "print", self._target) and time.monotonic() < deadline:
            time.sleep(0.2)
