import json
import subprocess

import pytest

from morrow.features.daily.handoff import save_mechanical_handoff

FIRST = "memory/handoff-2026-03-10-0900.md"
STEPS = ["--next", "P0: delete old_feed.py (10 min)", "--next", "P1: test the parser in feed_test.py tomorrow"]


def mechanical(home):
    with home.context() as ctx:
        outcome = save_mechanical_handoff(ctx)
    return outcome and outcome.change.edits[0].path


def test_it_is_written_in_the_format_and_reaches_the_digest(home):
    home.run("handoff", "--task", "Feed rewrite", "--progress", "60%", "--decision", "Keep RSS 2", *STEPS)
    text = home.read(FIRST)
    assert text.startswith("# Handoff Document - 2026-03-10-0900\n\n## Session Info\n- Date: 2026-03-10\n")
    assert "## Next Steps\n- [ ] P0: delete old_feed.py (10 min)\n" in text
    assert f"({FIRST}:" in home.run("digest")


def test_json_on_stdin(home):
    home.run("handoff", input=json.dumps({"task": "路由重构", "next_steps": ["P0 删除 split.py"], "progress": 60}))
    assert home.item("split.py")["path"] == FIRST


@pytest.mark.parametrize(("piped", "cause"), [("{", "JSON"), ('{"task": "x", "nxt": []}', "nxt"), ("[]", "object")])
def test_bad_json_names_the_cause(home, piped, cause):
    assert cause in home.run("handoff", input=piped, status=1)
    assert home.files() == {}


def test_one_from_the_same_minute_is_kept(home):
    home.run("handoff", "--task", "Feed rewrite", *STEPS)
    first = home.read(FIRST)
    home.run("handoff", "--task", "Cover art")
    assert home.read(FIRST) == first
    assert "Cover art" in home.read("memory/handoff-2026-03-10-0900-2.md")


def test_unfinished_steps_of_the_same_task_are_carried_over(home):
    home.run("handoff", "--task", "Feed rewrite", *STEPS, "--next", "P2: rename the tags in tags.py")
    before = home.item("parser")
    home.now = "2026-03-11T09:00"
    home.run("done", "old_feed")
    home.run("handoff", "--task", "Cover art", "--next", "P0: export cover.png")
    home.run("handoff", "--task", "feed rewrite", "--done", "rename the tags in tags.py")
    steps = [line for line in home.read("memory/handoff-2026-03-11-0900-2.md").splitlines() if "[ ]" in line]
    assert len(steps) == 1
    assert "parser" in steps[0]
    assert [(item["id"], item["due"]) for item in home.items() if "parser" in item["text"]] == [
        (before["id"], before["due"])
    ]


@pytest.mark.parametrize(
    ("step", "doubt"), [("P1 继续优化", "vague"), ("keep improving", "vague"), ("delete old_feed.py", "no priority")]
)
def test_it_warns_of_a_poor_step(home, step, doubt):
    assert doubt in home.json("handoff", "--task", "Feed", "--next", step)["warning"]


def test_changed_files_are_filled_in(home):
    subprocess.run(["git", "init", "-q", home.root], check=True)
    home.write("scripts/feed.py", "pass\n")
    home.run("handoff", "--task", "Feed")
    assert "## Files Modified\n- scripts/feed.py\n" in home.read(FIRST)


def test_a_mechanical_one_has_the_day_and_supersedes_nothing(home):
    home.run("handoff", "--task", "Feed rewrite", *STEPS)
    home.run("log", "fixed the cover")
    assert mechanical(home) is None
    home.now = "2026-03-10T15:00"
    before = home.items("--all")
    text = home.read(mechanical(home))
    assert "delete old_feed.py" in text
    assert "fixed the cover" in text
    assert home.items("--all") == before
    assert FIRST in home.run("digest")
    assert "Feed rewrite" in home.run("boot")


def test_a_mechanical_one_needs_something_new(home):
    assert mechanical(home) is None
    home.run("log", "fixed the cover")
    assert mechanical(home)
    home.now = "2026-03-10T15:00"
    assert mechanical(home) is None


def test_a_steps_first_words_name_it_as_done(home):
    home.run(
        "handoff", "--task", "迁移", "--next", "P0：清洗重复手机号，在 会员.xlsx（1小时）", "--next", "P1：清洗地址"
    )
    home.run("handoff", "--task", "迁移", "--done", "清洗重复手机号")
    assert [item["text"] for item in home.items()] == ["清洗地址"]


def test_a_carried_step_changes_in_its_date_alone(home):
    home.run("handoff", "--task", "Feed", "--next", "P0: fix the monitor in common.py by mon")
    home.run("handoff", "--task", "Feed")
    assert "P0: fix the monitor in common.py by 2026-03-16\n" in home.read("memory/handoff-2026-03-10-0900-2.md")
