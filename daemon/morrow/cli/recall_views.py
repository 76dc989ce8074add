"""Prints passages, projects, decisions and the owner's portrait."""

from __future__ import annotations

from typing import TYPE_CHECKING

from morrow.cli.output import echo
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
        echo("Nothing in the notes matches.")


def print_projects(projects: list[ProjectStatus]) -> None:
    for one in projects:
        project, latest = one.project, one.last_mentioned
        facts = [f"due {project.due}" if project.due else "", _status_age(one), f"{len(one.items)} open"]
        said = ", ".join(filter(None, [*facts, f"last mentioned {latest}" if latest else ""]))
        echo(f"{shorten(project.name, 80)}: {said} ({project.path}:{project.line})")
    if not projects:
        echo("No note describes a project. Put one in memory/projects/, or give a name that the notes use.")


def print_project(one: ProjectStatus) -> None:
    project = one.project
    echo(f"{shorten(project.name, _WIDTH)} ({project.path}:{project.line})")
    due = project.due and f"{project.due}, {_days((project.due - one.today).days)}"
    for label, value in (("Goal", project.goal), ("Due", due)):
        if value:
            echo(f"{label}: {shorten(value, _WIDTH)}")
    stages = {"": project.status, "Done: ": project.done, "In progress: ": project.underway}
    stages["Not started: "] = project.not_started
    status = (label + shorten(line.text, _WIDTH) for label, lines in stages.items() for line in lines)
    _section(_status_age(one).capitalize(), status)
    _section("Risks", (shorten(line.text, _WIDTH) for line in project.risks))
    _section(
        "Open items",
        (
            f"{item.id}  {item.status}{f' {item.due}' if item.due else ''}  "
            + _quote(f"[{item.who}] {item.text}" if item.who else item.text, item.home.path, item.home.line)
            for item in one.items
        ),
    )
    earlier = [f"({one.earlier} earlier: see `morrow search`)"] if one.earlier else []
    said = (f"{line.date}  {_quote(line.text, line.path, line.line)}" for line in one.since)
    _section("In the daily notes" + " since" * bool(project.as_of), [*earlier, *said])


def print_decisions(entries: list[Entry]) -> None:
    for entry in entries:
        decision, later = entry.decision, entry.superseded_by
        echo(f"{decision.day or 'undated'!s:10}  {_quote(decision.title, decision.path, decision.line)}")
        facts = {
            "Decided": decision.text,
            "Reason": decision.reason,
            "Impact": decision.impact,
            "Status": decision.status,
            "Superseded by": f"{later.day or ''} {_quote(later.title, later.path, later.line)}" if later else "",
            "Also in": ", ".join(f"{other.path}:{other.line}" for other in entry.others),
        }
        for label, value in facts.items():
            if value:
                echo(f"{'':12}{label}: {shorten(value, 2 * _WIDTH)}")
    if not entries:
        echo("No decision was found. `morrow search` looks through everything else.")


def print_portrait(portrait: Portrait) -> None:
    quoted = {
        "In short, as reviews read it": portrait.portrait,
        "Profile": portrait.profile,
        "Preferences": portrait.preferences,
        "Learnings": portrait.learnings,
        "Repeated mistakes": portrait.mistakes,
    }
    for title, quotes in quoted.items():
        _section(title, (_quote(quote.text, quote.path, quote.line) for quote in quotes))
    _section("Postponed", (f"{one.times}× {_quote(one.text, one.path, one.line)}" for one in portrait.postponed))
    for title, names in (("People", portrait.people), ("Subjects", portrait.subjects)):
        _section(title, (_quote(f"{one.name}, in {_count(one.notes, 'note')}", one.path, one.line) for one in names))
    if not any(vars(portrait).values()):
        echo("The notes say nothing of their owner yet. USER.md is the place to start.")


def _section(title: str, lines: Iterable[str]) -> None:
    if listed := [f"  {line}" for line in lines]:
        echo("\n".join(["", title, *listed]))


def _quote(text: str, path: str, line: int) -> str:
    return f"{shorten(text, _WIDTH)} ({path}:{line})"


def _status_age(one: ProjectStatus) -> str:
    return "status undated" if one.age is None else f"status as of {one.project.as_of} ({_days(-one.age)})"


def _days(ahead: int) -> str:
    return f"in {_count(ahead, 'day')}" if ahead > 0 else f"{_count(-ahead, 'day')} ago" if ahead else "today"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
