"""Runs the real daemon on a sample workspace, in a folder that is gone afterwards."""

import json
import os
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from morrow.errors import MorrowError
from morrow.files import replace_file
from morrow.model import Language
from morrow.store.workspace import DIGEST_NAME
from morrow.system.managers.manager import morrow_command
from morrow.system.programs import last_line
from morrow.translation import tr

SAMPLES = Path(__file__).parents[2] / "data" / "demo"
PATIENCE_SECONDS = 60
_KEEP_MESSAGE = (
    "import os, sys; file, *text = sys.argv[1:]; "
    "open(file + '.new', 'wb').write(os.fsencode(chr(10).join(text))); os.replace(file + '.new', file)"
)


class Step(NamedTuple):
    caption: str
    text: str


class _Days:
    """Lets a sample write `{day[-2]}` for the day before yesterday."""

    def __init__(self, today: date) -> None:
        self._today = today

    def __getitem__(self, offset: int | str) -> date:
        return self._today + timedelta(days=int(offset))


def demonstrate(language: Language, now: datetime) -> Iterator[Step]:
    sample = tomllib.loads((SAMPLES / f"{language}.toml").read_text(encoding="utf-8"))
    captions, days = sample["captions"], _Days(now.date())
    with tempfile.TemporaryDirectory(prefix="morrow-demo-", ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        workspace = folder / "workspace"
        for path, text in sample["notes"].items():
            replace_file(workspace / path.format(day=days), text.format(day=days).encode())
        yield Step(captions["notes"], (workspace / "MEMORY.md").read_text(encoding="utf-8"))
        with _daemon(folder, language, now) as wait_for:
            digest = wait_for(workspace / DIGEST_NAME, "")
            yield Step(captions["digest"], digest)
            yield Step(captions["notification"], wait_for(folder / "morning", ""))
            path, text = (sample["edit"][part].format(day=days) for part in ("path", "text"))
            yield Step(captions["edit"].format(path=path), text)
            replace_file(workspace / path, text.encode())
            saved = time.monotonic()
            digest = wait_for(workspace / DIGEST_NAME, digest)
            yield Step(captions["followed"].format(seconds=time.monotonic() - saved), digest)
    yield Step(captions["end"], sample["next"])


@contextmanager
def _daemon(folder: Path, language: Language, now: datetime) -> Iterator[Callable[[Path, str], str]]:
    """Run a daemon with settings and state of its own, and yield a function that waits for a file to change."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("MORROW_")}
    environment |= {f"XDG_{kind.upper()}_HOME": str(folder / kind) for kind in ("config", "state", "cache")}
    environment |= {
        "MORROW_LANGUAGE": language,
        "MORROW_SCHEDULE__QUIET": "",
        "MORROW_NOTIFY__DESKTOP": "false",
        "MORROW_NOTIFY__COMMAND": json.dumps(
            [sys.executable, "-c", _KEEP_MESSAGE, f"{folder}/{{job}}", "{title}", "{body}"]
        ),
    }
    command = morrow_command("-w", str(folder / "workspace"), "--now", now.replace(tzinfo=None).isoformat(), "run")
    log = folder / "log"

    def wait_for(path: Path, old: str) -> str:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while process.poll() is None and time.monotonic() < deadline:
            if path.exists() and (text := path.read_text(encoding="utf-8")) not in ("", old):
                return text
            time.sleep(0.05)
        said = last_line(log.read_text(encoding="utf-8", errors="replace"))
        raise MorrowError(
            tr("The demo's daemon did not write {name}. It last logged: {said}", name=path.name, said=said)
        )

    with log.open("wb") as errors, subprocess.Popen(command, env=environment, stderr=errors) as process:
        try:
            yield wait_for
        finally:
            process.terminate()
