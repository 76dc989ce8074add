"""A note, held against other writers for the moment of an edit.

On Linux a write lease makes everyone else wait at `open`, so the note can be compared and written in place, and no
one's line is lost. Where there are no leases it is replaced atomically, and what was displaced is looked at afterwards.
"""

import errno
import fcntl
import os
import shutil
import signal
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PATIENCE_SECONDS = 5


class HeldFile:
    def __init__(self, path: Path, descriptor: int, *, leased: bool) -> None:
        self.path, self._descriptor, self._leased = path, descriptor, leased
        with os.fdopen(descriptor, "rb", closefd=False) as file:
            self.data = file.read()

    def write(self, data: bytes) -> None:
        if data != self.data:
            (self._write_in_place if self._leased else self._replace)(data)
            self.data = data

    def remove(self) -> None:
        """It is left empty if someone is already waiting to open it: their words would go with it."""
        self.write(b"")
        if (
            sys.platform != "linux"
            or not self._leased
            or fcntl.fcntl(self._descriptor, fcntl.F_GETLEASE) == fcntl.F_WRLCK
        ):
            self.path.unlink()

    def _write_in_place(self, data: bytes) -> None:
        old, descriptor = self.data, self._descriptor
        try:
            # Room first, so that a full disk shows before a byte has changed.
            if sys.platform == "linux" and len(data) > len(old):
                os.posix_fallocate(descriptor, len(old), len(data) - len(old))
            _write_all(descriptor, data)
        except OSError:
            _write_all(descriptor, old)
            raise

    def _replace(self, data: bytes) -> None:
        draft, displaced = (self.path.with_name(f".{self.path.name}.{end}") for end in ("new", "old"))
        try:
            for leftover in (draft, displaced):
                leftover.unlink(missing_ok=True)
            with draft.open("xb") as file:
                shutil.copymode(self.path, draft)
                _write_all(file.fileno(), data)
            try:
                os.link(self.path, displaced)
            except OSError:  # exFAT, and many network and cloud drives, have no hard links
                shutil.copyfile(self.path, displaced)
            draft.replace(self.path)
            if displaced.read_bytes() != self.data:
                displaced.rename(self.path.with_stem(f"{self.path.stem} (conflicted copy {time.time_ns()})"))
        finally:
            for leftover in (draft, displaced):
                leftover.unlink(missing_ok=True)


def _write_all(descriptor: int, data: bytes) -> None:
    done = 0
    while done < len(data):
        done += os.pwrite(descriptor, data[done:], done)
    os.ftruncate(descriptor, len(data))
    os.fsync(descriptor)


@contextmanager
def hold(path: Path) -> Iterator[HeldFile]:
    """Raises OSError, also if another program keeps the file open."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        descriptor = os.open(path, os.O_RDWR | os.O_NOFOLLOW | os.O_CLOEXEC)
        try:
            status = os.fstat(descriptor)
            if not status.st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):  # which binds root too
                raise OSError(errno.EACCES, "it is read-only", str(path))
            leased = _lease(descriptor)
            if leased is not None and os.path.samestat(status, path.stat()):
                yield HeldFile(path, descriptor, leased=leased)
                return
        finally:
            os.close(descriptor)
        time.sleep(0.002)
    raise OSError(errno.EBUSY, "another program keeps it open", str(path))


def _lease(descriptor: int) -> bool | None:
    """Whether there is a lease on it now. None if someone else has it open."""
    if sys.platform != "linux":
        return False
    try:
        fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGURG)  # the default, SIGIO, would end the process
        fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_WRLCK)
    except BlockingIOError:
        return None
    except OSError:  # another user's file, or a file system without leases
        return False
    return True
