"""Proposes which items enter Tracking, which finished ones leave it, and which stale ones the owner is asked about."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import timedelta
from functools import partial
from itertools import islice

from morrow.errors import MorrowError
from morrow.features.changes import Draft
from morrow.features.consolidation.archive import Archiver
from morrow.features.consolidation.headings import is_listed
from morrow.features.consolidation.inputs import Destinations, PlanInputs
from morrow.features.consolidation.moving import extents
from morrow.features.consolidation.proposal import Step, Topic, key_of, sources_of
from morrow.features.consolidation.writing import pinned, whole_words
from morrow.features.editing.plans import plan_close
from morrow.features.refresh.snapshot import superseded_handoffs
from morrow.model import Item, Kind, Mark, Mention, Nature, NoteKind, Status
from morrow.notes.edits.item_lines import closings
from morrow.notes.edits.sections import inert
from morrow.notes.edits.tracking import NewItem, track
from morrow.notes.markdown.markup import plain
from morrow.notes.markdown.outline import Block
from morrow.notes.text.similarity import similarity
from morrow.notes.threads.status import last_day
from morrow.notes.threads.thread import subject
from morrow.translation import tr
from morrow.wording import shorten

_LONGEST_ITEM = 160  # characters; a longer line is a log entry
_MOST_WAITS_ON_ONE = 5
_MOST_ECHOES = 100
_TOLD_LATELY = timedelta(10)  # for a wait that a day's story mentions in passing
MOST_STALE = 5  # in one week; the rest stay hidden, as they are
_REMEMBERED = timedelta(60)  # nobody can say what became of an older one
_HOUR = re.compile(r"(?<![\d:.])[012]?\d[:：][0-5]\d(?!\d)")


def tracking_steps(inputs: PlanInputs, destinations: Destinations, reviewed: Collection[str]) -> Iterator[Step]:
    """Yield a step for each wait or deadline worth tracking, but for those `reviewed` as part of an agreement."""
    items, home = [item for item in inputs.draft.snapshot.items if not item.routine], destinations.of(Topic.TRACKING)
    has_room = not (destinations.is_full and home == destinations.memory)
    wanted = [item for item in items if has_room and item.id not in reviewed and _is_worth_tracking(inputs, item)]
    told = [item for item in wanted if not _is_listed(inputs, item)][:_MOST_ECHOES]
    echoes = {item.id: [other.id for other in told if _echoes(inputs, other, item)] for item in wanted}
    ids = echoes.keys() - {echo for others in echoes.values() for echo in others}
    for item in items:
        if item.id in ids:
            key = key_of(str(Topic.TRACKING), item.id)
            wording = inputs.answered.wordings.get(key)
            item = replace(item, text=wording) if wording else in_lasting_words(inputs, item)
            if not wording and not _reads_as(inputs, item.text, item):
                continue  # it would be on the agenda twice
            write = partial(keep_track, home, item)
            also = tuple(key_of(str(Topic.TRACKING), echo) for echo in echoes[item.id])
            yield Step(Topic.TRACKING, key, home, item.text, sources_of(item), write, True, also)


def in_lasting_words(inputs: PlanInputs, item: Item) -> Item:
    """Return the item with its relative days as dates, spelled so that the copy still reads as the same item."""
    home = item.home
    pin = partial(pinned, whole_words(home), home.written, inputs.filters.vocabulary, home)
    texts = [pin(), pin(iso=True)]
    return replace(item, text=next((it for it in texts if _reads_as(inputs, it, item)), texts[0]))


def _reads_as(inputs: PlanInputs, text: str, item: Item) -> bool:
    is_verbatim = text in item.home.raw
    return is_verbatim or similarity(inputs.filters.gists(text), inputs.filters.gists(subject(item.home))) > 0


def stands_alone(inputs: PlanInputs, item: Item) -> bool:
    """Return whether it is a person's commitment, in words that make sense away from their note."""
    note, filters, text = inputs.draft.snapshot.notes.get(item.home.path), inputs.filters, item.text
    is_enough = filters.is_statement(text, least_weight=1.5) or (item.who and filters.is_prose(text))
    if note is None or note.day is None or not is_enough or (not item.who and filters.opens_with(text, "pointing")):
        return False
    block = inputs.block_of(item.home)
    return block is not None and filters.is_own_words(block)


def has_own_date(item: Item) -> bool:
    """Return whether its date is on its own line. The date in a subject's heading is that of a plan."""
    return "due" in item.home.spans and item.home.spans["due"].line >= item.home.line


def is_in_a_subject(inputs: PlanInputs, item: Item) -> bool:
    """Return whether more than its list's heading and the note's title stand above it."""
    block, titles = inputs.block_of(item.home), 0
    while block and (block := block.section):
        titles += not (block.level == 1 and block.section is None)
    return titles > 1


def _is_listed(inputs: PlanInputs, item: Item) -> bool:
    return is_listed(item.home, inputs.filters.vocabulary)


def _echoes(inputs: PlanInputs, told: Item, listed: Item) -> bool:
    """Return whether a line of the day's story only repeats, in other words, an item of that day's list."""
    if told.home.path != listed.home.path or told.kind is not listed.kind:
        return False
    gists = inputs.filters.gists
    says_less = gists(told.text).bag < gists(listed.text).bag
    return says_less or (bool(told.who) and told.who == listed.who and _is_listed(inputs, listed))


def _is_on_the_owner(inputs: PlanInputs, item: Item) -> bool:
    """Return whether the owner is awaited. One whom no profile names shows by being awaited all the time."""
    waits = (it for it in inputs.draft.snapshot.live_items if it.who == item.who and "box" not in it.home.spans)
    return item.nature is Nature.NEEDS_OWNER or sum(it.ages for it in waits) > _MOST_WAITS_ON_ONE


def _matters(item: Item) -> bool:
    """Return whether it is still alive, is more than the agent's upkeep, and is put briefly enough for a list."""
    is_over = item.dismissed or item.seems_ended
    return item.kept_by_owner or (item.weight > 0 and not is_over and len(item.text) <= _LONGEST_ITEM)


def _is_worth_tracking(inputs: PlanInputs, item: Item) -> bool:
    if not (item.ages and item.status.is_live and item.last_mentioned >= inputs.since and _matters(item)):
        return False
    today, home = inputs.draft.today, item.home
    is_stated = "box" in home.spans or _is_listed(inputs, item)
    is_ahead = item.hard_due is not None and item.hard_due >= today
    if not (is_stated or item.kept_by_owner or item.verdict or item.nature is Nature.EVENT or item.who):
        return False  # a date in a day's story is seldom a promise
    if item.kind is Kind.WAITING:
        # An agent waits on its owner many times a day, and seldom notes the answer.
        is_recent = item.last_mentioned >= today - _TOLD_LATELY
        is_awaited = not _is_on_the_owner(inputs, item) and (is_stated or is_recent)
        is_lasting = is_ahead or (bool(item.who) and is_awaited)
    else:
        # Yesterday's "tomorrow" was no deadline.
        was_set = item.hard_due is not None and (item.hard_due - home.written).days > 1
        if has_own_date(item):
            is_lasting = is_ahead or (is_stated and was_set)
        else:
            is_lasting = is_ahead and not is_in_a_subject(inputs, item)
    return is_lasting and stands_alone(inputs, item) and not inputs.known.says(item.text)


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
        raise MorrowError(
            tr(
                "{text!r} does not read as an item in {path}. Put it in other words.",
                text=shorten(item.text, 60),
                path=path,
            )
        )
    draft[path] = found[0]


def finished_steps(inputs: PlanInputs, destinations: Destinations) -> Iterator[Step]:
    """Yield a step for each finished item in Tracking.

    A line that is still open goes only with the line that closed it. One that recurs has more to come.
    """
    for item in inputs.draft.snapshot.items:
        home = item.home
        if item.routine or not item.status.is_closed or home.path != destinations.memory:
            continue
        closer = next((it for it in reversed(item.mentions) if it.mark is not Mark.OPEN), None)
        is_settled = home.mark is not Mark.OPEN or (closer is not None and not home.recurrence)
        if is_settled and is_listed(home, inputs.filters.vocabulary):
            write = partial(_take_out, inputs, destinations, item, closer if home.mark is Mark.OPEN else None)
            key = key_of(str(Topic.FINISHED), item.id, home.raw)
            yield Step(Topic.FINISHED, key, destinations.memory, shorten(item.text, 160), sources_of(item), write)


def _take_out(inputs: PlanInputs, destinations: Destinations, item: Item, closer: Mention | None, draft: Draft) -> None:
    page = draft[destinations.memory]
    line = draft.line_now(destinations.memory, item.home.line)
    block = next((it for it in page.outline.blocks if it.line == line and it.raw == item.home.raw), None)
    others = {
        it.home.raw for it in draft.snapshot.items if not it.status.is_closed and it.home.path == destinations.memory
    }
    # A step of a larger task shows how far that has come.
    if block and block.parent is block.section and not any(it.raw in others for it in block.descendants()):
        lines = range(block.line, extents(page)[block].stop)
        header = [page.line(block.list_line + row) for row in (0, 1)] if block.cells else []
        copy = list(map(page.line, lines))
        if closer:
            copy = [_ticked(inputs, item.home, closer.mark), *copy[1:], *_closed_by(inputs, block, closer)]
        Archiver(inputs, destinations).put_away(
            draft, set(lines), [f"## {draft.say(f'notes.{item.status}')}", *header, *copy]
        )


def _ticked(inputs: PlanInputs, home: Mention, mark: Mark) -> str:
    """Return a box or a table's row with its closing mark. Any other line stays word for word."""
    if "box" not in home.spans and not home.raw.lstrip().startswith("|"):
        return home.raw
    draft = inputs.draft
    return next(closings(draft[home.path], home, mark, draft.today, draft.say, inputs.filters.vocabulary)).line(
        home.line
    )


def _closed_by(inputs: PlanInputs, block: Block, closer: Mention) -> list[str]:
    body = closer.spans.get("body")
    said = shorten(plain(closer.raw[body.start : body.end]) if body else closer.text, 160)
    words = inert(said.replace("“", "").replace("”", ""))
    line = inputs.draft.say(f"consolidation.{closer.mark}_by", words=words, path=closer.path)
    return ["", line] if block.cells else [f"{' ' * (block.indent + len(block.marker) + 1)}- {line}"]


def stale_steps(inputs: PlanInputs) -> Iterator[Step]:
    """Yield a question on each of a few stale items, first those with a deadline, a party or the top priority."""
    snapshot = inputs.draft.snapshot
    if inputs.answered.lately(Topic.STALE, snapshot.today):
        return
    overtaken = superseded_handoffs(snapshot.notes)
    stale = [it for it in snapshot.items if it.status is Status.STALE and not it.routine and _matters(it)]
    stale = [it for it in stale if last_day(it) >= inputs.since - _REMEMBERED and it.home.path not in overtaken]
    stale.sort(key=lambda item: (_was_promised(item), last_day(item)), reverse=True)
    steps = (_stale_step(inputs, item) for item in stale if _was_forgotten(inputs, item))
    yield from islice((step for step in steps if step.key not in inputs.answered), MOST_STALE)


def _was_promised(item: Item) -> bool:
    return bool(item.who or (item.hard_due and has_own_date(item)) or item.home.priority == 0)


def _was_forgotten(inputs: PlanInputs, item: Item) -> bool:
    """Return whether it was meant to be done. A study's steps are advice, and steps inside a subject went with it."""
    home = item.home
    note = inputs.draft.snapshot.notes.get(home.path)
    if note is None or note.kind not in (NoteKind.DAILY, NoteKind.HANDOFF) or _was_for_the_moment(inputs, item):
        return False
    if "box" in home.spans or is_listed(home, inputs.filters.vocabulary):
        is_chosen = "box" in home.spans or item.weight > 1
        is_meant = _was_promised(item) or (is_chosen and not is_in_a_subject(inputs, item))
    else:
        # An agent waits on its owner many times a day, and seldom notes the answer.
        is_meant = bool(item.who) and not item.on_owner
    return is_meant and item.nature is not Nature.EVENT and stands_alone(inputs, item)


def _was_for_the_moment(inputs: PlanInputs, item: Item) -> bool:
    """Return whether it was for an hour of that day or the next, or in a list for that evening."""
    home = item.home
    is_near = item.due is None or item.soft or (item.due - home.written).days <= 1
    has_hour = item.due_time is not None or _HOUR.search(home.raw[:400]) is not None
    return is_near and (has_hour or any(inputs.filters.says(title, "moments") for title in home.section[-1:]))


def _stale_step(inputs: PlanInputs, item: Item) -> Step:
    key, worded = key_of(str(Topic.STALE), item.id), in_lasting_words(inputs, item)
    drop = partial(plan_close, item=item, mark=Mark.DROPPED)
    text = shorten(worded.text, 160)
    return Step(Topic.STALE, key, item.home.path, text, sources_of(item), drop, also=(Topic.STALE,), item=worded)
