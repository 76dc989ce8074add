"""Keeps the daemon small. Reading a whole workspace takes far more memory than idling, and Python gives little back."""

import gc
from contextlib import suppress
from pathlib import Path

from morrow.platform import trim_memory
from morrow.store.folders import state_folder
from morrow.store.state import State
from morrow.system.managers.manager import morrow_command
from morrow.system.programs import ProgramError, run_program

FIRST_READING_SECONDS = 300


def read_first_elsewhere(root: Path, config: Path | None) -> None:
    """Let a short-lived process read a workspace that is new to morrow. If it fails, the daemon's scan says why."""
    if root.is_dir() and not State(state_folder(root)).path.exists():
        options = ["--config", str(config)] if config else []
        with suppress(ProgramError):
            run_program(morrow_command("-w", str(root), *options, "agenda", "--json"), FIRST_READING_SECONDS)


def release_memory() -> None:
    """Give back what a scan has used."""
    gc.collect()
    trim_memory()
