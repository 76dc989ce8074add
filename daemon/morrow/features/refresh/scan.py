"""Reads the notes that changed since the last refresh. A torn or failed read keeps the last good one."""

import time
from collections.abc import Collection
from dataclasses import replace
from datetime import date, datetime
from functools import cache, cached_property

from morrow.features.context import Context
from morrow.features.refresh.data_loss import watch_daily, watch_own_edits
from morrow.model import Mention, Note, NoteKind, Problem
from morrow.notes.paths import day_of_path
from morrow.notes.reader import READER_VERSION, last_updated, read_note
from morrow.notes.text.similarity import Gists
from morrow.notes.threads.anchors import Anchors
from morrow.notes.threads.reconcile import Reread
from morrow.notes.threads.thread import Cause
from morrow.store.history import History
from morrow.store.note_file import NoteFile
from morrow.store.stable_read import read_settled
from morrow.store.versions import Versions
from morrow.store.workspace import Listed, unreadable
from morrow.system.git import last_committed


class Scan:
    """Runs when it is made, inside the refresh's transaction."""

    def __init__(self, ctx: Context, now: datetime, undone: Collection[str]) -> None:
        self._undone = undone
        self._ctx, self._now, self._today = ctx, now, now.date()
        self._history, self._versions = History(ctx.state), Versions(ctx.state)
        listing = ctx.workspace.list_notes()
        self.changed: dict[str, Reread] = {}
        self.problems = listing.problems
        self.unsettled = False

        self._stamps = self._history.stamps()
        reader = [READER_VERSION, ctx.vocabulary.fingerprint, ctx.settings.date_order]
        if ctx.state.recall("reader") != reader:
            self._history.distrust_stamps()
            self._stamps = dict.fromkeys(self._stamps)
            ctx.state.remember("reader", reader)
        if ctx.state.recall("first_scan") is None:
            ctx.state.remember("first_scan", time.time())  # the real time, since files' ages are compared with it
            ctx.state.remember("root", str(ctx.workspace.root))

        differing = [path for path, listed in listing.notes.items() if self._stamps.get(path) != listed.stamp]
        removed = [path for path in self._stamps.keys() - listing.notes.keys() if not listing.may_hold(path)]
        self._anchors = self._history.anchors([*differing, *removed])
        self._moved_anchors = {line: anchor for lines in self._anchors.values() for line, anchor in lines.items()}
        for path in differing:
            if (day_of_path(path) or self._today) <= self._today:
                self._look_at(path, listing.notes[path])
        names = {path.rpartition("/")[2] for path in differing}
        for path in sorted(removed):
            self._let_go(path, was_moved=path.rpartition("/")[2] in names)

    def _let_go(self, path: str, *, was_moved: bool) -> None:
        # A note that the settings now leave out has lost nothing.
        cause = self._cause(path, edited=not (self._ctx.workspace.root / path).exists())
        is_recent = (self._today - (day_of_path(path) or date.min)).days <= self._ctx.settings.stale_days
        if cause is Cause.EDIT and is_recent and not was_moved and self._ctx.workspace.kind_of(path) is NoteKind.DAILY:
            watch_daily(self._ctx, path, self._versions.latest(path) or "", "", self._today)
        self._history.forget_note(path)
        self._versions.retire(path, self._today)
        self.changed[path] = Reread(cause=cause)

    def _cause(self, path: str, *, edited: bool) -> Cause:
        return Cause.UNDO if path in self._undone else Cause.EDIT if edited else Cause.READER

    @cached_property
    def _gists(self) -> Gists:
        return Gists(self._ctx.vocabulary)

    def _look_at(self, path: str, listed: Listed) -> None:
        known = path in self._stamps
        previous = self._versions.latest(path) if known else None
        try:
            settled = read_settled(self._ctx.workspace, path, None if path in self._undone else previous)
        except OSError as error:
            self.problems.append(unreadable(path, error))
            return
        if settled is None:
            self.unsettled = True
            self.problems.append(Problem("half-written", path, None, "looks half-written; its last whole text is used"))
            return
        edited = settled.file.text != previous
        if edited:
            self._keep_version(path, listed, previous, settled.file.text)
        elif self._stamps[path] is not None:
            self._history.restamp(path, settled.stamp)
            return
        try:
            note = self._read(path, listed, settled.file, edited)
        except Exception as error:  # noqa: BLE001 - one note that trips the reader must not hide the others
            message = f"morrow failed to read it ({type(error).__name__}); please report this"
            self.problems.append(Problem("unreadable", path, None, message))
        else:
            self._history.save_note(note, settled.stamp)

    def _keep_version(self, path: str, listed: Listed, previous: str | None, text: str) -> None:
        self._versions.add(path, text, self._today)
        if previous is not None and path not in self._undone:
            watch_own_edits(self._ctx, path, previous, text, self._now)
            if listed.kind is NoteKind.DAILY:
                watch_daily(self._ctx, path, previous, text, self._today)

    def _read(self, path: str, listed: Listed, file: NoteFile, edited: bool) -> Note:
        # Its lines are older than the first scan if the file is, and morrow has not seen it in another state.
        is_old = not (edited and path in self._stamps) and listed.modified <= self._ctx.state.recall("first_scan")
        stated = cache(
            lambda: last_updated(file.text, self._ctx.vocabulary, self._today, self._ctx.settings.date_order)
        )

        @cache
        def new_lines() -> date:
            return min(stated() or self._file_day(path, listed, file), self._today) if is_old else self._today

        anchors = Anchors(self._anchors.get(path, {}), self._moved_anchors, file.text, new_lines, self._gists)
        note, mentions = self._parse(path, listed, file, anchors)
        if kept := anchors.to_keep(mentions, self._today):
            self._history.save_anchors(path, kept)
        guessed = is_old and bool(kept) and not stated()
        self.changed[path] = Reread(note.kind, mentions, guessed, self._cause(path, edited=edited))
        saved = datetime.fromtimestamp(listed.modified, self._now.tzinfo).date()
        note = replace(note, changed=saved if is_old else min(saved, self._today))
        if file.is_whole:
            return note
        first_bad = min(at for at in (file.text.find("\ufffd"), file.text.find("\0"), len(file.text)) if at >= 0)
        message = "has bytes that are not UTF-8: the rest is read, and it is never edited; save it as UTF-8"
        problem = Problem("undecodable", path, file.text.count("\n", 0, first_bad) + 1, message)
        return replace(note, problems=(problem, *note.problems))

    def _parse(self, path: str, listed: Listed, file: NoteFile, anchors: Anchors) -> tuple[Note, list[Mention]]:
        return read_note(
            path,
            file.text,
            kind=listed.kind,
            vocabulary=self._ctx.vocabulary,
            today=self._today,
            written=anchors.written,
            date_order=self._ctx.settings.date_order,
        )

    def _file_day(self, path: str, listed: Listed, file: NoteFile) -> date:
        committed = last_committed(self._ctx.workspace.root, path, file.data)
        return datetime.fromtimestamp(committed.timestamp() if committed else listed.modified, self._now.tzinfo).date()
