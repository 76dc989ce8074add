"""One daemon per user. The lock is the kernel's, so it ends with its process however that ends."""

import json
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from morrow.errors import MorrowError
from morrow.files import replace_file
from morrow.translation import tr


class Running(NamedTuple):
    pid: int
    workspaces: list[str]


class Instance:
    """The daemon's lock in the state folder, and a card beside it that says who holds it and what it serves."""

    def __init__(self, folder: Path) -> None:
        self._lock_file, self._card, self._stop = (folder / f"daemon.{end}" for end in ("lock", "json", "stop"))
        self._lock = FileLock(self._lock_file, mode=0o600)
        self._locked: os.stat_result | None = None
        self._workspaces: list[Path] = []

    @contextmanager
    def held(self) -> Iterator[None]:
        """Be the one daemon within this block. Raises MorrowError if there is another."""
        if not self._take():
            raise MorrowError(
                tr(
                    "morrow is already running as process {pid}. Stop that one first; "
                    "`morrow service status` tells whether it is the service.",
                    pid=self._read().pid,
                )
            )
        try:
            yield
        finally:
            self._lock.release()

    def keep(self) -> bool:
        """Take the lock anew if its file was deleted. Return False if another daemon was quicker."""
        with suppress(OSError):
            if self._locked and os.path.samestat(self._locked, self._lock_file.stat()):
                return True
        self._lock.release()
        with suppress(OSError):  # it is tried again in a moment
            return self._take()
        return True

    def publish(self, workspaces: Iterable[Path]) -> None:
        """Say on the card which workspaces this daemon serves. A full disk must not stop it."""
        self._workspaces = list(workspaces)
        with suppress(OSError):
            replace_file(self._card, json.dumps(Running(os.getpid(), list(map(str, self._workspaces)))).encode())

    def running(self) -> Running | None:
        """Return the daemon that is running, if there is one."""
        try:
            with self._lock.acquire(blocking=False):
                return None
        except Timeout:
            return self._read()

    def ask_to_stop(self, seconds: float) -> bool:
        """Ask the daemon to stop without a signal, which Windows lacks. Return whether it has stopped in time."""
        deadline = time.monotonic() + seconds
        while self.running() and time.monotonic() < deadline:
            self._stop.touch()
            time.sleep(0.2)
        self._stop.unlink(missing_ok=True)
        return self.running() is None

    def is_asked_to_stop(self) -> bool:
        return self._stop.exists()

    def _take(self) -> bool:
        self._lock_file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            self._lock.acquire(timeout=0.5)  # `running` holds it for an instant
        except Timeout:
            return False
        self._locked = self._lock_file.stat()
        self._stop.unlink(missing_ok=True)
        self.publish(self._workspaces)
        return True

    def _read(self) -> Running:
        try:
            return Running(*json.loads(self._card.read_text(encoding="utf-8")))
        except (OSError, ValueError):  # it has only just started
            return Running(0, [])
