"""Reads a note that someone may be saving at this very moment.

These are ages of files, so they go by the machine's real time and not by morrow's clock.
"""

import time
from typing import NamedTuple

from morrow.store.note_file import NoteFile
from morrow.store.workspace import Workspace, stamp_of

_PAUSE_SECONDS = 0.15  # a shorter note has to stand still this long before it is believed
_ATTEMPTS = 4
_TORN_SECONDS = 30  # and this long, if it is empty or breaks off in mid-line
_TICK_SECONDS = 0.02  # two saves within one tick of the file system's clock can leave the same stamp


class Settled(NamedTuple):
    file: NoteFile
    stamp: str | None  # None if it cannot vouch for the content


def read_settled(workspace: Workspace, path: str, previous: str | None) -> Settled | None:
    """Read a note once it stands still. Return None if it looks half-written beside its `previous` text.

    Raises OSError.
    """
    place = workspace.root / path
    for _ in range(_ATTEMPTS):
        status = place.stat()
        file = workspace.read(path)
        age = abs(time.time() - status.st_mtime)
        shrunk = previous is not None and len(file.text) < len(previous)
        if stamp_of(place.stat()) != stamp_of(status) or (shrunk and age < _PAUSE_SECONDS):
            time.sleep(_PAUSE_SECONDS)
        elif previous and shrunk and age < _TORN_SECONDS and _breaks_off(file.text, previous):
            return None
        else:
            return Settled(file, stamp_of(status) if age > _TICK_SECONDS else None)
    return None


def _breaks_off(text: str, previous: str) -> bool:
    text = text.removesuffix("\ufffd")
    if not previous.startswith(text) or text.endswith(("\n", "\r")):
        return False
    return not text or (previous.endswith(("\n", "\r")) and previous[len(text)] not in "\r\n")
