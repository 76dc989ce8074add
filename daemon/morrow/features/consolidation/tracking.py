"""Waits and deadlines into Tracking, finished items out of it, and stale ones to keep or drop."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from functools import partial
from itertools import islice

from morrow.errors import MorrowError
from morrow.features.consolidation.archive import put_away
from morrow.features.consolidation.desk import Desk
from morrow.features.consolidation.homes import Homes
from morrow.features.consolidation.proposal import Topic
from morrow.features.consolidation.step import Step, key_of
from morrow.features.editing.draft import Draft
from morrow.features.editing.plans import plan_close
from morrow.model import Item, Kind, Mark, NoteKind, Status
from morrow.notes.consolidation.finding import Source
from morrow.notes.consolidation.moving import extents
from morrow.notes.edits.tracking import NewItem, track
from morrow.notes.folding import fold
from morrow.notes.grammar.headings import Meaning, read_title
from morrow.notes.threads.status import last_day
from morrow.wording import shorten

MOST_STALE = 5  # in one week; the rest stay hidden, as they are
_MOST_ECHOES = 100
_REMEMBERED = timedelta(60)  # nobody can say what became of an older one
_TOLD_LATELY = timedelta(10)  # for a wait that a day's story mentions in passing
_LISTS = (Meaning.TODO, Meaning.WAITING, Meaning.WATCH, Meaning.TRACKING)


def tracking_steps(desk: Desk, homes: Homes) -> Iterator[Step]:
    items, home = [item for item in desk.draft.snapshot.items if not item.routine], homes.of(Topic.TRACKING)
    has_room = not (homes.is_full and home == homes.memory)
    wanted = [item for item in items if has_room and _is_worth_tracking(desk, item)]
    told = [item for item in wanted if not _is_listed(desk, item)][:_MOST_ECHOES]
    echoes = {item.id: [other.id for other in told if _echoes(desk, other, item)] for item in wanted}
    ids = echoes.keys() - {echo for others in echoes.values() for echo in others}
    for item in items:
        if item.id in ids:
            key = key_of(str(Topic.TRACKING), item.id)
            item = replace(item, text=desk.answered.wordings.get(key, item.text))
            write = partial(keep_track, home, item)
            also = tuple(key_of(str(Topic.TRACKING), echo) for echo in echoes[item.id])
            yield Step(Topic.TRACKING, key, home, item.text, _sources(item), write, True, also)
        elif item.status.is_closed and item.home.path == homes.memory and _is_listed(desk, item):
            write = partial(_take_out, desk, homes, item)
            key = key_of(str(Topic.FINISHED), item.id, item.home.raw)
            yield Step(Topic.FINISHED, key, homes.memory, shorten(item.text, 160), _sources(item), write)
    if not desk.answered.lately(Topic.STALE, desk.draft.today):
        stale = (_stale_step(item) for item in sorted(items, key=last_day, reverse=True) if _went_stale(desk, item))
        yield from islice((step for step in stale if step.key not in desk.answered), MOST_STALE)


def _sources(item: Item) -> tuple[Source, ...]:
    mentions = (item.home, *item.mentions[-1:])
    return tuple(dict.fromkeys(Source(it.path, it.line, shorten(it.raw, 200)) for it in mentions))


def _stands_alone(desk: Desk, item: Item) -> bool:
    """Whether it is a person's commitment, in words that make sense away from their note."""
    note, worth = desk.draft.snapshot.notes.get(item.home.path), desk.worth
    if (
        note is None
        or note.day is None
        or not (worth.is_statement(item.text) or (item.who and worth.is_prose(item.text)))
    ):
        return False
    block = next((it for it in desk.draft[note.path].outline.blocks if it.line == item.home.line), None)
    return block is not None and worth.is_own_words(block)


def _is_listed(desk: Desk, item: Item) -> bool:
    return any(read_title(fold(title), desk.worth.vocabulary).meaning in _LISTS for title in item.home.section)


def _echoes(desk: Desk, told: Item, listed: Item) -> bool:
    """A day's story and its list of follow-ups often tell of one thing in different words."""
    if told.home.path != listed.home.path or told.kind is not listed.kind:
        return False
    gists = desk.worth.gists
    says_less = gists(told.text).bag < gists(listed.text).bag
    return says_less or (bool(told.who) and told.who == listed.who and _is_listed(desk, listed))


def _is_worth_tracking(desk: Desk, item: Item) -> bool:
    if not (item.ages and item.status.is_live and item.last_mentioned >= desk.since):
        return False
    today, home = desk.draft.today, item.home
    is_stated = "box" in home.spans or _is_listed(desk, item)
    is_ahead = item.due is not None and not item.soft and item.due >= today
    if item.kind is Kind.WAITING:
        # An agent waits on its owner many times a day, and seldom notes the answer.
        is_recent = item.last_mentioned >= today - _TOLD_LATELY
        is_awaited = (is_stated and is_recent) if item.on_owner else (is_stated or is_recent)
        is_lasting = is_ahead or (bool(item.who) and is_awaited)
    else:
        # The date in a subject's heading is that of a plan, and yesterday's "tomorrow" was no deadline.
        is_own_date = "due" in home.spans and home.spans["due"].line >= home.line
        was_set = item.due is not None and (item.due - home.written).days > 1 and not item.soft
        is_lasting = (is_own_date or len(home.section) <= 2) and (is_ahead or (is_stated and is_own_date and was_set))
    return is_lasting and _stands_alone(desk, item) and not desk.known.says(item.text)


def keep_track(path: str, item: Item, draft: Draft) -> None:
    due = None if item.soft or item.status is Status.STALE else item.due
    who = item.who if item.kind is Kind.WAITING else None
    new = NewItem(item.kind, item.text, who, due, item.due_time if due else None, item.since)
    found = track(draft[path], new, draft.readback(path), draft.say)
    if found is None:
        raise MorrowError(f"{shorten(item.text, 60)!r} does not read as an item in {path}. Put it in other words.")
    draft[path] = found[0]


def _take_out(desk: Desk, homes: Homes, item: Item, draft: Draft) -> None:
    page = draft[homes.memory]
    line = draft.line_now(homes.memory, item.home.line)
    block = next((it for it in page.outline.blocks if it.line == line and it.raw == item.home.raw), None)
    others = {it.home.raw for it in draft.snapshot.items if not it.status.is_closed and it.home.path == homes.memory}
    # A step of a larger task shows how far that has come.
    if block and block.parent is block.section and not any(it.raw in others for it in block.descendants()):
        lines = set(range(block.line, extents(page)[block].stop))
        header = [page.line(block.list_line + row) for row in (0, 1)] if block.cells else []
        title = f"## {draft.say(f'notes.{item.status}')}"
        put_away(desk, homes, draft, lines, [title, *header, *map(page.line, sorted(lines))])


def _went_stale(desk: Desk, item: Item) -> bool:
    """A handoff's steps are overtaken by the next handoff, and a study's are advice. Neither was forgotten."""
    if item.status is not Status.STALE or last_day(item) < desk.since - _REMEMBERED:
        return False
    note = desk.draft.snapshot.notes.get(item.home.path)
    return note is not None and note.kind is NoteKind.DAILY and _stands_alone(desk, item)


def _stale_step(item: Item) -> Step:
    key, text = key_of(str(Topic.STALE), item.id), shorten(item.text, 160)
    drop = partial(plan_close, item=item, mark=Mark.DROPPED)
    return Step(Topic.STALE, key, item.home.path, text, _sources(item), drop, also=(Topic.STALE,), item=item)
