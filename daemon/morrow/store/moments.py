"""When something last happened that a reader records, kept as the time of an empty file so that it needs no lock."""

import os
from contextlib import suppress
from pathlib import Path


def record_moment(folder: Path, name: str, timestamp: float) -> None:
    """Record a Unix time in a state folder. A disk that refuses does not stop the reader."""
    file = folder / name
    with suppress(OSError):
        if not file.exists():
            file.touch(mode=0o600)
        os.utime(file, (timestamp, timestamp))


def last_moment(folder: Path, name: str) -> int | None:
    """Return the recorded time, in whole seconds."""
    try:
        return int((folder / name).stat().st_mtime)
    except OSError:
        return None
