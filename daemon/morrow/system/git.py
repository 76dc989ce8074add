"""What git knows of a workspace's files. Without git or a repository, it knows nothing."""

from datetime import UTC, datetime
from pathlib import Path

from morrow.system.programs import ProgramError, run_program

_SECONDS = 10
_SET_ASIDE = ("refs/stash", "refs/stash^3", "@{-1}")  # the stash, its untracked files, and the last branch


def _git(root: Path, *arguments: str) -> str | None:
    try:
        finished = run_program(["git", "-c", "core.fsmonitor=false", "-C", str(root), *arguments], _SECONDS)
    except ProgramError:
        return None
    return None if finished.status else finished.output


def _in_repository(root: Path) -> bool:
    return any((folder / ".git").exists() for folder in (root, *root.parents))


def _text_at(root: Path, revision: str, path: str) -> str | None:
    return _git(root, "cat-file", "blob", f"{revision}:./{path}")


def _is_committed(root: Path, path: str, data: bytes | None) -> bool:
    """Return whether the last commit has just these lines, or, given None, lacks the file."""
    committed = _text_at(root, "HEAD", path)
    if committed is None or data is None:
        return committed is None and data is None
    return committed.splitlines() == data.decode(errors="replace").splitlines()


def last_committed(root: Path, path: str, data: bytes) -> datetime | None:
    """Return when a note was last committed, if it has not changed since. A fresh clone dates every file today."""
    if not _in_repository(root) or not _is_committed(root, path, data):
        return None
    seconds = _git(root, "--literal-pathspecs", "log", "-1", "--no-show-signature", "--format=%ct", "--", path)
    return datetime.fromtimestamp(int(seconds), UTC) if seconds else None


def put_aside(root: Path, path: str) -> list[str]:
    """Return the texts that a note has in the latest stash and on the last branch, if git may just have swapped it.

    That may be so only while the note is as the present commit has it.
    """
    file = root / path
    if not _in_repository(root) or not _is_committed(root, path, file.read_bytes() if file.is_file() else None):
        return []
    return [text for revision in _SET_ASIDE if (text := _text_at(root, revision, path))]


def uncommitted(root: Path) -> list[str]:
    """Return the files that are new or changed since the last commit."""
    listed = _git(root, "ls-files", "-z", "--modified", "--others", "--exclude-standard")
    return [path for path in (listed or "").split("\0") if path]


def would_commit(root: Path, path: str) -> bool:
    """Return whether the workspace is in a repository that does not ignore the file."""
    is_repository = (_git(root, "rev-parse", "--is-inside-work-tree") or "").strip() == "true"
    return is_repository and not _git(root, "check-ignore", "--no-index", path)


def is_tracked(root: Path, path: str) -> bool:
    return bool(_git(root, "ls-files", path))
