import shutil

import pytest

from tests.service.rig import doctor


def relocate(home, how):
    home.root = type(home.root)(how(home.root, home.root.with_name("elsewhere")))


@pytest.mark.parametrize("how", [shutil.move, shutil.copytree])
def test_ids_hold_in_a_new_place_and_the_rest_can_be_adopted(home, how):
    home.example("en")
    ids = {item["id"] for item in home.items("--all")}
    home.run("snooze", "sponsor contract", "3d")
    home.run("postpone", "podcast domain", "2026-09-25")
    before = home.items("--all")
    relocate(home, how)
    assert {item["id"] for item in home.items("--all")} == ids
    assert "doctor --adopt" in doctor(home)["state"]["remedy"]

    assert "workspace" in home.run("doctor", "--adopt")
    assert home.items("--all") == before
    assert "state" not in doctor(home)
    home.run("undo")
    assert home.item("podcast domain")["due"] == "2026-09-18"


def test_other_notes_are_offered_nothing(home):
    home.example("en")
    home.items()
    home.root = home.root.with_name("other")
    home.root.mkdir()
    home.example("zh")
    assert "state" not in doctor(home)
    assert "none to adopt" in home.run("doctor", "--adopt", status=1)
