"""Speed and memory beside their targets, on generated workspaces. Linux only. Run it on a quiet machine.

With `--cpu` it compares processor time, which a busy machine disturbs less. `--no-daemon` leaves out the slow part.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path
from statistics import median

from tests.benchmarks.workspaces import LAST_DAY, generate

MORROW = str(Path(sys.executable).with_name("morrow"))
DAEMON_SECONDS = 90


class Bench:
    def __init__(self, folder):
        self.home = folder / "home"
        self.environment = {"HOME": str(self.home), "PATH": os.environ["PATH"], "TZ": "UTC"}

    def forget(self):
        shutil.rmtree(self.home, ignore_errors=True)

    def run(self, command):
        """Return the seconds that it took, and its peak megabytes."""
        start = time.perf_counter()
        process = subprocess.Popen(command, env=self.environment, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        if status:
            raise SystemExit(f"{command} failed")
        seconds = usage.ru_utime + usage.ru_stime if "--cpu" in sys.argv else time.perf_counter() - start
        return seconds, usage.ru_maxrss / 1024

    def compare(self, name, command, baseline, target, runs=11, before=lambda: None):
        """Time each run beside one of the baseline, so that both meet the same load."""
        pairs = []
        for _ in range(runs):
            before()
            base = self.run(baseline)[0]
            before()
            pairs.append((*self.run(command), base))
        seconds, megabytes, base = map(median, zip(*pairs, strict=True))
        print(f"{name:26} {seconds:6.3f} s {megabytes:4.0f} MB  {seconds / base:5.2f} × {base:.3f} s  target {target}")

    def daemon(self, name, root, target, each_moment=lambda: None):
        """Measure a daemon that has settled, while something happens every three seconds."""
        environment = self.environment | {"MORROW_NOTIFY__DESKTOP": "false"}
        self.run([MORROW, "-w", root, "agenda"])
        with subprocess.Popen([MORROW, "-w", root, "run"], env=environment, stderr=subprocess.DEVNULL) as daemon:
            try:
                time.sleep(15)
                _append(root / "MEMORY.md")  # so that it has loaded the grammar, as it will have in real use
                time.sleep(10)
                start = _cpu_seconds(daemon.pid)
                for _ in range(DAEMON_SECONDS // 3):
                    each_moment()
                    time.sleep(3)
                share = (_cpu_seconds(daemon.pid) - start) / DAEMON_SECONDS
                pages = int(Path(f"/proc/{daemon.pid}/statm").read_text().split()[1])
            finally:
                daemon.terminate()
        megabytes = pages * os.sysconf("SC_PAGE_SIZE") / 2**20
        print(f"{name:26} {share:.3%} of a core, {megabytes:.0f} MB  target {target}")


def _append(note):
    with note.open("a") as file:
        file.write(f"- Looked at the gate again, {time.time_ns()}\n")


def _cpu_seconds(pid):
    return sum(int(file.read_text().split()[0]) for file in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


def main():
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        generate(Path(scratch, "one"), 365)
        generate(Path(scratch, "ten"), 3650)
        one, ten = ([MORROW, "-w", f"{scratch}/{name}", "--now", f"{LAST_DAY}T21:00"] for name in ("one", "ten"))
        click, settings = ([sys.executable, "-c", f"import {names}"] for names in ("click", "click, pydantic_settings"))
        bench.run([*one, "agenda"])  # compiles the bytecode
        bench.compare("--help", [MORROW, "--help"], click, "2 × import click")
        bench.compare("cold scan, one year", [*one, "agenda"], settings, "9.3 × imports", 5, bench.forget)
        bench.compare("cold scan, ten years", [*ten, "agenda"], [*one, "agenda"], "12 ×, 250 MB", 3, bench.forget)
        bench.compare("warm agenda, ten years", [*ten, "agenda"], settings, "1.6 × imports")
        for name, workspace in (("one year", one), ("ten years", ten)):
            hook = [*workspace, "hook", "openclaw", "boot"]
            for _ in range(3):
                bench.run(hook)
            bench.compare(f"boot hook, {name}", hook, click, "3 × import click")
        if "--no-daemon" not in sys.argv:
            live, today = Path(scratch, "live"), datetime.now(UTC).date()
            generate(live, 365, today)
            bench.daemon("idle daemon, one year", live, "0.1%, 65 MB")
            days = sorted(live.glob("memory/*.md"))
            days[-1].write_bytes(b"".join(day.read_bytes() for day in days)[:300_000].rpartition(b"\n")[0] + b"\n")
            bench.daemon("a 300 KB note that grows", live, "10%", lambda: _append(days[-1]))


if __name__ == "__main__":
    main()
