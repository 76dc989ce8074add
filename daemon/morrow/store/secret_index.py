"""Finds the values of a workspace's secrets, so that masking hides them where they have no label too.

The cache says where each value stands, and holds neither the values nor hashes of them. So a warm command reads only
the few notes that have one, and a value is forgotten when its last labelled line is removed.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from morrow.masking import secret_values
from morrow.store.cache import Cache

MOST_SECRETS = 5000


class _Place(NamedTuple):
    start: int
    end: int
    number: int  # places that have the same value have the same number, and only one of them is read


def find_secret_values(root: Path, stamps: Mapping[str, str], read: Callable[[str], tuple[str, bool]]) -> list[str]:
    """Return the values. `read` returns a file's text, and whether the file still has its stamp."""
    cache = Cache[tuple[dict[str, str], dict[str, list[_Place]]]](root, "secrets")
    old_stamps, old_places = cache.load() or ({}, {})
    places = {path: found for path, found in old_places.items() if stamps.get(path) == old_stamps.get(path, "")}
    changed = [path for path, stamp in stamps.items() if old_stamps.get(path) != stamp]
    values: dict[int, str] = {}
    for path, found in list(places.items()):
        if any(place.number not in values for place in found):
            text, is_current = read(path)
            if is_current:
                values |= {place.number: text[place.start : place.end] for place in found}
            else:
                changed.append(path)
                del places[path]
    numbers = {value: number for number, value in values.items()}
    first_free, new_stamps = max(values, default=0) + 1, dict(stamps)
    for path in changed:
        text, is_current = read(path)
        for start, end in secret_values(text):
            number = numbers.setdefault(text[start:end], first_free + len(numbers))
            places.setdefault(path, []).append(_Place(start, end, number))
        if not is_current:
            del new_stamps[path]
    if new_stamps != old_stamps:
        cache.save((new_stamps, places))
    return list(numbers)[:MOST_SECRETS]
