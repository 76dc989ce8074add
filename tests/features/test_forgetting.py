"""What the state keeps of a note that is excluded or deleted, and for how long."""

import sqlite3
import zlib
from contextlib import closing

from morrow.store.folders import state_folder
from tests.features.review.replies import NOTE, review


def tables_with(home, word):
    def holds(value):
        return word in (zlib.decompress(value).decode() if isinstance(value, bytes) else str(value))

    with closing(sqlite3.connect(state_folder(home.root) / "state.db")) as state:
        tables = [name for (name,) in state.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        rows = ((table, row) for table in tables for row in state.execute(f"SELECT * FROM {table}"))
        return {f"{table} {row[0]}" for table, row in rows if any(map(holds, row))}


def pass_time(home, day):
    home.now = f"{day}T09:00"
    home.write(f"memory/{day}.md", "- Swept the yard\n")
    home.run("digest")


def exclude_for_a_while(home, path, until):
    home.configure(f'exclude = ["{path}"]')
    assert home.items("--all") == []
    pass_time(home, until)
    home.configure("")


def test_marks_survive_a_note_that_is_excluded_for_a_while(home):
    home.write("TODO.md", "- [ ] Pay the glazier\n- [ ] Oil the gate\n")
    home.run("snooze", "glazier", "2026-06-20")
    home.run("dismiss", "gate")
    home.replace("TODO.md", "Pay the glazier", "Pay the glazier in cash")
    before = [(item["id"], item["status"], item["dismissed"]) for item in home.items("--all")]
    exclude_for_a_while(home, "TODO.md", until="2026-05-01")
    assert [(item["id"], item["status"], item["dismissed"]) for item in home.items("--all")] == before


def test_a_reopened_item_comes_back_open(home):
    home.write(NOTE, "## To do\n- [ ] Send Ana the quote\n\n## Later\n- Sent Ana the quote\n")
    home.run("reopen", home.item("quote")["id"])
    exclude_for_a_while(home, NOTE, until="2026-03-11")
    assert home.item("quote")["status"] == "open"


def test_the_marks_of_a_note_that_never_comes_back_are_dropped(home):
    home.write("TODO.md", "- [ ] Pay the glazier\n")
    home.run("snooze", "glazier", "2026-06-20")
    home.configure('exclude = ["TODO.md"]')
    pass_time(home, "2026-03-11")
    home.now = "2027-03-20T09:00"
    home.write("memory/2027-03-20.md", "- Swept the yard\n")
    home.run("review", "--prompt")
    assert tables_with(home, "snooze") == set()


def test_no_words_of_a_deleted_note_stay_in_the_state(home):
    home.write("TODO.md", "- [ ] Reset the quokka modem tomorrow\n")
    home.write("MEMORY.md", "## Tracking\n- [ ] Send Ana the quote\n- [ ] Oil the gate\n")
    home.run("agenda")
    home.write("memory/2026-03-10.md", "## Quiet quokka\n- [x] Send Ana the quote\n- The quokka needs a vet\n")
    rule = {"lines": ["vet"], "kind": "rule", "text": "Mind the quokka."}
    review(home, {"lines": ["vet"], "title": "quokka needs a vet", "weight": 2}, memory=[rule])
    home.run("done", "modem")
    home.run("snooze", "gate", "2026-03-12")
    home.replace("memory/2026-03-10.md", "vet\n", "vet\n- The quokka slept\n")
    home.run("review", "--prompt")
    assert home.item("quote")["status"] == "done"
    (home.root / "TODO.md").unlink()
    (home.root / "memory/2026-03-10.md").unlink()
    pass_time(home, "2026-03-11")
    pass_time(home, "2026-06-20")
    # The copy of DIGEST.md is replaced when that file is next written.
    assert tables_with(home, "quokka") | tables_with(home, "TODO.md") <= {"facts digest"}
    assert home.item("quote")["status"] == "done"
