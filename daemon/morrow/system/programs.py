"""The one way to run another program: never through a shell, and never without a time limit."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from morrow.errors import MorrowError
from morrow.platform import kill_program, start_program
from morrow.translation import tr

MAX_OUTPUT_BYTES = 10_000_000
_NODE_FOLDERS = (".nvm/versions/node/*/bin", ".local/share/fnm/node-versions/*/installation/bin")

_running: set[subprocess.Popen[bytes]] = set()


class ProgramError(MorrowError):
    """The program could not be started, or did not end in time."""


class Finished(NamedTuple):
    status: int
    output: str
    errors: str

    @property
    def complaint(self) -> str:
        return last_line(self.errors or self.output)


def last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2].strip()


def find_program(name: str, path: str | None = None) -> Path | None:
    """Return a program on the PATH, else the newest that nvm or fnm has, since a Node upgrade moves its programs."""
    if found := shutil.which(name, path=path):
        return Path(found)
    folders = [folder for pattern in _NODE_FOLDERS for folder in Path.home().glob(pattern)]
    moved = [folder / name for folder in folders if Path(name).name == name and (folder / name).is_file()]
    return max(moved, key=lambda file: file.lstat().st_mtime, default=None)


def _finding(name: str, environment: Mapping[str, str]) -> Mapping[str, str]:
    """Return the environment, with the folder of a program that has moved, and of its Node, first on the PATH."""
    path = environment.get("PATH", os.defpath)
    if shutil.which(name, path=path) or not (moved := find_program(name, path)):
        return environment
    return {**environment, "PATH": os.pathsep.join([str(moved.parent), path])}


def run_program(
    arguments: Sequence[str], seconds: float, environment: Mapping[str, str] | None = None, *, given: str = ""
) -> Finished:
    """Run a program to its end, with `given` as its standard input. Raises ProgramError."""
    # Files, not pipes: a child that the program leaves behind would keep a pipe open.
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        stdin.write(given.encode())
        stdin.seek(0)
        try:
            variables = _finding(arguments[0], os.environ if environment is None else environment)
            process = start_program(arguments, variables, (stdin, output, errors))
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise ProgramError(tr("{program} cannot be started: {cause}", program=arguments[0], cause=cause)) from None
        _running.add(process)
        try:
            status = process.wait(seconds)
        except subprocess.TimeoutExpired:
            raise ProgramError(
                tr("{program} did not finish within {seconds:g} s", program=arguments[0], seconds=seconds)
            ) from None
        finally:
            _kill(process)
            _running.remove(process)
        output.seek(0)
        errors.seek(0)
        return Finished(status, *(file.read(MAX_OUTPUT_BYTES).decode(errors="replace") for file in (output, errors)))


def end_programs(grace_seconds: float) -> None:
    """Give the programs that other threads are running a moment to finish, and then end them."""
    deadline = time.monotonic() + grace_seconds
    while _running and time.monotonic() < deadline:
        time.sleep(0.05)
    for process in list(_running):
        _kill(process)


def _kill(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is None:
        kill_program(process)
        process.wait()
