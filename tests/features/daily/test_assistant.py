"""With a scripted command in the model's place."""

import json
import sys

import pytest

from tests.service.rig import Rig

TODAY = "memory/2026-03-10.md"
LINES = ["decided to publish on Thursdays", "fixed 3 feed errors"]
GOOD = "1. We decided to publish on Thursdays. | impact: the schedule changes\n2. Fixed 3 feed errors."


@pytest.fixture
def assistant(home, tmp_path):
    """Sets the command, and returns the file that keeps its prompt."""

    def answer_with(answer="", *, then="", arguments=(), timeout=60):
        script = (
            "import sys, time; prompt = ''.join(sys.argv[1:]) or sys.stdin.read()"
            f"\nopen({str(tmp_path / 'prompt')!r}, 'w').write(prompt)"
            f"\nprint({answer!r})\n{then}"
        )
        command = json.dumps([sys.executable, "-c", script, *arguments], ensure_ascii=False)
        home.configure(f"[assistant]\ncommand = {command}\ntimeout = {timeout}")
        return tmp_path / "prompt"

    return answer_with


@pytest.mark.parametrize("arguments", [(), ("{prompt}",)])
def test_its_wording_is_used_and_what_it_adds_is_marked(home, assistant, arguments):
    prompt = assistant(f"Here you are:\n{GOOD}", arguments=arguments)
    assert home.json("wrapup", "--yes", *LINES)["warning"] is None
    assert "2. fixed 3 feed errors" in prompt.read_text()
    assert "- We decided to publish on Thursdays.\n  → Impact (inferred): the schedule changes\n" in home.read(TODAY)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ({"answer": GOOD, "then": "sys.exit(3)"}, "status 3"),
        ({"then": "time.sleep(600)", "timeout": 1}, "1 s"),
        ({"answer": GOOD.splitlines()[0]}, "lost line 2"),
        ({"answer": GOOD.replace("Fixed 3 feed errors", "Had 3 good ideas")}, "lost line 2"),
        ({"answer": GOOD.replace("to publish", "not to publish")}, "lost line 1"),
        ({"answer": GOOD.replace("Fixed 3", "Fixed 4")}, "number or date"),
        ({"answer": GOOD.replace("the schedule changes", "20% more plays")}, "number or date"),
        ({"answer": GOOD.replace("the schedule changes", "starts next Monday")}, "number or date"),
        ({"answer": GOOD.replace("the schedule changes", "twice the plays")}, "number or date"),
    ],
)
def test_a_bad_answer_gives_the_plain_draft_and_says_so(home, assistant, script, cause):
    assistant(**script)
    draft = home.json("wrapup", *LINES)
    assert [entry["text"] for entry in draft["entries"]] == LINES
    assert cause in draft["warning"]


def test_a_missing_program_gives_the_plain_draft(home):
    home.configure('[assistant]\ncommand = ["no-such-model"]')
    assert "no-such-model" in home.json("wrapup", "--yes", *LINES)["warning"]
    assert LINES[0] in home.read(TODAY)


def test_it_never_sees_a_secret_and_the_note_keeps_it(home, assistant):
    prompt, secret = assistant(GOOD), "set the password: hunter2-Xk29fjq"
    home.run("wrapup", "--yes", *LINES, secret)
    assert "hunter2" not in prompt.read_text()
    assert secret in home.read(TODAY)


def test_the_daemon_never_calls_it(home, assistant):
    prompt = assistant(GOOD)
    home.run("track", "todo", "Call the bank")
    rig = Rig(home)
    rig.at("2026-03-10T09:00")
    (evening,) = rig.at("2026-03-10T17:30")
    evening.buttons["Save the draft"]()
    assert "Call the bank" in home.read(TODAY)
    assert not prompt.exists()


def test_it_sees_no_line_of_a_key(home, assistant):
    prompt = assistant(GOOD)
    key = "-----BEGIN PRIVATE KEY-----\nab/cd+ef/gh+ij/kl\n-----END PRIVATE KEY-----"
    home.run("wrapup", input="\n".join([*LINES, key]))
    assert "ab/cd" not in prompt.read_text()


MEMORY = """# Memory

## Podcast
- Episodes that we publish on Thursdays get 40% more plays
- The feed errors come from the host, where the password is peach55x-Kq7m

## Home
- The boiler was serviced in January
"""


def test_it_gets_the_lines_of_memory_that_bear_on_the_day_and_may_draw_on_them(home, assistant):
    home.write("MEMORY.md", MEMORY)
    prompt = assistant(GOOD.replace("impact: the schedule changes", "context: Thursdays get 40% more plays"))
    assert home.json("wrapup", "--yes", *LINES)["warning"] is None
    assert "→ Context (inferred): Thursdays get 40% more plays" in home.read(TODAY)
    sent = prompt.read_text()
    assert "get 40% more plays" in sent and "come from the host" in sent
    assert "boiler" not in sent and "peach55x" not in sent


def test_a_figure_from_memory_may_not_enter_the_owners_own_line(home, assistant):
    home.write("MEMORY.md", MEMORY)
    assistant(GOOD.replace("on Thursdays.", "on Thursdays for 40% more plays."))
    assert "number or date" in home.json("wrapup", *LINES)["warning"]


def test_a_recalled_deadline_does_not_become_a_second_item(home, assistant):
    home.write("MEMORY.md", "## To do\n- Report the feed errors to the host | Due: 2026-03-20\n")
    assistant(GOOD + " | impact: need to tell the host, due 2026-03-20")
    assert home.json("wrapup", "--yes", *LINES)["warning"] is None
    assert [item["path"] for item in home.items()] == ["MEMORY.md"]
