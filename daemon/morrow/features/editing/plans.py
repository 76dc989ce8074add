"""Plans finishing, moving, chasing and tracking an item. Each plan edits a draft and returns its summary."""

from dataclasses import replace
from datetime import date, time

from morrow.errors import MorrowError
from morrow.features.agenda import source, unnamed_party
from morrow.features.changes import Draft
from morrow.features.refresh.verdicts import due_mark_id, is_only_in_reviews
from morrow.features.warnings import is_taken_as_closed
from morrow.model import Item, Kind, Mark, Mention
from morrow.notes.edits.change import ItemMark
from morrow.notes.edits.dialect import wording_of
from morrow.notes.edits.house_style import Section
from morrow.notes.edits.item_lines import closings, datings
from morrow.notes.edits.page import Page
from morrow.notes.edits.recurrence import moved_on, next_occurrence
from morrow.notes.edits.sections import inert
from morrow.notes.edits.tracking import NewItem, track
from morrow.notes.markdown.markup import AUDIT_MARK
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Alike, Gists, similarity
from morrow.notes.threads.thread import subject
from morrow.store.writer import NoteChangedError
from morrow.translation import tr
from morrow.wording import shorten

When = tuple[date, time | None]


def plan_close(draft: Draft, item: Item, mark: Mark) -> str:
    section = Section.PROGRESS if mark is Mark.DONE else Section.CHANGED
    if is_only_in_reviews(item):
        draft.marks.append(ItemMark(item.id, "done" if mark is Mark.DONE else "dropped", draft.today))
        return _audit(draft, section, mark, item)
    ctx, mention = draft.ctx, _where_it_stands(draft, item.home)
    page, gists = draft[mention.path], Gists(ctx.vocabulary)

    if mark is Mark.DONE and (moved := moved_on(page, mention, draft.today)):
        draft[mention.path] = moved
        return _audit(draft, section, mark, item)

    def is_closed(after: Mention) -> bool:
        return after.mark is mark and similarity(gists(subject(mention)), gists(subject(after)), Alike.EDITED) >= 0.8

    attempts = closings(page, mention, mark, draft.today, wording_of(mention.raw, draft.say), ctx.vocabulary)
    found = draft.readback(mention.path).first(page, attempts, is_closed, but=mention.line)
    if found is None:
        raise _beyond_reach(item)
    draft[mention.path] = _with_next(draft, found[0], mention) if mark is Mark.DONE and mention.recurrence else found[0]
    return _audit(draft, section, mark, item)


def _with_next(draft: Draft, page: Page, mention: Mention) -> Page:
    """Return the page with the next occurrence above the line, unless its list has that already."""
    line = next_occurrence(mention, draft.today, draft.ctx.settings.date_order)
    siblings = (other for other in draft.readback(mention.path).mentions(page) if other.list_line == mention.list_line)
    is_there = line != mention.raw and any(other.raw == line for other in siblings)
    return page if is_there else page.insert(mention.line - 1, [line])


def plan_postpone(draft: Draft, item: Item, when: When) -> str:
    if (item.due, item.due_time, item.soft) == (when[0], when[1] or item.due_time, False):
        raise MorrowError(
            tr("{id} is already due on {due}, so nothing was changed. Give another date.", id=item.id, due=item.due)
        )
    verb = "postponed" if item.due and when[0] > item.due else "dated"
    return _audit(draft, Section.CHANGED, verb, _redate(draft, item, when), when)


def plan_chase(draft: Draft, item: Item, when: When | None) -> str:
    if item.kind is not Kind.WAITING:
        raise MorrowError(
            tr("{id} is not a reply that is awaited, so there is no one to chase. Use `postpone`.", id=item.id)
        )
    if when and when != (item.home.due, item.home.due_time):
        item = _redate(draft, item, when)
    draft.marks.append(ItemMark(item.id, "chase", draft.today))
    return _audit(draft, Section.PROGRESS, "chased_until" if when else "chased", item, when)


def plan_snooze(draft: Draft, item: Item, until: date) -> str:
    draft.marks.append(ItemMark(item.id, "snooze", until))
    return draft.say("editing.snoozed", text=_named(draft, item), when=until)


def plan_reopen(draft: Draft, item: Item) -> str:
    if not item.status.is_closed:
        raise MorrowError(tr("{id} is not closed, so nothing was changed.", id=item.id))
    if not is_taken_as_closed(item):
        raise MorrowError(
            tr(
                "{item} itself is marked {status}. Remove its mark, or try `morrow undo`.",
                item=source(item),
                status=item.status,
            )
        )
    draft.marks.append(ItemMark(item.id, "reopen", draft.today))
    return draft.say("editing.reopened", text=_named(draft, item))


def already_tracked(draft: Draft, new: NewItem) -> Mention | None:
    """Return the line that tracks the same item already, since agents retry. Another date makes another item."""
    gists = Gists(draft.ctx.vocabulary)
    for item in draft.snapshot.items:
        is_there = item.home.path == draft.memory_path and not item.ages and not item.status.is_closed
        is_alike = item.kind is new.kind and fold(item.who or "") == fold(new.who or "")
        is_same_time = new.due is None or (item.due, item.due_time) == (new.due, new.due_time)
        if is_there and is_alike and is_same_time and gists(item.text).key == gists(new.text).key:
            return item.home
    return None


def plan_track(draft: Draft, item: NewItem) -> Mention:
    path = draft.memory_path
    found = track(draft[path], item, draft.readback(path), draft.say) if any(map(str.isalnum, item.text)) else None
    if found is None:
        text = shorten(item.text, 60)
        raise MorrowError(
            tr("{text!r} does not read as an item in {path}. Put it in other words.", text=text, path=path)
        )
    draft[path] = found[0]
    return found[1]


def _redate(draft: Draft, item: Item, when: When) -> Item:
    """Give the item a new date, and return it in its new words, since its text may hold the date."""
    day, at = when
    if is_only_in_reviews(item):
        draft.marks.append(ItemMark(due_mark_id(item, at), "due", day))
        return item
    is_outvoted = item.dated_by and item.home.due == day and item.due != day
    mention = _where_it_stands(draft, item.dated_by if is_outvoted and item.dated_by else item.home)
    page = draft[mention.path]

    def is_dated(after: Mention) -> bool:
        return (after.due, after.due_time, after.mark, after.soft) == (day, at or mention.due_time, Mark.OPEN, False)

    attempts = datings(page, mention, day, at, wording_of(mention.raw, draft.say), draft.ctx.settings.date_order)
    found = draft.readback(mention.path).first(page, attempts, is_dated, but=mention.line)
    if found is None:
        raise _beyond_reach(item)
    draft[mention.path] = found[0]
    return replace(item, text=found[1].text) if mention.text == item.text else item


def _where_it_stands(draft: Draft, mention: Mention) -> Mention:
    """Return the mention with its present line, which earlier steps of the same plan may have moved."""
    line = draft.line_now(mention.path, mention.line)
    if line is None or draft[mention.path].line(line) != mention.raw:
        raise NoteChangedError(mention.path, mention.raw)
    spans = {name: span._replace(line=span.line + line - mention.line) for name, span in mention.spans.items()}
    return replace(mention, line=line, spans=spans)


def _audit(draft: Draft, section: Section, verb: str, item: Item, when: When | None = None) -> str:
    """Leave a line in today's note, and return its words."""
    moment = when and (f"{when[0]} {when[1]:%H:%M}" if when[1] else when[0])
    summary = draft.say(f"editing.{verb}", text=_named(draft, item), when=moment)
    path = draft.style.daily_path(draft.today)
    draft[path] = draft.style.add_entry(draft[path], draft.today, section, f"{inert(summary)} {AUDIT_MARK}")
    return summary


def _named(draft: Draft, item: Item) -> str:
    text = shorten(item.text, 160)
    return f"[{shorten(who, 40)}] {text}" if (who := unnamed_party(item, text)) else text


def _beyond_reach(item: Item) -> MorrowError:
    return MorrowError(
        tr("morrow sees no safe way to edit {item}, so nothing was changed. Edit it by hand.", item=source(item))
    )
