"""Which day a line is due, and what is left of its text."""

from datetime import date

import pytest

from morrow.notes.reader import last_updated
from morrow.notes.text.vocabulary import load_vocabulary
from tests.notes.reading import TODAY, open_items


def entry(line, heading="To do"):
    [item] = open_items(f"## {heading}\n- {line}")
    return item


@pytest.mark.parametrize(
    "line",
    [
        "他说周五给",
        "报告周五前交",
        "把会议改到周五",
        "跟客户约在周五",
        "会议定在周五下午开",
        "为3月13日14:30扫描做准备",
        "Move the meeting to Friday",
        "Book the room for Friday",
        "Tell Bo the report is due Friday and needs charts",
        "Confirm that Bo said Friday works",
    ],
)
def test_a_date_that_the_text_needs_stays_in_it(line):
    assert (entry(line).text, entry(line).due) == (line, date(2026, 3, 13))


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("周五前交报告", "交报告"),
        ("提醒小王周五前交报告", "提醒小王交报告"),
        ("交报告，截止周五", "交报告"),
        ("Send the deck by Friday to Tom", "Send the deck to Tom"),
        ("Send the deck EOD Friday", "Send the deck"),
        ("Call Bo on Friday about the van", "Call Bo about the van"),
    ],
)
def test_a_date_that_it_can_do_without_is_cut(line, text):
    assert (entry(line).text, entry(line).due) == (text, date(2026, 3, 13))


@pytest.mark.parametrize(
    ("line", "day"),
    [
        ("问了排期，说明天给", 11),
        ("居住证明天到期", 11),
        ("写说明后天交", 12),
        ("说明天气情况", None),
        ("准备周会", None),
    ],
)
def test_a_word_hides_a_date_only_if_it_is_meant(line, day):
    assert entry(line).due == (day and date(2026, 3, day))


@pytest.mark.parametrize(
    ("line", "day"),
    [
        ("美团活动3月18日开始", 18),
        ("3/18起涨价", 18),
        ("New prices from March 18", 18),
        ("准备3月18日的活动", 11),
        ("准备3月18日开始的活动", 11),
        ("Prepare the sale starting March 18", 11),
    ],
)
def test_a_lines_own_day_outweighs_its_headings(line, day):
    assert entry(line, "Tomorrow").due == date(2026, 3, day)


@pytest.mark.parametrize(("heading", "day"), [("🔜 Monday", 16), ("🔜 周四", 12), ("🔜 Tuesday", 17), ("🔜", None)])
def test_a_sign_makes_a_heading_a_plan(heading, day):
    assert entry("Dentist", heading).due == (day and date(2026, 3, day))


def test_what_a_plan_has_already_sent_is_no_item():
    assert open_items("## 明日待办\n### 今天已发（3/10）\n- 样品两箱") == []


@pytest.mark.parametrize(("order", "day"), [("mdy", date(2026, 2, 3)), ("dmy", date(2026, 3, 2))])
def test_last_updated_follows_the_date_order(order, day):
    assert last_updated("Last updated: 02/03/2026", load_vocabulary(date_order=order), TODAY) == day


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("3月23日（周一）14:30 交图纸", "交图纸"),
        ("为3月23日（周一）14:30演出做准备", "为3月23日（周一）14:30演出做准备"),
        ("Send the plans by March 23 (Mon) 2:30pm", "Send the plans"),
        ("Send the plans by Monday (March 23) at 14:30", "Send the plans"),
    ],
)
def test_a_time_after_a_date_said_twice_belongs_to_it(home, line, text):
    home.write("memory/2026-03-10.md", f"## TODO\n- {line}\n")
    assert [(it["text"], it["due"], it["time"]) for it in home.items()] == [(text, "2026-03-23", "14:30")]
