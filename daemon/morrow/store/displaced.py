"""Keeps a note that was replaced while others were writing to it, and carries their late lines over to the new one.

The old file stays under a hidden name beside the note. The state folder records which of its lines are accounted for.
"""

import json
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


class Displaced:
    """The displaced files of one workspace. Only the holder of the write lock changes them."""

    def __init__(self, state_folder: Path) -> None:
        self._folder = state_folder / "displaced"

    def __bool__(self) -> bool:
        return bool(self._records())

    def replace(self, note: Path, draft: Path, seen: bytes) -> bool:
        """Put the draft in the place of a note that held `seen`. Return False if its file system has no hard links."""
        record = self._folder / f"{time.time_ns()}.json"
        _save(record, note, _lines(seen))
        try:
            os.link(note, _old_file(record, note))
        except OSError:
            record.unlink()
            return False
        draft.replace(note)
        began = calm_since = time.monotonic()
        while time.monotonic() < min(calm_since + _CALM_SECONDS, began + _WATCH_SECONDS):
            time.sleep(_CALM_SECONDS / 2)
            if _carry_over(_late_lines(_old_file(record, note), _lines(seen)), note):
                calm_since = time.monotonic()
        return True

    def sweep(self) -> None:
        """Carry over the lines that have come since, and remove the old files that have long been still."""
        for newer, record in enumerate(reversed(self._records())):
            if abs(time.time() - record.stat().st_mtime) < _SETTLED_SECONDS:
                continue
            name, seen = json.loads(record.read_bytes())
            note = Path(name)
            old = _old_file(record, note)
            if late := _late_lines(old, seen):
                # A line counts as delivered only when a later look still finds it, since a stale save may erase it.
                _save(record, note, seen if _carry_over(late, note) else [*seen, *late])
            elif not old.exists() or time.time() - old.stat().st_mtime > (
                _KEPT_SECONDS if newer < _KEPT_FILES else _SETTLED_SECONDS
            ):
                old.unlink(missing_ok=True)
                record.unlink()

    def _records(self) -> list[Path]:
        return sorted(self._folder.glob("*.json"))


def _old_file(record: Path, note: Path) -> Path:
    return note.with_name(f".morrow-{record.stem}.old")


def _save(record: Path, note: Path, seen: list[str]) -> None:
    replace_file(record, json.dumps([str(note), seen]).encode())


def _lines(data: bytes | None) -> list[str]:
    return [line for line in NoteFile.decode(data or b"").text.splitlines() if line.strip()]


def _late_lines(old: Path, seen: list[str]) -> list[str]:
    known = set(seen)
    return [line for line in _lines(contents(old)) if line not in known]


def _carry_over(late: list[str], note: Path) -> bool:
    """Append the lines that the note lacks, which overwrites nobody's. Return whether there were any."""
    file = NoteFile.decode(contents(note) or b"")
    present = set(_lines(file.data))
    missing = [line for line in late if line not in present]
    if missing:
        end = "\r\n" if "\r\n" in file.text else "\n"
        gap = "" if file.text.endswith("\n") or not file.text else end
        with note.open("ab") as appending:
            appending.write(f"{gap}{end.join(missing)}{end}".encode(file.encoding))
    return bool(missing)
