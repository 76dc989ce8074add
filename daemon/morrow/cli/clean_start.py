"""The step of `morrow setup` that gives an old workspace a clean start."""

from collections.abc import Callable

import click

from morrow.cli.output import echo, warn
from morrow.errors import MorrowError
from morrow.features.answers.answer import answer
from morrow.features.answers.clean_start import Survey, dismiss_stale, survey
from morrow.features.context import Context
from morrow.translation import tr


def clean_start(ctx: Context, agree: Callable[[str], bool], *, asking: bool) -> None:
    """Let the owner keep or dismiss what seems alive, and offer to dismiss what is stale. Silent if nothing is."""
    found = survey(ctx)
    if not found.stale_count:
        return
    if asking and found.lines:
        _go_through(ctx, found)
    echo(f"\n{tr('These have gone stale, and `morrow keep ID` brings one back at any time:')}\n")
    more = found.stale_count - len(found.stale)
    for line in [*found.stale, *[tr("and {more} more", more=more)] * (more > 0)]:
        echo(f"  {line}")
    if agree(tr("Dismiss the stale items ({count:,}), each until a note mentions it again", count=found.stale_count)):
        dismiss_stale(ctx)
        echo(tr("No note was changed. `morrow dismiss --list` shows them, and `morrow undo` brings them back."))


def _go_through(ctx: Context, found: Survey) -> None:
    echo(f"\n{tr('These seem to be alive:')}\n")
    for number, line in found.lines.items():
        echo(f"  {number:2}. {line}")
    echo()
    echo(tr('Answer by number, as in "1 keep, 2 3 wrong, 4 done", or press Enter to leave them as they are.'))
    while reply := click.prompt("", default="", show_default=False, prompt_suffix="> ").strip():
        try:
            outcome = answer(ctx, reply, found.numbers)
        except MorrowError as error:
            echo(str(error))
        else:
            echo("\n".join(filter(None, [outcome.change.summary, outcome.remark])))
            warn(outcome.warning)
            echo(tr("Anything else? Enter goes on."))
