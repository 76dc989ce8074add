"""One gateway serves these tests in turn, as it would an owner. It is running before morrow is connected."""

import json
import subprocess
import time
import urllib.request
from contextlib import suppress

import pytest

from morrow.system.agents.openclaw import OpenClaw
from morrow.system.agents.openclaw_profile import Profile
from tests.agents.rig import ADVICE, BRIEF, REPLY, RISKY, STEP, Rig, shown

QUIET = ("NO_AUTO_UPDATE", "DISABLE_BONJOUR", "SKIP_CHANNELS", "SKIP_CRON", "NO_RESPAWN")
GROUP = "telegram:group:1"


def settings(rig):
    models = [{"id": "m", "name": "m", "contextWindow": 200000}]
    mock = {"baseUrl": f"{rig.model.url}/v1", "apiKey": "x", "api": "openai-completions", "models": models}
    return {
        "gateway": {"mode": "local", "bind": "loopback", "auth": {"mode": "token", "token": "test-only"}},
        "update": {"checkOnStart": False},
        "telemetry": {"enabled": False},
        "discovery": {"mdns": {"mode": "off"}},
        "memory": {"search": {"enabled": False}},
        "logging": {"file": str(rig.home / "openclaw.log")},
        "agents": {"defaults": {"model": {"primary": "mock/m"}, "skipBootstrap": True, "heartbeat": {"every": "0m"}}},
        "models": {"catalogRefresh": {"enabled": False}, "providers": {"mock": mock}},
    }


def wait_for(condition):
    deadline = time.monotonic() + 180
    while time.monotonic() < deadline:
        with suppress(OSError):
            if condition():
                return
        time.sleep(0.5)
    pytest.fail("OpenClaw did not get there")


def change_and_reload(rig, *arguments):
    def reloads():
        return (rig.home / "gateway.log").read_text().count("config hot reload applied")

    before = reloads()
    rig.morrow("connect", "openclaw", *arguments)
    wait_for(lambda: reloads() > before)


def say(rig, session, message=RISKY, call=None):
    return rig.turn("openclaw", "agent", "--session-key", f"agent:main:{session}", "--message", message, call=call)


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    variables = {f"OPENCLAW_{name}": "1" for name in QUIET}
    rig = Rig(tmp_path_factory.mktemp("openclaw"), "openclaw", ".openclaw/workspace", **variables)
    rig.config = rig.home / ".openclaw/openclaw.json"
    rig.config.write_text(f"// the owner's comment\n{json.dumps(settings(rig), indent=1)}\n")
    with (rig.home / "gateway.log").open("w") as log:
        command = ["openclaw", "gateway", "run"]
        gateway = subprocess.Popen(command, env=rig.environment, cwd=rig.home, stdout=log, stderr=log)
    try:
        wait_for(lambda: urllib.request.urlopen("http://127.0.0.1:18789/readyz").status == 200)
        assert not shown(say(rig, "before")[0])
        rig.original = rig.config.read_bytes()
        change_and_reload(rig)
        yield rig
    finally:
        gateway.terminate()
        gateway.wait(90)


def test_the_first_request_holds_reply_handoff_and_brief(rig):
    first = say(rig, "first", "hello")[0]
    assert shown(first) == {REPLY, STEP, BRIEF}
    assert "Awaiting replies" in first
    assert first.count("The studio opens at nine") == 1
    assert "last booted" in rig.morrow("doctor", check=False)
    assert "already connected" in rig.morrow("connect", "openclaw")


def test_a_warning_stands_before_the_message_that_calls_for_it(rig):
    messages = json.loads(say(rig, "warned")[0])["messages"]
    (message,) = (text for text in map(json.dumps, messages) if RISKY in text)
    assert message.index(ADVICE) < message.index(RISKY)


@pytest.mark.parametrize("session", [GROUP, "discord:channel:1", "cron:1", "subagent:1"])
def test_shared_and_background_sessions_get_nothing(rig, session):
    assert not shown(say(rig, session)[0])


def test_a_missing_memory_file_changes_neither(rig):
    memory = (rig.root / "MEMORY.md").rename(rig.home / "MEMORY.md")
    try:
        assert shown(say(rig, "bare")[0]) == {REPLY, STEP, BRIEF, ADVICE}
        assert not shown(say(rig, "telegram:group:2")[0])
    finally:
        memory.rename(rig.root / "MEMORY.md")


@pytest.mark.parametrize("event", ["compact", "reset"])
def test_a_handoff_is_saved_before_the_context_goes(rig, event):
    def lose_context(session):
        key = f"agent:main:{session}"
        say(rig, session, "hello")
        if event == "compact":
            rig.run("openclaw", "sessions", "compact", key)
        else:
            rig.run("openclaw", "gateway", "call", "sessions.reset", "--params", json.dumps({"key": key}))

    rig.write(f"memory/{rig.today}.md", f"## Progress\n- Mixed the celadon before the {event}\n", age=5)
    before = rig.handoffs()
    lose_context(GROUP)
    assert rig.handoffs() == before
    lose_context(event)
    wait_for(lambda: rig.handoffs() > before)
    (saved,) = rig.handoffs() - before
    assert f"celadon before the {event}" in saved.read_text()
    saved.unlink()


def test_a_tool_call_finishes_the_item_but_not_from_a_group(rig):
    arguments = {"id": "morrow__update_item", "args": {"item": REPLY, "action": "done"}}
    call = {"name": "tool_call", "arguments": arguments}
    assert "never in group chats" in say(rig, GROUP, "It came", call)[-1]
    assert "- [ ] [Imke]" in rig.read(rig.note)
    say(rig, "tools", "It came", call)
    assert "- [x] [Imke]" in rig.read(rig.note)


def test_openclaw_accepts_the_command_that_sends_to_its_chat(rig):
    profile = Profile.at(rig.home / ".openclaw-chat")
    profile.folder.mkdir()
    profile.config_file.write_text('{channels: {telegram: {botToken: "1:test", allowFrom: [42]}}}')
    command = OpenClaw(profile).sender(*profile.owner_chat())
    assert json.loads(rig.run(*command, "--dry-run", "--json"))["payload"]["to"] == "telegram:42"


def test_removing_takes_it_all_back(rig):
    change_and_reload(rig, "--remove")
    request = say(rig, "after")[0]
    assert not shown(request)
    assert "morrow__" not in request
    assert rig.config.read_bytes() == rig.original
