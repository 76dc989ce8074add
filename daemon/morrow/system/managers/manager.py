"""What the service managers have in common."""

import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from morrow.errors import MorrowError
from morrow.system.programs import ProgramError, run_program
from morrow.translation import tr

TIME_LIMIT_SECONDS = 120
_PASSED_ON = ("PATH", "TZ", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "WSL_DISTRO_NAME")
_AGENTS = (
    "OPENCLAW_HOME",
    "OPENCLAW_CONFIG_PATH",
    "OPENCLAW_STATE_DIR",
    "OPENCLAW_PROFILE",
    "OPENCLAW_WORKSPACE_DIR",
    "CLAUDE_CONFIG_DIR",
    "CODEX_HOME",
)


class Launch(NamedTuple):
    command: Sequence[str]
    environment: Mapping[str, str]


def morrow_command(*arguments: str) -> list[str]:
    """Return a command line for this very installation, whatever the PATH and the current folder hold."""
    return [sys.executable, "-P", "-m", "morrow", *arguments]


def daemon_launch(workspace: Path | None, config: Path | None) -> Launch:
    """Return how to start a daemon that sees the settings, state and programs that this command sees."""
    options = {"--workspace": workspace, "--config": config}
    words = [word for name, path in options.items() if path for word in (name, str(path.expanduser().absolute()))]
    names = [name for name in sorted(os.environ) if name in _PASSED_ON + _AGENTS or name.startswith("MORROW_")]
    return Launch(morrow_command(*words, "run"), {name: os.environ[name] for name in names})


class Manager(ABC):
    """Installs the daemon as a service of the user, and removes it."""

    path: Path  # the file that defines the service
    logs: str  # the command that shows its log

    @abstractmethod
    def render(self, launch: Launch) -> str: ...

    @abstractmethod
    def is_active(self) -> bool: ...

    @abstractmethod
    def _start(self) -> None:
        """Start it now and at every login. A running service starts again."""

    @abstractmethod
    def _stop(self) -> None: ...

    def advice(self) -> str | None:
        """Return what else the owner may have to do."""
        return None

    def install(self, launch: Launch) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.touch(mode=0o600)  # MORROW_ variables may hold tokens
        self.path.write_text(self.render(launch), encoding="utf-8")
        try:
            self._start()
        except ProgramError as error:
            raise MorrowError(
                tr(
                    "Wrote {path}, but {error}. See `{logs}`, or start `morrow run` by other means.",
                    path=self.path,
                    error=error,
                    logs=self.logs,
                )
            ) from None

    def uninstall(self) -> bool:
        """Remove the service, and return whether it was installed. State and settings stay."""
        if not self.path.exists():
            return False
        try:
            self._stop()
        except ProgramError as error:
            if self.is_active():
                raise MorrowError(
                    tr("The service is still running: {error}. See `{logs}`.", error=error, logs=self.logs)
                ) from None
        self.path.unlink(missing_ok=True)
        return True


def require(*command: str) -> None:
    """Run a command. Raises ProgramError if it fails."""
    finished = run_program(command, TIME_LIMIT_SECONDS)
    if finished.status:
        cause = finished.errors.strip().partition("\n")[0].rstrip(".")
        raise ProgramError(tr("`{command}` failed: {cause}", command=" ".join(command), cause=cause))


def answer(*command: str) -> str:
    """Return what a command prints, or nothing if it fails or is not there."""
    try:
        finished = run_program(command, TIME_LIMIT_SECONDS)
    except ProgramError:
        return ""
    return "" if finished.status else finished.output.strip()
