import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morrow.errors import MorrowError
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import VOCABULARY, keys_without_effect, load_vocabulary, stable_keys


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


def test_additions_are_folded():
    extended = load_vocabulary({"headings.todo": ["備辦"]})
    assert extended.words("headings.todo")[-1] == "备办"


@pytest.mark.parametrize("key", ["headings.nope", "nope", "*.todo"])
def test_an_unknown_list_names_the_valid_ones(key):
    with pytest.raises(MorrowError, match=r"headings\.todo"):
        load_vocabulary({key: ["a"]})


KEYS = tomllib.loads((VOCABULARY / "keys.toml").read_text(encoding="utf-8"))
ACCEPTED = [f"{topic}.{name}" for topic, names in KEYS["accepted"].items() for name in names.split()]


def test_every_key_that_was_ever_accepted_takes_effect_or_is_reported():
    assert len(ACCEPTED) >= 456
    vocabulary = load_vocabulary({key: [f"word for {key}"] for key in ACCEPTED})
    gone = keys_without_effect(ACCEPTED)
    assert "matching.same_in_the_past" in gone
    for key in set(ACCEPTED) - set(gone):
        assert f"word for {key}" in vocabulary.words(KEYS["renamed"].get(key, key))


def test_stable_and_renamed_keys_lead_to_a_list():
    assert keys_without_effect([*stable_keys(), *KEYS["renamed"]]) == []
