import json
import tomllib
from pathlib import Path

import pytest

from morrow.cli.agents import connect as connect_command
from morrow.errors import MorrowError
from morrow.system.agents import tools_are_connected
from morrow.system.agents.agent import Link
from morrow.system.agents.openclaw_profile import current_profile
from morrow.system.assistant import AGENTS
from tests.agents.programs import Programs
from tests.service.rig import doctor

THEIRS = {"matcher": "startup", "hooks": [{"type": "command", "command": "echo 早"}]}
OWNERS_FILES = {
    "claude-code": {
        ".claude/settings.json": json.dumps({"model": "m", "hooks": {"SessionStart": [THEIRS]}}, indent=4),
        ".claude.json": '{"mcpServers": {"other": {"command": "x"}}}',
    },
    "codex": {".codex/config.toml": '# mine\r\nmodel = "m"\r\n\r\n[mcp_servers.other]\r\ncommand = "x"'},
    "openclaw": {".openclaw/openclaw.json": '{"plugins": {"allow": ["other"], "load": {"paths": ["/other"]}}}'},
}


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    return Programs(tmp_path, monkeypatch)


def put(files):
    for path, text in files.items():
        (Path.home() / path).parent.mkdir(exist_ok=True)
        (Path.home() / path).write_bytes(text.encode())


def agents_files():
    found = (path for path in Path.home().rglob("*") if path.is_file())
    files = {str(path.relative_to(Path.home())): path for path in found}
    return {
        name: path.read_bytes().decode() for name, path in files.items() if not name.startswith((".local", ".cache"))
    }


def read(path):
    return json.loads((Path.home() / path).read_text())


@pytest.mark.parametrize("is_new", [False, True])
@pytest.mark.parametrize("agent", OWNERS_FILES)
def test_connecting_can_be_repeated_and_removing_gives_every_byte_back(home, agent, is_new):
    original = {} if is_new else OWNERS_FILES[agent]
    put(original)
    assert f"{agent} is connected" in home.run("connect", agent)
    assert tools_are_connected()
    assert doctor(home)[agent]["message"].startswith("connected")
    connected = agents_files()
    assert "already connected" in home.run("connect", agent)
    assert agents_files() == connected
    home.run("connect", agent, "--remove")
    home.run("connect", agent, "--remove")
    assert agents_files() == original
    assert not tools_are_connected()


def test_the_owners_settings_stay_in_force_and_so_do_their_later_changes(home):
    for agent, files in OWNERS_FILES.items():
        put(files)
        home.run("connect", agent)
    assert read(".claude/settings.json")["hooks"]["SessionStart"][0] == THEIRS
    assert list(read(".claude.json")["mcpServers"]) == ["other", "morrow"]
    assert read(".openclaw/openclaw.json")["plugins"]["allow"] == ["other", "morrow"]

    put({path: json.dumps(read(path) | {"new": 1}) for path in (".claude/settings.json", ".openclaw/openclaw.json")})
    put({".codex/config.toml": agents_files()[".codex/config.toml"] + "\n# later\n[new]\nkey = 1\n"})
    for agent in OWNERS_FILES:
        home.run("connect", agent, "--remove")
    assert read(".claude/settings.json") == {"model": "m", "hooks": {"SessionStart": [THEIRS]}, "new": 1}
    assert read(".openclaw/openclaw.json") == {"plugins": {"allow": ["other"], "load": {"paths": ["/other"]}}, "new": 1}
    codex = agents_files()[".codex/config.toml"]
    assert tomllib.loads(codex) == {"model": "m", "mcp_servers": {"other": {"command": "x"}}, "new": {"key": 1}}
    assert "# mine" in codex
    assert "# later" in codex


@pytest.mark.parametrize(
    ("agent", "path", "text", "cause"),
    [
        ("claude-code", ".claude/settings.json", '{"hooks": ', "not valid JSON"),
        ("claude-code", ".claude/settings.json", '{"hooks": {"PreCompact": "x"}}', "not a list"),
        ("claude-code", ".claude.json", "[]", "not a JSON object"),
        ("codex", ".codex/config.toml", "model = ", "not valid TOML"),
        ("openclaw", ".openclaw/openclaw.json", "// mine\n{}", "Put it on the PATH"),
        ("openclaw", ".openclaw/openclaw.json", '{"mcp": {"$include": "x.json"}}', "$include"),
    ],
)
def test_settings_that_cannot_be_edited_are_left_alone(home, agent, path, text, cause):
    put({path: text})
    assert cause in home.run("connect", agent, status=1)
    assert agents_files() == {path: text}


def test_the_agents_own_program_registers_the_server_and_its_failure_is_told(home, programs):
    programs.add("claude", "echo 'not logged in' >&2; exit 1")
    assert "not logged in" in home.run("connect", "claude-code", status=1)
    (call,) = programs.calls("claude")
    assert call.startswith("mcp add --scope user morrow -- ")
    assert call.endswith(f"-w {home.root} mcp")
    finding = doctor(home)["claude-code"]
    assert (finding["verdict"], "tools are missing" in finding["message"]) == ("FAIL", True)


def test_doctor_tells_of_hooks_that_are_switched_off_and_of_a_python_that_is_gone(home, monkeypatch):
    put({".openclaw/openclaw.json": '{"plugins": {"enabled": false}}', ".claude/settings.json": "{}"})
    assert "`plugins.enabled` is false" in home.run("connect", "openclaw")
    with monkeypatch.context() as moved:
        moved.setattr("sys.executable", "/gone/python")
        home.run("connect", "codex")
    findings = doctor(home)
    assert [findings[agent]["verdict"] for agent in OWNERS_FILES] == ["note", "FAIL", "FAIL"]
    assert "/gone/python" in findings["codex"]["message"]
    home.run("connect", "codex")
    assert doctor(home)["codex"]["verdict"] == "note"


def test_openclaws_workspaces_are_read_from_json5():
    agents = "{ defaults: { workspace: '~/it\\'s' }, entries: { ops: {}, main: {}, x: { workspace: \"~/a//b\", }, }, }"
    put({".openclaw/openclaw.json": f"\ufeff// mine\n{{ /* all */ agents: {agents} }}"})
    assert current_profile().workspaces() == [Path.home() / path for path in ("it's", "it's/ops", "a/b")]


def test_the_command_offers_every_agent():
    assert list(connect_command.params[0].type.choices) == list(AGENTS)


@pytest.mark.parametrize("agent", ["claude-code", "codex"])
def test_hooks_for_windows_need_no_posix_shell_and_are_known_again(agent, tmp_path):
    agent = AGENTS[agent]()
    python = r"C:\Program Files\Python\python.exe"
    link = Link([python, "-P", "-m", "morrow"], [tmp_path / "我的 笔记"], named=True, on_windows=True)
    for step in agent.steps(link):
        step.run()
    (hook,) = json.loads(agent.hooks_file.read_bytes())["hooks"]["SessionStart"][0]["hooks"]
    if agent.name == "codex":
        assert (
            hook["commandWindows"]
            == f'cmd /d /c call "{python}" -P -m morrow -w "{link.workspaces[0]}" hook codex boot'
        )
        with pytest.raises(MorrowError, match="R&D"):
            agent.steps(link._replace(workspaces=[tmp_path / "R&D"]))
    else:
        assert [hook["command"], *hook["args"]] == [
            *link.command,
            "-w",
            str(link.workspaces[0]),
            "hook",
            agent.name,
            "boot",
        ]
    assert (all(agent.status()), agent.steps(link)) == (True, [])
    for step in agent.steps(None):
        step.run()
    assert not any(agent.status())


def test_openclaw_home_moves_the_profile_and_what_a_tilde_means(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENCLAW_HOME", str(tmp_path / "service"))
    assert current_profile().workspaces() == [tmp_path / "service/.openclaw/workspace"]
    current_profile().folder.mkdir(parents=True)
    current_profile().config_file.write_text('{agents: {defaults: {workspace: "~/notes"}}}')
    assert current_profile().workspaces() == [tmp_path / "service/notes"]
