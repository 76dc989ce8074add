"""Scores the decisions and lessons that `consolidate` proposes from single notes against their labels.

    python -m tests.benchmarks.records LINES.jsonl MIRRORS [--faults] [--reviews FOLDER]

The labels and the mirrors are those of `tests.benchmarks.reading`. Each note is a workspace of its own, read at the end
of its day. A label is found if an entry has a source on one of its lines, whichever of the two kinds it is proposed as.
An entry on a line that is labelled `unsure` counts neither way. MEMORY.md is left out, since its lines are in memory.

With `--reviews`, each note's review prompt is saved there as NAME.prompt, and the model's reply is read from
NAME.answer. While any is missing, the prompts that await one are listed and nothing is scored.
"""

import argparse
import json
import os
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from tests.benchmarks.reading import text_of
from tests.support import Home

KINDS = ("decision", "lesson")
TOPICS = ("decisions", "agreements", "problems", "lessons")


def entries_in(note, text, reviews, unanswered):
    """Returns the lines that each proposed entry rests on."""
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update({f"XDG_{name}_HOME": f"{scratch}/{name}" for name in ("CONFIG", "STATE", "CACHE")})
        home = Home(Path(scratch))
        home.now = f"{note['date']}T23:00"
        home.write(note["path"], text)
        if reviews and (prompt := home.run("review", "--prompt")).strip():
            stem = reviews / f"{note['repo'].replace('/', '+')}.{note['date']}.{note['blob'][:7]}"
            Path(f"{stem}.prompt").write_text(prompt, encoding="utf-8")
            if not Path(f"{stem}.answer").exists():
                unanswered.append(f"{stem}.prompt")
                return []
            home.run("review", "--answer", f"{stem}.answer")
        changes = (change for change in home.json("consolidate")["changes"] if change["topic"] in TOPICS)
        return [[source["line"] for source in entry["sources"]] for change in changes for entry in change["entries"]]


def compare(labels, entries, tally):
    """Counts into the tally, and yields each fault with its line."""

    def meets(label, lines):
        return any(label["line"] <= line <= label["end"] for line in lines)

    for lines in entries:
        kinds = {label["kind"] for label in labels if meets(label, lines)}
        if not kinds.isdisjoint(KINDS):
            tally.update(["proposed", "labelled"])
        elif "unsure" not in kinds:
            tally.update(["proposed"])
            yield lines[0], "not labelled"
    for label in (label for label in labels if label["kind"] in KINDS):
        is_found = any(meets(label, lines) for lines in entries)
        tally.update({label["kind"]: 1, f"found {label['kind']}": is_found})
        if not is_found:
            yield label["line"], f"missed {label['kind']}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path)
    parser.add_argument("mirrors", type=Path)
    parser.add_argument("--faults", action="store_true", help="list what was missed or proposed without a label")
    parser.add_argument("--reviews", type=Path, help="review each note first; prompts and answers are files here")
    args = parser.parse_args()
    if args.reviews:
        args.reviews.mkdir(parents=True, exist_ok=True)
    tallies, unanswered = defaultdict(Counter), []
    for note in map(json.loads, args.labels.read_text(encoding="utf-8").splitlines()):
        if note["path"].endswith("MEMORY.md"):
            continue
        text = text_of(note, args.mirrors)
        entries = entries_in(note, text, args.reviews, unanswered)
        faults = sorted(compare(note["items"], entries, tallies[note["lang"]]))
        for line, fault in faults if args.faults else ():
            print(f"{note['repo']} {note['path']}:{line} {fault}: {text.splitlines()[line - 1][:200]}")
    if unanswered:
        raise SystemExit("\n".join(["Answer these, then run again:", *unanswered]))
    shares = {f"{kind}s found": (f"found {kind}", kind) for kind in KINDS}
    for language, tally in sorted(tallies.items()):
        for name, (part, whole) in (shares | {"entries with a label": ("labelled", "proposed")}).items():
            print(f"{language} {name}: {tally[part]} of {tally[whole]}, {tally[part] / max(tally[whole], 1):.0%}")


if __name__ == "__main__":
    main()
