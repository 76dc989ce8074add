"""Prints passages, projects, decisions and the owner's portrait."""

from __future__ import annotations

from typing import TYPE_CHECKING

from morrow.cli.output import echo
from morrow.translation import tr, translated
from morrow.wording import shorten

if TYPE_CHECKING:
    from collections.abc import Iterable

    from morrow.features.about import Portrait
    from morrow.features.projects import ProjectStatus
    from morrow.features.search import Hits
    from morrow.notes.records.decision_history import Entry

_WIDTH = 300


def print_hits(found: Hits) -> None:
    for hit in found.hits:
        place = f"{hit.path}:{hit.line}" + (f"-{hit.end}" if hit.end > hit.line else "")
        about = dict.fromkeys(filter(None, [place, str(hit.date or ""), shorten(hit.heading, 80)]))
        echo("\n".join([" · ".join(about), *(f"  {line}" for line in hit.text.split("\n") if line.strip()), ""]))
    if not found.hits:
        echo(tr("Nothing in the notes matches."))


def print_projects(projects: list[ProjectStatus]) -> None:
    for one in projects:
        project, latest = one.project, one.last_mentioned
        facts = [
            tr("due {day}", day=project.due) if project.due else "",
            _status_age(one),
            tr("{count} open", count=len(one.items)),
            tr("last mentioned {day}", day=latest) if latest else "",
        ]
        echo(f"{shorten(project.name, 80)}: {', '.join(filter(None, facts))} ({project.path}:{project.line})")
    if not projects:
        echo(tr("No note describes a project. Put one in memory/projects/, or give a name that the notes use."))


def print_project(one: ProjectStatus) -> None:
    project = one.project
    echo(f"{shorten(project.name, _WIDTH)} ({project.path}:{project.line})")
    due = project.due and f"{project.due}, {_days((project.due - one.today).days)}"
    for label, value in ((tr("Goal"), project.goal), (tr("Due"), due)):
        if value:
            echo(f"{label}: {shorten(value, _WIDTH)}")
    stages = {tr("Done"): project.done, tr("In progress"): project.underway, tr("Not started"): project.not_started}
    status = [shorten(line.text, _WIDTH) for line in project.status]
    status += [f"{label}: {shorten(line.text, _WIDTH)}" for label, lines in stages.items() for line in lines]
    _section(_status_age(one).capitalize(), status)
    _section(tr("Risks"), (shorten(line.text, _WIDTH) for line in project.risks))
    _section(
        tr("Open items"),
        (
            f"{item.id}  {translated(item.status)}{f' {item.due}' if item.due else ''}  "
            + _quote(f"[{item.who}] {item.text}" if item.who else item.text, item.home.path, item.home.line)
            for item in one.items
        ),
    )
    earlier = [tr("({count} earlier: see `morrow search`)", count=one.earlier)] if one.earlier else []
    said = (f"{line.date}  {_quote(line.text, line.path, line.line)}" for line in one.since)
    _section(tr("In the daily notes since") if project.as_of else tr("In the daily notes"), [*earlier, *said])


def print_decisions(entries: list[Entry]) -> None:
    for entry in entries:
        decision, later = entry.decision, entry.superseded_by
        echo(f"{decision.day or tr('undated')!s:10}  {_quote(decision.title, decision.path, decision.line)}")
        facts = {
            tr("Decided"): decision.text,
            tr("Reason"): decision.reason,
            tr("Impact"): decision.impact,
            tr("Status"): decision.status,
            tr("Superseded by"): f"{later.day or ''} {_quote(later.title, later.path, later.line)}" if later else "",
            tr("Also in"): ", ".join(f"{other.path}:{other.line}" for other in entry.others),
        }
        for label, value in facts.items():
            if value:
                echo(f"{'':12}{label}: {shorten(value, 2 * _WIDTH)}")
    if not entries:
        echo(tr("No decision was found. `morrow search` looks through everything else."))


def print_portrait(portrait: Portrait) -> None:
    quoted = {
        tr("In short, as reviews read it"): portrait.portrait,
        tr("Profile"): portrait.profile,
        tr("Preferences"): portrait.preferences,
        tr("Learnings"): portrait.learnings,
        tr("Repeated mistakes"): portrait.mistakes,
    }
    for title, quotes in quoted.items():
        _section(title, (_quote(quote.text, quote.path, quote.line) for quote in quotes))
    _section(tr("Postponed"), (f"{one.times}× {_quote(one.text, one.path, one.line)}" for one in portrait.postponed))
    for title, names in ((tr("People"), portrait.people), (tr("Subjects"), portrait.subjects)):
        _section(title, (_quote(f"{one.name}, {_in_notes(one.notes)}", one.path, one.line) for one in names))
    if not any(vars(portrait).values()):
        echo(tr("The notes say nothing of their owner yet. USER.md is the place to start."))


def _section(title: str, lines: Iterable[str]) -> None:
    if listed := [f"  {line}" for line in lines]:
        echo("\n".join(["", title, *listed]))


def _quote(text: str, path: str, line: int) -> str:
    return f"{shorten(text, _WIDTH)} ({path}:{line})"


def _status_age(one: ProjectStatus) -> str:
    if one.age is None:
        return tr("status undated")
    return tr("status as of {day} ({ago})", day=one.project.as_of, ago=_days(-one.age))


def _days(ahead: int) -> str:
    if abs(ahead) <= 1:
        return (tr("1 day ago"), tr("today"), tr("in 1 day"))[ahead + 1]
    return tr("in {count} days", count=ahead) if ahead > 0 else tr("{count} days ago", count=-ahead)


def _in_notes(count: int) -> str:
    return tr("in 1 note") if count == 1 else tr("in {count} notes", count=count)
