"""Reads what a workspace itself says about where its notes are: a note app's settings, and MEMORY.md's links."""

import json
import posixpath
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from morrow.notes.paths import pattern_of_moment_format

_DAILY_NOTES = ".obsidian/daily-notes.json"
_TEMPLATES = ".obsidian/templates.json"
_TEMPLATER = ".obsidian/plugins/templater-obsidian/data.json"
_LOGSEQ = "logseq/config.edn"
VAULT_SETTINGS = (_DAILY_NOTES, _TEMPLATES, _TEMPLATER, _LOGSEQ)

_LINK = re.compile(r"\]\(<?([^()<>\n#]{1,300}\.md)\b|`([^`\n]{1,300}\.md)`|\[\[([^\[\]|#\n]{1,300})")


class Vault(NamedTuple):
    """An Obsidian vault or a Logseq graph, of which every page is a note."""

    left_out: list[str]  # the templates and the app's own files: folders, or notes with or without `.md`
    daily_pattern: str | None  # where the app puts a new daily note


def read_vault(root: Path, text_of: Callable[[str], str]) -> Vault | None:
    """Return the vault at `root`, or None if it is none. Settings that cannot be read count as the app's defaults."""

    def setting(file: str, key: str) -> str:
        with suppress(ValueError, RecursionError):
            if isinstance(table := json.loads(text_of(file)), dict) and isinstance(table.get(key), str):
                return str(table[key]).strip(" /")
        return ""

    if (root / _LOGSEQ).is_file():
        hidden = re.search(r"(?m)^[^;\n]*:hidden\s*\[([^\]]*)", text_of(_LOGSEQ))
        paths = re.findall(r'"/?([^"]+?)/?"', hidden[1]) if hidden else []
        return Vault(["logseq", *paths], "journals/{YYYY}_{MM}_{DD}.md")
    if not (root / ".obsidian").is_dir():
        return None
    places = setting(_TEMPLATES, "folder"), setting(_TEMPLATER, "templates_folder"), setting(_DAILY_NOTES, "template")
    folder, form = setting(_DAILY_NOTES, "folder"), setting(_DAILY_NOTES, "format")
    pattern = pattern_of_moment_format(f"[{folder}]/{form or 'YYYY-MM-DD'}") if folder or form else None
    return Vault([place for place in places if place], pattern)


def linked_notes(text: str) -> set[str]:
    """Return the paths that a note at the root links to, in lower case. `[[Name]]` gives `**/name.md` too."""
    paths = set()
    for link, code, page in _LINK.findall(text.lower()):
        path = posixpath.normpath(unquote(link) or code or f"{page.strip().removesuffix('.md')}.md")
        paths |= {path, f"**/{path}"} if page else {path}
    return paths
