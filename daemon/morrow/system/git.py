"""What git knows of a workspace's files."""

import subprocess
from datetime import UTC, datetime
from pathlib import Path


def _git(root: Path, *arguments: str) -> bytes | None:
    try:
        return subprocess.run(
            ["git", "-c", "core.fsmonitor=false", "-C", root, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=10,
            check=True,
        ).stdout
    except (OSError, subprocess.SubprocessError):
        return None


def last_committed(root: Path, path: str, data: bytes) -> datetime | None:
    """When the note was last committed, if it has not changed since. A fresh clone gives every file today's date."""
    if not any((folder / ".git").exists() for folder in (root, *root.parents)):
        return None
    committed = _git(root, "cat-file", "blob", f"HEAD:./{path}")
    if committed is None or committed.splitlines() != data.splitlines():
        return None
    seconds = _git(root, "--literal-pathspecs", "log", "-1", "--no-show-signature", "--format=%ct", "--", path)
    return datetime.fromtimestamp(int(seconds), UTC) if seconds else None


def uncommitted(root: Path) -> list[str]:
    """The files that are new or changed since the last commit. Empty outside a repository."""
    listed = _git(root, "ls-files", "-z", "--modified", "--others", "--exclude-standard")
    return [path for path in (listed or b"").decode(errors="replace").split("\0") if path]


def would_commit(root: Path, path: str) -> bool:
    is_repository = (_git(root, "rev-parse", "--is-inside-work-tree") or b"").strip() == b"true"
    return is_repository and not _git(root, "check-ignore", "--no-index", path)


def is_tracked(root: Path, path: str) -> bool:
    return bool(_git(root, "ls-files", path))
