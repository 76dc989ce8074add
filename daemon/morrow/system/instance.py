"""One daemon per user. The lock is the kernel's, so it ends with its process however that ends."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from morrow.errors import MorrowError
from morrow.files import replace_file


class Running(NamedTuple):
    pid: int
    workspaces: list[str]


class Instance:
    def __init__(self, folder: Path) -> None:
        self._lock = FileLock(folder / "daemon.lock", mode=0o600)
        self._card = folder / "daemon.json"

    @contextmanager
    def held(self) -> Iterator[None]:
        try:
            self._lock.acquire(timeout=0.5)  # `running` holds it for an instant
        except Timeout:
            raise MorrowError(
                f"morrow is already running as process {self._read().pid}. Stop that one first; "
                "`morrow service status` tells whether it is the service."
            ) from None
        try:
            self.publish([])
            yield
        finally:
            self._lock.release()

    def publish(self, workspaces: Iterable[Path]) -> None:
        replace_file(self._card, json.dumps(Running(os.getpid(), [str(root) for root in workspaces])).encode())

    def running(self) -> Running | None:
        try:
            with self._lock.acquire(blocking=False):
                return None
        except Timeout:
            return self._read()

    def _read(self) -> Running:
        try:
            return Running(*json.loads(self._card.read_text(encoding="utf-8")))
        except (OSError, ValueError):  # it has only just started
            return Running(0, [])
