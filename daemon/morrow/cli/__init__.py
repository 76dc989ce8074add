"""The command line: argument parsing, questions and printing.

Command modules import the rest of morrow inside each command, so that `--help` and hooks start quickly.
"""

from datetime import datetime
from pathlib import Path
from typing import Any

import click

from morrow.cli import agenda, agents, consolidate, daily, items, recall, report, review, service, setup
from morrow.cli.help_language import translate_click
from morrow.cli.invocation import Invocation
from morrow.errors import MorrowError
from morrow.translation import at_terminal, terminal, tr, translated

PURPOSES = {
    "See": [*agenda.COMMANDS, *report.COMMANDS],
    "Act": items.COMMANDS,
    "Write": [*daily.COMMANDS, recall.LESSON, *consolidate.COMMANDS],
    "Recall": recall.COMMANDS,
    "Agents": [*agents.COMMANDS, *review.COMMANDS],
    "Service": [setup.setup, setup.init, *service.COMMANDS],
}


class _Morrow(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        translate_click()
        with at_terminal():
            return super().main(*arguments, **options)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except MorrowError as error:
            from morrow.masking import mask, printable

            raise click.ClickException(printable(mask(str(error)))) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            place, cause = error.filename or tr("a file"), translated(error.strerror or "")
            message = tr("Cannot use {place}: {cause}. Check its permissions and disk.", place=place, cause=cause)
            raise click.ClickException(message) from error

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for purpose, commands in PURPOSES.items():
            with formatter.section(purpose):
                formatter.write_dl([(f"{command.name:11}", command.get_short_help_str(64)) for command in commands])


def _settings_file(_context: click.Context, _option: click.Parameter, file: Path | None) -> Path | None:
    terminal().config = file
    return file


def _moment(_context: click.Context, _option: click.Parameter, text: str | None) -> datetime | None:
    try:
        moment = datetime.fromisoformat(text) if text else None
    except ValueError:
        raise click.BadParameter(tr("write it as 2026-05-17T09:00")) from None
    if moment and not 1970 <= moment.year < 2200:
        raise click.BadParameter(tr("the year must lie between 1970 and 2199"))
    return moment


@click.group(
    "morrow",
    cls=_Morrow,
    commands=[command for commands in PURPOSES.values() for command in commands],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.option("-w", "--workspace", type=click.Path(path_type=Path), metavar="DIR", help="The folder of notes.")
@click.option(
    "--config",
    is_eager=True,
    callback=_settings_file,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Settings to use in place of yours.",
)
@click.option("--now", callback=_moment, metavar="TIME", help="Act as if it were, say, 2026-05-17T09:00.")
@click.version_option(package_name="morrow")
@click.pass_context
def main(click_context: click.Context, workspace: Path | None, config: Path | None, now: datetime | None) -> None:
    """Find overdue replies and deadlines in your agent's Markdown memory."""
    click_context.obj = Invocation(workspace, config, now)
