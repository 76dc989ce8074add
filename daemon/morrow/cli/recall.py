"""Defines the commands that bring back what the notes say, and the one that records a lesson."""

import sys
from collections.abc import Iterator

import click

from morrow.cli.invocation import Invocation
from morrow.cli.output import echo_json, echo_outcome, json_option
from morrow.cli.text import TakesText
from morrow.errors import MorrowError
from morrow.translation import tr

KINDS = ["daily", "memory", "project", "lessons", "handoff", "tasks", "topic", "profile", "transcript", "generated"]


def _piped_lines() -> Iterator[str]:
    return (line.decode("utf-8-sig", errors="replace").strip() for line in sys.stdin.buffer)


@click.command(cls=TakesText, epilog='Example: morrow search "why did we move to Thursdays?" --since March')
@click.argument("query", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(1, 1000), default=10, metavar="N", help="The most passages. Default: 10.")
@click.option("--since", metavar="WHEN", help="Only notes dated from then on: 2026-03-01, March, last week.")
@click.option("--until", metavar="WHEN", help="Only notes dated up to then.")
@click.option(
    "--kind",
    "kinds",
    multiple=True,
    type=click.Choice(KINDS, case_sensitive=False),
    metavar="KIND",
    help=f"Only such notes: {', '.join(KINDS)}.",
)
@json_option
@click.pass_obj
def search(
    invocation: Invocation,
    query: tuple[str],
    limit: int,
    since: str | None,
    until: str | None,
    kinds: tuple[str],
    as_json: bool,
) -> None:
    """Find the few lines that answer a question.

    With QUERY -, each line of stdin is a query and gets one answer.
    """
    from morrow.cli.recall_views import print_hits
    from morrow.features import search as finding

    ctx, is_piped = invocation.context, query == ("-",)
    scope, refused = finding.Scope.read(ctx, limit, since, until, kinds), None
    for text in _piped_lines() if is_piped else [" ".join(query)]:
        try:
            found = finding.search(ctx, text, scope)
        except MorrowError as error:
            # Answers are paired with queries by line, so a refused one keeps its place.
            refused = error
            if is_piped and as_json:
                echo_json({"hits": [], "error": str(error)})
        else:
            echo_json(found.as_json()) if as_json else print_hits(found)
    if refused:
        raise refused


@click.command(cls=TakesText, epilog='Example: morrow check "we will just record over Zoom"')
@click.argument("text", nargs=-1, required=True)
@json_option
@click.pass_obj
def check(invocation: Invocation, text: tuple[str], as_json: bool) -> None:
    """Show the rules and lessons that a text touches, if any.

    With TEXT -, it is read from stdin.
    """
    from morrow.features.lessons.check import check_quickly, check_text

    said = "\n".join(_piped_lines()) if text == ("-",) else " ".join(text)
    if invocation.workspace:
        until = invocation.now.date() if invocation.now else None
        found = check_quickly(invocation.workspace, said, until, invocation.config)
    else:
        found = check_text(invocation.context, said)
    if as_json and found.lessons:
        echo_json(found.as_json())
    elif as_json:
        click.echo('{"lessons": []}')  # the usual answer, which need not wait for masking to load
    elif found.lessons:
        click.echo("\n".join(found.lines()))


@click.command(cls=TakesText, epilog="Example: morrow project season")
@click.argument("name", nargs=-1)
@json_option
@click.pass_obj
def project(invocation: Invocation, name: tuple[str], as_json: bool) -> None:
    """Show how a project stands, or a line for each."""
    from morrow.cli.recall_views import print_project, print_projects
    from morrow.features.projects import find_project, list_projects

    if wanted := " ".join(name).strip():
        found = find_project(invocation.context, wanted)
        echo_json(found.as_json()) if as_json else print_project(found)
    else:
        every = list_projects(invocation.context)
        echo_json({"projects": [one.brief_json() for one in every]}) if as_json else print_projects(every)


@click.command(cls=TakesText, epilog="Example: morrow decisions hosting")
@click.argument("query", nargs=-1)
@json_option
@click.pass_obj
def decisions(invocation: Invocation, query: tuple[str], as_json: bool) -> None:
    """List what was decided, when and why."""
    from morrow.cli.recall_views import print_decisions
    from morrow.features.decisions import list_decisions

    found = list_decisions(invocation.context, " ".join(query))
    echo_json({"decisions": [one.as_json() for one in found]}) if as_json else print_decisions(found)


@click.command(epilog="Example: morrow about --json | jq .preferences")
@json_option
@click.pass_obj
def about(invocation: Invocation, as_json: bool) -> None:
    """Gather what the notes say of you, with sources."""
    from morrow.cli.recall_views import print_portrait
    from morrow.features.about import portray

    found = portray(invocation.context)
    echo_json(found) if as_json else print_portrait(found)


@click.command(
    cls=TakesText,
    epilog='Example: morrow lesson "Lost an interview" --triggers "remote guest" --next "ask for a local recording"',
)
@click.argument("words", metavar="[TITLE]", nargs=-1)
@click.option("--title", help="What went wrong, in a few words. The same as TITLE.")
@click.option("--situation", default="", help="What happened.")
@click.option("--lesson", "learned", default="", help="What it taught.")
@click.option("--triggers", "--trigger", multiple=True, help="Phrases that should bring it up, with commas between.")
@click.option("--next", "--next-time", "--advice", "advice", default="", help="What to do next time.")
@click.option("--category", default="", help="The heading to put it under.")
@json_option
@click.pass_obj
def lesson(
    invocation: Invocation,
    words: tuple[str],
    title: str | None,
    situation: str,
    learned: str,
    triggers: tuple[str, ...],
    advice: str,
    category: str,
    as_json: bool,
) -> None:
    """Record a mistake, and the words that should bring it up.

    With no title, a terminal asks for each part.
    """
    from morrow.features.lessons.record import record_lesson

    ctx, title = invocation.context, title or " ".join(words)
    if not title and (as_json or not sys.stdin.isatty()):
        raise click.UsageError(tr("Give the lesson a title."))
    if not title:
        title = click.prompt(tr("What went wrong, in a few words"))
        situation = situation or _ask(tr("What happened"))
        learned = learned or _ask(tr("What it taught"))
        triggers = triggers or (_ask(tr("Phrases that should bring it up, with commas between")),)
        advice = advice or _ask(tr("What to do next time"))
    parts = {"situation": situation, "lesson": learned, "advice": advice, "category": category}
    echo_outcome(record_lesson(ctx, title, triggers, **parts), as_json)


def _ask(question: str) -> str:
    return str(click.prompt(question, default="", show_default=False))


LESSON = lesson
COMMANDS = [search, project, decisions, check, about]
