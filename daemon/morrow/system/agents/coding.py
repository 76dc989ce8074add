"""Claude Code and Codex take hooks in the same form, and tool servers through the same commands."""

import re
import shlex
from abc import abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from morrow.system.agents.agent import SERVER, Agent, Link, Status, Step
from morrow.system.agents.files import Table, list_at, lookup, read_json, with_value, write_json

_EVENTS = {"SessionStart": "boot", "UserPromptSubmit": "prompt", "PreCompact": "handoff"}
_OURS = re.compile(r" -m morrow .*\bhook ")


class CodingAgent(Agent):
    def __init__(self, folder: Path, hooks_file: Path, servers_file: Path) -> None:
        self.folder, self.hooks_file, self.servers_file = folder, hooks_file, servers_file
        self.files = (hooks_file, servers_file)

    first_boot = "Start a session in this workspace."
    scope: tuple[str, ...] = ()  # options for `mcp add` and `mcp remove`
    boot_options: Mapping[str, object] = {}

    @abstractmethod
    def _servers(self) -> object: ...

    @abstractmethod
    def _edit_server(self, command: list[str] | None) -> None:
        """For when its program is not there to do it."""

    def status(self) -> Status:
        settings = read_json(self.hooks_file)
        hooks = all(any(map(_our_hooks, list_at(self.hooks_file, settings, "hooks", event))) for event in _EVENTS)
        return Status(hooks, self._server() is not None)

    def steps(self, link: Link | None) -> list[Step]:
        steps, verb = [], "Add" if link else "Remove"
        settings = wanted = read_json(self.hooks_file)
        for event in _EVENTS:
            wanted = with_value(self.hooks_file, wanted, ("hooks", event), self._groups(settings, event, link))
        if wanted != settings:
            description = f"{verb} morrow's hooks for {', '.join(_EVENTS)} in {self.hooks_file}"
            steps.append(Step(description, lambda: write_json(self.hooks_file, wanted)))
        server = link.server(pinned=link.named) if link else None
        if server != self._server():
            how = f", with `{self.program} mcp`" if self.has_program() else ""
            description = f"{verb} the tool server `{SERVER}` in {self.servers_file}{how}"
            steps.append(Step(description, lambda: self._register(server)))
        return steps

    def advice(self, link: Link) -> list[str]:
        places = ", ".join(map(str, [*link.workspaces, *link.folders]))
        return [f"Your notes are shown in sessions started in {places}. For other folders, connect with --in DIR."]

    def _groups(self, settings: Table, event: str, link: Link | None) -> list[Any]:
        """The owner's keep their places, and so does ours if it is unchanged: Codex trusts a hook by its place."""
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
        hook = {"type": "command", "command": f"{shlex.join(words)} || true", "timeout": 10}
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


def _our_hooks(group: object) -> list[Table]:
    hooks = lookup(group, "hooks")
    return [hook for hook in hooks if _OURS.search(str(lookup(hook, "command")))] if isinstance(hooks, list) else []
