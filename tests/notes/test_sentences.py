from datetime import date

import pytest

from morrow.notes.sentences import read_sentence
from tests.notes.reading import TODAY, VOCABULARY, open_items


def read(text):
    return read_sentence(text, VOCABULARY, TODAY)


@pytest.mark.parametrize(
    ("plain", "other"),
    [
        ("Rodrigo hasn't sent the plan", "Rodrigo has not sent the plan"),
        ("Rodrigo hasn't sent the plan", "Rodrigo has still not sent the plan"),
        ("Rodrigo hasn't sent the plan", "Rodrigo hasn’t actually sent the plan"),
        ("老罗还没发", "老罗一直没发"),
        ("老罗还没发", "老羅遲遲沒有發"),
        ("Waiting on Ines for the proof", "Waiting  on\u00a0Ines for the proof"),
        ("Waiting on Ines for the proof", "Waiting **on** _Ines_ for the proof"),
        ("I'll send it tomorrow", "I will definitely send it tomorrow"),
        ("I need to renew the permit", "I really need to renew the permit"),
        ("Tom will send it by next Friday", "Tom will also send it by next  Friday"),
    ],
)
def test_another_spelling_reads_like_the_plain_one(plain, other):
    first, second = ((found.role, found.kind, bool(found.who), found.due) for found in map(read, (plain, other)))
    assert first == second
    assert first[0] == "commitment"


def test_the_text_and_the_spans_are_those_of_the_line_as_written():
    line = "- [ ] I'll  really **not** forget the 表格, due  Mar 18"
    (item,) = open_items(line)
    assert (item.text, line[item.spans["due"].start : item.spans["due"].end]) == (
        "I'll really not forget the 表格",
        "Mar 18",
    )


@pytest.mark.parametrize(
    ("text", "role", "who", "topic"),
    [
        ("asked Dana for the quote, expect it Friday", "commitment", "Dana", "the quote"),
        ("给老王发了合同，他说周五签", "commitment", "老王", "合同"),
        ("Priya said she'll send the artwork on Friday", "commitment", "Priya", "send the artwork"),
        ("催了周经理报价，说周五给", "chase", "周经理", "报价"),
    ],
)
def test_a_wait_gives_who_owes_what_and_when(text, role, who, topic):
    found = read(text)
    assert (found.role, found.who, found.topic, found.due) == (role, who, topic, date(2026, 3, 13))


@pytest.mark.parametrize("text", ["", "—", "The weather was fine", "问了老马，他说周五休假"])
def test_narrative_states_nothing(text):
    assert read(text) is None


@pytest.mark.parametrize("line", ["The draft went out Friday; nothing back so far", "周五发了邮件给物业，还没回"])
def test_a_weekday_before_a_silence_is_the_day_it_was_sent(line):
    assert [(item.since, item.due) for item in open_items(f"- {line}")] == [(date(2026, 3, 6), None)]
