"""Keeping DIGEST.md, which changes daily, out of a workspace's commits."""

from pathlib import Path

from morrow.files import contents
from morrow.store.workspace import DIGEST_NAME
from morrow.system.managers.manager import answer


def would_commit_digest(root: Path) -> bool:
    is_repository = _git(root, "rev-parse", "--is-inside-work-tree") == "true"
    return is_repository and not _git(root, "check-ignore", "--no-index", DIGEST_NAME)


def digest_is_tracked(root: Path) -> bool:
    return bool(_git(root, "ls-files", DIGEST_NAME))


def ignore_digest(root: Path) -> None:
    file = root / ".gitignore"
    before = contents(file) or b""
    end = b"\r\n" if b"\r\n" in before else b"\n"
    with file.open("ab") as ignored:
        ignored.write(end * (before[-1:] not in (b"", b"\n")) + f"/{DIGEST_NAME}".encode() + end)


def _git(root: Path, *arguments: str) -> str:
    return answer("git", "-c", "core.fsmonitor=false", "-C", str(root), *arguments)
