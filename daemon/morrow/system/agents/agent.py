"""What the agents have in common, and the receipt by which a connection is taken back byte for byte."""

import hashlib
import json
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from morrow.files import contents, replace_file
from morrow.platform import IS_WINDOWS
from morrow.system.agents import receipts_folder
from morrow.system.agents.files import Table, read_json
from morrow.system.programs import ProgramError, find_program, run_program
from morrow.translation import tr
from morrow.wording import shorten

SERVER = "morrow"
TIME_LIMIT_SECONDS = 180
ASKING = "ASKED_BY_MORROW"  # this variable is set for a model's program, and morrow's hooks then do nothing


class Link(NamedTuple):
    """How an agent reaches morrow, and whose notes it gets."""

    command: Sequence[str]  # starts morrow; options and a command follow
    workspaces: Sequence[Path]  # the first is the main one
    named: bool  # the owner gave it with -w
    folders: Sequence[Path] = ()  # where else a coding agent is shown the main workspace
    on_windows: bool = IS_WINDOWS

    def server(self, *, pinned: bool) -> list[str]:
        """Return the command that starts the tool server. A pinned one serves only the main workspace."""
        return [*self.command, *(["-w", str(self.workspaces[0])] if pinned else []), "mcp"]


class Step(NamedTuple):
    """One change to an agent's settings."""

    description: str
    run: Callable[[], object]


class Status(NamedTuple):
    """Which parts of a connection are in place."""

    hooks: bool
    tools: bool


class Agent(ABC):
    """A program that can be given morrow's hooks and tools, and whose model morrow can ask."""

    name: str
    program: str
    folder: Path  # where it keeps its settings
    files: Sequence[Path]  # those of the owner's that connecting changes
    first_boot: str  # what makes it boot through morrow

    @abstractmethod
    def status(self) -> Status:
        """Return what is connected, as its files tell. No program is run."""

    @abstractmethod
    def steps(self, link: Link | None) -> list[Step]:
        """Return the steps that would connect it by this link, or with None disconnect it. Nothing is changed yet."""

    @abstractmethod
    def advice(self, link: Link) -> list[str]:
        """Return what the owner should know once it is connected."""

    @abstractmethod
    def ask(self, prompt: str, model: str, seconds: float) -> str:
        """Return its model's reply, from a call with no tools, hooks or memory. An empty `model` is its default."""

    def workspaces(self, link: Link) -> Sequence[Path]:
        """Return the workspaces that it boots from."""
        return link.workspaces

    def has_program(self) -> bool:
        return find_program(self.program) is not None

    def is_present(self) -> bool:
        return self.folder.is_dir() or self.has_program()

    def run(
        self,
        *arguments: str,
        variables: Mapping[str, str] | None = None,
        given: str = "",
        seconds: float = TIME_LIMIT_SECONDS,
    ) -> str:
        """Run its program, with further `variables` and with `given` on stdin, and return what it prints."""
        environment = {**os.environ, ASKING: "1", **(variables or {})}
        finished = run_program([self.program, *arguments], seconds, environment, given=given)
        if finished.status:
            called, complaint = " ".join([self.program, *arguments[:2]]), shorten(finished.complaint, 300).rstrip(".")
            raise ProgramError(
                tr("`{called}` failed: {complaint}. Mend that, then try again.", called=called, complaint=complaint)
            )
        return finished.output


class Receipt:
    """The owner's files as they were before an agent was connected, and the command that it was given."""

    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        place = hashlib.sha256(os.fsencode(agent.folder)).hexdigest()[:10]
        self._path = receipts_folder() / f"{agent.name}-{place}.json"

    def command(self) -> list[str]:
        """Return the command by which the agent starts morrow, or an empty one if it is not connected."""
        return list(read_json(self._path).get("command", []))

    @contextmanager
    def connecting(self, link: Link) -> Iterator[None]:
        originals = self._originals() if any(self._agent.status()) else self._files()
        try:
            yield
        finally:
            if any(self._agent.status()):
                receipt = {"command": link.command, "originals": originals, "connected": self._checksums()}
                replace_file(self._path, json.dumps(receipt).encode())

    @contextmanager
    def removing(self) -> Iterator[None]:
        originals = self._originals()
        yield
        for path in self._agent.files:
            if str(path) in originals:
                original = originals[str(path)]
                replace_file(path, None if original is None else bytes.fromhex(original))
        self._path.unlink(missing_ok=True)

    def _files(self) -> Table:
        return {str(path): None if (data := contents(path)) is None else data.hex() for path in self._agent.files}

    def _checksums(self) -> Table:
        return {path: hashlib.sha256(str(data).encode()).hexdigest() for path, data in self._files().items()}

    def _originals(self) -> Table:
        """Return the original bytes of the files that nobody has changed since they were connected."""
        receipt, now = read_json(self._path), self._checksums()
        kept = receipt.get("originals", {})
        return {path: kept[path] for path in now if path in kept and receipt["connected"][path] == now[path]}
