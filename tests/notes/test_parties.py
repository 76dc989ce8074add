"""Who owes what: promises, names and owners."""

from datetime import date

import pytest

from tests.notes.reading import open_items


def parties(text):
    return [(item.kind, item.who) for item in open_items(text)]


@pytest.mark.parametrize("place", ["- ", "## To do\n- ", "- [ ] "])
@pytest.mark.parametrize(
    ("line", "who", "day"),
    [
        ("Greg said he'd send the draft by March 12", "Greg", 12),
        ("Greg promised to send the draft by Thursday", "Greg", 12),
        ("Greg is going to send the draft by Thursday", "Greg", 12),
        ("Greg told me he'd send the draft tomorrow", "Greg", 11),
        ("Zoë Müller will send it by Friday", "Zoë Müller", 13),
        ("小王说下周一把报价发过来", "小王", 16),
        ("张伟说下周一把报价发过来", "张伟", 16),
        ("李经理那边说明天给", "李经理", 11),
        ("工程部说明天给", "工程部", 11),
        ("他说周五给", None, 13),
    ],
)
def test_a_promise_is_a_wait_wherever_it_stands(place, line, who, day):
    found = [(item.kind, item.who, item.due) for item in open_items(place + line)]
    assert found == [("waiting", who, date(2026, 3, day))]


@pytest.mark.parametrize(
    "text",
    [
        "- Greg said I should send the draft by Friday",
        "- 小王说让我下周一把报价发过来",
        "- 老板说下周一把报价发过去",
        "## 待办\n- 老板说周五前交报告",
        "## 待办\n- 催老王，他说周五给",
        "## 待办\n- 周五会给方案",
        "## To do\n- Migration will need review",
        "## To do\n- Greg said the quote is too high",
    ],
)
def test_what_the_writer_has_to_do_stays_a_todo(text):
    assert parties(text) == [("todo", None)]


@pytest.mark.parametrize(
    ("text", "who"),
    [
        ("- 问了工程部排期，说明天给", "工程部"),
        ("## 待办\n- 小王下周会发合同", "小王"),
        ("- Waiting on José for the quote", "José"),
        ("- Waiting on Jose\u0301 for the quote", "Jose\u0301"),
        ("- Noël hasn't replied", "Noël"),
        ("- Émile to send the draft by Thursday", "Émile"),
        ("- 等Zoë回复", "Zoë"),
        ("## Waiting\n- José: the quote", "José"),
        ("## Waiting\n- ［小王］报价单", "小王"),
        ("## Waiting\n- [LinkedIn] the appeal", "LinkedIn"),
        ("- 等LinkedIn讯息回复", None),
        ("- Awaiting GitHub review", None),
    ],
)
def test_who_is_awaited(text, who):
    assert parties(text) == [("waiting", who)]


@pytest.mark.parametrize(
    ("row", "who"),
    [
        ("José | Waiting", "José"),
        ("Bo | ⏳ waiting (since Monday)", "Bo"),
        ("Me | Waiting", None),
        ("Me | Waiting on Ann", "Ann"),
        ("我 | 待回复", None),
    ],
)
def test_a_waiting_row_waits_for_its_owner(row, who):
    assert parties(f"| Task | Owner | Status |\n|-|-|-|\n| Logo | {row} |") == [("waiting", who)]
