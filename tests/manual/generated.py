"""The files that follow from the code, each with the function that renders it."""

import inspect
import json
import os
import re
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import click

from morrow.cli import PURPOSES, main
from morrow.mcp import AREAS
from morrow.settings import setting_fields
from morrow.store.settings_file import example_settings
from tests.support import Home

PROJECT = Path(__file__).parent.parent.parent
_PART = re.compile(r"(?s)(<!-- generated: (\w+) -->\n).*?(<!-- end -->)")


def table(header, rows):
    cells = ([" ".join(str(cell).split()).replace("|", "\\|") for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *cells)) + "\n"


def fenced(text, language="text"):
    return f"```{language}\n{text.strip()}\n```\n"


def commands():
    def described(command, context):
        options = [param.get_help_record(context) for param in command.params if isinstance(param, click.Option)]
        usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
        parts = [fenced(usage), f"{inspect.cleandoc(command.help).replace(chr(8), '')}\n"]
        parts += [table(["Option", "Meaning"], [(f"`{name}`", text) for name, text in options])] if options else []
        return [*parts, f"Example: `{command.epilog.removeprefix('Example: ')}`\n"] if command.epilog else parts

    root = click.Context(main, info_name="morrow")
    parts = described(main, root)
    for purpose, listed in PURPOSES.items():
        parts.append(f"## {purpose}\n")
        for command in (command for command in listed if not command.hidden):
            context = click.Context(command, root, info_name=command.name)
            parts += [f"### {command.name}\n", *described(command, context)]
            if isinstance(command, click.Group):
                parts.append(table(["Command", "Meaning"], [(f"`{n}`", c.help) for n, c in command.commands.items()]))
    return "\n".join(parts)


def settings():
    rows = ((f"`{key}`", f"`{json.dumps(field.default)}`", field.description) for key, field in setting_fields())
    return table(["Key", "Default", "Meaning"], rows)


def tools():
    def row(tool):
        names = ", ".join(f"`{name}`" for name in list(inspect.signature(tool.function).parameters)[1:])
        purpose = inspect.getdoc(tool.function).partition("\n\n")[0]
        return f"`{tool.function.__name__}`", names, "no" if tool.read_only else "yes", purpose

    return table(["Tool", "Parameters", "Writes", "Purpose"], [row(tool) for area in AREAS for tool in area.TOOLS])


@contextmanager
def scratch_home():
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, {"HOME": folder}, clear=True):
        home = Home(Path(folder))
        home.configure('timezone = "UTC"')
        yield home


def digest(language):
    with scratch_home() as home:
        home.example(language)
        return fenced(home.run("digest"))


def formats(language):
    """What the commands of an invented day leave in an empty folder."""
    day = json.loads((PROJECT / "tests/manual/day.json").read_text(encoding="utf-8"))[language]
    with scratch_home() as home:
        home.configure(f'timezone = "UTC"\nlanguage = "{language}"')
        for arguments in day:
            home.run(*arguments)
        return "\n".join(f"`{path}`\n\n{fenced(home.read(path), 'markdown')}" for path in sorted(home.files()))


PARTS = {
    "commands": commands,
    "settings": settings,
    "tools": tools,
    "digest_en": lambda: digest("en"),
    "digest_zh": lambda: digest("zh"),
    "formats_en": lambda: formats("en"),
    "formats_zh": lambda: formats("zh"),
}
PAGES = [*PROJECT.glob("*.md"), *(PROJECT / "docs").glob("*.md")]


def rendered():
    """Each file with its right text. In a page, that is what stands between `generated` and `end` comments."""
    yield PROJECT / "config/config.example.toml", example_settings()
    for page in PAGES:
        yield page, _PART.sub(lambda part: part[1] + PARTS[part[2]]() + part[3], page.read_text(encoding="utf-8"))
