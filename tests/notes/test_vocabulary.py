import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morrow.errors import MorrowError
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import load_vocabulary


def test_variants_fold_together():
    assert fold("後續ＴＯＤＯ：下週回覆，爲了接著做") == fold("后续todo:下周回复,为了接着做")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text())
def test_folding_keeps_positions(text):
    assert len(fold(text + "İß後")) == len(text) + 3


def test_english_matches_whole_words_and_chinese_anywhere():
    matcher = load_vocabulary().matcher("headings.todo")
    hits = matcher.finditer("mastodon todo_list 官网待办事项 next steps")
    assert [hit.word for hit in hits] == [
        "待办事项",
        "next steps",
    ]


def test_additions_are_folded_and_change_the_fingerprint():
    extended = load_vocabulary({"headings.todo": ["備辦"]})
    assert extended.words("headings.todo")[-1] == "备办"
    assert extended.fingerprint != load_vocabulary().fingerprint == load_vocabulary({}).fingerprint


@pytest.mark.parametrize("key", ["headings.nope", "nope"])
def test_an_unknown_list_names_the_valid_ones(key):
    with pytest.raises(MorrowError, match=r"headings\.todo"):
        load_vocabulary({key: ["a"]})
