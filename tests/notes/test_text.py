import pytest

from morrow.notes.text.clauses import clause_spans, clauses, headline, sentences
from morrow.notes.text.english import is_past, opens_in_the_past, stem
from morrow.notes.text.folding import normalise
from morrow.notes.text.lexicon import Matcher
from morrow.notes.text.similarity import Alike, Gists, similarity
from morrow.notes.text.vocabulary import load_vocabulary


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Paid $1,200 at 15:30, then left", ["Paid $1,200 at 15:30", "then left"]),
        (
            "Budget: see https://example.org/a.b (v1.2) — fine",
            ["Budget", "see https://example.org/a.b", "v1.2", "fine"],
        ),
        ("报价：已发，等回复；周五15：30再问", ["报价", "已发", "等回复", "周五15：30再问"]),
        ("Ask Dr. Osei, e.g. by mail", ["Ask Dr. Osei", "e.g. by mail"]),
        (" , ", []),
    ],
)
def test_clauses_end_at_punctuation_but_not_inside_numbers_or_addresses(text, expected):
    assert clauses(text) == expected
    assert [text[start:end] for start, end in clause_spans(text)] == expected


def test_sentences_keep_their_closing_marks():
    assert sentences("Sent v1.2 today. Did it arrive? 还没。明天再问") == [
        "Sent v1.2 today.",
        "Did it arrive?",
        "还没。",
        "明天再问",
    ]


def test_a_headline_has_no_remarks():
    assert headline("Paint the door (blue) — ask Ann").split() == ["Paint", "the", "door"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann hasn’t  sent\u00a0it", "ann has not sent it"),
        ("I won't, and we cannot", "i will not, and we can not"),
        ("他一直沒有發", "他还没发"),
        ("尚未回复", "还没回复"),
    ],
)
def test_normalising_gives_varying_forms_one_wording(text, expected):
    assert normalise(text).text == expected


def test_a_normalised_span_leads_back_to_the_words_as_written():
    text = "Ann  still hasn't sent the Lease"
    plain = normalise(text, drop=Matcher({"adverbs": ["still"]}))
    assert plain.text == "ann has not sent the lease"
    start, end = plain.original_span(plain.text.index("the"), len(plain.text))
    assert text[start:end] == "the Lease"


def test_past_tense_and_stems():
    assert all(map(is_past, ["fixed", "sent", "written", "agreed", "used"]))
    assert not any(map(is_past, ["need", "embed", "shed", "hundred", "send"]))
    assert opens_in_the_past("✅ paid the rent") and not opens_in_the_past("pay the rent")
    assert stem("sent") == stem("sending") == stem("sends")


@pytest.mark.parametrize(
    ("one", "other", "ways"),
    [
        ("Send the lease to Dana", "sent lease to Dana", "SAME RESTATED EDITED WITHIN ABOUT"),
        ("Send the lease to Dana", "Send the lease to Omar", "EDITED ABOUT"),
        (
            "board review pack",
            "Half of the board review pack is written, charts and tables are missing",
            "RESTATED EDITED WITHIN ABOUT",
        ),
        ("Pay invoice 12", "Pay invoice 14", ""),
    ],
)
def test_the_ways_of_being_alike(one, other, ways):
    gists = Gists(load_vocabulary())
    assert {how.name for how in Alike if similarity(gists(one), gists(other), how)} == set(ways.split())
