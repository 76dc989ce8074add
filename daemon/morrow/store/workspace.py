"""A workspace on disk: which files are its notes, and what they hold."""

import errno
import os
import stat
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from morrow.errors import MorrowError
from morrow.model import NoteKind, Problem
from morrow.notes.paths import is_conflict_copy, kind_of_path, skips_folder
from morrow.store.note_file import MAX_NOTE_BYTES, NoteFile

DIGEST_NAME = "DIGEST.md"
MAX_ENTRIES = 250_000


class Listed(NamedTuple):
    kind: NoteKind
    stamp: str  # differs whenever the file does
    modified: float


@dataclass
class Listing:
    notes: dict[str, Listed] = field(default_factory=dict)
    folders: list[str] = field(default_factory=list)  # every folder that was looked into; the root is ""
    unknown: list[str] = field(default_factory=list)  # what could not be looked at: its notes may well be there
    problems: list[Problem] = field(default_factory=list)

    def may_hold(self, path: str) -> bool:
        """Whether a note that is not listed may be there all the same."""
        return any(not place or f"{path}/".startswith(f"{place}/") for place in self.unknown)


def stamp_of(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def unreadable(path: str, error: OSError) -> Problem:
    code = {errno.ELOOP: "symlink-loop", errno.EFBIG: "oversized"}.get(error.errno or 0, "unreadable")
    return Problem(code, path, None, f"cannot be read: {error.strerror or error}")


def _matches(path: str, patterns: Sequence[str]) -> bool:
    return any(fnmatch(path, pattern) or fnmatch(path, f"{pattern}/*") for pattern in patterns)


def _patterns(written: Sequence[str]) -> list[str]:
    """`*` crosses folders here, so `**/` only has to allow for no folder at all."""
    cleaned = [pattern.replace("\\", "/").removeprefix("./").strip("/") for pattern in written]
    return [*cleaned, *(pattern.replace("**/", "") for pattern in cleaned if "**/" in pattern)]


class Workspace:
    def __init__(self, root: Path, include: Sequence[str] = (), exclude: Sequence[str] = ()) -> None:
        self.root = root
        self._include = _patterns(include)
        self._exclude = _patterns(exclude)

    def require(self) -> None:
        if not self.root.is_dir():
            raise MorrowError(
                f"There is no workspace at {self.root}. Name one with -w DIR, or under `workspaces` in the settings."
            )

    def read(self, path: str) -> NoteFile:
        """Raises OSError, also for a note over the size limit."""
        with (self.root / path).open("rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_NOTE_BYTES:
                raise OSError(errno.EFBIG, f"it is over the limit of {MAX_NOTE_BYTES // 10**6} MB; split it")
            return NoteFile.decode(file.read())

    def text(self, path: str) -> str:
        """A note's text, or none if it is missing or unreadable, which a refresh reports."""
        try:
            return self.read(path).text if (self.root / path).is_file() else ""
        except OSError:
            return ""

    def kind_of(self, path: str) -> NoteKind | None:
        """None for a file that is not read."""
        if not path.lower().endswith((".md", ".markdown")) or path == DIGEST_NAME:
            return None
        if self._exclude and _matches(path, self._exclude):
            return None
        return kind_of_path(path) or (NoteKind.TOPIC if _matches(path, self._include) else None)

    def list_notes(self) -> Listing:
        """Look at every note's size and times. No note is opened."""
        self.require()
        listing = Listing()
        seen: set[tuple[int, int]] = set()
        folders, links = deque([""]), deque[str]()
        entries = 0
        # Links come last, so that a note with two names is known by its real one.
        while folders or links:
            path = (folders or links).popleft()
            if entries > MAX_ENTRIES:
                message = f"the workspace has over {MAX_ENTRIES:,} files, so the rest is not read; use `exclude`"
                listing.problems.append(Problem("too-many-files", path, None, message))
                listing.unknown += [path, *folders, *links]
                break
            for child, entry in self._visit(path, self.kind_of(path), seen, listing):
                entries += 1
                if entry.is_symlink():
                    links.append(child)
                elif entry.is_dir():
                    folders.append(child)
                elif kind := self.kind_of(child):
                    self._visit(child, kind, seen, listing)
        return listing

    def _visit(
        self, path: str, kind: NoteKind | None, seen: set[tuple[int, int]], listing: Listing
    ) -> list[tuple[str, os.DirEntry[str]]]:
        """Add a note to the listing, or return what a folder holds."""
        if not kind and not self._enters(path):
            return []
        place = f"{self.root}/{path}"
        try:
            status = os.stat(place)  # noqa: PTH116 - pathlib would double the time of a warm command
            if (status.st_dev, status.st_ino) in seen and status.st_ino:
                if (self.root / path).parent.resolve().is_relative_to(Path(place).resolve()):
                    raise OSError(errno.ELOOP, "it is a symlink loop, leading to a folder that holds it")
                return []
            seen.add((status.st_dev, status.st_ino))
            path.encode()
            if stat.S_ISDIR(status.st_mode):
                return self._children(path, listing)
            if kind:
                self._add(path, kind, status, listing)
        except UnicodeEncodeError:
            name = os.fsencode(path).decode(errors="replace")
            listing.problems.append(Problem("undecodable", name, None, "its name is not UTF-8; rename it"))
        except OSError as error:
            if error.errno != errno.ENOENT or (kind and Path(place).is_symlink()):
                listing.problems.append(unreadable(path or ".", error))
                listing.unknown.append(path)
        return []

    def _children(self, folder: str, listing: Listing) -> list[tuple[str, os.DirEntry[str]]]:
        with os.scandir(self.root / folder) as found:
            children = {f"{folder}/{entry.name}".lstrip("/"): entry for entry in found}
        is_clone = f"{folder}/.git" in children and folder.partition("/")[0].lower() != "memory"
        if is_clone and not self._leads_to_included(folder):
            return []
        listing.folders.append(folder)
        return sorted(children.items())

    def _add(self, path: str, kind: NoteKind, status: os.stat_result, listing: Listing) -> None:
        if not stat.S_ISREG(status.st_mode):
            raise OSError(errno.EINVAL, "it is not a regular file")
        if is_conflict_copy(path):
            message = "is a sync tool's conflict copy and is not read; merge it into its note, then remove it"
            listing.problems.append(Problem("conflict-copy", path, None, message))
        else:
            listing.notes[path] = Listed(kind, stamp_of(status), status.st_mtime)

    def _enters(self, folder: str) -> bool:
        if not folder:
            return True
        if _matches(folder, self._exclude):
            return False
        return not skips_folder(folder) or self._leads_to_included(folder)

    def _leads_to_included(self, folder: str) -> bool:
        names = folder.split("/")
        return any(
            all(fnmatch(name, part) for name, part in zip(names, pattern.split("/"), strict=False))
            for pattern in self._include
        )
