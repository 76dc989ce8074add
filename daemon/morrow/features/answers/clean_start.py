"""A clean start on an old workspace: the few things that seem alive, and an end to hearing of the stale ones."""

from dataclasses import dataclass

from morrow.features.answers.dismissing import plan_set_aside
from morrow.features.answers.showing import Numbers
from morrow.features.changes import Draft, Outcome, apply_plan
from morrow.features.context import Context
from morrow.features.digest.choice import Matter, Section, choose
from morrow.features.digest.lines import describe
from morrow.features.digest.numbers import give_numbers, numbered_on
from morrow.features.editing.items import name_of
from morrow.features.refresh import refresh
from morrow.model import Status
from morrow.notes.edits.change import Change

MOST_SHOWN = 10


@dataclass(frozen=True)
class Survey:
    """What a workspace holds when its owner first meets morrow."""

    lines: dict[int, str]  # the matters that seem alive, under the numbers that they have in today's digest
    numbers: Numbers
    stale_count: int
    stale: list[str]  # the latest of them


def survey(ctx: Context) -> Survey:
    """Return the digest's matters and, as far as there is room, the other open items, the weightiest first."""
    snapshot = refresh(ctx, everything=True)
    choice = choose(snapshot, ctx.settings)
    matters = [*choice.told, *choice.crowded_out]
    taken = {item.id for matter in matters for item in matter.items}
    others = [item for item in snapshot.live_items if item.id not in taken and item.weight and not item.routine]
    others.sort(key=lambda item: (item.weight, item.last_mentioned), reverse=True)
    matters = [*matters, *(Matter(Section.CARRYING_ON, item) for item in others)][:MOST_SHOWN]
    given = give_numbers(matters, numbered_on(ctx.state, snapshot.today))
    numbered = dict(sorted(zip(given, matters, strict=True), key=lambda pair: pair[0]))
    stale = [item for item in snapshot.items if item.status is Status.STALE]
    stale.sort(key=lambda item: item.last_mentioned, reverse=True)
    return Survey(
        lines={number: describe(matter.item, snapshot) for number, matter in numbered.items()},
        numbers=Numbers({number: [item.id for item in matter.items] for number, matter in numbered.items()}, given),
        stale_count=snapshot.stale_count,
        stale=[f"{item.id}  {name_of(item)} ({item.last_mentioned})" for item in stale[:MOST_SHOWN]],
    )


def dismiss_stale(ctx: Context) -> Outcome:
    """Dismiss every stale item, until a note mentions it again."""

    def plan(draft: Draft) -> Change:
        stale = [item for item in draft.snapshot.items if item.status is Status.STALE]
        plan_set_aside(draft, stale)
        return draft.change(draft.say("answers.stale_dismissed", count=len(stale)))

    return apply_plan(ctx, plan)
