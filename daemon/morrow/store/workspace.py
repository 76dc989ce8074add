"""A workspace on disk: which files are its notes, and what they hold."""

import errno
import os
import re
import stat
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from fnmatch import fnmatch
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from morrow import masking
from morrow.errors import MorrowError
from morrow.model import NoteKind, Problem
from morrow.notes.paths import day_of_path, in_archive, is_conflict_copy, kind_in_vault, kind_of_path, skips_folder
from morrow.store.note_file import MAX_NOTE_BYTES, NoteFile
from morrow.store.secret_index import find_secret_values
from morrow.store.vault import VAULT_SETTINGS, Vault, linked_notes, read_vault
from morrow.translation import tr

DIGEST_NAME = "DIGEST.md"
MAX_NOTES = 20_000
MAX_ENTRIES = 250_000  # files and folders of any kind, after which the walk stops

_CODE_PROJECT = ("package.json", "pyproject.toml", "requirements.txt", "Cargo.toml", "go.mod", "pom.xml", "src")
_NAMES_SECRETS = re.compile(r"(?i)credential|secret|password|account|login|keys|密[码碼钥鑰]|[账帳][号號户戶]")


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
    unread: list[str] = field(default_factory=list, compare=False)  # the Markdown files that nothing marks as notes
    sources: list[str] = field(default_factory=list)  # the other files, present or not, that it or masking depends on

    def may_hold(self, path: str) -> bool:
        """Return whether a note that is not listed may be there all the same."""
        return any(not place or f"{path}/".startswith(f"{place}/") for place in self.unknown)


def stamp_of(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def unreadable(path: str, error: OSError) -> Problem:
    code = {errno.ELOOP: "symlink-loop", errno.EFBIG: "oversized"}.get(error.errno or 0, "unreadable")
    return Problem(code, path, None, f"cannot be read: {error.strerror or error}")


def _matches(path: str, patterns: Sequence[str]) -> bool:
    return any(fnmatch(path, pattern) or fnmatch(path, f"{pattern}/*") for pattern in patterns)


def _patterns(written: Sequence[str]) -> list[str]:
    """Return the settings' patterns for `fnmatch`, whose `*` crosses folders. `**/` may stand for no folder too."""
    cleaned = [pattern.replace("\\", "/").removeprefix("./").strip("/") for pattern in written]
    return [*cleaned, *(pattern.replace("**/", "") for pattern in cleaned if "**/" in pattern)]


def _leave_out_oldest(listing: Listing) -> None:
    """Keep the notes without a date in their path, and then the newest, up to the limit."""
    notes = listing.notes
    ranked = sorted(notes, key=lambda path: (day_of_path(path) or date.max, notes[path].kind is not NoteKind.TOPIC))
    for path in (oldest := ranked[:-MAX_NOTES]):
        del notes[path]
    listing.unknown += oldest
    message = f"the workspace has over {MAX_NOTES:,} notes, so {len(oldest):,} old ones are not read; use `exclude`"
    listing.problems.append(Problem("too-many-files", oldest[-1], None, message))


class Workspace:
    def __init__(self, root: Path, include: Sequence[str] = (), exclude: Sequence[str] = ()) -> None:
        self.root = root
        self._include = _patterns(include)
        self._exclude = _patterns(exclude)

    def require(self) -> None:
        if not self.root.is_dir():
            raise MorrowError(
                tr(
                    "There is no workspace at {root}. Name one with -w DIR, or under `workspaces` in the settings.",
                    root=self.root,
                )
            )

    def read(self, path: str) -> NoteFile:
        """Read a file. It raises OSError, also for a note over the size limit."""
        with (self.root / path).open("rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_NOTE_BYTES:
                raise OSError(errno.EFBIG, f"it is over the limit of {MAX_NOTE_BYTES // 10**6} MB; split it")
            return NoteFile.decode(file.read())

    def text(self, path: str) -> str:
        """Return a note's text. It is empty if the note is missing or unreadable, which a refresh reports."""
        try:
            return self.read(path).text if (self.root / path).is_file() else ""
        except OSError:
            return ""

    @cached_property
    def _vault(self) -> Vault | None:
        return read_vault(self.root, self.text)

    @cached_property
    def _linked(self) -> set[str]:
        return linked_notes(self.text("MEMORY.md") or self.text("memory.md"))

    @property
    def daily_pattern(self) -> str:
        """Return the pattern for the path of a daily note, for a workspace that has none yet."""
        folder = "memory/daily" if (self.root / "memory/daily").is_dir() else "memory"
        return (self._vault and self._vault.daily_pattern) or f"{folder}/{{YYYY}}-{{MM}}-{{DD}}.md"

    def kind_of(self, path: str) -> NoteKind | None:
        """Return the kind of note at a path, or None for a file that is not read."""
        if not self._may_be_note(path):
            return None
        if not self._vault:
            kind = kind_of_path(path) or (NoteKind.TOPIC if self._is_linked(path) else None)
        else:
            kind = None if self._is_left_out(path) else kind_in_vault(path, self._vault.daily_pattern)
        return kind or (NoteKind.TOPIC if _matches(path, self._include) else None)

    def why_unread(self, path: str) -> str:
        """Return the reason why a file is no note, with the remedy."""
        if not self._may_be_note(path):
            return tr(
                "{path} is not read: it is not Markdown, or is morrow's digest, or the setting `exclude` names it.",
                path=path,
            )
        if self._is_left_out(path) or skips_folder(path.rpartition("/")[0], in_vault=self._vault is not None):
            return tr(
                "{path} is not read: it is among templates or a tool's own files. To read it, add it to `include`.",
                path=path,
            )
        return tr(
            "{path} is not read: it is not where notes are kept. Add it to `include`, or link to it in MEMORY.md.",
            path=path,
        )

    def _may_be_note(self, path: str) -> bool:
        is_markdown = path.lower().endswith((".md", ".markdown")) and path != DIGEST_NAME
        return is_markdown and not (self._exclude and _matches(path, self._exclude))

    def _is_linked(self, path: str) -> bool:
        folder, _, name = path.lower().rpartition("/")
        is_named = path.lower() in self._linked or f"**/{name}" in self._linked
        return is_named and name != "readme.md" and not skips_folder(folder) and not in_archive(folder)

    def _is_left_out(self, path: str) -> bool:
        places = self._vault.left_out if self._vault else ()
        return any(path in (place, f"{place}.md") or path.startswith(f"{place}/") for place in places)

    def list_notes(self) -> Listing:
        """List the notes with their sizes and times, and tell masking where to find the values of their secrets."""
        self.require()
        for stale in ("_vault", "_linked"):
            self.__dict__.pop(stale, None)
        listing = self._walk()
        if len(listing.notes) > MAX_NOTES:
            _leave_out_oldest(listing)
        # A list of passwords is seldom kept where notes are.
        keepers = [path for path in listing.unread if "/" not in path or _NAMES_SECRETS.search(path)]
        listing.sources = [*VAULT_SETTINGS, *keepers]
        stamps = {path: listed.stamp for path, listed in listing.notes.items()}
        masking.KNOWN[str(self.root)] = cache(lambda: self._secret_values(stamps, keepers))
        return listing

    def _secret_values(self, stamps: dict[str, str], others: list[str]) -> list[str]:
        for path in others:
            with suppress(OSError):
                stamps[path] = stamp_of((self.root / path).stat())

        def text_of(path: str) -> tuple[str, bool]:
            with suppress(OSError):
                text = self.read(path).text if (self.root / path).is_file() else ""
                return text, stamp_of((self.root / path).stat()) == stamps[path]
            return "", False

        return find_secret_values(self.root, stamps, text_of)

    def _walk(self) -> Listing:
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
                elif self._may_be_note(child) and not self._is_left_out(child):
                    listing.unread.append(child)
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
        top, _, inner = folder.lower().partition("/")
        marks = (".git", *_CODE_PROJECT) if top == "projects" and inner else (".git",)
        is_code = top != "memory" and any(f"{folder}/{mark}" in children for mark in marks)
        if is_code and not self._leads_to_included(folder):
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
        is_skipped = skips_folder(folder, in_vault=self._vault is not None) or self._is_left_out(folder)
        return not is_skipped or self._leads_to_included(folder)

    def _leads_to_included(self, folder: str) -> bool:
        names = folder.split("/")
        return any(
            all(fnmatch(name, part) for name, part in zip(names, pattern.split("/"), strict=False))
            for pattern in self._include
        )
