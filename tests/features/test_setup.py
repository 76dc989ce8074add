import json
import os
import pty
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from morrow.cli import main
from morrow.config_path import default_config_path
from morrow.settings import load_settings
from morrow.store.settings_file import save_setting
from morrow.system.agents.coding import ClaudeCode
from morrow.system.managers import service_manager
from tests.agents.programs import Programs


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    programs = Programs(tmp_path, monkeypatch)
    for name in ("systemctl", "launchctl"):
        programs.add(name)
    monkeypatch.setenv("MORROW_NOTIFY__DESKTOP", "false")
    monkeypatch.chdir(tmp_path)
    return programs


def setup(*arguments, options=(), status=0):
    result = CliRunner().invoke(
        main, ["--now", "2026-03-03T09:00", *options, "setup", *arguments], catch_exceptions=False
    )
    assert result.exit_code == status, result.output
    return result.output


def put(path, text):
    (Path.home() / path).parent.mkdir(parents=True, exist_ok=True)
    (Path.home() / path).write_text(text)
    os.utime(Path.home() / path, (0, 1_700_000_000))
    return (Path.home() / path).parent


def test_a_newcomer_gets_a_workspace_settings_service_and_connection():
    put(".claude/settings.json", "{}")
    assert "晨间摘要" in setup("--yes", "--language", "zh")
    assert load_settings().workspaces == [str(Path.home() / "agent-notes")]
    assert service_manager().path.exists()
    assert all(ClaudeCode().status())
    assert not load_settings().assistant.review
    assert not (Path.home() / ".openclaw").exists()
    settings = default_config_path().read_bytes()
    assert "already connected" in setup("--yes")
    assert default_config_path().read_bytes() == settings


def test_every_openclaw_workspace_is_served_and_the_owners_chat_gets_the_test(programs):
    programs.add("openclaw")
    put(".openclaw/openclaw.json", '{agents: {entries: {main: {}, ops: {}}}, channels: {irc: {allowFrom: ["*"]}}}')
    put(".openclaw-work/openclaw.json", "{channels: {telegram: {allowFrom: [42]}}}")
    folders = (".openclaw/workspace", ".openclaw/workspace-ops", ".openclaw-work/workspace")
    roots = [put(f"{folder}/TODO.md", f"- [ ] Pay bill {n} 📅 2026-03-02\n") for n, folder in enumerate(folders)]
    subprocess.run(["git", "init", "-q", roots[0]], check=True)
    put(f"{folders[0]}/.gitignore", "*.log")

    output = setup("--yes")
    assert all(f"Pay bill {number}" in output for number in range(3))
    assert load_settings().workspaces == list(map(str, roots))
    assert programs.calls("openclaw")[0].startswith("--profile work message send --channel telegram --target 42 ")
    assert sum(call.startswith("config patch") for call in programs.calls("openclaw")) == 2
    setup("--yes")
    assert (roots[0] / ".gitignore").read_text() == "*.log\n/DIGEST.md\n"
    assert not (roots[1] / ".gitignore").exists()


def test_with_nobody_to_ask_nothing_is_changed(home):
    assert "Would make a workspace" in setup()
    assert list(Path.home().iterdir()) == []
    home.write("TODO.md", "- [ ] Pay the glazier 📅 2026-03-09\n")
    assert "Pay the glazier" in home.run("setup")
    assert not default_config_path().parent.parent.exists()
    assert [path.name for path in home.root.iterdir()] == ["TODO.md"]


def test_at_a_terminal_each_change_is_asked_for(home):
    home.write("TODO.md", "- [ ] Pay the glazier\n")
    put(".claude/settings.json", "{}")
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"y\nMars\nnew york\nn\nn\nn\nn\n\n")
    command = [sys.executable, "-m", "morrow", "-w", home.root, "setup"]
    output = subprocess.run(command, stdin=terminal, capture_output=True, text=True, check=True, timeout=60).stdout
    os.close(keyboard)
    os.close(terminal)
    assert output.count("[Y/n]") == 5 and "no time zone called 'Mars'" in output
    assert load_settings().timezone == "America/New_York"
    assert load_settings().workspaces == [str(home.root)]
    assert output.count("[y/N]") == 1 and not load_settings().assistant.review
    assert not service_manager().path.exists()
    assert not any(ClaudeCode().status())


def test_a_step_that_fails_does_not_stop_the_rest(home, programs, tmp_path):
    for name in ("systemctl", "launchctl"):
        programs.add(name, "echo 'Failed to connect to bus' >&2; exit 1")
    put(".claude/settings.json", "{}")
    output = setup("--yes", options=["-w", str(home.root), "--config", str(tmp_path / "new.toml")], status=1)
    assert "Failed to connect to bus" in output
    assert "Not set up: the service." in output
    assert load_settings(tmp_path / "new.toml").workspaces == [str(home.root)]
    assert "new.toml" in json.dumps(json.loads((Path.home() / ".claude/settings.json").read_text()))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "# mine\n[assistant]\ncommand = ['llm']",
        "workspaces = [\r\n  'a]',\r\n]  # mine\r\n[notify]\r\ndesktop = false\r\n",
        "workspaces = '~/a' # mine\nnotify.desktop = false\n[assistant]\n# command = []\n",
        "notify = {desktop = false} # mine\n",
    ],
)
def test_a_setting_is_saved_with_all_else_kept(tmp_path, text, encoding):
    file = tmp_path / "config.toml"
    file.write_bytes(text.encode(encoding))
    save_setting(file, "workspaces", ["/笔记"])
    save_setting(file, "notify.command", ["send", "{title}\n{body}"])
    old, saved = tomllib.loads(text), file.read_bytes().decode(encoding)
    notify = old.get("notify", {}) | {"command": ["send", "{title}\n{body}"]}
    assert tomllib.loads(saved) == old | {"workspaces": ["/笔记"], "notify": notify}
    assert "# mine" in saved


def test_a_setting_keeps_the_owners_spelling_and_line_ends(tmp_path):
    file = tmp_path / "config.toml"
    file.write_bytes(b"Workspaces = []\r\n[Notify]\r\ndesktop = false\r\n")
    save_setting(file, "workspaces", ["/a"])
    save_setting(file, "notify.command", ["b"])
    assert file.read_bytes() == b'Workspaces = ["/a"]\r\n[Notify]\r\ndesktop = false\r\ncommand = ["b"]\r\n'


def test_claude_codes_own_memory_is_found():
    put(".claude/projects/-home-ann-hives/memory/permit.md", "- [ ] Send the permit form 📅 2026-03-02\n")
    folder = put(".claude/projects/-home-ann-hives/memory/MEMORY.md", "- [Permit](permit.md)\n")
    assert "Send the permit form" in setup("--yes")
    assert load_settings().workspaces == [str(folder)]
    later = put(".claude/projects/-home-ann-van/memory/MEMORY.md", "- The van is blue\n")
    assert f"morrow -w {later} setup" in setup("--yes")
    assert load_settings().workspaces == [str(folder)]


def test_the_new_settings_file_explains_itself_in_the_terminals_language(monkeypatch):
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    assert "UTC 时间" in setup("--yes")
    assert "## 几点发摘要" in default_config_path().read_text(encoding="utf-8")
