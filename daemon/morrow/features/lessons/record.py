"""Records a lesson."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from morrow.errors import MorrowError
from morrow.features.changes import Draft, Outcome, apply_plan
from morrow.features.context import Context
from morrow.model import NoteKind
from morrow.notes.edits.change import Change
from morrow.notes.paths import in_archive
from morrow.notes.records.lesson_matching import Cues, Lesson
from morrow.notes.records.lessons import NewLesson, add_lesson, read_lessons, split_triggers
from morrow.notes.records.parts import LONGEST_LINE, is_plain
from morrow.translation import tr
from morrow.wording import shorten

LESSONS_PATH = "memory/lessons/learned.md"
LONGEST_TITLE = 120
LONGEST_PART = LONGEST_LINE // 2


def record_lesson(
    ctx: Context,
    title: str,
    triggers: Sequence[str] = (),
    *,
    situation: str = "",
    lesson: str = "",
    advice: str = "",
    category: str = "",
) -> Outcome:
    phrases = split_triggers(",".join(triggers))
    if not any(map(str.isalnum, title)) or max(len(title.strip()), len(category)) > LONGEST_TITLE:
        raise MorrowError(
            tr("A lesson needs a title. It and the category may have {most} characters at most.", most=LONGEST_TITLE)
        )
    if max(map(len, (situation, lesson, advice, ", ".join(phrases)))) > LONGEST_PART:
        raise MorrowError(tr("A part of the lesson is too long. Keep each to {most:,} characters.", most=LONGEST_PART))

    def plan(draft: Draft) -> Change:
        parts = {"situation": situation, "lesson": lesson, "advice": advice, "category": category}
        new = NewLesson(title=title, day=draft.today, triggers=phrases, **parts)
        path, words = lessons_path(draft), shorten(title, 120)
        before, page = _read(draft, path, draft[path].text), add_lesson(draft[path], new, draft.say)
        after = _read(draft, path, page.text)
        added = [one for one in after if one.day == draft.today]
        if len(after) <= len(before) or not any(len(one.triggers) == len(phrases) for one in added):
            raise MorrowError(
                tr(
                    "This would not be read back from {path} as a lesson, so nothing was written. Give it a "
                    "title that names the mistake and triggers of a few words each, or choose another category.",
                    path=path,
                )
            )
        if len(set(after)) == len(set(before)):
            return Change(draft.say("recall.already_learned", path=path, title=words))
        draft[path] = page
        return draft.change(draft.say("recall.learned", title=words))

    outcome = apply_plan(ctx, plan)
    return outcome if phrases else replace(outcome, remark=outcome.snapshot.say("recall.no_triggers"))


def lessons_path(draft: Draft) -> str:
    """Return the workspace's own list of lessons, if it has one that is not an archive."""
    lists = [
        note.path
        for note in draft.snapshot.notes_of(NoteKind.LESSONS)
        if is_plain(PurePosixPath(note.path).stem, draft.ctx.vocabulary, "records.lessons_heading")
        if not note.day and not in_archive(note.path)
    ]
    return min(lists, key=lambda path: (path != LESSONS_PATH, path.startswith("."), path), default=LESSONS_PATH)


def _read(draft: Draft, path: str, text: str) -> list[Lesson]:
    """Return the lessons without their places, so that they can be compared."""
    lessons = read_lessons(path, text, kind=NoteKind.LESSONS, vocabulary=draft.ctx.vocabulary, today=draft.today)
    return [lesson._replace(line=0, cues=Cues()) for lesson in lessons]
