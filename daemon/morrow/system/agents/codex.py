"""Codex."""

import json
import os
import re
import tomllib
from pathlib import Path
from types import MappingProxyType

from morrow.files import contents, replace_file
from morrow.system.agents.agent import SERVER, Link
from morrow.system.agents.coding import CodingAgent
from morrow.system.agents.files import Table, UnreadableSettingsError, with_value

# Our table and its subtables, less the comments at their end, which belong to what follows.
_OUR_TABLES = re.compile(rf"(?m)(?:^\r?\n)?^\[mcp_servers\.{SERVER}[\].].*\n?(?:(?:(?:#.*)?\r?\n)*[^\[#\r\n].*\n?)*")


class Codex(CodingAgent):
    name = program = "codex"
    first_boot = "Trust the hooks with /hooks in Codex, then start a session in this workspace."
    # Codex would cut a hook's text at 2,500 tokens, which 6,000 Chinese characters exceed.
    boot_options = MappingProxyType({"additionalContextLimit": 10000})

    def __init__(self) -> None:
        folder = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex").expanduser()
        super().__init__(folder, folder / "hooks.json", folder / "config.toml")

    def advice(self, link: Link) -> list[str]:
        return [*super().advice(link), "Codex skips new hooks until you trust them: type /hooks in Codex."]

    def _servers(self) -> object:
        return self._parse(contents(self.servers_file) or b"").get("mcp_servers")

    def _edit_server(self, command: list[str] | None) -> None:
        """As text, so that comments stay, and only if the result reads as it should."""
        file, before = self.servers_file, contents(self.servers_file) or b""
        server = {"command": command[0], "args": command[1:]} if command else {}
        text = _OUR_TABLES.sub("", before.decode())
        if server:
            text += f"\n[mcp_servers.{SERVER}]\n"
            text += "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in server.items())
        if self._parse(text.encode()) != with_value(file, self._parse(before), ("mcp_servers", SERVER), server):
            raise UnreadableSettingsError(file, "`mcp_servers` is written in a form that only `codex` can edit")
        replace_file(file, text.encode())

    def _parse(self, data: bytes) -> Table:
        try:
            return tomllib.loads(data.decode("utf-8-sig"))
        except (ValueError, RecursionError) as error:
            raise UnreadableSettingsError(self.servers_file, f"it is not valid TOML ({error})") from None
