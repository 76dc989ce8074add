"""Lines that a day's note gives in passing: which are items, on which day, and in which words."""

from datetime import date

import pytest

from morrow.notes.daily.sorting import sort_line
from morrow.notes.dates import parse_when
from morrow.notes.text.vocabulary import load_vocabulary
from morrow.workdays import WorkingDays
from tests.notes.reading import TODAY, VOCABULARY, check, open_items


@pytest.mark.parametrize(
    ("words", "country", "written", "day"),
    [
        ("节前", "CN", "2026-09-22", "2026-09-24"),
        ("节前", "CN", "2026-09-28", "2026-09-30"),  # Mid-Autumn is just over
        ("国庆前", "", "2026-09-10", "2026-09-30"),
        ("下个工作日", "CN", "2026-09-30", "2026-10-08"),
        ("the next business day", "", "2026-03-13", "2026-03-16"),
        ("before Thanksgiving", "US", "2026-11-16", "2026-11-25"),
        ("before Thanksgiving", "CA-ON", "2026-10-01", "2026-10-09"),
        ("after Thanksgiving", "DE", "2026-11-16", "2026-11-27"),
        ("before Christmas", "", "2026-12-01", "2026-12-24"),
    ],
)
def test_days_beside_a_holiday(words, country, written, day):
    vocabulary = load_vocabulary(working_days=WorkingDays(country=country))
    assert parse_when(words, date.fromisoformat(written), vocabulary) == (date.fromisoformat(day), None)


def test_english_lines():
    check("""\
- The kiln licence expires Mar 29, auto-renew is off. <- todo 03-29
- The domain expires Mar 29 and auto-renews.
- Question for Ada: keep the van? <- todo
- Invoice 12 to the hostel sent, net 10. <- waiting 03-20
- Invoices are net 30.
- Kickoff with the bakery (Omar) set for next Tuesday 11am. <- todo 03-17
- Asked Noor for the gate code. <- waiting
- Asked Noor for the ladder, she brought it over.
- Asked Noor how the show went.
- ⚠️ The van needs a new tyre <- todo
- Upload failed, needs a login first <- todo
- The model needs a big card
- The stall fee is UNPAID <- todo
- Took unpaid leave
- Fri Mar 13 9am — renew the permit <- todo 03-13
- Interview is March 12 at 10:30 CET (not at the office) <- todo 03-12

assistant: Good morning. Your briefing awaits.""")


def test_chinese_lines():
    check("""\
- 老周说节前要把货架清出来 <- todo 04-03
- 老周交代：下个工作日把水费算出来 <- todo 03-11
- 答应给码头仓库补开收据 <- todo
- 闸门卡住，已反馈给物业小孟，等他修 <- waiting
- 需要小林提供底稿 <- waiting
- 排班表需调整时段 <- todo
- 导入名单时需要清理空行
- 待電話確認後尋找場地 <- todo""")


def test_a_weekday_in_prose_is_not_the_day_of_writing():
    check("""\
- Omar will send the photos by Tuesday <- waiting 03-17
- The permit is due Tuesday <- todo 03-10
## To do
- Post the parcel by Tuesday <- todo 03-10""")


def test_what_a_heading_hands_down():
    check("""\
## Next week (Mar 16-22)
- Paint the shed <- todo 03-22
## 下周任务（3/16-3/18）
- 粉刷仓库 <- todo 03-18
## Tomorrow
- Oil the gate <- todo 03-11
- Waiting on Greta for the deposit <- waiting
- 早报自动发送
- 配置自动备份 <- todo 03-11
## Pending
- Photo folder: /srv/photos/new""")


@pytest.mark.parametrize(
    ("note", "text"),
    [
        ("- Bo wants the estimate by Friday or he asks elsewhere.", "Bo wants the estimate"),
        ("- Ada told Bo she'd have the plan to him by Friday.", "Ada told Bo she'd have the plan to him by Friday"),
        ("- The lease expires Mar 29, nobody has written", "The lease expires Mar 29, nobody has written"),
        ("- Call with Bo went well. Opening pushed to Apr 8.", "Opening"),
        ("- Kickoff done. Sam will send the floor plan by Friday.", "Sam will send the floor plan"),
        ("- Demo done. Send the slides by Friday.", "Demo done. Send the slides"),
        ("- 小孟说她3月12日前把图纸给我们", "小孟说她3月12日前把图纸给我们"),
        ("- 图纸发过去了，他说再看看，这周五前答复", "图纸发过去了，他说再看看，这周五前答复"),
        ("## Spring fair\n### Schedule\n- Date: Apr 8", "Spring fair"),
        ("## Spring fair\n- Launch date: Apr 8", "Spring fair: Launch date"),
        ("- Launch date: Apr 8", "Launch date: Apr 8"),
        ("## 會議安排\n- 對焦會議：3月12日（四）16:00\n- 提醒設定：明天 10:00", "會議安排：對焦會議"),
    ],
)
def test_the_text_makes_sense_alone(note, text):
    assert [item.text for item in open_items(note)] == [text]


def test_a_wait_gives_its_days_in_brackets():
    (wait,) = open_items("## 等待中\n- 等王总的报价（3月2日问的，说好5号给）", "MEMORY.md")
    assert (wait.since, wait.due, wait.text) == (date(2026, 3, 2), date(2026, 3, 5), "等王总的报价")


@pytest.mark.parametrize("line", ["给仓库主管孙女士发了合同，等她盖章", "合同已寄给孙女士，等回覆"])
def test_who_was_written_to_is_awaited(line):
    assert [item.who for item in open_items(f"- {line}")] == ["孙女士"]


@pytest.mark.parametrize(("line", "section"), [("tmrw nothing", "other"), ("点了货，红茶还剩12箱", "progress")])
def test_lines_that_ask_for_no_follow_up(line, section):
    assert sort_line(line, TODAY, VOCABULARY) == section


@pytest.mark.parametrize(
    ("line", "awaited"),
    [
        ("Still no photos from Marcus.", ["Marcus"]),
        ("Still no errors in the log.", []),
        ("等包装厂王总的报价", ["王总"]),
    ],
)
def test_what_has_not_come_from_someone_is_a_wait_on_them(line, awaited):
    assert [item.who for item in open_items(f"- {line}")] == awaited
