"""Keeping DIGEST.md, which changes daily, out of a workspace's commits."""

from pathlib import Path

from morrow.files import contents
from morrow.store.workspace import DIGEST_NAME
from morrow.system.git import is_tracked, would_commit


def would_commit_digest(root: Path) -> bool:
    return would_commit(root, DIGEST_NAME)


def digest_is_tracked(root: Path) -> bool:
    return is_tracked(root, DIGEST_NAME)


def ignore_digest(root: Path) -> None:
    file = root / ".gitignore"
    before = contents(file) or b""
    end = b"\r\n" if b"\r\n" in before else b"\n"
    with file.open("ab") as ignored:
        ignored.write(end * (before[-1:] not in (b"", b"\n")) + f"/{DIGEST_NAME}".encode() + end)
