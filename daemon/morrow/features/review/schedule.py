"""The daemon's daily review. It runs in a process of its own, so it neither delays the digest nor grows the daemon."""

from datetime import date, datetime, time, timedelta
from pathlib import Path

from morrow.clock import Clock
from morrow.features.context import Context
from morrow.settings import Assistant, Settings
from morrow.store.facts import Fact
from morrow.system.assistant import has_model
from morrow.system.managers.manager import morrow_command
from morrow.system.programs import ProgramError, run_program

_REVIEW_SECONDS = 600
_READING_SECONDS = 300  # for the work around the model's call
_AHEAD = timedelta(hours=1)
_USUAL_MORNING = time(8, 30)
_CLAIMED = Fact("review-claimed", date)


def time_limit(assistant: Assistant) -> float:
    """Return the seconds that a model has for a review. The default timeout suits only a wrap-up's few lines."""
    return assistant.timeout if "timeout" in assistant.model_fields_set else _REVIEW_SECONDS


def next_review(ctx: Context) -> datetime | None:
    """Return the wall-clock time of the next review, which is past if one is due. None if the daemon makes none."""
    assistant, today = ctx.settings.assistant, ctx.clock.now().date()
    if not (assistant.review and has_model(assistant)):
        return None
    day = today + timedelta(_CLAIMED.get(ctx.state) == today)
    morning = datetime.combine(day, ctx.settings.schedule.morning or _USUAL_MORNING)
    return max(morning - _AHEAD, datetime.combine(day, time()))


def claim_review(ctx: Context) -> bool:
    """Return whether today's review is due, once. It counts as made whatever comes of it, so no day has two calls."""
    now, start = ctx.clock.now(), next_review(ctx)
    if start is None or now.replace(tzinfo=None) < start:
        return False
    _CLAIMED.set(ctx.state, now.date())
    return True


def run_review(root: Path, settings: Settings, clock: Clock, config: Path | None) -> str | None:
    """Run `morrow review` and wait for it. Return why it failed, or None."""
    options = ["--config", str(config)] if config else []
    options += ["--now", clock.now().isoformat(timespec="seconds")] if clock.pinned else []
    command = morrow_command("-w", str(root), *options, "review", "--json")
    try:
        finished = run_program(command, time_limit(settings.assistant) + _READING_SECONDS)
    except ProgramError as error:
        return str(error)
    # The cause may quote the model's program, and so the notes. It is for `doctor`, and not for the log.
    return "the review failed; `morrow doctor` says why" if finished.status else None
