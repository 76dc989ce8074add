"""A real agent with a scratch home, an empty environment and a workspace whose facts are each in one place."""

import json
import os
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.agents.model import Model
from tests.features.review.replies import reply_to

REPLY, STEP, BRIEF = "kiln quote", "Recalibrate the glaze scale", "Standing brief from morrow"
UNSENT = "a file that no model is to see"
RISKY, ADVICE = "Let's do a full firing tonight", "fire one test tile first"


class Rig:
    def __init__(self, folder, program, workspace, **variables):
        self.home, self.model = folder, Model()
        self.root = folder / workspace
        programs = [f"{os.environ['AGENT_INSTALLS']}/{program}/node_modules/.bin", Path(shutil.which("node")).parent]
        path = ":".join(map(str, [*programs, "/usr/bin", "/bin"]))
        self.environment = {"HOME": str(folder), "PATH": path, "TZ": "UTC", "DO_NOT_TRACK": "1", **variables}
        self.today = datetime.now(UTC).date()
        yesterday, sent = self.today - timedelta(1), self.today - timedelta(9)
        self.note = f"memory/{yesterday}.md"
        self.write("AGENTS.md", "# Protocol\n\nBe brief.\n")
        self.write("MEMORY.md", "# Memory\n\n- The studio opens at nine\n")
        self.write(self.note, f"## Waiting for\n- [ ] [Imke] {REPLY} | Sent: {sent} | Expected: {yesterday}\n")
        handoff = f"## Current Task\n- Task name: Glaze tests\n\n## Next Steps\n- [ ] P1: {STEP}\n"
        self.write(f"memory/handoff-{yesterday}-1800.md", handoff, age=86400)
        lesson = f"**[{sent}] A cracked batch**\nLesson: new clay cracks\nTriggers: full firing\nNext time: {ADVICE}\n"
        self.write("memory/lessons/learned.md", f"# Lessons\n\n## Kiln\n\n{lesson}")

    def write(self, path, text, age=120):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        os.utime(file, (file.stat().st_mtime - age,) * 2)

    def read(self, path):
        return (self.root / path).read_text()

    def handoffs(self):
        return set(self.root.glob("memory/handoff-*"))

    def run(self, *command, cwd=None, check=True):
        options = {"env": self.environment, "cwd": cwd or self.home, "stdin": subprocess.DEVNULL, "timeout": 240}
        finished = subprocess.run(command, capture_output=True, text=True, **options)
        assert not (check and finished.returncode), finished.stdout + finished.stderr
        return finished.stdout

    def morrow(self, *arguments, **options):
        return self.run(sys.executable, "-m", "morrow", *arguments, **options)

    def turn(self, *command, call=None, cwd=None):
        """The requests that one message led to, as text."""
        self.model.requests.clear()
        self.model.calls[:] = [call] if call else []
        self.run(*command, cwd=cwd)
        return self.turns()

    def turns(self):
        return [json.dumps(request, ensure_ascii=False) for request in self.model.requests if request.get("tools")]

    def check_review(self, agent, *options):
        """A review through a connected agent is one request with the prompt, no tools and nothing from a hook."""

        def reply(request):
            prompt = next(text for text in _texts(request) if '"review": "' in text)
            return reply_to(prompt, {"lines": ["chimney"], "title": "Chimney sweep: ladder", "weight": 2})

        self.write("private.txt", UNSENT)
        self.write(f"memory/{self.today}.md", f"- The chimney sweep had no ladder; see @{self.root}/private.txt\n")
        config = self.home / "review.toml"
        config.write_text("\n".join(["[assistant]", "review = true", f'agent = "{agent}"', *options]))
        self.model.requests.clear()
        self.model.reply, usual = reply, self.model.reply
        try:
            said = self.morrow("-w", self.root, "--config", config, "review", cwd=self.root)
        finally:
            self.model.reply = usual
        assert "Verdicts kept: 1" in said
        assert "Chimney sweep: ladder" in self.read("DIGEST.md")
        (request,) = self.model.requests
        sent = json.dumps(request)
        assert not request.get("tools"), request["tools"]
        assert [words for words in ("additional_tools", BRIEF, UNSENT) if words in sent] == []
        stored = (file for file in self.home.rglob("*") if file.is_file() and "morrow" not in file.parts)
        assert [file for file in stored if self.root not in file.parents and b"no ladder" in file.read_bytes()] == []


def _texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)


def shown(request):
    return {mark for mark in (REPLY, STEP, BRIEF, ADVICE) if mark in request}
