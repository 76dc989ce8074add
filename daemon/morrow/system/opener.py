"""Shows a file in the owner's own program for it."""

import os
from pathlib import Path

import click

from morrow.system.programs import ProgramError, run_program
from morrow.translation import tr

_SECONDS = 30


def open_on_desktop(path: Path) -> None:
    """Open a file in the program that the desktop has for it. Raises ProgramError."""
    if "NOTIFY_SOCKET" in os.environ:
        # A browser needs the namespaces that the unit's hardening denies, and must outlive the daemon.
        apart = ["systemd-run", "--user", "--quiet", "--collect", "--property=KillMode=process"]
        literal = str(path).replace("$", "$$")  # systemd expands variables in a command
        status = run_program([*apart, "xdg-open", literal], _SECONDS).status
    else:
        status = click.launch(str(path))
    if status:
        raise ProgramError(tr("{path} could not be opened. Open it in a browser yourself.", path=path))
