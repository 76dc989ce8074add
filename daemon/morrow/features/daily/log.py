"""Writes one entry into today's note."""

from morrow.errors import MorrowError
from morrow.features.changes import Draft, Outcome, apply_plan
from morrow.features.context import Context
from morrow.features.warnings import may_finish, of_secret
from morrow.notes.daily.entries import Entry, merge, not_yet_in
from morrow.notes.daily.sorting import sort_line
from morrow.notes.edits.change import Change
from morrow.notes.edits.house_style import Section
from morrow.notes.edits.sections import inert
from morrow.translation import tr
from morrow.wording import shorten

LONGEST_ENTRY = 4000


def log(ctx: Context, text: str, section: Section | None = None) -> Outcome:
    if not inert(text).strip("-*+ ") or len(text) > LONGEST_ENTRY:
        raise MorrowError(
            tr("An entry needs some words, and may have {most:,} characters at most.", most=LONGEST_ENTRY)
        )

    def plan(draft: Draft) -> Change:
        entry = Entry(section or sort_line(text, draft.today, ctx.vocabulary), text)
        path, words = draft.style.daily_path(draft.today), shorten(text, 120)
        if not not_yet_in(draft[path], [entry]):
            return Change(draft.say("daily.already_logged", path=path, text=words))
        draft[path] = merge(draft[path], draft.today, [entry], draft.style)
        return draft.change(
            draft.say("daily.logged", heading=draft.style.heading(entry.section).lstrip("# "), text=words)
        )

    outcome = apply_plan(ctx, plan)
    remarks = [each for edit in outcome.change.edits for each in may_finish(outcome.snapshot, edit.path, [inert(text)])]
    return outcome.remarking(*remarks).warning_of(of_secret(text))
