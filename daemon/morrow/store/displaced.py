"""Keeps a note that was replaced while others were writing to it, and carries their late lines over to the new one.

The old file stays under a hidden name beside the note. The state folder has the text of it that is accounted for.
"""

import os
import time
from pathlib import Path

from morrow.files import contents, replace_file
from morrow.store.note_file import NoteFile

_CALM_SECONDS = 0.02  # a write that was under way at the replacement has arrived by then
_WATCH_SECONDS = 0.5
_SETTLED_SECONDS = 2
_KEPT_SECONDS = 86400  # for a program that keeps the old file open
_KEPT_FILES = 3
_BUSY_NS = 60 * 10**9


class Displaced:
    """The displaced files of one workspace. Only the holder of the write lock changes them."""

    def __init__(self, state_folder: Path) -> None:
        self._folder = state_folder / "displaced"

    def __bool__(self) -> bool:
        return bool(self._records())

    def is_busy(self, note: Path) -> bool:
        """Return whether the note was replaced in the last minute. A pause of its writers means nothing then."""
        recent = (record for record in reversed(self._records()) if time.time_ns() - int(record.stem) < _BUSY_NS)
        return any(record.read_bytes().startswith(os.fsencode(note) + b"\0") for record in recent)

    def replace(self, note: Path, draft: Path, seen: bytes) -> bool:
        """Put the draft in the place of a note that held `seen`. Return False if its file system has no hard links."""
        record = self._folder / f"{time.time_ns()}.seen"
        _save(record, note, seen)
        try:
            os.link(note, _old_file(record, note))
        except OSError:
            record.unlink()
            return False
        draft.replace(note)
        began = calm_since = time.monotonic()
        while time.monotonic() < min(calm_since + _CALM_SECONDS, began + _WATCH_SECONDS):
            time.sleep(_CALM_SECONDS / 2)
            if _carry_over(_late_lines(_old_file(record, note).read_bytes(), seen), note):
                calm_since = time.monotonic()
        return True

    def sweep(self) -> None:
        """Carry over the lines that have come since, and remove the old files that have long been still."""
        for newer, record in enumerate(reversed(self._records())):
            if abs(time.time() - record.stat().st_mtime) < _SETTLED_SECONDS:
                continue
            name, _, seen = record.read_bytes().partition(b"\0")
            note = Path(os.fsdecode(name))
            old = _old_file(record, note)
            found = contents(old) or b""
            if late := _late_lines(found, seen):
                # A line counts as delivered only when a later look still finds it, since a stale save may erase it.
                _save(record, note, seen if _carry_over(late, note) else found)
            elif not old.exists() or time.time() - old.stat().st_mtime > (
                _KEPT_SECONDS if newer < _KEPT_FILES else _SETTLED_SECONDS
            ):
                old.unlink(missing_ok=True)
                record.unlink()

    def _records(self) -> list[Path]:
        return sorted(self._folder.glob("*.seen"))


def _old_file(record: Path, note: Path) -> Path:
    return note.with_name(f".morrow-{record.stem}.old")


def _save(record: Path, note: Path, seen: bytes) -> None:
    replace_file(record, os.fsencode(note) + b"\0" + seen)


def _lacking(lines: list[str], data: bytes) -> list[str]:
    present = set(NoteFile.decode(data).text.splitlines())
    return [line for line in lines if line not in present and line.strip()]


def _late_lines(found: bytes, seen: bytes) -> list[str]:
    return [] if found == seen else _lacking(NoteFile.decode(found).text.splitlines(), seen)


def _carry_over(late: list[str], note: Path) -> bool:
    """Append the lines that the note lacks, which overwrites nobody's. Return whether any were still lacking."""
    if not late:
        return False
    file = NoteFile.decode(contents(note) or b"")
    if not file.data and note.exists() and abs(time.time() - note.stat().st_mtime) < _SETTLED_SECONDS:
        return True  # someone is in the middle of saving it
    missing = _lacking(late, file.data)
    if missing:
        end = "\r\n" if "\r\n" in file.text else "\n"
        gap = "" if file.text.endswith("\n") or not file.text else end
        with note.open("ab") as appending:
            appending.write(f"{gap}{end.join(missing)}{end}".encode(file.encoding))
    return bool(missing)
