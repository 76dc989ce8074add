"""Commands that only look."""

import click

from morrow.cli.invocation import Invocation
from morrow.cli.output import echo, echo_json, json_option
from morrow.translation import tr


@click.command(epilog="Example: morrow agenda --json | jq '.items[] | select(.status == \"overdue\")'")
@click.option("--all", "everything", is_flag=True, help="Add snoozed, stale, done, dropped and dismissed items.")
@json_option
@click.option("--ics", is_flag=True, help="Print the dated items as an iCalendar file.")
@click.pass_obj
def agenda(invocation: Invocation, everything: bool, as_json: bool, ics: bool) -> None:
    """List what is owed, by whom and by when."""
    from morrow.cli.item_views import print_agenda
    from morrow.features.agenda import read_agenda

    if ics and as_json:
        raise click.UsageError(tr("Give --ics or --json, not both."))
    found = read_agenda(invocation.context, everything=everything)
    if ics:
        from morrow.features.calendar import export_calendar

        click.echo(
            export_calendar([item for item in found.items if not item.dismissed], found.snapshot, invocation.context),
            nl=False,
        )
    elif as_json:
        echo_json(found.as_json())
    else:
        print_agenda(found)


@click.command(epilog="Example: morrow --now 2026-05-18T08:30 digest")
@click.option("--write", is_flag=True, help="Also save it as DIGEST.md in the workspace.")
@json_option
@click.pass_obj
def digest(invocation: Invocation, write: bool, as_json: bool) -> None:
    """Print the morning digest."""
    from morrow.features.answers.showing import show_digest
    from morrow.features.publishing import publish_digest
    from morrow.features.refresh import refresh

    snapshot = refresh(invocation.context)
    if write:
        publish_digest(invocation.context, snapshot, insist=True)
    shown = show_digest(invocation.context, snapshot)
    if as_json:
        echo_json(shown.as_json())
    else:
        echo(shown.text.rstrip())


@click.command(epilog='Example: morrow show "sponsor contract"')
@click.argument("item")
@json_option
@click.pass_obj
def show(invocation: Invocation, item: str, as_json: bool) -> None:
    """Show an item's mentions, and why it was read so.

    ITEM is an id, or any fragment of the text that matches one item. For PATH:LINE it shows the item that the line
    belongs to, or says why it belongs to none.
    """
    from morrow.cli.item_views import print_found, print_steps
    from morrow.features.answers.showing import steps_beside
    from morrow.features.place import look_up, look_up_json

    found = look_up(invocation.context, item)
    if as_json:
        echo_json(look_up_json(found))
    else:
        print_found(found)
        print_steps(steps_beside(invocation.context, found) if isinstance(found, list) else [])


COMMANDS = [agenda, digest, show]
