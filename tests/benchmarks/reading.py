"""Scores the reading of labelled notes, in the form of `tests/cases/forms.jsonl`. `--faults` lists what went wrong.

Each note is a workspace of its own. Lines listed under `maybe` count neither way.
"""

import json
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.support import Home


def found_in(case):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update({f"XDG_{name}_HOME": f"{scratch}/{name}" for name in ("CONFIG", "STATE", "CACHE")})
        home = Home(Path(scratch))
        home.now = case["now"]
        home.write(case["path"], case["text"])
        return {item["line"]: item for item in home.items() if item["line"] not in case.get("maybe", ())}


def compare(case, tally):
    """Counts into the tally, and yields each fault with its line."""
    found, wanted = found_in(case), {item["line"]: item for item in case["open"]}
    tally.update(found=len(found), wanted=len(wanted), right=len(found.keys() & wanted.keys()))
    yield from ((line, "missed") for line in wanted.keys() - found.keys())
    yield from ((line, "no item") for line in found.keys() - wanted.keys())
    for line in found.keys() & wanted.keys():
        if due := wanted[line].get("due"):
            tally.update(dated=1, dated_right=found[line]["due"] == due)
        for key, value in wanted[line].items():
            if found[line][key] != value:
                yield line, f"{key} is {value}, not {found[line][key]}"


def main():
    tally = Counter()
    for case in map(json.loads, Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()):
        faults = sorted(compare(case, tally))
        tally.update(notes=1, whole=not faults)
        for line, fault in faults if "--faults" in sys.argv else ():
            print(f"{case['id']}:{line} {fault}: {case['text'].splitlines()[line - 1]}")
    shares = {
        "precision": ("right", "found"),
        "recall": ("right", "wanted"),
        "deadlines of found items": ("dated_right", "dated"),
        "notes wholly right": ("whole", "notes"),
    }
    for name, (part, whole) in shares.items():
        print(f"{name}: {tally[part]} of {tally[whole]}, {tally[part] / max(tally[whole], 1):.0%}")


if __name__ == "__main__":
    main()
