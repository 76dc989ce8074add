"""Acting on an item. ITEM is an id or a fragment of its text, and WHEN is a date as people type it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from morrow.errors import MorrowError
from morrow.features.agenda import every_item, find_item, find_items, unnamed_party
from morrow.features.changes import Draft, Outcome, apply_plan
from morrow.features.context import Context
from morrow.features.editing import plans
from morrow.features.editing.days import read_when
from morrow.features.editing.undo import note_no_change
from morrow.features.warnings import is_taken_as_closed, of_secret
from morrow.model import Item, Kind, Mark, Mention, Status
from morrow.notes.edits.change import Change, ItemMark
from morrow.notes.edits.recurrence import first_occurrence
from morrow.notes.edits.tracking import NewItem
from morrow.translation import tr
from morrow.wording import shorten

LONGEST_TEXT = 2000


def finish(ctx: Context, *items: str) -> Outcome:
    """Mark the items as done, in one change."""
    return act_on(ctx, items, lambda draft, found: plans.plan_close(draft, found, Mark.DONE))


def drop(ctx: Context, *items: str) -> Outcome:
    """Mark the items as given up, in one change."""
    return act_on(ctx, items, lambda draft, found: plans.plan_close(draft, found, Mark.DROPPED))


def postpone(ctx: Context, item: str, when: str) -> Outcome:
    """Write another date into the item's line."""
    moment = read_when(ctx, when)
    return act_on(ctx, [item], lambda draft, found: plans.plan_postpone(draft, _undismissed(draft, found), moment))


def chase(ctx: Context, item: str, when: str | None = None) -> Outcome:
    """Record that the owner asked again, and when the reply is now expected."""
    moment = read_when(ctx, when) if when else None
    return act_on(ctx, [item], lambda draft, found: plans.plan_chase(draft, _undismissed(draft, found), moment))


def snooze(ctx: Context, item: str, when: str) -> Outcome:
    """Hide the item until a day, with a warning if it falls due before that."""
    until, _ = read_when(ctx, when)
    outcome = act_on(ctx, [item], lambda draft, found: plans.plan_snooze(draft, _undismissed(draft, found), until))
    due = outcome.item and outcome.item.due
    is_missed = due and outcome.snapshot.today < due < until
    return outcome.warning_of(tr("It is due on {due}, before it comes back.", due=due) if is_missed else None)


def reopen(ctx: Context, item: str) -> Outcome:
    """Bring back an item that another line was wrongly understood to close, or that only seems done."""
    found: list[Item] = []

    def plan(draft: Draft) -> Change:
        found.append(find_item(draft.snapshot, item, closed_first=True))
        if not (found[-1].seems_done or found[-1].dismissed) or found[-1].status.is_closed:
            return draft.change(plans.plan_reopen(draft, found[-1]))
        draft.marks.append(ItemMark(_undismissed(draft, found[-1]).id, "reopen", draft.today))
        return draft.change(draft.say("editing.reopened", text=name_of(found[-1])))

    return _about(apply_plan(ctx, plan), found[-1].id)


def track(ctx: Context, kind: Kind, text: str, *, who: str | None = None, due: str | None = None) -> Outcome:
    """Add an item to MEMORY.md, unless it is there already."""
    if len(text) + len(who or "") > LONGEST_TEXT:
        raise MorrowError(
            tr("An item may have {limit:,} characters at most. Put the details in a note.", limit=LONGEST_TEXT)
        )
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
    if not outcome.change.edits:
        note_no_change(ctx)
    written = (added[-1].path, added[-1].raw)
    twins = [item for item in outcome.snapshot.items if any((m.path, m.raw) == written for m in item.mentions)]
    outcome = replace(outcome, item=max(twins, key=lambda item: item.home.line, default=None))
    is_past = new.due and new.due < outcome.snapshot.today
    return outcome.warning_of(of_secret(text), tr("{day} has already passed.", day=new.due) if is_past else None)


def act_on(ctx: Context, queries: Sequence[str], plan: Callable[[Draft, Item], str]) -> Outcome:
    """Apply a plan to each of the open items that are meant, all or none. The summary has a line for each."""

    def plan_change(draft: Draft) -> Change:
        nonlocal queries
        found = find_items(draft.snapshot, queries)
        queries = [item.id for item in found]  # a second attempt is about the same items, whatever else matches by then
        return draft.change("\n".join(plan(draft, _open(item)) for item in found))

    outcome = apply_plan(ctx, plan_change)
    return _about(outcome, queries[0]) if len(queries) == 1 else outcome


def name_of(item: Item) -> str:
    """Return the item's title, short enough for one line of a reply."""
    title = shorten(item.title, 80)
    return f"[{shorten(who, 40)}] {title}" if (who := unnamed_party(item, title)) else title


def _open(item: Item) -> Item:
    if item.vanished_on:
        raise MorrowError(tr("{id} is no longer in the notes. `morrow show {id}` has its text.", id=item.id))
    if item.status.is_closed:
        remedy = tr("`morrow undo` takes back morrow's last change.")
        remedy = tr("If that is wrong, run `morrow reopen {id}`.", id=item.id) if is_taken_as_closed(item) else remedy
        cause = (
            tr("{id} is already done.", id=item.id)
            if item.status is Status.DONE
            else tr("{id} is already dropped.", id=item.id)
        )
        raise MorrowError(f"{cause} {remedy}")
    return item


def _undismissed(draft: Draft, item: Item) -> Item:
    """Return the item, kept again if it was dismissed: whoever gives it a day wants to hear of it."""
    if item.dismissed:
        draft.marks.append(ItemMark(item.id, "keep", draft.today))
    return item


def _about(outcome: Outcome, id_: str) -> Outcome:
    found = (item for item in every_item(outcome.snapshot) if item.id == id_ and not item.vanished_on)
    return replace(outcome, item=next(found, None))
