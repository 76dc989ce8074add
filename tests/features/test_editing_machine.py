"""Commands, outside edits, undo and restarts in any order. Every command opens the state anew, as after a restart."""

import tempfile
from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.support import Home

CHORES = ["Oil the gate", "Ring the vet", "买盐和米", "Post the parcel", "续签仓库租约", "Sweep the chimney"]
TODAY = "memory/2026-03-10.md"
days = st.integers(1, 9).map(lambda count: date(2026, 3, 10) + timedelta(count))


@dataclass(frozen=True)
class Expected:
    id: str
    due: date
    postponed: int = 0
    closed: bool = False

    def moved(self, due):
        return replace(self, due=due, postponed=self.postponed + (due > self.due))


class Notes(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.home = Home(Path(self.folder.name))
        self.home.write("MEMORY.md", "# Memory\n\n## To do\n- [ ] Stay put 📅 2026-12-01\n\n## People\n")
        self.expected, self.journal, self.outside = {}, [], []

    def teardown(self):
        self.folder.cleanup()

    def open_chores(self):
        return [chore for chore, item in self.expected.items() if not item.closed]

    def pick(self, data):
        return data.draw(st.sampled_from(self.open_chores()))

    def command(self, chore, after):
        self.journal.append((chore, self.expected.get(chore)))
        self.expected[chore] = after

    @rule(chore=st.sampled_from(CHORES), due=days)
    def track(self, chore, due):
        if chore not in self.expected:
            self.command(chore, Expected(self.home.json("track", "todo", chore, "--due", str(due))["item"]["id"], due))

    @precondition(open_chores)
    @rule(data=st.data(), verb=st.sampled_from(["done", "drop"]))
    def close(self, data, verb):
        chore = self.pick(data)
        self.home.run(verb, self.expected[chore].id)
        self.command(chore, replace(self.expected[chore], closed=True))

    @precondition(open_chores)
    @rule(data=st.data(), due=days)
    def postpone(self, data, due):
        chore = self.pick(data)
        if due != self.expected[chore].due:
            self.home.run("postpone", chore, str(due))
            self.command(chore, self.expected[chore].moved(due))

    @precondition(open_chores)
    @rule(data=st.data(), due=days)
    def move_by_hand(self, data, due):
        chore = self.pick(data)
        self.home.replace("MEMORY.md", f"{chore} 📅 {self.expected[chore].due}", f"{chore} 📅 {due}")
        self.expected[chore] = self.expected[chore].moved(due)
        while any(entry[0] == chore for entry in self.journal):
            self.home.run("undo", "--skip")
            self.journal.pop()

    @rule(path=st.sampled_from(["MEMORY.md", TODAY]), on_top=st.booleans())
    def write_beside(self, path, on_top):
        text = self.home.read(path) if (self.home.root / path).exists() else ""
        line = f"Remark number {len(self.outside)} of someone else\n"
        self.home.write(path, line + text if on_top else text + line)
        self.outside.append((path, line))

    @precondition(lambda self: self.journal)
    @rule()
    def undo(self):
        self.home.run("undo")
        chore, before = self.journal.pop()
        self.expected.pop(chore)
        if before:
            self.expected[chore] = before

    @invariant()
    def no_line_is_lost_and_ids_and_counts_hold(self):
        for path, line in self.outside:
            assert line in self.home.read(path)
        found = {
            item["text"]: Expected(
                item["id"], date.fromisoformat(item["due"]), item["postponed"], item["status"] in ("done", "dropped")
            )
            for item in self.home.items("--all")
        }
        assert found.pop("Stay put").postponed == 0
        assert found == self.expected


TestNotes = Notes.TestCase
TestNotes.settings = settings(max_examples=12, stateful_step_count=25)
