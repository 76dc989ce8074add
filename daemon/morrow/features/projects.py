"""Finds projects, and tells how each stands: what its note says, and what has happened since."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from pathlib import PurePosixPath

from rapidfuzz import fuzz

from morrow.errors import MorrowError
from morrow.features.agenda import item_json
from morrow.features.context import Context
from morrow.features.refresh import refresh
from morrow.masking import mask
from morrow.model import Item, NoteKind
from morrow.notes.markdown.block_index import is_audit_line
from morrow.notes.markdown.outline import Block, Outline, read_outline
from morrow.notes.paths import in_archive
from morrow.notes.records.parts import Dating
from morrow.notes.records.projects import (
    Project,
    declared_projects,
    headed,
    is_about,
    read_project,
    read_sections,
    without_label,
)
from morrow.notes.search.query import Wanted
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gists
from morrow.store.snapshot import by_age
from morrow.translation import tr
from morrow.wording import shorten

MOST_QUOTES = 20
DAILIES_READ = 400  # the latest ones
LONGEST_NAME = 200
_OVERVIEWS = (NoteKind.MEMORY, NoteKind.TOPIC, NoteKind.TASKS)
_LATELY = 30  # daily notes, whose headings may name a project
_TELLING_NAMES = ("status", "progress", "project", "context", "plan", "readme", "进度", "状态", "计划")
_LINES_UNDER_HEADING = 3
_LEAST_FIT = 0.5
_LEAST_SPELLING = 80


@dataclass(frozen=True)
class Quote:
    text: str
    path: str
    line: int
    date: datetime.date | None = None


@dataclass(frozen=True)
class ProjectStatus:
    project: Project
    today: date
    items: list[Item]
    since: list[Quote]  # what the dailies have said after its status, oldest first
    earlier: int  # how many more such lines there are

    @property
    def age(self) -> int | None:
        """Return the age of its status, in days."""
        return (self.today - self.project.as_of).days if self.project.as_of else None

    @property
    def last_mentioned(self) -> date | None:
        return self.since[-1].date if self.since else None

    def brief_json(self) -> dict[str, object]:
        project = self.project
        return {
            "name": project.name,
            "path": project.path,
            "line": project.line,
            "goal": project.goal or None,
            "due": project.due,
            "status": {"as_of": project.as_of, "age_days": self.age},
            "open": len(self.items),
            "last_mentioned": self.last_mentioned,
        }

    def as_json(self) -> dict[str, object]:
        project = self.project
        lists = {
            "summary": project.status,
            "done": project.done,
            "in_progress": project.underway,
            "not_started": project.not_started,
        }
        status = {name: [line._asdict() for line in lines] for name, lines in lists.items()}
        return self.brief_json() | {
            "status": {"as_of": project.as_of, "age_days": self.age, **status},
            "risks": [line._asdict() for line in project.risks],
            "items": [item_json(item) for item in self.items],
            "since": self.since,
            "earlier": self.earlier,
        }


def list_projects(ctx: Context) -> list[ProjectStatus]:
    """Return how each project stands, the nearest deadline first."""
    notes = _Notes(ctx)
    return [notes.status_of(project) for project in sorted(notes.projects, key=lambda project: project.due or date.max)]


def find_project(ctx: Context, name: str) -> ProjectStatus:
    """Return the project that fits the name best, else whatever a heading in the notes calls so."""
    if len(name) > LONGEST_NAME:
        raise MorrowError(
            tr("The name has {count:,} characters. Keep it to {most}.", count=len(name), most=LONGEST_NAME)
        )
    notes, wanted = _Notes(ctx), Wanted(name, ctx.vocabulary, "headings.project", "records.project_question")
    fits = [(_fit(project, name, wanted), project) for project in notes.projects]
    best = max((fit for fit, _ in fits), default=0)
    found = [project for fit, project in fits if (fit == best >= _LEAST_FIT) or (wanted.is_vague and best < 1)]
    if best < 1 and not wanted.is_vague:
        found = notes.headed(wanted) or found
    if len(found) == 1:
        return notes.status_of(found[0])
    listed = "; ".join(f"{shorten(one.name, 60)} ({one.path})" for one in (found or notes.projects)[:12])
    if found:
        raise MorrowError(
            tr("{count} projects match {name!r}. Name one: {listed}", count=len(found), name=mask(name), listed=listed)
        )
    remedy = tr("There are: {listed}", listed=listed) if listed else tr("`morrow search` looks through all the notes.")
    raise MorrowError(tr("No project matches {name!r}. {remedy}", name=mask(name), remedy=remedy))


def _fit(project: Project, name: str, wanted: Wanted) -> float:
    """Return 2 for its very name, 1 if it has all the words, less for some of them or a slip in spelling."""
    typed = fold(name)
    own = [fold(project.name), *(gist.key for gist in project.names)]
    if typed in (*own, fold(project.path), fold(PurePosixPath(project.path).stem)):
        return 2
    spelling = max(fuzz.partial_ratio(typed, one, score_cutoff=_LEAST_SPELLING) for one in own) if len(typed) > 3 else 0
    is_short_form = not typed.isascii() and len(typed) > 1 and set(typed) <= set(own[0])
    return max(wanted.share_in(" ".join(own)), 0.009 * spelling, _LEAST_FIT * is_short_form)


class _Notes:
    def __init__(self, ctx: Context) -> None:
        self._ctx, self._snapshot = ctx, refresh(ctx)
        self._gists = Gists(ctx.vocabulary)
        self._dating = Dating(ctx.vocabulary, self._snapshot.today)
        self._outlines: dict[str, Outline] = {}

    @cached_property
    def projects(self) -> list[Project]:
        ctx, today = self._ctx, self._snapshot.today
        found = []
        for note in self._snapshot.notes_of(NoteKind.PROJECT):
            if (text := ctx.workspace.text(note.path)).strip() and not _is_index(note.path):
                found.append(read_project(note.path, text, vocabulary=ctx.vocabulary, today=today))
        for folder, path in self._folders().items():
            project = read_project(path, ctx.workspace.text(path), vocabulary=ctx.vocabulary, today=today)
            found.append(
                replace(
                    project,
                    name=folder,
                    names=(self._gists(without_label(folder.replace("-", " "), ctx.vocabulary)), *project.names[:1]),
                )
            )
        lately = self._snapshot.notes_of(NoteKind.DAILY)[::-1][:_LATELY]
        for note in [*map(self._snapshot.notes.__getitem__, self._overviews()), *lately]:
            outline, dating = self._outline(note.path), replace(self._dating, anchor=note.day or today)
            for name, blocks in declared_projects(outline, ctx.vocabulary, in_passing=note.day is not None).items():
                if not any(self._is_same(project, name) for project in found):
                    project = read_sections(note.path, outline, name, blocks, dating)
                    found.append(replace(project, as_of=project.as_of or note.day))
        return found

    def _folders(self) -> dict[str, str]:
        """Return each folder in `projects/` with the note that tells best how it stands."""
        paths = [path for path in self._snapshot.notes if _folder_of(path)]
        paths.sort(key=lambda path: (sum(word in path.rpartition("/")[2].lower() for word in _TELLING_NAMES), path))
        return {_folder_of(path): path for path in paths}

    def headed(self, wanted: Wanted) -> list[Project]:
        """Return what a heading calls so, looking in MEMORY.md, then in other undated notes, then in the latest
        dailies.
        """
        order = (*_OVERVIEWS, NoteKind.DAILY)
        for note in (note for kind in order for note in self._snapshot.notes_of(kind)[::-1][:DAILIES_READ]):
            outline = self._outline(note.path)
            if blocks := headed(outline, lambda title: wanted.share_in(title) == 1):
                dating = replace(self._dating, anchor=note.day or self._dating.anchor)
                project = read_sections(note.path, outline, wanted.text, blocks, dating)
                return [replace(project, as_of=project.as_of or note.day)]
        return []

    def status_of(self, project: Project) -> ProjectStatus:
        # Scripts repeat a line day after day, with other figures at most.
        latest = {self._gists(quote.text).bag - self._gists(quote.text).numbers: quote for quote in self._said(project)}
        said = sorted(latest.values(), key=lambda quote: (quote.date, quote.path, quote.line))
        items = [item for item in self._snapshot.live_items if self._belongs(item, project)]
        return ProjectStatus(project, self._snapshot.today, items, said[-MOST_QUOTES:], len(said[:-MOST_QUOTES]))

    def _overviews(self) -> list[str]:
        notes = sorted(self._snapshot.notes.values(), key=lambda note: (note.kind is not NoteKind.MEMORY, note.path))
        return [
            note.path
            for note in notes
            if (note.kind in _OVERVIEWS and not (note.day or _folder_of(note.path)))
            or note.path == "USER.md"
            or _is_index(note.path)
        ]

    def _is_same(self, project: Project, name: str) -> bool:
        return is_about(project, without_label(name, self._ctx.vocabulary), self._gists)

    def _belongs(self, item: Item, project: Project) -> bool:
        has_own_note = self._snapshot.notes[project.path].kind is NoteKind.PROJECT and not _is_index(project.path)
        if has_own_note and any(mention.path == project.path for mention in item.mentions):
            return True
        return any(is_about(project, text, self._gists) for text in (item.text, *item.home.section))

    def _said(self, project: Project) -> Iterator[Quote]:
        notes = [note for note in self._snapshot.notes.values() if note.kind in (NoteKind.DAILY, NoteKind.TOPIC)]
        for note in sorted((note for note in notes if note.day), key=by_age)[-DAILIES_READ:]:
            if note.day and note.day > (project.as_of or date.min) and note.path != project.path:
                for block in self._lines_about(project, self._outline(note.path)):
                    yield Quote(block.plain, note.path, block.line, note.day)

    def _lines_about(self, project: Project, outline: Outline) -> Iterator[Block]:
        """Yield lines that name it, and the first few under a title that does."""
        room, until = 0, 0
        for block in outline.blocks:
            is_named = is_about(project, block.plain, self._gists)
            if is_named and block.is_title and block.line > until:
                room, until = _LINES_UNDER_HEADING, block.last
            elif not (block.is_title or is_audit_line(block)) and (is_named or (room > 0 and block.line <= until)):
                room -= 1
                yield block

    def _outline(self, path: str) -> Outline:
        if path not in self._outlines:
            self._outlines[path] = read_outline(self._ctx.workspace.text(path))
        return self._outlines[path]


def _is_index(path: str) -> bool:
    """Return whether the note lists projects, rather than describes one."""
    return fold(PurePosixPath(path).stem).removeprefix("active").strip("-_") in ("projects", "index", "项目", "专案")


def _folder_of(path: str) -> str:
    """Return NAME for a note in `projects/NAME/` or `memory/projects/NAME/`."""
    folders = path.removeprefix("memory/").split("/")[:-1]
    return (
        folders[1]
        if len(folders) == 2 and fold(folders[0]) in ("projects", "项目", "专案") and not in_archive(path)
        else ""
    )
