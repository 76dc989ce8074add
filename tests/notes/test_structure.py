"""What a line is follows first from where it stands, and only then from its wording."""

import pytest

from morrow.model import Mark, Role
from tests.notes.reading import check, commitments, mentions, open_items


@pytest.mark.parametrize(
    "note",
    [
        "## Shed Plan (Thursday)\n### Fuses\n- Serial: KX-2\n- It hums\n- Odile to inspect Thursday <- waiting 03-12",
        "## Shed Rewiring Plan (Thursday)\n- Cable: 30 m\n- Order the breakers <- todo 03-12",
        "## Cash Focus — April 15 VAT Deadline <- todo 04-15\n**Coming in**\n- Bakery: $1,200 (March 12)",
        "## Planned: Backup Watchdog (Friday) <- todo 03-13\n### Modes\n1. Nightly — timer\n- Log: `/srv/out`",
        "## Pending: Timer Errors\n- Last failure: 02:00\n- friday-export ran by hand — see whether it logs in <- todo",
        "## Nominations Pending <- todo\n- The Quiet Harbour\n- Salt and Slate",
        "## 仓库搬迁计划（周四）\n- 面积：300 平米\n- 联系搬家公司 <- todo 03-12",
        "## 摊位提醒（周三执行）\n- 电子秤校验：周三9:30 <- todo 03-11\n- 空筐退还：周四10:00前 <- todo 03-12",
    ],
)
def test_under_one_piece_of_work_only_what_asks_something_is_an_item(note):
    check(note)


@pytest.mark.parametrize(
    "note",
    [
        "## Today's Plan\n1. Find out why the relay refuses us <- todo 03-10\n2. Repair the shop <- todo 03-10\n"
        "3. **Logo:** Odile approved draft two, and we still need to pick a font <- todo 03-10",
        "## Today's Execution Plan\n1. Email the mill <- todo 03-10\n2. Add prices to the site <- todo 03-10",
        "## Compression plan\n- Move the March entries <- todo\n- Delete the copies <- todo",
        "## Compression plan\n- Moved the March entries\n- Delete the copies",
        "## 今天改变的想法或计划\n- 联系房东",
        "## Changed plans\n- Call the bank instead",
        "## Urgent\n- Roof tarp <- todo",
        "## 🔴 紧急事项\n- 补交消防材料 <- todo",
        "## Urgent\n- Fixed the roof",
    ],
)
def test_a_plan_is_a_list_unless_it_mostly_recounts(note):
    check(note)


@pytest.mark.parametrize(
    "note",
    [
        "## Key dates\n- **Mon Mar 2**: audit\n- **Mon Mar 16**: audit of the till <- todo 03-16\n- Offices: two",
        "## Key Dates\n| Date | Milestone |\n|-|-|\n| 3/2 | Draft |\n| 3/20 | Go or no go | <- todo 03-20",
        "## 重要日期\n- 3月2日：交稿\n- 3月18日：年检 <- todo 03-18",
        "## Incubator Demo (Mar 12) <- todo 03-12\n- Show the real product",
        "## Incubator Demo (Mar 9)\n- It went well",
        "## Call with Bo (Monday)\n- He liked it",
        "## Timeline\n- 09:00 the pump stopped\n- 10:00 it ran again",
        "### Pavel, new at the shop\n- Starts: Monday 3/16/2026 <- todo 03-16",
    ],
)
def test_a_schedule_gives_its_coming_days(note):
    check(note)


def test_a_range_of_days_is_due_on_its_first_and_over_after_its_last():
    text = "## Upcoming\n- **2026-02-14 to 2026-02-17 — Wedding**\n- **2026-03-21 to 2026-03-24 — Trade fair**"
    found = [(item.text, item.due.day, item.mark) for item in commitments(text, "memory/events.md")]
    assert found == [("Wedding", 14, Mark.DONE), ("Trade fair", 21, Mark.OPEN)]


@pytest.mark.parametrize(
    "note",
    [
        "- [ ] If no response by tonight: print the menu <- todo 03-10",
        "- [ ] 如仍被拒，等待久一点再拉 <- todo",
        "**待处理**：等待店长回复 <- waiting 03-10\n- 截止时间：今天16:00",
        "## Second cut of the video\n- Status: Wanda reviewing <- waiting",
        "## Next steps\n- Own domain (optional)\n- 可以考虑加视频\n- Print the flyer <- todo",
        "## Tasks deferred\n- A second mailbox, since the first works well",
        "- [ ] Oil the gate 📅 2026-03-12 ❌ 2026-03-06 <- todo 03-12",
        "## Grant\nOdile applied. Deadline: March 12.",
        "## Pending projects\n| Project | Status |\n|-|-|\n| Podcast feed | Removed |",
        "## To do\n### Mail server records\n*(Completed: Mar 2, 2026)*",
    ],
)
def test_conditions_fields_and_states(note):
    check(note)


@pytest.mark.parametrize(
    "note",
    [
        "## Next steps\n- Replace the kiln fuse\n- Replace the lock <- todo\n## Noon\n- Replaced the kiln fuse ✅",
        "## 下一步\n- 更换仓库门锁\n- 更换前台灯管 <- todo\n## 晚上\n- ✅ 更换仓库门锁",
        "- Still awaiting the NorVik price list\n- Received all three price lists",
        "## 09:00\n- 等待用户确认是否重启\n## 09:30\n- 用户确认重启",
        "- Still awaiting the NorVik price list <- waiting\n- Received the PalMa price list",
        "## Morning\n- Replaced the kiln fuse ✅\n## Next steps\n- Replace the kiln fuse <- todo",
        "## Tomorrow\n- Count the till float <- todo 03-11\n## Evening\n- Counted the till float ✅",
        "- [ ] Replace the kiln fuse <- todo\n## Evening\n- Replaced the kiln fuse ✅",
    ],
)
def test_a_mark_further_down_ends_a_loose_item(note):
    check(note)


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("## Yacht Document Delivered", Mark.DONE),
        ("- Uploads are working again", Mark.DONE),
        ("- 相簿同步專案已於 03-02 終止", Mark.DROPPED),
        ("- The talk was put off again", Mark.OPEN),
    ],
)
def test_news_of_an_item_is_a_report(text, mark):
    assert [(mention.role, mention.mark) for mention in mentions(text)] == [(Role.REPORT, mark)]


def test_a_line_of_a_history_counts_from_its_stamp():
    (item,) = open_items("[2026-03-02 10:00] Asked about bees. Will send the form tomorrow.", "memory/HISTORY.md")
    assert (str(item.due), item.text) == ("2026-03-03", "Asked about bees. Will send the form")


def test_a_heading_over_a_query_is_no_task():
    assert open_items("# Tasks\n\n## Garden\n\n```tasks\nnot done\n```\n", "Tasks.md") == []


def test_who_does_what_in_a_project_is_no_list_of_tasks():
    check("## 分工\n- 小王：前端", "memory/projects/site.md")


@pytest.mark.parametrize(
    "heading",
    [
        "Remediation",
        "Pick up here",
        "Must be done by Mar 20",
        "Who's doing what",
        "分工",
        "还差这几件",
        "还没解决",
        "还没落实的",
        "Left over",
        "Carrying over",
        "Things I've said I'll do",
        "会后分工",
        "郝老师交办的",
    ],
)
def test_a_heading_of_things_to_do(heading):
    assert len(open_items(f"## {heading}\n- New hinges for the gate")) == 1


@pytest.mark.parametrize("heading", ["常用信息", "参考信息", "例句", "Useful info", "Contacts"])
def test_a_task_file_may_keep_things_to_look_up(heading):
    assert [item.line for item in open_items(f"- 换门锁\n\n## {heading}\n- 门禁在东侧", "TODO.md")] == [1]


def test_a_task_file_without_bullets_may_have_sections():
    text = "# TODO\n\nThe boat is ashore.\n\nantifoul\nnew anode\nport light\n\n## Cabin\nnew cushions\n"
    found = [item.text for item in open_items(text, "TODO.md")]
    assert found == ["antifoul", "new anode", "port light", "new cushions"]
