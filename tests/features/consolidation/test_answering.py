import os
import pty
import subprocess
import sys

import pytest

from morrow.features.consolidation.answer_state import proposal_footer
from morrow.features.consolidation.weekly import prepare_weekly
from morrow.features.refresh import refresh
from tests.features.consolidation.proposals import DAY, change, changes, consolidate, entries
from tests.mcp.client import served

MEMORY = "# MEMORY\n\nLast updated: 2026-03-01\n"
STALE = "memory/2026-02-20.md"


@pytest.fixture
def week(home):
    home.write("MEMORY.md", MEMORY)
    home.write(
        DAY,
        "## Decisions\n- Close the depot on Sundays\n- Lease a second van\n\n"
        "## Agreements\n- With Dana: drafts are due on Mondays\n",
    )
    return home


def with_stale_items(home):
    home.write(STALE, "## Next steps\n- [ ] Oil the gate\n- [ ] Wax the skis\n- [ ] Post the parcel\n")


def weekly(home):
    with home.context() as ctx:
        return prepare_weekly(ctx, refresh(ctx))


def aside(home):
    with home.context() as ctx:
        return proposal_footer(ctx, refresh(ctx))


def test_the_whole_is_one_undo_and_is_then_proposed_again(home):
    home.example("en")
    before, proposed = home.files(), changes(home)
    assert all(it["id"] in home.run("consolidate") for it in proposed)
    assert home.files() == before
    consolidate(home)
    home.run("consolidate", "--apply")
    home.run("undo")
    assert home.files() == before
    assert changes(home) == proposed


def test_what_has_no_answer_waits_and_what_was_rejected_stays_gone(week):
    sundays, van = (entry["id"] for entry in change(week, "decisions")["entries"])
    week.run("consolidate", "--apply", sundays.upper(), "--reject", van)
    assert "Last updated: 2026-03-10" in week.read("MEMORY.md")
    week.now = "2026-04-20T09:00"
    week.write("memory/2026-04-19.md", "## Decisions\n- Lease a second van\n")
    assert [it["topic"] for it in changes(week)] == ["agreements"]
    memory = consolidate(week)
    assert ("Sundays" in memory, "Mondays" in memory, "van" in memory) == (True, True, False)


def test_three_runs_among_generated_text_add_nothing_after_the_first(home):
    home.example("zh")
    home.write("DREAMS.md", "# Dream Diary\n\nWe decided to sell the warehouse.\n")
    home.run("done", "盘点差异")
    home.run("digest", "--write")
    consolidate(home)
    first = home.files()
    for home.now in ("2026-05-17T10:00", "2026-05-18T09:00"):
        home.run("consolidate", "--apply", "--since", "2026-01-01")
        assert home.files() == first


def test_a_promoted_line_that_the_owner_deletes_stays_gone(week):
    consolidate(week)
    week.write("MEMORY.md", MEMORY)
    assert changes(week, "--since", "2026-01-01") == []


def test_a_change_whose_target_moved_on_is_planned_again(week):
    wanted = change(week, "agreements")["id"]
    week.write("MEMORY.md", f"{MEMORY}\n## Agreements\n\n### With Dana\n- She edits the newsletter\n")
    week.run("consolidate", "--apply", wanted)
    assert "- She edits the newsletter\n- drafts are due on Mondays\n" in week.read("MEMORY.md")


def test_an_id_never_takes_in_more_than_was_shown(week):
    shown = change(week, "decisions")["id"]
    week.write("memory/2026-03-10.md", "## Decisions\n- Sell the old forklift\n")
    assert "notes moved on" in week.run("consolidate", "--apply", shown, status=1)
    assert week.read("MEMORY.md") == MEMORY


def test_the_period(week):
    week.write("memory/2026-02-02.md", "## Decisions\n- Sell the old forklift\n")
    assert len(entries(week, "decisions")) == 2
    assert len(entries(week, "decisions", "--since", "Feb 1")) == 3
    consolidate(week)
    week.write("memory/2026-03-10.md", "## Decisions\n- Paint the dock yellow\n")
    week.now = "2026-05-01T09:00"
    assert entries(week, "decisions") == ["Paint the dock yellow"]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--apply", "nosuch"], 1, "no change 'nosuch'"),
        (["--apply", "--reject", "all"], 1, "two answers"),
        (["--keep", "all"], 1, "not a stale item"),
        (["--since", "soonish"], 1, "not a day"),
        (["--since", "2027-01-01"], 1, "not a day"),
        (["abcdef"], 2, "--apply"),
        (["--review"], 2, "terminal"),
    ],
)
def test_bad_input_changes_nothing(week, arguments, status, message):
    assert message in week.run("consolidate", *arguments, status=status)
    assert week.read("MEMORY.md") == MEMORY


def test_stale_items_are_kept_dropped_or_left(home):
    with_stale_items(home)
    ids = {entry["text"].split()[-1]: entry["id"] for entry in change(home, "stale")["entries"]}
    home.run("consolidate", "--keep", ids["gate"], "--apply", ids["skis"], "--reject", ids["parcel"])
    assert [home.item(word)["status"] for word in ("gate", "skis", "parcel")] == ["open", "dropped", "stale"]
    assert changes(home) == []


def test_a_backlog_of_stale_items_comes_five_a_week(home):
    home.write(STALE, "".join(f"- [ ] Return crate {number}\n" for number in range(7)))
    assert len(entries(home, "stale")) == 5
    home.run("consolidate", "--reject", "all")
    assert changes(home) == []
    home.now = "2026-03-17T09:00"
    assert len(entries(home, "stale")) == 2


def test_the_weekly_job_only_proposes_and_the_digest_line_lasts_until_it_is_answered(week):
    before = week.files()
    assert aside(week) is None
    assert "2 changes" in weekly(week)
    assert week.files() == before
    week.now = "2026-04-01T09:00"
    assert "2 changes to memory, proposed on Mar 10" in aside(week)
    week.run("consolidate", "--apply", change(week, "decisions")["id"])
    assert "1 change" in aside(week)
    week.run("consolidate", "--reject", "all")
    assert aside(week) is None
    week.run("undo")
    assert "1 change" in aside(week)


def test_the_digest_line_goes_when_the_notes_came_to_say_it_all(week):
    weekly(week)
    week.write("MEMORY.md", week.read(DAY))
    assert changes(week) == []
    assert (aside(week), weekly(week)) == (None, None)


def test_auto_apply_takes_everything_but_never_drops_an_item(week):
    with_stale_items(week)
    week.configure("[consolidate]\nauto_apply = true\n")
    assert "2 changes to memory were applied" in weekly(week)
    assert "Sundays" in week.read("MEMORY.md")
    assert week.item("gate")["status"] == "stale"
    assert "1 change" in aside(week)
    week.run("undo")
    assert week.read("MEMORY.md") == MEMORY


def test_the_digest_line_loads_no_planner():
    check = "import sys, morrow.features.consolidation.answer_state; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", check], capture_output=True, text=True, check=True).stdout.split()
    assert not {"morrow.features.consolidation.planning", "morrow.features.consolidation.extract"} & set(loaded)


def test_a_review_at_a_terminal(week, tmp_path):
    with_stale_items(week)
    editor = tmp_path / "editor"
    editor.write_text(
        '#!/bin/sh\nsleep 0.05; text=$(sed "s/Sundays/holidays | Reason: no orders/" "$1"); echo "$text" > "$1"\n'
    )
    editor.chmod(0o700)
    ours, theirs = pty.openpty()
    os.write(ours, b"e\no\na\nr\ns\nk\nd\nl\n")
    command = [sys.executable, "-m", "morrow", "-w", week.root, "--now", week.now, "consolidate", "--review"]
    try:
        subprocess.run(command, stdin=theirs, env=os.environ | {"EDITOR": str(editor)}, timeout=60, check=True)
    finally:
        os.close(ours)
        os.close(theirs)
    memory = week.read("MEMORY.md")
    assert "Close the depot on holidays**\nReason: no orders" in memory
    assert ("gate" in memory, "van" in memory) == (True, False)
    assert [it["topic"] for it in changes(week)] == ["agreements"]


def test_the_agent_reads_rewords_and_applies(week):
    with served(week) as tools:
        decisions, agreements = tools.call("proposal")["changes"]
        entry = decisions["entries"][0]["id"]
        assert entry in tools.error("answer_proposal", reword={decisions["id"]: "Close on holidays"})
        assert "secret" in tools.error("answer_proposal", reword={entry: "Use sk-abcDEF1234567890abcdef"})
        assert "says nothing" in tools.error("answer_proposal", reword={entry: " "})
        reworded = tools.call("answer_proposal", reword={entry: "No Sunday shifts\n# at all | Impact: two days off"})
        assert "+**[2026-03-09] No Sunday shifts # at all**\n+Impact: two days off" in reworded["changes"][0]["diff"]
        assert week.read("MEMORY.md") == MEMORY
        tools.call("answer_proposal", apply=[decisions["id"]], reject=[agreements["id"]])
        assert tools.call("proposal")["changes"] == []
    assert "No Sunday shifts" in week.read("MEMORY.md")


def test_taking_everything_drops_no_item_and_says_what_it_did(week):
    with_stale_items(week)
    said = week.run("consolidate", "--apply")
    assert "3 accepted, 0 rejected; 3 stale items left as they are" in said
    assert "dropped" not in said
    assert week.item("gate")["status"] == "stale"
    week.run("undo")
    assert "1 stale item dropped" in week.run("consolidate", "--apply", change(week, "stale")["entries"][0]["id"])


def test_the_weekly_line_says_when_only_some_stale_items_are_asked_about(home):
    home.write(STALE, "".join(f"- [ ] Return crate {number}\n" for number in range(7)))
    assert "asks about 5 of the 7" in weekly(home)


def test_the_agent_gets_a_short_proposal_and_a_long_change_on_request(home):
    days = (f"### 2026-01-{day:02}\n- {'Cleaned the inbox and sorted the post. ' * 15}\n" for day in range(1, 31))
    home.write("MEMORY.md", f"# MEMORY\n\n## Journal\n{''.join(days)}")
    with served(home) as tools:
        brief = tools.call("proposal")
        assert len(str(brief)) < 2500
        (whole,) = tools.call("proposal", change=brief["changes"][0]["id"])["changes"]
        assert whole["diff"].count("2026-01-30") == 1
        assert "no change" in tools.error("proposal", change="nosuch")
        assert len(str(tools.call("answer_proposal", apply=["all"]))) < 3000
