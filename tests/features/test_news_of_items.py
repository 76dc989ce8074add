"""What later notes say of a known item, and what a fresh copy of the workspace makes of morrow's edits."""

import shutil

import pytest

from tests.features.test_closing import after


@pytest.mark.parametrize(
    ("tracked", "line"),
    [
        ("Renew my passport", "Bob renewed his passport."),
        ("Pay the rent", "My sister paid her rent."),
        ("Pay my rent", "Paid Bob's rent"),
        ("交房租", "姐姐把她的房租交了"),
    ],
)
def test_what_others_did_for_themselves_closes_nothing(home, tracked, line):
    assert after(home, [tracked], line) == ["open"]


@pytest.mark.parametrize(
    ("tracked", "line"),
    [
        ("Renew Dani's passport", "Dani renewed her passport"),
        ("Renew passport", "User renewed his passport"),
        ("Pay the plumber's invoice", "Paid the plumber's invoice"),
    ],
)
def test_what_the_person_meant_did_closes(home, tracked, line):
    assert after(home, [tracked], line) == ["done"]


def test_the_digest_says_that_a_daily_notes_deadline_was_taken_as_done(home):
    home.write("memory/2026-03-09.md", "- [ ] Pay the rent by Friday\n")
    home.write("memory/2026-03-10.md", "Paid the rent.\n")
    assert "Taken as done, going by memory/2026-03-10.md:1" in home.run("digest")


def waits_after(home, who, text, line):
    home.now = "2026-03-09T09:00"
    home.run("track", "waiting", text, "--who", who, "--due", "fri")
    home.now = "2026-03-11T18:00"
    home.write("memory/2026-03-11.md", f"{line}\n")
    return [(item["kind"], item["status"] == "done", item["due"]) for item in home.items("--all")]


@pytest.mark.parametrize(
    ("who", "text", "line"),
    [
        ("Ivo", "the shelf quote", "Ivo's shelf quote came in: $400."),
        ("李工", "维修报价", "李工的维修报价收到了，1800元"),
    ],
)
def test_a_wait_ends_when_their_thing_comes(home, who, text, line):
    assert waits_after(home, who, text, line) == [("waiting", True, "2026-03-13")]


@pytest.mark.parametrize(
    ("who", "text", "line"),
    [
        ("Dana", "the signed lease", "Dana says the signed lease will come next Wednesday."),
        ("Dana", "the signed lease", "Dana said she'll send the signed lease next Wednesday."),
        ("张经理", "贷款审批结果", "张经理说贷款审批结果要下周三才能出"),
    ],
)
def test_the_person_awaited_may_name_another_day(home, who, text, line):
    assert waits_after(home, who, text, line) == [("waiting", False, "2026-03-18")]


def test_their_day_for_another_thing_is_another_wait(home):
    found = waits_after(home, "Dana", "the signed lease", "Dana says the lease deposit will come next Wednesday.")
    assert [due for _, _, due in found] == ["2026-03-13", "2026-03-18"]


def test_a_promise_and_its_silence_are_one_wait(home):
    home.write("memory/2026-03-09.md", "小陈说周四把菜单设计稿发过来。\n")
    home.write("memory/2026-03-10.md", "小陈的菜单设计稿还没收到。\n")
    assert [(item["who"], item["due"]) for item in home.items()] == [("小陈", "2026-03-12")]


def forget(home):
    """As on another machine, which has only the notes."""
    home.root = shutil.copytree(home.root, home.root.with_name("copy"))


@pytest.mark.parametrize("text", ["Call Bob tomorrow", "Call Bob tomorrow 3pm", "周三交报告", "Call Bob 2026-03-11"])
def test_a_tracked_deadline_can_be_read_from_the_note_alone(home, text):
    home.run("track", "todo", text)
    forget(home)
    home.now = "2026-03-20T09:00"
    home.write("MEMORY.md", home.read("MEMORY.md"))
    assert [(item["status"], item["due"]) for item in home.items()] == [("overdue", "2026-03-11")]


@pytest.mark.parametrize(("line", "due"), [("by Friday", "2026-03-20"), ("brought forward, due Mar 13", "2026-03-13")])
def test_at_first_sight_a_lists_later_date_stands_unless_a_note_moved_it(home, line, due):
    home.write("memory/2026-03-09.md", f"- [ ] Pay the gas bill {line}\n")
    home.write("MEMORY.md", "## To do\n- Pay the gas bill | Due: 2026-03-20\n")
    assert [item["due"] for item in home.items()] == [due]


def test_a_postponement_is_not_confirmed_with_the_old_date(home):
    home.write("memory/2026-03-09.md", "营业执照年检必须在3月12日前提交。\n")
    assert "3月12日" not in home.run("postpone", "年检", "3月20日").splitlines()[0]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("P0 fix the boiler tomorrow #house", "P0 fix the boiler #house"), ("Tomorrow, call Al", "call Al")],
)
def test_pinning_a_date_loses_no_other_word(home, typed, kept):
    home.run("track", "todo", typed)
    assert f"- {kept} | Due: 2026-03-11" in home.read("MEMORY.md")
