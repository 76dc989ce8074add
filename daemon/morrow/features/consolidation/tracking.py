"""Waits and deadlines into Tracking."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import timedelta
from functools import partial

from morrow.errors import MorrowError
from morrow.features.changes import Draft
from morrow.features.consolidation.destinations import Homes
from morrow.features.consolidation.inputs import PlanInputs
from morrow.features.consolidation.proposal import Topic
from morrow.features.consolidation.step import Step, key_of, sources_of
from morrow.model import Item, Kind, Status
from morrow.notes.consolidation.absolute_dates import pinned, whole_words
from morrow.notes.consolidation.headings import is_listed
from morrow.notes.edits.tracking import NewItem, track
from morrow.notes.text.similarity import likeness
from morrow.notes.threads.thread import subject
from morrow.wording import shorten

_MOST_ECHOES = 100
_TOLD_LATELY = timedelta(10)  # for a wait that a day's story mentions in passing


def tracking_steps(desk: PlanInputs, homes: Homes, reviewed: Collection[str]) -> Iterator[Step]:
    """`reviewed` are the ids of the items that go into memory as an agreement's review."""
    items, home = [item for item in desk.draft.snapshot.items if not item.routine], homes.of(Topic.TRACKING)
    has_room = not (homes.is_full and home == homes.memory)
    wanted = [item for item in items if has_room and item.id not in reviewed and _is_worth_tracking(desk, item)]
    told = [item for item in wanted if not _is_listed(desk, item)][:_MOST_ECHOES]
    echoes = {item.id: [other.id for other in told if _echoes(desk, other, item)] for item in wanted}
    ids = echoes.keys() - {echo for others in echoes.values() for echo in others}
    for item in items:
        if item.id in ids:
            key = key_of(str(Topic.TRACKING), item.id)
            wording = desk.answered.wordings.get(key)
            item = replace(item, text=wording) if wording else in_lasting_words(desk, item)
            if not wording and not _reads_as(desk, item.text, item):
                continue  # it would be on the agenda twice
            write = partial(keep_track, home, item)
            also = tuple(key_of(str(Topic.TRACKING), echo) for echo in echoes[item.id])
            yield Step(Topic.TRACKING, key, home, item.text, sources_of(item), write, True, also)


def in_lasting_words(desk: PlanInputs, item: Item) -> Item:
    """The copy has to read as the same item. In a short line `Mar 13` is too much of a change, and an ISO date none."""
    home = item.home
    pin = partial(pinned, whole_words(home), home.written, desk.worth.vocabulary, desk.scribe.date_order, home)
    texts = [pin(), pin(iso=True)]
    return replace(item, text=next((it for it in texts if _reads_as(desk, it, item)), texts[0]))


def _reads_as(desk: PlanInputs, text: str, item: Item) -> bool:
    is_verbatim = text in item.home.raw
    return is_verbatim or likeness(desk.worth.gists(text), desk.worth.gists(subject(item.home))) > 0


def stands_alone(desk: PlanInputs, item: Item) -> bool:
    """Whether it is a person's commitment, in words that make sense away from their note."""
    note, worth, text = desk.draft.snapshot.notes.get(item.home.path), desk.worth, item.text
    is_enough = worth.is_statement(text, least_weight=1.5) or (item.who and worth.is_prose(text))
    if note is None or note.day is None or not is_enough or (not item.who and worth.opens_with(text, "pointing")):
        return False
    block = desk.block_of(item.home)
    return block is not None and worth.is_own_words(block)


def has_own_date(item: Item) -> bool:
    """The date in a subject's heading is that of a plan."""
    return "due" in item.home.spans and item.home.spans["due"].line >= item.home.line


def is_in_a_subject(desk: PlanInputs, item: Item) -> bool:
    """Whether more than its list's heading and the note's title stand above it."""
    block, titles = desk.block_of(item.home), 0
    while block and (block := block.section):
        titles += not (block.level == 1 and block.section is None)
    return titles > 1


def _is_listed(desk: PlanInputs, item: Item) -> bool:
    return is_listed(item.home, desk.worth.vocabulary)


def _echoes(desk: PlanInputs, told: Item, listed: Item) -> bool:
    """A day's story and its list of follow-ups often tell of one thing in different words."""
    if told.home.path != listed.home.path or told.kind is not listed.kind:
        return False
    gists = desk.worth.gists
    says_less = gists(told.text).bag < gists(listed.text).bag
    return says_less or (bool(told.who) and told.who == listed.who and _is_listed(desk, listed))


def _is_worth_tracking(desk: PlanInputs, item: Item) -> bool:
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
        # Yesterday's "tomorrow" was no deadline.
        was_set = item.due is not None and (item.due - home.written).days > 1 and not item.soft
        if has_own_date(item):
            is_lasting = is_ahead or (is_stated and was_set)
        else:
            is_lasting = is_ahead and not is_in_a_subject(desk, item)
    return is_lasting and stands_alone(desk, item) and not desk.known.says(item.text)


def keep_track(path: str, item: Item, draft: Draft) -> None:
    due = None if item.soft or item.status is Status.STALE else item.due
    who = item.who if item.kind is Kind.WAITING else None
    new = NewItem(item.kind, item.text, who, due, item.due_time if due else None, item.since)
    found = track(draft[path], new, draft.readback(path), draft.say)
    if item.home.due_words and item.home.due_words in item.text:
        # A text that has its date needs no field, and with one it would read as another item.
        alone = track(draft[path], replace(new, due=None, due_time=None), draft.readback(path), draft.say)
        found = alone if alone and alone[1].due == due else found
    if found is None:
        raise MorrowError(f"{shorten(item.text, 60)!r} does not read as an item in {path}. Put it in other words.")
    draft[path] = found[0]
