"""Scores the reading of commitments as people say them in passing, and of sentences that only sound alike.

No rule is owed to any one of these sentences, so the test sets a floor on the share that is read right. The sentences
are invented, and their answers are model-labelled.
"""

import json

import pytest

from morrow.language import has_chinese
from tests.notes.reading import DAILY, open_items
from tests.support import CASES

CORPUS = [json.loads(line) for line in (CASES / "everyday-speech.jsonl").read_text("utf-8").splitlines()]
FLOOR = 0.9


def read(case):
    items = open_items(case["text"], case.get("path", DAILY))
    return [[item.kind, item.who, item.due and item.due.day] for item in items]


@pytest.mark.parametrize("has_items", [True, False], ids=["items", "near misses"])
@pytest.mark.parametrize("is_chinese", [True, False], ids=["zh", "en"])
def test_most_sentences_are_read_right(is_chinese, has_items):
    cases = [case for case in CORPUS if has_chinese(case["text"]) == is_chinese and bool(case["items"]) == has_items]
    wrong = {case["text"]: read(case) for case in cases if read(case) != case["items"]}
    assert 1 - len(wrong) / len(cases) >= FLOOR, wrong
