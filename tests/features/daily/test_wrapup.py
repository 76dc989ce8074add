import os
import pty
import subprocess
import sys

import pytest

from tests.mcp.client import served

TODAY = "memory/2026-03-10.md"


@pytest.fixture(autouse=True)
def evening(home):
    home.now = "2026-03-10T18:00"


def at_a_terminal(home, keys, **environment):
    ours, theirs = pty.openpty()
    os.write(ours, keys.encode())
    command = [sys.executable, "-m", "morrow", "-w", home.root, "--now", home.now, "wrapup"]
    try:
        done = subprocess.run(command, stdin=theirs, capture_output=True, env=os.environ | environment, timeout=60)
    finally:
        os.close(ours)
        os.close(theirs)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


def follow_ups(home):
    home.write("memory/2026-03-09.md", "## Follow up tomorrow\n- Oil the gate\n- Post the parcel\n- Wax the skis\n")


def test_lines_are_sorted_and_none_is_dropped(home):
    home.run("wrapup", "--yes", input="1. decided to publish on Thursdays\n2. fixed the feed\n3. so tired\n")
    assert home.read(TODAY) == (
        "# 2026-03-10\n\n## Decisions\n- decided to publish on Thursdays\n\n"
        "## Progress\n- fixed the feed\n\n## Other\n- so tired\n"
    )


def test_without_a_terminal_only_yes_saves(home):
    assert "fixed the feed" in home.run("wrapup", input="fixed the feed")
    assert home.json("wrapup", "fixed the feed")["entries"][0]["section"] == "progress"
    assert home.files() == {}


def test_it_merges_without_repeating_or_replacing(home):
    home.write(TODAY, "# Tuesday\r\n\r\n## Progress\r\n- Fixed the feed.\r\n\r\nSome prose.\r\n")
    for _ in range(2):
        home.run("wrapup", "--yes", "fixed the feed", "finished the cover")
    text = home.read(TODAY)
    assert text.count("finished the cover") == 1
    assert (
        text.replace("- finished the cover\r\n", "")
        == "# Tuesday\r\n\r\n## Progress\r\n- Fixed the feed.\r\n\r\nSome prose.\r\n"
    )


def test_the_draft_has_what_morrow_saw(home):
    tracked = (
        "## Tracking\n### To do\n- [ ] Renew the domain | Due: 2026-03-12\n- [ ] Book the hall | Due: 2026-03-12\n"
    )
    home.write("MEMORY.md", tracked)
    home.items()
    home.write(
        "MEMORY.md",
        tracked.replace("[ ] Renew", "[x] Renew").replace("hall | Due: 2026-03-12", "hall | Due: 2026-03-20"),
    )
    home.run("track", "todo", "Order the cables")
    home.run("handoff", "--task", "Feed rewrite")
    before = home.items("--all")
    home.run("wrapup", "--yes")
    for seen in ("Renew the domain", "Now due 2026-03-20: Book the hall", "tracking: Order the cables", "Feed rewrite"):
        assert seen in home.read(TODAY)
    assert home.items("--all") == before


@pytest.mark.parametrize(
    ("line", "who"), [("asked Dana for the quote, expect it Friday", "Dana"), ("已催数据组，说周五给", "数据组")]
)
def test_a_promise_becomes_one_tracked_reply(home, line, who):
    home.run("wrapup", "--yes", line)
    (item,) = home.items()
    assert (item["kind"], item["who"], item["since"], item["due"]) == ("waiting", who, "2026-03-10", "2026-03-13")
    assert line in home.read(TODAY)


def test_asking_again_is_a_chase(home):
    home.example("zh")
    count = len(home.items())
    home.run("wrapup", "--yes", "催了周经理报价，说周二给")
    assert (len(home.items()), home.item("包装箱")["due"]) == (count, "2026-05-19")


def test_yes_carries_nothing_over(home):
    follow_ups(home)
    before = home.items()
    home.run("wrapup", "--yes", "fixed the feed")
    assert home.items() == before


def test_each_follow_up_is_asked_about_and_all_is_one_undo(home):
    follow_ups(home)
    before = home.files()
    at_a_terminal(home, "fixed the feed\n\ndone\nc\nl\n\n")
    states = [(item["status"], item["postponed"]) for item in map(home.item, ("gate", "parcel", "skis"))]
    assert states == [("done", 0), ("soon", 1), ("dropped", 0)]
    home.run("undo")
    assert home.files() == before


def test_cancelling_changes_nothing(home):
    follow_ups(home)
    before = home.files()
    assert "Nothing was saved" in at_a_terminal(home, "fixed the feed\n\nd\nd\nd\nc\nq\n")
    assert home.files() == before


def test_the_owner_edits_the_draft(home, tmp_path):
    editor = tmp_path / "editor"
    editor.write_text('#!/bin/sh\nsleep 0.05; printf "# 2026-03-10\\n## Problems\\nthe feed is slow\\n" > "$1"\n')
    editor.chmod(0o700)
    at_a_terminal(home, "fixed the feed\n\ne\na\n", EDITOR=str(editor))
    assert home.read(TODAY) == "# 2026-03-10\n\n## Problems\n- the feed is slow\n"


def test_a_missed_day_has_its_own_dates(home):
    home.run("wrapup", "--yes", "--date", "yesterday", "asked Dana for the quote, expect it tomorrow")
    assert "Dana" in home.read("memory/2026-03-09.md")
    assert (home.item("quote")["since"], home.item("quote")["due"]) == ("2026-03-09", "2026-03-10")
    assert "not a day of the last" in home.run("wrapup", "--yes", "--date", "2026-03-11", "x", status=1)


def test_it_ends_with_what_keeps_slipping(home):
    home.run("track", "todo", "Call the bank", "--due", "today")
    home.run("track", "todo", "One-to-one with Lin", "--due", "today")
    home.run("postpone", "Lin", "fri")
    home.run("postpone", "Lin", "2026-03-20")
    last = home.run("wrapup", "--yes").splitlines()[-1]
    assert "Lin" in last
    assert "postponed" in last


def test_too_many_lines_are_refused_whole(home):
    assert "200 lines" in home.run("wrapup", "--yes", input="".join(f"step {n}\n" for n in range(201)), status=1)
    assert home.files() == {}


def test_the_digest_says_that_the_log_is_open_until_it_is_closed(home):
    home.now = "2026-03-10T17:00"
    assert "still open" not in home.run("digest")
    home.now = "2026-03-10T17:30"
    assert "still open" in home.run("digest")
    home.run("wrapup", "--yes", "fixed the feed")
    assert "still open" not in home.run("digest")


def test_a_missed_day_is_mentioned_the_next_morning_only(home):
    home.write("memory/2026-03-12.md", "- Fixed the feed\n")
    mentioned = []
    for day in (13, 14, 15, 16):
        home.now = f"2026-03-{day}T09:00"
        mentioned += [day] * ("has no log" in home.run("digest"))
    assert mentioned == [14]


def test_the_whole_routine_works_in_chat(home):
    follow_ups(home)
    with served(home) as tools:
        tools.call("log", text="decided to publish on Thursdays")
        draft = tools.call("wrapup", lines=["fixed the feed", "the cover"])
        assert "fixed the feed" not in home.read(TODAY)
        assert "word for word" in tools.error("wrapup", lines=["the cover"], sections={"cover": "problem"})
        answers = {draft["follow_ups"][0]["id"]: "done"}
        lines, sections = ["fixed the feed", "the cover"], {"the cover": "problem"}
        tools.call("wrapup", lines=lines, sections=sections, follow_ups=answers, save=True)
        assert "no priority" in tools.call("handoff", task="Feed rewrite", next=["Delete old_feed.py"])["warning"]
    assert "## Problems\n- the cover\n" in home.read(TODAY)
    assert home.item("gate")["status"] == "done"
    assert home.item("old_feed.py")["path"] == "memory/handoff-2026-03-10-1800.md"


def test_the_days_deadline_is_asked_about_in_the_workspaces_language(home):
    home.configure('language = "zh"')
    home.run("track", "todo", "交电费", "--due", "today")
    assert "还没完成：交电费" in at_a_terminal(home, "\nd\na\n")
    assert home.item("电费")["status"] == "done"


def test_the_lines_are_saved_even_if_a_reply_cannot_be_tracked(home):
    home.write("MEMORY.md", b"# Memory\n\xb2\xe2\xff\n")
    assert "never edits" in home.json("wrapup", "-y", "asked Omar for the cover, expect it Friday")["warning"]
    assert "asked Omar" in home.read(TODAY)


def test_piped_text_that_does_not_decode_is_refused(home):
    assert "not UTF-8" in home.run("wrapup", "-y", input="修好了导出脚本".encode("gbk"), status=1)
    assert home.files() == {}
