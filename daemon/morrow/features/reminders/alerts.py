"""The scan's notifications: which items get one of their own, when, and in what words."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from morrow.features.answers.dismissing import stands_alone
from morrow.features.context import Context
from morrow.features.digest.choice import Matter, Section, choose
from morrow.features.digest.layout import chat_number
from morrow.features.digest.lines import describe, describe_problem
from morrow.features.digest.numbers import give_numbers, keep_numbers, numbered_on
from morrow.features.reminders.prompts import Words, first_of, for_chat, how_to_answer
from morrow.features.reminders.schedule import quiet_span, wall
from morrow.model import Item, Nature, Problem, Status
from morrow.settings import QuietHours, Settings
from morrow.store.outbox import Button
from morrow.store.snapshot import Snapshot

LEAD = timedelta(hours=1)
LISTED = 5


class Alarm(NamedTuple):
    """An item that falls due. Its times are those of the wall clock."""

    key: str  # in the ledger
    item: Item
    start: datetime
    deadline: datetime | None  # for an item with a time of day


def plan_alarms(items: Iterable[Item], now: datetime, quiet: QuietHours | None) -> list[Alarm]:
    """Return an alarm for each item that has fallen due, and for each that will at a time of day."""
    alarms = []
    for item in items:
        if item.soft or item.routine or not item.status.is_live:
            continue
        if item.due and item.due_time is not None:
            deadline = datetime.combine(item.due, item.due_time)
            alarms.append(Alarm(_key(item), item, _warning(deadline, quiet), deadline))
        elif item.status in (Status.OVERDUE, Status.TODAY):
            alarms.append(Alarm(_key(item), item, now, None))
    return alarms


def matters_to_announce(alarms: Sequence[Alarm], snapshot: Snapshot, settings: Settings) -> list[Matter]:
    """Return the matters of these alarms that the digest would tell of too, those with a time of day first.

    An item whose hour is coming cannot wait for its turn, so it is announced unless it is known to be nothing.
    """
    choice, now = choose(snapshot, settings), wall(snapshot.now)
    chosen = {item.id: matter for matter in (*choice.told, *choice.crowded_out) for item in matter.items}
    chosen |= {item.id: Matter(Section.LATE, item) for item in choice.resting}
    matters: dict[str, Matter] = {}
    for _, item, _, deadline in sorted(alarms, key=lambda alarm: alarm.deadline is None):
        is_ahead = deadline is not None and deadline > now
        has_passed = deadline is not None and not is_ahead and item.nature is Nature.EVENT
        if has_passed or item.seems_ended:
            continue
        if matter := chosen.get(item.id):
            others = tuple(other for other in matter.items if other.id != item.id)
            matters.setdefault(matter.item.id, Matter(matter.section, item, others))
        elif is_ahead and (item.is_kept or item.weight):
            matters[item.id] = Matter(Section.TODAY, item)
    return list(matters.values())


def _key(item: Item) -> str:
    """Return a key that changes when the item falls due again: at a new date, after a chase, or after a snooze."""
    return f"due:{item.id}:{item.due or max(item.chases, default=None)}:{item.due_time}:{item.snoozed_until}"


def _warning(deadline: datetime, quiet: QuietHours | None) -> datetime:
    """Return the time an hour ahead or, if quiet hours would hold that back until too late, an hour before them."""
    span = quiet_span(deadline - LEAD, quiet)
    return span[0] - LEAD if span and span[1] >= deadline else deadline - LEAD


def word_alert(ctx: Context, matters: Sequence[Matter], snapshot: Snapshot) -> Words:
    """Return the notification for matters that have fallen due, and give them numbers of the day's digest."""
    say, listed = snapshot.say, list(matters[:LISTED])
    numbers = give_numbers(listed, numbered_on(ctx.state, snapshot.today))
    numbered = dict(sorted(zip(numbers, listed, strict=True), key=lambda pair: pair[0]))
    keep_numbers(ctx.state, snapshot, numbered)
    lines = [describe(matter.item, snapshot) for matter in numbered.values()]
    more = [say("reminders.more", count=len(matters) - LISTED)] if len(matters) > LISTED else []
    chat = [f"{chat_number(number)} {line}" for number, line in zip(numbered, lines, strict=True)]
    first = matters[0].item
    ids = " ".join([first.id, *(step.id for step in matters[0].others if not stands_alone(step, first))])
    arguments = {"done": first.id, "tomorrow": first.id, "dismiss": ids}
    buttons = tuple(Button(action, argument, say(f"reminders.{action}")) for action, argument in arguments.items())
    return Words(
        title=say("reminders.falling_due", count=len(matters)),
        body="\n".join([*lines, *more]),
        chat="\n".join([*chat, *more, how_to_answer([*numbered], say)]),
        buttons=buttons if len(matters) == 1 else (),
        numbers=tuple((number, matter.item.id) for number, matter in numbered.items()),
    )


def word_losses(losses: Sequence[Problem], snapshot: Snapshot) -> Words:
    """Return the notification for notes that have lost text."""
    say = snapshot.say
    lines = first_of([describe_problem(loss, say) for loss in losses], LISTED, say)
    return Words(say("reminders.losses"), "\n".join(lines), for_chat(lines, say("reminders.chat_losses")))
