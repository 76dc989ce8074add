"""The command that lets the owner's model read the notes."""

from typing import BinaryIO

import click

from morrow.cli.invocation import Invocation
from morrow.cli.output import echo, echo_json, json_option, warn


@click.command(epilog="Example: morrow review --prompt | llm | morrow review --answer -")
@click.option("--prompt", "only_prompt", is_flag=True, help="Only print the prompt, or nothing if no line is new.")
@click.option("--answer", type=click.File("rb"), metavar="FILE", help="Take a model's reply to it. - is stdin.")
@json_option
@click.pass_obj
def review(invocation: Invocation, only_prompt: bool, answer: BinaryIO | None, as_json: bool) -> None:
    """Let your own model read the new lines of the notes, to choose and word the digest.

    Without an option it asks the model in the settings. --prompt and --answer work with none configured.
    """
    from morrow.features.review import actions
    from morrow.features.review.answer import MOST_REPLY_CHARS
    from morrow.store.note_file import NoteFile

    if only_prompt and answer:
        raise click.UsageError("Give --prompt or --answer, not both.")
    if only_prompt:
        prompt = actions.review_prompt(invocation.context)
        if as_json:
            echo_json({"prompt": prompt})
        elif prompt:
            click.echo(prompt)  # each of its lines is masked already
        return
    if answer:
        reply = NoteFile.decode(answer.read(4 * MOST_REPLY_CHARS + 4)).text
        result = actions.take_answer(invocation.context, reply)
    else:
        result = actions.review(invocation.context)
    if as_json:
        echo_json(result)
    else:
        echo(result.text)
        warn(result.warning)


COMMANDS = [review]
