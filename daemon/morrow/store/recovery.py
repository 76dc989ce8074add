"""Works out how to take back a change that a crash cut short, although others may have edited its files since.

It is pure. Either all the files roll back or none does, and in both cases every line is in some file.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from morrow.notes.edits.merging import ConflictError, rebase
from morrow.store.journal import Written
from morrow.store.note_file import NoteFile


class Recovery(NamedTuple):
    rolled_back: bool
    contents: dict[str, bytes]  # what each file is to hold
    to_copy: list[Written]  # the files whose old bytes have a line that is nowhere else, and need a copy


def plan_recovery(files: Sequence[Written], found: Mapping[str, bytes]) -> Recovery:
    """Return what to do with the files of an unfinished change, given the bytes that they hold now."""
    try:
        contents = {file.path: _without(file.before or b"", file.after or b"", found[file.path]) for file in files}
    except ConflictError:
        contents = None
    # Rolling back must not take away a line of the old notes, or one that someone has written since.
    old, added = _lines(file.before for file in files), _lines(file.after for file in files)
    intact = [found[file.path] for file in files if not _is_torn(file.before, file.after, found[file.path])]
    wanted = {line for line in _lines(intact) if line in old or line not in added}
    rolled_back = contents is not None and wanted <= _lines(contents.values()).keys()
    if contents is None or not rolled_back:
        contents = {file.path: _without_padding(file.after or b"", found[file.path]) for file in files}
    # A line that the change was to replace is not missed where the change stands.
    missing = (old.keys() if rolled_back else old.keys() & added.keys()) - _lines(contents.values()).keys()
    return Recovery(rolled_back, contents, [file for file in files if missing & _lines([file.before]).keys()])


def gains_first(before: bytes | None, after: bytes | None) -> int:
    """Return a sort key for writes, by which a moved line reaches its new file before it leaves the old one."""
    return (_lines([before]) - _lines([after])).total()


def _lines(contents: Iterable[bytes | None]) -> Counter[str]:
    texts = (NoteFile.decode(data or b"").text for data in contents)
    return Counter(bare for text in texts for line in text.splitlines() if (bare := line.strip(" \t\0")))


def _is_torn(before: bytes | None, after: bytes | None, found: bytes) -> bool:
    """Return whether a file starts with a mixture of its old and new bytes, as a write in place leaves it."""
    before, after = before or b"", after or b""
    size = max(len(before), len(after))
    old, new = before.ljust(size, b"\0"), after + before[len(after) :]
    return len(found) >= size and all(byte in pair for byte, *pair in zip(found, old, new, strict=False))


def _without_padding(after: bytes, found: bytes) -> bytes:
    """Return the bytes without the zeros that reserved room for a write. In UTF-16, zeros are part of the text."""
    return found if b"\0" in after else found.replace(b"\0", b"")


def _without(before: bytes, after: bytes, found: bytes) -> bytes:
    """Return what was `found` after a crash, less the write that was cut short. Raises ConflictError."""
    if _is_torn(before, after, found):
        return before + found[max(len(before), len(after)) :]
    found = _without_padding(after, found)
    old, new, now = (_lines([data]) for data in (before, after, found))
    if found.startswith(before) and before and not now & (new - old):
        return found
    # Its lines tell whether the write had begun, before someone edited the file.
    if not (now - old) & (new - old) and not (old - now) & (old - new):
        return found
    file = NoteFile.decode(found)
    if not file.is_whole:
        raise ConflictError("")
    return file.encode(rebase(NoteFile.decode(after).text, NoteFile.decode(before).text, file.text))
