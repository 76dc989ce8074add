"""Defines the command that distils the notes into memory."""

import sys
from dataclasses import replace

import click

from morrow.cli.invocation import Invocation
from morrow.cli.output import echo_json, echo_outcome, json_option
from morrow.translation import tr


@click.command(epilog="Example: morrow consolidate --apply k3f9xa 7hq2mb")
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--review", is_flag=True, help="Go through the changes one by one: accept, edit or reject.")
@click.option("--apply", "applying", is_flag=True, help="Take all the changes, or those whose IDs follow.")
@click.option("--reject", multiple=True, metavar="ID", help="Never propose this again. `all` stands for the rest.")
@click.option("--keep", multiple=True, metavar="ID", help="Put a stale item into Tracking instead of dropping it.")
@click.option("--since", metavar="DAY", help="Read the notes from this day on, not from the last consolidation.")
@json_option
@click.pass_obj
def consolidate(
    invocation: Invocation,
    ids: tuple[str, ...],
    review: bool,
    applying: bool,
    reject: tuple[str, ...],
    keep: tuple[str, ...],
    since: str | None,
    as_json: bool,
) -> None:
    """Propose what the latest notes should leave in memory.

    Alone it only prints. An ID is that of a change, or of one of its entries. `morrow undo` takes a whole answer back.
    """
    from morrow.cli.consolidate_dialogue import ask_about, show_proposal
    from morrow.features.consolidation.answers import ALL, Answers, answer, read_proposal, read_since

    is_answered = bool(applying or reject or keep)
    if ids and not applying:
        raise click.UsageError(tr("IDs go with --apply. Give --reject and --keep once for each ID."))
    if review and (is_answered or as_json):
        raise click.UsageError(
            tr("--review asks for the answers, so it goes with none of --apply, --reject, --keep, --json.")
        )
    if review and not sys.stdin.isatty():
        raise click.UsageError(tr("--review needs a terminal. Use --apply and --reject with the IDs instead."))
    ctx = invocation.context
    day = read_since(ctx, since)
    if is_answered:
        chosen = [name for given in ids for name in given.replace(",", " ").split()] if ids else [ALL] * applying
        outcome = answer(ctx, Answers(chosen, reject, keep), day)
        echo_outcome(outcome, as_json)
        return
    proposal = read_proposal(ctx, day)
    if as_json:
        echo_json(proposal.as_json())
    elif not (review and proposal.changes):
        show_proposal(proposal, day)
    elif answers := ask_about(ctx, proposal, day):
        outcome = answer(ctx, answers, day)
        echo_outcome(replace(outcome, change=replace(outcome.change, edits=())))  # each diff was shown above


COMMANDS = [consolidate]
