"""What a week's lines mean for a project, and how they go into its note."""

import re
from collections.abc import Sequence
from datetime import date

from morrow.notes.consolidation.filters import Worth
from morrow.notes.consolidation.finding import Finding, Matter
from morrow.notes.consolidation.headings import last_text
from morrow.notes.dates import DateOrder
from morrow.notes.edits.dialect import spellings
from morrow.notes.edits.page import Page
from morrow.notes.edits.sections import add_block, add_section, add_under, inert, last_entry, marker_under
from morrow.notes.markdown.outline import Block, Shape
from morrow.notes.records.parts import join
from morrow.notes.records.projects import Project, is_about
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gist
from morrow.notes.vagueness import is_vague_status
from morrow.wording import Wording

_MEASURE = re.compile(r"[^\W\d][^\d,;、。]*(?=\d)")
_LEADING_DAY = re.compile(r"[\d/.-]{3,10}(?=[:：])")
_MOST_RESULTS = 3


def concerns(project: Project, finding: Finding, worth: Worth) -> bool:
    """Whether it names the project, or as progress, one of its steps or the figure that it is to move."""
    gists = worth.gists
    if finding.matter is Matter.PROGRESS and is_vague_status(finding.text, worth.vocabulary):
        return False
    if any(is_about(project, text, gists) for text in (finding.text, finding.fields.get("subject", ""))):
        return True
    said = gists(finding.text)
    steps = (
        gists(step) for line in (*project.underway, *project.not_started) for step in re.split("[,，、;；]", line.text)
    )
    return finding.matter is Matter.PROGRESS and (
        any(step.weight >= 2 and step.bag <= said.bag for step in steps) or _measures(project.goal, said, worth)
    )


def _measures(goal: str, said: Gist, worth: Worth) -> bool:
    """A goal of `错分率从 1.9% 降到 1.2%` is measured by `错分率降到 1.6%`."""
    goal = fold(goal)
    for hit in worth.vocabulary.matcher("consolidation.movements").finditer(goal):
        goal = goal[: hit.start] + " " * len(hit.word) + goal[hit.end :]
    measures = map(worth.gists, _MEASURE.findall(goal))
    return bool(said.numbers) and any(it.weight >= 1 and it.terms and it.terms <= said.terms for it in measures)


def ends(project: Project, text: str, worth: Worth) -> bool:
    """Whether the line says that the project itself is over, rather than one of its steps."""
    for clause in re.split(r"[,;。:]| [-—] |\. ", fold(text)):
        hits = list(
            worth.vocabulary.matcher("consolidation.project_over", "consolidation.project_words").finditer(clause)
        )
        if any("consolidation.project_over" in hit.keys for hit in hits) and is_about(project, clause, worth.gists):
            for hit in hits:
                clause = clause[: hit.start] + " " * len(hit.word) + clause[hit.end :]
            return worth.gists(clause).bag <= frozenset().union(*(name.bag for name in project.names))
    return False


def says_it_is_over(project: Project, worth: Worth) -> bool:
    over = worth.vocabulary.matcher("consolidation.project_over")
    return any(over.keys_of(fold(line.text).strip(" .。✅")) for line in project.status[:1])


def add_progress(page: Page, project: Project, finding: Finding, say: Wording, order: DateOrder) -> Page:
    """Under a title with a date of its own. The old status keeps its date: nobody said that it still holds."""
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
    """`results` come oldest first."""
    values = {
        "finished_on": str(day or ""),
        "goal": project.goal,
        "planned": str(project.due or ""),
        "result": join([*(line.text for line in project.done), *results][-_MOST_RESULTS:]),
    }
    return [say(f"consolidation.closing_{name}") + inert(value) for name, value in values.items() if value]
