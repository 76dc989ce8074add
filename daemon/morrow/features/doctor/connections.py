"""The checks of agents. They read the agents' files and start none of them."""

from collections.abc import Iterator
from pathlib import Path

from morrow.errors import MorrowError
from morrow.features.boot import last_boot
from morrow.features.context import Context
from morrow.features.doctor.checks import when
from morrow.features.doctor.finding import Finding, Verdict
from morrow.features.setup.connect import agents_for
from morrow.system.agents.agent import Agent
from morrow.system.agents.receipt import Receipt


def connections(ctx: Context) -> Iterator[Finding]:
    agents = agents_for([ctx.workspace.root])
    if not agents:
        yield Finding(Verdict.NOTE, "agents", "none found", "`morrow connect --help` names those that morrow knows.")
    for agent in agents:
        try:
            yield _connection(ctx, agent)
        except (MorrowError, OSError) as error:
            yield Finding(Verdict.NOTE, agent.name, str(error))


def _connection(ctx: Context, agent: Agent) -> Finding:
    status, command = agent.status(), Receipt(agent).command()
    connect = f"morrow connect {agent.name}"
    if not any(status) and not command:
        return Finding(Verdict.NOTE, agent.name, "not connected", f"To give it the digest, run `{connect}`.")
    remedy = f"Run `{connect}` again, or `{connect} --remove`."
    if not all(status):
        missing = " and ".join(name for name, is_there in status._asdict().items() if not is_there)
        return Finding(Verdict.FAIL, agent.name, f"morrow's {missing} are missing or off in {agent.folder}", remedy)
    if "-P" in command and not (python := Path(command[command.index("-P") - 1])).exists():
        return Finding(Verdict.FAIL, agent.name, f"it runs morrow with {python}, which is gone", remedy)
    if booted := last_boot(ctx, agent.name):
        return Finding(Verdict.OK, agent.name, f"connected; last booted {when(booted)}")
    return Finding(Verdict.NOTE, agent.name, "connected; has not booted from this workspace yet", agent.first_boot)
