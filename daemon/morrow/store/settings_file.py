"""Writes the settings file: the example that explains every setting, and one value in the owner's own."""

import json
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path

import tomlkit
from pydantic import BaseModel
from tomlkit.exceptions import TOMLKitError

from morrow.errors import MorrowError
from morrow.files import contents, replace_file
from morrow.settings import Settings
from morrow.store.note_file import NoteFile
from morrow.translation import tr

_PREFACE = """\
# morrow's settings, each with its default. None is required: remove the # before those you change.
# A variable overrides each: MORROW_LANGUAGE for `language`, MORROW_SCHEDULE__MORNING for `morning` under [schedule].
"""


def save_setting(path: Path, key: str, value: str | bool | list[str]) -> None:
    """Set one value, such as `notify.command`, and keep all else. A new file explains every setting."""
    file = NoteFile.decode(contents(path) or example_settings().encode())
    *tables, name = key.split(".")
    try:
        table = document = tomlkit.parse(file.text)
        for inner in tables:
            table = table.setdefault(_as_written(inner, table), tomlkit.table())
        table[_as_written(name, table)] = value
        text = tomlkit.dumps(document)
    except (TOMLKitError, TypeError):
        text = None
    if text is None or not file.is_whole:
        written = json.dumps(value, ensure_ascii=False)
        raise MorrowError(
            tr(
                "{path} is not in a form that morrow edits. Set `{key} = {written}` there by hand.",
                path=path,
                key=key,
                written=written,
            )
        )
    replace_file(path, file.encode(text.replace("\r\n", "\n").replace("\n", "\r\n") if "\r\n" in file.text else text))


def _as_written(name: str, keys: Iterable[str]) -> str:
    """Return the key as the owner spelled it. Settings are read in any letter case, and with `-` for `_`."""
    return next((key for key in keys if key.lower().replace("-", "_") == name), name)


def example_settings() -> str:
    """Return a settings file in which every setting is a comment with its default."""
    return _PREFACE + "".join(_table(Settings))


def _table(model: type[BaseModel]) -> Iterator[str]:
    for name, field in model.model_fields.items():
        comment = textwrap.fill(field.description or "", 118, initial_indent="## ", subsequent_indent="## ")
        if isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            yield f"\n[{name}]\n"
            yield from _table(field.annotation)
        elif isinstance(field.default, dict):
            yield f"\n[{name}]\n\n{comment}\n"
        else:
            yield f"\n{comment}\n# {name} = {json.dumps(field.default)}\n"
