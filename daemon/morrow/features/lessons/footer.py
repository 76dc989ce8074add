"""The digest's line for a new plan that touches a lesson."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from morrow.features.context import Context
from morrow.features.lessons.check import cached_lessons
from morrow.model import NoteKind
from morrow.notes.records.lesson_matching import LONGEST_MESSAGE, Lesson, touched
from morrow.store.snapshot import Snapshot
from morrow.wording import shorten

if TYPE_CHECKING:
    from morrow.notes.markdown.outline import Block

NEW_FOR_DAYS = 3  # Friday's plan is still new on Monday
MOST_PLANS = 100  # of one note, the last: each is held against every lesson
_WIDTH = 70


def lesson_footer(ctx: Context, snapshot: Snapshot) -> str | None:
    """Names the latest such plan, and counts the others."""
    found = list(_risky_plans(ctx, snapshot))
    if not found:
        return None
    path, plan, lesson = next((one for one in reversed(found) if one[2].triggers), found[-1])
    line = snapshot.say(
        "recall.aside" if lesson.advice == lesson.title else "recall.aside_advice",
        plan=shorten(plan.plain, _WIDTH),
        source=f"{path}:{plan.line}",
        title=shorten(lesson.title, _WIDTH),
        advice=shorten(lesson.advice, _WIDTH),
        lesson_source=f"{lesson.path}:{lesson.line}",
    )
    return snapshot.say("recall.aside_more", line=line, count=len(found) - 1) if len(found) > 1 else line


def _risky_plans(ctx: Context, snapshot: Snapshot) -> Iterator[tuple[str, "Block", Lesson]]:
    today = snapshot.today
    recent = [
        (note.path, note.day)
        for note in snapshot.notes.values()
        if note.kind is NoteKind.DAILY and note.day and 0 <= (today - note.day).days <= NEW_FOR_DAYS
    ]
    lessons = cached_lessons(ctx, snapshot.notes) if recent else []
    for path, day in sorted(recent, key=lambda note: note[1]) if lessons else ():
        text = ctx.workspace.text(path)
        # A lesson of a later day was learned from that very plan. One of the same day shares the note's words anyway.
        known = [one for one in lessons if not one.day or one.day < day or (one.day == day and one.triggers)]
        if not (near := touched(known, text) if len(text) <= LONGEST_MESSAGE else known):
            continue
        from morrow.notes.records.plans import plans_in

        mentions = ((item, mention) for item in snapshot.items for mention in item.mentions if mention.path == path)
        items = {mention.line: not (item.status.is_closed or item.routine) for item, mention in mentions}
        for plan in list(plans_in(text, items, ctx.vocabulary))[-MOST_PLANS:]:
            others = [one for one in near if not (one.day == day and one.title in plan.plain)]  # than its own
            yield from ((path, plan, lesson) for lesson in touched(others, plan.plain)[:1])
