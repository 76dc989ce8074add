"""Structured logs on stderr, one JSON object a line. They hold names of jobs, routes and files, never note text."""

import logging
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from morrow.errors import MorrowError


@contextmanager
def _without_rich() -> Iterator[None]:
    """Hide rich from structlog, which would load it for unwanted tracebacks at a tenth of the daemon's memory."""
    hidden = sys.modules.setdefault("rich", None) is None  # type: ignore[arg-type]
    try:
        yield
    finally:
        if hidden:
            del sys.modules["rich"]


with _without_rich():
    import structlog

log = structlog.get_logger()


def configure_logs() -> None:
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.JSONRenderer(ensure_ascii=False),
        ],
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
    )
    # Libraries would log a job's arguments and an exception's message.
    logging.disable()
    logging.captureWarnings(True)  # tzlocal warns when the system's zone changes under a running process
    threading.excepthook = lambda crash: log.error("thread_failed", **describe_error(crash.exc_value))


def describe_error(error: BaseException | None) -> dict[str, object]:
    """Return an error's fields for the log. An unforeseen one may quote a note, so it gives only type and place."""
    if isinstance(error, MorrowError):
        return {"error": str(error)}
    if isinstance(error, OSError) and error.strerror:
        return {"error": error.strerror, "file": str(error.filename)}
    frames = traceback.walk_tb(error.__traceback__ if error else None)
    places = [f"{Path(frame.f_code.co_filename).name}:{line} {frame.f_code.co_name}" for frame, line in frames]
    return {"error": type(error).__name__, "traceback": places[-20:]}


class Failures:
    """Keeps the daemon up through an error, and logs it once however long it lasts."""

    def __init__(self, event: str, **fields: object) -> None:
        self._event = event
        self._fields = fields
        self._last: dict[str, object] | None = None

    @contextmanager
    def survived(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # noqa: BLE001 - it is tried again at the next tick
            if (described := describe_error(error)) != self._last:
                log.error(f"{self._event}_failed", **self._fields, **described)
            self._last = described
        else:
            if self._last:
                log.info(f"{self._event}_recovered", **self._fields)
            self._last = None
