"""The step of `morrow setup` that gives an old workspace a clean start."""

from collections.abc import Callable

import click

from morrow.cli.output import echo, warn
from morrow.errors import MorrowError
from morrow.features.answers.answer import answer
from morrow.features.answers.clean_start import Survey, dismiss_stale, survey
from morrow.features.context import Context


def clean_start(ctx: Context, agree: Callable[[str], bool], *, asking: bool) -> None:
    """Let the owner keep or dismiss what seems alive, and offer to dismiss what is stale. Silent if nothing is."""
    found = survey(ctx)
    if not found.stale_count:
        return
    if asking and found.lines:
        _go_through(ctx, found)
    stale = "1 stale item" if found.stale_count == 1 else f"{found.stale_count:,} stale items"
    if agree(f"Dismiss {stale}, never to be mentioned again (no note changes)"):
        echo(f"{dismiss_stale(ctx).change.summary} `morrow dismiss --list` shows them.")


def _go_through(ctx: Context, found: Survey) -> None:
    echo(f"\n{found.say('answers.seem_alive')}\n")
    for number, line in found.lines.items():
        echo(f"  {number:2}. {line}")
    echo(f"\n{found.say('answers.how_to_start')}")
    while reply := click.prompt("", default="", show_default=False, prompt_suffix="> ").strip():
        try:
            outcome = answer(ctx, reply, found.numbers)
        except MorrowError as error:
            echo(str(error))
        else:
            echo("\n".join(filter(None, [outcome.change.summary, outcome.remark])))
            warn(outcome.warning)
            echo(found.say("answers.anything_else"))
