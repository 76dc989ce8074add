"""Where morrow keeps its own files. They hold note text, so only the user may enter."""

import hashlib
import os
from pathlib import Path

import platformdirs


def _private(folder: Path) -> Path:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def _name_for(root: Path) -> str:
    return f"{root.name[:40]}-{hashlib.sha256(os.fsencode(root)).hexdigest()[:10]}"


def state_home() -> Path:
    return _private(platformdirs.user_state_path("morrow"))


def state_folder(root: Path) -> Path:
    """What morrow remembers of one workspace."""
    return _private(state_home() / _name_for(root))


def cache_folder(root: Path) -> Path:
    """What can be rebuilt from one workspace."""
    return _private(_private(platformdirs.user_cache_path("morrow")) / _name_for(root))
