"""A change to several notes is cut short at any step, others edit those notes, and then morrow runs again."""

import os
import tempfile
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from morrow.notes.edits.change import Change, Edit
from morrow.store.state import State
from morrow.store.workspace import Workspace
from morrow.store.writer import Writer

NOW = datetime(2026, 3, 10, tzinfo=UTC)
NOTES = ["MEMORY.md", "TODO.md", "memory/archive/2026.md"]


class Crash(BaseException):
    """No handler of morrow's catches it."""


@contextmanager
def dying_at(step, *names):
    """End the work at that call to the system. A write gets half-way first, and nothing is tidied up afterwards."""
    calls = iter(range(step))

    def mortal(name):
        function = getattr(os, name)

        def call(*arguments):
            if next(calls, None) is None:
                if name == "write":
                    function(arguments[0], arguments[1][: len(arguments[1]) // 2])
                raise Crash
            return function(*arguments)

        return call

    with patch.multiple(os, **{name: mortal(name) for name in names}), suppress(Crash):
        yield


class Crashes(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.root = Path(self.folder.name).resolve() / "notes"
        self.root.mkdir()
        self.state = State(self.root.parent)
        self.writer = Writer(Workspace(self.root), self.state)
        self.lines, self.written, self.crashed = set(), 0, False
        for path in NOTES[:2]:
            (self.root / path).write_bytes(b"".join(self.new_line() for _ in range(6)))

    def teardown(self):
        self.state.close()
        self.folder.cleanup()

    def new_line(self, like=b"- Line\n"):
        self.written += 1
        self.lines.add(line := like[:-1] + b" number %d, %s\n" % (self.written, b"x" * (self.written % 7)))
        return line

    def read(self, path):
        return (self.root / path).read_bytes() if (self.root / path).exists() else None

    @precondition(lambda self: not self.crashed)
    @rule(paths=st.permutations(NOTES), count=st.integers(1, 4), swap=st.booleans(), step=st.integers(0, 6))
    def move_lines_and_crash(self, paths, count, swap, step):
        old = [data and data.decode() for data in map(self.read, paths[:2])]
        source, target = ((text or "").splitlines(keepends=True) for text in old)
        if not all(line.endswith("\n") for line in source + target):  # a torn line was left for the owner
            return
        back = int(swap)
        new = ["".join(source[count:] + target[:back]), "".join(target[back:] + source[:count])]
        edits = [Edit(*edit) for edit in zip(paths, old, new, strict=False) if edit[2] != (edit[1] or "")]
        with dying_at(step, "write", "ftruncate", "fsync"):
            self.writer.apply(Change("move", tuple(edits)), NOW)
        self.crashed = True

    @rule(path=st.sampled_from(NOTES), at=st.integers(0, 20), how=st.sampled_from(["add", "append", "reword"]))
    def edit_outside(self, path, at, how):
        if not (data := self.read(path)):
            return
        lines = data.splitlines(keepends=True)
        at %= len(lines)
        if how == "append":
            lines += [b"\n"] * (not data.endswith(b"\n")) + [self.new_line()]
        elif how == "add":
            lines.insert(at, self.new_line())
        elif lines[at] in self.lines:
            self.lines.remove(lines[at])
            lines[at] = self.new_line(lines[at])
        (self.root / path).write_bytes(b"".join(lines))

    @precondition(lambda self: self.crashed)
    @rule(step=st.integers(0, 4))
    def crash_in_recovery(self, step):
        with dying_at(step, "write", "ftruncate", "fsync"), self.writer.locked():
            pass

    @precondition(lambda self: self.crashed)
    @rule()
    def recover(self):
        with self.writer.locked():
            self.crashed = False

    @precondition(lambda self: not self.crashed)
    @invariant()
    def every_line_is_in_some_file(self):
        everything = b"".join(file.read_bytes() for file in self.root.rglob("*.md"))
        assert {line for line in self.lines if line not in everything} == set()


TestCrashes = Crashes.TestCase
TestCrashes.settings = settings(max_examples=60, stateful_step_count=14)


def crashed_consolidation(home):
    sections = "".join(f"## Topic {n} (2025-01-02)\n\n- Shipped order {n} and closed its books\n\n" for n in range(40))
    kept, moved = sections[: len(sections) // 2], sections[len(sections) // 2 :]
    home.write("MEMORY.md", kept + moved)
    home.items()
    edits = (Edit("MEMORY.md", kept + moved, f"{kept}- Older topics are archived\n"), Edit(NOTES[2], None, moved))
    with home.context() as ctx, dying_at(1, "fsync"):
        Writer(ctx.workspace, ctx.state).apply(Change("Consolidated", edits), NOW)
    return kept + moved


def test_a_change_cut_short_is_taken_back_whole_and_the_owner_is_told_for_three_days(home):
    before = crashed_consolidation(home)
    assert [problem["code"] for problem in home.problems()] == ["change-rolled-back"]
    assert home.files() == {"MEMORY.md": before.encode()}
    assert "cut short by a crash" in home.run("digest")
    home.now = "2026-03-14T09:00"
    assert home.problems() == []


def test_if_one_note_cannot_roll_back_none_does(home):
    crashed_consolidation(home)
    home.replace("MEMORY.md", "are archived", "are now archived")
    found = home.files()
    (problem,) = home.problems()
    assert (problem["code"], NOTES[2] in problem["message"]) == ("change-cut-short", True)
    assert home.files() == found
    assert "Topic 39" in home.read(NOTES[2])
