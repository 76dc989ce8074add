import pytest

from morrow.features.consolidation.weekly import prepare_weekly
from morrow.features.refresh import refresh
from tests.features.consolidation.proposals import ARCHIVE, DAY, change, changes, consolidate, entries

CHANGED = [
    ("- The studio rent is $900 a month", "The studio rent went up to $1,050", "- The studio rent is $1,050 a month"),
    ("- Crates cost €4.50 each", "Omar raised crates from €4.50 to €5", "- Crates cost €5 each"),
    ("- **Standup**: 9:30 every day", "Standup moved to 10:00", "- **Standup**: 10:00 every day"),
    ("- Episodes go out on Tuesdays", "Episodes now go out on Thursday", "- Episodes go out on Thursdays"),
    (
        "- Kiln: a gas shuttle kiln, 300 l",
        'I had "gas shuttle kiln", corrected to top loader',
        "- Kiln: a top loader, 300 l",
    ),
    ("- 默认模型：acme-2.5", "默认模型从 acme-2.5 改为 zeta-4", "- 默认模型：zeta-4"),
    (
        "- Jobs: stock count (Mon), shop newsletter (Tue/Thu)",
        "Shop newsletter: Mon/Wed/Fri (replacing Tue/Thu)",
        "- Jobs: stock count (Mon), shop newsletter (Mon/Wed/Fri)",
    ),
    ("- Dana handles the invoices", "Omar takes over the invoices", "- Omar handles the invoices"),
    ("### Pro plan\n- Price: $9", "The Pro plan price is now $12", "### Pro plan\n- Price: $12"),
    ("- 周会在周二下午3点", "周会改到周四", "- 周会在周四下午3点"),
    ("- 纸箱单价 3.2 元", "纸箱单价涨到 3.5 元", "- 纸箱单价 3.5 元"),
    ("- 发票由小王负责", "发票以后改由小李负责", "- 发票由小李负责"),
]


@pytest.mark.parametrize(("old", "told", "new"), CHANGED)
def test_a_later_note_corrects_a_fact(home, old, told, new):
    home.write("MEMORY.md", f"# MEMORY\n\n## Facts\n{old}\n")
    home.write(DAY, f"# 2026-03-09\n\n- {told}\n")
    assert [source["path"] for source in change(home, "corrections")["sources"]] == ["MEMORY.md", DAY]
    assert consolidate(home) == f"# MEMORY\n\n## Facts\n{new}\n"
    assert old in home.read(ARCHIVE.replace(".md", "-corrected.md"))


@pytest.mark.parametrize(("old", "told", "_"), CHANGED)
def test_in_search_a_correction_ranks_above_what_it_corrects(home, old, told, _):
    home.write("MEMORY.md", f"# MEMORY\n\n## Facts\n{old}\n")
    home.write(DAY, f"# 2026-03-09\n\n- {told}\n")
    assert [hit["path"] for hit in home.json("search", old.strip("-# "), "--limit", "1")["hits"]] == [DAY]


@pytest.mark.parametrize(
    ("old", "told"),
    [
        ("- The studio rent is $900 a month", "The van rent went up to $1,050"),
        ("- The studio rent is $900 a month", "The studio rent might go up, now maybe $1,050"),
        ("- The studio rent is $900 a month", "The studio rent went up from $800 to $900"),
        ("- Standup is at 9:30", "Standup moved to 10:00 this week"),
        ("- 2026-01-04: the studio rent is $900", "The studio rent is now $1,050"),
        ("- The studio rent is $900 (2026-03-10)", "The studio rent is now $1,050"),
        ("- 纸箱单价 3.2 元", "胶带单价涨到 3.5 元"),
        ("- 库存盘点：每天 09:15 执行", "店长反映：现在是凌晨 02:40，但库存盘点已经执行"),
        ("- 库存盘点：每天 09:15 执行", "库存盘点 → 查了日志：昨天 20:10 执行过"),
        ("- The stock count runs at 9:15", "The 9:15 stock count is now done, and the van came at 11:00"),
    ],
)
def test_other_news_corrects_nothing(home, old, told):
    home.write("MEMORY.md", f"# MEMORY\n\n## Facts\n{old}\n")
    home.write(DAY, f"# 2026-03-09\n\n- {told}\n")
    assert entries(home, "corrections") == []


@pytest.mark.parametrize(
    ("topic", "first", "second", "left"),
    [
        ("corrections", "- Always deploy on Fridays after lunch", "- Never deploy on Fridays after lunch", 1),
        ("corrections", "- The studio rent is $900 (2026-01-04)", "- The studio rent is $950 (2026-02-04)", 1),
        ("corrections", "- 不要给客户发语音消息", "- 给客户发语音消息", 1),
        (
            "repeats",
            "- Never send supplier prices to outside customers by mail",
            "- never send supplier prices to outside customers by mail.",
            0,
        ),
    ],
)
def test_what_is_said_twice_or_both_ways_is_shown_with_both_lines(home, topic, first, second, left):
    home.write("MEMORY.md", f"# MEMORY\n\n## Work\n{first}\n- Bins are blue\n\n## Later\n{second}\n")
    assert [source["line"] for source in change(home, topic)["sources"]] == [4, 8]
    memory = consolidate(home)
    assert [line in memory for line in (first, second)] == [not left, bool(left)]


def test_like_lines_under_two_subjects_are_both_true(home):
    home.write(
        "MEMORY.md", "# MEMORY\n\n## Supplier Ash\n- Crates cost $4 each\n\n## Supplier Elm\n- Crates cost $5 each\n"
    )
    assert changes(home) == []


@pytest.mark.parametrize(
    "lines",
    [
        "## Jobs\n- Stock count runs at 9:00\n- Stock count runs at 15:00",
        "## 沟通\n- 不要给客户发语音消息\n\n## 禁止事项\n- 给客户发语音消息",
    ],
)
def test_lines_that_only_look_opposed_are_both_true(home, lines):
    home.write("MEMORY.md", f"# MEMORY\n\n{lines}\n")
    assert changes(home) == []


@pytest.mark.parametrize(
    ("record", "stays"),
    [
        ("整理了釉料架", False),
        ("店长定了，默认从东门进货", True),
        ("加了盘点任务，每天 06:30 跑", True),
        ("Added `kiln_target: 1240` to the controller", True),
        ("Set up the courier, API key: in the safe", True),
    ],
)
def test_a_dated_record_of_what_is_still_in_force_is_not_archived(home, record, stays):
    days = "".join(f"- 2026-01-{day:02}: Fired batch {day}{' and swept the floor' * 30}\n" for day in range(2, 22))
    home.write("MEMORY.md", f"# MEMORY\n\n## History\n- 2026-01-01: {record}\n{days}")
    assert (record in consolidate(home)) == stays


def test_the_weekly_job_never_corrects_unasked(home):
    home.configure("[consolidate]\nauto_apply = true")
    home.write("MEMORY.md", "# MEMORY\n\n- The studio rent is $900\n")
    home.write(DAY, "- The studio rent is now $950\n")
    with home.context() as ctx:
        assert "awaits your answer" in prepare_weekly(ctx, refresh(ctx))
    assert "$900" in home.read("MEMORY.md")
