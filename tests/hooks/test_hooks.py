"""The hooks as an agent runs them: the command from its settings, in a shell, with JSON on stdin."""

import json
import os
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from morrow.platform import IS_WINDOWS
from morrow.store.writer import Writer
from tests.e2e.process import until
from tests.service.rig import doctor

LESSON = "**[2026-01-05] A cracked batch**\nTriggers: full firing\nNext time: fire one test tile first\n"


@pytest.fixture
def hook(home, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", sys.prefix if IS_WINDOWS else str(tmp_path))  # so that no installed agent is run
    home.now = f"{datetime.now(UTC) - timedelta(days=1):%Y-%m-%dT%H:%M}"
    home.write("TODO.md", f"- [ ] Pay the glazier 📅 {home.now[:10]}\n")
    home.write("memory/lessons/learned.md", f"## Kiln\n\n{LESSON}")
    (tmp_path / "code").mkdir()
    home.run("connect", "claude-code", "--in", str(tmp_path / "code"))
    hooks = json.loads((Path.home() / ".claude/settings.json").read_text(encoding="utf-8"))["hooks"]

    def run(event, raw=None, environment=(), **payload):
        given = raw or json.dumps({"cwd": str(home.root), **payload}).encode()
        entry, variables = hooks[event][0]["hooks"][0], os.environ | dict(environment)
        command = [entry["command"], *entry["args"]] if "args" in entry else entry["command"]
        finished = subprocess.run(
            command, shell="args" not in entry, input=given, capture_output=True, env=variables, check=True
        )
        run.errors = finished.stderr.decode()
        output = json.loads(finished.stdout)["hookSpecificOutput"] if finished.stdout else {}
        assert output.get("hookEventName", event) == event
        return output.get("additionalContext", "")

    return run


def eventually(attempt):
    """On a busy machine a hook answers before its work is done."""
    return any(attempt() for _ in range(15))


def test_a_session_boots_in_the_workspace_and_in_invited_folders_only(home, hook, tmp_path):
    assert "has not booted" in doctor(home)["claude-code"]["message"]
    text = hook("SessionStart", source="startup")
    assert "Standing brief" in text
    assert "Pay the glazier" in text
    assert "Pay the glazier" in hook("SessionStart", cwd=str(tmp_path / "code"))
    assert hook("SessionStart", cwd=str(tmp_path)) == ""
    assert hook("SessionStart", agent_id="a sub-agent") == ""
    assert eventually(lambda: "last booted" in doctor(home)["claude-code"]["message"] or not hook("SessionStart"))


def test_a_boot_that_is_held_up_serves_the_stored_digest_with_its_date(home, hook):
    with home.context() as ctx, Writer(ctx.workspace, ctx.state).locked():
        home.write("memory/notes.md", "Something new to read\n")
        text = hook("SessionStart")
    assert f"the digest of {home.now[:10]}" in text
    assert "Pay the glazier" in text


def test_broken_settings_and_bad_input_never_block_the_agent(home, hook):
    home.configure("soon_days = [")
    assert "Pay the glazier" in hook("SessionStart")
    (home.root / "DIGEST.md").unlink()
    assert "morrow doctor" in hook("SessionStart")
    assert hook("UserPromptSubmit", raw=b"\xff{") == hook("UserPromptSubmit", prompt=None) == hook.errors == ""


def test_a_message_brings_up_its_lesson_without_loading_the_settings(hook):
    assert eventually(lambda: "fire one test tile first" in hook("UserPromptSubmit", prompt="a full firing tonight"))
    # Unlike the work's own process, the hook's keeps its stderr.
    assert hook("UserPromptSubmit", prompt="good morning", environment={"PYTHONPROFILEIMPORTTIME": "1"}) == ""
    assert "morrow.hooks" in hook.errors
    assert "pydantic" not in hook.errors


def test_a_handoff_that_is_held_up_is_saved_after_the_hook_has_ended(home, hook):
    home.write(f"memory/{datetime.now(UTC).date()}.md", "## Progress\n- Mixed the celadon\n")
    with home.context() as ctx, Writer(ctx.workspace, ctx.state).locked():
        hook("PreCompact")
    until(lambda: list(home.root.glob("memory/handoff-*")))


def test_a_handoff_is_saved_once_before_compaction(home, hook):
    home.write(f"memory/{datetime.now(UTC).date()}.md", "## Progress\n- Mixed the celadon\n")
    assert eventually(lambda: hook("PreCompact") == "" and list(home.root.glob("memory/handoff-*")))
    hook("PreCompact")
    (saved,) = home.root.glob("memory/handoff-*")
    assert "Mixed the celadon" in saved.read_text(encoding="utf-8")
