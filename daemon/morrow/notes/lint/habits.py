"""Ways of writing that leave a later reader with too little, or too much."""

import re
from collections.abc import Iterator

from morrow.model import NoteKind
from morrow.notes.daily.sorting import sort_line
from morrow.notes.edits.house_style import Section
from morrow.notes.lint.rule import Finding, Gravity, Notebook, rule
from morrow.notes.markdown.block_index import is_readable
from morrow.notes.markdown.outline import Block, read_outline, split_lines
from morrow.notes.records.lessons import read_lessons
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gists
from morrow.notes.vagueness import is_vague_step

_FEW_LESSONS = 3
_WORTH_RECORDING = (Section.DECISION, Section.AGREEMENT, Section.CHANGED, Section.PROBLEM)
_LONGEST_CHATTER = 12  # words; a longer line has something else to say too
_TECHNICAL = re.compile(r"[`=_/\\{}<>→\"“「]|\d{3}|\d ?%")


@rule("vague-step", Gravity.UNTIDY)
def vague_step(book: Notebook) -> Iterator[Finding]:
    for item in book.items:
        if not item.routine and not item.who and is_vague_step(item.text, book.vocabulary):
            lines = split_lines(book.text(item.home.path))[item.home.line - 1 : item.home.line + 1]
            if len(lines) < 2 or _indent(lines[1]) <= _indent(lines[0]):  # else the lines below spell it out
                yield Finding(item.home.path, item.home.line, {"text": item.text})


@rule("lesson-without-triggers", Gravity.UNTIDY)
def lesson_without_triggers(book: Notebook) -> Iterator[Finding]:
    """Where triggers are not the custom, in one file or in all, that is one finding."""
    files = [
        read_lessons(note.path, book.text(note.path), kind=note.kind, vocabulary=book.vocabulary, today=book.today)
        for note in book.of_kind(NoteKind.LESSONS)
        if not book.is_shelved(note)
    ]
    every = [lesson for lessons in files for lesson in lessons]
    if len(every) > _FEW_LESSONS and not any(lesson.triggers for lesson in every):
        first = max(files, key=len)[0]
        yield Finding(first.path, first.line, {"count": len(every)}, "anywhere")
        return
    for lessons in files:
        bare = [lesson for lesson in lessons if not lesson.triggers]
        if len(bare) == len(lessons) > _FEW_LESSONS:
            yield Finding(bare[0].path, bare[0].line, {"count": len(bare)}, "here")
        else:
            yield from (Finding(lesson.path, lesson.line, {"text": lesson.title}) for lesson in bare)


@rule("mood-or-routine", Gravity.UNTIDY)
def mood_or_routine(book: Notebook) -> Iterator[Finding]:
    gists = Gists(book.vocabulary)
    items = {(mention.path, mention.line) for item in book.items for mention in item.mentions}
    for note in book.recent_dailies:
        for block in read_outline(book.text(note.path)).blocks:
            is_chatter = (note.path, block.line) not in items and _is_chatter(block, book)
            if is_chatter and gists(block.plain).weight <= _LONGEST_CHATTER:
                yield Finding(note.path, block.line, {"text": block.plain})


def _is_chatter(block: Block, book: Notebook) -> bool:
    stands_alone = not (block.is_title or block.children or block.cells or block.quoted or block.box is not None)
    if not stands_alone or not is_readable(block) or _TECHNICAL.search(block.body):
        return False
    hits = book.vocabulary.matcher("quality.chatter", "quality.not_chatter").finditer(fold(block.plain))
    if {key for hit in hits for key in hit.keys} != {"quality.chatter"}:
        return False
    return sort_line(block.plain, book.today, book.vocabulary) not in _WORTH_RECORDING


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip()) if line.strip() else 0
