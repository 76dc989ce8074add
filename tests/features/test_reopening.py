"""The owner's word that an item is still open, whatever the notes have said so far."""

import pytest

from morrow.features.changes import apply_plan
from morrow.notes.edits.change import Change, ItemMark

TODAY = "memory/2026-03-10.md"


def reopen(home):
    id_ = home.item("boiler")["id"]
    apply_plan(home.context(), lambda draft: Change("Reopened", marks=(ItemMark(id_, "reopen", draft.today),)))


def status(home):
    return home.item("boiler")["status"]


@pytest.fixture(params=["- Descaled the boiler ✅\n", "- [x] Descale the boiler\n"])
def closing(home, request):
    home.write("TODO.md", "- [ ] Descale the boiler\n")
    home.items()
    home.write(TODAY, request.param + "- Finished descaling the boiler\n")
    assert status(home) == "done"
    reopen(home)
    assert status(home) == "open"
    return home.read(TODAY)


def test_it_holds_when_the_note_grows_returns_or_is_read_anew(home, closing):
    for text in (closing + "- Rain all day\n", "# Tuesday\n", closing):
        home.write(TODAY, text)
        assert status(home) == "open"
    home.now = "2026-05-20T09:00"
    home.configure('[vocabulary]\nheadings.todo = ["Odds and sods"]')
    assert [item["text"] for item in home.items()] == ["Descale the boiler"]


@pytest.mark.parametrize("path", [TODAY, "memory/2026-03-11.md"])
def test_a_later_line_closes_it_and_it_can_be_reopened_again(home, closing, path):
    home.now = f"{path[7:17]}T18:00"
    home.write(path, (closing if path == TODAY else "") + "\n## Done\n- Descaled the boiler today\n")
    assert status(home) == "done"
    reopen(home)
    assert status(home) == "open"
    home.run("undo")
    assert status(home) == "done"


def test_its_own_line_closes_it(home, closing):
    home.replace("TODO.md", "[ ]", "[x]")
    assert status(home) == "done"


def test_undo_closes_it_again(home, closing):
    home.run("undo")
    assert status(home) == "done"
