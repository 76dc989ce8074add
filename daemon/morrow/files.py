"""Reading and replacing a whole file. Notes have a writer of their own, in `store/`."""

import os
import stat
from pathlib import Path

from morrow.platform import rename_over


def contents(path: Path) -> bytes | None:
    """Return a file's bytes, or None if there is no such file."""
    return path.read_bytes() if path.exists() else None


def replace_file(path: Path, data: bytes | None, *, like: Path | None = None) -> None:
    """Replace a file in one step, behind a link if it is one, and keep its permissions. None removes it.

    A new file is private, or takes the permissions of `like` if that exists. Missing folders are made.
    """
    target = path.resolve()
    if data is None:
        target.unlink(missing_ok=True)
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".morrow-{os.urandom(6).hex()}.tmp")
    draft.touch(mode=0o600, exist_ok=False)
    try:
        draft.write_bytes(data)
        if model := next((file for file in (target, like) if file and file.exists()), None):
            draft.chmod(stat.S_IMODE(model.stat().st_mode))
        rename_over(draft, target)
    finally:
        draft.unlink(missing_ok=True)
