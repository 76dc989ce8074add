"""Reads and writes another program's settings files. One that cannot be understood is never written."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from morrow.errors import MorrowError
from morrow.files import contents, replace_file
from morrow.translation import tr

Table = dict[str, Any]


class UnreadableSettingsError(MorrowError):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(
            tr(
                "{path} is left alone, because morrow cannot read it: {cause}. Mend it, then try again.",
                path=path,
                cause=cause,
            )
        )


def parse_json(path: Path, text: str | bytes) -> Table:
    try:
        table = json.loads(text) if text.strip() else {}
    except (ValueError, RecursionError) as error:
        raise UnreadableSettingsError(path, tr("it is not valid JSON ({error})", error=error)) from None
    if not isinstance(table, dict):
        raise UnreadableSettingsError(path, tr("it is not a JSON object"))
    return table


def read_json(path: Path) -> Table:
    return parse_json(path, contents(path) or b"")


def write_json(path: Path, table: Table) -> None:
    """Write a table to a file, indented as the file was."""
    indented = re.search(rb"\n([ \t]+)\S", contents(path) or b"")
    text = json.dumps(table, ensure_ascii=False, indent=indented[1].decode() if indented else 2)
    replace_file(path, f"{text}\n".encode(errors="backslashreplace"))


def lookup(table: object, *keys: str) -> Any:
    for key in keys:
        table = table.get(key) if isinstance(table, dict) else None
    return table


def with_value(path: Path, table: Any, keys: Sequence[str], value: object) -> Table:
    """Return a copy with one value set. An empty value is removed, with the tables that held nothing else."""
    if not isinstance(table, dict):
        raise UnreadableSettingsError(path, tr("what should hold `{key}` is not an object", key=keys[0]))
    key, *deeper = keys
    inner = with_value(path, table.get(key) or {}, deeper, value) if deeper else value
    if not value and not lookup(table, *keys):
        return table
    return table | {key: inner} if inner else {name: kept for name, kept in table.items() if name != key}


def list_at(path: Path, table: Table, *keys: str) -> list[Any]:
    found = lookup(table, *keys) or []
    if not isinstance(found, list):
        raise UnreadableSettingsError(path, tr("`{key}` is not a list", key=".".join(keys)))
    return found
