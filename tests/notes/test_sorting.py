"""The lines in cases/rough-lines.jsonl are invented and model-labelled. The rules were tuned on them, so they guard
against regressions and say nothing of unseen lines."""

import json
from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morrow.notes.daily.sorting import sort_line
from morrow.notes.edits.house_style import Section
from morrow.notes.text.vocabulary import load_vocabulary

TODAY = date(2026, 5, 13)
VOCABULARY = load_vocabulary()
CASES = Path(__file__).parent.parent / "cases" / "rough-lines.jsonl"
ROWS = [json.loads(line) for line in CASES.read_text(encoding="utf-8").splitlines()]


def section(text, today=TODAY, vocabulary=VOCABULARY):
    return sort_line(text, today, vocabulary)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("expected", Section)
def test_nine_lines_in_ten_land_in_their_section(language, expected):
    lines = [row["text"] for row in ROWS if (row["language"], row["section"]) == (language, expected)]
    misses = {line: found for line in lines if (found := section(line)) is not expected}
    assert lines
    assert len(misses) <= len(lines) / 10, misses


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # Tense and aspect, with verbs that no list holds.
        ("varnished the banister", "progress"),
        ("banister varnished", "progress"),
        ("varnish the banister", "followup"),
        ("haven't varnished the banister", "followup"),
        ("not varnishing the banister", "decision"),
        ("欄杆刷了漆", "progress"),
        ("栏杆还没刷漆", "followup"),
        ("栏杆不刷漆了", "decision"),
        # A verb that is a noun too.
        ("order more flour", "followup"),
        ("order arrived damaged", "problem"),
        # Deadlines.
        ("banister by Friday", "followup"),
        ("周五前刷漆", "followup"),
        ("asked Dana for the quote, expect it Friday", "followup"),
        ("已催数据组，说周五给", "followup"),
        # Negation.
        ("import ran with no errors", "progress"),
        ("the import never finished", "problem"),
        ("导入跑了一遍，没有报错", "progress"),
        # What is only mentioned.
        ("fixed the crash on login", "progress"),
        ("look into the crash on login", "followup"),
        ("ask whether they agreed", "followup"),
        ("going with oak because the pine cracked", "decision"),
        ("agreed to postpone the launch", "agreement"),
        # The writer's own label.
        ("Problem: finished the cake", "problem"),
        ("決定：明天再說", "decision"),
        ("", "other"),
        ("…", "other"),
    ],
)
def test_grammar_settles_the_section(text, expected):
    assert section(text) == expected


def test_a_date_is_a_deadline_only_while_it_is_ahead():
    line = "Banister 2026-05-20"
    assert section(line) is Section.FOLLOWUP
    assert section(line, TODAY + timedelta(30)) is not Section.FOLLOWUP


def test_the_owner_can_add_words_and_frames():
    own = load_vocabulary({"sorting.problem": ["kaput"], "sorting.changed_frames": ["zigged/zagged … (again)"]})
    lines = ["lathe kaput", "zagged on the lathe (again)"]
    assert [section(line, vocabulary=own) for line in lines] == [Section.PROBLEM, Section.CHANGED]
    assert [section(line) for line in lines] != [Section.PROBLEM, Section.CHANGED]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.sampled_from(ROWS), st.sampled_from(["", " ", "\u3000"]))
def test_case_and_padding_change_nothing(row, padding):
    assert section(padding + row["text"].upper() + padding) is section(row["text"])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(["not", "no", "不", "了", "but", "<date>", "2/30", "I", ",", "got", " ", "把", "'s"])))
def test_any_scrap_of_a_line_gets_a_section(words):
    assert section(" ".join(words)) in set(Section)


@pytest.mark.parametrize("line", ["周末营业额八千", "周末营业额八千多", "周五流水3200元"])
def test_a_days_figure_is_no_follow_up(line):
    assert sort_line(line, TODAY, VOCABULARY) is not Section.FOLLOWUP
