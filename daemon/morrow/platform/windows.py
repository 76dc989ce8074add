"""Windows. `posix.py` says what each function is for."""

from __future__ import annotations

import io
import os
import re
import signal
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    import subprocess
    from collections.abc import Callable, Mapping, Sequence
    from typing import IO

assert sys.platform == "win32"

STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGBREAK)

_READ_AND_WRITE, _SHARE_READ_AND_DELETE, _OPEN_EXISTING, _SHARING_VIOLATION = 0xC0000000, 0x1 | 0x4, 3, 32
_RENAME_SECONDS = 2
_LOG_BYTES = 5_000_000
_UNHURRIED = "FINISHING_FOR_MORROW"
_NPM_SCRIPT = re.compile(r'"%~?dp0%?\\([^"%]+)"\s+%\*')  # where the launcher that npm writes names its script
_PLAIN_WORD = re.compile(r"[\w.:\\/=@+-]*", re.ASCII)


def user_language() -> str:
    import ctypes
    import locale

    return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")


def user_folder(kind: Literal["config", "state", "cache"]) -> Path:
    """Return a folder in the local application data, which only its user may read, unless `XDG_*_HOME` names one."""
    if chosen := os.environ.get(f"XDG_{kind.upper()}_HOME"):
        return Path(chosen) / "morrow"
    folder = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local") / "morrow"
    return folder if kind == "config" else folder / kind


def true_path(folder: Path) -> Path:
    """Return the folder as it is, since resolving it has given it the disk's spelling."""
    return folder


def open_exclusively(path: Path) -> tuple[int, bool] | None:
    """Open a file so that others can only read it. Their writes fail meanwhile, so it must be held only briefly."""
    import msvcrt

    handle = _create_file(path)
    return None if handle is None else (msvcrt.open_osfhandle(handle, os.O_RDWR | os.O_NOINHERIT), True)


def _create_file(path: Path) -> int | None:
    import ctypes
    from ctypes import wintypes

    create = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
    word, pointer = wintypes.DWORD, wintypes.HANDLE
    create.argtypes, create.restype = [wintypes.LPCWSTR, word, word, pointer, word, word, pointer], pointer
    handle: int = create(str(path), _READ_AND_WRITE, _SHARE_READ_AND_DELETE, None, _OPEN_EXISTING, 0, None)
    if handle != pointer(-1).value:
        return handle
    if (code := ctypes.get_last_error()) == _SHARING_VIOLATION:
        return None
    raise OSError(None, ctypes.FormatError(code).strip().rstrip("."), str(path), code)


def is_awaited(descriptor: int) -> bool:
    """Return False, since a program that wants a held file is refused and does not wait."""
    return False


def reserve(descriptor: int, size: int, more: int) -> None:
    os.ftruncate(descriptor, size + more)


def rename_over(source: Path, target: Path) -> None:
    """Keep trying for a moment, since it fails while a reader or a virus scanner has either file open."""
    deadline = time.monotonic() + _RENAME_SECONDS
    while True:
        try:
            source.replace(target)
        except PermissionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.02)
        else:
            return


def start_program(
    arguments: Sequence[str], environment: Mapping[str, str] | None, streams: Sequence[IO[bytes]]
) -> subprocess.Popen[bytes]:
    import subprocess

    stdin, stdout, stderr = streams
    command = _without_cmd(arguments, (environment or os.environ).get("PATH", ""))
    flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(command, stdin=stdin, stdout=stdout, stderr=stderr, env=environment, creationflags=flags)


def _without_cmd(arguments: Sequence[str], folders: str) -> list[str]:
    """Return the command in a form whose words cmd.exe never reads, since it would run what a note puts in them.

    Windows hands every batch file to cmd.exe. So the script behind a launcher of npm's is started directly, and any
    other batch file gets only plain words.
    """
    program, words = _find(arguments[0], folders), arguments[1:]
    if program.suffix.lower() not in (".cmd", ".bat"):
        return [str(program), *words]
    if named := _NPM_SCRIPT.search(program.read_text(encoding="utf-8", errors="replace")):
        script = program.parent / named[1]
        if script.suffix.lower() == ".exe":
            return [str(script), *words]
        return [str(_find("node.exe", os.pathsep.join([str(program.parent), folders]))), str(script), *words]
    if not all(map(_PLAIN_WORD.fullmatch, words)):
        raise ValueError("it is a batch file, and cmd.exe would run what its arguments hold. Name the program in it")
    return [str(program), *words]


def _find(name: str, folders: str) -> Path:
    """Look for a program on the PATH. Windows itself would first try the current folder, which may hold anything."""
    places = [Path(name)] if Path(name).name != name else [Path(it, name) for it in folders.split(os.pathsep) if it]
    suffixes = (".exe", ".com", ".cmd", ".bat")
    for place in places:
        for file in [place] if place.suffix.lower() in suffixes else [Path(f"{place}{end}") for end in suffixes]:
            if file.is_file():
                return file
    raise FileNotFoundError(2, "No such file or directory", name)


def kill_program(process: subprocess.Popen[bytes]) -> None:
    import subprocess

    taskkill = Path(os.environ.get("SYSTEMROOT", r"C:\Windows"), "System32", "taskkill.exe")
    command, flags = [str(taskkill), "/F", "/T", "/PID", str(process.pid)], subprocess.CREATE_NO_WINDOW
    subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, creationflags=flags, check=False)
    process.kill()


def run_in_time(work: Callable[[], str], seconds: float, given: str) -> str | None:
    """Run the work in a thread. If it is late, the same command starts again, detached and without a limit."""
    import subprocess
    import tempfile
    import threading
    from contextlib import suppress

    results: list[str] = []

    def attempt() -> None:
        with suppress(Exception):
            results.append(work())

    thread = threading.Thread(target=attempt, daemon=True)
    thread.start()
    thread.join(None if _UNHURRIED in os.environ else seconds)
    if thread.is_alive():
        with tempfile.TemporaryFile() as stdin:  # a pipe would fill, and hold this process until the other reads it
            stdin.write(given.encode())
            stdin.seek(0)
            subprocess.Popen(
                [sys.executable, "-P", "-m", "morrow", *sys.argv[1:]],
                stdin=stdin,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={**os.environ, _UNHURRIED: "1"},
                creationflags=subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW,
            )
    return results[0] if results else None


def prepare_streams() -> None:
    """Make pipes UTF-8, which by default they are not. Under pythonw, which has no streams, errors go to a file."""
    if sys.stderr is None:
        log = user_folder("state") / "morrow.log"
        log.parent.mkdir(parents=True, exist_ok=True)
        is_full = log.exists() and log.stat().st_size > _LOG_BYTES
        sys.stderr = log.open("w" if is_full else "a", encoding="utf-8", errors="backslashreplace", buffering=1)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors, newline=None if stream is sys.stdin else "\n")


def trim_memory() -> None:
    """Do nothing, since Windows takes freed memory back by itself."""
