"""The checks of agents and of reviews. They read the agents' files and start none of them."""

from collections.abc import Iterator
from pathlib import Path

from morrow.errors import MorrowError
from morrow.features.boot import last_boot
from morrow.features.context import Context
from morrow.features.doctor.checks import when
from morrow.features.doctor.finding import Finding, Verdict
from morrow.features.refresh.verdicts import reviews_count
from morrow.features.setup.connect import agents_for
from morrow.store.reviews import ATTEMPTS
from morrow.system.agents.agent import Agent, Receipt
from morrow.system.assistant import has_model, recipient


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
    memory = ctx.workspace.root / "MEMORY.md"
    if agent.name == "openclaw" and not memory.resolve().is_relative_to(ctx.workspace.root):
        cause = "MEMORY.md is a link out of the workspace, so OpenClaw withholds it, and the digest with it"
        return Finding(
            Verdict.FAIL, agent.name, cause, "Move the file into the workspace, and link to it from outside."
        )
    if booted := last_boot(ctx, agent.name):
        return Finding(Verdict.OK, agent.name, f"connected; last booted {when(booted)}")
    return Finding(Verdict.NOTE, agent.name, "connected; has not booted from this workspace yet", agent.first_boot)


def reviews(ctx: Context) -> Iterator[Finding]:
    """Tell whether reviews are on, how large the last one was, and which have failed."""
    assistant, attempts = ctx.settings.assistant, ATTEMPTS.get(ctx.state) or []
    if not (assistant.review or reviews_count(ctx)):
        yield Finding(Verdict.OK, "reviews", "off; the digest comes from the rules alone")
        return
    way = f"on, by {recipient(assistant)}" if assistant.review else "answered by hand"
    if not attempts:
        step = "run `morrow review`" if has_model(assistant) else "ask your agent to use morrow's review tool"
        yield Finding(Verdict.NOTE, "reviews", f"{way}; there has been none yet", f"To make one now, {step}.")
        return
    last, failures = attempts[-1], sum(attempt.failure is not None for attempt in attempts)
    message = (
        f"{way}; the last was {when(last.at)}, {last.chars:,} characters (about {last.tokens:,} tokens), "
        f"verdicts kept: {last.kept}, discarded: {last.discarded}; {failures} of the last {len(attempts)} failed"
    )
    if last.failure:
        remedy = "The digest goes on from the rules. `morrow review` tries again."
        yield Finding(Verdict.NOTE if last.kept else Verdict.FAIL, "reviews", f"{message}. {last.failure}", remedy)
    else:
        yield Finding(Verdict.OK, "reviews", message)
