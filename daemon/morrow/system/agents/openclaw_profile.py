"""Finds OpenClaw's profiles and workspaces by reading its files, since asking its program takes seconds."""

import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from morrow.errors import MorrowError
from morrow.files import contents
from morrow.system.agents.files import Table, lookup, parse_json

_GAP = r"(?:\s|//.*|/\*[\s\S]*?\*/)"
_JSON5 = re.compile(
    rf"""(?P<kept>"(?:[^"\\]|\\.)*+")|'(?P<quoted>(?:[^'\\]|\\.)*+)'|(?P<key>[\w$]++)(?=\s*:)|(?P<word>[\w$]+)"""
    rf"|//.*|/\*[\s\S]*?\*/|,(?={_GAP}*+[\]}}])"
)


@dataclass(frozen=True)
class Profile:
    """One installation of OpenClaw, with its own config and agents."""

    folder: Path
    config_file: Path
    workspace: Path  # unless the config names another

    @classmethod
    def at(cls, folder: Path) -> Self:
        return cls(folder, folder / "openclaw.json", folder / "workspace")

    @property
    def name(self) -> str:
        """Return the name that `--profile` takes, which is empty for the default profile."""
        return self.folder.name.partition(".openclaw-")[2]

    def config(self) -> Table:
        text = (contents(self.config_file) or b"").decode("utf-8-sig", errors="replace")
        return parse_json(self.config_file, _JSON5.sub(_as_json, text))

    def workspaces(self) -> list[Path]:
        """Return each agent's workspace, the default agent's first."""
        config: Table = {}
        with suppress(MorrowError, OSError):
            config = self.config()
        shared = _folder(lookup(config, "agents", "defaults", "workspace"))
        roots = []
        for number, (name, agent) in enumerate(_agents(config)):
            further = shared / name if shared else self.folder / f"workspace-{name}"
            roots.append(_folder(lookup(agent, "workspace")) or (further if number else shared or self.workspace))
        return list(dict.fromkeys(root.resolve() for root in roots))

    def default_agent(self) -> str:
        return _agents(self.config())[0][0]

    def owner_chat(self) -> tuple[str, str] | None:
        """Return a channel in which only one person may write to the agent, and that person."""
        channels = lookup(self.config(), "channels")
        for name, channel in channels.items() if isinstance(channels, dict) else ():
            people = lookup(channel, "allowFrom")
            if isinstance(people, list) and len(people) == 1 and people != ["*"] and channel.get("enabled", True):
                return name, str(people[0])
        return None


def current_profile() -> Profile:
    name = os.environ.get("OPENCLAW_PROFILE", "")
    usual = _home() / (".openclaw" if name in ("", "default") else f".openclaw-{name}")
    profile = Profile.at(_folder(os.environ.get("OPENCLAW_STATE_DIR")) or usual)
    return Profile(
        profile.folder,
        _folder(os.environ.get("OPENCLAW_CONFIG_PATH")) or profile.config_file,
        _folder(os.environ.get("OPENCLAW_WORKSPACE_DIR")) or profile.workspace,
    )


def all_profiles() -> list[Profile]:
    current = current_profile()
    folders = (file.parent for file in sorted(_home().glob(".openclaw*/openclaw.json")))
    return [current, *(Profile.at(folder) for folder in folders if folder != current.folder)]


def default_workspace() -> Path:
    return current_profile().workspaces()[0]


def _home() -> Path:
    """Return the folder that OpenClaw takes for the home folder."""
    moved = os.environ.get("OPENCLAW_HOME", "").strip()
    return Path.home() if moved in ("", "undefined", "null") else Path(moved).expanduser()


def _folder(written: object) -> Path | None:
    if not (written and isinstance(written, str)):
        return None
    path = Path(os.path.expandvars(written))
    return _home().joinpath(*path.parts[1:]) if path.parts[:1] == ("~",) else path


def _agents(config: Table) -> list[tuple[str, Any]]:
    entries, listed = lookup(config, "agents", "entries"), lookup(config, "agents", "list")
    agents = list(entries.items()) if isinstance(entries, dict) else []
    agents += [(str(lookup(agent, "id")), agent) for agent in listed] if isinstance(listed, list) else []
    return sorted(agents, key=lambda entry: (not lookup(entry[1], "default"), entry[0] != "main")) or [("main", {})]


def _as_json(token: re.Match[str]) -> str:
    """Return a JSON5 token as JSON: keys and strings get double quotes, and comments and last commas go."""
    if token["quoted"] is not None:
        return '"' + re.sub(r"""\\.|\"""", lambda c: {"\\'": "'", '"': '\\"'}.get(c[0], c[0]), token["quoted"]) + '"'
    return json.dumps(token["key"]) if token["key"] else token["kept"] or token["word"] or ""
