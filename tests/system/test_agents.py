"""What morrow has to get right about the agents' side."""

import os
import sys
from pathlib import Path

import pytest

from morrow.system.managers.manager import daemon_launch
from morrow.system.programs import run_program
from tests.mcp.client import served


@pytest.mark.skipif(sys.platform == "win32", reason="nvm is not Windows's")
def test_an_agent_that_a_node_upgrade_moved_is_found_with_its_own_node(tmp_path):
    for age, version in enumerate(["v24.16.0", "v9.11.2"]):
        folder = Path.home() / ".nvm/versions/node" / version / "bin"
        folder.mkdir(parents=True)
        for name, script in {"openclaw": "exec node", "node": f"echo {version}"}.items():
            (folder / name).write_text(f"#!/bin/sh\n{script}\n")
            (folder / name).chmod(0o700)
            os.utime(folder / name, (1_700_000_000 - age,) * 2)
    assert run_program(["openclaw"], 30, {"PATH": str(tmp_path / "v22.0.0/bin")}).output == "v24.16.0\n"


@pytest.mark.parametrize("name", ["OPENCLAW_HOME", "OPENCLAW_CONFIG_PATH", "CLAUDE_CONFIG_DIR", "CODEX_HOME"])
def test_the_place_of_an_agents_settings_reaches_the_service(monkeypatch, name):
    monkeypatch.setenv(name, "/srv/agent")
    assert daemon_launch(None, None).environment[name] == "/srv/agent"


def test_a_tool_that_changes_what_is_written_is_marked_destructive(home):
    with served(home) as tools:
        hints = {name: tool.annotations.destructive_hint for name, tool in tools.listed().items()}
    assert all(hints[name] for name in ("update_item", "undo", "wrapup", "answer"))
    assert not any(hints[name] for name in ("agenda", "track", "log"))
