"""Gives each matter of the digest a number, which it keeps for the whole day so that the owner can answer with it."""

from datetime import date, timedelta

from morrow.features.digest.choice import Matter
from morrow.store.facts import Fact
from morrow.store.snapshot import Snapshot
from morrow.store.state import State

_NUMBERS = Fact("numbers", dict[date, list[list[str]]])


def numbered_on(state: State, day: date) -> dict[int, list[str]]:
    """Return the item ids behind each number that was shown on a day, the leading one first.

    Today's and yesterday's numbers are known.
    """
    return dict(enumerate((_NUMBERS.get(state) or {}).get(day, []), 1))


def give_numbers(matters: list[Matter], given: dict[int, list[str]]) -> list[int]:
    """Return each matter's number: the one that it or one of its items has had today, or else the next free one."""
    known = {id_: number for number, ids in given.items() for id_ in ids}
    numbers: list[int] = []
    for matter in matters:
        had = (known[item.id] for item in matter.items if item.id in known and known[item.id] not in numbers)
        numbers.append(next(had, max([0, *given, *numbers]) + 1))
    return numbers


def keep_numbers(state: State, snapshot: Snapshot, shown: dict[int, Matter]) -> None:
    """Store the items that each number stands for now. A look at another time stores nothing."""
    today, yesterday = snapshot.today, snapshot.today - timedelta(1)
    given = numbered_on(state, today)
    grown = dict(given)
    for number in sorted(shown):
        grown[number] = list(dict.fromkeys([*given.get(number, []), *(item.id for item in shown[number].items)]))
    if grown != given and snapshot.recorded:
        _NUMBERS.set(state, {yesterday: [*numbered_on(state, yesterday).values()], today: [*grown.values()]})
