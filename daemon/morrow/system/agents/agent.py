"""What the agents have in common."""

import shutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from morrow.system.programs import ProgramError, run_program

SERVER = "morrow"
TIME_LIMIT_SECONDS = 180


class Link(NamedTuple):
    """How an agent reaches morrow, and whose notes it gets."""

    command: Sequence[str]  # starts morrow; options and a command follow
    workspaces: Sequence[Path]  # the first is the main one
    named: bool  # the owner gave it with -w
    folders: Sequence[Path] = ()  # where else a coding agent is shown the main workspace

    def server(self, *, pinned: bool) -> list[str]:
        return [*self.command, *(["-w", str(self.workspaces[0])] if pinned else []), "mcp"]


class Step(NamedTuple):
    description: str
    run: Callable[[], object]


class Status(NamedTuple):
    hooks: bool
    tools: bool


class Agent(ABC):
    name: str
    program: str
    folder: Path  # where it keeps its settings
    files: Sequence[Path]  # those of the owner's that connecting changes
    first_boot: str  # what makes it boot through morrow

    @abstractmethod
    def status(self) -> Status:
        """Read from its files, with no program run."""

    @abstractmethod
    def steps(self, link: Link | None) -> list[Step]:
        """What is left to do to be connected so, or with None not at all. Nothing is changed yet."""

    @abstractmethod
    def advice(self, link: Link) -> list[str]:
        """What the owner should know once it is connected."""

    def workspaces(self, link: Link) -> Sequence[Path]:
        """Those that it boots from."""
        return link.workspaces

    def has_program(self) -> bool:
        return shutil.which(self.program) is not None

    def is_present(self) -> bool:
        return self.folder.is_dir() or self.has_program()

    def run(self, *arguments: str, environment: Mapping[str, str] | None = None) -> None:
        finished = run_program([self.program, *arguments], TIME_LIMIT_SECONDS, environment)
        if finished.status:
            called = " ".join([self.program, *arguments[:2]])
            raise ProgramError(f"`{called}` failed: {finished.complaint.rstrip('.')}. Mend that, then try again.")
