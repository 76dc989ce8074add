"""Records a lesson."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import PurePosixPath

from morrow.errors import MorrowError
from morrow.features.changes import Draft, Outcome, apply_plan
from morrow.features.context import Context
from morrow.model import NoteKind
from morrow.notes.edits.change import Change
from morrow.notes.edits.page import Page
from morrow.notes.edits.sections import add_block, inert
from morrow.notes.headings import bare
from morrow.notes.markdown.outline import Shape
from morrow.notes.paths import in_archive
from morrow.notes.records.lesson_matching import Cues, Lesson
from morrow.notes.records.lessons import read_lessons, split_triggers
from morrow.notes.records.parts import LONGEST_LINE, is_plain
from morrow.notes.text.folding import fold
from morrow.translation import tr
from morrow.wording import Wording, shorten

LESSONS_PATH = "memory/lessons/learned.md"
LONGEST_TITLE = 120
LONGEST_PART = LONGEST_LINE // 2


@dataclass(frozen=True, kw_only=True)
class NewLesson:
    title: str
    day: date
    situation: str = ""
    lesson: str = ""
    triggers: Sequence[str] = ()
    advice: str = ""
    category: str = ""


def add_lesson(page: Page, new: NewLesson, say: Wording) -> Page:
    """Add the lesson at the end of its category. The page's title and the category are made if need be."""
    page = page if page.text.strip() else page.insert(0, [f"# {say('recall.lessons_title')}"])
    category = inert(new.category) or say("recall.lessons_category")
    values = {
        "situation": new.situation,
        "lesson": new.lesson,
        "triggers": say("recall.comma").join(new.triggers),
        "advice": new.advice,
    }
    lines = [f"**[{new.day}] {inert(new.title).replace('*', '')}**"]
    lines += [say(f"recall.{name}_label") + inert(value) for name, value in values.items() if value.strip()]
    headings = [block for block in page.outline.blocks if block.shape is Shape.HEADING]
    own = next((block for block in headings if block.level > 1 and fold(bare(block.plain)) == fold(category)), None)
    if own is None:
        return add_block(page, len(page.lines), [f"## {category}", "", *lines])
    end = next((block.line for block in headings if block.line > own.line), len(page.lines) + 1)
    return add_block(page, next(line for line in range(end - 1, 0, -1) if page.line(line).strip(" -")), lines)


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
