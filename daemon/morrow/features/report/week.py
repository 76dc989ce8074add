"""What the last seven days decided and finished."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from morrow.features.consolidation.findings import PromotionFilter
from morrow.features.context import Context
from morrow.features.decisions import NOT_THE_OWNERS, decided_between
from morrow.model import Item, Mark, Note, NoteKind, Status
from morrow.notes.dates import Form, Toward, find_dates
from morrow.notes.edits.house_style import Section, own_sections
from morrow.notes.edits.page import Page
from morrow.notes.edits.sections import inert
from morrow.notes.headings import Meaning, bare, read_title
from morrow.notes.markdown.block_index import is_readable
from morrow.notes.markdown.markup import AUDIT_MARK
from morrow.notes.markdown.outline import Block, Shape
from morrow.notes.records.decision_history import Entry
from morrow.notes.text.folding import fold
from morrow.store.snapshot import Snapshot, by_age
from morrow.wording import Wording, shorten


def first_day(today: date) -> date:
    """Return the first of the seven days that end today."""
    return today - timedelta(6)


def decided(ctx: Context, snapshot: Snapshot) -> list[Entry]:
    """Return the week's decisions, each once however many notes tell of it."""
    return decided_between(ctx, _news(snapshot), first_day(snapshot.today), snapshot.today)


def finished(ctx: Context, snapshot: Snapshot) -> list[str]:
    """Return the items that were closed, and then the work that was logged as done without ever being an item."""
    done = [item for item in snapshot.items if item.status is Status.DONE and not item.routine]
    done = [item for item in done if first_day(snapshot.today) <= _closed(ctx, item, snapshot.today)]
    mentioned = {(mention.path, mention.line) for item in snapshot.items for mention in item.mentions}
    worth = PromotionFilter(ctx.vocabulary)
    logged = {
        worth.gists(block.plain).key: bare(block.plain)
        for note in _news(snapshot)
        if note.kind is NoteKind.DAILY
        for block in _logged_as_done(Page(ctx.workspace.text(note.path)), worth)
        if (note.path, block.line) not in mentioned
    }
    # A line that is ticked in an old note keeps that note's day, but morrow's record of the edit has the right one.
    texts = tuple(inert(shorten(item.text, 160)) for item in done)
    logged |= {worth.gists(text).key: text for text in _ticked_by_morrow(ctx, snapshot) if not text.endswith(texts)}
    known = {worth.gists(text).key for item in done for text in (item.text, item.title)}
    return [*(item.title for item in done), *(text for key, text in logged.items() if key not in known)]


def _ticked_by_morrow(ctx: Context, snapshot: Snapshot) -> Iterator[str]:
    """Yield the words of each item that the week's daily notes record as finished through morrow."""
    labels = "|".join(Wording(language)("editing.done", text="") for language in ("en", "zh"))
    for note in _news(snapshot):
        if note.kind is NoteKind.DAILY:
            yield from re.findall(f"(?:{labels})(.+) {re.escape(AUDIT_MARK)}", ctx.workspace.text(note.path))


def _logged_as_done(page: Page, worth: PromotionFilter) -> Iterator[Block]:
    """Yield the finished entries of the day's progress. A ✅ elsewhere is mostly one step, or a check that passed."""
    if (heading := own_sections(page, worth.vocabulary).get(Section.PROGRESS)) is None:
        return
    is_all_done = read_title(fold(heading.plain), worth.vocabulary).meaning is Meaning.DONE
    for block in heading.children:
        is_entry = block.shape in (Shape.ENTRY, Shape.HEADING) and block.box is None and is_readable(block)
        says_so = "✅" in block.raw or (worth.says(block.plain, "ended") and not worth.says(block.plain, "not_yet"))
        if is_entry and (is_all_done or says_so) and worth.is_statement(block.plain):
            yield block


def _news(snapshot: Snapshot) -> list[Note]:
    today = snapshot.today
    own = (note for note in snapshot.notes.values() if note.kind not in NOT_THE_OWNERS)
    return sorted((note for note in own if (note.day or note.changed or today) >= first_day(today)), key=by_age)


def _closed(ctx: Context, item: Item, today: date) -> date:
    """Return the day on which an item was finished, going by its notes, or else by when morrow saw it happen.

    A list that was ticked before morrow first looked has only the dates in its lines, and that after a ✅ comes first.
    """
    done = [mention for mention in item.mentions if mention.mark is Mark.DONE]
    if told := [mention.written for mention in done if mention.dated]:
        return max(told)
    line = fold(done[-1].raw[:1000]) if done else ""
    days = {
        when.start: day
        for when in find_dates(line, ctx.vocabulary)
        if when.form not in (Form.RELATIVE, Form.RECURRING) and (day := when.resolve(done[-1].written, Toward.PAST))
    }
    stamped = [day for start, day in days.items() if line[:start].rstrip().endswith("✅")]
    return max(stamped, default=item.closed_on or max((day for day in days.values() if day <= today), default=date.min))
