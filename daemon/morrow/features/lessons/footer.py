"""Gives the digest its line for a new plan that has a lesson's trigger words."""

from collections.abc import Iterator

from morrow.features.context import Context
from morrow.features.lessons.check import cached_lessons
from morrow.model import NoteKind
from morrow.notes.records.lesson_matching import LONGEST_MESSAGE, Lesson, touched
from morrow.store.snapshot import Snapshot
from morrow.wording import shorten

NEW_FOR_DAYS = 3  # Friday's plan is still new on Monday
MOST_PLANS = 100  # of one note, the last: each is held against every lesson
_WIDTH = 70


def lesson_footer(ctx: Context, snapshot: Snapshot) -> str | None:
    """Return a line that names the last such plan and counts the others."""
    found = list(_risky_plans(ctx, snapshot))
    if not found:
        return None
    source, plan, lesson = found[-1]
    line = snapshot.say(
        "recall.aside" if lesson.advice == lesson.title else "recall.aside_advice",
        plan=shorten(plan, _WIDTH),
        source=source,
        title=shorten(lesson.title, _WIDTH),
        advice=shorten(lesson.advice, _WIDTH),
        lesson_source=f"{lesson.path}:{lesson.line}",
    )
    return snapshot.say("recall.aside_more", line=line, count=len(found) - 1) if len(found) > 1 else line


def _risky_plans(ctx: Context, snapshot: Snapshot) -> Iterator[tuple[str, str, Lesson]]:
    """Yield the place, words and lesson of each plan in the latest daily notes."""
    today = snapshot.today
    days = {note.path: note.day for note in snapshot.notes_of(NoteKind.DAILY) if note.day and note.day <= today}
    # Today's note may hold only what morrow logged, so the latest one before it counts too.
    since = max((day for day in days.values() if day < today), default=today)
    recent = {path: day for path, day in days.items() if day >= since and (today - day).days <= NEW_FOR_DAYS}
    lessons = [lesson for lesson in cached_lessons(ctx, snapshot.notes) if lesson.triggers] if recent else []
    for path, day in recent.items() if lessons else ():
        text = ctx.workspace.text(path)
        # A lesson of a later day was learned from that very plan.
        known = [one for one in lessons if not one.day or one.day <= day]
        if not (near := touched(known, text) if len(text) <= LONGEST_MESSAGE else known):
            continue
        from morrow.notes.records.plans import plans_in  # most digests need not load a reader

        mentions = ((item, mention) for item in snapshot.items for mention in item.mentions if mention.path == path)
        items = {mention.line: not (item.status.is_closed or item.routine) for item, mention in mentions}
        for plan in list(plans_in(text, items, ctx.vocabulary))[-MOST_PLANS:]:
            others = [one for one in near if not (one.day == day and one.title in plan.plain)]  # than its own
            yield from ((f"{path}:{plan.line}", plan.plain, lesson) for lesson in touched(others, plan.plain)[:1])
