"""How many rough lines land in the right section of the daily note.

Run: python tests/benchmarks/sorting.py LINES.jsonl [--misses]
Each row is {"text", "section", "language"}. Only lines written without sight of the rules say how well they work.
"""

import argparse
import json
from collections import Counter
from datetime import date
from pathlib import Path

from morrow.notes.daily.sorting import sort_line
from morrow.notes.edits.house_style import Section
from morrow.notes.text.vocabulary import load_vocabulary

TODAY = date(2026, 5, 13)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lines", type=Path)
    parser.add_argument("--misses", action="store_true", help="print each line that lands elsewhere")
    options = parser.parse_args()
    vocabulary = load_vocabulary()
    rows = [json.loads(line) for line in options.lines.read_text(encoding="utf-8-sig").splitlines() if line.strip()]
    right, total = Counter(), Counter()
    for row in rows:
        found = sort_line(row["text"], TODAY, vocabulary)
        total[row["language"]] += 1
        if found is Section(row["section"]):
            right[row["language"]] += 1
        elif options.misses:
            print(f"{row['section']} -> {found}: {row['text']}")
    for language, count in sorted(total.items()):
        print(f"{language}: {right[language]} of {count} ({right[language] / count:.1%})")


if __name__ == "__main__":
    main()
