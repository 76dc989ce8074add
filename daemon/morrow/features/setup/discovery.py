"""Where a newcomer's notes are, and how their agent reaches them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from morrow.errors import MorrowError
from morrow.features.context import configured_workspaces
from morrow.settings import Settings
from morrow.system.agents.openclaw import OpenClaw
from morrow.system.agents.openclaw_profile import all_profiles


def find_workspaces(named: Path | None, settings: Settings, current: Path) -> list[Path]:
    """The owner's own choice comes first, then OpenClaw's agents, then the current folder."""
    if named or settings.workspaces:
        return [named.expanduser().resolve()] if named else configured_workspaces(settings)
    of_agents = (root for profile in all_profiles() for root in profile.workspaces())
    here = [current.resolve()] if (current / "MEMORY.md").exists() else []
    return [root for root in dict.fromkeys([*of_agents, *here]) if root.is_dir()]


def place_for_workspace() -> Path:
    openclaw = OpenClaw()
    return openclaw.profile.workspaces()[0] if openclaw.is_present() else Path.home().resolve() / "agent-notes"


def owner_chat(agents: Sequence[object]) -> tuple[OpenClaw, str, str] | None:
    """An OpenClaw that can send, with the channel and the one person that it talks to there."""
    for agent in agents:
        with suppress(MorrowError, OSError):  # connecting it tells of a config that cannot be read
            if isinstance(agent, OpenClaw) and agent.has_program() and (chat := agent.profile.owner_chat()):
                return agent, *chat
    return None
