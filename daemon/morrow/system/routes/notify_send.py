"""The Linux desktop, through libnotify's notify-send.

With buttons, notify-send prints the notification's id, waits, and prints the name of the button that was pressed.
It leaves the buttons out by itself where the desktop has none. A message counts as taken once its id is printed.
"""

import atexit
import html
import os
import pty
import select
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Sequence

from morrow.system.programs import last_line, run_program
from morrow.system.routes.route import Message, RouteError
from morrow.translation import tr

MAX_WAITING = 8
WAITING_SECONDS = 4 * 3600

_waiting: list["_Shown"] = []  # oldest first
_waiting_lock = threading.Lock()


class NotifySendRoute:
    name = "desktop"
    expendable = True

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    @property
    def remedy(self) -> str:
        return tr(
            "On a desktop, install notify-send (libnotify-bin). "
            "On a server, set `notify.command`, and `notify.desktop = false`."
        )

    def check(self) -> None:
        if not shutil.which("notify-send"):
            raise RouteError(tr("{program} is not installed", program="notify-send"))
        places = ("DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR", "DISPLAY")
        if not any(os.environ.get(name) for name in places):
            raise RouteError(tr("there is no desktop session"))

    def send(self, message: Message) -> None:
        self.check()
        # notify-send reads backslash escapes in the body, and the desktop reads markup.
        words = ["--", message.title, html.escape(message.body, quote=False).replace("\\", "\\\\")]
        command = ["notify-send", "--app-name=morrow"]
        if "--print-id" in run_program(["notify-send", "--help"], self._seconds, _environment()).output:
            buttons = [f"--action=button{number}={label}" for number, label in enumerate(message.buttons)]
            self._show([*command, "--print-id", *buttons, *words], list(message.buttons.values()))
        else:  # before 0.7.10 there are neither ids nor buttons
            finished = run_program([*command, *words], self._seconds, _environment())
            if finished.status:
                raise RouteError(f"notify-send exited with status {finished.status}", finished.complaint)

    def _show(self, command: Sequence[str], handlers: Sequence[Callable[[], object]]) -> None:
        shown = _Shown(command)
        said = ""
        deadline = time.monotonic() + self._seconds
        while (line := shown.read_line(deadline)) is not None and not line.isdecimal():
            said += f"{line}\n"
        if not line or not int(line):
            shown.end()
            raise RouteError("the desktop did not take the notification", last_line(said) or "it gave no answer")
        with _waiting_lock:
            _waiting.append(shown)
            for oldest in _waiting[:-MAX_WAITING]:
                oldest.withdraw()
        threading.Thread(target=_await_press, args=(shown, handlers), daemon=True).start()


def _environment() -> dict[str, str]:
    """Return an environment with a locale. A service often has none, and notify-send then refuses all but ASCII."""
    return {**os.environ, "LC_ALL": "C.UTF-8"}


class _Shown:
    """One notify-send. It writes to a terminal, because into a pipe it would hold the id back until it ends."""

    def __init__(self, command: Sequence[str]) -> None:
        reading, writing = pty.openpty()
        self._output = os.fdopen(reading, "rb", buffering=0)
        try:
            self._process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=writing, stderr=writing, env=_environment()
            )
        finally:
            os.close(writing)

    def read_line(self, deadline: float) -> str | None:
        """Return its next line, or None once it has ended or the time is up."""
        line = b""
        while not line.endswith(b"\n"):
            if not select.select([self._output], [], [], max(0, deadline - time.monotonic()))[0]:
                return None
            try:
                byte = self._output.read(1)
            except OSError:  # how Linux reports the end of a terminal
                return None
            if not byte:
                return None
            line += byte
        return line.decode(errors="replace").strip()

    def withdraw(self) -> None:
        """Have it take its notification off the screen, so that no dead buttons stay behind."""
        self._process.send_signal(signal.SIGINT)

    def end(self) -> None:
        self.withdraw()
        try:
            self._process.wait(1)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._output.close()


def _await_press(shown: _Shown, handlers: Sequence[Callable[[], object]]) -> None:
    by_name = {f"button{number}": handler for number, handler in enumerate(handlers)}
    deadline = time.monotonic() + WAITING_SECONDS
    while (line := shown.read_line(deadline)) is not None and line not in by_name:
        pass
    shown.end()
    with _waiting_lock:
        _waiting.remove(shown)
    if line:
        by_name[line]()


@atexit.register
def _withdraw_all() -> None:
    with _waiting_lock:
        for shown in _waiting:
            shown.withdraw()
