import errno
import itertools
import os
import signal
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from morrow import platform
from morrow.errors import MorrowError
from morrow.notes.edits.change import Change, Edit
from morrow.store import displaced, held_file
from morrow.store.writer import NoteChangedError, Writer
from tests.store.race import race, without_lease

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs leases")

# Runs a command, and dies at the Nth step of writing: before a call to the system, or half-way through a write.
DYING = """
import os, signal, sys
from morrow.cli import main
from morrow.store.journal import Journal

steps = int(sys.argv.pop(1))

def mortal(function, tear=None):
    def call(*arguments):
        global steps
        for last_act in (None, tear) if tear else (None,):
            steps -= 1
            if steps < 0:
                last_act and last_act(*arguments)
                os.kill(os.getpid(), signal.SIGKILL)
        return function(*arguments)
    return call

write = os.write
os.write = mortal(write, lambda descriptor, data: write(descriptor, data[: len(data) // 2]))
for name in ("posix_fallocate", "ftruncate", "fsync"):
    setattr(os, name, mortal(getattr(os, name)))
for name in ("begin", "finish", "prune"):
    setattr(Journal, name, mortal(getattr(Journal, name)))
main()
"""


def apply(home, *edits):
    with home.context() as ctx:
        Writer(ctx.workspace, ctx.state).apply(Change("test", edits), datetime.now(UTC))


@linux_only
def test_no_line_of_a_rival_is_lost(tmp_path):
    written, lost = race(tmp_path, 300)
    assert written > 20
    assert lost == set()


@linux_only
@pytest.mark.parametrize("command", [["done", "gate"], ["undo"]])
def test_killed_at_every_step_the_notes_are_whole_and_keep_what_came_after(home, command):
    home.write("TODO.md", "## To do\n- Oil the gate\n" + "- 买盐和别的东西\n" * 3)
    untouched = home.files()
    home.run("done", "gate")
    states = [untouched, home.files()]
    old, new = states if command[0] == "done" else reversed(states)
    for step in itertools.count():
        if home.files() != old:
            home.run(*(["done", "gate"] if command == ["undo"] else ["undo"]))
        arguments = [str(step), "-w", home.root, "--now", home.now, *command]
        died = subprocess.run([sys.executable, "-c", DYING, *arguments], capture_output=True, check=False)
        if died.returncode == 0:
            break
        assert died.returncode == -signal.SIGKILL, died.stderr
        with (home.root / "TODO.md").open("a") as file:
            file.write("- Written after the crash\n")
        home.items()
        home.replace("TODO.md", "- Written after the crash\n", "")
        assert home.files() in (old, new), step
    assert step > 8
    assert home.files() == new


@linux_only
def test_a_disk_that_fills_at_the_second_file_changes_neither(home, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    home.write("TODO.md", "- [ ] Oil the gate\n")
    before = home.files()
    monkeypatch.setattr(os, "posix_fallocate", full)
    assert "No space left on device. Nothing was changed" in home.run("done", "gate", status=1)
    assert home.files() == before
    assert home.json("undo", "--list") == {"changes": []}


@linux_only
def test_a_note_that_stays_open_elsewhere_is_not_written(home, monkeypatch):
    monkeypatch.setattr(held_file, "PATIENCE_SECONDS", 0.05)
    with home.write("TODO.md", "a\n").open("a"), pytest.raises(MorrowError, match="keeps it open"):
        apply(home, Edit("TODO.md", "a\n", "b\n"))
    assert home.read("TODO.md") == "a\n"


@pytest.mark.parametrize(
    ("current", "expected"),
    [
        ("new\ntwin\ntwin\n", "new\ntwin\ndone\n"),
        ("twin\nnew\ntwin\nlast", "twin\nnew\ndone\nlast"),
        ("twin\ntwin\ntwin\n", None),
        ("twin\n", None),
        ("", None),
    ],
)
def test_an_edit_follows_its_line_or_refuses(home, current, expected):
    home.write("TODO.md", current)
    edit = Edit("TODO.md", "twin\ntwin\n", "twin\ndone\n")
    if expected:
        apply(home, edit)
    else:
        with pytest.raises(NoteChangedError):
            apply(home, edit)
    assert home.read("TODO.md") == (expected or current)


@pytest.fixture
def no_leases(monkeypatch):
    if sys.platform == "win32":
        pytest.skip("Windows always keeps other writers out")
    monkeypatch.setattr(platform, "open_exclusively", without_lease)


def test_without_leases_no_line_of_a_rival_is_lost(tmp_path, no_leases):
    written, lost = race(tmp_path, 40)
    assert written > 20
    assert lost == set()


def test_without_leases_a_program_that_holds_the_note_open_keeps_its_lines(home, no_leases):
    note = home.write("TODO.md", "- [ ] Oil the gate\n")
    with note.open("a") as rival:
        home.run("done", "gate")
        rival.write("- [ ] Buy salt\n")
    assert [item["text"] for item in home.items()] == ["Buy salt"]
    assert not list(home.root.glob(".*"))


@linux_only
@pytest.mark.parametrize("is_still", [True, False])
def test_without_leases_mode_and_extended_attributes_stay(home, no_leases, monkeypatch, is_still):
    monkeypatch.setattr(held_file, "_comes_to_rest", lambda _: is_still)
    note = home.write("TODO.md", "a\n")
    note.chmod(0o640)
    try:
        os.setxattr(note, "user.tag", b"red")
    except OSError:
        pytest.skip("this file system has no extended attributes")
    apply(home, Edit("TODO.md", "a\n", "b\n"))
    assert (note.read_text(), note.stat().st_mode & 0o777, os.getxattr(note, "user.tag")) == ("b\n", 0o640, b"red")


def test_lines_written_to_a_replaced_note_are_carried_over_once(home, no_leases, monkeypatch):
    monkeypatch.setattr(held_file, "_comes_to_rest", lambda _: False)
    monkeypatch.setattr(displaced, "_SETTLED_SECONDS", 0)
    with home.write("TODO.md", "a\n").open("a") as rival:
        apply(home, Edit("TODO.md", "a\n", "b\n"))
        rival.write("late\n")
    home.items()
    home.items()
    assert home.read("TODO.md") == "b\nlate\n"
    home.write("TODO.md", "b\n")
    monkeypatch.setattr(displaced, "_KEPT_SECONDS", 0)
    home.items()
    assert home.files() == {"TODO.md": b"b\n"}


def test_without_leases_or_hard_links_a_line_written_meanwhile_stays(home, no_leases, monkeypatch, tmp_path):
    def refuse(*_):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    monkeypatch.setattr(held_file, "_comes_to_rest", lambda _: False)
    note = home.write("TODO.md", "- [ ] Oil the gate\n")
    with held_file.hold(note, displaced.Displaced(tmp_path)) as file:
        with note.open("a") as rival:
            rival.write("- [ ] Buy salt\n")
        file.write(b"- [x] Oil the gate\n")
    assert home.files() == {"TODO.md": b"- [x] Oil the gate\n- [ ] Buy salt\n"}
