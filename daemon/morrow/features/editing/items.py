"""Acting on an item. ITEM is an id or a fragment of its text, and WHEN is a date as people type it."""

from collections.abc import Callable
from dataclasses import replace

from morrow.errors import MorrowError
from morrow.features.agenda import find_item
from morrow.features.changes import Draft, Outcome, apply_plan
from morrow.features.context import Context
from morrow.features.editing import plans
from morrow.features.warnings import is_taken_as_closed, of_secret
from morrow.model import Item, Kind, Mark, Mention
from morrow.notes.dates import parse_when
from morrow.notes.edits.change import Change
from morrow.notes.edits.recurrence import first_occurrence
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
    outcome = _act(ctx, item, lambda draft, found: plans.plan_snooze(draft, found, until))
    due = outcome.item and outcome.item.due
    is_missed = due and outcome.snapshot.today < due < until
    return outcome.warning_of(f"It is due on {due}, before it comes back." if is_missed else None)


def reopen(ctx: Context, item: str) -> Outcome:
    """For an item that another line was wrongly understood to close."""
    found: list[Item] = []

    def plan(draft: Draft) -> Change:
        found.append(find_item(draft.snapshot, item, closed_first=True))
        return draft.change(plans.plan_reopen(draft, found[-1]))

    return _about(apply_plan(ctx, plan), found[-1].id)


def track(ctx: Context, kind: Kind, text: str, *, who: str | None = None, due: str | None = None) -> Outcome:
    if len(text) + len(who or "") > LONGEST_TEXT:
        raise MorrowError(f"An item may have {LONGEST_TEXT:,} characters at most. Put the details in a note.")
    if due and (first := first_occurrence(due, ctx.clock.now().date())):
        new = NewItem(kind, text, who, first, rule=due.strip())
    else:
        new = NewItem(kind, text, who, *(read_when(ctx, due) if due else (None, None)))
    added: list[Mention] = []

    def plan(draft: Draft) -> Change:
        twin = plans.already_tracked(draft, new)
        added.append(twin or plans.plan_track(draft, new))
        return draft.change(draft.say("editing.already_tracked" if twin else "editing.tracked", text=added[-1].text))

    outcome = apply_plan(ctx, plan)
    written = (added[-1].path, added[-1].raw)
    twins = [item for item in outcome.snapshot.items if any((m.path, m.raw) == written for m in item.mentions)]
    outcome = replace(outcome, item=max(twins, key=lambda item: item.home.line, default=None))
    is_past = new.due and new.due < outcome.snapshot.today
    return outcome.warning_of(of_secret(text), f"{new.due} has already passed." if is_past else None)


def read_when(ctx: Context, text: str) -> plans.When:
    now = ctx.clock.now()
    when = parse_when(text, now.date(), ctx.vocabulary, ctx.settings.date_order, now.tzinfo)
    if when is None or first_occurrence(text, when[0]):
        examples = "fri, 3d, next week, 下周三 or 2026-05-20"
        raise MorrowError(f"{text!r} is not a date that morrow knows, or it has passed. Try {examples}.")
    return when


def _act(ctx: Context, query: str, plan: Callable[[Draft, Item], str]) -> Outcome:
    def plan_change(draft: Draft) -> Change:
        nonlocal query
        item = find_item(draft.snapshot, query)
        query = item.id  # a second attempt is about the same item, whatever else matches by then
        if item.vanished_on:
            raise MorrowError(f"{item.id} is no longer in the notes. `morrow show {item.id}` has its text.")
        if item.status.is_closed:
            remedy = "`morrow undo` takes back morrow's last change"
            remedy = f"If that is wrong, run `morrow reopen {item.id}`" if is_taken_as_closed(item) else remedy
            raise MorrowError(f"{item.id} is already {item.status}. {remedy}.")
        return draft.change(plan(draft, item))

    return _about(apply_plan(ctx, plan_change), query)


def _about(outcome: Outcome, id_: str) -> Outcome:
    return replace(outcome, item=next((item for item in outcome.snapshot.items if item.id == id_), None))
