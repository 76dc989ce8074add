"""Work that an agent must never have to wait for."""

import os
import select
import signal
import time
from collections.abc import Callable

WAIT_SECONDS = 1.8  # with start-up, an answer within 2 s
_LIFE_SECONDS = 300


def in_time(work: Callable[[], str]) -> str | None:
    """None if it fails or is late. Late work goes on by itself, so that a long first scan is not begun every time."""
    reading, writing = os.pipe()
    if os.fork() == 0:
        try:
            os.close(reading)
            _detach()
            with os.fdopen(writing, "wb") as pipe:
                pipe.write(work().encode() + b"\0")
        finally:
            os._exit(0)
    os.close(writing)
    deadline, received = time.monotonic() + WAIT_SECONDS, b""
    with os.fdopen(reading, "rb", buffering=0) as answer:
        while select.select([answer], [], [], max(0, deadline - time.monotonic()))[0] and (chunk := answer.read(65536)):
            received += chunk
    return received[:-1].decode() if received.endswith(b"\0") else None


def _detach() -> None:
    """An agent waits for every process that holds the hook's output."""
    os.setsid()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    signal.alarm(_LIFE_SECONDS)
