import shutil
import time
from datetime import date
from typing import NamedTuple

import pytest

from morrow.store import cache
from morrow.store.cache import Cache
from morrow.store.facts import ROOT, Fact
from morrow.store.folders import cache_folder
from morrow.store.state import State


def test_a_value_lasts_until_an_input_or_a_file_changes(tmp_path):
    (tmp_path / "note.md").write_text("one")
    time.sleep(0.06)
    files = ["note.md", "absent.md"]
    assert Cache(tmp_path, "x", "mdy").get(lambda: {date(2026, 1, 2)}, files) == {date(2026, 1, 2)}
    assert Cache(tmp_path, "x", "mdy").load() == {date(2026, 1, 2)}
    assert Cache(tmp_path, "x", "dmy").load() is None
    (tmp_path / "absent.md").touch()
    assert Cache(tmp_path, "x", "mdy").load() is None
    (tmp_path / "absent.md").unlink()
    (tmp_path / "note.md").write_text("two")
    assert Cache(tmp_path, "x", "mdy").load() is None


def test_a_value_is_not_kept_if_its_file_changed_while_it_was_made(tmp_path):
    Cache(tmp_path, "x").get(lambda: (tmp_path / "note.md").write_text("new"), ["note.md"])
    assert Cache(tmp_path, "x").load() is None


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-3], lambda data: data.replace(b"ab", b"ba")])
def test_a_damaged_file_is_no_value(tmp_path, damage):
    Cache(tmp_path, "x").save("abab")
    file = cache_folder(tmp_path) / "x.cache"
    file.write_bytes(damage(file.read_bytes()))
    assert Cache(tmp_path, "x").load() is None


def test_copies_of_the_code_agree_until_one_is_changed(tmp_path, monkeypatch):
    original = cache.installed_code()
    copy = shutil.copytree(cache.PACKAGE, tmp_path / "morrow", copy_function=shutil.copyfile)
    monkeypatch.setattr(cache, "PACKAGE", copy)
    assert cache.installed_code() == original
    (copy / "data/vocabulary/en/dates.toml").write_text("")
    assert cache.installed_code() != original


class Visit(NamedTuple):
    day: date
    remark: str | None = None


def test_a_fact_comes_back_with_its_type(tmp_path):
    state, visit = State(tmp_path), Fact("visit", Visit)
    visit.of("bob").set(state, Visit(date(2026, 1, 2)))
    ROOT.set(state, "/notes/caf\udce9")
    assert visit.of("bob").get(state) == Visit(date(2026, 1, 2))
    assert ROOT.get(state) == "/notes/caf\udce9"
    assert visit.get(state) is None
    assert Fact("visit:bob", int).get(state) is None
    state.close()
