import json
import shutil

import pytest

from morrow.store.folders import state_folder
from morrow.store.state import MIGRATIONS
from tests.service.rig import Rig
from tests.store.released_state import STATES

KEPT = ("id", "status", "due", "postponed", "kept", "dismissed", "title")  # the last three came with format 5


def test_todays_format_has_its_fixture():
    assert (STATES / f"format-{len(list(MIGRATIONS.glob('*.sql')))}.zip").exists()


@pytest.mark.parametrize("archive", sorted(STATES.glob("*.zip")), ids=lambda path: path.name)
def test_it_opens_whole(home, archive):
    shutil.unpack_archive(archive, home.root)
    (home.root / "state.db").rename(state_folder(home.root) / "state.db")
    expected = json.loads(home.read("expected.json"))
    home.now = expected["now"]

    found = {item["id"]: item for item in home.items("--all")}
    for item in expected["items"]:
        keys = [key for key in KEPT if key in item]
        assert [found[item["id"]][key] for key in keys] == [item[key] for key in keys]
    assert "chased" in home.run("show", "October recording").lower()
    assert "Tuesdays" not in home.run("consolidate")
    assert Rig(home).jobs_at("2026-09-17T09:00").count("morning") == 1
    home.run("undo")
    assert home.item("tax return")["status"] == "today"
    home.run("restore", "memory/2026-09-15.md")
    assert "Book the guest" in home.read("memory/2026-09-15.md")
