"""Progress and decisions into each project's note, and a closing summary when it is over."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from morrow.features.changes import Draft
from morrow.features.consolidation.inputs import PlanInputs
from morrow.features.consolidation.proposal import Topic
from morrow.features.consolidation.step import Step, key_of
from morrow.model import NoteKind
from morrow.notes.consolidation import projects
from morrow.notes.consolidation.finding import Finding, Matter, Source
from morrow.notes.consolidation.headings import list_heading
from morrow.notes.consolidation.known import Known
from morrow.notes.edits.sections import add_section, inert
from morrow.notes.records.projects import Project, read_project

_MOST_PROGRESS = 5  # the latest lines of a period; a status is not a diary


def project_steps(desk: PlanInputs) -> Iterator[Step]:
    # A changed plan is news of a project, as progress is.
    told = desk.of(Matter.PROGRESS, Matter.DECISION, Matter.CHANGE)
    told = [replace(it, matter=Matter.PROGRESS) if it.matter is Matter.CHANGE else it for it in told]
    for note in desk.draft.snapshot.notes_of(NoteKind.PROJECT):
        page = desk.draft[note.path]
        if list_heading(page, "consolidation.closing_heading", desk.worth.vocabulary):
            continue
        project = _read(desk.draft, note.path)
        about = [it for it in told if projects.concerns(project, it, desk.worth)]
        known, news = Known([page.outline] if about else [], desk.worth.gists), []
        for finding in about:
            is_old = finding.matter is Matter.PROGRESS and project.as_of and finding.day < project.as_of
            if not is_old and not known.says(finding.text):
                news.append(finding)
                known.add(finding.text)
        progress = [finding for finding in news if finding.matter is Matter.PROGRESS]
        passed_over = progress[:-_MOST_PROGRESS]
        decided = [finding for finding in news if finding.matter is Matter.DECISION]
        yield from (_update(desk, project, finding, passed_over) for finding in progress[-_MOST_PROGRESS:])
        yield from (_update(desk, project, finding, []) for finding in decided)
        yield from _closing(desk, project, [finding for finding in about if finding.matter is Matter.PROGRESS])


def _read(draft: Draft, path: str) -> Project:
    ctx = draft.ctx
    return read_project(
        path, draft[path].text, vocabulary=ctx.vocabulary, today=draft.today, date_order=ctx.settings.date_order
    )


def _update(desk: PlanInputs, project: Project, found: Finding, passed_over: list[Finding]) -> Step:
    key, *also = (key_of(project.path, desk.worth.gists(it.text).units) for it in (found, *passed_over))
    reason = {name: value for name, value in found.fields.items() if name == "reason"}
    finding = desk.as_worded(key, replace(found, fields=reason))
    add = projects.add_progress if finding.matter is Matter.PROGRESS else projects.add_project_decision

    def write(draft: Draft) -> None:
        path = project.path
        draft[path] = add(draft[path], _read(draft, path), finding, draft.say, desk.scribe.date_order)

    return Step(Topic.PROJECT, key, project.path, finding.wording(desk.draft.say), found.sources, write, True, (*also,))


def _closing(desk: PlanInputs, project: Project, progress: list[Finding]) -> Iterator[Step]:
    last = next((it for it in progress if projects.ends(project, it.text, desk.worth)), None)
    day = last.day if last else project.as_of
    if last:
        sources = last.sources
    elif projects.says_it_is_over(project, desk.worth):
        sources = (Source(project.path, project.status[0].line, project.status[0].text),)
    else:
        return
    key = key_of(str(Topic.CLOSING), project.path)
    lines = projects.closing_summary(project, day, [it.text for it in progress], desk.draft.say)
    text = desk.answered.wordings.get(key) or " | ".join(lines)
    if text:
        yield Step(Topic.CLOSING, key, project.path, text, sources, partial(_close, project.path, text), True)


def _close(path: str, text: str, draft: Draft) -> None:
    lines = [f"- {inert(line)}" for line in text.split(" | ")]
    draft[path] = add_section(draft[path], f"## {draft.say('consolidation.closing_heading')}", lines)
