"""What is written into memory says what the owner said, and no more."""

import pytest

from tests.features.consolidation.proposals import ARCHIVE, DAY, LESSONS, change, changes, consolidate, entries

TRACKING = "# MEMORY\n\n## Tracking\n\n### To do\n"


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("问了周工装修报价，他说周四给", "装修报价"),
        ("纸箱订了300个，厂家说20号发货", "厂家说3月20日发货"),
        ("新店开业改到4月25日，因为消防要排队", "新店开业改到4月25日，因为消防要排队"),
        ("记得周五给小吴办社保", "给小吴办社保"),
        ("周五交房租", "交房租"),
        ("Call Omar tomorrow about rent", "Call Omar"),
        ("Tell Omar by Friday that the van is ready", "Tell Omar by Mar 13 that the van is ready"),
    ],
)
def test_a_tracked_sentence_stays_whole_and_stays_one_item(home, line, kept):
    home.write(DAY, f"## Next steps\n- {line}\n")
    (before,) = home.items()
    memory = consolidate(home)
    assert kept in memory
    assert not any(words in memory for words in ("说给", "说发货", "周四", "周五", "Friday"))
    assert [(it["id"], it["due"], it["path"]) for it in home.items()] == [(before["id"], before["due"], "MEMORY.md")]


@pytest.mark.parametrize(
    ("note", "kept"),
    [
        ("## 今天达成的共识\n- 和房东：续租两年，合同她下周一拿过来", "合同她3月16日拿过来"),
        ("## 今天达成的共识\n- 和小陈：周一闭店盘点，每周五对账", "周一闭店盘点，每周五对账"),
        ("## Decisions\n- Close the old depot tomorrow", "Close the old depot Mar 10"),
        ("## Decisions\n- Deliver on Friday only", "Deliver on Friday only"),
        ("## Lessons\n- Never promise a delivery for tomorrow", "a delivery for tomorrow"),
        ("## 💬 Chat\nDecision: free shipping starts at $45", "free shipping starts at $45**\n"),
        ("- The webhook failed as its secret was wrong; fixed by copying it again", "was wrong → copying it again"),
    ],
)
def test_days_are_pinned_and_nothing_else_is_changed(home, note, kept):
    home.write(DAY, f"{note}\n")
    assert kept in (memory := consolidate(home))
    assert "Chat" not in memory


@pytest.mark.parametrize(
    "line",
    [
        "跟奶站说好迟到一次扣50，试行一个月",
        "和奶站：迟到一次扣50，试行一个月",
        "Agreed with Dana that late milk is free, review on 2026-04-09",
        "With Dana: late milk is free, review on 2026-04-09",
    ],
)
def test_an_agreement_on_trial_has_one_review_counted_from_its_own_day(home, line):
    home.write(DAY, f"## 今天达成的共识\n- {line}\n")
    home.now = "2026-03-13T18:00"
    consolidate(home)
    assert [(item["due"], item["path"]) for item in home.items()] == [("2026-04-09", "MEMORY.md")]


def test_an_accepted_lesson_does_not_warn_at_an_everyday_phrase(home):
    home.write(DAY, "## Lessons\n- Never fire two kilns at once, they starve each other of power\n")
    consolidate(home)
    assert "Triggers" not in home.read(LESSONS)
    assert home.json("check", "put the two photos next to each other")["lessons"] == []


@pytest.mark.parametrize(
    "lesson",
    [
        "Always build paths from `__dirname` in the label printer",
        "Always read `labels/` → the printer ignores the other folders",
        "Never ship " + ", ".join(f"unweighed batch {number}" for number in range(9)),
    ],
    ids=["underscores", "arrow", "long"],
)
def test_an_entry_keeps_all_its_words(home, lesson):
    home.write(DAY, f"## Lessons\n- {lesson}\n")
    assert lesson.replace("`", "") in consolidate(home).replace("`", "")


@pytest.mark.parametrize(
    "note",
    [
        "## Decisions\n- **Evidence:** ten mails got one reply\n",
        "## Decisions\n- Catalogue expanded to sixty glazes\n",
        "- **Shop decisions locked in:**\n  - Green shelves\n",
    ],
    ids=["grounds", "progress", "announcement"],
)
def test_what_cannot_stand_alone_is_not_proposed(home, note):
    home.write(DAY, note)
    assert changes(home) == []


def test_a_decision_that_a_later_note_gives_up_is_not_proposed(home):
    home.write("memory/2026-03-05.md", "## Decisions\n- Sell at the harbour market\n- Lease a second van\n")
    home.write(DAY, "- Sales: web shop (not the harbour market)\n")
    assert entries(home, "decisions") == ["Lease a second van"]


@pytest.mark.parametrize(
    "line",
    [
        "All invoices must carry the order number",
        "Switched from paper labels to printed sleeves",
        "所有报价单必须抄送财务",
        "默认快递从圆通改为顺丰",
    ],
)
def test_a_policy_or_a_change_of_course_needs_no_heading(home, line):
    home.write(DAY, f"- {line}\n")
    assert entries(home, "decisions") == [line]


def test_a_project_keeps_the_date_of_its_old_status_and_gains_no_second_one(home):
    path, status = "memory/projects/portal.md", "**Status:** on track (as of Feb 18)\n"
    home.write(path, f"# Trade portal\n\n{status}\n## Risks\n- Fees\n")
    home.write(DAY, "## Progress\n- Trade portal: 3 of 10 shops signed\n")
    home.run("consolidate", "--apply")
    home.now = "2026-03-17T09:00"
    home.write("memory/2026-03-16.md", "## Changed plans\n- Trade portal launch moved from April 2 to April 9\n")
    home.run("consolidate", "--apply")
    assert home.read(path) == (
        f"# Trade portal\n\n{status}\n## Risks\n- Fees\n\n## Latest (as of Mar 16)\n"
        "- 2026-03-09: Trade portal: 3 of 10 shops signed\n"
        "- 2026-03-16: Trade portal launch moved from April 2 to April 9\n"
    )
    assert home.json("project", "portal")["status"]["as_of"] == "2026-03-16"


@pytest.mark.parametrize(
    ("listed", "archived"),
    [
        ("- Renew the van insurance\n", "- Renew the van insurance\n  - Status: ✅"),
        ("- [ ] Renew the van insurance\n", "- [x] Renew the van insurance\n  - Status: ✅"),
        ("| Task | Status |\n|---|---|\n| Renew the van insurance | open |\n", "| ✅ Done |\n\nStatus: ✅"),
    ],
)
def test_a_line_that_another_note_closed_is_archived_with_a_mark_and_that_line(home, listed, archived):
    home.write("MEMORY.md", TRACKING + listed)
    home.write(DAY, "## Done\n- Renewed the van insurance\n")
    consolidate(home)
    assert f"{archived} done, going by “Renewed the van insurance” in `{DAY}`" in home.read(ARCHIVE)
    assert home.items() == []


def test_the_archive_has_each_heading_once(home):
    for week, (done, dropped) in enumerate([("Oil the gate", "Wax the skis"), ("Post the parcel", "Paint the shed")]):
        diary = f"## Journal\n### 2026-02-0{week + 1}\n- Cleaned the inbox\n"
        home.write("MEMORY.md", f"{TRACKING}- [x] {done}\n- [-] {dropped}\n\n{diary}")
        consolidate(home)
    assert home.read(ARCHIVE).partition("\n\n")[2] == (
        "## Done\n- [x] Oil the gate\n- [x] Post the parcel\n\n## Cancelled\n- [-] Wax the skis\n"
        "- [-] Paint the shed\n\n"
        "## Journal\n### 2026-02-01\n- Cleaned the inbox\n\n### 2026-02-02\n- Cleaned the inbox\n"
    )


def test_a_standing_fact_in_a_diary_stays(home):
    lines = "- Orders that day: 52\n- Gate was repainted. Pallet deliveries only Tue/Thu.\n"
    home.write("MEMORY.md", f"# MEMORY\n\n## Journal\n### 2026-02-01\n{lines}")
    assert lines in consolidate(home)


def test_reference_matter_in_use_stays_though_it_is_the_largest(home):
    sections = (
        f"## {name}\n- {'The account is in the office safe. ' * size}\n\n"
        for name, size in (("Dropbox", 30), ("Fax line", 20))
    )
    home.write("MEMORY.md", f"# MEMORY\n\n{''.join(sections)}")
    home.write(DAY, "Put the photos in Dropbox.\n")
    home.configure("memory_chars = 1300")
    assert [source["text"] for source in change(home, "reference")["sources"]] == ["Fax line"]
    home.configure("memory_chars = 600")
    assert "office safe" in consolidate(home).partition("## Dropbox")[2]


def test_stale_promises_are_asked_about_and_a_subjects_steps_are_not(home):
    home.write(
        "memory/2026-02-20.md",
        "## 下一步\n- [ ] 交电费\n- 整理抽屉\n- 09:25 查看任务日志\n- 这个也要再改一下\n\n"
        "## Importer\n### Next steps\n1. Query the purchases\n",
    )
    home.write("memory/handoff-2026-02-19-1800.md", "## Next Steps\n- [ ] P0: Clean the member list\n")
    found = entries(home, "stale")
    assert (len(found), "member list" in found[0], found[1]) == (2, True, "交电费")


def test_the_first_proposal_says_that_older_notes_were_left_out(home):
    home.write("memory/2026-01-19.md", "## Decisions\n- Lease a second van\n")
    home.write(DAY, "## Decisions\n- Close the depot on Sundays\n")
    assert "--since 2026-01-19" in home.run("consolidate")
    consolidate(home)
    assert "--since" not in home.run("consolidate")
    assert len(changes(home, "--since", "2026-01-19")) == 1


@pytest.mark.parametrize(
    "note",
    [
        "## Pending for tonight\n- Rewrite the greeting\n",
        "## 待办事项\n- [ ] 今晚20:00 发送促销邮件\n",
        "- The smoke test is due Feb 6\n",
        "## 下一步\n- 明日14:30 验证扫描结果\n",
        "## 扫描修复计划 (周一前完成)\n1. 改用本地日历\n",
    ],
)
def test_what_went_with_its_occasion_is_not_asked_about(home, note):
    home.write("memory/2026-02-02.md", f"# 2026-02-02\n\n{note}")
    assert [item["status"] for item in home.json("agenda", "--all")["items"]] == ["stale"]
    assert changes(home) == []


def test_reference_matter_stays_where_moving_it_would_not_make_memory_fit(home):
    rules = "".join(f"- Never ship parcel type {number} by air\n" for number in range(30))
    home.write("MEMORY.md", f"# MEMORY\n\n## Rules\n{rules}\n## Fax line\n- {'It is in the back office. ' * 9}\n")
    home.configure("memory_chars = 600")
    assert changes(home) == []


def test_a_date_in_the_middle_leaves_neither_half_a_sentence_nor_a_second_item(home):
    home.write("MEMORY.md", TRACKING)
    home.write(DAY, "## 下一步\n- 为3月23日（周一）14:30扫描任务做准备\n")
    assert "- 14:30" not in consolidate(home)
    assert len(home.items()) == 1


def test_each_relative_day_of_a_line_counts_from_the_notes_day(home):
    home.write(DAY, "## Decisions\n- The depot that closed yesterday reopens tomorrow\n")
    assert entries(home, "decisions") == ["The depot that closed Mar 8 reopens Mar 10"]


def test_code_that_is_all_stars_keeps_its_backticks(home):
    home.write(DAY, "## Lessons\n- Never type `***` as a placeholder in labels\n")
    (change,) = changes(home)
    assert "Never type `***` as a placeholder" in change["diff"]
