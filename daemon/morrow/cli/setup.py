"""Declares the commands with which a newcomer starts."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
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
    from morrow.cli.setup_dialogue import make_workspace

    make_workspace(invocation, invocation.root, language)
