"""The few stale items that the owner is asked to keep or drop."""

import re
from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from itertools import islice

from morrow.features.consolidation.inputs import PlanInputs
from morrow.features.consolidation.proposal import Topic
from morrow.features.consolidation.step import Step, key_of, sources_of
from morrow.features.consolidation.tracking import has_own_date, in_lasting_words, is_in_a_subject, stands_alone
from morrow.features.editing.plans import plan_close
from morrow.features.refresh.snapshot import superseded_handoffs
from morrow.model import Item, Mark, NoteKind, Status
from morrow.notes.consolidation.headings import is_listed
from morrow.notes.threads.status import last_day
from morrow.wording import shorten

MOST_STALE = 5  # in one week; the rest stay hidden, as they are
_REMEMBERED = timedelta(60)  # nobody can say what became of an older one
_HOUR = re.compile(r"(?<![\d:.])[012]?\d[:：][0-5]\d(?!\d)")


def stale_steps(desk: PlanInputs) -> Iterator[Step]:
    """Promises first: what had a deadline, a party or the top priority."""
    snapshot = desk.draft.snapshot
    if desk.answered.lately(Topic.STALE, snapshot.today):
        return
    overtaken = superseded_handoffs(snapshot.notes)
    stale = [it for it in snapshot.items if it.status is Status.STALE and not it.routine]
    stale = [it for it in stale if last_day(it) >= desk.since - _REMEMBERED and it.home.path not in overtaken]
    stale.sort(key=lambda item: (_was_promised(item), last_day(item)), reverse=True)
    steps = (_step(desk, item) for item in stale if _was_forgotten(desk, item))
    yield from islice((step for step in steps if step.key not in desk.answered), MOST_STALE)


def _was_promised(item: Item) -> bool:
    return bool(item.who or (item.due and not item.soft and has_own_date(item)) or item.home.priority == 0)


def _was_forgotten(desk: PlanInputs, item: Item) -> bool:
    """A study's steps are advice. Those inside a subject went with it, and so did a date told in passing."""
    home = item.home
    note = desk.draft.snapshot.notes.get(home.path)
    if note is None or note.kind not in (NoteKind.DAILY, NoteKind.HANDOFF) or _was_for_the_moment(desk, item):
        return False
    if "box" in home.spans or is_listed(home, desk.worth.vocabulary):
        is_meant = _was_promised(item) or not is_in_a_subject(desk, item)
    else:
        # An agent waits on its owner many times a day, and seldom notes the answer.
        is_meant = bool(item.who) and not item.on_owner
    return is_meant and stands_alone(desk, item)


def _was_for_the_moment(desk: PlanInputs, item: Item) -> bool:
    """For an hour of that day or the next, or in a list for that evening."""
    home = item.home
    is_near = item.due is None or item.soft or (item.due - home.written).days <= 1
    has_hour = item.due_time is not None or _HOUR.search(home.raw[:400]) is not None
    return is_near and (has_hour or any(desk.worth.says(title, "moments") for title in home.section[-1:]))


def _step(desk: PlanInputs, item: Item) -> Step:
    key, worded = key_of(str(Topic.STALE), item.id), in_lasting_words(desk, item)
    drop = partial(plan_close, item=item, mark=Mark.DROPPED)
    text = shorten(worded.text, 160)
    return Step(Topic.STALE, key, item.home.path, text, sources_of(item), drop, also=(Topic.STALE,), item=worded)
