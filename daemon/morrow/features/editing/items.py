"""Acting on an item. ITEM is an id or a fragment of its text, and WHEN is a date as people type it."""

from collections.abc import Callable
from dataclasses import replace

from morrow.errors import MorrowError
from morrow.features.agenda import find_item
from morrow.features.context import Context
from morrow.features.editing import plans
from morrow.features.editing.draft import Draft, Outcome, carry_out
from morrow.model import Item, Kind, Mark, Mention
from morrow.notes.change import Change
from morrow.notes.dates import parse_when
from morrow.notes.edits.tracking import NewItem

LONGEST_TEXT = 2000


def finish(ctx: Context, item: str) -> Outcome:
    return _act(ctx, item, lambda draft, found: plans.plan_close(draft, found, Mark.DONE))


def drop(ctx: Context, item: str) -> Outcome:
    return _act(ctx, item, lambda draft, found: plans.plan_close(draft, found, Mark.DROPPED))


def postpone(ctx: Context, item: str, when: str) -> Outcome:
    moment = read_when(ctx, when)
    return _act(ctx, item, lambda draft, found: plans.plan_postpone(draft, found, moment))


def chase(ctx: Context, item: str, when: str | None = None) -> Outcome:
    moment = read_when(ctx, when) if when else None
    return _act(ctx, item, lambda draft, found: plans.plan_chase(draft, found, moment))


def snooze(ctx: Context, item: str, when: str) -> Outcome:
    until, _ = read_when(ctx, when)
    return _act(ctx, item, lambda draft, found: plans.plan_snooze(draft, found, until))


def track(ctx: Context, kind: Kind, text: str, *, who: str | None = None, due: str | None = None) -> Outcome:
    if len(text) + len(who or "") > LONGEST_TEXT:
        raise MorrowError(f"An item may have {LONGEST_TEXT:,} characters at most. Put the details in a note.")
    new = NewItem(kind, text, who, *(read_when(ctx, due) if due else (None, None)))
    added: list[Mention] = []

    def plan(draft: Draft) -> Change:
        added.append(plans.plan_track(draft, new))
        return draft.change(draft.say("editing.tracked", text=added[-1].text))

    outcome = carry_out(ctx, plan)
    written = (added[-1].path, added[-1].raw)
    twins = [item for item in outcome.snapshot.items if any((m.path, m.raw) == written for m in item.mentions)]
    return replace(outcome, item=max(twins, key=lambda item: item.home.line, default=None))


def read_when(ctx: Context, text: str) -> plans.When:
    when = parse_when(text, ctx.clock.now().date(), ctx.vocabulary, ctx.settings.date_order)
    if when is None:
        raise MorrowError(f"{text!r} is not a date that morrow knows. Try fri, 3d, next week, 下周三 or 2026-05-20.")
    return when


def _act(ctx: Context, query: str, plan: Callable[[Draft, Item], str]) -> Outcome:
    def plan_change(draft: Draft) -> Change:
        nonlocal query
        item = find_item(draft.snapshot, query)
        query = item.id  # a second attempt is about the same item, whatever else matches by then
        if item.vanished_on:
            raise MorrowError(f"{item.id} is no longer in the notes. `morrow show {item.id}` has its text.")
        if item.status.is_closed:
            raise MorrowError(f"{item.id} is already {item.status}. `morrow undo` takes back morrow's last change.")
        return draft.change(plan(draft, item))

    outcome = carry_out(ctx, plan_change)
    return replace(outcome, item=next((item for item in outcome.snapshot.items if item.id == query), None))
