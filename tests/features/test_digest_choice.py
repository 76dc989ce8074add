"""Which matters the digest tells on which mornings, and in which words."""

from datetime import UTC, date, datetime, timedelta

import pytest

from tests.features.review.replies import review


def told(home, day=None):
    """The section and text of each numbered line, on a day of March 2026 or on the current one."""
    home.now = f"2026-03-{day:02}T08:30" if day else home.now
    return [(line["section"], line["text"]) for line in home.json("digest")["lines"]]


def mornings_told(home, fragment, days):
    return [day for day in days if any(fragment in text for _, text in told(home, day))]


def test_a_found_task_is_told_the_morning_after_and_again_when_it_is_mentioned(home):
    for day in range(2, 8):
        home.write(f"memory/2026-03-0{day}.md", "- Swept the yard\n")
    for day in (2, 6):
        home.write(f"memory/2026-03-0{day}.md", "## To do\n- Oil the garden gate\n")
    assert mornings_told(home, "garden gate", (3, 4, 5, 7, 8)) == [3, 7]


def test_fridays_note_is_still_told_on_monday(home):
    home.write("memory/2026-03-06.md", "## To do\n- Oil the garden gate\n")
    assert mornings_told(home, "garden gate", (9, 10)) == [9]


def test_a_found_wait_returns_when_it_turns_late_and_then_at_widening_gaps(home):
    home.write("memory/2026-03-02.md", "- Waiting on Omar for the cover art\n")
    home.write("memory/2026-03-03.md", "- Swept the yard\n")
    assert mornings_told(home, "cover art", range(3, 30)) == [3, 6, 11, 21]


def test_a_kept_item_is_told_daily_for_a_week_and_then_weekly_and_counted_between(home):
    home.write("TODO.md", "- [ ] Oil the garden gate 📅 2026-03-02\n")
    assert mornings_told(home, "garden gate", range(2, 25)) == [*range(2, 10), 16, 23]
    assert "Nothing new is due or awaited this morning. 1 more in `morrow agenda`" in home.run("digest")


def test_a_dated_checkbox_in_an_old_daily_note_is_kept(home):
    home.write("memory/2026-02-10.md", "- [ ] Maybe check the daily backup runs 📅 2026-03-02\n")
    assert mornings_told(home, "backup", (2, 5, 12, 16)) == [2, 5, 16]


def test_a_hard_deadline_with_money_behind_it_is_told_two_weeks_and_one_week_ahead(home):
    home.write("TODO.md", "- [ ] Pay the VAT, $4,000 📅 2026-03-20\n")
    assert mornings_told(home, "VAT", range(2, 21)) == [6, 13, 17, 18, 19, 20]


@pytest.mark.parametrize("line", ["Meeting with the studio on March 12 at 15:30", "3月12日 15:30 和工作室开会"])
def test_an_event_is_told_the_day_before_and_on_its_day_and_is_never_late(home, line):
    home.write("memory/2026-03-02.md", f"## To do\n- {line}\n")
    sections = {day: [section for section, _ in told(home, day)] for day in range(3, 16)}
    assert {day: found for day, found in sections.items() if found} == {11: ["coming"], 12: ["today"]}


def test_the_steps_under_one_subject_are_one_line_named_for_it(home):
    steps = "- [ ] Order the tiles\n- [ ] Strip the old grout\n- [ ] Level the floor\n"
    home.write("memory/2026-03-09.md", f"## 14:20 🛁 Bathroom refit (in progress)\n### Next steps\n{steps}")
    assert told(home) == [("carrying_on", "Bathroom refit: Order the tiles (+2 related)")]


def test_waits_on_different_people_under_one_subject_have_a_line_each(home):
    home.write(
        "memory/2026-03-09.md", "## Spring fair\n- Waiting on Omar for the banner\n- Waiting on Ilse for the permit\n"
    )
    assert [section for section, _ in told(home)] == ["waiting", "waiting"]


@pytest.mark.parametrize(
    ("line", "ask"),
    [
        (
            "08:02 CET: Morning check. The parcel service answers HTTP 403 to every label request. Possible causes: "
            "the free plan, a blocked address or a wrong format. Waiting for Odile to confirm the account plan.",
            "Waiting for Odile to confirm the account plan",
        ),
        (
            "2026-03-09：今天把快递接口的三种报错都查了一遍，日志和抓包都看过，基本排除了格式和地址的原因。"
            "剩下的只可能是套餐限制，等老齐确认账户套餐。",
            "等老齐确认账户套餐",
        ),
    ],
)
def test_a_long_log_entry_gives_its_ask(home, line, ask):
    home.write("memory/2026-03-09.md", f"- {line}\n")
    ((_, text),) = told(home)
    assert ask in text
    assert "08:02" not in text and "2026" not in text and "…" not in text


def test_cutting_a_title_does_not_bare_a_password(home):
    story = "Went through every setting of the mail relay with the hosting people and compared it with last month's"
    home.write("memory/2026-03-09.md", f"## To do\n- {story}. The password (must change next): peach55xQ9\n")
    assert told(home)
    assert "peach55xQ9" not in home.run("digest")


@pytest.mark.parametrize(
    ("line", "sections"),
    [
        ("The shop token ran out. Manual login required", ["needs_you"]),
        ("店铺令牌没了，需要手动登录一次", ["needs_you"]),
        ("Dashboards are provisioned, no manual import needed", []),
        ("If the token runs out, a manual login is required", []),
        ("令牌会自动续期，无需手动登录", []),
    ],
)
def test_what_only_a_person_can_do_needs_you(home, line, sections):
    home.write("memory/2026-03-09.md", f"- {line}\n")
    assert [section for section, _ in told(home)] == sections


def test_what_is_broken_across_days_is_told_as_that(home):
    for day in (6, 9):
        home.write(f"memory/2026-03-0{day}.md", "- The stock report job is still failing\n")
    assert told(home) == [("broken", "The stock report job is still failing — failing since Mar 6")]


def test_a_fault_that_its_section_goes_on_to_mend_is_not_told(home):
    home.write("memory/2026-03-09.md", "## Sorter\n- The belt sensor is not working\n- Fixed with a new cable\n")
    assert told(home) == []


@pytest.mark.parametrize(
    "line", ["Update MEMORY.md", "Continue monitoring the inbox", "Consider a darker theme", "验证定时任务是否正常执行"]
)
def test_the_agents_upkeep_is_on_the_agenda_only(home, line):
    home.write("memory/2026-03-09.md", f"## To do\n- [ ] {line}\n")
    assert len(home.items()) == 1
    assert told(home) == []


def test_a_copied_topic_note_is_not_taken_for_yesterdays_news(home):
    home.write("memory/network.md", "## To do\n- Label the patch panel\n")
    assert len(home.items()) == 1
    assert told(home) == []


def test_the_latest_word_stands_beside_a_near_deadline_also_when_it_says_unfinished(home):
    home.write("MEMORY.md", "# 记忆\n\n## 待我处理\n- 展会搭建预算表：截止03-12\n")
    home.write("memory/2026-03-05.md", "- 展会搭建预算表开了个头\n")
    home.write("memory/2026-03-09.md", "- 展会搭建预算表填了一半，还没完成\n")
    assert told(home) == [("coming", "后天截止：展会搭建预算表。昨天的记录：填了一半，还没完成")]


def test_many_late_tasks_leave_room_for_what_needs_you(home):
    days = [date(2026, 3, 4) + timedelta(number % 5) for number in range(20)]
    home.write("TODO.md", "".join(f"- [ ] Chore {number} 📅 {day}\n" for number, day in enumerate(days)))
    home.write("memory/2026-03-09.md", "- The shop token ran out. Manual login required\n")
    assert [section for section, _ in told(home)] == ["needs_you", *["late"] * 6]


def test_digest_items_sets_the_number_of_lines(home):
    home.example("en")
    home.configure("digest_items = 2")
    assert len(told(home)) == 2


def test_a_number_means_one_matter_all_day_and_starts_anew_the_next(home):
    def numbers():
        return {line["text"].split()[-1]: line["number"] for line in home.json("digest")["lines"]}

    home.write("TODO.md", "".join(f"- [ ] Paint the {thing} 📅 2026-03-09\n" for thing in ("gate", "shed", "fence")))
    assert numbers() == {"gate": 1, "shed": 2, "fence": 3}
    home.replace("TODO.md", "[ ] Paint the shed", "[x] Paint the shed")
    home.write("TODO.md", "- [ ] Ring the vet 📅 2026-03-10\n" + home.read("TODO.md"))
    assert numbers() == {"vet": 4, "gate": 1, "fence": 3}
    assert "<!-- -->\n3. " in home.run("digest")
    home.now = "2026-03-11T09:00"
    assert sorted(numbers().values()) == [1, 2, 3]


def test_tags_and_links_in_a_note_stay_text(home):
    home.write("TODO.md", "- [ ] Read <img src=x onerror=go()> and [this](javascript:go(1)) 📅 2026-03-10\n")
    digest = home.run("digest")
    assert "&lt;img" in digest
    assert "<img" not in digest and "](" not in digest


def test_the_very_first_digest_tells_what_is_weeks_late(home):
    today = datetime.now(UTC)
    home.now = f"{today:%Y-%m-%dT%H:%M}"
    home.write("TODO.md", f"- [ ] Pay the rent 📅 {today - timedelta(10):%Y-%m-%d}\n")
    assert [section for section, _ in told(home)] == ["late"]


def test_weighty_tasks_that_found_no_room_come_first_the_next_morning(home):
    home.configure("digest_items = 1")
    home.write("memory/2026-03-02.md", "## To do\n- [ ] Pay the glazier $200\n- [ ] Send Ines the lease\n")
    home.write("memory/2026-03-03.md", "- Swept the yard\n")
    assert [text for day in (3, 4) for _, text in told(home, day)] == ["Pay the glazier $200", "Send Ines the lease"]


def test_an_undated_entry_of_unknown_age_is_not_told_and_one_that_was_seen_added_is(home):
    home.write("MEMORY.md", "## To do\n- Repaint the shed\n")
    assert told(home, 10) == []
    home.write("MEMORY.md", "## To do\n- Repaint the shed\n- Oil the garden gate\n")
    assert [text for day in (10, 12, 13, 30) for _, text in told(home, day)] == ["Oil the garden gate"] * 3


def test_a_kept_item_is_no_step_of_itself(home):
    home.write("TODO.md", "- [ ] Oil the gate\n")
    home.run("keep", "gate")
    assert told(home, 11) == [("carrying_on", "Oil the gate")]


def test_a_weighty_deadline_is_never_folded_into_another_days(home):
    fair = "## Spring fair\n- {}\n## Lunch\n- Had soup\n"
    steps = "Send Ana the quote by March 4", "Pay the stall fee of $200 by March 5"
    home.write("memory/2026-03-02.md", "".join(map(fair.format, steps)))
    assert len(told(home, 3)) == 2


def test_a_number_stands_for_the_steps_that_join_it_later(home):
    home.write("memory/2026-03-09.md", "## Bathroom refit\n- [ ] Order the tiles\n")
    told(home)
    home.write("memory/2026-03-09.md", "## Bathroom refit\n- [ ] Order the tiles\n- [ ] Strip the old grout\n")
    assert len(told(home)) == 1
    home.run("answer", "1 wrong")
    assert told(home) == []


@pytest.mark.parametrize(
    ("note", "line"),
    [
        ("## Kiln hire\n- Status: waiting for the deposit slip", "Kiln hire: waiting for the deposit slip"),
        ("# Big Glazing Day\n## Next steps\n- Order cobalt oxide", "Order cobalt oxide"),
        (
            "## Mural\n### Current sketch\n- [ ] Redo the boats",
            "Mural / Current sketch: Redo the boats",
        ),
        ("## Evening build session\n- [ ] Redo the boats", "Redo the boats"),
        ("## 门店装修\n### 待确认\n- 地砖的颜色", "门店装修：地砖的颜色（待确认）"),
        ("## 2.1 门店装修\n- [ ] 订购地砖", "门店装修：订购地砖"),
        (
            "## Kiln hire\n- Signed\n### Tomorrow\n- Carry the spare trestle tables over to the village hall",
            "Carry the spare trestle tables over to the village hall",
        ),
    ],
)
def test_a_title_has_the_subject_that_says_most_and_no_empty_label(home, note, line):
    home.write("memory/2026-03-09.md", f"{note}\n")
    assert [text for _, text in told(home)] == [line]


@pytest.mark.parametrize("line", ["Send Ana the quote by mid-March", "3月中旬前把报价发给老齐"])
def test_the_middle_of_a_month_is_told_as_its_fifteenth(home, line):
    home.write("TODO.md", f"- [ ] {line}\n")
    assert [section for day in (14, 15, 16) for section, _ in told(home, day)] == ["coming", "today", "late"]


def test_a_line_that_only_restates_a_deadline_is_no_remark_on_it(home):
    home.write("TODO.md", "- [ ] Ask the printer about the coupons 📅 2026-03-11\n")
    home.write("memory/2026-03-09.md", "- Ask the printer about the coupons by Wednesday\n")
    assert told(home) == [("coming", "Due tomorrow: Ask the printer about the coupons")]


def test_a_question_that_went_unanswered_gives_way_to_what_needs_you(home):
    home.configure("digest_items = 1")
    home.write("TODO.md", "- [ ] Pay the glazier 📅 2026-03-06\n")
    home.write("memory/2026-03-09.md", "- Settled up with the glazier\n")
    review(home, {"id": home.item("glazier")["id"], "lines": ["Settled up"], "ended": True})
    assert [section for section, _ in told(home)] == ["seems_done"]
    home.write("memory/2026-03-10.md", "- The shop session expired, and needs a manual re-login\n")
    assert [section for section, _ in told(home, 11)] == ["needs_you"]


def test_what_a_review_says_needs_you_is_told_on_a_second_morning(home):
    home.write("memory/2026-03-09.md", "- Overtime comes to 4320, for the owner's nod\n")
    review(home, {"lines": ["Overtime"], "title": "Overtime of 4320", "weight": 2, "type": "needs-owner"})
    for day in range(10, 20):
        home.write(f"memory/2026-03-{day}.md", "- Swept the yard\n")
    assert mornings_told(home, "Overtime", range(10, 20)) == [10, 11]


def test_a_weighty_task_has_a_second_morning_and_plain_work_has_not(home):
    home.write("memory/2026-03-08.md", "## To do\n- Pay the glazier $200\n- Oil the garden gate\n")
    home.write("memory/2026-03-09.md", "- Swept the yard\n")
    assert told(home) == [("carrying_on", "Pay the glazier $200")]


def test_the_urgent_entry_of_a_new_task_file_is_told_and_a_ban_is_no_task(home):
    lists = "## P1\n- [ ] Order tracking page\n## P2\n- [ ] Loyalty cards\n## NEVER DO\n- shopctl repair --force\n"
    home.write("BACKLOG.md", lists)
    assert told(home) == [("carrying_on", "Order tracking page")]
    assert len(home.items()) == 2


def test_a_line_that_only_dates_an_item_is_no_part_of_its_title(home):
    home.write("TODO.md", "- TODO Call the vet\n  DEADLINE: <2026-03-10 Tue>\n")
    assert told(home) == [("today", "Due today: Call the vet")]
