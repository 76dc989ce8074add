"""What the verdicts of a review add to `check`, the proposal, `search` and `about`."""

import pytest

from morrow.features.lessons.check import warning_for
from tests.features.consolidation.proposals import DAY, consolidate, entries
from tests.features.review.replies import review


def test_a_reviews_triggers_warn_in_other_words_while_its_line_stands(home):
    home.write(DAY, "- Lost a shelf of pots when lightning cut the power\n")
    assert warning_for(home.root, "let's fire tonight, thunder or not") == ""
    lesson = {"lines": ["lightning"], "kind": "lesson", "text": "Do not fire in a storm.", "triggers": ["thunder"]}
    review(home, memory=[lesson])
    assert f"Do not fire in a storm. ({DAY}:1)" in warning_for(home.root, "let's fire tonight, thunder or not")
    assert entries(home, "lessons") == ["Do not fire in a storm | Triggers: thunder"]
    home.write(DAY, "- A quiet day\n")
    assert warning_for(home.root, "let's fire tonight, thunder or not") == ""


@pytest.mark.parametrize(
    ("message", "warns"),
    [
        ("The glaze buckets are in the way, pour them down the sink", True),
        ("釉料剩得不多，往水槽里倒了吧", True),
        ("Mix two buckets of clay for Monday", False),
        ("The sink is dripping again", False),
    ],
)
def test_a_reviews_triggers_need_not_be_typed_word_for_word(home, message, warns):
    home.write("memory/STUDIO_RULES.md", "- Leftovers belong in the settling tank\n")
    triggers = ["pour glaze in the sink", "釉料倒进水槽"]
    rule = {"lines": ["Leftovers"], "kind": "rule", "text": "Leftovers go to the settling tank.", "triggers": triggers}
    review(home, memory=[rule])
    assert ("settling tank" in warning_for(home.root, message)) == warns


def test_a_review_replaces_the_rules_guesses_but_hides_no_listed_decision(home):
    story = "## Shop\n- Always nice to see the regulars come by\n- The stall is off, it never paid\n"
    home.write(DAY, f"# 2026-03-09\n\n## Decisions\n- Close the depot on Sundays\n\n{story}")
    assert len(entries(home, "decisions")) == 2
    review(
        home, memory=[{"lines": ["stall"], "kind": "decision", "text": "Give up the stall.", "reason": "it never paid"}]
    )
    assert entries(home, "decisions") == ["Close the depot on Sundays", "Give up the stall | Reason: it never paid"]


def test_a_changed_fact_corrects_memory_and_ranks_first(home):
    home.write("MEMORY.md", "# Memory\n- The pottery class meets in the barn\n")
    home.write(DAY, "- Took the pottery class over to the loft for good\n")
    text = "The pottery class meets in the loft"
    review(home, memory=[{"lines": ["loft"], "kind": "fact", "text": text, "replaces": "barn"}])
    assert home.json("search", "pottery class meets")["hits"][0]["path"] == DAY
    assert consolidate(home).startswith(f"# Memory\n- {text}\n")


def test_the_portrait_gives_each_claim_its_source(home):
    home.write(DAY, "- Sent the long report back again, wanted three lines\n")
    assert home.json("about")["portrait"] == []
    review(home, memory=[{"lines": ["report"], "kind": "owner", "text": "Prefers short reports."}])
    assert f"Prefers short reports. ({DAY}:1)" in home.run("about")
