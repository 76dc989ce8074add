"""The ways of real notes: what only looks like an item, and what is one without looking so."""

from datetime import date

import pytest

from morrow.notes.owner import owner_names
from tests.notes.reading import VOCABULARY, mentions, open_items, read

FILLER = "".join(f"- Finding number {number}\n" for number in range(60))


def texts(text, *path):
    return [item.text for item in open_items(text, *path)]


@pytest.mark.parametrize(
    "text",
    [
        "- Added a state for orders awaiting payment",
        "- Moved 3 cards to Pending Review",
        "- Both tools hang waiting for the keyring",
        "- Ann asked why we are waiting on Bo",
        "- The script will wait for user confirmation before it deletes",
        "- Flow: draft → awaiting approval → published",
        "- New key in place (rotated, awaiting propagation)",
        "- No response needed",
        "- No response from the API after 30s",
        "- 缓存是在客户等待回复时建好的",
        "- 新增等待审核状态",
        "- 脚本会等待用户确认再继续",
        "- 上次给房东写过信，没有回复",
        "- Need to be more careful with dates",
        "- Key insight: need to verify before sending",
        "- The pump may need replacing",
        "- 可能需要修复",
        "- Remaining: 40% of quota",
        "- Open: 3 bugs, 2 questions",
        "- Next: 14:00 UTC",
        "- The price will drop next week",
        "- TODO list updated with 3 items",
        "## Todo app\n- Uses a plain file",
        "## Next steps (completed)\n- Oil the gate",
        "## Next steps\n- Configured the router\n- Estimated time: 2 hours\n- Every Monday: count the float",
        "## Remaining budget\n- $40 for food",
        "## Next.js build steps\n- Install it",
        "## Next\n- Await further instructions",
        "## Tasks\n- Oiled the gate\n- Vet visit",
        "## Tomorrow\n- Venue: the town hall\n- Deferred because it rained",
        "## 明日安排\n- **地点**：东街 5 号\n- 详见附件",
        "## 需要关注\n- 磁盘用了八成",
        "## 下一步\n### 长期目标\n- 全年无故障",
        "## 明日计划\n- 09:00 备份自动执行",
        "## 🔄 进行中\n- 备份服务运行中",
        "## System status\n### 🔄 In progress\n- Backups",
        "## Email check (9:00)\n**Needs attention:**\n- Bank newsletter",
        "## 反思\n- 三家都联系了，等待回复中",
        "## Next steps\n**1. Label the jars** ✅ (we had these)\n- Each jar has its year",
        "## 明日任务\n### 价目\n| 茶 | 价 |\n|-|-|\n| 龙井 | 90 |",
    ],
)
def test_only_looks_like_an_item(text):
    assert texts(text) == []


@pytest.mark.parametrize(
    ("text", "item"),
    [
        ("## Next Research Steps\n- Oil the gate", "Oil the gate"),
        ("## Garden Tasks (In Progress)\n- Oil the gate", "Oil the gate"),
        ("## To do\n- Venue: book the hall", "Venue: book the hall"),
        (
            "## 周末寄样任务\n### 地址\n东街 5 号\n### 今天已寄\n- 杭州两箱\n### 周六\n- 40 箱\n- 名单：/tmp/a",
            "寄样任务",
        ),
        ("## 新职位（待系统恢复后录入）\n- 会计一名\n- 司机两名", "新职位（待系统恢复后录入）"),
        ("## Tasks\n- Oil the gate", "Oil the gate"),
        ("## Notes for tomorrow\n- Oil the gate", "Oil the gate"),
        ("## 今日任务\n- 给门上油", "给门上油"),
        ("## 建议行动\n- 给门上油", "给门上油"),
        ("## 明日优先\n| 项目 | 状态 |\n|-|-|\n| 给门上油 | 待执行 |", "给门上油"),
        ("### ⚡ ACTION: renew the key\nIt runs out soon.", "renew the key"),
        ("- Calendar key expired; need reauthorize", "Calendar key expired; need reauthorize"),
        ("- The hedge needs trimming", "The hedge needs trimming"),
        ("- Login flow not yet tested", "Login flow not yet tested"),
        ("- Bo asked me to book the van by Friday", "Bo asked me to book the van"),
        ("## To do\n- Shred the old bills", "Shred the old bills"),
        ("- 合同還沒簽", "合同還沒簽"),
        ("- 备份报过错，需确认是否恢复", "备份报过错，需确认是否恢复"),
        ("- 待确认来访者身份", "待确认来访者身份"),
        ("## 定价策略\n- 老客户名单待整理", "老客户名单待整理"),
        ("- 動作：已寄樣品，等 Mabel 回覆", "已寄樣品，等 Mabel 回覆"),
        ("## 周岚\n- 等她回复", "周岚：等她回复"),
        ("## Van\n### Decision Pending\n1. Rent one\n2. Buy one", "Decision Pending: Rent one / Buy one"),
        ("## Next steps\n- Measure the drive\n- Option A: gravel", "Measure the drive"),
        ("## To do\nWrite to the roofer and point out:\n1. The quote is old", "Write to the roofer and point out"),
        ("## To do\n- Oil the gate\n### Evening walk by the river\n- Saw a heron", "Oil the gate"),
        ("## [TODO] New wiki\nOnce the move is over.\n### Goals\nFewer pages.", "New wiki"),
        ("## 周岚\n- 下一步：等她回复", "周岚：等她回复"),
        ("## Next\n- Ring Bo on Mar 13 at 10:30 AM PT", "Ring Bo"),
        ("## Gutter leak (10:11 PDT) — still pending\nIt drips.", "Gutter leak"),
    ],
)
def test_is_an_item(text, item):
    assert texts(text) == [item]


@pytest.mark.parametrize(
    ("line", "who", "due"),
    [
        ("Sam to send the draft by Thursday", "Sam", date(2026, 3, 12)),
        ("Sam\u00a0to\u00a0send the draft by Thursday", "Sam", date(2026, 3, 12)),
        ("新页面：⏳ 待用户测试", "用户", None),
        ("等待确认: 是否清理磁盘", None, None),
        ("The draft is awaiting approval", None, None),
        ("Ordered the hinge and am waiting for the courier", "courier", None),
    ],
)
def test_is_a_wait(line, who, due):
    assert [(item.kind, item.who, item.due) for item in open_items(f"- {line}")] == [("waiting", who, due)]


@pytest.mark.parametrize(
    ("heading", "day"),
    [
        ("明天工作重点（2026-03-10）", 10),
        ("Tomorrow (Mar 12)", 12),
        ("明天（3/11）", 11),
        ("明日待办（2026-03-10 21:40）", 11),
    ],
)
def test_a_headings_date_outweighs_its_tomorrow_unless_it_is_a_time_stamp(heading, day):
    assert open_items(f"## {heading}\n- Oil the gate")[0].due == date(2026, 3, day)


def test_a_wait_for_a_decision_ends_when_the_note_gives_it():
    wait = "- Awaiting user decision on the van\n"
    assert len(texts(wait + "- Bo chose the paint")) == 1
    assert texts(wait + "- User chose the blue one") == []


def test_a_running_log_keeps_only_what_its_later_lists_still_have():
    def log(rounds):
        first = "## Next steps\n- Oil the garden gate\n- Watch the kettle boil\n- [ ] Ring the vet\n"
        return first + "## Next steps\n- Oil the garden gate\n- Sweep the yard\n" * rounds

    assert set(texts(log(5))) == {"Oil the garden gate", "Ring the vet", "Sweep the yard"}
    assert "Watch the kettle boil" in texts(log(2))


def test_a_long_study_only_recommends():
    text = f"# Heating analysis\n{FILLER}## Next steps\n- Consider a heat pump\n- [ ] Get two quotes"
    assert texts(text, "memory/heating.md") == ["Get two quotes"]


def test_a_plan_among_the_task_files_is_no_list():
    text = f"# Shop\n## Opening day\n{FILLER}"
    assert texts(text, "tasks/next-week-tasks-shop-launch.md") == []
    assert len(texts(text, "tasks/shop-tasks.md")) == 60


def test_a_label_that_waits_names_who_for_its_list():
    assert [(item.kind, item.who) for item in open_items("## 下一步\n等待房东提供：\n1. 钥匙")] == [("waiting", "房东")]


def test_the_owner_may_be_named_in_a_table():
    assert "noor" in owner_names("| Field | Value |\n|-|-|\n| **Name** | Noor Haddad |", VOCABULARY)


def test_a_mail_log_has_no_items():
    assert texts("## Next steps\n- Read the flagged mail", "memory/email-check-log.md") == []


def test_a_chase_that_restates_its_wait_is_both():
    found = mentions("- Chased Priya, still waiting on the signed contract")
    assert [(mention.role, mention.who) for mention in found] == [("commitment", "Priya"), ("chase", "Priya")]


@pytest.mark.parametrize(
    ("text", "problems"),
    [
        ("- [ ] " + "word " * 500, [("long-line", 1)]),
        ("## To do\n- " + "word " * 500, [("long-line", 2)]),
        ("TODO: " + "word " * 500, [("long-line", 1)]),
        ("- [x] " + "word " * 500, []),
        ("## Notes\n- " + "word " * 500, []),
        ("| Task | Due " + "| x " * 40 + "|\n|-|-|\n| Oil | 3/18 |\n| Sweep | 3/19 |", [("wide-table", 1)]),
        ("| Year " + "| x " * 40 + "|\n|-|-|\n| 2025 | 3 |", []),
    ],
    ids=range(7),
)
def test_what_is_too_large_to_read_is_reported_if_it_could_be_an_item(text, problems):
    assert [(problem.code, problem.line) for problem in read(text)[0].problems] == problems


@pytest.mark.parametrize(("text", "language"), [("# MEMORY\n- 交房租", "zh"), ("# MEMORY\n- rent", None)])
def test_a_few_characters_tell_chinese(text, language):
    assert read(text, "MEMORY.md")[0].language == language
