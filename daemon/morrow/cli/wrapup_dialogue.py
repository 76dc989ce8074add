"""Asks the questions of a wrap-up at a terminal, in the workspace's language."""

import sys
from dataclasses import replace

import click

from morrow.cli.output import echo, warn
from morrow.features.daily.wrapup import Answer, DayDraft
from morrow.notes.markdown.markup import AUDIT_MARK
from morrow.wording import Wording, shorten

_ANSWERS: dict[str, Answer] = {"d": "done", "c": "carry", "l": "drop"}


def ask_for_lines(say: Wording) -> str:
    echo(say("daily.ask_lines"))
    lines = []
    while (line := sys.stdin.readline()).strip():
        lines.append(line)
    return "".join(lines)


def show_draft(draft: DayDraft) -> None:
    say, text = draft.style.say, draft.text.replace(f" {AUDIT_MARK}", "")
    echo(f"{say('daily.to_add', path=draft.path)}\n\n{text}" if draft.entries else say("daily.nothing_to_add"))
    for reply in draft.replies:
        echo(say("daily.to_track", text=f"[{reply.who}] {reply.text}" if reply.who else reply.text, when=reply.due))
    warn(draft.warning)


def review(draft: DayDraft) -> tuple[DayDraft, dict[str, Answer]] | None:
    """Return the draft as accepted and what became of the follow-ups, or None if the owner cancels."""
    say, answers = draft.style.say, {}
    for item in draft.follow_ups:
        if (choice := choose(say("daily.ask_follow_up", text=shorten(item.text, 200)), "dcls", "s")) in _ANSWERS:
            answers[item.id] = _ANSWERS[choice]
    while True:
        show_draft(draft)
        # No letter of the questions before means anything here: one key too many must not cost the typed lines.
        choice = choose(say("daily.ask_accept"), "ayeqn", "a")
        if choice in "ay":
            return replace(draft, warning=None), answers
        if choice in "qn":
            echo(say("daily.not_saved"))
            return None
        edited = click.edit(draft.text, extension=".md")
        draft = draft if edited is None else draft.edited(edited)


def choose(question: str, letters: str, default: str) -> str:
    """Ask until the answer is one of the letters. A whole word is as good as its first."""
    while True:
        letter = str(click.prompt(question, default=default)).strip().lower()[:1]
        if letter and letter in letters:
            return letter
