"""The write lock of a workspace, which lets one of morrow's processes at a time change its notes or its history."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from morrow.errors import MorrowError

WAIT_SECONDS = 30


class BusyError(MorrowError):
    """Another process of morrow has held a lock for too long."""

    def __init__(self, folder: Path, seconds: float) -> None:
        self.holder = _holder(folder)
        super().__init__(
            f"Gave up after {seconds:g} s, because {self.holder} is busy with this workspace. "
            "Try again, or if that process is suspended, resume it (`fg`) or end it."
        )


@contextmanager
def write_lock(folder: Path, seconds: float | None = None) -> Iterator[None]:
    """Hold the lock of a state folder. A thread may take it again. Raises BusyError after `seconds`."""
    from filelock import FileLock, Timeout  # a command that only reads never needs it

    lock, card = FileLock(folder / "write.lock", mode=0o600, is_singleton=True), folder / "write.pid"
    is_outermost, seconds = not lock.is_locked, WAIT_SECONDS if seconds is None else seconds
    try:
        lock.acquire(timeout=seconds)
    except Timeout:
        raise BusyError(folder, seconds) from None
    try:
        if is_outermost:
            with suppress(OSError):  # it only serves a message
                card.write_text(str(os.getpid()), encoding="ascii")
        yield
    finally:
        if is_outermost:
            with suppress(OSError):
                card.unlink()
        lock.release()


def _holder(folder: Path) -> str:
    try:
        return f"morrow's process {int((folder / 'write.pid').read_bytes())}"
    except (OSError, ValueError):
        return "another process of morrow"
