"""Scores how lines are joined into items and ended, against labelled mornings.

    python -m tests.benchmarks.threads MORNINGS.jsonl MIRRORS [--faults]

Each workspace is replayed a note a day. A label gives a matter's lines, and the last morning on which it is alive.
"""

import json
import subprocess
import sys
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

from morrow.model import NoteKind, Role
from morrow.notes.reader import read_note
from morrow.notes.text.vocabulary import load_vocabulary
from morrow.notes.threads.reconcile import Reread, reconcile
from morrow.notes.threads.summary import summarise


def replay(workspace, mirrors):
    """Yield each morning with its items."""
    vocabulary, threads, loose, ids = load_vocabulary(), {}, [], set()
    repository = f"{mirrors}/{workspace['repo'].replace('/', '+')}/repo"
    for number, (day, path, blob) in enumerate(workspace["notes"], 1):
        text = subprocess.check_output(["git", "-C", repository, "cat-file", "blob", blob]).decode(errors="replace")
        today = date.fromisoformat(day) + timedelta(1)
        common = {"vocabulary": vocabulary, "today": today}
        note, mentions = read_note(path, text, kind=NoteKind.DAILY, written=lambda _, day=today: day, **common)
        reread = {path: Reread(note.kind, mentions)}
        result = reconcile(reread, list(threads.values()), loose, ids=ids, number=number, **common)
        threads |= {thread.id: thread for thread in result.threads}
        loose = result.loose
        yield str(today), [item for thread in threads.values() if (item := summarise(thread))]


def matters_of(mention, matters):
    day = str(mention.written)
    return {n for n, m in enumerate(matters) if any(d == day and a <= mention.line <= b for d, a, b in m["lines"])}


def score(workspace, mirrors, count, faults):
    matters, seen = workspace["matters"], set()

    def note(kind, is_fault, key, *mentions):
        if (kind, key, is_fault) not in seen:
            seen.add((kind, key, is_fault))
            count[kind, is_fault] += 1
            if is_fault:
                faults.append(f"{kind}:" + "".join(f"\n    {m.written}:{m.line} {m.text[:110]}" for m in mentions))

    for morning, items in replay(workspace, mirrors):
        for item in items:
            stated = [m for m in item.mentions if m.role is Role.COMMITMENT and m.mark == "open"]
            labels = [found for mention in stated if (found := matters_of(mention, matters))]
            if len(labels) > 1:
                note("joined wrongly", not set.intersection(*labels), item.id, *stated)
        for number, matter in enumerate(matters):
            own = [i for i in items if any(m.mark == "open" and number in matters_of(m, matters) for m in i.mentions)]
            live = [item for item in own if not item.status.is_closed and not item.seems_done]
            if own and matter["first"] <= morning <= matter["last"]:
                days = {item.home.written for item in live}
                if len({m.written for item in live for m in item.mentions}) > 1:
                    latest = [item for item in live if item.home.written == max(days)]
                    is_split = all(len({m.written for m in item.mentions}) == 1 for item in latest)
                    note("split across days", is_split, (number, max(days)), *(item.home for item in live))
                ends = [m for item in own for m in (item.home, item.seems_done or item.mentions[-1])]
                note("live matter closed", all(item.status.is_closed for item in own), number, *ends)
                note("live matter closed or in doubt", not live, number, *ends)
            elif own and morning == str(date.fromisoformat(matter["last"]) + timedelta(1)):
                for item in own:
                    note("open after its last day", item in live, item.id, item.home)


def main():
    labels, mirrors = sys.argv[1:3]
    counts = {"en": Counter(), "zh": Counter()}
    with Path(labels).open(encoding="utf-8") as lines:
        for workspace in map(json.loads, lines):
            score(workspace, mirrors, counts[workspace["lang"]], faults := [])
            if "--faults" in sys.argv:
                print(workspace["repo"], *faults, sep="\n  ")
    for language, count in counts.items():
        for kind in sorted({kind for kind, _ in count}):
            print(f"{language} {kind}: {count[kind, True]} of {count[kind, True] + count[kind, False]}")


if __name__ == "__main__":
    main()
