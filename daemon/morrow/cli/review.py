"""The command that lets the owner's model read the notes."""

import click

COMMANDS: list[click.Command] = []
