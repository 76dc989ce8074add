"""Which of the digest's numbers the owner has seen, and so what a reply can mean.

DIGEST.md turns at midnight and changes all day, but the owner answers the last thing that reached them.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta

from morrow.errors import MorrowError
from morrow.features.context import Context
from morrow.features.digest import Digest
from morrow.features.digest.choice import choose
from morrow.features.digest.numbers import numbered_on
from morrow.features.publishing import current_digest
from morrow.features.refresh import refresh
from morrow.model import Item
from morrow.store.facts import Fact
from morrow.store.snapshot import Snapshot
from morrow.store.state import State

_REMEMBERED = timedelta(3)  # nobody is answering an older digest
_DAWN = time(5)


@dataclass(frozen=True)
class _Shown:
    """What the owner was shown on one day."""

    day: date = date.min
    day_before: date = date.min  # the last earlier day on which they were shown anything
    whole: bool = False  # the digest itself, and not only alerts
    leading: dict[int, str] = field(default_factory=dict)  # the item that each number's line named
    latest: tuple[int, ...] = ()  # the numbers of the last message

    def on(self, day: date) -> "_Shown":
        return self if self.day == day else _Shown(day, self.day)


_SHOWN = Fact("shown", _Shown)


@dataclass(frozen=True)
class Numbers:
    """What the numbers of a reply stand for."""

    ids: dict[int, list[str]]  # each matter's items, the one that its line named first
    in_view: list[int]  # the numbers that "all" means


def leading_ids(digest: Digest) -> dict[int, str]:
    """Return the id of the item that each numbered line names."""
    return {line.number: line.matter.item.id for line in digest.lines}


def record_showing(state: State, day: date, leading: Mapping[int, str], *, whole: bool) -> None:
    """Note that these numbers have reached the owner, in the `whole` digest or in an alert."""
    shown = (_SHOWN.get(state) or _Shown()).on(day)
    _SHOWN.set(state, _Shown(day, shown.day_before, whole or shown.whole, {**shown.leading, **leading}, (*leading,)))


def show_digest(ctx: Context, snapshot: Snapshot) -> Digest:
    """Return the digest for someone who has asked to see it, and may go on to answer it."""
    digest = current_digest(ctx, snapshot)
    if snapshot.recorded:
        record_showing(ctx.state, snapshot.today, leading_ids(digest), whole=True)
    return digest


def steps_beside(ctx: Context, items: Collection[Item]) -> list[Item]:
    """Return the other items that share a line of today's digest with these."""
    ids = {item.id for item in items}
    matters = (matter.items for matter in choose(refresh(ctx), ctx.settings).told)
    return [step for steps in matters if any(step.id in ids for step in steps) for step in steps if step.id not in ids]


def todays_numbers(ctx: Context, snapshot: Snapshot, named: Collection[int]) -> Numbers:
    """Return what today's numbers stand for. Raises MorrowError if those `named` may be an earlier digest's."""
    if ctx.clock.pinned and snapshot.now > datetime.now(snapshot.now.tzinfo):
        show_digest(ctx, snapshot)  # a look at the future left no trace, so its digest is made again
    shown = (_SHOWN.get(ctx.state) or _Shown()).on(snapshot.today)
    are_seen = shown.whole or (bool(named) and shown.leading.keys() >= set(named))
    if not are_seen and _may_mean_an_earlier_digest(ctx, snapshot.now, shown):
        raise MorrowError(snapshot.say("answers.not_todays"))
    if not (given := numbered_on(ctx.state, snapshot.today)):
        raise MorrowError(snapshot.say("answers.no_digest"))
    ids = {number: [*dict.fromkeys([shown.leading.get(number, ids[0]), *ids])] for number, ids in given.items()}
    in_view = shown.latest if shown.whole or shown.latest else leading_ids(current_digest(ctx, snapshot))
    return Numbers(ids, [number for number in in_view if number in ids])


def _may_mean_an_earlier_digest(ctx: Context, now: datetime, shown: _Shown) -> bool:
    """Where the digest reaches the owner only through DIGEST.md, morrow cannot know, and goes by the hour."""
    today = now.date()
    if today - _REMEMBERED <= shown.day_before < today:
        return True
    return bool(numbered_on(ctx.state, today - timedelta(1))) and now.time() < (ctx.settings.schedule.morning or _DAWN)
