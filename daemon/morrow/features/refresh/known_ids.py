"""Gives a new thread the id by which the owner already knows its item, so that their answers still hold for it."""

from dataclasses import dataclass
from datetime import date, timedelta

from morrow.features.context import Context
from morrow.features.refresh.verdicts import found_by_reviews
from morrow.model import Item
from morrow.notes.text.folding import fold
from morrow.notes.text.similarity import Gists, similarity
from morrow.notes.threads.summary import summarise
from morrow.notes.threads.thread import Thread, subject
from morrow.store.facts import Fact
from morrow.store.history import History
from morrow.store.reviews import checksum

_SHELF_LIFE = timedelta(365)


@dataclass(frozen=True, slots=True)
class _Shelved:
    """Where an item stood when the settings or an undo took it away."""

    path: str
    checksum: int
    day: date


_SHELVED = Fact("shelved", dict[str, _Shelved])  # by id, of the items that have marks


def shelve(ctx: Context, ids: list[str], today: date) -> None:
    """Remember the lines of items that are about to be forgotten, and drop the marks of those that never came back."""
    history, before = History(ctx.state), _SHELVED.get(ctx.state) or {}
    back = {item.id for item in history.items_of(before)}
    shelved = {id_: place for id_, place in before.items() if id_ not in back}
    for item in history.items_of(history.marked_ids().intersection(ids)) if ids else ():
        shelved[item.id] = _Shelved(item.home.path, checksum(item.home.raw), today)
    expired = [id_ for id_, place in shelved.items() if today - place.day > _SHELF_LIFE]
    history.forget_marks(expired)
    if expired or shelved != before:
        _SHELVED.set(ctx.state, {id_: place for id_, place in shelved.items() if id_ not in expired})


def give_known_ids(ctx: Context, new: list[Thread], taken: set[str]) -> None:
    """Rename the new threads that are a shelved item come back, or a copy of one that only a review found."""
    if not new:
        return
    shelved = _SHELVED.get(ctx.state) or {}
    in_use = taken | {thread.id for thread in new}
    by_line = {(place.path, place.checksum): id_ for id_, place in shelved.items() if id_ not in in_use}
    originals = [item for item in found_by_reviews(ctx) if item.id not in taken and not item.status.is_closed]
    if not (by_line or originals):
        return
    gists = Gists(ctx.vocabulary)
    for thread in new:
        if thread.id in shelved or (item := summarise(thread)) is None:
            continue
        likeness = {original.id: _likeness(item, original, gists) for original in originals}
        if id_ := by_line.pop((item.home.path, checksum(item.home.raw)), None):
            thread.id = id_
        elif any(likeness.values()):
            thread.id = max(likeness, key=likeness.__getitem__)
        originals = [original for original in originals if original.id != thread.id]


def _likeness(copy: Item, original: Item, gists: Gists) -> float:
    """Return how surely a line copies a review's title for an item, or one of the lines that state it."""
    if copy.home.written < original.mentions[0].written:
        return 0
    if copy.who and original.who and fold(copy.who) != fold(original.who):
        return 0
    texts = [original.text, *(mention.raw for mention in original.mentions)]
    return max(similarity(gists(own), gists(text)) for own in (copy.text, subject(copy.home)) for text in texts)
