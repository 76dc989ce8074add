"""Prints the agenda and single items."""

import sys
from dataclasses import replace

from morrow.cli.output import echo
from morrow.cli.review import verdict_lines
from morrow.features.agenda import Agenda, source
from morrow.masking import printable
from morrow.model import Item, Nature, Problem, Status
from morrow.store.answers import Rule
from morrow.wording import shorten

_COLOURS = {Status.OVERDUE: "red", Status.TODAY: "yellow", Status.SOON: "cyan", Status.OPEN: "default"}


def print_agenda(agenda: Agenda) -> None:
    """Print a table on a terminal, and one plain line for each item into a pipe."""
    if not agenda.items:
        echo("Nothing is open.")
    elif sys.stdout.isatty():
        _print_table(agenda.items)
    else:
        for item in agenda.items:
            echo(_row(item))
    if not any(item.status is Status.STALE for item in agenda.items) and agenda.snapshot.stale_count:
        echo(f"\n{agenda.snapshot.stale_count} more went stale; --all lists them.")
    for problem in agenda.snapshot.problems:
        echo(f"Problem: {problem_line(problem)}", err=True)


def print_dismissed(items: list[Item], rules: list[Rule]) -> None:
    """Print the dismissed headings and files, and then the items."""
    for rule in rules:
        echo(f"{rule.scope}: {rule.value}")
    for item in items:
        echo(f"{item.id}  {_what(replace(item, dismissed=False))}  ({source(item)})")
    remedies = ["`morrow keep ITEM` brings an item back."] * bool(items)
    remedies += ["`morrow dismiss --lift NAME` brings a heading or file back."] * bool(rules)
    echo(f"\n{' '.join(remedies)}" if remedies else "Nothing is dismissed.")


def _row(item: Item) -> str:
    return f"{item.id}  {item.status:7}  {item.kind:7}  {_due(item):10}  {_what(item)}  ({source(item)})"


def _print_table(items: list[Item]) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    fixed = (Column(name, no_wrap=True) for name in ("id", "status", "kind", "due"))
    table = Table(*fixed, Column("what", overflow="fold"), box=None, pad_edge=False)
    for item in items:
        what = Text.assemble(printable(_what(item)), (printable(f"  {source(item)}"), "dim"))
        table.add_row(item.id, Text(item.status, _COLOURS.get(item.status, "dim")), item.kind, _due(item), what)
    Console().print(table)


def _due(item: Item) -> str:
    return f"{item.due} {item.due_time:%H:%M}" if item.due_time else str(item.due or "-")


def _what(item: Item) -> str:
    what = shorten(f"[{item.who}] {item.text}" if item.who else item.text, 200)
    return f"{what} (dismissed)" if item.dismissed else what


def problem_line(problem: Problem) -> str:
    """Return a problem's message after the place where it is."""
    place = f"{problem.path}:{problem.line}" if problem.line else problem.path
    return f"{place}: {problem.message}" if place else problem.message


def print_item(item: Item) -> None:
    """Print what is known of an item, and each of its mentions with the reasons for how it was read."""
    echo(f"{item.id}  {item.text}")
    doubt = item.seems_done
    facts = {
        "title": item.title != item.text and item.title,
        "kind": item.kind,
        "status": f"gone from the notes since {item.vanished_on}, never closed" if item.vanished_on else item.status,
        "dismissed": item.dismissed and f"it is never mentioned; `morrow keep {item.id}` brings it back",
        "kept": item.is_kept and ("you said that it matters" if item.kept_by_owner else "it stands on a list"),
        "seems done": doubt and f"going by {doubt.path}:{doubt.line}: {shorten(doubt.text, 200)}",
        "nature": item.nature is not Nature.TASK and item.nature,
        "who": f"{item.who} (you)" if item.on_owner else item.who,
        "since": item.since,
        "due": item.due and _due(item) + (", as a follow-up for the next day" if item.soft else ""),
        "postponed": item.postponed,
        "chased": ", ".join(map(str, item.chases)),
        "snoozed": item.status is Status.SNOOZED and f"until {item.snoozed_until}",
        "routine": item.routine and "it repeats like a habit or a script's output, so it is never notified",
    }
    for name, value in facts.items():
        if value:
            echo(f"  {name:10} {value}")
    for mention in item.mentions:
        echo(f"\n{mention.path}:{mention.line}, written {mention.written}\n  {shorten(mention.raw, 2000)}")
        for reason in mention.reasons:
            echo(f"    · {reason}")
    if lines := verdict_lines(item):
        echo("\n".join(["", *lines]))
