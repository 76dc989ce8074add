"""Wraps a day up: rough lines become a draft, and the draft that the owner accepts goes into the note."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Literal

from morrow.errors import MorrowError
from morrow.features.agenda import find_item, item_json
from morrow.features.changes import Draft, Outcome, apply_plan
from morrow.features.context import Context
from morrow.features.daily.assistant import with_assistant
from morrow.features.daily.day import observed, still_open, unfinished_follow_ups
from morrow.features.digest.lines import describe
from morrow.features.editing.plans import plan_chase, plan_close, plan_postpone, plan_track
from morrow.features.refresh import refresh
from morrow.features.refresh.snapshot import patience
from morrow.features.warnings import may_finish, of_secret
from morrow.model import Item, Kind, Mark, Role
from morrow.notes.daily.entries import Entry, awaited_reply, merge, not_yet_in, read_draft, rough_lines
from morrow.notes.daily.sorting import sort_line
from morrow.notes.dates import Toward, find_dates
from morrow.notes.edits.change import Change, DayMark
from morrow.notes.edits.house_style import HouseStyle, Section
from morrow.notes.edits.page import Page
from morrow.notes.edits.tracking import NewItem
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Alike, Gists, similarity
from morrow.translation import tr

MOST_LINES = 200
MOST_CHARS = 50_000
FURTHEST_DAYS = 3660

Answer = Literal["done", "carry", "drop"]


@dataclass(frozen=True)
class DayDraft:
    day: date
    path: str
    entries: list[Entry]
    follow_ups: list[Item]  # unfinished: each is to be asked about
    replies: list[NewItem]  # to be tracked
    style: HouseStyle
    warning: str | None = None

    @property
    def text(self) -> str:
        """The text that would be added, as a note of its own."""
        return merge(Page(""), self.day, self.entries, self.style).text

    def edited(self, text: str) -> "DayDraft":
        return replace(self, entries=read_draft(text, self.style), replies=[], warning=None)

    def as_json(self) -> dict[str, object]:
        return {
            "date": self.day,
            "path": self.path,
            "entries": self.entries,
            "follow_ups": [item_json(item) for item in self.follow_ups],
            "replies": [{"text": reply.text, "who": reply.who, "due": reply.due} for reply in self.replies],
            "warning": self.warning,
        }


def draft_day(
    ctx: Context,
    rough: str = "",
    when: str | None = None,
    *,
    sections: Mapping[str, Section] | None = None,
    assisted: bool = True,
) -> DayDraft:
    """Draft the day, and change no note. `when` names a missed day, and `sections` overrule some lines' wording."""
    lines = rough_lines(rough[: MOST_CHARS + 1])
    if len(lines) > MOST_LINES or len(rough) > MOST_CHARS:
        raise MorrowError(
            tr(
                "A wrap-up takes {lines} lines and {chars:,} characters at most. Give fewer.",
                lines=MOST_LINES,
                chars=MOST_CHARS,
            )
        )
    draft = Draft(ctx, refresh(ctx, everything=True))
    day = _past_day(ctx, when, draft.today) if when else draft.today
    path = draft.style.daily_path(day)
    chosen = {line: section for text, section in (sections or {}).items() for line in rough_lines(text)}
    if unknown := chosen.keys() - set(lines):
        raise MorrowError(
            tr("{line!r} has a section but is not one of the lines. Give it word for word.", line=min(unknown))
        )
    typed = not_yet_in(draft[path], (Entry(chosen.get(line) or _section(ctx, line, day), line) for line in lines))
    replies = [reply for entry in typed if (reply := _reply(ctx, entry, day))]
    typed, warning = with_assistant(draft, day, typed, rough) if assisted else (typed, None)
    entries = [*typed, *observed(draft.snapshot, day, draft[path])]
    return DayDraft(day, path, entries, unfinished_follow_ups(draft.snapshot, day), replies, draft.style, warning)


def save_day(ctx: Context, accepted: DayDraft, answers: Mapping[str, Answer] | None = None) -> Outcome:
    """Write the draft into the note. `answers` say by id what became of follow-ups; the others stay as they are.

    The owner's lines come first: if an answer or a reply cannot be written, the entries are saved alone.
    """

    def plan(draft: Draft, *, alone: bool = False) -> Change:
        for query, answer in ({} if alone else answers or {}).items():
            _answer(draft, find_item(draft.snapshot, query), answer)
        entries = not_yet_in(draft[accepted.path], accepted.entries)
        draft[accepted.path] = merge(draft[accepted.path], accepted.day, entries, draft.style)
        for entry in entries:
            if not alone and (reply := _reply(ctx, entry, accepted.day)):
                _track_reply(draft, reply, entry, accepted.path)
        draft.marks.append(DayMark("wrapup", accepted.day))
        return draft.change(draft.say("daily.wrapped", day=accepted.day))

    try:
        outcome = apply_plan(ctx, plan)
    except MorrowError as error:
        outcome = apply_plan(ctx, partial(plan, alone=True))
        outcome = outcome.warning_of(
            tr("The entries are saved, but no item was changed or tracked: {error}", error=error)
        )
    outcome = outcome.remarking(*may_finish(outcome.snapshot, accepted.path, [each.line for each in accepted.entries]))
    concerns = [describe(item, outcome.snapshot) for item in still_open(outcome.snapshot)[:1]]
    outcome = outcome.remarking(*(outcome.snapshot.say("daily.worth_knowing", line=line) for line in concerns))
    return outcome.warning_of(accepted.warning, of_secret(*(entry.text for entry in accepted.entries)))


def _past_day(ctx: Context, when: str, today: date) -> date:
    found = find_dates(fold(when.strip()), ctx.vocabulary)
    day = found[0].resolve(today, Toward.PAST) if len(found) == 1 else None
    if day is None or not 0 <= (today - day).days <= FURTHEST_DAYS:
        raise MorrowError(tr("{when!r} is not a day of the last ten years. Try yesterday or 2026-05-16.", when=when))
    return day


def _section(ctx: Context, line: str, day: date) -> Section:
    """Choose the line's section. Under follow-ups, an awaited reply would read as the owner's own task."""
    is_reply = awaited_reply(line, day, ctx.vocabulary)
    return Section.PROGRESS if is_reply else sort_line(line, day, ctx.vocabulary)


def _reply(ctx: Context, entry: Entry, day: date) -> NewItem | None:
    return None if entry.observed else awaited_reply(entry.text, day, ctx.vocabulary)


def _answer(draft: Draft, item: Item, answer: Answer) -> None:
    if not item.status.is_live or (answer == "carry" and item.due and item.due > draft.today):
        return
    if answer == "carry":
        plan_postpone(draft, item, (patience(draft.ctx.settings).working_day(draft.today), None))
    else:
        plan_close(draft, item, Mark.DONE if answer == "done" else Mark.DROPPED)


def _track_reply(draft: Draft, reply: NewItem, entry: Entry, path: str) -> None:
    """Track the reply, or record a chase if it is awaited already."""
    gists, who = Gists(draft.ctx.vocabulary), fold(reply.who or "")
    waits = [
        item for item in draft.snapshot.live_items if item.kind is Kind.WAITING and who and who in fold(item.who or "")
    ]
    names_nothing = who in fold(reply.text)
    same = [
        item
        for item in waits
        if names_nothing
        or similarity(gists(item.text), gists(reply.text), Alike.WITHIN)
        or gists(reply.text).share_in(gists(item.text)) == 1
    ]
    if len(same) == 1 and reply.due:
        plan_chase(draft, same[0], (reply.due, reply.due_time))
        return
    # Where the reader takes the entry itself for a wait, the same words make the two one item.
    for mention in draft.readback(path).mentions(draft[path]):
        if mention.role is Role.COMMITMENT and mention.raw.endswith(entry.line):
            reply = replace(reply, text=mention.text, who=mention.who or reply.who)
    plan_track(draft, reply)
