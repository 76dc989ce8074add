"""Which lines a note has lost, and putting them back."""

import re
from collections import Counter

from rapidfuzz import fuzz, process

from morrow.notes.edits.merging import hunks, join_lines, line_end, lines_with_ends

FEWEST_LINES = 5
_MOST_COMPARED = 500
_NOT_WORDS = re.compile(r"\[[ xX/-]\]|[\W_]+")


def _words(line: str) -> str:
    return _NOT_WORDS.sub("", line).lower()[:300] or line.strip()


def lost_lines(old: str, new: str) -> set[int]:
    """Return the lost lines' numbers, from 0. A line that was moved, ticked or lightly reworded is not lost."""
    spare = Counter(map(_words, lines_with_ends(new)))
    missing = {}
    for number, words in enumerate(map(_words, lines_with_ends(old))):
        if spare[words] > 0:
            spare[words] -= 1
        elif words:
            missing[number] = words
    unused = [words for words in spare.elements() if words]
    if max(len(missing), len(unused)) <= _MOST_COMPARED:
        for number, words in list(missing.items()):
            if found := process.extractOne(words, unused, scorer=fuzz.ratio, score_cutoff=75):
                del missing[number], unused[found[2]]
    return set(missing)


def was_overwritten(old: str, new: str) -> bool:
    size = sum(bool(line.strip()) for line in lines_with_ends(old))
    return size >= FEWEST_LINES and not new.startswith(old) and 2 * len(lost_lines(old, new)) > size


def restore(old: str, new: str) -> str:
    """Return `new`, every line of it, with the lost lines back where they stood."""
    lost = lost_lines(old, new)
    before, now = lines_with_ends(old), lines_with_ends(new)
    end = line_end(new or old)
    # Blank lines match each other anywhere, and would shuffle the two texts together.
    keys = [
        [line.strip() or (side, number) for number, line in enumerate(lines)]
        for side, lines in enumerate((before, now))
    ]
    for hunk in reversed(list(hunks(*keys))):
        numbers = range(hunk.start, hunk.end)
        if lost.isdisjoint(numbers):
            continue
        back = [before[number] for number in numbers if number in lost or not before[number].strip()]
        theirs = now[hunk.new_start : hunk.new_end]
        opening = next((line for line in theirs if line.strip()), "")
        # New lines with no heading of their own must not end up under an old one, such as "Next steps".
        title = int(back[0].startswith("# "))
        if opening and (not opening.startswith("#") or (opening.startswith("# ") and not title)):
            now[hunk.new_start : hunk.new_end] = [*back[:title], *theirs, *back[title:]]
        else:
            gap = [end] if opening and back[-1].strip() and theirs[0].strip() else []
            now[hunk.new_start : hunk.new_end] = [*back, *gap, *theirs]
    return join_lines(now, end)
