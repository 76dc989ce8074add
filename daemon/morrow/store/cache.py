"""The one cache, and the one way to tell that a stored result is out of date.

A result is good for as long as morrow's own files, the inputs that it was made from and the files that it names stay
as they are. So no version number has to be raised by hand. Hooks use this on every message: it imports nothing heavy.
"""

import hashlib
import os
import pickle
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar, cast

from morrow.files import replace_file
from morrow.platform import user_folder
from morrow.store.folders import cache_folder, cache_home

T = TypeVar("T")

PACKAGE = Path(__file__).parents[1]
_SETTLED_NS = 50_000_000  # file times are coarser than the clock


def installed_code() -> int:
    """Return a checksum of morrow's code and data as they are on disk now. Two copies of one version agree.

    Reading them all would slow every hook, so the checksum is kept for as long as their sizes and times stay.
    """
    files = sorted(_own_files(str(PACKAGE)))
    stamp, kept = f"{zlib.crc32(ascii(files).encode())}:".encode(), user_folder("cache") / "code"
    with suppress(OSError, ValueError):
        if (found := kept.read_bytes()).startswith(stamp):
            return int(found.removeprefix(stamp))
    checksum = 0
    for path, _, _ in files:
        checksum = zlib.crc32(Path(path).read_bytes(), checksum)
    with suppress(OSError):
        replace_file(cache_home() / kept.name, b"%s%d" % (stamp, checksum))
    return checksum


def _own_files(folder: str) -> Iterator[tuple[str, int, int]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith((".py", ".toml", ".sql")):
                status = entry.stat()
                yield entry.path, status.st_size, max(status.st_ctime_ns, status.st_mtime_ns)
            elif entry.name != "__pycache__" and entry.is_dir():
                yield from _own_files(entry.path)


running_code = cache(installed_code)


def code_has_changed() -> bool:
    """Return whether morrow was upgraded, moved or removed since this process first made a fingerprint."""
    try:
        return running_code() != installed_code()
    except OSError:  # its folder has gone
        return True


def fingerprint(*inputs: object) -> str:
    """Return a short text that changes whenever morrow or one of the inputs does.

    The inputs are compared by their `repr`, so sort a set first.
    """
    return hashlib.blake2b(ascii((running_code(), inputs)).encode(), digest_size=12).hexdigest()


class Cache(Generic[T]):
    """One value in a workspace's cache folder. Deleting or damaging its file loses nothing."""

    def __init__(self, root: Path, name: str, *inputs: object) -> None:
        """Make it before reading what the value comes from. `inputs` are all that it depends on besides files."""
        self._root, self._name, self._key = root, name, fingerprint(*inputs)
        self._opened = time.time_ns()

    def get(self, make: Callable[[], T], files: Iterable[str | Path] = ()) -> T:
        """Return the stored value, or make and store it."""
        if (value := self.load()) is None:
            self.save(value := make(), files)
        return value

    def load(self) -> T | None:
        """Return the stored value, or None if it is missing, damaged or out of date."""
        try:
            seal, _, data = self._path().read_bytes().partition(b"\n")
            if seal != self._seal(data):
                return None
            stamps, value = pickle.loads(data)  # the folder is private, and the seal shows that this code wrote it
            return cast("T", value) if stamps == self._stamps(stamps) else None
        except OSError:
            return None

    def save(self, value: T, files: Iterable[str | Path] = ()) -> None:
        """Store a value until one of the files or folders changes, appears or goes. They are relative to the root.

        Nothing is stored if one of them may have changed since the cache was made, or if the disk refuses.
        """
        with suppress(OSError):
            stamps = self._stamps(map(str, files))
            if all(stamp[0] < self._opened - _SETTLED_NS for stamp in stamps.values() if stamp):
                data = pickle.dumps((stamps, value))
                replace_file(self._path(), b"%s\n%s" % (self._seal(data), data))

    def _seal(self, data: bytes) -> bytes:
        return f"{self._key} {zlib.crc32(data):08x}".encode()

    def _path(self) -> Path:
        self._root.stat()  # a mistyped workspace gets no cache folder
        return cache_folder(self._root) / f"{self._name}.cache"

    def _stamps(self, files: Iterable[str]) -> dict[str, tuple[int, int] | None]:
        return {file: _stamp(os.path.join(self._root, file)) for file in files}  # noqa: PTH118 - there may be thousands


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)  # noqa: PTH116
    except (FileNotFoundError, NotADirectoryError):
        return None
    return max(status.st_ctime_ns, status.st_mtime_ns), status.st_size  # on Windows, ctime is the time of creation
