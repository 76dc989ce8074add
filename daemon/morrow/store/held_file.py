"""A note, held against other writers for the moment of an edit.

On Linux a write lease makes everyone else wait at `open`, and on Windows a share mode keeps them out. The note can
then be compared and written in place, and no one's line is lost. Elsewhere a note that has been still is also written
in place, which keeps its extended attributes and serves whoever has it open. One that is being written to is replaced,
and kept by `displaced`.
"""

import errno
import os
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from morrow import platform
from morrow.notes.edits.merging import ConflictError, rebase
from morrow.store.displaced import Displaced
from morrow.store.note_file import NoteFile

PATIENCE_SECONDS = 5
_STILL_SECONDS = 0.25


class HeldFile:
    """An open note, with the bytes that it had when it was opened or that were written to it since."""

    def __init__(self, path: Path, descriptor: int, displaced: Displaced, *, leased: bool) -> None:
        self.path, self._descriptor, self._displaced, self._leased = path, descriptor, displaced, leased
        with os.fdopen(descriptor, "rb", closefd=False) as file:
            self.data = file.read()

    def write(self, data: bytes) -> None:
        """Change the note from `self.data` to `data`. Without a lease it may raise ConflictError."""
        if data == self.data:
            return
        if self._leased:
            _write_in_place(self._descriptor, self.data, data)
        else:
            self._write_unleased(data)
        self.data = data

    def remove(self) -> None:
        """Remove the note. It is left empty if someone is waiting to open it, whose words would go with it."""
        self.write(b"")
        if not (platform.is_awaited(self._descriptor) if self._leased else self.path.stat().st_size):
            self.path.unlink()

    def _write_unleased(self, data: bytes) -> None:
        is_busy = self._displaced.is_busy(self.path) or not _comes_to_rest(self.path)
        if is_busy and self._replace(data):
            return
        with self.path.open("r+b", buffering=0) as file:
            found = file.read()
            _write_in_place(file.fileno(), found, self._on_top_of(found, data))

    def _replace(self, data: bytes) -> bool:
        draft = self.path.with_name(f".{self.path.name}.new")
        try:
            draft.unlink(missing_ok=True)
            with draft.open("xb", buffering=0) as file:
                shutil.copystat(self.path, draft)
                found = self.path.read_bytes()
                if not found.endswith(b"\n") and not _comes_to_rest(self.path):
                    raise ConflictError("")  # it was read in the middle of a save
                _write_bytes(file.fileno(), self._on_top_of(found, data))
                is_replaced = self._displaced.replace(self.path, draft, found)
                os.fsync(file.fileno())  # last, since others must not get ahead. The journal covers a crash before it
            return is_replaced
        finally:
            draft.unlink(missing_ok=True)

    def _on_top_of(self, found: bytes, data: bytes) -> bytes:
        """Return `data` with what others have changed since the note was opened."""
        if found == self.data:
            return data
        file = NoteFile.decode(found)
        if not file.is_whole:
            raise ConflictError("")
        return file.encode(rebase(NoteFile.decode(self.data).text, NoteFile.decode(data).text, file.text))


def _comes_to_rest(path: Path) -> bool:
    """Wait until a file has been still for a moment, and return False as soon as someone writes to it."""
    modified = path.stat().st_mtime
    while abs(time.time() - modified) < _STILL_SECONDS:
        time.sleep(0.002)
        if path.stat().st_mtime != modified:
            return False
    return True


def _write_in_place(descriptor: int, old: bytes, new: bytes) -> None:
    try:
        if len(new) > len(old):
            platform.reserve(descriptor, len(old), len(new) - len(old))
        _write_all(descriptor, new)
    except OSError:
        _write_all(descriptor, old)
        raise


def _write_bytes(descriptor: int, data: bytes) -> None:
    done = os.lseek(descriptor, 0, os.SEEK_SET)
    while done < len(data):
        done += os.write(descriptor, data[done:])


def _write_all(descriptor: int, data: bytes) -> None:
    _write_bytes(descriptor, data)
    os.ftruncate(descriptor, len(data))
    os.fsync(descriptor)


@contextmanager
def hold(path: Path, displaced: Displaced) -> Iterator[HeldFile]:
    """Open a note for an edit. Raises OSError, also if another program keeps the file open."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        if not path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):  # which binds root too
            raise OSError(errno.EACCES, "it is read-only", str(path))
        if opened := platform.open_exclusively(path):
            descriptor, leased = opened
            try:
                if os.path.samestat(os.fstat(descriptor), path.stat()):
                    yield HeldFile(path, descriptor, displaced, leased=leased)
                    return
            finally:
                os.close(descriptor)
        time.sleep(0.002)
    raise OSError(errno.EBUSY, "another program keeps it open", str(path))
