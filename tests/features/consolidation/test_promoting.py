import re

import pytest

from tests.features.consolidation.proposals import DAY, LESSONS, change, changes, consolidate, entries


def test_the_chinese_example(home):
    home.example("zh")
    before = home.files()
    proposed = changes(home)
    assert home.files() == before
    assert all(it.keys() >= {"id", "path", "summary", "sources", "diff"} and it["sources"] for it in proposed)
    assert "牛肉面" not in str(proposed)
    assert {"path": "memory/daily/2026-05-14.md", "line": 4, "text": "分拣线采用交叉带方案"} in proposed[0]["sources"]

    memory, project = consolidate(home), home.read("memory/projects/sorting-line.md")
    assert (
        "**[2026-05-14] 分拣线采用交叉带方案**\n理由：滑块方案放不进现有层高\n影响：工期多两周\n\n**[2026-05-08]"
        in memory
    )
    assert "### 和财务团队的共识\n\n- 改造款分三期支付\n  达成时间：2026-05-14\n\n## 正在追踪的事" in memory
    assert "原因是证书过期 → 面单打印服务的证书已续期" in memory
    assert "最后更新：2026-05-17\n" in memory
    assert re.search("最新情况（截至 ?05-16）", project.partition("待开始")[2])
    assert "错分率降到 1.6%" in project
    assert "- 05-14：分拣线采用交叉带方案" in project
    assert "满意度" not in project + memory


def test_the_english_example_keeps_its_agenda(home):
    home.example("en")
    before = {(item["id"], item["due"]) for item in home.items()}
    assert entries(home, "stale") == ["Try a noise gate on the guest track"]
    memory = consolidate(home)
    assert "Publish on Thursdays from now on**\nReason: Monday episodes get a third fewer plays" in memory
    assert "- [ ] Book the guest for episode 43 📅 2026-09-18" in memory
    assert "Validate the feed" not in memory
    assert {(item["id"], item["due"]) for item in home.items()} == before


@pytest.mark.parametrize(
    ("note", "topic", "expected"),
    [
        (
            "Long day. We decided to bill in euros because most clients are in Spain.",
            "decisions",
            "Reason: most clients",
        ),
        ("## Billing\n- **Decision:** invoices go out on the 25th\n- **Why:** payroll", "decisions", "on the 25th"),
        ("## Crawler\n- **Standing rule:** Always crawl at night", "decisions", "Always crawl at night"),
        ("開會後決定改用黑貓宅配，因為破損率太高。", "decisions", "破損率太高"),
        ("Agreed with Dana that drafts are due on Mondays", "agreements", "drafts are due on Mondays | With: Dana"),
        ("- 跟仓库老马说好了，每周三盘点一次", "agreements", "每周三盘点一次 | 对方：仓库老马"),
        ("## Agreements\n- Finance: invoices are paid in three parts", "agreements", "With: Finance"),
        ("## Problems\n- Uploads time out over VPN → use the office line", "problems", "Fix: use the office line"),
        ("## Problems\n- Labels print blank, fixed by cleaning the head", "problems", "Fix: cleaning the head"),
        ("## Problems\n- Labels print blank\n  - Fix: clean the print head", "problems", "Fix: clean the print head"),
        ("## 发现的问题\n- 导出报表乱码，解决：改用带 BOM 的编码", "problems", "解决：改用带 BOM 的编码"),
        (
            "## Mail outage\n### Root cause\nThe disk was full\n### Fix\n- Rotate logs weekly",
            "problems",
            "Cause: The disk",
        ),
        ("We're switching to SumUp because the fees are lower.", "decisions", "Reason: the fees are lower"),
        ("- 结论：暂不开第二家店，因为现金流不够", "decisions", "暂不开第二家店 | 理由：现金流不够"),
        ("Busy day. Met Lena at noon and agreed we take the corner stall.", "agreements", "corner stall | With: Lena"),
        ("- The proofer tripped the breaker. Fixed by moving it upstairs.", "problems", "breaker | Fix: moving it"),
        ("- Problem: card reader drops out. Fix: turn off power saving.", "problems", "out | Fix: turn off power"),
        ("## 问题\n- 冰箱温度偏高，已解决：清理了散热片", "problems", "冰箱温度偏高 | 解决：清理了散热片"),
        ("## 问题\n- 收银机断网，重启路由器后恢复", "problems", "收银机断网 | 解决：重启路由器后恢复"),
        ("## Notes\n- We decided to bake rye on Fridays", "decisions", "bake rye on Fridays"),
        (
            "## Till\n**Problem:** the till freezes\n**Fix:** restart it nightly\n**Final fix:** replace the cable",
            "problems",
            "the till freezes | Fix: replace the cable",
        ),
        ("## Ovens\n- Never run the deck oven with the hood off", "decisions", "deck oven with the hood off"),
        ("- 老板要求：所有退款必须先经过财务", "decisions", "退款必须先经过财务"),
        ("- **Policy:** only wholesale customers pay by invoice", "decisions", "only wholesale customers"),
        ("## Changed plans\n- Switch to evening baking, because power is cheaper", "decisions", "evening baking"),
        ("### Key Lesson: always label the allergen trays", "lessons", "label the allergen trays"),
        ("- Learned that the council needs a month for permits.", "lessons", "the council needs a month"),
        ("- Lesson: get supplier quotes in writing", "lessons", "get supplier quotes in writing"),
        ("## 教训\n- 大促前必须压测支付接口", "lessons", "压测支付接口"),
    ],
)
def test_free_form_notes(home, note, topic, expected):
    home.write(DAY, f"# 2026-03-09\n\n{note}\n")
    (entry,) = entries(home, topic)
    assert expected in entry
    assert consolidate(home).startswith("# MEMORY\n\n## ")


@pytest.mark.parametrize(
    "note",
    [
        "## Decisions\n```python\n- use retries for every call\n```",
        "## Decisions\n- `client = Client(retries=3, timeout=20)`\n- const limit = rows.map(r => r.id);",
        "## Decisions\n- 2026-03-09 10:02:11 INFO decided to retry the upload",
        "## Decisions\n- Use the new key sk-abcDEF1234567890abcdef for billing",
        "## Decisions\n- Decided to have ramen for lunch\n- None today\n- Should we move the launch?",
        "## 今天做的重要决定\n- 决定中午吃牛肉面\n- 暂无重要决定",
        "> We decided to rewrite it all in Rust, the article says",
        "## Light Sleep\n- Candidate: we decided to move the office",
        "<!-- openclaw:dreaming:rem:start -->\nWe decided to move the office\n<!-- openclaw:dreaming:rem:end -->",
        "## Counter app\n**Design decisions:**\n- Settings menu screen\n- Four display modes",
        "## Gotchas\n- The session had 89 fetch errors\n\n## Problems\n- Late parcels rose 3% → 5%",
        "## Office\n- Second monitor from Dell\n  - Resolution: 1920 by 1200 pixels",
        "## Page bug\n**Problem:** the list shows no rows\n**Fix:** call loadRows() in List.tsx",
        "## 问题\n- 外卖平台漏单 → 还在排查",
        "Maybe we should close on Mondays from now on.",
        "We haven't agreed with Dana on the price of the lease",
        "## Decisions\n- Finished: move the launch to May <!-- morrow -->",
    ],
)
def test_what_is_never_promoted(home, note):
    home.write(DAY, f"# 2026-03-09\n\n{note}\n")
    assert changes(home) == []


def test_transcripts_reports_and_routine_are_no_source(home):
    said = "## Decisions\n- Move the launch to May\n"
    home.write("memory/2026-03-09-1402.md", f"# Session: 2026-03-09 14:02:11 UTC\n\n{said}")
    home.write("memory/dreaming/light/2026-03-09.md", said)
    for day in range(3, 9):
        home.write(f"memory/2026-03-0{day}.md", "## Decisions\n- Keep the scanner running overnight\n")
    assert changes(home) == []


def test_a_secret_in_a_reason_stays_behind(home):
    home.write(DAY, "## Decisions\n- Rotate the billing key monthly\n  - Reason: password: hunter2! was leaked\n")
    assert "Rotate the billing key monthly" in consolidate(home)
    assert "hunter2" not in home.read("MEMORY.md")


@pytest.mark.parametrize(
    "record",
    [
        "### 2026-02\n\n**[2026-02-03] Pause night delivery**\nReason: too little data\n",
        "- 2026-02-03: Pause night delivery\n",
        "- 2026-02-03: Pause night delivery\n  - Reason: too little data\n",
    ],
)
def test_a_reversal_supersedes_and_can_be_reversed_again(home, record):
    home.write("MEMORY.md", f"# MEMORY\n\n## Decisions\n\n{record}")
    home.write(DAY, "## Decisions\n- Resume night delivery\n")
    assert "Status: superseded by [2026-03-09] Resume night delivery" in consolidate(home)
    home.now = "2026-03-13T09:00"
    home.write("memory/2026-03-12.md", "## Changed plans\n- Pause night delivery\n- Lunch moved to Friday\n")
    memory = consolidate(home)
    assert memory.count("superseded by") == 2
    assert "superseded by [2026-03-12] Pause night delivery" in memory
    assert "Lunch" not in memory


@pytest.mark.parametrize(("months", "place"), [(("2026-01", "2026-02"), 2), (("2026-02", "2026-01"), 0)])
def test_a_new_month_follows_the_order_of_the_others(home, months, place):
    old = "".join(f"### {month}\n\n**[{month}-05] Hire a picker for shift {month[-1]}**\n\n" for month in months)
    home.write("MEMORY.md", f"# MEMORY\n\n## Decisions\n\n{old}## People\n- Dana runs the dock\n")
    home.write(DAY, "## Decisions\n- Lease a second van\n")
    headings = [line for line in consolidate(home).splitlines() if line.startswith("##")]
    assert (headings.index("### 2026-03"), headings[-1]) == (place + 1, "## People")


def test_an_agreement_joins_its_party_and_its_review_is_watched(home):
    home.example("zh")
    home.write("memory/daily/2026-05-17.md", "## 今天达成的共识\n- 和客服：周末增加一名值班\n  回顾时间：2026-06-15\n")
    memory = consolidate(home)
    assert memory.index("周末增加一名值班") < memory.index("### 和财务团队的共识")
    assert memory.count("### 和客服") == 1
    assert home.item("周末增加一名值班")["due"] == "2026-06-15"


def test_what_memory_says_is_not_repeated_but_a_near_miss_is(home):
    promoted = "<!-- openclaw-memory-promotion:a1 -->\n- Ship on Tuesdays only [score=0.812 signals=3]\n"
    home.write("MEMORY.md", f"# MEMORY\n\n- We lease the blue van from Omar\n\n{promoted}")
    home.write("AGENTS.md", "- Always answer in English, even when asked in French\n")
    said = [
        "Lease the blue van from Omar",
        "Ship on Tuesdays only",
        "Always answer in English",
        "Lease the red van from Omar",
    ]
    home.write(DAY, "## Decisions\n" + "".join(f"- {line}\n" for line in said))
    assert entries(home, "decisions") == ["Lease the red van from Omar"]
    assert promoted in consolidate(home)


def test_a_lesson_warns_by_its_own_words_and_gets_a_summary(home):
    home.write(DAY, "## Lessons\n- A database migration failed halfway → take a backup first\n")
    assert "- A database migration failed halfway → take a backup first (2026-03-09)" in consolidate(home)
    assert "Next time: take a backup first" in home.read(LESSONS)
    found = home.json("check", "starting the database migration now")["lessons"]
    assert LESSONS in [lesson["path"] for lesson in found]


def test_a_problem_that_keeps_returning_becomes_a_lesson_once(home):
    for day, minutes in (("02-02", 20), ("02-17", 45)):
        home.write(f"memory/2026-{day}.md", f"## Problems\n- The label printer jammed for {minutes} minutes\n")
    home.write("memory/2026-03-05.md", "## Problems\n- The dock door jammed\n")
    assert changes(home) == []
    home.write(DAY, "## Problems\n- Label printer jammed again for 10 minutes\n")
    assert len(change(home, "lessons")["sources"]) == 3
    consolidate(home)
    assert "came up on 3 days" in home.read(LESSONS)
    home.write("memory/2026-03-10.md", "## Problems\n- The label printer jammed for 5 minutes\n")
    assert changes(home) == []


def test_an_index_stays_an_index(home):
    index = "# MEMORY\n- Decisions → `memory/decisions/`\n- [Lessons](memory/lessons/)\n- Pending work → [[work]]\n"
    home.write("MEMORY.md", index)
    home.write("memory/decisions/vans.md", "# Decision: Lease the vans\n\n**Date:** 2026-03-02\n")
    home.write("memory/lessons/quotes.md", "# Lesson: Get supplier quotes in writing\n\n**Fix:** ask by mail\n")
    home.write("memory/work.md", "# Work\n")
    home.write(
        DAY,
        "## Decisions\n- Lease the vans\n- Close the depot on Sundays\n\n## Lessons\n- Get supplier quotes in writing\n"
        "- Count pallets before signing\n\n## Next steps\n- [ ] Send the lease by Mar 20\n",
    )
    before = home.files()
    assert consolidate(home) == index
    assert home.files().keys() - before.keys() == {
        "memory/decisions/2026-03-09-close-the-depot-on-sundays.md",
        "memory/lessons/2026-03-09-count-pallets-before-signing.md",
    }
    assert home.item("Send the lease")["path"] == "memory/work.md"


PROJECT = "# Project: Depot move\n\nGoal: cut picking time from 9 to 5 minutes\n\n## Status\nAs of 2026-02-20:\n"


@pytest.mark.parametrize(
    "status", ["In progress: racking\n", "**Not started:**\n- signage\n", "### Not started\n- signage\n"]
)
def test_a_project_takes_its_own_progress(home, status):
    path = "memory/projects/depot-move.md"
    home.write(path, f"{PROJECT}{status}\n## Risks\n- Snow\n")
    lines = [
        "Picking time down to 7 minutes",
        "Depot move on track",
        "Answered 12 mails",
        "Depot move: racking is done",
    ]
    home.write(DAY, "## Progress\n" + "".join(f"- {line}\n" for line in lines))
    home.run("consolidate", "--apply")
    text = home.read(path)
    assert "As of 2026-02-20:\n" + status in text
    assert "Latest (as of 2026-03-09)" in text
    assert "- 2026-03-09: Picking time down to 7 minutes\n- 2026-03-09: Depot move: racking is done\n\n## Risks" in text
    assert not any(word in text for word in ("on track", "mails", "Closing"))


@pytest.mark.parametrize("line", ["The depot move project is finished", "Depot move wrapped up, 5 minutes a pick"])
def test_a_finished_project_gets_a_closing_summary(home, line):
    home.write("memory/projects/depot-move.md", f"{PROJECT}Done: racking\n")
    home.write(DAY, f"- {line}\n")
    home.run("consolidate", "--apply")
    summary = home.read("memory/projects/depot-move.md").partition("## Closing summary\n")[2]
    assert all(part in summary for part in ("2026-03-09", "from 9 to 5 minutes", "racking"))
    assert changes(home) == []


def test_waits_and_deadlines_are_tracked_and_the_rest_is_not(home):
    home.write(
        DAY,
        "Sent the plan, waiting on Dana for her comments.\n\n## Follow up tomorrow\n- Oil the gate\n\n"
        "## Next steps\n- File the tax return by Mar 31\n- Think about a logo\n",
    )
    memory = consolidate(home)
    assert [word in memory for word in ("Dana", "2026-03-31", "gate", "logo")] == [True, True, False, False]
    home.now = "2026-05-01T09:00"
    assert sorted(item["path"] for item in home.items()) == ["MEMORY.md"] * 2


@pytest.mark.parametrize(
    "listed",
    [
        "- Renew the van insurance | Due: 2026-03-20\n",
        "| Task | Due |\n|---|---|\n| Renew the van insurance | 2026-03-20 |\n",
    ],
)
def test_an_item_that_a_daily_finished_leaves_tracking_and_stays_finished(home, listed):
    home.write("MEMORY.md", f"# MEMORY\n\nLast updated: 2026-03-01\n\n## Tracking\n\n### To do\n{listed}")
    home.write(DAY, "## Done\n- Renewed the van insurance ✅\n")
    assert "insurance" not in consolidate(home)
    assert home.items() == []


@pytest.mark.parametrize(
    "save", [lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"), lambda text: text.encode("utf-16")]
)
def test_notes_as_windows_saves_them(home, save):
    home.example("zh")
    clean = [(it["id"], it["diff"]) for it in changes(home)]
    for path, data in home.files().items():
        home.write(path, save(data.decode()))
    assert [(it["id"], it["diff"]) for it in changes(home)] == clean
    home.run("consolidate", "--apply")
    assert save("分拣线采用交叉带方案**\n")[3:] in home.files()["MEMORY.md"]


def test_a_note_that_cannot_be_edited_holds_up_no_other(home):
    home.example("zh")
    broken = home.files()["MEMORY.md"] + "乱码".encode("gbk")
    home.write("MEMORY.md", broken)
    home.run("consolidate", "--apply")
    assert home.files()["MEMORY.md"] == broken
    assert "1.6%" in home.read("memory/projects/sorting-line.md")


def test_what_was_read_or_merely_done_is_not_proposed(home):
    article = "## Article: ten habits of bakers\n### Lessons\n- Always weigh the flour before sunrise\n"
    work = "## Website\n### Decisions\n- Added a page for all seasonal cakes\n- The footer looks nicer\n"
    home.write(DAY, f"# 2026-03-09\n\n{article}\n{work}")
    assert changes(home) == []
