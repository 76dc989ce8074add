import os
import stat
import sys

import pytest

from morrow import masking

TODAY = "memory/2026-03-10.md"
TABLE = "| Task | Due | Status |\n|---|---|---|\n"


def edited(home, text, *command, path="TODO.md"):
    """The note after a command, which one undo takes back whole."""
    home.write(path, text)
    before, items = home.files(), home.items("--all")
    home.run(*command)
    after = home.read(path)
    home.run("undo")
    assert (home.files(), home.items("--all")) == (before, items)
    return after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- [ ] Oil the gate\n", "- [x] Oil the gate\n"),
        ("* [/] Oil the gate 📅 2026-03-12 ^a1", "* [x] Oil the gate 📅 2026-03-12 ✅ 2026-03-10 ^a1"),
        ("- [ ] Oil the gate [due:: 2026-03-12]", "- [x] Oil the gate [due:: 2026-03-12] [completion:: 2026-03-10]"),
        ("## To do\n1. Oil the gate\n   - by hand\n", "## To do\n1. Oil the gate ✅\n   - by hand\n"),
        ("## To do\n- ⏳ Oil the gate\n", "## To do\n- ✅ Oil the gate\n"),
        ("## 待办\n- 修 gate | 截止：03-12 | 状态：未开始\n", "## 待办\n- 修 gate | 截止：03-12 | 状态：✅ 已完成\n"),
        ("## 待办\n- 修 gate | 状态：还差一个铰链\n", "## 待办\n- 修 gate | 状态：还差一个铰链 ✅\n"),
        (TABLE + "| Oil the gate | 3/12 | ⏳ Not started |\n", TABLE + "| Oil the gate | 3/12 | ✅ Done |\n"),
        (TABLE + "| The gate | 3/12 | Waiting on Omar |\n", TABLE + "| The gate | 3/12 | Waiting on Omar ✅ |\n"),
        ("Still waiting on Omar for the gate.\n", "Still waiting on Omar for the gate. ✅\n"),
        ("---\n: [not yaml\n---\r\n- [ ] Oil the gate\r- x\n", "---\n: [not yaml\n---\r\n- [x] Oil the gate\r- x\n"),
    ],
)
def test_done_speaks_the_lines_dialect(home, before, after):
    assert edited(home, before, "done", "gate") == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- [/] Draft the gate report 📅 2026-03-12", "- [/] Draft the gate report 📅 2026-03-20"),
        ("- [ ] Oil the gate, due 2026-03-05 14:30", "- [ ] Oil the gate, due 2026-03-20 14:30"),
        ("- [ ] Oil the gate by Mar 12", "- [ ] Oil the gate by Mar 20"),
        ("- [ ] Oil the gate by 3/12", "- [ ] Oil the gate by 3/20"),
        ("- [ ] 3月12日前修 gate", "- [ ] 3月20日前修 gate"),
        ("- [ ] 修 gate：截止03-12", "- [ ] 修 gate：截止03-20"),
        ("- [ ] Oil the gate\n  - Due: 2026-03-12", "- [ ] Oil the gate\n  - Due: 2026-03-20"),
        ("- [ ] Oil the gate", "- [ ] Oil the gate (due 2026-03-20)"),
        ("- [ ] Oil the gate 🔼 ^a1", "- [ ] Oil the gate 🔼 📅 2026-03-20 ^a1"),
        (
            "## To do (due Mar 12)\n- Oil the gate\n- Buy salt",
            "## To do (due Mar 12)\n- Oil the gate (due 2026-03-20)\n- Buy salt",
        ),
        (TABLE + "| Oil the gate | — | Not started |", TABLE + "| Oil the gate | 2026-03-20 | Not started |"),
    ],
)
def test_postpone_changes_only_the_date(home, before, after):
    assert edited(home, before, "postpone", "gate", "3月20日") == after


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("command", "key", "value"),
    [(["done"], "status", "done"), (["drop"], "status", "dropped"), (["postpone", "2026-12-21"], "due", "2026-12-21")],
)
def test_every_example_item_takes_every_command_and_nothing_else_moves(home, language, command, key, value):
    home.example(language)
    before, items = home.files(), home.items()
    for item in items:
        assert home.json(command[0], item["id"], *command[1:])["item"][key] == value
        now = {(other["id"], other["status"], other["due"]) for other in home.items()}
        assert {(other["id"], other["status"], other["due"]) for other in items if other is not item} <= now
        home.run("undo")
        assert (home.files(), home.items()) == (before, items)


@pytest.mark.parametrize(
    ("rule", "following"),
    [
        ("every week", "03-19"),
        ("every 2 days when done", "03-12"),
        ("every weekday", "03-13"),
        ("every week on Monday, Wednesday", "03-16"),
        ("every month", "04-12"),
        ("every month on the last", "03-31"),
        ("every month on the 2nd Friday", "03-13"),
        ("每周三", "03-18"),
        ("每月5日", "04-05"),
    ],
)
def test_finishing_a_recurring_item_adds_the_next(home, rule, following):
    line = f"Water the ferns 🔁 {rule} 📅 2026-"
    after = edited(home, f"- [ ] {line}03-12\n", "done", "ferns")
    assert after == f"- [ ] {line}{following}\n- [x] {line}03-12 ✅ 2026-03-10\n"
    home.run("done", "ferns")
    assert [(item["due"], item["postponed"]) for item in home.items()] == [(f"2026-{following}", 0)]


def test_an_unknown_rule_changes_nothing(home):
    home.write("TODO.md", "- [ ] Water the ferns 🔁 every full moon 📅 2026-03-12\n")
    before = home.files()
    assert "every full moon" in home.run("done", "ferns", status=1)
    assert home.files() == before


def test_the_second_of_two_twins_after_a_line_was_inserted(home):
    home.write("TODO.md", "- [ ] Call the bank\n- [ ] Call the bank\n")
    first, second = (item["id"] for item in home.items())
    assert second in home.run("done", "bank", status=1)
    home.replace("TODO.md", "- [ ]", "- [ ] Buy salt\n- [ ]")
    home.run("done", second)
    assert home.read("TODO.md") == "- [ ] Buy salt\n- [ ] Call the bank\n- [x] Call the bank\n"
    assert first in {item["id"] for item in home.items()}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encoding_line_ends_mode_and_links_survive(home, encoding):
    real = home.write("memory/lists.txt", "## 待办\r\n- [ ] 买盐\r\n".encode(encoding))
    real.chmod(0o640)
    (home.root / "MEMORY.md").symlink_to(real)
    home.run("done", "盐")
    home.run("track", "todo", "买米")
    assert real.read_bytes() == "## 待办\r\n- [x] 买盐\r\n- [ ] 买米\r\n".encode(encoding)
    assert ((home.root / "MEMORY.md").is_symlink(), stat.S_IMODE(real.stat().st_mode)) == (True, 0o640)


def test_what_morrow_refuses_to_write(home, tmp_path):
    (tmp_path / "outside.md").write_text("- [ ] Oil the gate\n")
    (home.root / "TODO.md").symlink_to(tmp_path / "outside.md")
    home.write("TASKS.md", "- [ ] Ring the vet\n").chmod(0o444)
    home.write("BACKLOG.md", b"- [ ] Buy salt\n" + "今天没有别的事".encode("gbk"))
    before = home.files()
    for item, cause in [("gate", "outside the workspace"), ("vet", "read-only"), ("salt", "not UTF-8")]:
        assert cause in home.run("done", item, status=1)
    assert home.files() == before
    assert not (home.root / "memory").exists()


@pytest.mark.parametrize(
    ("language", "command", "line", "number"),
    [
        (
            "zh",
            ["waiting", "仓库租约", "--who", "房东", "--due", "下周三"],
            "- [房东] 仓库租约 | 发出：05-17 | 预计：05-20",
            39,
        ),
        ("zh", ["todo", "订餐", "--due", "5月20日"], "- 订餐 | 截止：05-20", 46),
        ("zh", ["watch", "退货率"], "- 退货率 | 开始观察：2026-05-17", 51),
        ("en", ["todo", "Buy", "a", "mic", "--due", "fri"], "- [ ] Buy a mic 📅 2026-09-18", 24),
    ],
)
def test_track_follows_the_house_style(home, language, command, line, number):
    home.example(language)
    lines = home.read("MEMORY.md").split("\n")
    item = home.json("track", *command)["item"]
    assert home.read("MEMORY.md").split("\n") == [*lines[: number - 1], line, *lines[number - 1 :]]
    assert (item["kind"], item["line"]) == (command[0], number)


@pytest.mark.parametrize(
    "memory",
    [None, "# Memory\n\n## People\n- Dana rents us the flat", "## To do\n" + TABLE + "| Buy salt | 3/12 | |\n"],
)
@pytest.mark.parametrize("kind", ["todo", "waiting", "watch"])
def test_track_makes_what_is_missing(home, memory, kind):
    if memory:
        home.write("MEMORY.md", memory)
    before = home.files()
    home.run("track", kind, "The lease", "--due", "3d")
    assert (home.item("lease")["kind"], home.item("lease")["due"]) == (kind, "2026-03-13")
    home.run("undo")
    assert home.files() == before


@pytest.mark.parametrize(
    "text",
    [
        "first\n- second\n## third",
        "a pipe | Due: 2026-01-01 | Status: done",
        "# looks like a heading",
        "[x] looks ticked ✅",
        "waiting for Godot tickets",
        "hide <!-- the rest",
        "```",
    ],
)
def test_any_text_stays_one_open_item(home, text):
    home.example("en")
    before = home.items()
    item = home.json("track", "todo", f"{text} marker", "--due", "2026-10-01")["item"]
    assert (item["kind"], item["status"], item["due"]) == ("todo", "open", "2026-10-01")
    assert "marker" in item["text"]
    assert {other["id"] for other in home.items()} == {item["id"], *(other["id"] for other in before)}


def test_the_audit_line_is_in_the_house_style_and_is_no_item(home):
    home.example("zh")
    count = len(home.items("--all"))
    home.run("postpone", "一对一", "下周三")
    home.run("postpone", "一对一", "5月22日")
    assert "推迟 2 次" not in home.read("DIGEST.md")
    home.run("postpone", "一对一", "5月29日")
    home.run("done", "预算底稿")
    assert "和组长小林的一对一，已推迟 2 次" in home.read("DIGEST.md")
    assert home.read("memory/daily/2026-05-17.md") == (
        "# 2026-05-17\n\n## 今天的关键进展\n- 已完成：半年度预算底稿 <!-- morrow -->\n\n## 今天改变的想法或计划\n"
        "- 定在 2026-05-20：和组长小林的一对一 <!-- morrow -->\n"
        "- 推迟到 2026-05-22：和组长小林的一对一 <!-- morrow -->\n"
        "- 推迟到 2026-05-29：和组长小林的一对一 <!-- morrow -->\n"
    )
    assert len(home.items("--all")) == count


def test_today_is_the_owners_day(home):
    home.configure('timezone = "Asia/Shanghai"')
    home.write("TODO.md", "- [ ] Oil the gate\n")
    home.now = "2026-04-11T19:53+00:00"
    home.run("done", "gate")
    assert os.listdir(home.root / "memory") == ["2026-04-12.md"]  # noqa: PTH208


def test_a_chase_restarts_the_wait(home):
    home.example("en")
    assert home.json("chase", "October")["item"]["status"] == "open"
    assert home.json("chase", "Priya", "fri")["item"] == home.item("sponsor")
    assert (home.item("sponsor")["due"], home.item("sponsor")["postponed"]) == ("2026-09-18", 0)
    home.now = "2026-09-22T09:00"
    assert "chased Sep 16" in home.run("digest")
    assert home.item("October")["status"] == "overdue"
    assert "no one to chase" in home.run("chase", "domain", status=1)


def test_a_snooze_changes_no_note_and_keeps_its_weekday_across_daylight_saving(home):
    home.configure('timezone = "Europe/Berlin"')
    file = home.write("TODO.md", "- [ ] Oil the gate 📅 2026-03-20\n")
    before = home.files()
    home.now = "2026-03-24T23:30"
    home.run("snooze", "gate", "1w")
    assert home.files() == before
    home.write("draft.tmp", file.read_bytes()).replace(file)
    for now, status in [("2026-03-30T23:59", "snoozed"), ("2026-03-31T00:00", "overdue")]:
        home.now = now
        assert home.item("gate")["status"] == status


def test_undo_keeps_what_others_wrote_and_goes_further_back(home):
    home.write("TODO.md", "- [ ] Oil the gate\n- [ ] Ring the vet\n")
    home.run("done", "gate")
    home.run("snooze", "vet", "3d")
    home.write("TODO.md", "- [ ] Buy salt\n" + home.read("TODO.md"))
    home.write(TODAY, home.read(TODAY) + "- Fed the hens\n")
    assert [line.split("  ")[1][:8] for line in home.run("undo", "--list").splitlines()] == ["Snoozed ", "Finished"]
    home.run("undo")
    home.run("undo")
    assert home.read("TODO.md") == "- [ ] Buy salt\n- [ ] Oil the gate\n- [ ] Ring the vet\n"
    assert home.read(TODAY) == "# 2026-03-10\n\n## Progress\n- Fed the hens\n"
    assert [item["status"] for item in home.items()] == ["open"] * 3
    assert "nothing to undo" in home.run("undo", status=1)


def test_undo_refuses_when_its_line_was_changed(home):
    home.write("TODO.md", "- [ ] Oil the gate\n- [ ] Ring the vet\n")
    home.run("done", "vet")
    home.run("done", "gate")
    home.replace("TODO.md", "the gate", "the gate, twice")
    before = home.files()
    assert "Oil the gate" in home.run("undo", status=1)
    assert home.files() == before
    home.run("undo", "--skip")
    home.run("undo")
    assert home.read("TODO.md") == "- [x] Oil the gate, twice\n- [ ] Ring the vet\n"


@pytest.mark.skipif(sys.platform != "linux", reason="it needs leases")
def test_a_refusal_is_masked_only_when_the_note_is_free_again(home, monkeypatch):
    def read_secrets():
        # This raises, where a plain read would wait for morrow's own lease to time out.
        os.close(os.open(home.root / "TODO.md", os.O_RDONLY | os.O_NONBLOCK))
        return ["gate"]

    home.write("TODO.md", "- [ ] Oil the gate\n")
    home.run("done", "gate")
    home.replace("TODO.md", "the gate", "the gate, twice")
    monkeypatch.setitem(masking.KNOWN, "elsewhere", read_secrets)
    assert "Oil the [secret]" in home.run("undo", status=1)


def test_old_changes_leave_the_journal(home):
    home.write("TODO.md", "- [ ] Oil the gate\n- [ ] Ring the vet\n")
    home.run("done", "vet")
    home.now = "2026-07-01T09:00"
    home.run("done", "gate")
    assert [change["summary"] for change in home.json("undo", "--list")["changes"]] == ["Finished: Oil the gate"]


def test_a_stale_buffer_saved_over_an_edit_is_noticed(home):
    home.write("TODO.md", "- [ ] Oil the gate\n")
    home.run("done", "gate")
    home.write("TODO.md", "- [ ] Oil the gate\n- [ ] Buy salt\n")
    assert [(problem["code"], problem["path"]) for problem in home.problems()] == [("edit-erased", "TODO.md")]
    home.run("done", "gate")
    assert home.problems() == []


DAY = (
    "# 2026-03-10\n\n## Morning\n- Fed the hens\n- Mended the fence\n\n"
    "## Next steps\n- [ ] Oil the gate\n- [ ] Buy salt\n"
)


@pytest.mark.parametrize("overwrite", ["Lunch was good.\n", "# 2026-03-10\n\n## Noon\n- Lunch was good.\n", None])
def test_an_overwritten_daily_is_rescued(home, overwrite):
    file = home.write(TODAY, DAY)
    ids = [item["id"] for item in home.items()]
    home.write(TODAY, overwrite) if overwrite else file.unlink()
    assert "note-overwritten" in [problem["code"] for problem in home.problems()]
    assert "morrow restore" in home.run("digest")
    for number in range(25 if overwrite else 0):
        overwrite += f"Later remark {number}\n"
        home.write(TODAY, overwrite)
        home.items()
    home.run("restore", "2026-03-10")
    assert sorted(filter(None, home.read(TODAY).split("\n"))) == sorted({*(DAY + (overwrite or "")).split("\n")} - {""})
    assert ([item["id"] for item in home.items()], home.problems()) == (ids, [])
    assert "nothing to restore" in home.run("restore", TODAY, status=1)


def test_ticking_most_of_a_note_is_no_loss(home):
    chores = "".join(f"- [ ] {chore}\n" for chore in ("Oil the gate", "Buy salt", "Ring the vet", "Feed hens", "Rest"))
    home.write(TODAY, chores)
    home.items()
    home.write(TODAY, chores.replace("[ ]", "[x]").replace("\n", " ✅\n"))
    assert home.problems() == []


def test_a_time_in_another_zone_is_written_in_the_owners(home):
    home.configure('timezone = "Asia/Shanghai"')
    home.run("track", "todo", "Join the call", "--due", "2026-03-12T17:00Z")
    assert [(it["due"], it["time"]) for it in home.items()] == [("2026-03-13", "01:00")]
