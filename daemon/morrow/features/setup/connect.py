"""Connects an agent, by giving it morrow's hooks and tool server."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from morrow.errors import MorrowError
from morrow.features.context import choose_workspace, configured_workspaces
from morrow.platform import IS_WINDOWS
from morrow.settings import Settings
from morrow.store.folders import state_home
from morrow.store.workspace import Workspace
from morrow.system.agents.agent import Agent, Link, Receipt
from morrow.system.agents.openclaw import OpenClaw
from morrow.system.agents.openclaw_profile import all_profiles, current_profile
from morrow.system.assistant import AGENTS
from morrow.system.managers.manager import daemon_launch, morrow_command


def agents_for(roots: Sequence[Path]) -> list[Agent]:
    """Return the installed agents. Of OpenClaw's profiles that is those working in `roots`, else the current one."""
    profiles = [profile for profile in all_profiles() if set(roots) & set(profile.workspaces())] or [current_profile()]
    others = (make() for make in AGENTS.values() if make is not OpenClaw)
    return [agent for agent in (*map(OpenClaw, profiles), *others) if agent.is_present()]


def make_link(named: Path | None, config: Path | None, settings: Settings, folders: Sequence[Path] = ()) -> Link:
    """Return how agents are to start morrow. They pass on few variables, so the command carries those it needs."""
    variables = daemon_launch(named, config).environment.items()
    places = [f"{name}={value}" for name, value in variables if name.startswith(("XDG_", "OPENCLAW_"))]
    command = morrow_command(*(["--config", str(config.expanduser().absolute())] if config else []))
    main = choose_workspace(named, settings, Path.cwd())
    return Link(
        ["/usr/bin/env", *places, *command] if places and not IS_WINDOWS else command,
        list(dict.fromkeys([main, *([] if named else configured_workspaces(settings))])),
        named is not None,
        [folder.expanduser().resolve() for folder in folders],
    )


def connect(agent: Agent, link: Link) -> Iterator[str]:
    """Connect an agent, and yield each change's description just before it is made."""
    if link.named or not isinstance(agent, OpenClaw):
        Workspace(link.workspaces[0]).require()
    state_home()  # makes the private folder that the receipt goes into
    steps = agent.steps(link)
    with Receipt(agent).connecting(link):
        for step in steps:
            yield step.description
            step.run()


def disconnect(agent: Agent) -> Iterator[str]:
    with Receipt(agent).removing():
        for step in agent.steps(None):
            yield step.description
            step.run()


def known_workspaces(settings: Settings) -> list[Path]:
    """Return the configured workspaces, and those of OpenClaw's agents."""
    found = (root for profile in all_profiles() for root in profile.workspaces())
    return [root for root in dict.fromkeys([*configured_workspaces(settings), *found]) if root.is_dir()]


def named_workspace(name: str, settings: Settings) -> Path:
    """Return the workspace that a tool call names. A model gets no other folder than the owner's workspaces."""
    known = known_workspaces(settings)
    found = [root for root in known if name == root.name or Path(name).expanduser().resolve() == root]
    if len(found) != 1:
        raise MorrowError(f"{name} does not name one workspace. Give one of these: {', '.join(map(str, known))}")
    return found[0]
