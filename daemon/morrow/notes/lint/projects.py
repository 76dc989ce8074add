"""Lint rules for a status that is out of date, or that has no facts."""

import re
from collections.abc import Iterator
from datetime import date

from morrow.model import Note, NoteKind
from morrow.notes.dates import find_dates
from morrow.notes.headings import ends_in
from morrow.notes.lint.rule import Finding, Notebook, Severity, rule
from morrow.notes.markdown.block_index import is_readable
from morrow.notes.markdown.outline import Block, Shape, read_outline, split_lines
from morrow.notes.records.projects import Project, is_about, read_project
from morrow.notes.text.clauses import clauses
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gists
from morrow.notes.text.vocabulary import Vocabulary
from morrow.notes.vagueness import is_vague_status

STALE_DAYS = 14
_FIELD_BORDER = re.compile(r"[|｜]")
_WORD = re.compile(r"\w+")


@rule("project-stale", Severity.MISLEADING)
def stale(book: Notebook) -> Iterator[Finding]:
    """Find statuses that are old, or older than news of their project.

    A status with no date of its own is as old as its file.
    """
    gists = Gists(book.vocabulary)
    reports: list[tuple[Note, Block]] | None = None
    for note, project in _running_projects(book):
        has_status = project.status_heading or project.status or project.underway
        day = project.as_of or (note.changed if has_status else None)
        if day is None:
            continue
        place = project.as_of_at or project.status_heading or next(iter((*project.status, *project.underway)))
        values: dict[str, object] = {"name": project.name, "day": day, "count": (book.today - day).days}
        if (book.today - day).days >= STALE_DAYS:
            yield Finding(note.path, place.line, values)
            continue
        reports = _reports(book) if reports is None else reports
        for daily, block in reports:
            if (daily.day or date.min) > day and is_about(project, block.plain, gists):
                yield Finding(note.path, place.line, {**values, "daily": daily.path, "at": block.line}, "behind")
                break


@rule("vague-status", Severity.UNTIDY)
def vague_status(book: Notebook) -> Iterator[Finding]:
    for note, project in _running_projects(book):
        for said in sorted((*project.status, *project.underway, *project.done), key=lambda said: said.line):
            if is_vague_status(said.text, book.vocabulary):
                yield Finding(note.path, said.line, {"text": said.text})
    for note in book.of_kind(NoteKind.MEMORY, NoteKind.TASKS):
        for block in read_outline(book.text(note.path)).blocks:
            text = _status(block, book) if is_readable(block) and not block.children else ""
            if "✅" not in text and is_vague_status(text, book.vocabulary):  # "✅ OK" is the result of a check
                yield Finding(note.path, block.line, {"text": text})


def _running_projects(book: Notebook) -> Iterator[tuple[Note, Project]]:
    for note in book.of_kind(NoteKind.PROJECT):
        if not book.is_shelved(note):
            text = book.text(note.path)
            project = read_project(note.path, text, vocabulary=book.vocabulary, today=book.today)
            if not _has_ended(project, text, book.vocabulary):
                yield note, project


def _has_ended(project: Project, text: str, vocabulary: Vocabulary) -> bool:
    """Return whether its status opens with a word such as "Finished" and nothing else, or it has a closing summary."""
    headings = (fold(line[:200]) for line in split_lines(text) if line.startswith("#"))
    if any(map(vocabulary.matcher("quality.closing").search, headings)):
        return True
    verdict = fold(project.status[0].text[:200]) if project.status else ""
    for when in find_dates(verdict, vocabulary):
        verdict = verdict[: when.start] + "," * (when.end - when.start) + verdict[when.end :]
    said = (" ".join(_WORD.findall(clause)).removesuffix(" on") for clause in clauses(verdict))
    first = next((clause for clause in said if clause and not vocabulary.matcher("records.as_of").keys_of(clause)), "")
    return bool(vocabulary.matcher("quality.ended").keys_of(first))


def _reports(book: Notebook) -> list[tuple[Note, Block]]:
    """Return what the recent dailies tell, the latest first.

    A line that is an open item tells of nothing that happened.
    """
    planned = {(mention.path, mention.line) for item in book.items for mention in item.mentions}
    return [
        (note, block)
        for note in sorted(book.recent_dailies, key=lambda note: note.day or date.min, reverse=True)
        for block in read_outline(book.text(note.path)).blocks
        if is_readable(block) and block.box != " " and (note.path, block.line) not in planned
    ]


def _status(block: Block, book: Notebook) -> str:
    """Return the value of a line's status field, or a whole line under a heading such as `Current state`."""
    for field in _FIELD_BORDER.split(block.plain):
        label, colon, _ = fold(field).partition(":")
        if colon and book.vocabulary.matcher("records.status").keys_of(label.strip()):
            return field[len(label) + 1 :].strip()
    is_under = block.headings and ends_in(block.headings[-1], book.vocabulary, "records.status_heading")
    return block.plain if is_under and block.shape in (Shape.ENTRY, Shape.TEXT) else ""
