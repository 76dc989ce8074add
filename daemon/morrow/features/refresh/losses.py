"""Notices when a note loses several open items at once, which is more often an accident than a tidy-up."""

from collections import defaultdict
from datetime import date

from morrow.features.context import Context
from morrow.model import Item, Problem
from morrow.notes.threads.status import last_day
from morrow.store.history import History

SEVERAL = 3
_DAYS_TOLD = 1  # so that a loss in the evening is still in the next morning's digest


def record_losses(ctx: Context, changed: list[Item], today: date) -> None:
    lost = defaultdict[str, list[str]](list)
    known = {id_ for loss in ctx.state.recall("losses") or () for id_ in loss["ids"]}
    for item in changed:
        was_alive = not item.ages or (today - last_day(item)).days <= ctx.settings.stale_days
        if item.vanished_on == today and was_alive and not item.status.is_closed and item.id not in known:
            lost[item.home.path].append(item.id)
    new = [{"path": path, "day": today.toordinal(), "ids": ids} for path, ids in lost.items() if len(ids) >= SEVERAL]
    recent = [loss for loss in ctx.state.recall("losses") or () if today.toordinal() - loss["day"] <= _DAYS_TOLD]
    ctx.state.remember("losses", recent + new)


def lost_items(ctx: Context, today: date) -> list[Problem]:
    """Recent losses, less the items that have come back."""
    problems = []
    for loss in ctx.state.recall("losses") or ():
        ids = History(ctx.state).vanished_among(loss["ids"])
        if ids and 0 <= today.toordinal() - loss["day"] <= _DAYS_TOLD:
            message = f"lost {len(ids)} open items at once; `morrow show` still has them: {', '.join(ids[:8])}"
            problems.append(Problem("items-lost", loss["path"], None, message))
    return problems
