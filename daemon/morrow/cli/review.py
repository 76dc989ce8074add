"""The command that lets the owner's model read the notes."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from morrow.cli.invocation import Invocation
from morrow.cli.output import echo, echo_json, json_option, warn
from morrow.translation import tr

if TYPE_CHECKING:
    from morrow.model import Item


@click.command(epilog="Example: morrow review --prompt | llm | morrow review --answer -")
@click.option("--prompt", "only_prompt", is_flag=True, help="Only print the prompt, or nothing if no line is new.")
@click.option(
    "--answer",
    type=click.Path(exists=True, dir_okay=False, allow_dash=True),
    metavar="FILE",
    help="Take a model's reply to it. - is stdin.",
)
@json_option
@click.pass_obj
def review(invocation: Invocation, only_prompt: bool, answer: str | None, as_json: bool) -> None:
    """Let your own model read what is new in the notes.

    Its verdicts choose and word the digest. Without an option it asks the model in the settings. --prompt and
    --answer work with none configured.
    """
    from morrow.features.review import actions
    from morrow.features.review.answer import MOST_REPLY_CHARS
    from morrow.store.note_file import NoteFile

    if only_prompt and answer:
        raise click.UsageError(tr("Give --prompt or --answer, not both."))
    if only_prompt:
        prompt = actions.review_prompt(invocation.context)
        if as_json:
            echo_json({"prompt": prompt})
        elif prompt:
            click.echo(prompt)  # each of its lines is masked already
        return
    if answer:
        with click.open_file(answer, "rb") as file:
            reply = NoteFile.decode(file.read(4 * MOST_REPLY_CHARS + 4)).text
        result = actions.take_answer(invocation.context, reply)
    else:
        result = actions.review(invocation.context)
    if as_json:
        echo_json(result)
    else:
        echo(result.text)
        warn(result.warning)


def verdict_lines(item: Item) -> list[str]:
    """Return the lines of `morrow show` that say what reviews make of an item, and which words that rests on."""
    from morrow.wording import shorten

    if (verdict := item.verdict) is None:
        return []
    if verdict.same_as:
        says = tr("A review takes it for the same matter as {id}.", id=verdict.same_as)
    elif verdict.ended:
        says = tr("A review says that it has ended.")
    elif verdict.weight == 0:
        says = tr("A review finds it not worth a line of the digest.")
    else:
        says = tr("A review gives it weight {weight} of 2, as “{title}”.", weight=item.weight, title=item.title)
    only = [tr("The rules see no item there.")] if verdict.found_by_review else []
    return [" ".join([says, *only, tr("That rests on:")]), *(f"  {shorten(line, 240)}" for line in verdict.grounds)]


COMMANDS = [review]
