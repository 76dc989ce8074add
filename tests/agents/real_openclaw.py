"""One gateway serves these tests in turn, as it would an owner. It is running before morrow is connected."""

import json
import re
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest

from morrow.system.agents.openclaw import OpenClaw
from morrow.system.agents.openclaw_profile import Profile
from tests.agents.rig import ADVICE, BRIEF, REPLY, RISKY, STEP, Rig, shown
from tests.agents.telegram import GROUP as GROUP_CHAT
from tests.agents.telegram import OWNER, Telegram

QUIET = ("NO_AUTO_UPDATE", "DISABLE_BONJOUR", "NO_RESPAWN")
GROUP = "telegram:group:1"


def settings(rig):
    models = [{"id": "m", "name": "m", "contextWindow": 200000}]
    mock = {"baseUrl": f"{rig.model.url}/v1", "apiKey": "x", "api": "openai-completions", "models": models}
    telegram = {"botToken": "1:test", "apiRoot": rig.chat.url, "dmPolicy": "allowlist", "allowFrom": [OWNER]}
    return {
        "channels": {"telegram": telegram | {"groups": {"*": {"requireMention": False}}}},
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


def tool(name, **arguments):
    return {"name": "tool_call", "arguments": {"id": f"morrow__{name}", "args": arguments}}


def until_posted(rig, start, *calls):
    """Start a run whose model makes these calls, wait for its post in the chat, and return its last request."""
    rig.model.requests.clear()
    rig.model.calls[:], posted = calls, len(rig.chat.sent)
    start()
    wait_for(lambda: any(text == "ok" for _, text in rig.chat.sent[posted:]))
    return rig.turns()[-1]


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    variables = {f"OPENCLAW_{name}": "1" for name in QUIET}
    rig = Rig(tmp_path_factory.mktemp("openclaw"), "openclaw", ".openclaw/workspace", **variables)
    rig.chat = Telegram()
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
    call = tool("update_item", item=REPLY, action="done")
    assert "never in group chats" in say(rig, GROUP, "It came", call)[-1]
    assert "- [ ] [Imke]" in rig.read(rig.note)
    say(rig, "tools", "It came", call)
    assert "- [x] [Imke]" in rig.read(rig.note)


def test_the_owner_answers_the_morning_notification_in_the_chat(rig):
    rig.write(
        "TODO.md", f"- [ ] Sweep the yard, due {rig.today}\n- [ ] Ring the bank, due {rig.today - timedelta(1)}\n"
    )
    rig.morrow("boot")  # this numbers the lines, so that the next one is out of sequence
    rig.write("TODO.md", rig.read("TODO.md") + f"- [ ] Return the borrowed wheel, due {rig.today}\n")
    sender = OpenClaw(profile := Profile.at(rig.home / ".openclaw")).sender(*profile.owner_chat())
    config = rig.home / "chat.toml"
    schedule = f'schedule = {{quiet = "", morning = "{datetime.now(UTC):%H}:00"}}'
    config.write_text(f"notify = {{desktop = false, command = {json.dumps(sender)}}}\n{schedule}")
    daemon = subprocess.Popen([sys.executable, "-m", "morrow", "--config", config, "run"], env=rig.environment)
    try:
        wait_for(lambda: any("Morning digest" in text for _, text in rig.chat.sent))
    finally:
        time.sleep(5)  # OpenClaw's command ends a little after its post
        daemon.terminate()
        daemon.wait(30)
    ((chat, notification),) = (post for post in rig.chat.sent if "Morning digest" in post[1])
    assert chat == OWNER
    assert "tell your agent" in notification.splitlines()[-1]
    # OpenClaw renders the text as Markdown, which would renumber a list.
    seen = {text: int(number) for number, text in re.findall(r"(?m)^\W?(\d+)\W (.*)$", notification)}
    assert seen == {line["text"]: line["number"] for line in json.loads(rig.morrow("digest", "--json"))["lines"]}
    (reply,) = (f"{number} done" for text, number in seen.items() if "borrowed wheel" in text)

    request = until_posted(rig, lambda: rig.chat.write(reply, GROUP_CHAT), tool("answer", text=reply))
    assert "never in group chats" in request
    assert "- [ ] Return" in rig.read("TODO.md")
    request = until_posted(rig, lambda: rig.chat.write(reply), tool("answer", text=reply))
    assert "word for word" in request
    assert "- [x] Return" in rig.read("TODO.md")


@pytest.mark.parametrize(("chat", "is_open"), [(OWNER, True), (GROUP_CHAT, False)])
def test_a_scheduled_brief_gets_the_digest_only_for_a_direct_chat(rig, chat, is_open):
    rig.write("TODO.md", f"- [ ] Collect the bisque, due {rig.today}\n")
    job = ["--name", "Morning brief", "--cron", "0 8 1 1 *", "--session", "isolated", "--message", "Write my brief."]
    added = rig.run("openclaw", "cron", "add", *job, "--announce", "--channel", "telegram", "--to", str(chat), "--json")
    request = until_posted(rig, lambda: rig.run("openclaw", "cron", "run", json.loads(added)["id"]), tool("digest"))
    assert ("Collect the bisque" in request, "may report to a group" in request) == (is_open, not is_open)
    assert rig.chat.sent[-1][0] == chat


def test_the_digest_survives_files_that_fill_openclaws_allowance(rig):
    for name in ("SOUL.md", "IDENTITY.md", "BOOTSTRAP.md", "AGENTS.md"):
        rig.write(name, "Wedge the clay well.\n" * 950)
    try:
        assert "Morning digest" in say(rig, "crowded", "hello")[0]
    finally:
        for name in ("SOUL.md", "IDENTITY.md", "BOOTSTRAP.md"):
            (rig.root / name).unlink(missing_ok=True)
        rig.write("AGENTS.md", "# Protocol\n\nBe brief.\n")


def test_a_linked_memory_file_never_costs_the_digest_in_silence(rig):
    memory = (rig.root / "MEMORY.md").rename(rig.home / "MEMORY.md")
    (rig.root / "MEMORY.md").symlink_to(memory)
    try:
        request = say(rig, "linked", "hello")[0]
        assert "The studio opens at nine" not in request
        assert BRIEF in request or "has withheld MEMORY.md" in request  # the second if its memory plugin has loaded
        assert "a link out of the workspace" in rig.morrow("doctor", check=False)
    finally:
        memory.replace(rig.root / "MEMORY.md")


def test_the_plugin_says_so_when_memory_is_withheld_from_a_direct_chat(rig):
    script = """
        const files = [{ name: "AGENTS.md" }];
        const context = { workspaceDir: process.argv[2], bootstrapFiles: files };
        let bootstrap;
        (await import(process.argv[1])).default.register({ on() {}, registerHook: (_, hook) => (bootstrap = hook) });
        await bootstrap({ sessionKey: "agent:main:main", context });
        console.log(JSON.stringify(files));
    """
    files = rig.run(
        "node", "--input-type=module", "-e", script, rig.home / ".openclaw/morrow-plugin/index.js", rig.root
    )
    assert ("has withheld MEMORY.md" in files, shown(files)) == (True, set())


def test_a_review_through_openclaw(rig):
    rig.check_review("openclaw")


def test_a_sub_agent_of_a_group_gets_no_tools(rig):
    """It comes late, since the sub-agent reports back whenever it is done."""
    spawn = {"name": "tool_call", "arguments": {"id": "sessions_spawn", "args": {"task": "Read the digest."}}}

    def call_for(request):
        is_new = not any(message["role"] == "tool" for message in request["messages"])
        return is_new and (tool("digest") if "[Subagent" in json.dumps(request["messages"][1:]) else None)

    rig.model.call_for = call_for
    try:
        until_posted(rig, lambda: rig.chat.write("Look it up", GROUP_CHAT - 1), spawn)
        wait_for(lambda: any("may report to a group" in turn or "Morning digest" in turn for turn in rig.turns()))
    finally:
        rig.model.call_for = lambda _request: None
    assert not any("Morning digest" in turn for turn in rig.turns())


def test_removing_takes_it_all_back(rig):
    change_and_reload(rig, "--remove")
    request = say(rig, "after")[0]
    assert not shown(request)
    assert "morrow__" not in request
    assert rig.config.read_bytes() == rig.original
