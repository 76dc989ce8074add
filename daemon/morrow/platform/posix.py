"""Linux and macOS."""

from __future__ import annotations

import fcntl
import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    import subprocess
    from collections.abc import Callable, Mapping, Sequence
    from typing import IO

STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)
_LATE_WORK_SECONDS = 300


def user_language() -> str:
    """Return a name such as `zh-Hant` where no variable tells the language, as on macOS outside a terminal."""
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError, LookupError):
            preferences = plistlib.loads((Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes())
            return str(preferences["AppleLanguages"][0])
    return ""


def user_folder(kind: Literal["config", "state", "cache"]) -> Path:
    """Return the folder for the settings, the state or the caches. An `XDG_*_HOME` variable moves it."""
    import platformdirs

    folder: Path = getattr(platformdirs, f"user_{kind}_path")("morrow")
    return folder


def true_path(folder: Path) -> Path:
    """Return a resolved folder as the disk spells it. macOS also accepts it in another letter case or Unicode form."""
    if sys.platform == "darwin":
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                return Path(os.fsdecode(fcntl.fcntl(descriptor, fcntl.F_GETPATH, bytes(1024)).partition(b"\0")[0]))
            finally:
                os.close(descriptor)
    return folder


def open_exclusively(path: Path) -> tuple[int, bool] | None:
    """Open a file to edit it. Return its descriptor and whether others are kept out, or None if one has it open."""
    descriptor = os.open(path, os.O_RDWR | os.O_NOFOLLOW)
    if sys.platform != "linux":
        return descriptor, False
    try:
        fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGURG)  # the default, SIGIO, would end the process
        fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_WRLCK)
    except BlockingIOError:
        os.close(descriptor)
        return None
    except OSError:  # another user's file, or a file system without leases
        return descriptor, False
    return descriptor, True


def is_awaited(descriptor: int) -> bool:
    """Return whether another program is waiting to open a file that is held exclusively."""
    return sys.platform == "linux" and fcntl.fcntl(descriptor, fcntl.F_GETLEASE) != fcntl.F_WRLCK


def reserve(descriptor: int, size: int, more: int) -> None:
    """Make a file longer, so that a full disk shows before any of its bytes has changed."""
    if sys.platform == "linux":
        os.posix_fallocate(descriptor, size, more)


def rename_over(source: Path, target: Path) -> None:
    """Move a file into the place of another, in one step."""
    source.replace(target)


def start_program(
    arguments: Sequence[str], environment: Mapping[str, str] | None, streams: Sequence[IO[bytes]]
) -> subprocess.Popen[bytes]:
    """Start a program without a shell, on these three streams, so that `kill_program` reaches its children too."""
    import subprocess

    stdin, stdout, stderr = streams
    return subprocess.Popen(
        arguments, stdin=stdin, stdout=stdout, stderr=stderr, env=environment, start_new_session=True
    )


def kill_program(process: subprocess.Popen[bytes]) -> None:
    """End a running program and its children."""
    with suppress(ProcessLookupError, PermissionError):  # macOS refuses to signal a group that is already dying
        os.killpg(process.pid, signal.SIGKILL)


def run_in_time(work: Callable[[], str], seconds: float, given: str) -> str | None:
    """Return what `work` returns, or None if it fails or is late. Late work goes on after this process has ended.

    `given` is what this command read from its standard input, for a system that has to start the command again.
    """
    import select

    reading, writing = os.pipe()
    if os.fork() == 0:
        try:
            os.close(reading)
            _detach()
            with os.fdopen(writing, "wb") as pipe:
                pipe.write(work().encode() + b"\0")
        finally:
            os._exit(0)
    os.close(writing)
    deadline, received = time.monotonic() + seconds, b""
    with os.fdopen(reading, "rb", buffering=0) as answer:
        while select.select([answer], [], [], max(0, deadline - time.monotonic()))[0] and (chunk := answer.read(65536)):
            received += chunk
    return received[:-1].decode() if received.endswith(b"\0") else None


def _detach() -> None:
    """Let go of the terminal and the streams, since a caller waits for every process that holds its pipes."""
    os.setsid()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    signal.alarm(_LATE_WORK_SECONDS)


def prepare_streams() -> None:
    """Do nothing, since the streams already follow the locale."""


def trim_memory() -> None:
    """Give freed memory back to the system, where the C library can."""
    import ctypes

    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):  # glibc only
        trim(0)
