"""Setting one value in the owner's settings file, with its comments and other values kept."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from morrow.errors import MorrowError
from morrow.files import contents, replace_file
from morrow.store.note_file import NoteFile
from morrow.store.settings_file import example_settings
from morrow.system.agents.files import with_value


def save_setting(path: Path, key: str, value: list[str]) -> None:
    """`key` is a name, or a table and a name, such as `notify.command`. A new file explains every setting."""
    file = NoteFile.decode(contents(path) or example_settings().encode())
    wanted = with_value(path, tomllib.loads(file.text), key.split("."), value)
    written = json.dumps(value, ensure_ascii=False)
    for text in _attempts(file.text, key, written) if file.is_whole else ():
        with suppress(tomllib.TOMLDecodeError):
            if tomllib.loads(text) == wanted:
                replace_file(path, file.encode(text))
                return
    raise MorrowError(f"{path} is written in a form that morrow does not edit. Set `{key} = {written}` there by hand.")


def _attempts(text: str, key: str, value: str) -> Iterator[str]:
    """In place of the old value, in place of its commented default, under its table, or at the top."""
    table, _, name = key.rpartition(".")
    end = "\r\n" if "\r\n" in text else "\n"
    for comment in ("", "# "):
        for found in re.finditer(rf"(?m)^[ \t]*{comment}((?:{table}\.)?{name}[ \t]*=[ \t]*)", text):
            for close in re.finditer(r"""[\]"']""", text[found.end() :]):
                yield text[: found.start()] + found[1] + value + text[found.end() + close.end() :]
    for header in re.finditer(rf"(?m)^[ \t]*\[[ \t]*{table}[ \t]*\][^\r\n]*", text):
        yield f"{text[: header.end()]}{end}{name} = {value}{text[header.end() :]}"
    yield f"{key} = {value}{end}{text}"
