"""File events, as hints that a look is worth it. What they miss, the next tick finds."""

import os
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

from morrow.service.logs import describe_error, log

# Each watch costs a thread. The folders beyond these are left to the tick.
TOP_FOLDERS = 32
LATELY_CHANGED_FOLDERS = 32

# Opening and reading a file are left out, or a scan would set off the next.
_CHANGES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileAttribEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
    events.EventsLostEvent,
]


def _worth_watching(folders: Iterable[Path]) -> dict[Path, int]:
    """Return the folders to watch, with their inodes. They have to be given outermost first."""
    found = []
    for folder in folders:
        with suppress(OSError):
            found.append((folder, folder.stat()))
    deeper = sorted(found[TOP_FOLDERS:], key=lambda entry: -entry[1].st_mtime)
    chosen = found[:TOP_FOLDERS] + deeper[:LATELY_CHANGED_FOLDERS]
    return {folder.resolve(): status.st_ino for folder, status in chosen}


class Watcher(events.FileSystemEventHandler):
    def __init__(self, suffixes: tuple[str, ...], on_change: Callable[[], object]) -> None:
        self._suffixes = suffixes
        self._on_change = on_change
        self._observer = Observer()
        self._watches: dict[Path, ObservedWatch | None] = {}
        self._inodes: dict[Path, int] = {}
        self._lock = threading.Lock()
        self._observer.start()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        names = (os.fsdecode(path).lower() for path in (event.src_path, event.dest_path))
        is_lost = isinstance(event, events.EventsLostEvent)
        if is_lost or event.is_directory or any(name.endswith(self._suffixes) for name in names):
            self._on_change()

    def follow(self, folders: Iterable[Path]) -> bool:
        """Watch these and no others. Return whether a watch is new, since it missed what came just before."""
        inodes = _worth_watching(folders)
        with self._lock:
            if not self._observer.should_keep_running():
                return False
            # A watch ends silently when its folder is deleted, and follows one that is renamed.
            alive = {emitter.watch for emitter in self._observer.emitters if emitter.is_alive()}
            for folder, watch in list(self._watches.items()):
                if inodes.get(folder) != self._inodes[folder] or (watch and watch not in alive):
                    del self._watches[folder]
                    if watch:
                        with suppress(KeyError):
                            self._observer.unschedule(watch)
            added = {folder: self._watch(folder) for folder in inodes if folder not in self._watches}
            self._watches |= added
            self._inodes = inodes
        return any(added.values())

    def stop(self) -> None:
        with self._lock:  # or a watch that is being added would meet a closed handle
            self._observer.stop()

    def _watch(self, folder: Path) -> ObservedWatch | None:
        try:
            return self._observer.schedule(self, folder, event_filter=_CHANGES)
        except OSError as error:
            log.warning("watch_failed", folder=str(folder), error=describe_error(error)["error"])
            return None
