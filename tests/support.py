"""A real workspace in a scratch folder, and the ways to run morrow on it."""

import json
import os
import shutil
import time
from datetime import UTC, datetime
from pathlib import Path

from click.testing import CliRunner

from morrow.cli import main
from morrow.config_path import default_config_path
from morrow.features.opening import open_context
from morrow.settings import load_settings

CASES = Path(__file__).parent / "cases"


class FakeClock:
    """A clock that a test sets, and that morrow takes for the real one."""

    pinned = False

    def __init__(self, moment):
        self.moment = moment

    def now(self):
        return self.moment


class Home:
    def __init__(self, folder):
        self.root = folder / "workspace"
        self.root.mkdir()
        self.now = "2026-03-10T09:00"  # a Tuesday

    def example(self, language):
        """Fill the workspace with an example, go to its day, and return its right answers."""
        shutil.copytree(CASES / "workspaces" / language, self.root, dirs_exist_ok=True, copy_function=shutil.copyfile)
        for path in self.root.rglob("*.md"):
            self._age(path)
        answers = json.loads((CASES / "workspaces" / f"{language}.json").read_text())
        self.now = answers["now"]
        return answers

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        self._age(file)
        return file

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def replace(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new, 1))

    def files(self):
        """The bytes of everything but the digest."""
        found = (path for path in self.root.rglob("*") if path.is_file() and path.name != "DIGEST.md")
        return {str(path.relative_to(self.root)): path.read_bytes() for path in found}

    def configure(self, text):
        default_config_path().parent.mkdir(parents=True, exist_ok=True)
        default_config_path().write_text(text)

    def run(self, *arguments, status=0, input=None):
        arguments = ["-w", str(self.root), "--now", self.now, *arguments]
        result = CliRunner().invoke(main, arguments, input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.stdout if status == 0 else result.stderr

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json"))

    def items(self, *options):
        return self.json("agenda", *options)["items"]

    def item(self, fragment):
        (found,) = (item for item in self.items("--all") if fragment in item["text"])
        return found

    def problems(self):
        return self.json("agenda")["problems"]

    def context(self, clock=None):
        clock = clock or FakeClock(datetime.fromisoformat(self.now).replace(tzinfo=UTC))
        return open_context(self.root, load_settings(), clock)

    @staticmethod
    def _age(file):
        """A file saved this instant might be half-written, and morrow would wait for it."""
        os.utime(file, (time.time() - 120,) * 2)
