"""Commands for a newcomer."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from morrow.cli.agents import open_context
from morrow.cli.output import echo

if TYPE_CHECKING:
    from pathlib import Path

    from morrow.cli.invocation import Invocation
    from morrow.model import Language

_language_option = click.option(
    "--language",
    type=click.Choice(["en", "zh"], case_sensitive=False),
    help="Of new files. The default is that of the settings, else of the notes, else of your terminal.",
)


@click.command(epilog="Example: morrow -w ~/notes setup --yes")
@click.option("-y", "--yes", is_flag=True, help="Accept every change.")
@_language_option
@click.pass_obj
def setup(invocation: Invocation, yes: bool, language: Language | None) -> None:
    """Find your notes, start the service and connect your agents.

    It asks before each change, and is safe to repeat. Without a terminal or --yes it only says what it would do.
    """
    from morrow.cli.setup_dialogue import Setup

    Setup(invocation, yes, language).run()


@click.command(epilog="Example: morrow -w ~/notes init --language zh")
@_language_option
@click.pass_obj
def init(invocation: Invocation, language: Language | None) -> None:
    """Make a workspace, or add the files that one lacks."""
    make_workspace(invocation, invocation.root, language)


def make_workspace(invocation: Invocation, root: Path, language: Language | None) -> None:
    from morrow.features.setup.init import init_workspace
    from morrow.language import system_language

    chosen = invocation.settings.language
    root.mkdir(parents=True, exist_ok=True)
    with open_context(invocation, root) as ctx:
        added = init_workspace(ctx, language or (None if chosen == "auto" else chosen), system_language())
    echo(f"Added to {root}:" if added else f"{root} lacks nothing.")
    for path in added:
        echo(f"  {path}")
    if added and "AGENTS.md" not in added:
        echo("AGENTS.md stays as you wrote it. `morrow connect` gives your agent the daily habits in any case.")
