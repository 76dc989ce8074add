"""Commands that act on items."""

import click

from morrow.cli.invocation import Invocation
from morrow.cli.output import echo, echo_json, echo_outcome, json_option, warn
from morrow.cli.text import TakesText
from morrow.translation import tr

WHEN = "WHEN is a date as you would say it: fri, 3d, next week, tomorrow 14:30, 下周三, 5月20日, 2026-05-20."
item_argument = click.argument("item")
items_argument = click.argument("item", nargs=-1, required=True)


class _Kind(click.Choice[str]):
    def get_invalid_choice_message(self, value: object, ctx: click.Context | None) -> str:
        return tr('Say first whether it is todo, waiting or watch, as in: morrow track todo "Call the bank"')


@click.command(cls=TakesText, epilog='Example: morrow track waiting "the signed lease" --who Dana --due fri')
@click.argument("kind", type=_Kind(["todo", "waiting", "watch"], case_sensitive=False))
@click.argument("text", nargs=-1, required=True)
@click.option("--who", help="Who owes it.")
@click.option("--due", metavar="WHEN", help="When it is due, expected or to be reviewed; or a rule, as in every fri.")
@json_option
@click.pass_obj
def track(invocation: Invocation, kind: str, text: tuple[str], who: str | None, due: str | None, as_json: bool) -> None:
    """Add an item to MEMORY.md."""
    from morrow.features.editing import items
    from morrow.model import Kind

    echo_outcome(items.track(invocation.context, Kind(kind), " ".join(text), who=who, due=due), as_json)


@click.command(cls=TakesText, epilog='Example: morrow answer "1 done, 2 wrong, 3 friday"')
@click.argument("text", nargs=-1, required=True)
@json_option
@click.pass_obj
def answer(invocation: Invocation, text: tuple[str], as_json: bool) -> None:
    """Answer today's digest by its numbers.

    After each number, or after "all", say done, wrong, later, chased, drop, keep or a day, in English or Chinese.
    If any part is unclear, nothing changes. One `undo` takes the whole answer back.
    """
    from morrow.features.answers.answer import answer as act

    outcome = act(invocation.context, " ".join(text))
    if as_json:
        echo_json(outcome.as_json())
        return
    echo("\n".join(filter(None, [outcome.change.summary, outcome.remark])))
    warn(outcome.warning)


@click.command(epilog='Example: morrow done "podcast domain" k3f9')
@items_argument
@json_option
@click.pass_obj
def done(invocation: Invocation, item: tuple[str], as_json: bool) -> None:
    """Mark items as finished.

    ITEM is an id, or any fragment of the text that matches one item.
    """
    from morrow.features.editing import items

    echo_outcome(items.finish(invocation.context, *item), as_json)


@click.command(epilog="Example: morrow drop k3f9")
@items_argument
@json_option
@click.pass_obj
def drop(invocation: Invocation, item: tuple[str], as_json: bool) -> None:
    """Give items up. Their lines stay, marked as cancelled."""
    from morrow.features.editing import items

    echo_outcome(items.drop(invocation.context, *item), as_json)


@click.command(epilog="Example: morrow dismiss k3f9 a7em")
@click.argument("item", nargs=-1)
@click.option("--section", metavar="ITEM", help="Everything under this item's heading, also in later notes.")
@click.option("--file", metavar="PATH", help="Everything in this note, also what is written there later.")
@click.option("--before", metavar="WHEN", help="Everything found before a day, such as mon, 30d or 2026-05-20.")
@click.option("--list", "listing", is_flag=True, help="Show what is dismissed.")
@click.option("--lift", metavar="NAME", help="Stop dismissing a heading or file that --list shows.")
@json_option
@click.pass_obj
def dismiss(invocation: Invocation, /, item: tuple[str], listing: bool, as_json: bool, **scope: str | None) -> None:
    """Say that these are not items. No note changes."""
    from morrow.cli.item_views import print_dismissed
    from morrow.features.answers import dismissing

    if sum(map(bool, [item, listing, *scope.values()])) != 1:
        raise click.UsageError(tr("Give some items, or one of --section, --file, --before, --list and --lift."))
    if not listing:
        echo_outcome(dismissing.dismiss(invocation.context, item, **scope), as_json)
    elif as_json:
        echo_json(dismissing.list_dismissed(invocation.context).as_json())
    else:
        print_dismissed(*dismissing.list_dismissed(invocation.context))


@click.command(epilog="Example: morrow keep k3f9")
@items_argument
@json_option
@click.pass_obj
def keep(invocation: Invocation, item: tuple[str], as_json: bool) -> None:
    """Say that items matter, also if dismissed or stale."""
    from morrow.features.answers import dismissing

    echo_outcome(dismissing.keep(invocation.context, item), as_json)


@click.command(help=f"Move an item to another date.\n\n{WHEN}", epilog="Example: morrow postpone k3f9 next week")
@item_argument
@click.argument("when", nargs=-1, required=True)
@json_option
@click.pass_obj
def postpone(invocation: Invocation, item: str, when: tuple[str], as_json: bool) -> None:
    from morrow.features.editing import items

    echo_outcome(items.postpone(invocation.context, item, " ".join(when)), as_json)


@click.command(
    help=f"Note that you asked again, which restarts the wait.\n\n{WHEN} It is when the reply is now expected.",
    epilog="Example: morrow chase Dana fri",
)
@item_argument
@click.argument("when", nargs=-1)
@json_option
@click.pass_obj
def chase(invocation: Invocation, item: str, when: tuple[str], as_json: bool) -> None:
    from morrow.features.editing import items

    echo_outcome(items.chase(invocation.context, item, " ".join(when)), as_json)


@click.command(
    help=f"Hide an item until a date. No note changes.\n\n{WHEN} With `today` it is back at once.",
    epilog="Example: morrow snooze k3f9 3d",
)
@item_argument
@click.argument("when", nargs=-1, required=True)
@json_option
@click.pass_obj
def snooze(invocation: Invocation, item: str, when: tuple[str], as_json: bool) -> None:
    from morrow.features.editing import items

    echo_outcome(items.snooze(invocation.context, item, " ".join(when)), as_json)


@click.command(epilog="Example: morrow reopen k3f9")
@item_argument
@json_option
@click.pass_obj
def reopen(invocation: Invocation, item: str, as_json: bool) -> None:
    """Bring back an item that a sentence wrongly closed. No note changes."""
    from morrow.features.editing import items

    echo_outcome(items.reopen(invocation.context, item), as_json)


@click.command(epilog="Example: morrow undo --list")
@click.option("--list", "listing", is_flag=True, help="Show what can be undone, the latest first.")
@click.option("--skip", is_flag=True, help="Leave the last change in place, so that the one before it can be undone.")
@json_option
@click.pass_obj
def undo(invocation: Invocation, listing: bool, skip: bool, as_json: bool) -> None:
    """Take back morrow's last change, keeping what others wrote."""
    from morrow.features.editing import undo as journal

    if not (listing or skip):
        echo_outcome(journal.undo(invocation.context), as_json)
        return
    entries = journal.undoable(invocation.context) if listing else [journal.skip(invocation.context)]
    if as_json:
        echo_json({"changes": entries})
        return
    for entry in entries:
        summary = entry.summary.replace("\n", "; ")
        paths = f"  ({', '.join(entry.paths)})" if entry.paths else ""
        change = f"{entry.at:%Y-%m-%d %H:%M}  {summary}{paths}"
        echo(change if listing else tr("Skipped: {change}", change=change))
    if not entries:
        echo(tr("There is nothing to undo."))


@click.command(epilog="Example: morrow restore memory/2026-05-16.md")
@click.argument("note")
@json_option
@click.pass_obj
def restore(invocation: Invocation, note: str, as_json: bool) -> None:
    """Bring back the lines that a note lost, beside its new ones."""
    from morrow.features.editing import undo as journal

    echo_outcome(journal.restore(invocation.context, note), as_json)


COMMANDS = [answer, track, done, drop, dismiss, keep, postpone, chase, snooze, reopen, undo, restore]
