"""Commands that look back over the notes."""

from __future__ import annotations

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from morrow.cli.invocation import Invocation
from morrow.cli.output import echo, echo_json, json_option, warn
from morrow.translation import tr

if TYPE_CHECKING:
    from morrow.features.lint.check import Lint

_LISTED_PER_RULE = 10


@click.command(epilog="Example: morrow report -o ~/week.html")
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Default: in the state folder.")
@click.pass_obj
def report(invocation: Invocation, output: Path | None) -> None:
    """Write the weekly look back as a web page, and print its path."""
    from morrow.features.refresh import refresh
    from morrow.features.report import write_report

    snapshot = refresh(invocation.context, everything=True)
    click.echo(write_report(invocation.context, snapshot, output))
    if not snapshot.notes:
        warn(tr("No notes were found in {root}. Name their folder with -w DIR.", root=invocation.root))


@click.command(epilog="Example: morrow lint --strict && git commit -am 'Update the notes'")
@click.option("--all", "everything", is_flag=True, help=f"List every finding, not {_LISTED_PER_RULE} for each rule.")
@click.option("--strict", is_flag=True, help="Exit with status 1 if anything is found.")
@json_option
@click.pass_obj
def lint(invocation: Invocation, everything: bool, strict: bool, as_json: bool) -> None:
    """Find what makes the notes less useful, with a remedy for each.

    Each rule has a code. List codes under `lint.off` in the settings to switch their rules off.
    """
    from morrow.features.lint import check
    from morrow.features.refresh import refresh

    found = check.lint(invocation.context, refresh(invocation.context), each=everything)
    if as_json:
        echo_json({"problems": found.problems})
    else:
        _print_lint(found, None if everything else _LISTED_PER_RULE)
    if strict and found.problems:
        raise click.ClickException(
            tr("Lint found {count} to mend, and --strict allows none.", count=len(found.problems))
        )


def _print_lint(found: Lint, most: int | None) -> None:
    from morrow.features.digest.lines import describe_problem

    say = found.snapshot.say
    for code, group in groupby(found.faults, key=lambda fault: fault.code):
        faults = list(group)
        click.secho(code, bold=True)
        for fault in faults[:most]:
            echo(f"  {fault.place}: {fault.fact}")
        if most and len(faults) > most:
            echo(f"  {say('lint.more', count=len(faults) - most)}")
        click.secho(f"  → {faults[0].remedy}\n", fg="cyan")
    for problem in found.unread:
        echo(describe_problem(problem, say))
    count = len(found.problems)
    echo(say("lint.total", count=count) if count else say("lint.clean", count=len(found.snapshot.notes)))
    if found.faults:
        echo(say("lint.switch_off"))


COMMANDS = [report, lint]
