"""Keeps the daemon small and cool, however large the workspace is and however often a long note is saved."""

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from morrow.platform import trim_memory
from morrow.system.managers.manager import morrow_command
from morrow.system.programs import ProgramError, run_program

FIRST_READING_SECONDS = 300
CPU_SHARE = 0.05
_BURST_SECONDS = 1.5  # of processor time, which passes may use at once
_LONGEST_REST_SECONDS = 300


class CpuAllowance:
    """Spaces out the passes over one workspace, so that in the long run they take only a share of one core."""

    def __init__(
        self, clock: Callable[[], float] = time.monotonic, cpu: Callable[[], float] = time.thread_time
    ) -> None:
        self._clock, self._cpu = clock, cpu
        self._paid_off = clock()  # when the share will have covered all that was spent

    @contextmanager
    def spending(self, *, is_free: bool = False) -> Iterator[None]:
        """Count the processor time that this thread uses in the block."""
        began = self._cpu()
        yield
        if not is_free:
            self._paid_off = max(self._paid_off, self._clock()) + (self._cpu() - began) / CPU_SHARE

    def rest(self) -> float:
        """Return the seconds to wait before looking for changes again."""
        return min(max(0, self._paid_off - self._clock() - _BURST_SECONDS / CPU_SHARE), _LONGEST_REST_SECONDS)


def read_elsewhere(root: Path, config: Path | None) -> None:
    """Let a short-lived process do the first reading. If it fails, the daemon's own scan says why.

    A new workspace or an upgrade has every note read, which takes much memory, and Python gives little of it back.
    """
    options = ["--config", str(config)] if config else []
    with suppress(ProgramError, OSError):
        run_program(morrow_command("-w", str(root), *options, "agenda", "--json"), FIRST_READING_SECONDS)


def release_memory() -> None:
    """Give back what a scan has used."""
    gc.collect()
    trim_memory()
