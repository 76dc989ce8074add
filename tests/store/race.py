"""Edits raced against a process that appends and one that rewrites the same file.

`python -m tests.store.race 10000` runs it at length, and with `--no-leases` as on a system that has none.
"""

import multiprocessing
import os
import sys
import tempfile
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from morrow import platform
from morrow.notes.edits.change import Change, Edit
from morrow.store.displaced import Displaced
from morrow.store.state import State
from morrow.store.workspace import Workspace
from morrow.store.writer import NoteChangedError, Writer

EDITS_PER_NOTE = 250  # the rivals make the note grow, so a long race takes a new one now and then
OPEN, TICKED = "- [ ] Oil the gate\n", "- [x] Oil the gate\n"


def without_lease(path):
    return os.open(path, os.O_RDWR), False


def _append(note, line):
    with note.open("a") as file:
        file.write(line)


def _rewrite(note, line):
    text = note.read_text()
    note.write_text(line + text)


def _rival(write, note, name, stop, count):
    while not stop.is_set():
        # The rivals take turns with each other, and not with morrow: any line that is lost, morrow lost.
        # Windows refuses a writer while morrow holds the note, so that writer knows that its line is not there.
        with FileLock(note.with_name("rivals.lock")).acquire(poll_interval=0.001), suppress(PermissionError):
            write(note, f"- {name} {count.value}\n")
            count.value += 1
        time.sleep(0.004)


def race(folder, edits):
    """Return how many lines the rivals wrote, and those that are missing."""
    note = folder / "TODO.md"
    note.write_text(OPEN)
    state = State(folder)
    writer = Writer(Workspace(folder), state)
    spawn = multiprocessing.get_context("spawn")
    stop, counts = spawn.Event(), {"appended": spawn.Value("i"), "rewritten": spawn.Value("i")}
    rivals = [
        spawn.Process(target=_rival, args=(write, note, name, stop, counts[name]))
        for write, name in [(_append, "appended"), (_rewrite, "rewritten")]
    ]
    for rival in rivals:
        rival.start()
    try:
        while not all(count.value for count in counts.values()) and all(rival.is_alive() for rival in rivals):
            time.sleep(0.01)
        while edits:
            edits -= _toggle(writer, note)
    finally:
        stop.set()
        for rival in rivals:
            rival.join()
        if Displaced(folder):  # the next command takes in what came late
            time.sleep(2)
            with writer.locked():
                pass
        state.close()
    written = {f"- {name} {number}" for name, count in counts.items() for number in range(count.value)}
    return len(written), written - set(note.read_text().splitlines())


def _toggle(writer, note):
    before = note.read_text()
    old, new = (OPEN, TICKED) if OPEN in before else (TICKED, OPEN)
    if old not in before:
        time.sleep(0.001)
        return False
    try:
        writer.apply(Change("toggle", (Edit(note.name, before, before.replace(old, new)),)), datetime.now(UTC))
    except NoteChangedError:
        return False
    time.sleep(0.001)
    return True


if __name__ == "__main__":
    if "--no-leases" in sys.argv:
        platform.open_exclusively = without_lease
    edits, total, lost = int(sys.argv[1]), 0, 0
    for done in range(0, edits, EDITS_PER_NOTE):
        with tempfile.TemporaryDirectory() as scratch:
            written, missing = race(Path(os.path.realpath(scratch)), min(EDITS_PER_NOTE, edits - done))
        total, lost = total + written, lost + len(missing)
    print(f"{edits} edits; {lost} of the rivals' {total} lines lost")
    sys.exit(bool(lost))
