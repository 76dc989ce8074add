"""Lets the owner's model reword a draft. If anything is amiss, the plain draft stands and the owner is told."""

from dataclasses import replace
from datetime import date

from morrow.features.changes import Draft
from morrow.features.search import Scope, search
from morrow.masking import mask
from morrow.model import NoteKind, Role
from morrow.notes.daily.entries import Entry, awaited_reply, merge, rough_lines
from morrow.notes.daily.rewording import AnswerError, prompt_for, reworded
from morrow.notes.edits.page import Page
from morrow.notes.text.similarity import Gists
from morrow.system.assistant import ask, has_model
from morrow.system.programs import ProgramError
from morrow.translation import tr
from morrow.wording import shorten

_MOST_SEARCHED = 12  # rough lines
_MOST_RECALLED = 8  # lines of memory
_RECALLED_PER_LINE = 2
_LONGEST_RECALLED = 240
_MEMORY = (NoteKind.MEMORY, NoteKind.PROJECT, NoteKind.TASKS, NoteKind.LESSONS, NoteKind.DAILY, NoteKind.TOPIC)


def with_assistant(draft: Draft, day: date, typed: list[Entry], rough: str) -> tuple[list[Entry], str | None]:
    """Return the entries, and a warning if they are the plain ones. A line with a secret is never sent."""
    ctx = draft.ctx
    shown = set(rough_lines(mask(rough)))  # all together, since a key may run over several lines
    sent = [entry for entry in typed if entry.text in shown and mask(entry.text) == entry.text]
    if not (has_model(ctx.settings.assistant) and sent):
        return typed, None
    memory = _recalled(draft, day, sent)
    try:
        answer = ask(ctx.settings.assistant, prompt_for(sent, memory, draft.say))
        better = dict(zip(sent, reworded(sent, memory, answer, draft.say, ctx.vocabulary), strict=True))
        entries = [_without_new_items(draft, day, better[entry]) if entry in better else entry for entry in typed]
        if _commitments(draft, day, entries) != _commitments(draft, day, typed):
            raise AnswerError(tr("it changed what is owed, or when"))
    except (ProgramError, AnswerError) as error:
        return typed, tr("The assistant's wording is not used: {error}. This is the plain draft.", error=error)
    return entries, None


def _recalled(draft: Draft, day: date, entries: list[Entry]) -> list[str]:
    """Return the few lines of memory that bear on the entries, masked. Each entry's best line comes first."""
    gists, today = Gists(draft.ctx.vocabulary), draft.style.daily_path(day)
    scope = Scope(limit=5, first=date.min, last=day, only_dated=False, kinds=_MEMORY)
    found: list[tuple[int, str]] = []
    for entry in entries[:_MOST_SEARCHED]:
        hits = (hit for hit in search(draft.ctx, entry.text[:_LONGEST_RECALLED], scope).hits if hit.path != today)
        lines = [line for hit in hits for line in rough_lines(hit.text) if not line.startswith("#")]
        # A search always finds something. A line bears on the entry if they share two words, or its only one.
        terms = gists(entry.text).terms
        bearing = [line for line in lines if terms and len(terms & gists(line).terms) >= min(2, len(terms))]
        found += enumerate(bearing[:_RECALLED_PER_LINE])
    best_first = dict.fromkeys(line for _, line in sorted(found, key=lambda pair: pair[0]))
    return [shorten(line, _LONGEST_RECALLED) for line in best_first][:_MOST_RECALLED]


def _without_new_items(draft: Draft, day: date, entry: Entry) -> Entry:
    """Leave out a background or impact that would be read as a task or a deadline, as a recalled one may be."""
    plain = _commitments(draft, day, [replace(entry, details=())])
    kept = [each for each in entry.details if _commitments(draft, day, [replace(entry, details=(each,))]) == plain]
    return replace(entry, details=tuple(kept))


def _commitments(draft: Draft, day: date, entries: list[Entry]) -> list[object]:
    mentions = draft.readback(draft.style.daily_path(day)).mentions(merge(Page(""), day, entries, draft.style))
    replies = (awaited_reply(entry.text, day, draft.ctx.vocabulary) for entry in entries)
    return [
        *((mention.kind, mention.mark, mention.due) for mention in mentions if mention.role is Role.COMMITMENT),
        *(reply.due for reply in replies if reply),
    ]
