"""Reads the notes that changed since the last refresh. A torn or failed read keeps the last good one."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cache, cached_property
from typing import NamedTuple

from morrow.features.context import Context
from morrow.features.refresh.freshness import compare, new_reader
from morrow.model import Note, NoteKind, Problem
from morrow.notes.paths import day_of_path
from morrow.notes.reader import last_updated, read_note
from morrow.notes.text.similarity import Gists
from morrow.notes.threads.anchors import Anchors
from morrow.notes.threads.reconcile import Reread
from morrow.notes.threads.thread import Anchor, Cause
from morrow.store.history import History
from morrow.store.note_file import NoteFile
from morrow.store.stable_read import read_settled
from morrow.store.versions import Versions
from morrow.store.workspace import Listed, unreadable
from morrow.system.git import last_committed

_FENCE_OR_MARKER = re.compile(r"^(?: {0,3}(```|~~~)|(?:([<>|])\2{6}(?: [^\r\n]*)?|={7})(?=\r?$))", re.MULTILINE)


class OutsideEdit(NamedTuple):
    """A note's text before and after someone saved it, or removed it."""

    path: str
    kind: NoteKind
    previous: str
    text: str | None


@dataclass
class Scan:
    """What a scan found. None of it is stored yet."""

    reader: str | None  # the reader's fingerprint, if it is new and has read every note again
    removed: list[str]
    problems: list[Problem]
    changed: dict[str, Reread] = field(default_factory=dict)
    notes: list[tuple[Note, str | None]] = field(default_factory=list)  # each with its stamp
    stamps: dict[str, str | None] = field(default_factory=dict)  # of the notes whose stored reading stands
    texts: dict[str, str] = field(default_factory=dict)  # those that are new
    anchors: dict[str, dict[str, Anchor]] = field(default_factory=dict)
    edits: list[OutsideEdit] = field(default_factory=list)
    unsettled: bool = False  # a note seems to be in the middle of a save


class Scanner:
    """Makes one scan. It reads the notes, the state and git, and writes nothing."""

    def __init__(self, ctx: Context, now: datetime, first_scan: float, undone: Collection[str]) -> None:
        self._ctx, self._now, self._today = ctx, now, now.date()
        self._first_scan, self._undone = first_scan, undone
        self._versions = Versions(ctx.state)
        self._stamps: dict[str, str | None] = {}
        self._anchors: dict[str, dict[str, Anchor]] = {}

    def run(self) -> Scan:
        history, listing, reader = History(self._ctx.state), self._ctx.workspace.list_notes(), new_reader(self._ctx)
        self._stamps = dict.fromkeys(history.stamps()) if reader else history.stamps()
        differing, removed = compare(self._ctx, listing, self._stamps, self._today)
        self._anchors = history.anchors([*differing, *removed])
        scan = Scan(reader, removed, [*listing.problems])
        for path in differing:
            self._look_at(scan, path, listing.notes[path])
        names = {path.rpartition("/")[2] for path in differing}
        for path in removed:
            self._let_go(scan, path, was_moved=path.rpartition("/")[2] in names)
        return scan

    @cached_property
    def _gists(self) -> Gists:
        return Gists(self._ctx.vocabulary)

    @cached_property
    def _moved_anchors(self) -> dict[str, Anchor]:
        """The anchors of all the changed notes, since a line may have moved from one to another."""
        return {line: anchor for lines in self._anchors.values() for line, anchor in lines.items()}

    def _cause(self, path: str, *, edited: bool) -> Cause:
        return Cause.UNDO if path in self._undone else Cause.EDIT if edited else Cause.READER

    def _let_go(self, scan: Scan, path: str, *, was_moved: bool) -> None:
        # A note that the settings now leave out has lost nothing.
        cause = self._cause(path, edited=not (self._ctx.workspace.root / path).exists())
        is_recent = (self._today - (day_of_path(path) or date.min)).days <= self._ctx.settings.stale_days
        if cause is Cause.EDIT and is_recent and not was_moved and (kind := self._ctx.workspace.kind_of(path)):
            scan.edits.append(OutsideEdit(path, kind, self._versions.latest(path) or "", None))
        scan.changed[path] = Reread(cause=cause)

    def _look_at(self, scan: Scan, path: str, listed: Listed) -> None:
        previous = self._versions.latest(path) if path in self._stamps else None
        try:
            settled = read_settled(self._ctx.workspace, path, None if path in self._undone else previous)
        except OSError as error:
            scan.problems.append(unreadable(path, error))
            return
        if settled is None:
            scan.unsettled = True
            scan.problems.append(Problem("half-written", path, None, "looks half-written; its last whole text is used"))
            return
        edited = settled.file.text != previous
        if edited:
            scan.texts[path] = settled.file.text
            if previous is not None and path not in self._undone:
                scan.edits.append(OutsideEdit(path, listed.kind, previous, settled.file.text))
        elif self._stamps[path] is not None:
            scan.stamps[path] = settled.stamp
            return
        try:
            scan.notes.append((self._read(scan, path, listed, settled.file, edited), settled.stamp))
        except Exception as error:  # noqa: BLE001 - one note that trips the reader must not hide the others
            message = f"morrow failed to read it ({type(error).__name__}); please report this"
            scan.problems.append(Problem("unreadable", path, None, message))
            scan.stamps[path] = None

    def _read(self, scan: Scan, path: str, listed: Listed, file: NoteFile, edited: bool) -> Note:
        vocabulary = self._ctx.vocabulary
        text, conflict = _without_conflict_markers(file.text)
        # Its lines are older than the first scan if the file is, and morrow has not seen it in another state.
        is_old = not (edited and path in self._stamps) and listed.modified <= self._first_scan
        stated = cache(lambda: last_updated(text, vocabulary, self._today))

        @cache
        def new_lines() -> date:
            return min(stated() or self._file_day(path, listed, file), self._today) if is_old else self._today

        anchors = Anchors(self._anchors.get(path, {}), self._moved_anchors, text, new_lines, self._gists)
        note, mentions = read_note(
            path,
            text,
            kind=listed.kind,
            vocabulary=vocabulary,
            today=self._today,
            written=anchors.written,
        )
        if kept := anchors.to_keep(mentions, self._today):
            scan.anchors[path] = kept
        guessed = is_old and bool(kept) and not stated()
        scan.changed[path] = Reread(note.kind, mentions, guessed, self._cause(path, edited=edited))
        saved = datetime.fromtimestamp(listed.modified, self._now.tzinfo).date()
        problems = (*_file_problems(path, file, conflict), *note.problems)
        return replace(note, changed=saved if is_old else min(saved, self._today), problems=problems)

    def _file_day(self, path: str, listed: Listed, file: NoteFile) -> date:
        committed = last_committed(self._ctx.workspace.root, path, file.data)
        return datetime.fromtimestamp(committed.timestamp() if committed else listed.modified, self._now.tzinfo).date()


def _without_conflict_markers(text: str) -> tuple[str, int | None]:
    """Return the text with the markers of git's conflicts blanked, so that both sides are read, and the first's line.

    A conflict that starts inside a code fence is only quoted.
    """
    markers: list[re.Match[str]] = []
    open_conflict: list[re.Match[str]] = []
    is_fenced = False
    for found in _FENCE_OR_MARKER.finditer(text) if "<<<<<<<" in text else ():
        if found[1]:
            is_fenced ^= not open_conflict
        elif open_conflict or (found[2] == "<" and not is_fenced):
            open_conflict.append(found)
            if found[2] == ">":
                markers += open_conflict
                open_conflict = []
    if not markers:
        return text, None
    starts = {marker.start() for marker in markers}
    blanked = _FENCE_OR_MARKER.sub(lambda found: " " * len(found[0]) if found.start() in starts else found[0], text)
    return blanked, text.count("\n", 0, markers[0].start()) + 1


def _file_problems(path: str, file: NoteFile, conflict: int | None) -> list[Problem]:
    problems = []
    if not file.is_whole:
        first_bad = min(at for at in (file.text.find("\ufffd"), file.text.find("\0"), len(file.text)) if at >= 0)
        message = "has bytes that are not UTF-8: the rest is read, and it is never edited; save it as UTF-8"
        problems.append(Problem("undecodable", path, file.text.count("\n", 0, first_bad) + 1, message))
    if conflict:
        message = "has the markers of a merge conflict: both sides are read; keep what is right and remove the markers"
        problems.append(Problem("conflict-markers", path, conflict, message))
    return problems
