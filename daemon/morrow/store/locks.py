"""The write lock of a workspace, which lets one of morrow's processes at a time change its notes or its history."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from morrow.errors import MorrowError
from morrow.translation import tr

WAIT_SECONDS = 30


class BusyError(MorrowError):
    """Another process of morrow has held a lock for too long."""

    def __init__(self, folder: Path, seconds: float) -> None:
        pid = _holder(folder)
        self.holder = f"morrow's process {pid}" if pid else "another process of morrow"
        cause = tr(
            "Gave up after {seconds:g} s, because {holder} is busy with this workspace.",
            seconds=seconds,
            holder=tr("morrow's process {pid}", pid=pid) if pid else tr("another process of morrow"),
        )
        remedy = tr("Try again, or if that process is suspended, resume it (`fg`) or end it.")
        super().__init__(f"{cause} {remedy}")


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


def _holder(folder: Path) -> int | None:
    try:
        return int((folder / "write.pid").read_bytes())
    except (OSError, ValueError):
        return None
