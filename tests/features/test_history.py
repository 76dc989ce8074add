"""Items through time: merging, closing, ids, anchors and postponements."""

import os
import subprocess
from datetime import UTC, datetime

import pytest


def daily(home, day, text):
    home.write(f"memory/2026-03-{day:02}.md", text)


def test_mentions_are_one_item_at_its_home_with_the_latest_date(home):
    home.write("MEMORY.md", "Last updated: 2026-03-02\n\n## To do\n- Renew the mooring permit by 2026-03-12\n")
    daily(home, 9, "## Next steps\n- Renew mooring permit by Mar 20\n")
    (item,) = home.items()
    assert (item["path"], item["line"], item["due"], item["postponed"]) == ("MEMORY.md", 4, "2026-03-20", 1)


def test_a_follow_up_for_tomorrow_does_not_move_a_real_deadline(home):
    home.write("MEMORY.md", "Last updated: 2026-03-02\n\n## To do\n- Write the grant report by 2026-03-20\n")
    daily(home, 9, "## Tomorrow\n- Write the grant report\n")
    assert [(item["due"], item["postponed"]) for item in home.items()] == [("2026-03-20", 0)]


@pytest.mark.parametrize(
    ("opened", "later", "status"),
    [
        ("- [ ] Pay the marquee deposit", "- Paid the marquee deposit ✅", "done"),
        ("- [ ] Pay the marquee deposit", "- [-] Pay the marquee deposit", "dropped"),
        ("- [ ] Pay invoice 17", "- Paid invoice 18 ✅", "open"),
        ("- [ ] Pay rent 📅 2026-04-01", "- [x] Pay rent 📅 2026-03-01", "open"),
        ("- [ ] Finish the ferry timetable leaflet", "- Ferry timetable ✅", "open"),
        ("- Waiting on Priya for the signed contract", "- Received the signed contract from Priya", "done"),
        ("- Waiting on Priya for the signed contract", "- Sent Priya the contract ✅", "open"),
        ("- 等周岚回复橱柜报价", "- 收到周岚的橱柜报价", "done"),
    ],
)
@pytest.mark.parametrize("watched", [True, False])
def test_what_a_later_note_closes(home, opened, later, status, watched):
    daily(home, 9, opened + "\n")
    if watched:
        home.items()
    daily(home, 10, later + "\n")
    assert [item["status"] for item in home.items("--all") if "03-09" in item["path"] or status != "open"] == [status]


def test_a_daily_closes_a_line_of_unknown_age_but_not_one_written_after_it(home):
    home.write("TODO.md", "- [ ] Descale the boiler\n")
    daily(home, 6, "- Descaled the boiler ✅\n- Swept the chimney flue ✅\n")
    assert home.items() == []
    home.write("TODO.md", "- [ ] Descale the boiler\n- [ ] Sweep the chimney flue\n")
    assert [item["text"] for item in home.items()] == ["Sweep the chimney flue"]


def test_tidying_a_finished_line_away_does_not_reopen_older_mentions(home):
    daily(home, 9, "- [ ] Descale the boiler\n")
    home.write("TODO.md", "- [ ] Descale the boiler\n- [ ] Buy salt\n")
    home.items()
    home.replace("TODO.md", "[ ] Descale", "[x] Descale")
    home.items()
    home.write("TODO.md", "- [ ] Buy salt\n")
    assert home.item("boiler")["status"] == "done"


def test_a_project_is_not_closed_by_one_of_its_steps(home):
    home.example("zh")
    home.write("memory/daily/2026-05-17.md", "- 分拣线改造招标完成 ✅\n")
    assert "memory/projects/sorting-line.md" in [item["path"] for item in home.items()]


def test_twins_in_one_list_are_two_items_that_keep_their_ids(home):
    home.write("TODO.md", "- [ ] Call the bank\n- [ ] Call the bank\n")
    first, second = (item["id"] for item in home.items())
    home.write("TODO.md", "- [ ] Buy salt\n- [x] Call the bank\n- [ ] Call the bank\n")
    statuses = {item["id"]: item["status"] for item in home.items("--all")}
    assert (statuses[first], statuses[second]) == ("done", "open")


@pytest.mark.parametrize(
    "files",
    [
        {"TODO.md": "# Home\n\n- [ ] Buy salt\n- [ ] Renew the mooring permit 📅 2026-03-20\n"},
        {"TODO.md": "- [ ] Renew the mooring permit 📅 2026-03-18\n"},
        {"TODO.md": "- [ ] Renew our mooring permit at the office 📅 2026-03-20\n"},
        {"TODO.md": "# Empty\n", "MEMORY.md": "## To do\n- Renew the mooring permit | Due: 2026-03-20\n"},
    ],
)
def test_an_id_survives(home, files):
    home.write("TODO.md", "- [ ] Renew the mooring permit 📅 2026-03-20\n")
    before = home.item("mooring")["id"]
    for path, text in files.items():
        home.write(path, text)
    assert (home.item("mooring")["id"], home.item("mooring")["postponed"]) == (before, 0)


def test_a_fresh_copy_has_the_same_ids(home, monkeypatch, tmp_path):
    home.example("zh")
    before = home.items("--all")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "another-machine"))
    assert home.items("--all") == before


def test_tomorrow_does_not_creep(home):
    home.write("TODO.md", "# Todo\n")
    home.items()
    home.write("TODO.md", "# Todo\n- [ ] 明天交水费\n")
    assert home.item("水费")["due"] == "2026-03-11"
    home.now = "2026-03-13T09:00"
    home.write("TODO.md", "# Todo\n- [ ] 明天买盐\n- [ ] 明天去交水费\n")
    assert (home.item("水费")["due"], home.item("盐")["due"]) == ("2026-03-11", "2026-03-14")


def test_old_lines_are_dated_by_last_updated_then_commit_then_modification(home):
    home.write("MEMORY.md", "Last updated: 2026-03-01\n\n- [ ] Buy salt tomorrow\n")
    home.write("TODO.md", "- [ ] Ring the vet tomorrow\n")
    git = ["git", "-C", home.root, "-c", "user.name=t", "-c", "user.email=t@example.org"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "notes"]):
        subprocess.run([*git, *command], check=True, env=os.environ | {"GIT_COMMITTER_DATE": "2026-03-03T12:00Z"})
    file = home.write("TASKS.md", "- [ ] Post the parcel tomorrow\n")
    os.utime(file, (datetime(2026, 3, 5, 12, tzinfo=UTC).timestamp(),) * 2)
    assert [home.item(word)["due"] for word in ("salt", "vet", "parcel")] == ["2026-03-02", "2026-03-04", "2026-03-06"]


def test_postponements_by_hand(home):
    counts = []
    for field in ("", "📅 2026-03-12", "📅 2026-03-15", "📅 2026-03-14", "📅 2026-03-20"):
        home.write("TODO.md", f"- [ ] Renew the permit {field}\n")
        counts.append(home.item("permit")["postponed"])
    assert counts == [0, 0, 1, 1, 2]


def test_carrying_a_follow_up_is_a_postponement_and_another_persons_delay_is_not(home):
    for day, other in [(3, "Buy salt"), (4, "Oil the gate"), (9, "Ring the vet")]:
        daily(
            home,
            day,
            f"## Tomorrow\n- Meet Lin\n- {other}\n\n## Log\n- Waiting on Dana for the lease, expected 3/{day + 9}\n",
        )
    assert (home.item("Lin")["postponed"], home.item("lease")["postponed"]) == (2, 0)
    assert "postponed 2 times" in home.run("digest")


@pytest.mark.parametrize(
    "days",
    [
        ["## Tomorrow\n- Check the backups\n- Rotate the logs\n"] * 3,
        ["## Tomorrow\n- Check the backups\n", "- [x] Check the backups\n", "## Tomorrow\n- Check the backups\n"],
    ],
)
def test_what_a_script_or_habit_repeats_is_routine(home, days):
    for day, text in enumerate(days, 7):
        daily(home, day, text)
    assert (home.item("backups")["routine"], home.item("backups")["postponed"]) == (True, 0)
    assert "backups" not in home.run("digest")


def test_a_chase_in_a_later_note_restarts_the_wait(home):
    daily(home, 2, "- Waiting on Dana for the lease\n")
    assert home.item("lease")["status"] == "overdue"
    daily(home, 9, "- Chased Dana about the lease\n")
    assert (home.item("lease")["status"], home.item("lease")["since"]) == ("open", "2026-03-02")


@pytest.mark.parametrize(
    "line",
    [
        "Chased Dana, still waiting on the signed lease",
        "Nudged Dana again this morning; still waiting for her to return the signed lease",
    ],
)
def test_a_chase_that_restates_the_wait_restarts_it(home, line):
    daily(home, 2, "- Waiting on Dana for the signed lease\n")
    daily(home, 9, f"- {line}\n")
    assert [(item["status"], item["since"]) for item in home.items()] == [("open", "2026-03-02")]


@pytest.mark.parametrize(
    ("earlier", "later", "count"),
    [
        ("清理旧日志", "磁盘优化（清理旧日志，轮转文件）", 1),
        ("Trim the hedge (by the gate, 2 m)", "Hedge by the gate: trim it low", 1),
        ("Roofer meeting", "Roofer meeting — photos ready, ask about the warranty and the price of slate", 1),
        ("Garden shed — paint the old door", "Garden shed — order new roofing felt", 2),
        ("Book the dentist (Ann)", "Book the dentist (Bo)", 2),
        ("Send the signed lease to Dana", "Send the signed lease to Omar", 2),
        ("Order oak shelves for the pantry", "Order pine shelves for the pantry", 2),
    ],
)
def test_a_later_list_in_one_note_restates_an_earlier_one(home, earlier, later, count):
    daily(home, 10, f"## Next steps\n- {earlier}\n## Evening\n### Next steps\n- {later}\n")
    assert len(home.items()) == count


def test_a_look_at_another_time_leaves_history_alone(home):
    daily(home, 5, "- [ ] Descale the boiler\n")
    daily(home, 9, "- [x] Descale the boiler\n- [ ] Buy salt\n")
    home.write("TODO.md", "# Todo\n")
    before = home.items("--all")
    home.now = "2026-03-06T09:00"
    assert [(item["text"], item["status"]) for item in home.items("--all")] == [("Descale the boiler", "open")]
    home.write("TODO.md", "# Todo\n- [ ] Ring the vet tomorrow\n")
    for now, due in [("2026-03-06", "2026-03-07"), ("2150-01-01", "2150-01-02"), ("2026-03-10", "2026-03-11")]:
        home.now = f"{now}T09:00"
        assert home.item("vet")["due"] == due
    assert [item for item in home.items("--all") if "vet" not in item["text"]] == before


def test_owners_add_their_own_headings(home):
    daily(home, 10, "## Odds and sods\n- Oil the gate\n")
    assert home.items() == []
    home.configure('[vocabulary]\nheadings.todo = ["Odds and sods"]')
    assert home.item("gate")["status"] == "open"


def test_what_a_running_log_leaves_behind_is_not_reported_as_lost(home):
    first = "## Next steps\n- Oil the garden gate\n- Watch the kettle boil\n- Air the loft\n"
    daily(home, 10, first)
    assert len(home.items()) == 3
    daily(home, 10, first + "## Next steps\n- Oil the garden gate\n- Sweep the yard\n" * 5)
    assert {item["text"] for item in home.items()} == {"Oil the garden gate", "Sweep the yard"}
    assert not home.problems()


def test_last_updated_follows_the_date_order(home):
    home.configure('date_order = "dmy"')
    home.write("MEMORY.md", "Last updated: 2/3/2026\n\n## To do\n- Oil the gate tomorrow\n")
    assert [it["due"] for it in home.items()] == ["2026-03-03"]
