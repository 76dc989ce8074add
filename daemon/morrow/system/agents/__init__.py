"""The agents that morrow can be connected to."""

from pathlib import Path

from morrow.platform import user_folder


def receipts_folder() -> Path:
    """Return the folder that holds a receipt for each connected agent."""
    return user_folder("state") / "connections"


def tools_are_connected() -> bool:
    return any(receipts_folder().glob("*.json"))
