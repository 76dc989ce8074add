"""The agents that morrow can be connected to."""

from pathlib import Path

import platformdirs


def receipts_folder() -> Path:
    """Return the folder that holds a receipt for each connected agent."""
    return platformdirs.user_state_path("morrow") / "connections"


def tools_are_connected() -> bool:
    return any(receipts_folder().glob("*.json"))
