"""Claude Code."""

import os
from pathlib import Path

from morrow.system.agents.agent import SERVER
from morrow.system.agents.coding import CodingAgent
from morrow.system.agents.files import read_json, with_value, write_json


class ClaudeCode(CodingAgent):
    name = "claude-code"
    program = "claude"
    scope = ("--scope", "user")

    def __init__(self) -> None:
        moved = os.environ.get("CLAUDE_CONFIG_DIR")
        folder = Path(moved).expanduser() if moved else Path.home() / ".claude"
        super().__init__(folder, folder / "settings.json", (folder if moved else Path.home()) / ".claude.json")

    def _servers(self) -> object:
        return read_json(self.servers_file).get("mcpServers")

    def _edit_server(self, command: list[str] | None) -> None:
        server = command and {"type": "stdio", "command": command[0], "args": command[1:]}
        file = self.servers_file
        write_json(file, with_value(file, read_json(file), ("mcpServers", SERVER), server))
