"""The agents that morrow can be connected to. Each is a module here."""

from pathlib import Path

import platformdirs


def receipts_folder() -> Path:
    """Holds a file for each connection."""
    return platformdirs.user_state_path("morrow") / "connections"


def tools_are_connected() -> bool:
    return any(receipts_folder().glob("*.json"))
