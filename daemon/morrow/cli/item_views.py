"""Prints the agenda and single items."""

from __future__ import annotations

import sys
from dataclasses import replace
from typing import TYPE_CHECKING

from morrow.cli.output import echo
from morrow.cli.review import verdict_lines
from morrow.features.agenda import Agenda, source, unnamed_party
from morrow.language import is_han
from morrow.masking import printable
from morrow.model import Item, Nature, Problem, Status
from morrow.store.answers import Rule, Scope
from morrow.translation import tr, translated, translated_reason
from morrow.wording import Wording, shorten

if TYPE_CHECKING:
    from morrow.features.place import NoItem  # it loads the grammar, which a warm `agenda` does without

_COLOURS = {Status.OVERDUE: "red", Status.TODAY: "yellow", Status.SOON: "cyan", Status.OPEN: "default"}


def print_agenda(agenda: Agenda) -> None:
    """Print a table on a terminal, and one plain line for each item into a pipe."""
    items = sorted(agenda.items, key=lambda item: 2 if item.dismissed or not item.status.is_live else item.seems_ended)
    if not items:
        echo(tr("Nothing is open."))
    elif sys.stdout.isatty():
        _print_table(items)
    else:
        for item in items:
            echo(_row(item))
    if not any(item.status is Status.STALE for item in agenda.items) and agenda.snapshot.stale_count:
        echo("\n" + tr("{count} more went stale; --all lists them.", count=agenda.snapshot.stale_count))
    for problem in agenda.snapshot.problems:
        echo(tr("Problem: {problem}", problem=problem_line(problem)), err=True)


def print_dismissed(items: list[Item], rules: list[Rule]) -> None:
    """Print the dismissed headings and files, and then the items."""
    for rule in rules:
        echo(
            tr("heading: {name}", name=rule.value)
            if rule.scope is Scope.HEADING
            else tr("file: {name}", name=rule.value)
        )
    for item in items:
        echo(f"{item.id}  {_what(replace(item, dismissed=False))}  ({source(item)})")
    remedies = [tr("`morrow keep ITEM` brings an item back.")] * bool(items)
    remedies += [tr("`morrow dismiss --lift NAME` brings a heading or file back.")] * bool(rules)
    echo(f"\n{' '.join(remedies)}" if remedies else tr("Nothing is dismissed."))


def _row(item: Item) -> str:
    return (
        f"{item.id}  {_cell(item.status, 7)}  {_cell(item.kind, 7)}  {_due(item):10}  {_what(item)}  ({source(item)})"
    )


def _cell(word: str, width: int) -> str:
    """Return the word in the terminal's language, padded to a width in which a Chinese character counts twice."""
    word = translated(word)
    return word.ljust(width - sum(map(is_han, word)))


def _print_table(items: list[Item]) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    fixed = (Column(translated(name), no_wrap=True) for name in ("id", "status", "kind", "due"))
    table = Table(*fixed, Column(tr("what"), overflow="fold"), box=None, pad_edge=False)
    for item in items:
        what = Text.assemble(printable(_what(item)), (printable(f"  {source(item)}"), "dim"))
        status = Text(translated(item.status), _COLOURS.get(item.status, "dim"))
        table.add_row(item.id, status, translated(item.kind), _due(item), what)
    Console().print(table)


def _due(item: Item) -> str:
    return f"{item.due} {item.due_time:%H:%M}" if item.due_time else str(item.due or "-")


def _what(item: Item) -> str:
    what = shorten(f"[{who}] {item.title}" if (who := unnamed_party(item, item.title)) else item.title, 200)
    return tr("{what} (dismissed)", what=what) if item.dismissed else _with_doubt(what, item)


def _with_doubt(what: str, item: Item) -> str:
    return tr("{what} (seems done)", what=what) if item.seems_ended and not item.status.is_closed else what


def problem_line(problem: Problem) -> str:
    """Return a problem's message after the place where it is."""
    place = f"{problem.path}:{problem.line}" if problem.line else problem.path
    message, key, chinese = problem.message, f"problems.{problem.code}", Wording("zh")
    if is_han(tr("what")[0]) and chinese.knows(key):
        # The digest's wording sends its reader here for details, which only the stored English has.
        message = f"{chinese(key)}（{message}）" if "morrow agenda" in chinese(key) else chinese(key)
    return f"{place}: {message}" if place else message


def print_found(found: list[Item] | NoItem) -> None:
    """Print the items that `show` has found, or why a line belongs to none."""
    if isinstance(found, list):
        for number, item in enumerate(found):
            echo("\n" * bool(number) + f"{item.id}  {item.text}")
            _print_item(item)
        return
    echo(tr("{path}:{line} belongs to no item.", path=found.path, line=found.line))
    for line in filter(None, [shorten(found.text, 2000), f"  · {found.reason}"]):
        echo(f"  {line}")


def print_steps(steps: list[Item]) -> None:
    """Print the items that share a line of the digest with the one just shown."""
    if steps:
        echo("\n" + tr("Its line in the digest also stands for:"))
    for step in steps:
        echo(f"  {_row(step)}")


def _print_item(item: Item) -> None:
    """Print what is known of an item, and each of its mentions with the reasons for how it was read."""
    for name, value in _facts(item).items():
        if value:
            echo(f"  {_cell(name, 10)} {value}")
    for mention in item.mentions:
        place = tr("{path}:{line}, written {day}", path=mention.path, line=mention.line, day=mention.written)
        echo(f"\n{place}\n  {shorten(mention.raw, 2000)}")
        for reason in mention.reasons:
            echo(f"    · {translated_reason(reason)}")
    if lines := verdict_lines(item):
        echo("\n".join(["", *lines]))


def _facts(item: Item) -> dict[str, object]:
    gone, doubt = item.vanished_on, item.seems_done
    grounds = doubt and f"{doubt.path}:{doubt.line}: {shorten(doubt.text, 200)}"
    return {
        "title": item.title != item.text and item.title,
        "kind": translated(item.kind),
        "nature": item.nature is not Nature.TASK and translated(item.nature),
        "status": tr("gone from the notes since {day}, never closed", day=gone)
        if gone
        else _with_doubt(translated(item.status), item),
        "seems done": grounds and tr("going by {grounds}", grounds=grounds),
        "dismissed": item.dismissed and tr("it is never mentioned; `morrow keep {id}` brings it back", id=item.id),
        "kept": item.is_kept and (tr("you said that it matters") if item.kept_by_owner else tr("it stands on a list")),
        "who": tr("{who} (you)", who=item.who) if item.on_owner else item.who,
        "since": item.since,
        "due": item.due and (tr("{due}, as a follow-up for the next day", due=_due(item)) if item.soft else _due(item)),
        "postponed": item.postponed,
        "chased": ", ".join(map(str, item.chases)),
        "snoozed": item.status is Status.SNOOZED and tr("until {day}", day=item.snoozed_until),
        "routine": item.routine and tr("it repeats like a habit or a script's output, so it is never notified"),
    }
