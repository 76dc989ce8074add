"""One bad file is named, loses nothing, and never stops the rest."""

import os
import sqlite3
import stat

import pytest

from morrow.store.folders import state_folder

THREE = "# Monday\n\n- [ ] Oil the gate\n- [ ] Ring the vet\n- [ ] Post the parcel\n"
NOTE = "memory/2026-03-09.md"


@pytest.fixture(autouse=True)
def a_good_note(home):
    home.write("TODO.md", "- [ ] Buy salt\n")


def codes(home):
    assert home.item("salt")["status"] == "open"
    return [(problem["code"], problem["path"]) for problem in home.problems()]


def test_an_oversized_note(home):
    home.write(NOTE, THREE + "x" * 5_000_000)
    assert codes(home) == [("oversized", NOTE)]
    assert f"{NOTE}: is over 5 MB" in home.run("digest")


def test_a_tail_in_another_encoding(home):
    home.write(NOTE, THREE.encode() + "今天没有别的事\n".encode("gbk"))
    assert codes(home) == [("undecodable", NOTE)]
    assert home.problems()[0]["line"] == 6
    assert len(home.items()) == 4


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_other_encodings_and_line_ends_are_no_problem(home, encoding):
    home.write(NOTE, THREE.replace("\n", "\r\n").encode(encoding))
    assert codes(home) == []
    assert home.item("parcel")["line"] == 5


def test_an_impossible_date(home):
    home.write(NOTE, "- [ ] Oil the gate, due 02-30\n")
    assert codes(home) == [("impossible-date", NOTE)]
    assert home.item("gate")["due"] is None


def test_a_conflict_copy(home):
    copy = "memory/2026-03-09.sync-conflict-20260309-101010-ABCDEFG.md"
    home.write(NOTE, THREE)
    home.write(copy, THREE)
    assert codes(home) == [("conflict-copy", copy)]
    assert len(home.items()) == 4


def test_symlink_loops_and_a_pipe(home):
    home.write(NOTE, THREE)
    (home.root / "memory/around").symlink_to(".")
    (home.root / "memory/self.md").symlink_to("self.md")
    (home.root / "memory/alias.md").symlink_to("2026-03-09.md")
    os.mkfifo(home.root / "memory/pipe.md")
    assert sorted(codes(home)) == [
        ("symlink-loop", "memory/around"),
        ("symlink-loop", "memory/self.md"),
        ("unreadable", "memory/pipe.md"),
    ]
    assert {item["path"] for item in home.items()} == {"TODO.md", NOTE}


def test_a_note_that_cannot_be_read_keeps_its_known_items(home):
    file = home.write(NOTE, THREE)
    before = home.items()
    file.unlink()
    file.symlink_to("/proc/self/mem" if os.path.exists("/proc/self/mem") else "nowhere")  # noqa: PTH110 - fails for root too
    assert codes(home) == [("unreadable", NOTE)]
    assert home.items() == before


@pytest.mark.parametrize("length", [0, 35])
def test_a_half_written_note_changes_nothing(home, length):
    file = home.write(NOTE, THREE)
    before = home.items()
    file.write_text(THREE[:length])
    assert codes(home) == [("half-written", NOTE)]
    assert home.items() == before
    file.write_text(THREE)
    assert (codes(home), home.items()) == ([], before)


def test_a_note_moved_away_and_made_again_keeps_its_ids(home):
    file = home.write(NOTE, THREE)
    before = home.items()
    file.unlink()
    assert len(home.items()) == 1
    home.write(NOTE, THREE)
    assert (codes(home), home.items()) == ([], before)


def test_an_overwritten_daily_is_reported_and_its_items_are_not_done(home):
    home.write(NOTE, THREE)
    gate = home.item("gate")["id"]
    home.write(NOTE, "Lunch was good.\n")
    assert ("items-lost", NOTE) in codes(home)
    assert [item["text"] for item in home.items("--all")] == ["Buy salt"]
    assert NOTE in home.run("digest")
    assert "Oil the gate" in home.run("show", gate)


def test_archiving_or_excluding_a_note_is_no_loss(home):
    file = home.write(NOTE, THREE)
    before = {item["id"] for item in home.items()}
    home.write("memory/archive/2026-03-09.md", THREE)
    file.unlink()
    assert (codes(home), {item["id"] for item in home.items()}) == ([], before)
    home.configure('exclude = ["memory/archive"]')
    assert (codes(home), len(home.items())) == ([], 1)


def test_skills_and_clones_are_not_read_unless_included(home):
    for path in ("skills/brew/TODO.md", "node_modules/x/TODO.md", "plans/move.md"):
        home.write(path, f"- [ ] Look into {path}\n")
    assert len(home.items()) == 1
    home.configure('include = ["plans/**/*.md", "skills/brew"]')
    assert {item["path"] for item in home.items()} == {"TODO.md", "plans/move.md", "skills/brew/TODO.md"}


@pytest.mark.parametrize("start", [0, 4096])
def test_a_damaged_state_is_set_aside(home, start):
    before = home.items()
    file = state_folder(home.root) / "state.db"
    damaged = file.read_bytes()[:start] + b"garbage!" * (file.stat().st_size // 8)
    file.write_bytes(damaged)
    assert home.items() == before
    assert codes(home) == [("state-damaged", None)]
    assert [kept.read_bytes() for kept in file.parent.glob("damaged-*.db")] == [damaged]


def test_a_newer_state_is_left_alone(home):
    home.items()
    connection = sqlite3.connect(state_folder(home.root) / "state.db")
    connection.execute("PRAGMA user_version = 999")
    connection.close()
    assert "newer morrow" in home.run("agenda", status=1)


def test_only_the_user_may_read_the_state(home):
    home.items()
    folder = state_folder(home.root)
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (folder.parent, folder, *folder.iterdir())} == {0}
