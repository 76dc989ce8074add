"""The one way in which a note is changed: hold, compare, journal, write. A change cut short is rolled back."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from morrow.errors import MorrowError
from morrow.files import replace_file
from morrow.notes.edits.change import Change, Edit
from morrow.notes.edits.merging import ConflictError, rebase
from morrow.store.displaced import Displaced
from morrow.store.held_file import HeldFile, hold
from morrow.store.journal import INTERRUPTED, Entry, Interruption, Journal, Written
from morrow.store.locks import write_lock
from morrow.store.note_file import MAX_NOTE_BYTES, NoteFile
from morrow.store.recovery import gains_first, plan_recovery
from morrow.store.state import State
from morrow.store.workspace import Workspace
from morrow.translation import tr, translated
from morrow.wording import shorten


class NoteChangedError(MorrowError):
    def __init__(self, path: str, line: str = "") -> None:
        self.cause = (
            tr("the line {line!r} of {path} has changed", line=shorten(line, 60), path=path)
            if line
            else tr("{path} has changed", path=path)
        )
        super().__init__(
            tr("Nothing was written, because {cause} since morrow read it. Run the command again.", cause=self.cause)
        )


class Writer:
    def __init__(self, workspace: Workspace, state: State) -> None:
        self._root, self._state, self._journal = workspace.root, state, Journal(state)
        self._displaced = Displaced(state.folder)

    @contextmanager
    def locked(self, seconds: float | None = None) -> Iterator[None]:
        """Keep morrow's other processes waiting, and first recover what a crash cut short. Raises BusyError."""
        with write_lock(self._state.folder, seconds):
            for entry in self._journal.entries("pending"):
                try:
                    self._recover(entry)
                except ConflictError as conflict:
                    raise NoteChangedError(", ".join(entry.paths), conflict.line) from None
            self._displaced.sweep()
            yield

    def apply(self, change: Change, now: datetime, *, undoes: int | None = None) -> None:
        """Write all of a change or none, on top of whatever others have written since it was planned."""
        try:
            self._apply(change, now, undoes)
        except ConflictError as conflict:
            # Worded only now, since masking the line reads the notes, and would wait for one that is held.
            raise NoteChangedError(", ".join(edit.path for edit in change.edits), conflict.line) from None
        self._journal.prune(now)

    def _apply(self, change: Change, now: datetime, undoes: int | None) -> None:
        with self.locked(), ExitStack() as held:
            try:
                targets = [self._prepare(edit, now, held) for edit in change.edits]
                number = self._journal.begin(change.summary, now, [written for _, written in targets], undoes)
                self._write(targets, number)
            except OSError as error:
                place = error.filename or ", ".join(edit.path for edit in change.edits)
                cause = tr("Cannot write {place}: {cause}.", place=place, cause=translated(error.strerror or ""))
                raise MorrowError(cause + " " + tr("Nothing was changed; mend that and try again.")) from error
            self._journal.finish(number, change.marks, undoes)

    def _prepare(self, edit: Edit, now: datetime, held: ExitStack) -> tuple[HeldFile, Written]:
        place = self._inside(edit.path)
        is_new, folders = not place.exists(), sum(not folder.exists() for folder in place.parents)
        if is_new and edit.before is not None:
            raise NoteChangedError(edit.path)
        if is_new:
            # It has to exist to be held. The journal hears of it first, so that no crash leaves it behind.
            made = self._journal.begin("", now, [Written(edit.path, None, b"", folders)], None)
            held.callback(self._journal.retire, made)
            held.callback(self._clear_away, place, folders)
            place.parent.mkdir(parents=True, exist_ok=True)
            # It repeats what other notes say, so whoever may not read MEMORY.md may not read it.
            memory = self._root / "MEMORY.md"
            place.touch(memory.stat().st_mode & 0o666 | 0o600 if memory.exists() else 0o666)
        file = held.enter_context(hold(place, self._displaced))
        current = NoteFile.decode(file.data)
        if not current.is_whole:
            raise MorrowError(
                tr("{path} is partly not UTF-8, so morrow never edits it. Save it as UTF-8 first.", path=edit.path)
            )
        if edit.before is None and current.text:
            raise NoteChangedError(edit.path)
        text = rebase(edit.before or "", edit.after or "", current.text)
        data = current.encode(text)
        if len(data) > MAX_NOTE_BYTES:
            raise MorrowError(
                tr(
                    "{path} would be over the limit of {size} MB. Split it first.",
                    path=edit.path,
                    size=MAX_NOTE_BYTES // 10**6,
                )
            )
        goes = edit.after is None and not text.strip()
        return file, Written(edit.path, None if is_new else file.data, None if goes else data, folders)

    def _write(self, targets: list[tuple[HeldFile, Written]], number: int) -> None:
        if len(targets) > 1:
            targets = sorted(targets, key=lambda target: gains_first(target[1].before, target[1].after))
        try:
            for file, written in targets:
                file.write(written.after or b"")
        except (OSError, ConflictError):
            for file, written in reversed(targets):
                file.write(written.before or b"")
            self._journal.retire(number)
            raise
        for file, written in targets:
            if written.after is None:
                file.remove()

    def _inside(self, path: str) -> Path:
        place = (self._root / path).resolve()
        if not place.is_relative_to(self._root):
            raise MorrowError(
                tr("{path} leads outside the workspace, where morrow never writes. Edit it by hand.", path=path)
            )
        return place

    def _recover(self, entry: Entry) -> None:
        """Take back an unfinished change in all of its files or in none."""
        files = self._journal.files(entry.number)
        places = {file.path: self._inside(file.path) for file in files}
        with ExitStack() as stack:
            held = {
                path: stack.enter_context(hold(place, self._displaced))
                for path, place in places.items()
                if place.exists()
            }
            found = {path: held[path].data if path in held else b"" for path in places}
            recovery = plan_recovery(files, found)
            for file in recovery.to_copy:
                place = places[file.path]
                replace_file(place.with_stem(f"{place.stem} (conflicted copy {entry.number})"), file.before, like=place)
            # These writes are journalled too, or a crash in them could tear what others have written since.
            writes = [
                Written(path, found[path], data) for path, data in recovery.contents.items() if data != found[path]
            ]
            number = self._journal.begin("", entry.at, writes, None)
            for path in sorted(places, key=lambda path: gains_first(found[path], recovery.contents[path])):
                if path in held:
                    held[path].write(recovery.contents[path])
                elif recovery.contents[path]:
                    replace_file(places[path], recovery.contents[path], like=self._root / "MEMORY.md")
        for file in files:
            if file.before is None:
                self._clear_away(places[file.path], file.folders)
        with self._state.transaction():
            self._journal.retire(number)
            self._journal.retire(entry.number)
            if entry.summary:  # the writer's own steps have none
                told = Interruption(entry.summary, entry.paths, recovery.rolled_back)
                INTERRUPTED.set(self._state, [*(INTERRUPTED.get(self._state) or ()), told])

    def _clear_away(self, place: Path, folders: int) -> None:
        """Remove a file and the folders made for it, as far as they hold nothing."""
        with suppress(OSError):
            if place.exists() and not place.stat().st_size:
                with hold(place, self._displaced) as file:
                    if not file.data:
                        file.remove()
            for folder in place.parents[:folders]:
                folder.rmdir()

    def remove_folders(self, written: Written) -> None:
        """Remove the folders that were made for a file that is gone again."""
        self._clear_away(self._inside(written.path), written.folders)
