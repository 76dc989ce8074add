"""Claude Code and Codex. They take hooks in the same form, and tool servers through the same commands."""

import json
import os
import re
import shlex
import subprocess
import tempfile
import tomllib
from abc import abstractmethod
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any

from morrow.errors import MorrowError
from morrow.files import contents, replace_file
from morrow.system.agents.agent import SERVER, Agent, Link, Status, Step
from morrow.system.agents.files import (
    Table,
    UnreadableSettingsError,
    list_at,
    lookup,
    read_json,
    with_value,
    write_json,
)
from morrow.system.programs import ProgramError
from morrow.translation import tr

_EVENTS = {"SessionStart": "boot", "UserPromptSubmit": "prompt", "PreCompact": "handoff"}
_OURS = re.compile(r" -m morrow .*\bhook ")
_SHELLS_READ = re.compile(r"[%$`\"]|^[^ ]*[&^()';,{}][^ ]*$")  # quotes do not help, or a word without spaces gets none
_SYSTEM_PROMPT = "Do what the message asks, and reply with the result alone."
_FILE_MENTION = re.compile(r"(?<![A-Za-z0-9])@")

# Codex has no one switch for its tools. Some are features or settings, and others come with a model's catalogue entry.
_CODEX_FEATURES = (
    *("hooks", "memories", "apps", "plugins", "shell_tool", "unified_exec", "view_image", "image_generation"),
    *("browser_use", "computer_use", "multi_agent", "multi_agent_v2", "goals", "sleep_tool", "tool_suggest"),
)
_CODEX_SETTINGS = {
    **{f"features.{name}": False for name in _CODEX_FEATURES},
    "agents.enabled": False,
    "tools.experimental_request_user_input.enabled": False,
    "tools.update_plan.enabled": False,
    "web_search": "disabled",
    "skills.include_instructions": False,
    "include_permissions_instructions": False,
    "include_environment_context": False,
    "project_doc_max_bytes": 0,
    "notify": [],
}
_CODEX_HEADER = f"[mcp_servers.{SERVER}]"
_CODEX_MODEL: Table = {
    "tool_mode": None,
    "multi_agent_version": None,
    "apply_patch_tool_type": None,
    "experimental_supported_tools": [],
    "supports_search_tool": False,
    "shell_type": "disabled",
}


class CodingAgent(Agent):
    """An agent that keeps its hooks in one JSON file, and its tool servers in another file."""

    def __init__(self, folder: Path, hooks_file: Path, servers_file: Path) -> None:
        self.folder, self.hooks_file, self.servers_file = folder, hooks_file, servers_file
        self.files = (hooks_file, servers_file)

    first_boot = "Start a session in this workspace."
    scope: tuple[str, ...] = ()  # options for `mcp add` and `mcp remove`
    boot_options: Mapping[str, object] = {}

    @abstractmethod
    def _servers(self) -> object:
        """Return its table of tool servers, as its file has it."""

    @abstractmethod
    def _edit_server(self, command: list[str] | None) -> None:
        """Add or remove morrow's server in its file, for when its program is not there to do it."""

    @abstractmethod
    def _on_windows(self, words: list[str]) -> Table:
        """Return the fields of a hook that runs a command on Windows, where there may be no POSIX shell."""

    def status(self) -> Status:
        settings = read_json(self.hooks_file)
        hooks = all(any(map(_our_hooks, list_at(self.hooks_file, settings, "hooks", event))) for event in _EVENTS)
        return Status(hooks, self._server() is not None)

    def steps(self, link: Link | None) -> list[Step]:
        steps, verb = [], tr("Add") if link else tr("Remove")
        settings = wanted = read_json(self.hooks_file)
        for event in _EVENTS:
            wanted = with_value(self.hooks_file, wanted, ("hooks", event), self._groups(settings, event, link))
        if wanted != settings:
            description = tr(
                "{verb} morrow's hooks for {events} in {file}",
                verb=verb,
                events=", ".join(_EVENTS),
                file=self.hooks_file,
            )
            steps.append(Step(description, lambda: write_json(self.hooks_file, wanted)))
        server = link.server(pinned=link.named) if link else None
        if server != self._server():
            how = tr(", with `{command}`", command=f"{self.program} mcp") if self.has_program() else ""
            description = tr("{verb} the tool server `morrow` in {file}", verb=verb, file=self.servers_file) + how
            steps.append(Step(description, lambda: self._register(server)))
        return steps

    def advice(self, link: Link) -> list[str]:
        places = ", ".join(map(str, [*link.workspaces, *link.folders]))
        return [
            tr(
                "Your notes are shown in sessions started in {places}. For other folders, connect with --in DIR.",
                places=places,
            )
        ]

    def _groups(self, settings: Table, event: str, link: Link | None) -> list[Any]:
        """Return an event's hook groups as they should be. Groups keep their places, by which Codex trusts them."""
        groups = list_at(self.hooks_file, settings, "hooks", event)
        ours = [self._hook(event, link)] if link else []
        if [hook for group in groups for hook in _our_hooks(group)] == ours:
            return groups
        kept = []
        for group in groups:
            if not (old := _our_hooks(group)):
                kept.append(group)
            elif others := [hook for hook in group["hooks"] if hook not in old]:
                kept.append(group | {"hooks": others})
        return [*kept, {"hooks": ours}] if ours else kept

    def _hook(self, event: str, link: Link) -> Table:
        main, *others = link.workspaces
        places = [*(f"--also={root}" for root in others), *(f"--in={folder}" for folder in link.folders)]
        words = [*link.command, "-w", str(main), "hook", self.name, _EVENTS[event], *places]
        # Status 2 would block the owner's message, whatever it came from.
        command = self._on_windows(words) if link.on_windows else {"command": f"{shlex.join(words)} || true"}
        hook = {"type": "command", **command, "timeout": 10}
        return {**hook, **self.boot_options} if event == "SessionStart" else hook

    def _server(self) -> list[str] | None:
        server = lookup(self._servers(), SERVER)
        return None if server is None else [lookup(server, "command"), *(lookup(server, "args") or [])]

    def _register(self, command: list[str] | None) -> None:
        if not self.has_program():
            self._edit_server(command)
            return
        if self._server():
            self.run("mcp", "remove", *self.scope, SERVER)
        if command:
            self.run("mcp", "add", *self.scope, SERVER, "--", *command)


class ClaudeCode(CodingAgent):
    name = "claude-code"
    program = "claude"
    scope = ("--scope", "user")

    def __init__(self) -> None:
        moved = os.environ.get("CLAUDE_CONFIG_DIR")
        folder = Path(moved).expanduser() if moved else Path.home() / ".claude"
        super().__init__(folder, folder / "settings.json", (folder if moved else Path.home()) / ".claude.json")

    def _on_windows(self, words: list[str]) -> Table:
        return {"command": words[0], "args": words[1:]}  # with `args` it uses no shell

    def _servers(self) -> object:
        return read_json(self.servers_file).get("mcpServers")

    def _edit_server(self, command: list[str] | None) -> None:
        server = command and {"type": "stdio", "command": command[0], "args": command[1:]}
        file = self.servers_file
        write_json(file, with_value(file, read_json(file), ("mcpServers", SERVER), server))

    def ask(self, prompt: str, model: str, seconds: float) -> str:
        # `--bare` would also leave out the owner's login.
        options = ["--safe-mode", "--tools", "", "--strict-mcp-config", "--disable-slash-commands"]
        options += [
            "--no-session-persistence",
            "--system-prompt",
            _SYSTEM_PROMPT,
            *(["--model", model] if model else []),
        ]
        # Even without tools, Claude Code sends the model any file that the prompt names as @PATH.
        return self.run("-p", *options, given=_FILE_MENTION.sub("＠", prompt), seconds=seconds)


class Codex(CodingAgent):
    name = program = "codex"
    first_boot = "Trust the hooks with /hooks in Codex, then start a session in this workspace."
    # Codex would cut a hook's text at 2,500 tokens, which 6,000 Chinese characters exceed.
    boot_options = MappingProxyType({"additionalContextLimit": 10000})

    def __init__(self) -> None:
        folder = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex").expanduser()
        super().__init__(folder, folder / "hooks.json", folder / "config.toml")

    def advice(self, link: Link) -> list[str]:
        return [*super().advice(link), tr("Codex skips new hooks until you trust them: type /hooks in Codex.")]

    def ask(self, prompt: str, model: str, seconds: float) -> str:
        servers = self._servers()
        settings = _CODEX_SETTINGS | {
            f"mcp_servers.{name}.enabled": False for name in (servers if isinstance(servers, dict) else ())
        }
        with tempfile.TemporaryDirectory() as folder:
            files = {"model_catalog_json": self._models_without_tools(), "model_instructions_file": _SYSTEM_PROMPT}
            for key, text in files.items():
                Path(folder, key).write_text(text, encoding="utf-8")
                settings[key] = str(Path(folder, key))
            options = [word for key, value in settings.items() for word in ("-c", f"{key}={json.dumps(value)}")]
            options += ["--sandbox", "read-only", "--cd", folder, *(["--model", model] if model else [])]
            return self.run(
                "exec", "--ephemeral", "--skip-git-repo-check", *options, "-", given=prompt, seconds=seconds
            )

    def _on_windows(self, words: list[str]) -> Table:
        if unsafe := next((word for word in words if _SHELLS_READ.search(word)), None):
            raise MorrowError(tr("A Codex hook cannot carry {path} through Windows' shells. Rename it.", path=unsafe))
        # Both cmd.exe and PowerShell run this form. It holds only paths: the owner's message comes on stdin.
        line = f"cmd /d /c call {subprocess.list2cmdline(words)}"
        return {"command": line, "commandWindows": line}

    def _models_without_tools(self) -> str:
        """Return Codex's own catalogue of models as JSON, with each model's tools taken away."""
        try:
            models = json.loads(self.run("debug", "models"))["models"]
            return json.dumps({"models": [model | _CODEX_MODEL for model in models]})
        except (ValueError, KeyError, TypeError):
            raise ProgramError("This Codex cannot be called without tools. Set assistant.url instead.") from None

    def _servers(self) -> object:
        return self._parse(contents(self.servers_file) or b"").get("mcp_servers")

    def _edit_server(self, command: list[str] | None) -> None:
        import tomlkit  # it keeps the owner's comments and layout

        file, before = self.servers_file, contents(self.servers_file) or b""
        server = {"command": command[0], "args": command[1:]} if command else {}
        wanted = with_value(file, self._parse(before), ("mcp_servers", SERVER), server)
        document: Any = tomlkit.parse(before.decode("utf-8-sig"))
        servers = document.setdefault("mcp_servers", tomlkit.table(is_super_table=True))
        # Deleting our table would take along the comments after it, which belong to what follows.
        ours = servers.setdefault(SERVER, {})
        for key in list(ours):
            del ours[key]
        ours.update(server)
        after = (document.as_string() if server else document.as_string().replace(_CODEX_HEADER, "", 1)).encode()
        if self._parse(after) != wanted:
            raise UnreadableSettingsError(file, tr("`mcp_servers` is written in a form that only `codex` can edit"))
        replace_file(file, after)

    def _parse(self, data: bytes) -> Table:
        try:
            return tomllib.loads(data.decode("utf-8-sig"))
        except (ValueError, RecursionError) as error:
            raise UnreadableSettingsError(
                self.servers_file, tr("it is not valid TOML ({error})", error=error)
            ) from None


def _our_hooks(group: object) -> list[Table]:
    hooks = lookup(group, "hooks")
    return [hook for hook in hooks if _OURS.search(_command_line(hook))] if isinstance(hooks, list) else []


def _command_line(hook: object) -> str:
    arguments = lookup(hook, "args")
    return " ".join(map(str, [lookup(hook, "command"), *(arguments if isinstance(arguments, list) else ())]))
