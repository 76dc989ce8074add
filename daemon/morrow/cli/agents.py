"""Commands for agents, and for connecting them."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from morrow.cli.invocation import Invocation
from morrow.cli.output import echo
from morrow.translation import keep_english, tr

if TYPE_CHECKING:
    from morrow.features.context import Context
    from morrow.system.agents.agent import Agent, Link

_FOLDER = click.Path(path_type=Path, readable=False)


@click.command(epilog="Example: morrow boot --budget 3000")
@click.option("--budget", type=click.IntRange(min=1), metavar="CHARS", help="6000 by default. The digest is never cut.")
@click.pass_obj
def boot(invocation: Invocation, budget: int | None) -> None:
    """Print what a fresh conversation needs."""
    from morrow.features.boot import BUDGET, boot_context
    from morrow.features.refresh import refresh

    # One character of the budget is the line's end.
    click.echo(boot_context(invocation.context, refresh(invocation.context), (budget or BUDGET) - 1))


@click.command(epilog="Example: morrow -w ~/notes mcp")
@click.pass_obj
def mcp(invocation: Invocation) -> None:
    """Serve morrow's tools to an agent, over stdio."""
    from morrow.features.setup.connect import named_workspace
    from morrow.mcp.server import build_server

    def open_named(name: str | None) -> Context:
        # The server outlives changes to the settings, so each call reads them.
        call = Invocation(invocation.workspace, invocation.config, invocation.now)
        return call.open(named_workspace(name, call.settings) if name and not call.workspace else call.root)

    keep_english()
    build_server(open_named, one_workspace=invocation.workspace is not None).run()


@click.command(epilog="Example: morrow connect claude-code --in ~/code")
@click.argument("agent", type=click.Choice(["openclaw", "claude-code", "codex"], case_sensitive=False))
@click.option(
    "--in",
    "folders",
    multiple=True,
    type=click.Path(path_type=Path, exists=True, file_okay=False),
    metavar="DIR",
    help="Claude Code and Codex: also show the notes in sessions started in this folder or below. May be repeated.",
)
@click.option("--remove", is_flag=True, help="Take it all back.")
@click.pass_obj
def connect(invocation: Invocation, agent: str, folders: tuple[Path], remove: bool) -> None:
    """Give an agent the digest on boot, and morrow's tools."""
    from morrow.features.setup.connect import disconnect, make_link
    from morrow.system.assistant import AGENTS

    if folders and (remove or agent == "openclaw"):
        raise click.UsageError(tr("--in is only for connecting claude-code or codex."))
    if not remove:
        link = make_link(invocation.workspace, invocation.config, invocation.settings, folders)
        connect_agent(invocation, AGENTS[agent](), link)
        return
    for change in disconnect(AGENTS[agent]()):
        echo(f"  {change}")
    echo(tr("{agent} is not connected any more.", agent=agent))


def connect_agent(invocation: Invocation, agent: Agent, link: Link) -> None:
    """Connect an agent, naming each change, and write the first digest of each of its workspaces."""
    from morrow.features.boot import prepare_first_boot
    from morrow.features.setup.connect import connect

    state = tr("{agent} is already connected.", agent=agent.name)
    for change in connect(agent, link):
        state = tr("{agent} is connected.", agent=agent.name)
        echo(f"  {change}")
    for root in filter(Path.is_dir, agent.workspaces(link)):
        with invocation.open(root) as ctx:
            if prepare_first_boot(ctx):
                echo("  " + tr("Write the digest to {file}", file=root / "DIGEST.md"))
    echo(state)
    for line in agent.advice(link):
        echo(line)


@click.command(hidden=True)
@click.argument("agent")
@click.argument("event")
@click.option("--also", "others", multiple=True, type=_FOLDER, metavar="DIR", help="A further workspace.")
@click.option("--in", "folders", multiple=True, type=_FOLDER, metavar="DIR", help="As for `connect`.")
@click.pass_obj
def hook(invocation: Invocation, agent: str, event: str, others: tuple[Path], folders: tuple[Path]) -> None:
    """Answer one of a connected agent's hooks. It never fails."""
    from morrow import hooks

    if "ASKED_BY_MORROW" in os.environ:  # morrow itself has started this agent, to ask its model
        return
    keep_english()
    with suppress(Exception):
        payload = hooks.read_payload(b"" if sys.stdin.isatty() else sys.stdin.buffer.read())
        main = (invocation.workspace or invocation.root).resolve()
        root = main if agent == "openclaw" else hooks.workspace_for(payload, [main, *others], folders)
        if root:
            call = Invocation(root, invocation.config, invocation.now)
            said = hooks.answer(agent, event, payload, root, call.config, lambda: call.open(root), call.now)
            click.echo(said.encode(), nl=False)


COMMANDS = [boot, mcp, connect, hook]
