"""The real daemon under constant edits and commands. Linux only. python -m tests.benchmarks.soak [MINUTES]"""

import json
import os
import subprocess
import sys
import tempfile
import time
from datetime import timedelta
from itertools import count
from pathlib import Path

from tests.benchmarks.speed import MORROW
from tests.benchmarks.workspaces import LAST_DAY, generate

COMMANDS = [["track", "todo", "Sweep the yard", "--due", "today"], ["done", "Sweep the yard"], ["undo"], ["undo"]]


def gauges(pid):
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    handles = len(list(Path(f"/proc/{pid}/fd").iterdir()))
    return f"{int(status['VmRSS'].split()[0]) / 1024:.1f} MB, {int(status['Threads'])} threads, {handles} handles"


def edit(root, number):
    """Appends, and saves by renaming. The notes stay the same size, so any growth is the daemon's own."""
    note = root / f"memory/{LAST_DAY - timedelta(number % 5)}.md"
    if number % 10 < 5:
        with note.open("a") as file:
            file.write(f"- [ ] Paint shelf {number} by {LAST_DAY}\n")
    else:
        draft = note.with_suffix(".tmp")
        draft.write_text("".join(line for line in note.read_text().splitlines(True) if "Paint shelf" not in line))
        draft.replace(note)


def main(minutes=20):
    with tempfile.TemporaryDirectory() as scratch:
        root, log = Path(scratch, "notes"), Path(scratch, "log")
        generate(root, 365)
        environment = {"HOME": scratch, "PATH": os.environ["PATH"], "MORROW_NOTIFY__DESKTOP": "false"}
        environment["MORROW_NOTIFY__COMMAND"] = '["true"]'
        morrow = [MORROW, "-w", root, "--now", f"{LAST_DAY}T10:00"]
        subprocess.run([*morrow, "agenda"], env=environment, stdout=subprocess.DEVNULL, check=True)
        with log.open("w") as errors, subprocess.Popen([*morrow, "run"], env=environment, stderr=errors) as daemon:
            try:
                start, minute = time.monotonic(), 0
                for number in count():
                    edit(root, number)
                    time.sleep(0.5)
                    if number % 20 == 0:
                        command = [*morrow, *COMMANDS[number // 20 % len(COMMANDS)]]
                        subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
                    if time.monotonic() - start > 60 * (minute + 1):
                        minute += 1
                        print(f"{minute:3} min, {number:5} edits: {gauges(daemon.pid)}", flush=True)
                        if minute >= int(minutes):
                            break
            finally:
                daemon.terminate()
        events = [json.loads(line) for line in log.read_text().splitlines()]
        scans, faults = sum(e["event"] == "scanned" for e in events), sum(e["level"] != "info" for e in events)
        print(f"{scans} scans, {faults} warnings or errors")


if __name__ == "__main__":
    main(*sys.argv[1:])
