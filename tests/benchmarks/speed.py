"""Speed and memory beside their targets, on generated workspaces. Linux only. Run it on a quiet machine."""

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
IDLE_SECONDS = 90


class Bench:
    def __init__(self, folder):
        self.home = folder / "home"
        self.environment = {"HOME": str(self.home), "PATH": os.environ["PATH"], "TZ": "UTC"}

    def forget(self):
        shutil.rmtree(self.home, ignore_errors=True)

    def run(self, command):
        """Seconds and peak megabytes."""
        start = time.perf_counter()
        process = subprocess.Popen(command, env=self.environment, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        if status:
            raise SystemExit(f"{command} failed")
        return time.perf_counter() - start, usage.ru_maxrss / 1024

    def compare(self, name, command, baseline, target, runs=11, before=lambda: None):
        """Each run beside one of the baseline, so that both meet the same load."""
        pairs = []
        for _ in range(runs):
            before()
            base = self.run(baseline)[0]
            before()
            pairs.append((*self.run(command), base))
        seconds, megabytes, base = map(median, zip(*pairs, strict=True))
        print(f"{name:26} {seconds:6.3f} s {megabytes:4.0f} MB  {seconds / base:5.2f} × {base:.3f} s  target {target}")

    def idle(self, command):
        environment = self.environment | {"MORROW_NOTIFY__DESKTOP": "false"}
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as daemon:
            time.sleep(15)
            start = _cpu_seconds(daemon.pid)
            time.sleep(IDLE_SECONDS)
            share = (_cpu_seconds(daemon.pid) - start) / IDLE_SECONDS
            pages = int(Path(f"/proc/{daemon.pid}/statm").read_text().split()[1])
            daemon.terminate()
        megabytes = pages * os.sysconf("SC_PAGE_SIZE") / 2**20
        print(f"{'idle daemon, one year':26} {share:.3%} of a core, {megabytes:.0f} MB  target 0.1%, 65 MB")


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
        bench.compare("cold scan, one year", [*one, "agenda"], settings, "6 × imports", 5, bench.forget)
        bench.compare("cold scan, ten years", [*ten, "agenda"], [*one, "agenda"], "12 ×, 250 MB", 3, bench.forget)
        bench.compare("warm agenda, ten years", [*ten, "agenda"], settings, "2 × imports")
        if "--no-idle" not in sys.argv:
            generate(Path(scratch, "live"), 365, datetime.now(UTC).date())
            bench.idle([MORROW, "-w", f"{scratch}/live", "run"])


if __name__ == "__main__":
    main()
