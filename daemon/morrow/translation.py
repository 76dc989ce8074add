"""Puts help, errors, questions and tables into the language of whoever sits at the terminal.

These texts stand in the code in English, and `data/terminal/zh/` has each one's Chinese under its English text. What is
written into notes or sent as a notification follows the language of the notes instead, and is in `wording.py`.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from morrow.language import system_is_traditional, system_language, to_traditional

CATALOGUE = Path(__file__).parent / "data" / "terminal" / "zh"


class Terminal:
    """The language of one command's terminal. It is looked up when the first text is needed."""

    def __init__(self) -> None:
        self.config: Path | None = None  # the settings file, if it is not the usual one
        self.is_chinese: bool | None = None

    def speaks_chinese(self) -> bool:
        if self.is_chinese is None:
            self.is_chinese = _chosen_language(self.config) == "zh"
        return self.is_chinese


_terminal: ContextVar[Terminal | None] = ContextVar("terminal", default=None)


@contextmanager
def at_terminal() -> Iterator[None]:
    """Translate within this block. Outside one, as in the daemon's threads, all stays English."""
    token = _terminal.set(Terminal())
    try:
        yield
    finally:
        _terminal.reset(token)


def terminal() -> Terminal:
    """Return the current command's terminal, whose settings file or language the caller may set."""
    return _terminal.get() or Terminal()


def keep_english() -> None:
    """Leave the rest of this command untranslated, because a program reads it."""
    terminal().is_chinese = False


def translated(english: str) -> str:
    """Return a text in the terminal's language, or as it is if the catalogue lacks it."""
    current = _terminal.get()
    if not (current and current.speaks_chinese()):
        return english
    return chinese(traditional=system_is_traditional()).get(" ".join(english.split()), english)


def tr(english: str, /, **values: object) -> str:
    """Return a message in the terminal's language, with its `{fields}` filled in. Give it a literal text."""
    return translated(english).format(**values)


def translated_reason(english: str) -> str:
    """Return a stored reason of the reader's in the terminal's language. Its values were filled in when it was read."""
    if (whole := translated(english)) != english:
        return whole
    for form in (key for key in chinese() if "{0}" in key) if terminal().is_chinese else ():
        if found := re.fullmatch(re.sub(r"\\\{\d\\\}", "(.+)", re.escape(form)), english):
            return translated(form).format(*found.groups())
    return english


@cache
def chinese(*, traditional: bool = False) -> dict[str, str]:
    """Return the whole Chinese catalogue."""
    import tomllib

    files = sorted(CATALOGUE.glob("*.toml"))
    texts = {key: text for file in files for key, text in tomllib.loads(file.read_text(encoding="utf-8")).items()}
    return (
        dict(zip(texts, to_traditional("\0".join(texts.values())).split("\0"), strict=True)) if traditional else texts
    )


def _chosen_language(config: Path | None) -> str:
    """Return the `language` setting, or else the system's. Loading all the settings would make `--help` slow."""
    from morrow.config_path import setting_at_a_glance

    language = (os.environ.get("MORROW_LANGUAGE") or setting_at_a_glance("language", config)).strip().lower()
    return language if language in ("en", "zh") else system_language()
