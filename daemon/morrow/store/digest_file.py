"""DIGEST.md on disk. A marker on its last line tells morrow's file from anyone else's."""

import re
import secrets
import zlib
from dataclasses import dataclass
from datetime import date

from morrow.errors import MorrowError
from morrow.files import replace_file
from morrow.store.facts import Fact
from morrow.store.state import State
from morrow.store.workspace import DIGEST_NAME, Workspace
from morrow.translation import tr

_MARKER = re.compile(r"\n<!-- morrow:digest (?P<day>[\d-]{10}) (?P<writer>\w+) -->")
MARKER_CHARS = len("\n<!-- morrow:digest 2026-05-17 0a1b -->\n")


@dataclass(frozen=True)
class _LastDigest:
    writer: str  # names this machine in the marker
    text: str | None


_LAST = Fact("digest", _LastDigest)


def stored_digest(workspace: Workspace) -> str | None:
    """Return the text of DIGEST.md without its marker, if morrow wrote it."""
    text = workspace.text(DIGEST_NAME).replace("\r\n", "\n")
    marker = _MARKER.search(text)
    return text[: marker.start()] if marker else None


def save_digest(workspace: Workspace, state: State, text: str, today: date, *, insist: bool) -> bool:
    """Write DIGEST.md, and return whether it had to change. Someone's edits to it are kept in the state folder."""
    file, last = workspace.root / DIGEST_NAME, _LAST.get(state)
    if last and last.text == text == stored_digest(workspace) and not file.is_symlink():
        return False
    with state.transaction():
        found = workspace.text(DIGEST_NAME).replace("\r\n", "\n")
        marker = _MARKER.search(found)
        if file.is_symlink() or (not marker and file.exists() and file.stat().st_size):
            raise MorrowError(
                tr("{file} is not morrow's digest, so it is left alone. Rename it to get the digest.", file=file)
            )
        memory = _LAST.get(state) or _LastDigest(secrets.token_hex(2), None)
        _LAST.set(state, _LastDigest(memory.writer, text))
        if marker:
            # Two machines know different things (snoozes, history). Each speaks only when it has news of its own.
            theirs = marker["writer"] != memory.writer and marker["day"] >= today.isoformat()
            if found[: marker.start()] == text or (theirs and memory.text == text and not insist):
                return False
            is_edited = marker["writer"] == memory.writer and found[: marker.start()] != memory.text
            if is_edited or found[marker.end() :].strip():
                kept = state.folder / f"digest-edited-{today}-{zlib.crc32(found.encode()):08x}.md"
                kept.write_text(found, encoding="utf-8")
        _replace(workspace, f"{text}\n<!-- morrow:digest {today} {memory.writer} -->\n")
    return True


def _replace(workspace: Workspace, text: str) -> None:
    file = workspace.root / DIGEST_NAME
    try:
        # It repeats the notes, so whoever may not read them may not read it.
        replace_file(file, text.encode(), like=workspace.root / "MEMORY.md")
    except OSError as error:
        raise MorrowError(
            tr(
                "Cannot write {file}: {cause}. Check the folder's permissions and disk.",
                file=file,
                cause=error.strerror,
            )
        ) from error
