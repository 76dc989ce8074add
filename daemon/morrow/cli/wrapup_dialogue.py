"""The questions of a wrap-up at a terminal."""

import sys
from dataclasses import replace

import click

from morrow.cli.output import echo, warn
from morrow.features.daily.wrapup import Answer, DayDraft
from morrow.notes.house_style import AUDIT_MARK

_ANSWERS: dict[str, Answer] = {"d": "done", "c": "carry", "l": "drop"}


def ask_for_lines() -> str:
    echo("What happened today? One thing a line, as rough as you like. An empty line ends it.")
    lines = []
    while (line := sys.stdin.readline()).strip():
        lines.append(line)
    return "".join(lines)


def show_draft(draft: DayDraft) -> None:
    echo(
        f"To add to {draft.path}:\n\n{draft.text.replace(f' {AUDIT_MARK}', '')}"
        if draft.entries
        else "Nothing new to add."
    )
    for reply in draft.replies:
        echo(f"To track: {f'[{reply.who}] ' if reply.who else ''}{reply.text}, expected {reply.due}")
    warn(draft.warning)


def review(draft: DayDraft) -> tuple[DayDraft, dict[str, Answer]] | None:
    """The draft as accepted, and what became of the follow-ups. None if the owner cancels."""
    answers = {}
    for item in draft.follow_ups:
        echo(f"Still open: {item.text}")
        if (choice := choose("  [d]one, [c]arry over, [l]et go, or [s]kip", "dcls", "s")) in _ANSWERS:
            answers[item.id] = _ANSWERS[choice]
    while True:
        show_draft(draft)
        choice = choose("[a]ccept, [e]dit or [c]ancel", "aec", "a")
        if choice == "a":
            return replace(draft, warning=None), answers
        if choice == "c":
            echo("Nothing was saved.")
            return None
        edited = click.edit(draft.text, extension=".md")
        draft = draft if edited is None else draft.edited(edited)


def choose(question: str, letters: str, default: str) -> str:
    """One of the letters. A whole word is as good as its first."""
    while True:
        letter = str(click.prompt(question, default=default)).strip().lower()[:1]
        if letter and letter in letters:
            return letter
