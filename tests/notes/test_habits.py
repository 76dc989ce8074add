"""Notes as other trades and tools write them. A line ends in `<- kind` or `<- kind MM-DD` if it is an open item."""

import pytest

from morrow.model import Mark
from tests.notes.reading import DAILY, check, commitments, open_items


@pytest.mark.parametrize("path", [DAILY, "MEMORY.md", "TODO.md", "memory/projects/fair.md"])
@pytest.mark.parametrize("above", ["", "## To do\n", "## Waiting for\n", "## Launch\n", "## 基本信息\n"])
@pytest.mark.parametrize(
    "line",
    [
        "- Due: [date]",
        "- **Deadline**: YYYY-MM-DD",
        "- [ ] Due: [insert date]",
        "- Due: TBD",
        "- 截止：[日期]",
        "- 截止：【X月X日】",
        "- 截止日期：____",
        "- 截止时间：待定",
        "- [ ] <task> — due <date>",
        "- [ ] {{task}}",
        "- TODO: [describe]",
        "- Waiting on [person] for [thing]",
        "- 等待[某人]回复",
        "- [对方] [事项] | 发出：[日期] | 预计：[日期]",
        "| Task | Due | Status |\n|---|---|---|\n| [task] | [date] | pending |",
    ],
)
def test_a_placeholder_is_no_item_anywhere(line, above, path):
    assert open_items(above + line, path) == []


@pytest.mark.parametrize(
    "note",
    [
        "## To do\n- Audit | Due: [date] | Status: [progress] <- todo",
        "## To do\n- Send the contract <- todo\n  - Due: [date]",
        "- Waiting on [Ines] for [cover art] <- waiting",
        "## Launch\n- Party — Due: [date]",
        "### [Task name]\n- Status: pending",
    ],
)
def test_a_placeholder_neither_makes_nor_hides_an_item(note):
    check(note)


@pytest.mark.parametrize(
    "note",
    [
        "## P0 - do now\n- Patch the roof <- todo\n## P1 - this week\n- Clear the gutters <- todo 03-13",
        "## P1 - 今日内完成\n- 换锁 <- todo 03-10",
        "## P0\n- Patched the roof",
        "## Heartbeat\n### P0\n- Restart the pump <- todo",
        "## Done\n### P0\n- Roof",
        "## P1 incident on the till\n- Cards were refused",
        "## 3月15日前完成\n- 提交预算 <- todo 03-15",
        "## 今日完成\n- 提交预算",
        "## Today's plan\n- Lay the patio <- todo 03-10",
        "## Today's plan\n- Laid out and finished the patio\n- Ordered the sand",
        "## Top 3 priorities\n1. Finish the tender <- todo",
        "## This week\n- Send the newsletter <- todo 03-13",
        "## This week\n- Sales up by a tenth",
        "【今日完成】\n1. 盘点\n【明日计划】\n1. 补货 <- todo 03-11",
        "一、存在问题\n1. 电梯异响\n二、下一步工作计划\n1. 联系维保 <- todo",
        "Lunch\n- soup\n\nTO DO\n• Wash the van <- todo",
        "> [!todo] Before the trip\n> - Get euros <- todo\n\n- Lisbon is hilly",
        "## 等对方回复\n- 合作意向 <- waiting",
        "## Needs Marta's input\n- The cover font <- waiting",
        "## To do\n- Home:\n  - Fix the gate <- todo\n- Buy these: <- todo\n  - eggs",
        "## 待办\n- 生活：\n  - 交电费 <- todo",
        "## Next steps\n**Priority: interview three growers** <- todo\n- Ask about prices\n- Note their acreage",
        "## Waiting for Hugo to choose <- waiting\n1. Oak\n2. Quartz",
        "### 待执行 - 等老板选择 <- waiting\n1. 海运\n2. 空运",
        "- DOING Draft the will <- todo\n- WAITING Deeds from the registry <- waiting\n- Later we had tea",
        "- Call Ida #todo <- todo\n- Roof quote #waiting <- waiting\n- Sunset #photo\n- 🔲 Send cards <- todo",
        "| Client | Due (2026) | Status |\n|---|---|---|\n| Acme | Mar 20 | Unpaid | <- todo 03-20",
    ],
)
def test_lists_and_their_headings(note):
    check(note)


def test_a_task_file_may_have_no_bullets():
    check("# 待办\n买猫砂 <- todo\n周五交电费 <- todo 03-13", "TODO.md")
    check("# TODO\nLast updated: 2026-03-09\nThere is not much here.", "TODO.md")


def test_todays_tasks_are_softly_due_today():
    (item,) = open_items("## Today's tasks\n- Wire the bouquets")
    assert (str(item.due), item.soft) == ("2026-03-10", True)


def test_later_lists_do_not_replace_the_days_priorities():
    log = "## Next steps\n- Drain the old boiler\n- Sweep the long chimney\n" * 6
    assert open_items(f"## Today's priorities\n- Drain the old boiler\n- Paint the porch\n{log}")[1].line == 3


@pytest.mark.parametrize(
    "note",
    [
        "## Next steps\n- If needed, order boxes\n- Order tape (if needed)\n- Count and reorder if needed <- todo",
        "## 下一步\n- 如需加急，可联系窗口\n- 表单将每小时自动同步\n- 将备份改为自动 <- todo",
        "## Next steps\n- The shop will send receipts automatically\n- Check the script will restart <- todo",
        "## Blockers\n- The API is slow\n- Need a key for the yard <- todo\n- Waiting on Ivo <- waiting",
    ],
)
def test_entries_that_ask_nothing(note):
    check(note)


@pytest.mark.parametrize(
    "line",
    [
        "Submit the timesheet by Friday <- todo 03-13",
        "Call the vet tomorrow <- todo 03-11",
        "Email from Bo arrives tomorrow",
        "Also need to order napkins <- todo",
        "User asked me to remind her on Friday to pay the nanny <- todo 03-13",
        "We will use the blue logo from next week",
        "Haven't paid the roofer yet <- todo",
        "Haven't seen any errors yet",
        "The domain expires March 25 <- todo 03-25",
        "Token expires 2026-03-11 14:00",
        "The bank will confirm by Thursday <- waiting 03-12",
        "Parts ordered, ETA Friday <- waiting 03-13",
        "明天去税务局办变更 <- todo 03-11",
        "明天约有200人到场",
        "打算周四把稿子改完 <- todo 03-12",
        "某公司计划下周发布新品",
        "下周三之前把方案发给客户 <- todo 03-18",
        "3月18日前必须完成备案 <- todo 03-18",
        "小周负责联系场地，周五前反馈 <- waiting 03-13",
        "客户表示下周一答复 <- waiting 03-16",
    ],
)
def test_sentences(line):
    check(f"- {line}")


@pytest.mark.parametrize(
    ("line", "due"),
    [
        ("选瓷砖，延至下周", "03-20"),
        ("今明两天定颜色", "03-11"),
        ("验收厨房（截止3月12日，延期至3月16日）", "03-16"),
        ("Print programmes, was due Mar 6, now Mar 17", "03-17"),
        ("Print programmes, due Mar 6, pushed to next week", "03-20"),
        ("Send the deck by COB Wed", "03-11"),
        ("Send the deck by EOD tomorrow", "03-11"),
        ("周五下班前交表", "03-13"),
        ("Finish the audit by end of Q1", "03-31"),
        ("Finish the audit by end of Q4", "12-31"),
        ("年底前考完驾照", "12-31"),
        ("半个月内回访", "03-25"),
        ("Reply within a fortnight", "03-24"),
    ],
)
def test_deadlines(line, due):
    check(f"- [ ] {line} <- todo {due}")


@pytest.mark.parametrize(
    ("status", "mark"),
    [
        *((status, Mark.OPEN) for status in ("outline done", "草稿已完成", "已完成初稿", "已完成50%")),
        *((status, Mark.DONE) for status in ("done", "all done", "done by Sam", "已全部完成", "已于3月9日完成")),
    ],
)
def test_a_status_that_tells_of_progress_leaves_the_item_open(status, mark):
    (item,) = commitments(f"## To do\n- Report | Due: 2026-03-19 | Status: {status}", "MEMORY.md")
    assert item.mark is mark
