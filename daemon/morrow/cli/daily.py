"""Commands that write the day's log and handoffs."""

import sys
from typing import Any

import click

from morrow.cli.invocation import Invocation
from morrow.cli.output import echo, echo_json, echo_outcome, json_option
from morrow.cli.text import TakesText, read_piped
from morrow.translation import tr

SECTIONS = ["decision", "progress", "problem", "changed", "agreement", "followup", "other"]


def _section(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    """Return the section that the option names, also if it is spelled `follow-up`, `Decisions` or `changed plan`."""
    letters = "".join(filter(str.isalpha, (name or "").lower()))
    found = next((section for section in SECTIONS if letters.startswith(section.removesuffix("d"))), None)
    if name and not found:
        raise click.BadParameter(tr("it takes {sections}", sections=", ".join(SECTIONS)))
    return found


@click.command(
    cls=TakesText, epilog='Example: morrow log "decided to publish on Thursdays, because Mondays get fewer plays"'
)
@click.argument("text", nargs=-1, required=True)
@click.option("--section", callback=_section, help=f"{', '.join(SECTIONS)}. By default the wording decides.")
@json_option
@click.pass_obj
def log(invocation: Invocation, text: tuple[str], section: str | None, as_json: bool) -> None:
    """Add one entry to today's note."""
    from morrow.features.daily import log as daily
    from morrow.notes.edits.house_style import Section

    echo_outcome(daily.log(invocation.context, " ".join(text), Section(section) if section else None), as_json)


@click.command(
    cls=TakesText, epilog="Example: printf 'fixed the feed\\nask Omar about the cover\\n' | morrow wrapup --yes"
)
@click.argument("lines", nargs=-1)
@click.option("-y", "--yes", is_flag=True, help="Save the draft without asking. No follow-up is carried over.")
@click.option("--date", "when", metavar="DAY", help="Fill in a missed day, such as yesterday or 2026-05-16.")
@json_option
@click.pass_obj
def wrapup(invocation: Invocation, lines: tuple[str], yes: bool, when: str | None, as_json: bool) -> None:
    """Turn a few rough lines into the day's note.

    The lines are typed at the prompt, piped in, or given as arguments.
    """
    from morrow.cli.wrapup_dialogue import ask_for_lines, review, show_draft
    from morrow.features.daily.wrapup import draft_day, save_day

    ctx, asking = invocation.context, sys.stdin.isatty() and not as_json
    rough = "\n".join(lines)
    if asking and not (yes or rough):
        rough = ask_for_lines(draft_day(ctx, when=when).style.say)  # a bad date is refused before anything is typed
    rough = rough or read_piped()
    draft = draft_day(ctx, rough, when)
    if yes:
        echo_outcome(save_day(ctx, draft), as_json)
    elif as_json:
        echo_json(draft.as_json())
    elif not asking:
        show_draft(draft)
        echo(tr("Nothing was saved. Add --yes to save it."))
    elif accepted := review(draft):
        echo_outcome(save_day(ctx, *accepted))


@click.command(
    cls=TakesText, epilog='Example: morrow handoff --task "Router rewrite" --next "P0: delete split_orders.py (1 h)"'
)
@click.option("--task", help="Its name. Unfinished steps of its last handoff are carried over.")
@click.option("--next", multiple=True, metavar="STEP", help="A next step, with P0 to P2, a place and an estimate.")
@click.option("--done", multiple=True, help="Something that was done.")
@click.option("--decision", "decisions", multiple=True, help="Something that was decided.")
@click.option("--file", "files", multiple=True, help="A changed file, beside those that morrow finds.")
@click.option("--status", help="Such as Blocked.")
@click.option("--progress", help="Such as 60%.")
@click.option("--duration", help="How long the conversation took.")
@click.option("--tokens", help="How much of its context it used.")
@json_option
@click.pass_obj
def handoff(invocation: Invocation, /, as_json: bool, **fields: Any) -> None:
    """Leave a note for the agent's next conversation.

    Without --task it reads one JSON object from stdin, with the keys task, next, done, decisions, files, status,
    progress, duration and tokens.
    """
    from morrow.features.daily.handoff import hand_off, read_request

    given = {name: value for name, value in fields.items() if value}
    piped = "" if "task" in given else read_piped()
    if "task" not in given and not piped.strip():
        raise click.UsageError(tr("Give --task, or a JSON object on stdin."))
    echo_outcome(hand_off(invocation.context, read_request(piped, given)), as_json)


COMMANDS = [log, wrapup, handoff]
