"""Scores the items that morrow finds in single notes against their labels.

    python -m tests.benchmarks.reading LINES.jsonl MIRRORS [--faults]

Each line of the labels names a note by repository and blob, and `MIRRORS/OWNER+NAME/repo` is that repository's git
directory. Each note is a workspace of its own, read at the end of its day. An item is right if it stands on a line that
is labelled as a to-do, a wait or a watch. Lines that are labelled `unsure` count neither way.
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from tests.support import Home

ITEMS = ("todo", "waiting", "watch")
SHARES = {
    "precision": ("right", "found"),
    "recall": ("met", "wanted"),
    "recall of weighty items": ("weighty met", "weighty"),
    "deadlines of found items": ("dated right", "dated"),
}


def text_of(note, mirrors):
    repository = mirrors / note["repo"].replace("/", "+") / "repo"
    return subprocess.check_output(["git", "-C", repository, "cat-file", "blob", note["blob"]]).decode(errors="replace")


def items_in(note, text):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update({f"XDG_{name}_HOME": f"{scratch}/{name}" for name in ("CONFIG", "STATE", "CACHE")})
        home = Home(Path(scratch))
        home.now = f"{note['date']}T23:00"
        home.write(note["path"], text)
        return [item for item in home.items("--all") if item["status"] not in ("done", "dropped")]


def compare(labels, items, tally):
    """Counts into the tally, and yields each fault with its line."""
    for item in items:
        kinds = {label["kind"] for label in labels if label["line"] <= item["line"] <= label["end"]}
        if not kinds.isdisjoint(ITEMS):
            tally.update(["found", "right"])
        elif "unsure" not in kinds:
            tally.update(["found"])
            yield item["line"], "no item"
    for label in (label for label in labels if label["kind"] in ITEMS):
        found = [item for item in items if label["line"] <= item["line"] <= label["end"]]
        is_weighty = label.get("weight") == 2
        tally.update(
            {"wanted": 1, "met": bool(found), "weighty": is_weighty, "weighty met": is_weighty and bool(found)}
        )
        if not found:
            yield label["line"], f"missed {label['kind']} of weight {label.get('weight')}"
        elif label["due"] and not label.get("loose_due"):
            tally.update({"dated": 1, "dated right": found[0]["due"] == label["due"]})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path)
    parser.add_argument("mirrors", type=Path)
    parser.add_argument("--faults", action="store_true", help="list what was missed or wrongly found")
    args = parser.parse_args()
    tallies = defaultdict(Counter)
    for note in map(json.loads, args.labels.read_text(encoding="utf-8").splitlines()):
        text = text_of(note, args.mirrors)
        faults = sorted(compare(note["items"], items_in(note, text), tallies[note["lang"]]))
        for line, fault in faults if args.faults else ():
            print(f"{note['repo']} {note['path']}:{line} {fault}: {text.splitlines()[line - 1][:200]}")
    for language, tally in sorted(tallies.items()):
        for name, (part, whole) in SHARES.items():
            print(f"{language} {name}: {tally[part]} of {tally[whole]}, {tally[part] / max(tally[whole], 1):.0%}")


if __name__ == "__main__":
    main()
