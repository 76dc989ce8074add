"""Answering the digest by its numbers. 2026-03-10 is a Tuesday."""

import pytest

from morrow.features.answers.answer import answer
from morrow.features.answers.showing import Numbers
from tests.service.rig import Rig

MEMORY = """# Memory

## Tracking

### To do
- [ ] Renew the domain | Due: 2026-03-10
- [ ] Pay the glazier | Due: 2026-03-09
- [ ] Order the shutters | Due: 2026-03-12

### Waiting for
- [Dana] The signed lease | Sent: 2026-03-02 | Expected: 2026-03-09
"""
NAMES = ["domain", "lease", "glazier", "shutters"]  # in the order of their numbers


@pytest.fixture
def shown(home):
    home.write("MEMORY.md", MEMORY)
    lines = home.json("digest")["lines"]
    assert [(line["number"], name in line["text"]) for line, name in zip(lines, NAMES, strict=True)] == [
        (number, True) for number in (1, 2, 3, 4)
    ]
    return home


def standing(home):
    """What has become of each number that was answered."""
    dues = ["2026-03-10", "2026-03-09", "2026-03-09", "2026-03-12"]
    items, found = home.items("--all"), {}
    for number, (name, due) in enumerate(zip(NAMES, dues, strict=True), 1):
        (item,) = (item for item in items if name in item["text"])
        if item["dismissed"]:
            found[number] = "wrong"
        elif item["status"] in ("done", "dropped", "snoozed"):
            found[number] = item["status"]
        elif item["due"] != due:
            found[number] = " ".join(filter(None, [(item["due"] or "chased").removeprefix("2026-"), item["time"]]))
    return found


ALL_DONE = dict.fromkeys((1, 2, 3, 4), "done")
THE_EXAMPLE = {1: "done", 2: "wrong", 3: "03-13"}


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("1 done, 2 wrong, 3 friday", THE_EXAMPLE),
        ("1 done 2 wrong 3 fri", THE_EXAMPLE),
        ("1. Done\n2) Not a task\n#3: move to Friday.", THE_EXAMPLE),
        ("ok, 1 is done and 2 is wrong; 3 -> Mar 13, thanks!", THE_EXAMPLE),
        ("[1] done [2] wrong 【3】周五", THE_EXAMPLE),
        ("[1][3] done", {1: "done", 3: "done"}),
        ("1完成 2不是 3改到周五", THE_EXAMPLE),
        ("1完成2不是3改到3月13日", THE_EXAMPLE),
        ("１已經完成了，２不對，３推遲到週五。", THE_EXAMPLE),
        ("第一条做完了；第2条不是；③周五", THE_EXAMPLE),
        ("1️⃣ ✅ 2️⃣ wrong 3️⃣ in 3 days", THE_EXAMPLE),
        ("1、3完成", {1: "done", 3: "done"}),
        ("1和3都完成了", {1: "done", 3: "done"}),
        ("1 3 done", {1: "done", 3: "done"}),
        ("1, 2 and 4 are done", {1: "done", 2: "done", 4: "done"}),
        ("1-3 done", {1: "done", 2: "done", 3: "done"}),
        ("1到3完成", {1: "done", 2: "done", 3: "done"}),
        ("done 1, 3; wrong 2", {1: "done", 3: "done", 2: "wrong"}),
        ("2 催过了", {2: "chased"}),
        ("2 chased, now expected friday", {2: "03-13"}),
        ("2催过了，说周五", {2: "03-13"}),
        ("all done", ALL_DONE),
        ("都完成了", ALL_DONE),
        ("全部完成", ALL_DONE),
        ("2 wrong, the rest done", ALL_DONE | {2: "wrong"}),
        ("2不是，其他都完成了", ALL_DONE | {2: "wrong"}),
        ("4 later", {4: "snoozed"}),
        ("4 snooze until monday", {4: "snoozed"}),
        ("4以后再说", {4: "snoozed"}),
        ("4不做了", {4: "dropped"}),
        ("1 3 days", {1: "03-13"}),
        ("1 3d 3 done", {1: "03-13", 3: "done"}),
        ("3 2026-04-01 4 done", {3: "04-01", 4: "done"}),
        ("3 April 1, 4 done", {3: "04-01", 4: "done"}),
        ("3到4月1日", {3: "04-01"}),
        ("1 tomorrow 14:30, 3 next week", {1: "03-11 14:30", 3: "03-20"}),
        ("1 done ✅ 3 tomorrow 3 pm", {1: "done", 3: "03-11 15:00"}),
        ("2 she replied, 3 not yet, friday", {2: "done", 3: "03-13"}),
        ("3没完成，改到周五；4周五再提醒我", {3: "03-13", 4: "snoozed"}),
        ("1 not done yet, 3还没做完", {}),
        ("chased 2, 1 done", {1: "done", 2: "chased"}),
        ("1 done, chased 2", {1: "done", 2: "chased"}),
        ("dropped 1 and 3, 4 is done", {1: "dropped", 3: "dropped", 4: "done"}),
        ("move 3 to friday, snooze 4 until monday", {3: "03-13", 4: "snoozed"}),
        ("把3改到周五", {3: "03-13"}),
        ("1 sent it yesterday, #3 paid last week", {1: "done", 3: "done"}),
        ("1 yes, it's been renewed", {1: "done"}),
        ("1 tomorrow pls", {1: "03-11"}),
        ("2 give her till wed", {2: "03-11"}),
        ("3 I'll do it tonight", {3: "03-10"}),
        ("3 I’ll pay it on Friday", {3: "03-13"}),
        ("2 hasn't arrived, chased her yesterday, she says friday", {2: "03-13"}),
        ("2 got it", {2: "done"}),
        ("2 approved", {2: "done"}),
        ("2同意，付吧", {2: "done"}),
        ("1 got it, 3 approved, 4 ok", {}),
        ("2搞定👌 3 ok", {2: "done"}),
        ("3 duplicate", {3: "wrong"}),
        ("2我刚打电话催了", {2: "chased"}),
        ("1昨天就发了，4不下了", {1: "done", 4: "dropped"}),
        ("2過兩天再說", {2: "snoozed"}),
        ("2还没到账，1还没好，3没搞定，4 not paid yet", {}),
        ("2还没到账，说周五", {2: "03-13"}),
        ("1不是今天，是周三", {1: "03-11"}),
        ("3明天付", {3: "03-11"}),
        ("除了1都完成", {2: "done", 3: "done", 4: "done"}),
        ("除了1、2以外，其他都完成了", {3: "done", 4: "done"}),
        ("all done except 2", {1: "done", 3: "done", 4: "done"}),
        ("all except 2 and 3 done", {1: "done", 4: "done"}),
        ("3 2027-03-01", {3: "2027-03-01"}),
    ],
)
def test_it_takes_what_people_type_and_one_undo_takes_it_back(shown, reply, expected):
    before = shown.files()
    shown.run("answer", reply)
    assert standing(shown) == expected
    if expected:
        shown.run("undo")
    assert (standing(shown), shown.files()) == ({}, before)


def test_it_replies_with_one_short_line_for_each_number(shown):
    assert shown.run("answer", "3", "friday,", "1", "done,", "2", "wrong").splitlines() == [
        "[1] Finished: Renew the domain",
        "[2] Not an item: [Dana] The signed lease",
        "[3] Postponed to 2026-03-13: Pay the glazier",
    ]
    assert len(shown.json("undo", "--list")["changes"]) == 1
    assert "- [Dana] The signed lease | Sent: 2026-03-02 | Expected: 2026-03-09\n" in shown.read("MEMORY.md")


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("1 done, 9 done", "no number 9. The last message had 1, 2, 3, 4."),
        ("0 done", "no number 0"),
        ("1 done, 2 banana, 3 friday", "“2 banana”"),
        ("1 done, 2", "“2”"),
        ("1 2 3", "“1 2 3”"),
        ("done", "“done”"),
        ("", "not clear"),
        ("1 done?", "“1 done?”"),
        ("1 almost done", "“1 almost done”"),
        ("1 will be done friday", "not clear"),
        ("1不完成", "“1不完成”"),
        ("1 done except 2", "not clear"),
        ("all later except 2 friday", "not clear"),
        ("1 wrong; done 2, 3, 4 later", "“done 2, 3, 4 later” can be read in two ways"),
        ("1没全完成", "two ways"),
        ("1和3重复了", "as in: 3 duplicate"),
        *(
            (f"2 {words}", "not clear")
            for words in ("not friday", "will chase", "to pay", "done tomorrow", "not wrong")
        ),
        *(
            (f"2{words}", "not clear")
            for words in ("不是周三", "不催了", "没取消", "明天完成", "周五催", "昨天", "完成了吗")
        ),
        ("2 yesterday 3pm", "not clear"),
        ("3 3/1", "2026-03-01 has passed"),
        ("3改到2月28", "2026-02-28 has passed"),
        ("3 Dec 20", "2025-12-20 has passed"),
        ("1 done, 1 wrong", "number 1 has two"),
        ("1 done, 3 chased", "number 3"),
        ("1 done, 3 yes", "asks no question"),
        ("1 done, 3 2026-01-01", "has passed"),
        ("1 done " * 100, "500 characters"),
        ("1 " * 250, "not clear"),
    ],
)
def test_an_unclear_answer_changes_nothing_and_says_what_was_not_understood(shown, reply, cause):
    before = shown.files()
    assert cause in shown.run("answer", reply, status=1)
    assert (standing(shown), shown.files()) == ({}, before)
    assert shown.json("undo", "--list")["changes"] == []


def test_it_replies_in_the_language_of_the_workspace(shown):
    shown.configure('language = "zh"')
    assert shown.run("answer", "1完成") == "[1] 已完成：Renew the domain\n"
    assert "没看懂“2 随便”" in shown.run("answer", "2 随便", status=1)


def test_a_number_means_one_matter_all_day(shown):
    shown.run("answer", "1 done")
    shown.replace("MEMORY.md", "### To do\n", "### To do\n- [ ] Call the bank | Due: 2026-03-10\n")
    shown.run("answer", "3 done")
    assert standing(shown) == {1: "done", 3: "done"}


def test_the_same_answer_twice_changes_nothing_more(shown):
    shown.run("answer", "1 done, 2 chased, 3 friday")
    before = shown.files()
    assert "Already finished" in shown.run("answer", "1 done, 2 chased, 3 friday")
    assert shown.files() == before


def test_all_means_the_lines_that_were_shown_and_not_answered_since(shown):
    shown.run("answer", "2 wrong, 3 tomorrow")
    shown.run("track", "todo", "Call the bank", "--due", "today")
    assert "Call the bank" in shown.read("DIGEST.md")
    shown.run("answer", "all done")
    assert standing(shown) == {1: "done", 2: "wrong", 3: "03-11", 4: "done"}
    assert shown.item("bank")["status"] == "today"


def test_a_line_that_has_left_the_notes_stops_the_whole_answer(shown):
    shown.replace("MEMORY.md", "- [ ] Pay the glazier | Due: 2026-03-09\n", "")
    assert "number 3. Its line is no longer" in shown.run("answer", "1 done, 3 done", status=1)
    assert shown.item("domain")["status"] == "today"


def test_a_day_brings_back_what_was_called_wrong(shown):
    shown.run("answer", "3 wrong")
    shown.run("answer", "3 friday")
    assert standing(shown) == {3: "03-13"}


STEPS = "## Brask Bakery\n### Next steps\n- [ ] Send the invoice\n- [ ] Confirm the tasting\n"


@pytest.mark.parametrize(("reply", "ticks"), [("1 done", 1), ("1 wrong", 0), ("1 later", 0)])
def test_an_answer_quiets_the_whole_matter_and_ticks_only_the_step_that_was_shown(home, reply, ticks):
    home.write("memory/2026-03-09.md", STEPS)
    assert (len(home.items()), len(home.json("digest")["lines"])) == (2, 1)
    assert "(set aside with it: Brask Bakery: " in home.run("answer", reply)
    assert home.json("digest")["lines"] == []
    assert home.read("memory/2026-03-09.md").count("[x]") == ticks


@pytest.mark.parametrize(
    ("reply", "status"), [("1 yes", "done"), ("1 no", "soon"), ("1不是", "soon"), ("1 not yet", "soon")]
)
def test_yes_and_no_answer_a_line_that_asks_whether_it_is_done(home, reply, status):
    home.write("TODO.md", "- [ ] Send the board the quarterly review pack 📅 2026-03-12\n")
    home.now = "2026-03-08T09:00"
    home.items()
    home.now = "2026-03-10T09:00"
    home.write("memory/2026-03-09.md", "- Finished the quarterly review pack\n")
    assert [line["section"] for line in home.json("digest")["lines"]] == ["seems_done"]
    assert "going by memory/2026-03-09.md:1" in home.run("show", "review pack")
    home.run("answer", reply)
    item = home.item("review pack")
    assert (item["status"], item["seems_done"], item["dismissed"]) == (status, False, False)


def test_an_answer_before_any_digest_is_refused(home):
    home.write("MEMORY.md", MEMORY)
    assert "no numbered lines" in home.run("answer", "1 done", status=1)


def test_an_answer_may_be_to_yesterdays_digest_until_todays_has_been_seen(shown):
    shown.now = "2026-03-11T10:00"
    assert "yesterday's digest" in shown.run("answer", "1 done", status=1)
    assert standing(shown) == {}
    shown.run("digest")
    shown.run("answer", "1 done")
    assert list(standing(shown).values()) == ["done"]


def test_todays_numbers_count_once_the_morning_notification_has_got_through(home):
    home.write("MEMORY.md", MEMORY)
    rig = Rig(home)
    rig.at("2026-03-10T09:00")
    rig.at("2026-03-11T00:01")
    assert "2026-03-11" in home.read("DIGEST.md")
    rig.inbox.broken = True
    rig.at("2026-03-11T08:30")
    assert "yesterday's digest" in home.run("answer", "1 done", status=1)
    rig.inbox.broken = False
    (message,) = rig.after(minutes=5)
    first = next(line for line in message.chat.splitlines() if line.startswith("[1] "))
    home.run("answer", "1 done")
    (number,) = standing(home)
    assert NAMES[number - 1] in first


@pytest.mark.parametrize(("hour", "status"), [("01:00", 1), ("07:00", 0)])
def test_where_only_the_agent_reads_the_digest_the_hour_decides(home, hour, status):
    home.configure('schedule.morning = ""')
    home.write("MEMORY.md", MEMORY.replace("2026-03-12", "2026-03-13"))
    rig = Rig(home)
    rig.at("2026-03-10T09:00")
    rig.at(f"2026-03-11T{hour}")
    home.run("answer", "1 done", status=status)
    assert ("Finished" in "".join(map(bytes.decode, home.files().values()))) == (status == 0)


def test_an_alert_has_a_number_to_answer_with(home):
    home.write("MEMORY.md", MEMORY)
    rig = Rig(home)
    rig.at("2026-03-10T09:00")
    home.replace("MEMORY.md", "### To do\n", "### To do\n- [ ] Call the bank | Due: 2026-03-10\n")
    (message,) = rig.after(hours=1)
    assert message.chat.startswith("[5] ") and "5 done" in message.chat.splitlines()[-1]
    assert home.run("answer", "all done") == "[5] Finished: Call the bank\n"


def test_done_and_drop_take_several_items_in_one_change(shown):
    before = shown.files()
    shown.run("done", shown.item("domain")["id"], "glazier", "pay the glazier")
    shown.run("drop", "order", "the", "shutters")
    assert standing(shown) == {1: "done", 3: "done", 4: "dropped"}
    shown.run("undo")
    shown.run("undo")
    assert "No item matches 'moon'" in shown.run("done", "domain", "moon", status=1)
    assert shown.files() == before


@pytest.mark.parametrize(
    "command", ["postpone lease", "snooze lease", "chase lease", "track todo Sweep --due", "pause"]
)
def test_no_command_takes_a_day_just_past_for_next_years(shown, command):
    before = shown.files()
    assert "2026-03-01" in shown.run(*command.split(), "Mar 1", status=1)
    assert (standing(shown), shown.files()) == ({}, before)
    assert "2026-11-01" in shown.run(*command.split(), "Nov 1")
    assert "2027-03-10" in shown.run(*command.split(), "in 12 months")


@pytest.mark.parametrize(("reply", "status"), [("1 not yet", 0), ("1 banana", 1)])
def test_undo_after_an_answer_that_changed_nothing_leaves_the_older_change(shown, reply, status):
    shown.run("answer", "3 done")
    shown.now = "2026-03-11T09:00"
    shown.run("digest")
    shown.run("answer", reply, status=status)
    assert "from 2026-03-10 09:00: [3] Finished: Pay the glazier" in shown.run("undo", status=1)
    assert standing(shown) == {3: "done"}
    assert shown.run("undo").startswith("Undone, from 2026-03-10: [3] Finished")
    assert standing(shown) == {}


def test_undo_after_tracking_the_same_again_leaves_the_older_change(shown):
    shown.run("answer", "3 done")
    shown.run("track", "todo", "Renew the domain")
    assert "changed nothing" in shown.run("undo", status=1)


@pytest.mark.parametrize("reply", ["1 done", "1 wrong", "1 later", "1 Mar 20"])
def test_an_answer_hides_no_step_with_a_deadline_and_names_the_others(home, reply):
    steps = "- Order the wedding cake boxes by March 12\n"
    home.write(
        "memory/2026-03-09.md", f"## Morning\n- Need to send the wedding cake quote by March 11\n## To do\n{steps}"
    )
    with home.context() as ctx:
        named, step = home.item("quote")["id"], home.item("boxes")["id"]
        summary = answer(ctx, reply, Numbers({1: [named, step]}, [1])).change.summary
    assert summary.endswith("(still open: Order the wedding cake boxes, due Mar 12)")
    home.now = "2026-03-12T09:00"
    assert (home.item("boxes")["status"], home.item("boxes")["dismissed"]) == ("today", False)


def test_keep_brings_back_what_was_put_off(shown):
    shown.run("answer", "1 later")
    shown.run("answer", "1 keep")
    assert shown.item("domain")["status"] == "today"


@pytest.mark.parametrize("arguments", ["done 1", "drop 1 3", "postpone 2 fri"])
def test_a_number_given_to_another_command_points_to_answer(shown, arguments):
    shown.run("track", "todo", "Sweep flats 13 and 21")
    assert "morrow answer" in shown.run(*arguments.split(), status=1)


def test_track_without_a_kind_shows_how(home):
    assert "morrow track todo" in home.run("track", "Call the bank", status=2)


@pytest.mark.parametrize(("language", "hints"), [("en", ["1 yes", "1 not yet"]), ("zh", ["1 是", "1 还没"])])
def test_a_question_in_the_chat_has_its_own_hint(home, language, hints):
    home.configure(f'language = "{language}"')
    home.write("TODO.md", "- [ ] Send the board the quarterly review pack 📅 2026-03-12\n")
    rig = Rig(home)
    rig.at("2026-03-08T09:00")
    home.write("memory/2026-03-09.md", "- Finished the quarterly review pack\n")
    ending = rig.at("2026-03-10T08:30")[0].chat.splitlines()[-1]
    assert all(hint in ending for hint in hints) and "wrong" not in ending and "不是" not in ending
    home.run("answer", hints[1])
    assert not home.item("review pack")["seems_done"]


def test_a_whole_number_in_an_items_words_still_names_it(home):
    home.write("TODO.md", "- [ ] Edit episode 42\n- [ ] Pay invoice 1042\n")
    home.run("done", "42")
    assert home.read("TODO.md") == "- [x] Edit episode 42\n- [ ] Pay invoice 1042\n"
