"""Lets the owner's model reword a draft. If anything is amiss, the plain draft stands and the owner is told."""

from datetime import date

from morrow.features.changes import Draft
from morrow.masking import mask
from morrow.model import Role
from morrow.notes.daily.entries import Entry, merge, rough_lines
from morrow.notes.daily.replies import awaited_reply
from morrow.notes.daily.rewording import AnswerError, prompt_for, reworded
from morrow.notes.edits.page import Page
from morrow.system.assistant import ask
from morrow.system.programs import ProgramError


def with_assistant(draft: Draft, day: date, typed: list[Entry], rough: str) -> tuple[list[Entry], str | None]:
    """The entries, and why they are the plain ones. A line with a secret is never sent, and stays as typed."""
    ctx = draft.ctx
    shown = set(rough_lines(mask(rough)))  # all together, since a key may run over several lines
    sent = [entry for entry in typed if entry.text in shown and mask(entry.text) == entry.text]
    if not (ctx.settings.assistant.command and sent):
        return typed, None
    try:
        answer = ask(ctx.settings.assistant, prompt_for(sent, draft.say))
        better = dict(zip(sent, reworded(sent, answer, draft.say, ctx.vocabulary), strict=True))
        entries = [better.get(entry, entry) for entry in typed]
        if _commitments(draft, day, entries) != _commitments(draft, day, typed):
            raise AnswerError("it changed what is owed, or when")
    except (ProgramError, AnswerError) as error:
        return typed, f"The assistant's wording is not used: {error}. This is the plain draft."
    return entries, None


def _commitments(draft: Draft, day: date, entries: list[Entry]) -> list[object]:
    mentions = draft.readback(draft.style.daily_path(day)).mentions(merge(Page(""), day, entries, draft.style))
    replies = (awaited_reply(entry.text, day, draft.ctx.vocabulary, draft.ctx.settings.date_order) for entry in entries)
    return [
        *((mention.kind, mention.mark, mention.due) for mention in mentions if mention.role is Role.COMMITMENT),
        *(reply.due for reply in replies if reply),
    ]
