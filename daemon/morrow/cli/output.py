"""The ways text leaves a command. All of them hide secrets."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from morrow.translation import keep_english, tr

if TYPE_CHECKING:
    from morrow.features.changes import Outcome


def _for_a_program(_context: click.Context, _option: click.Parameter, as_json: bool) -> bool:
    if as_json:
        keep_english()
    return as_json


json_option = click.option("--json", "as_json", is_flag=True, callback=_for_a_program, help="Print one JSON object.")


def echo(text: str = "", *, err: bool = False) -> None:
    from morrow.masking import mask, printable

    click.echo(printable(mask(text)), err=err)


def echo_json(value: object) -> None:
    """Print dicts, lists, dataclasses and dates as one line of JSON."""
    import json

    from morrow.masking import masked_json

    click.echo(json.dumps(masked_json(value), ensure_ascii=False))


def echo_outcome(outcome: Outcome, as_json: bool = False) -> None:
    """Say what was changed."""
    if as_json:
        echo_json(outcome.as_json())
        return
    echo(f"{outcome.change.summary} ({outcome.item.id})" if outcome.item else outcome.change.summary)
    for edit in outcome.change.edits:
        echo_diff(edit.path, edit.diff)
    if outcome.remark:
        echo(outcome.remark)
    warn(outcome.warning)


def warn(warnings: str | None) -> None:
    for warning in (warnings or "").splitlines():
        echo(tr("Warning: {warning}", warning=warning), err=True)


def echo_diff(path: str, diff: str) -> None:
    """Print only the lines of a diff that come and go."""
    from morrow.masking import mask, printable

    echo(f"  {path}")
    for line in mask(diff).split("\n")[2:]:
        if line[:1] in ("+", "-") and line[1:].strip():
            click.secho(printable(f"    {line[0]} {line[1:]}"), fg="green" if line[0] == "+" else "red")
