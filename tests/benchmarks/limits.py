"""Outlandish notes at one size and at ten times that, each command capped at 2 GB and five minutes of a core.

Arguments choose cases by a word of their name. One such as `20%` scales them down. Each result is the time
that passed, the processor's time, which a busy machine disturbs less, and the peak memory.
"""

import resource
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.speed import MORROW, Bench

DAILY = "memory/2026-05-16.md"
PLACES = [DAILY, "MEMORY.md", "memory/lessons/learned.md", "memory/projects/shed.md"]
PROSE = "The gate is green, and the fence behind it was painted in the same week as the shed.\n" * 10
COMMANDS = [
    ["digest"],
    ["agenda"],
    ["lint"],
    ["search", "gate"],
    ["check", "oil the gate"],
    ["consolidate"],
    ["decisions"],
]


def everywhere(text):
    return dict.fromkeys(PLACES, f"## Next steps\n{text}")


def _task(number):
    """Return a dated task for every tenth note."""
    return "" if number % 10 else f"\n- [ ] Renew permit {number} 📅 2026-{number % 7 + 6:02}-{number % 28 + 1:02}\n"


CASES = {
    "a 4 MB line": lambda share: everywhere("- [ ] oil the gate by Friday, 等周岚回复 " * int(88_000 * share)),
    "1,000 levels of nesting": lambda share: everywhere(
        "".join(f"{'  ' * level}- [ ] Oil gate {level}\n" for level in range(int(1000 * share**0.5)))
    ),
    "10,000 near-identical items": lambda share: everywhere(
        "".join(f"- [ ] Oil the gate of paddock {number} by Friday\n" for number in range(int(10_000 * share)))
    ),
    "10,000 near-identical decisions": lambda share: everywhere(
        "## Decisions\n"
        + "".join(f"- Decided to oil gate {n}, because it squeaks\n" for n in range(int(10_000 * share)))
    ),
    "20,000 files": lambda share: {
        f"memory/{number // 1000}/note-{number}.md": f"# Note {number}\n\n{PROSE}" + _task(number)
        for number in range(int(20_000 * share))
    },
}


def _processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main():
    resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
    resource.setrlimit(resource.RLIMIT_CPU, (300, 300))
    scale = next((float(word[:-1]) / 100 for word in sys.argv[1:] if word.endswith("%")), 1)
    for name, notes in CASES.items():
        if not all(word in name or word.endswith("%") for word in sys.argv[1:]):
            continue
        rows = {command[0]: "" for command in COMMANDS}
        for share in (scale / 10, scale):
            with tempfile.TemporaryDirectory() as scratch:
                for path, text in notes(share).items():
                    file = Path(scratch, "notes", path)
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.write_text(text, encoding="utf-8")
                morrow = [MORROW, "-w", f"{scratch}/notes", "--now", "2026-05-17T09:00"]
                for command in COMMANDS:
                    before = _processor_seconds()
                    seconds, megabytes = Bench(Path(scratch)).run([*morrow, *command])
                    rows[command[0]] += f"{seconds:9.2f} s {_processor_seconds() - before:6.2f} s {megabytes:4.0f} MB"
        print(
            f"{name}: {scale / 10:.0%}, then {scale:.0%}", *(f"  {key:12}{row}" for key, row in rows.items()), sep="\n"
        )


if __name__ == "__main__":
    main()
