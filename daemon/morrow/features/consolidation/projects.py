"""Proposes progress and decisions for each project's note, and a closing summary when the project is over."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from morrow.features.changes import Draft
from morrow.features.consolidation.findings import Finding, FindingKind, Known, PromotionFilter, Source
from morrow.features.consolidation.headings import last_text, list_heading
from morrow.features.consolidation.inputs import PlanInputs
from morrow.features.consolidation.proposal import Step, Topic, key_of
from morrow.model import NoteKind
from morrow.notes.dates import DateOrder
from morrow.notes.edits.dialect import spellings
from morrow.notes.edits.page import Page
from morrow.notes.edits.sections import add_block, add_section, add_under, inert, last_entry, marker_under
from morrow.notes.markdown.outline import Block, Shape
from morrow.notes.records.parts import join
from morrow.notes.records.projects import Project, is_about, read_project
from morrow.notes.text.blanking import blank, without
from morrow.notes.text.clauses import clauses
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gist
from morrow.notes.vagueness import is_vague_status
from morrow.wording import Wording

_MOST_PROGRESS = 5  # the latest lines of a period; a status is not a diary
_MEASURE = re.compile(r"[^\W\d][^\d,;、。]*(?=\d)")
_LEADING_DAY = re.compile(r"[\d/.-]{3,10}(?=[:：])")
_MOST_RESULTS = 3


def project_steps(inputs: PlanInputs) -> Iterator[Step]:
    # A changed plan is news of a project, as progress is.
    told = inputs.of(FindingKind.PROGRESS, FindingKind.DECISION, FindingKind.CHANGE)
    told = [replace(it, kind=FindingKind.PROGRESS) if it.kind is FindingKind.CHANGE else it for it in told]
    projects = [_read(inputs.draft, note.path) for note in inputs.draft.snapshot.notes_of(NoteKind.PROJECT)]
    concerned = [(it, {one.path for one in projects if concerns(one, it, inputs.filters)}) for it in told]
    for project in projects:
        page = inputs.draft[project.path]
        if list_heading(page, "consolidation.closing_heading", inputs.filters.vocabulary):
            continue
        # What fits many projects is news of none of them.
        about = [it for it, paths in concerned if project.path in paths and len(paths) <= 2]
        known, news = Known([page.outline] if about else [], inputs.filters.gists), []
        for finding in about:
            is_old = finding.kind is FindingKind.PROGRESS and project.as_of and finding.day < project.as_of
            if not is_old and not known.says(finding.text):
                news.append(finding)
                known.add(finding.text)
        progress = [finding for finding in news if finding.kind is FindingKind.PROGRESS]
        passed_over = progress[:-_MOST_PROGRESS]
        decided = [finding for finding in news if finding.kind is FindingKind.DECISION]
        yield from (_update(inputs, project, finding, passed_over) for finding in progress[-_MOST_PROGRESS:])
        yield from (_update(inputs, project, finding, []) for finding in decided)
        yield from _closing(inputs, project, [finding for finding in about if finding.kind is FindingKind.PROGRESS])


def _read(draft: Draft, path: str) -> Project:
    ctx = draft.ctx
    return read_project(path, draft[path].text, vocabulary=ctx.vocabulary, today=draft.today)


def _update(inputs: PlanInputs, project: Project, found: Finding, passed_over: list[Finding]) -> Step:
    key, *also = (key_of(project.path, inputs.filters.gists(it.text).units) for it in (found, *passed_over))
    reason = {name: value for name, value in found.fields.items() if name == "reason"}
    finding = inputs.as_worded(key, replace(found, fields=reason))
    add = add_progress if finding.kind is FindingKind.PROGRESS else add_project_decision

    def write(draft: Draft) -> None:
        path = project.path
        draft[path] = add(draft[path], _read(draft, path), finding, draft.say, draft.ctx.vocabulary.date_order)

    return Step(
        Topic.PROJECT, key, project.path, finding.wording(inputs.draft.say), found.sources, write, True, (*also,)
    )


def _closing(inputs: PlanInputs, project: Project, progress: list[Finding]) -> Iterator[Step]:
    last = next((it for it in progress if ends(project, it.text, inputs.filters)), None)
    day = last.day if last else project.as_of
    if last:
        sources = last.sources
    elif says_it_is_over(project, inputs.filters):
        sources = (Source(project.path, project.status[0].line, project.status[0].text),)
    else:
        return
    key = key_of(str(Topic.CLOSING), project.path)
    lines = closing_summary(project, day, [it.text for it in progress], inputs.draft.say)
    text = inputs.answered.wordings.get(key) or " | ".join(lines)
    if text:
        yield Step(Topic.CLOSING, key, project.path, text, sources, partial(_close, project.path, text), True)


def _close(path: str, text: str, draft: Draft) -> None:
    lines = [f"- {inert(line)}" for line in text.split(" | ")]
    draft[path] = add_section(draft[path], f"## {draft.say('consolidation.closing_heading')}", lines)


def concerns(project: Project, finding: Finding, filters: PromotionFilter) -> bool:
    """Return whether it names the project, or as progress, one of its steps or the figure that it is to move."""
    gists = filters.gists
    if finding.kind is FindingKind.PROGRESS and is_vague_status(finding.text, filters.vocabulary):
        return False
    if any(is_about(project, text, gists) for text in (finding.text, finding.fields.get("subject", ""))):
        return True
    said = gists(finding.text)
    steps = (
        gists(step)
        for line in (*project.underway, *project.not_started)
        for step in clauses(line.text.replace("、", ","))
    )
    return finding.kind is FindingKind.PROGRESS and (
        any(step.weight >= 2 and step.bag <= said.bag for step in steps) or _measures(project.goal, said, filters)
    )


def _measures(goal: str, said: Gist, filters: PromotionFilter) -> bool:
    """Return whether the line gives the goal's figure, as `错分率降到 1.6%` does for `错分率从 1.9% 降到 1.2%`."""
    goal = without(filters.vocabulary.matcher("consolidation.movements"), fold(goal))
    measures = map(filters.gists, _MEASURE.findall(goal))
    return bool(said.numbers) and any(it.weight >= 1 and it.terms and it.terms <= said.terms for it in measures)


def ends(project: Project, text: str, filters: PromotionFilter) -> bool:
    """Return whether the line says that the project itself is over, rather than one of its steps."""
    for clause in clauses(fold(text)):
        hits = list(
            filters.vocabulary.matcher("consolidation.project_over", "consolidation.project_words").finditer(clause)
        )
        if any("consolidation.project_over" in hit.keys for hit in hits) and is_about(project, clause, filters.gists):
            return filters.gists(blank(clause, (hit[:2] for hit in hits))).bag <= frozenset().union(
                *(name.bag for name in project.names)
            )
    return False


def says_it_is_over(project: Project, filters: PromotionFilter) -> bool:
    over = filters.vocabulary.matcher("consolidation.project_over")
    return any(over.keys_of(fold(line.text).strip(" .。✅")) for line in project.status[:1])


def add_progress(page: Page, project: Project, finding: Finding, say: Wording, order: DateOrder) -> Page:
    """Add progress under a title with its own date.

    The old status keeps its date, as nobody said that it still holds.
    """
    heading, latest, at = project.status_heading, project.latest_heading, project.as_of_at
    line = _dated(latest, finding, finding.text, say, order)
    day = next(spellings(finding.day, page.at(at) if at else "", order))
    title = say("consolidation.latest", day=day)
    if latest:
        page = add_under(page, latest, [line])
        if project.as_of is None or project.as_of < finding.day:
            page = page.insert(
                latest.line - 1, [_titled(latest.level * (latest.shape is Shape.HEADING), title)], replacing=1
            )
        return page
    if heading is None:
        return add_section(page, _titled(2, title), [line])
    levels = [it.level for it in heading.children if it.shape is Shape.HEADING]
    return add_block(page, last_text(page, heading), [_titled(levels[-1] if levels else 0, title), line])


def _titled(level: int, title: str) -> str:
    return f"{'#' * level} {title}" if level else f"**{title}**"


def add_project_decision(page: Page, project: Project, finding: Finding, say: Wording, order: DateOrder) -> Page:
    reason = finding.fields.get("reason")
    text = say("consolidation.reasoned", text=finding.text, reason=reason) if reason else finding.text
    heading = project.decisions_heading
    line = _dated(heading, finding, text, say, order)
    if heading is None:
        return add_section(page, f"## {say('consolidation.project_decisions_heading')}", [line])
    return add_under(page, heading, [line])


def _dated(heading: Block | None, finding: Finding, text: str, say: Wording, order: DateOrder) -> str:
    entry = last_entry(heading) if heading else None
    like = _LEADING_DAY.match(entry.plain) if entry else None
    day = next(spellings(finding.day, like[0] if like else "", order))
    return f"{marker_under(heading, '-')} {say('consolidation.dated', day=day, text=inert(text))}"


def closing_summary(project: Project, day: date | None, results: Sequence[str], say: Wording) -> list[str]:
    """Return the lines that sum up a finished project. `results` come oldest first."""
    values = {
        "finished_on": str(day or ""),
        "goal": project.goal,
        "planned": str(project.due or ""),
        "result": join([*(line.text for line in project.done), *results][-_MOST_RESULTS:]),
    }
    return [say(f"consolidation.closing_{name}") + inert(value) for name, value in values.items() if value]
