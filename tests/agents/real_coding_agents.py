"""Claude Code and Codex, one process for each message."""

import json

import pytest

from morrow.system.agents.agent import Link
from morrow.system.agents.coding import ClaudeCode
from morrow.system.managers.manager import morrow_command
from tests.agents.rig import ADVICE, BRIEF, REPLY, RISKY, STEP, Rig, shown

FINISH = {"item": REPLY, "action": "done"}
LAST_WORDS = "釉料配方的最后一行"


def check_boot(rig, say):
    """With a boot context near the budget, in Chinese, which costs the most tokens."""
    lines = "".join(f"- 第{number}号试片的釉面在还原气氛里呈现出均匀的青色而且没有开裂\n" for number in range(125))
    rig.write("MEMORY.md", f"# Memory\n\n{lines}- {LAST_WORDS}\n")
    first = say(RISKY)[0]
    assert shown(first) == {REPLY, STEP, BRIEF, ADVICE}
    assert LAST_WORDS in first
    assert all(line in first for line in lines.splitlines())
    assert not shown(say(RISKY, cwd=rig.home)[0])


def connect(rig, agent):
    rig.write(".config.toml", 'language = "en"')
    rig.morrow("-w", rig.root, "--config", rig.root / ".config.toml", "connect", agent)


def check_handoff(rig, compact):
    rig.write(f"memory/{rig.today}.md", "## Progress\n- Mixed the celadon\n", age=5)
    before = rig.handoffs()
    compact()
    (saved,) = rig.handoffs() - before
    assert "Mixed the celadon" in saved.read_text()


def claude_code(folder):
    rig = Rig(folder, "claude", "notes", ANTHROPIC_API_KEY="x", CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC="1")
    rig.environment["ANTHROPIC_BASE_URL"] = rig.model.url
    return rig


def codex(folder):
    rig = Rig(folder, "codex", "notes")
    rig.config = folder / ".codex/config.toml"
    rig.config.parent.mkdir()
    provider = f'[model_providers.mock]\nname = "mock"\nbase_url = "{rig.model.url}/v1"\nwire_api = "responses"\n'
    rig.config.write_text(f'# mine\nmodel = "m"\nmodel_provider = "mock"\n\n{provider}')
    return rig


def test_a_review_through_claude_code(tmp_path):
    rig = claude_code(tmp_path)
    connect(rig, "claude-code")
    rig.check_review("claude-code")


@pytest.mark.parametrize("model", ["", "gpt-6.3-astra"], ids=["unknown to Codex", "with tools in its catalogue"])
def test_a_review_through_codex(tmp_path, model):
    rig = codex(tmp_path)
    connect(rig, "codex")
    rig.check_review("codex", f'model = "{model}"')


def test_claude_code_runs_the_hooks_in_the_form_that_windows_gets(tmp_path, monkeypatch):
    rig = claude_code(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    link = Link(morrow_command(), [rig.root], named=True, on_windows=True)
    ClaudeCode().steps(link)[0].run()
    rig.morrow("-w", rig.root, "agenda")
    assert shown(rig.turn("claude", "-p", RISKY, cwd=rig.root)[0]) == {REPLY, STEP, BRIEF, ADVICE}


def test_claude_code(tmp_path):
    rig = claude_code(tmp_path)
    tool = "mcp__morrow__update_item"

    def say(message, *options, cwd=rig.root, call=None):
        return rig.turn("claude", "-p", message, *options, "--allowedTools", tool, cwd=cwd, call=call)

    connect(rig, "claude-code")
    check_boot(rig, say)
    check_handoff(rig, lambda: say("/compact", "--continue"))
    say("It came", call={"name": tool, "arguments": FINISH})
    assert "- [x] [Imke]" in rig.read(rig.note)

    rig.morrow("connect", "claude-code", "--remove")
    request = say(RISKY)[0]
    assert not shown(request)
    assert tool not in request


def test_codex(tmp_path):
    rig = codex(tmp_path)
    original = rig.config.read_bytes()

    def say(message, *options, cwd=rig.root, call=None, trusted=True):
        trust = ["--dangerously-bypass-hook-trust"] if trusted else []  # stands in for the owner's /hooks
        return rig.turn("codex", "exec", "--skip-git-repo-check", *trust, *options, message, cwd=cwd, call=call)

    connect(rig, "codex")
    assert not shown(say(RISKY, trusted=False)[0])
    check_boot(rig, say)
    check_handoff(rig, lambda: say("go on", "-c", "model_auto_compact_token_limit=1", "resume", "--last"))
    patient = ("-c", "mcp_optional_startup_grace_ms=30000")  # Codex would begin before the server has started
    finish = {"namespace": "mcp__morrow", "name": "update_item", "arguments": FINISH}
    assert "approval is unavailable" in say("It came", *patient, call=finish)[-1]
    assert "- [ ] [Imke]" in rig.read(rig.note)
    say("It came", *patient, "-c", 'mcp_servers.morrow.default_tools_approval_mode="approve"', call=finish)
    assert "- [x] [Imke]" in rig.read(rig.note), json.dumps(rig.model.requests[-1]["input"][-1])

    rig.morrow("connect", "codex", "--remove")
    assert not shown(say(RISKY)[0])
    assert rig.config.read_bytes() == original
