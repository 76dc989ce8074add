from datetime import date, time

import pytest

from morrow.model import Handoff, NoteKind
from morrow.notes.reader import last_updated
from morrow.notes.text.vocabulary import load_vocabulary
from tests.notes.reading import TODAY, VOCABULARY, mentions, open_items, read


def day(month_day):
    return month_day and date.fromisoformat(f"2026-{month_day}")


@pytest.mark.parametrize(
    ("line", "text", "due"),
    [
        ("Pay rent by 📅 2026-03-29.", "Pay rent", "03-29"),
        ("Pay rent (📅 2026-03-29)", "Pay rent", "03-29"),
        ("Pay rent [due:: 2026-03-29] [priority:: high]", "Pay rent", "03-29"),
        ("Ship the kit (ETA: next Friday)", "Ship the kit", "03-20"),
        ("Ring Ann on 3/16", "Ring Ann", "03-16"),
        ("Update the map (Owner: Alice, Due: Mar 13)", "Update the map", "03-13"),
        ("整理发票 | 截止：3.18 | 状态：进行中", "整理发票", "03-18"),
        ("3月18日前提交申请", "提交申请", "03-18"),
        ("月底前完成预算", "完成预算", "03-31"),
        ("和小林的一对一：尚未安排", "和小林的一对一", None),
        ("Tidy the Friday meeting notes", "Tidy the Friday meeting notes", None),
        ("Cut the delay by 2-3 ms", "Cut the delay by 2-3 ms", None),
        ("Book flights (3/5 done)", "Book flights (3/5 done)", None),
        ("Repot the fig after Friday", "Repot the fig after Friday", None),
        ("看一下周报的格式", "看一下周报的格式", None),
        ("Check the order status: ring the shop", "Check the order status: ring the shop", None),
        ("Fix [the gate](https://example.org/3/18) in `by_friday()`", "Fix the gate in by_friday()", None),
    ],
)
def test_text_and_deadline_of_an_item(line, text, due):
    assert [(item.text, item.due) for item in open_items(f"- [ ] {line}")] == [(text, day(due))]


@pytest.mark.parametrize(
    ("line", "kind", "who", "due"),
    [
        ("asked Dana for the quote, expect it Friday", "waiting", "Dana", "03-13"),
        ("已发邮件给王总，预计下周二回复", "waiting", "王总", "03-17"),
        ("Tom will send the numbers by Friday", "waiting", "Tom", "03-13"),
        ("老李说下周三给报价", "waiting", "老李", "03-18"),
        ("✅ Gate rehung, waiting for Lena to confirm", "waiting", "Lena", None),
        ("Ines hasn't replied about the fence", "waiting", "Ines", None),
        ("Pinged Bo, still waiting on the roof quote", "waiting", "Bo", None),
        ("需要老板提供门禁卡", "waiting", "老板", None),
        ("Deadline for the grant is March 27", "todo", None, "03-27"),
        ("TODO ring the roofer", "todo", None, None),
        ("Emailed the landlord, no reply yet", "waiting", "landlord", None),
        ("Promised Sam the slides by Thursday", "todo", None, "03-12"),
        ("报名截止3月20日", "todo", None, "03-20"),
        ("Noor needs to renew the permit", "todo", None, None),
        ("Tomorrow: ring the bank", "todo", None, "03-11"),
        ("New supplier, watch for two weeks", "watch", None, "03-24"),
    ],
)
def test_a_sentence_states_an_item(line, kind, who, due):
    assert [(item.kind, item.who, item.due) for item in open_items(f"- {line}")] == [(kind, who, day(due))]


@pytest.mark.parametrize(
    "text",
    [
        "- The script is waiting for the page to load",
        "- 苹果、香蕉等水果确认过了",
        "- 已修好，等待22:00验证",
        "- 待确认：3 个",
        "- TODO.md moved to the archive",
        "## Next\n- Oil the gate → DONE 14:20",
        "## What not to do\n- Slam the gate",
        "## Action items completed\n- The gate",
        "## Reminders\n- Never lend the van",
        "- 明天：应能正常发货",
        '- The button now says "waiting for approval"',
        "- [ ] Oil the gate <!-- morrow -->",
        "## Deploy checklist\n- [ ] Back up the database",
        "## 验收标准\n### 功能\n- [ ] 能登录",
        "## 昨日回顾（2026-03-09）\n- 盘点了库存",
        "## 心跳检查\n- 日报：待发送\n- 待执行：14:30 的扫描",
        "## Next steps\n- Root cause: a loose wire\n- None",
        "## 待我处理\n- [事项] | 截止：[日期] | 状态：[进度]",
        "<!-- openclaw:dreaming:light:start -->\n- [ ] Oil the gate\n<!-- openclaw:dreaming:light:end -->",
    ],
)
def test_not_an_item(text):
    assert open_items(text) == []


@pytest.mark.parametrize(
    "heading",
    [
        "Things I need to do",
        "Pending from yesterday",
        "🔜 Coming Up",
        "Remaining bugs",
        "待修復問題",
        "需要老板确认的事项",
        "本周计划",
    ],
)
def test_headings_over_things_to_do(heading):
    assert [item.text for item in open_items(f"## {heading}\n- Oil the gate")] == ["Oil the gate"]


def test_a_label_after_the_list_starts_on_something_else():
    text = "## Next steps\n1. Oil the gate\n\n**This unblocks:**\n- Quiet mornings"
    assert [item.text for item in open_items(text)] == ["Oil the gate"]


def test_a_study_has_items_only_in_its_todo_section():
    text = "# Heating analysis\n## Option A\n- [ ] Heat pump\n## Next steps\n- Get two quotes"
    assert [item.text for item in open_items(text, "memory/heating.md")] == ["Get two quotes"]


@pytest.mark.parametrize(
    ("line", "role", "mark", "who", "due"),
    [
        ("证书已续期", "report", "done", None, None),
        ("Priya sent the contract", "report", "done", "Priya", None),
        ("Episode 41 edited ✅", "report", "done", None, None),
        ("Decided not to renew the gym", "report", "dropped", None, None),
        ("已催数据组，说周五给", "chase", "open", "数据组", "03-13"),
        ("Chased Priya about the contract", "chase", "open", "Priya", None),
    ],
)
def test_a_sentence_tells_of_an_item(line, role, mark, who, due):
    assert [(m.role, m.mark, m.who, m.due) for m in mentions(f"- {line}")] == [(role, mark, who, day(due))]


@pytest.mark.parametrize(
    "line",
    [
        "材料已写到第三章",
        "The contract is not signed",
        "证书还没续期",
        "Has Priya sent it?",
    ],
)
def test_unfinished_work_is_no_report(line):
    assert [mention for mention in mentions(f"- {line}") if mention.role == "report"] == []


def test_an_impossible_date_is_a_problem_and_the_item_stays():
    note, (item,) = read("# Day\n- [ ] Ring Bob, due 02-30")
    assert (item.text, item.due) == ("Ring Bob", None)
    assert [(problem.code, problem.line) for problem in note.problems] == [("impossible-date", 2)]


def test_an_undated_note_asks_when_the_line_with_the_date_was_written():
    asked = []
    text = "## Notes\n- Likes tea\n## To do\n- Oil the gate\n  - Due: tomorrow"
    (item,) = open_items(text, "MEMORY.md", written=lambda raw: asked.append(raw) or date(2026, 3, 1))
    assert (item.due, item.dated, asked) == (date(2026, 3, 2), False, ["  - Due: tomorrow"])


def test_a_sent_date_or_a_dated_heading_is_the_anchor():
    text = "## Waiting for\n- [Studio] Quote, sent Feb 24, expected this week\n## 2026-02-02\n- TODO: ring Bo tomorrow"
    wait, todo = open_items(text, "MEMORY.md")
    assert (wait.text, wait.who, wait.since, wait.due) == ("Quote", "Studio", day("02-24"), day("02-27"))
    assert (todo.due, todo.dated) == (day("02-03"), True)


def test_follow_ups_are_soft_and_keep_their_time():
    (item,) = open_items("## 明日待办\n### P0\n- [ ] 07:40 去花市")
    assert (item.due, item.due_time, item.soft, item.priority) == (day("03-11"), time(7, 40), True, 0)


def test_a_weekday_lies_in_the_week_of_its_heading():
    assert open_items("## 下周安排\n- 周三 见律师")[0].due == day("03-18")


def test_a_waiting_list_names_who_first_or_after_from():
    items = open_items("## Waiting on\n- **Omar**: cover art\n- Reply from Ines")
    assert [(item.who, item.text) for item in items] == [("Omar", "cover art"), ("Ines", "Reply from Ines")]


def test_a_subheading_is_a_task_if_it_is_a_sentence_and_else_a_group():
    text = "## Open items\n### Fix the latch on the gate\n- It sticks in rain\n### Kitchen\n- Order tiles"
    assert [item.text for item in open_items(text)] == ["Fix the latch on the gate", "Order tiles"]


def test_the_sections_of_a_task_file_are_lists():
    text = "# Tasks\n## 1. Things to sort out for the move\nMostly paperwork.\n- Forward the post"
    assert [item.text for item in open_items(text, "TODO.md")] == ["Forward the post"]


def test_figures_follow_the_date_order():
    assert open_items("- [ ] Pay, due 3/4", vocabulary=load_vocabulary(date_order="dmy"))[0].due == day("04-03")


def test_an_owner_adds_a_heading():
    vocabulary = load_vocabulary({"headings.todo": ["Na později"]})
    text = "## Na později\n- Oil the gate"
    assert (len(open_items(text)), len(open_items(text, vocabulary=vocabulary))) == (0, 1)


def test_a_handoff_gives_its_task_and_only_its_next_steps():
    text = (
        "## Current Task\n- Task name: 路由重构\n- Status: 未完成\n- Progress: 60%\n## Next Steps\n- [ ] P0：删除旧脚本"
    )
    note, found = read(text, "memory/handoff-2026-03-10-1830.md")
    assert note.handoff == Handoff("路由重构", "60%")
    assert [(mention.text, mention.priority) for mention in found] == [("删除旧脚本", 0)]


def test_a_project_status_holds_no_items():
    text = "# Project: Kitchen\n## Basics\nDue: 2026-05-01\n## Status\nIn progress: tiling\nNot started: painting"
    assert [item.text for item in open_items(text, "memory/projects/kitchen.md")] == ["Kitchen"]


def test_what_a_note_is():
    note, _ = read("# 2026-03-10\n## 进展\n- 今天换了新的滤材\n-\n- [事项]\n- 完成：交费 <!-- morrow -->")
    assert (note.kind, note.day, note.language, note.entries) == (NoteKind.DAILY, TODAY, "zh", 1)
    note, found = read("# Prices\n_Auto-generated at noon_\n- [ ] Check eggs", "memory/2026-03-10-prices.md")
    assert (note.kind, found) == (NoteKind.GENERATED, [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("最後更新：2026-03-01", "03-01"),
        ("# Memory\n" + "- a\n" * 50 + "*Last updated: Mar 2, 2026*", "03-02"),
        ("**Last updated:** 2026-09-01", "03-10"),
        ("- We updated 2026-03-01's figures", None),
    ],
)
def test_last_updated(text, expected):
    assert last_updated(text, VOCABULARY, TODAY) == day(expected)
