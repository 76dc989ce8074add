"""Where morrow keeps its own files. They hold note text, so only the user may enter."""

import hashlib
import os
from pathlib import Path

from morrow.platform import true_path, user_folder


def _private(folder: Path) -> Path:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def _name_for(root: Path) -> str:
    return f"{root.name[:40]}-{hashlib.sha256(os.fsencode(root)).hexdigest()[:10]}"


def state_home() -> Path:
    return _private(user_folder("state"))


def cache_home() -> Path:
    return _private(user_folder("cache"))


def state_folder(root: Path) -> Path:
    """Return the folder of what morrow remembers of one workspace. It is the same however the path is spelled."""
    home = state_home()
    folder, as_spelled = home / _name_for(true_path(root)), home / _name_for(root)
    if as_spelled.exists() and not folder.exists():
        as_spelled.rename(folder)
    return _private(folder)


def cache_folder(root: Path) -> Path:
    """Return the folder of what can be rebuilt from one workspace."""
    return _private(cache_home() / _name_for(true_path(root)))
