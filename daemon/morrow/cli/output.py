"""The two ways text leaves a command. Both hide secrets."""

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def echo(text: str = "") -> None:
    from morrow.masking import mask, printable

    click.echo(printable(mask(text)))


def echo_json(value: object) -> None:
    """Print dicts, lists, dataclasses and dates as one line of JSON."""
    import json

    from morrow.masking import masked_json

    click.echo(json.dumps(masked_json(value), ensure_ascii=False))
