"""Other programs: never through a shell, never without a time limit."""

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from morrow.errors import MorrowError

MAX_OUTPUT_BYTES = 5_000_000  # git may print a whole note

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


def run_program(
    arguments: Sequence[str], seconds: float, environment: Mapping[str, str] | None = None, *, given: str = ""
) -> Finished:
    """`given` is its standard input."""
    # Files, not pipes: a child that the program leaves behind would keep a pipe open.
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        stdin.write(given.encode())
        stdin.seek(0)
        try:
            process = subprocess.Popen(
                arguments,
                stdin=stdin,
                stdout=output,
                stderr=errors,
                env=environment,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise ProgramError(f"{arguments[0]} cannot be started: {cause}") from None
        _running.add(process)
        try:
            status = process.wait(seconds)
        except subprocess.TimeoutExpired:
            raise ProgramError(f"{arguments[0]} did not finish within {seconds:g} s") from None
        finally:
            _kill(process)
            _running.remove(process)
        output.seek(0)
        errors.seek(0)
        return Finished(status, *(file.read(MAX_OUTPUT_BYTES).decode(errors="replace") for file in (output, errors)))


def end_programs(grace_seconds: float) -> None:
    """For a shutdown: let those that other threads are running finish, but not for long."""
    deadline = time.monotonic() + grace_seconds
    while _running and time.monotonic() < deadline:
        time.sleep(0.05)
    for process in list(_running):
        _kill(process)


def _kill(process: subprocess.Popen[bytes]) -> None:
    """With its children, if it is still running."""
    if process.poll() is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
