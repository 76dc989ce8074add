from datetime import date

import pytest

from morrow.notes.daily.entries import awaited_reply, rough_lines
from morrow.notes.text.vocabulary import load_vocabulary

TUESDAY = date(2026, 3, 10)


def reply(line):
    found = awaited_reply(line, TUESDAY, load_vocabulary())
    return found and (found.who, found.text, found.due.day)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("asked Dana for the quote, expect it Friday", ("Dana", "the quote", 13)),
        ("asked Dana for the quote by Friday", ("Dana", "the quote", 13)),
        ("chased the accountant about the refund, he says Thursday", ("accountant", "the refund", 12)),
        ("emailed Sam Ortiz the contract; he'll sign it tomorrow", ("Sam Ortiz", "the contract", 11)),
        ("Priya said she'll send the artwork on Thursday", ("Priya", "send the artwork", 12)),
        ("已催数据组，说周五给", ("数据组", "已催数据组", 13)),
        ("已催數據組,說週五給", ("數據組", "已催數據組", 13)),
        ("催了周经理报价，说下周二给", ("周经理", "报价", 17)),
        ("问了老马盘点的事，预计明天回复", ("老马", "盘点的事", 11)),
        ("催了Kevin要设计稿，他说后天发我", ("Kevin", "设计稿", 12)),
        ("问了孙工装修报价，他说周四给", ("孙工", "装修报价", 12)),
        ("问了工程部排期，他们说周四给", ("工程部", "排期", 12)),
        ("找财务要了发票，他说下周一给", ("财务", "发票", 16)),
        ("给老王发了合同，他说周五签", ("老王", "合同", 13)),
        ("今天跟房东要了收据，答应周四寄", ("房东", "收据", 12)),
        ("sent the draft to Omar, he said he'd reply by Friday", ("Omar", "the draft", 13)),
        ("sent Omar the draft, expect his notes on Thursday", ("Omar", "the draft", 12)),
        ("让小陈周五把排班表发我", ("小陈", "周五把排班表发我", 13)),
        ("老赵说周五发货", ("老赵", "发货", 13)),
        ("法务答应周四给修订意见", ("法务", "给修订意见", 12)),
    ],
)
def test_a_promised_reply(line, expected):
    assert reply(line) == expected


@pytest.mark.parametrize(
    "line",
    [
        "asked Dana about Friday's meeting",
        "called the bank, they said the branch in town is closed on Friday",
        "asked Dana for the quote",
        "I said I'll send the draft on Friday",
        "sent the parcel, expect it to rain on Friday",
        "给老王发了合同，我说周五寄原件",
        "sent Omar the draft, I will send the rest on Friday",
        "给孩子报了名，预计周五开课",
        "我答应周五给初稿",
        "老板让我周五交方案",
        "问了老马，他说周五休假",
    ],
)
def test_no_reply_is_promised(line):
    assert reply(line) is None


@pytest.mark.parametrize(
    "typed",
    ["- oil\n\n* 3.5 kg\n", "1. oil 2. 3.5 kg", "1）oil；2）3.5 kg", "① oil\r\n② 3.5 kg", "一、oil\n二、3.5 kg"],
)
def test_rough_lines_lose_only_their_numbers(typed):
    assert rough_lines(typed) == ["oil", "3.5 kg"]
