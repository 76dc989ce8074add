"""The evening prompt, and what the buttons of notifications do."""

import pytest

from tests.e2e.process import text_of, until
from tests.service.rig import Rig


@pytest.fixture
def rig(home):
    home.write(
        "MEMORY.md",
        "## Tracking\n### To do\n- [ ] Renew the domain | Due: 2026-03-10 15:00\n"
        "### Waiting for\n- [Dana] The quote | Sent: 2026-03-09 | Expected: 2026-03-11 11:00\n",
    )
    rig = Rig(home)
    rig.at("2026-03-10T09:00")
    return rig


def test_done_finishes_the_item(home, rig):
    (message,) = rig.at("2026-03-10T14:55")
    message.buttons["Done"]()
    assert "- [x] Renew the domain" in home.read("MEMORY.md")
    assert "Renew" not in home.read("DIGEST.md")


def test_tomorrow_moves_ones_own_deadline(home, rig):
    (message,) = rig.at("2026-03-10T14:55")
    message.buttons["Tomorrow"]()
    assert "Renew the domain | Due: 2026-03-11 15:00" in home.read("MEMORY.md")


def test_tomorrow_only_snoozes_anothers_promise(home, rig):
    rig.at("2026-03-11T08:30")
    before = home.files()
    (message,) = rig.at("2026-03-11T10:55")
    message.buttons["Tomorrow"]()
    assert (home.item("quote")["status"], home.files()) == ("snoozed", before)


def test_not_an_item_dismisses_it(home, rig):
    (message,) = rig.at("2026-03-10T14:55")
    before = home.files()
    message.buttons["Not an item"]()
    assert (home.item("domain")["dismissed"], home.files()) == (True, before)


def test_a_press_that_comes_too_late_is_answered(home, rig):
    (message,) = rig.at("2026-03-10T14:55")
    home.replace("MEMORY.md", "[ ] Renew", "[x] Renew")
    before = home.files()
    message.buttons["Tomorrow"]()
    assert ["already done" in message.body for message in rig.after(seconds=1)] == [True]
    assert home.files() == before


def test_the_evening_says_what_is_drafted_and_open_and_saves_it(home, rig):
    rig.at("2026-03-10T14:55")
    home.write("memory/2026-03-09.md", "## Follow up tomorrow\n- Oil the gate\n")
    home.run("track", "todo", "Order the cables")
    (message,) = rig.at("2026-03-10T17:30")
    drafted, still_open = message.body.split("Still open:")
    assert "Order the cables" in drafted
    assert "Oil the gate" in still_open
    message.buttons["Save the draft"]()
    assert "Order the cables" in home.read("memory/2026-03-10.md")
    assert (home.item("gate")["due"], home.item("gate")["postponed"]) == ("2026-03-10", 0)


def test_the_evening_stays_away_once_the_day_is_wrapped_up(home, rig):
    home.run("wrapup", "--yes", "fixed the feed")
    rig.at("2026-03-10T14:55")
    assert rig.jobs_at("2026-03-10T20:00") == []


def test_asking_again_ends_with_the_wrap_up(home, rig):
    rig.at("2026-03-10T14:55")
    (message,) = rig.at("2026-03-10T17:30")
    message.buttons["Ask in 30 minutes"]()
    home.run("wrapup", "--yes")
    assert rig.jobs_at("2026-03-10T18:01") == []


def test_the_evening_names_what_was_put_off_twice(home, rig):
    home.run("postpone", "domain", "fri")
    home.replace("MEMORY.md", "03-13", "03-20")
    (message,) = rig.at("2026-03-10T17:30")
    assert "postponed 2 times" in message.body.replace("twice", "2 times")


def weekly(home, rig):
    home.write("memory/2026-03-12.md", "## Decisions\n- Publish on Thursdays, because Mondays get fewer plays\n")
    (message,) = (message for message in rig.at("2026-03-13T18:00") if message.job == "weekly")
    return message


def test_the_weekly_job_only_proposes_and_the_digest_says_so_until_it_is_answered(home, rig):
    memory = home.read("MEMORY.md")
    assert "morrow consolidate" in weekly(home, rig).body
    assert home.read("MEMORY.md") == memory
    assert "morrow consolidate" in home.read("DIGEST.md")
    home.run("consolidate", "--apply")
    assert "morrow consolidate" not in home.read("DIGEST.md")


def test_the_weekly_job_applies_if_the_owner_turned_that_on(home, rig):
    home.configure("[consolidate]\nauto_apply = true")
    rig.restart()
    weekly(home, rig)
    assert "Publish on Thursdays" in home.read("MEMORY.md")
    home.run("undo")
    assert "Publish on Thursdays" not in home.read("MEMORY.md")


def test_the_weekly_notification_opens_the_report(home, rig, tmp_path, monkeypatch):
    for name in ("xdg-open", "open"):
        (tmp_path / name).write_text(f'#!/bin/sh\ncp "$1" {tmp_path}/opened\n')
        (tmp_path / name).chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    weekly(home, rig).buttons["Open the report"]()
    until(lambda: "Publish on Thursdays" in text_of(tmp_path / "opened"))
