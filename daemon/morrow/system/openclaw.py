"""Where OpenClaw keeps things."""

import os
from pathlib import Path


def state_dir() -> Path:
    if folder := os.environ.get("OPENCLAW_STATE_DIR"):
        return Path(folder).expanduser()
    profile = os.environ.get("OPENCLAW_PROFILE", "default")
    return Path.home() / (".openclaw" if profile in ("", "default") else f".openclaw-{profile}")


def default_workspace() -> Path:
    return Path(os.environ.get("OPENCLAW_WORKSPACE_DIR") or state_dir() / "workspace").expanduser()
