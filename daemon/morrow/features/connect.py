"""Connecting an agent."""

from pathlib import Path

from morrow.errors import MorrowError
from morrow.features.context import configured_workspaces
from morrow.settings import Settings


def named_workspace(name: str, settings: Settings) -> Path:
    """The one that a tool call names. A model gets no other folder than the owner's workspaces."""
    known = configured_workspaces(settings)
    found = [root for root in known if name == root.name or Path(name).expanduser().resolve() == root]
    if len(found) != 1:
        raise MorrowError(f"{name} is not one of the workspaces. Give one of these: {', '.join(map(str, known))}")
    return found[0]
