"""Prepares the proposal for the weekly job."""

from morrow.features.consolidation.answer_state import remember_prepared
from morrow.features.consolidation.proposal import Topic
from morrow.features.context import Context
from morrow.features.refresh import refresh
from morrow.store.snapshot import Snapshot


def prepare_weekly(ctx: Context, snapshot: Snapshot) -> str | None:
    """Return the notification's line, if there is anything to say. No note changes unless `auto_apply` is on."""
    from morrow.features.consolidation.answers import ALL, Answers, answer
    from morrow.features.consolidation.planning import plan

    planned = plan(ctx, refresh(ctx, everything=True))
    lines = []
    # Whether to give a thing up, and which of two statements is true, is never decided unasked.
    left = (Topic.STALE, Topic.CORRECTIONS)
    unasked = [change for change in planned.changes if change.topic not in left]
    if ctx.settings.consolidate.auto_apply and unasked and snapshot.recorded:
        answer(ctx, Answers(apply=[ALL], leave=left))
        lines.append(snapshot.say("consolidation.weekly_applied", count=len(unasked)))
        planned = plan(ctx, refresh(ctx, everything=True))
    if snapshot.recorded:
        keys = [[step.key for step in steps] for steps in planned.steps.values()]
        remember_prepared(ctx, planned.inputs.since, snapshot.today, keys)
    if planned.changes:
        lines.append(snapshot.say("consolidation.weekly_ready", count=len(planned.changes)))
    asked = sum(len(change.entries) for change in planned.changes if change.topic is Topic.STALE)
    if 0 < asked < (among := planned.draft.snapshot.stale_count):
        lines.append(snapshot.say("consolidation.weekly_stale", count=asked, among=among))
    return "\n".join(lines) or None
