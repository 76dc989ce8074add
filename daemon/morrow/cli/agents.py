"""Commands for agents, and for connecting them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from morrow.cli.invocation import Invocation

if TYPE_CHECKING:
    from morrow.features.context import Context


@click.command(epilog="Example: morrow boot --budget 3000")
@click.option("--budget", type=click.IntRange(min=1), metavar="CHARS", help="6000 by default. The digest is never cut.")
@click.pass_obj
def boot(invocation: Invocation, budget: int | None) -> None:
    """Print what a fresh conversation needs."""
    from morrow.features.boot import BUDGET, boot_context
    from morrow.features.refresh import refresh

    # One character of the budget is the line's end.
    click.echo(boot_context(invocation.context, refresh(invocation.context), (budget or BUDGET) - 1))


@click.command()
@click.pass_obj
def mcp(invocation: Invocation) -> None:
    """Serve morrow's tools to an agent, over stdio."""
    from morrow.features.connect import named_workspace
    from morrow.features.context import Context
    from morrow.mcp.server import build_server

    def open_context(name: str | None) -> Context:
        # The server outlives changes to the settings, so each call reads them.
        call = Invocation(invocation.workspace, invocation.config, invocation.now)
        return Context.open(named_workspace(name, call.settings) if name else call.root, call.settings, call.clock)

    build_server(open_context, one_workspace=invocation.workspace is not None).run()


COMMANDS: list[click.Command] = [boot, mcp]
