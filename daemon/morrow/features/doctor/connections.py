"""The checks of agents and of reviews. They read the agents' files and start none of them."""

from collections.abc import Iterator
from pathlib import Path

from morrow.errors import MorrowError
from morrow.features.boot import last_boot
from morrow.features.context import Context
from morrow.features.doctor.checks import when
from morrow.features.doctor.finding import Finding, Verdict
from morrow.features.refresh.verdicts import verdicts_are_in_force
from morrow.features.setup.connect import agents_for
from morrow.store.reviews import ATTEMPTS
from morrow.system.agents.agent import Agent, Receipt
from morrow.system.assistant import has_model, recipient
from morrow.translation import tr, translated


def connections(ctx: Context) -> Iterator[Finding]:
    """Tell of each installed agent whether it is connected, and when it last booted through morrow."""
    agents = agents_for([ctx.workspace.root])
    if not agents:
        remedy = tr("`morrow connect --help` names those that morrow knows.")
        yield Finding(Verdict.NOTE, "agents", tr("none found"), remedy)
    for agent in agents:
        try:
            yield _connection(ctx, agent)
        except (MorrowError, OSError) as error:
            yield Finding(Verdict.NOTE, agent.name, str(error))


def _connection(ctx: Context, agent: Agent) -> Finding:
    status, command, name = agent.status(), Receipt(agent).command(), agent.name
    if not any(status) and not command:
        remedy = tr("To give it the digest, run `morrow connect {agent}`.", agent=name)
        return Finding(Verdict.NOTE, name, tr("not connected"), remedy)
    remedy = tr("Run `morrow connect {agent}` again, or `morrow connect {agent} --remove`.", agent=name)
    if not all(status):
        parts = tr("hooks") if status.tools else tr("tools") if status.hooks else tr("hooks and tools")
        message = tr("morrow's {parts} are missing or off in {folder}", parts=parts, folder=agent.folder)
        return Finding(Verdict.FAIL, name, message, remedy)
    if "-P" in command and not (python := Path(command[command.index("-P") - 1])).exists():
        return Finding(Verdict.FAIL, name, tr("it runs morrow with {python}, which is gone", python=python), remedy)
    if name == "openclaw" and not (ctx.workspace.root / "MEMORY.md").resolve().is_relative_to(ctx.workspace.root):
        message = tr(
            "MEMORY.md is a link out of the workspace, so OpenClaw does not load it, and may withhold the digest too"
        )
        return Finding(
            Verdict.NOTE, name, message, tr("Move the file into the workspace, and link to it from outside.")
        )
    if booted := last_boot(ctx, name):
        return Finding(Verdict.OK, name, tr("connected; last booted {when}", when=when(booted)))
    return Finding(
        Verdict.NOTE, name, tr("connected; has not booted from this workspace yet"), translated(agent.first_boot)
    )


def reviews(ctx: Context) -> Iterator[Finding]:
    """Tell whether reviews are on, how large the last one was, and how many have failed."""
    assistant, attempts = ctx.settings.assistant, ATTEMPTS.get(ctx.state) or []
    if not (assistant.review or verdicts_are_in_force(ctx)):
        yield Finding(Verdict.OK, "reviews", tr("off; the digest comes from the rules alone"))
        return
    way = tr("on, by {recipient}", recipient=recipient(assistant)) if assistant.review else tr("answered by hand")
    remedy = (
        tr("`morrow review` makes one now.")
        if has_model(assistant)
        else tr("Ask your agent to use morrow's `review` tool.")
    )
    if not attempts:
        yield Finding(Verdict.NOTE, "reviews", tr("{way}; there has been none yet", way=way), remedy)
        return
    last = attempts[-1]
    message = tr(
        "{way}; the last was {when}, {last.chars:,} characters (about {last.tokens:,} tokens), verdicts kept: "
        "{last.kept}, discarded: {last.discarded}; {failures} of the last {count} failed",
        way=way,
        when=when(last.at),
        last=last,
        failures=sum(attempt.failure is not None for attempt in attempts),
        count=len(attempts),
    )
    if last.failure:
        verdict = Verdict.NOTE if last.kept else Verdict.FAIL
        yield Finding(verdict, "reviews", message, f"{translated(last.failure)} {remedy}")
    else:
        yield Finding(Verdict.OK, "reviews", message)
