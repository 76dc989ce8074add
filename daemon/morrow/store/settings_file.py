"""Writes the settings file: the example that explains every setting, and one value in the owner's own."""

import json
import re
import textwrap
from collections.abc import Iterable
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

from morrow.errors import MorrowError
from morrow.files import contents, replace_file
from morrow.settings import setting_fields
from morrow.store.note_file import NoteFile
from morrow.translation import tr, translated


def save_setting(path: Path, key: str, value: str | bool | list[str]) -> None:
    """Set one value, such as `notify.command`, and keep all else. A new file explains every setting."""
    file = NoteFile.decode(contents(path) or example_settings().encode())
    *tables, name = key.split(".")
    try:
        table = document = tomlkit.parse(_switched_on(file.text, key))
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


def _switched_on(text: str, key: str) -> str:
    """Take the # off the example's line for a key, unless the owner has that key or its table elsewhere.

    So morrow adds no [table], under which a line that the owner appends would land.
    """
    first = key.partition(".")[0]
    is_elsewhere = re.search(rf"(?mi)^[ \t]*(?:\[ *{first}\b|{first} *=|{re.escape(key)} *=)", text)
    top = text[: found.start()] if (found := re.search(r"(?m)^[ \t]*\[", text)) else text
    return text if is_elsewhere else re.sub(rf"(?m)^# (?={re.escape(key)} = )", "", top, count=1) + text[len(top) :]


def _as_written(name: str, keys: Iterable[str]) -> str:
    """Return the key as the owner spelled it. Settings are read in any letter case, and with `-` for `_`."""
    return next((key for key in keys if key.lower().replace("-", "_") == name), name)


def example_settings() -> str:
    """Return a settings file in which every setting is a comment with its default."""
    preface = [
        tr("morrow's settings, each with its default. None is required: remove the # before those you change."),
        tr("A variable overrides each, as MORROW_SCHEDULE__MORNING does `schedule.morning`."),
    ]
    parts = ["\n".join(f"# {line}" for line in preface)]
    for key, field in setting_fields():
        comment = textwrap.fill(translated(field.description or ""), 118, initial_indent="## ", subsequent_indent="## ")
        line = (
            f"{key}.headings.todo = []" if isinstance(field.default, dict) else f"{key} = {json.dumps(field.default)}"
        )
        parts.append(f"{comment}\n# {line}")
    return "\n\n".join(parts) + "\n"
