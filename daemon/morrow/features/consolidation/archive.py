"""Making room in MEMORY.md. Every line that leaves it goes into the archive."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import partial

from morrow.features.changes import Draft
from morrow.features.consolidation.archivable import ArchiveCandidates, Passage, Rank
from morrow.features.consolidation.findings import Source
from morrow.features.consolidation.inputs import Destinations, PlanInputs
from morrow.features.consolidation.moving import appended, emptied, excerpt, without
from morrow.features.consolidation.proposal import Step, Topic, key_of
from morrow.notes.edits.page import Page
from morrow.notes.edits.sections import inert
from morrow.notes.lint.memory import LOAD_LIMIT
from morrow.wording import shorten

_WIDEST_CONTENTS = 400
_BETWEEN_NAMES = re.compile(r"[(（][^()（）]*[)）]|【[^【】]*】(?=\w)| [-—–/] ")
_WORTH_MOVING = 0.1  # of the budget, where even so the file will not fit


def archive_steps(inputs: PlanInputs, destinations: Destinations, draft: Draft) -> Iterator[Step]:
    """For the draft as the other changes leave it. Each step is to be written before the next is asked for."""
    if inputs.answered.lately(Topic.ARCHIVE, draft.today) or not destinations.can_edit(destinations.archive):
        return
    if diary := [passage for passage in _passages(inputs, destinations, draft) if passage.rank is Rank.DIARY]:
        yield _step(inputs, destinations, draft[destinations.memory], Topic.DIARY, diary)
    page, budget = draft[destinations.memory], draft.ctx.settings.memory_chars
    if len(page.text) <= budget:
        return
    chosen: list[Passage] = []
    size = len(page.text)
    passages = _passages(inputs, destinations, draft)
    in_use = {passage for passage in passages if _is_in_use(inputs, passage)}
    # What this very proposal adds is the last to go.
    passages.sort(key=lambda it: (it in in_use, page.line(it.line) not in inputs.draft[destinations.memory].text))
    for passage in passages:
        if passage in in_use and size <= max(budget, LOAD_LIMIT - _WIDEST_CONTENTS * 2):
            continue  # filters more than the budget, unless the agent would not see it anyway
        chosen.append(passage)
        size -= len(passage.text)
        if size <= budget and _size_without(inputs, destinations, page, chosen) <= budget:
            break
    else:
        # It will not fit anyway, so reference matter goes only if the agent cannot see all of the file.
        chosen = [passage for passage in chosen if passage.rank <= Rank.DATED or len(page.text) > LOAD_LIMIT]
        if sum(len(passage.text) for passage in chosen) < budget * _WORTH_MOVING:
            return
    # Two changes, since an owner may well part with the old and keep the rest.
    for topic, passages in _by_topic(chosen).items():
        yield _step(inputs, destinations, page, topic, passages)


def _is_in_use(inputs: PlanInputs, passage: Passage) -> bool:
    """Reference matter on a subject that the last month's notes speak of."""
    if passage.rank <= Rank.DATED or not passage.is_section:
        return False
    names = (inputs.filters.gists(name).terms for name in _BETWEEN_NAMES.split(passage.title)[:3])
    named = [terms for terms in names if any(map(str.isalpha, "".join(terms)))]
    return any(len(terms & line) >= 0.75 * len(terms) for terms in named for line in inputs.recent_lines)


def _by_topic(passages: list[Passage]) -> dict[Topic, list[Passage]]:
    old, rest = ([it for it in passages if (it.rank <= Rank.DATED) == is_old] for is_old in (True, False))
    return {topic: group for topic, group in ((Topic.ARCHIVE, old), (Topic.REFERENCE, rest)) if group}


def _size_without(inputs: PlanInputs, destinations: Destinations, page: Page, passages: list[Passage]) -> int:
    page = without(page, _lines(page, passages))
    for group in _by_topic(passages).values():
        page = _linked(inputs, destinations, page, group)
    return len(page.text)


def _key(passage: Passage) -> str:
    return key_of(str(Topic.ARCHIVE), passage.title, passage.day)


def _passages(inputs: PlanInputs, destinations: Destinations, draft: Draft) -> list[Passage]:
    live = (item for item in draft.snapshot.items if item.status.is_live or item.snoozed_until)
    open_lines = {mention.raw for item in live for mention in item.mentions if mention.path == destinations.memory}
    passages = ArchiveCandidates(draft[destinations.memory], open_lines, inputs.filters, inputs.writer).passages()
    return [passage for passage in passages if _key(passage) not in inputs.answered]


def _step(inputs: PlanInputs, destinations: Destinations, now: Page, topic: Topic, passages: list[Passage]) -> Step:
    # Sources are lines of the file as it is, before any change.
    places = _places(inputs.draft[destinations.memory], now)
    sources = tuple(
        Source(destinations.memory, places.get(passage.line, passage.line), shorten(passage.title, 120))
        for passage in sorted(passages, key=lambda passage: passage.line)
    )
    keys = tuple(map(_key, passages))
    text = inputs.draft.say("consolidation.moves", count=len(passages), chars=sum(len(it.text) for it in passages))
    write = partial(
        _move, inputs, destinations, frozenset((passage.rank is Rank.DIARY, _key(passage)) for passage in passages)
    )
    return Step(topic, key_of(keys), destinations.memory, text, sources, write, also=keys)


def _places(before: Page, now: Page) -> dict[int, int]:
    """Where each line stood before. Lines that say the same are paired in their order."""
    stood = defaultdict[str, list[int]](list)
    for number in range(len(before.lines), 0, -1):
        stood[before.line(number)].append(number)
    return {number: left.pop() for number in range(1, len(now.lines) + 1) if (left := stood[now.line(number)])}


def _move(inputs: PlanInputs, destinations: Destinations, chosen: Collection[tuple[bool, str]], draft: Draft) -> None:
    page = draft[destinations.memory]
    passages = [
        passage
        for passage in _passages(inputs, destinations, draft)
        if (passage.rank is Rank.DIARY, _key(passage)) in chosen
    ]
    if lines := _lines(page, passages):
        put_away(inputs, destinations, draft, lines, excerpt(page, lines), passages)


def _lines(page: Page, passages: list[Passage]) -> set[int]:
    lines = {line for passage in passages for line in passage.lines}
    return lines | emptied(page, lines)


def put_away(
    inputs: PlanInputs,
    destinations: Destinations,
    draft: Draft,
    lines: set[int],
    copy: list[str],
    passages: Collection[Passage] = (),
) -> None:
    """The lines leave MEMORY.md, and their `copy` enters the archive."""
    draft[destinations.archive] = appended(draft[destinations.archive], draft.say("consolidation.archive_title"), copy)
    draft[destinations.memory] = _linked(inputs, destinations, without(draft[destinations.memory], lines), passages)


def _linked(inputs: PlanInputs, destinations: Destinations, page: Page, passages: Collection[Passage]) -> Page:
    """The link names the subjects that went, so that the agent knows to look. Single entries share one link."""
    say = inputs.draft.say
    subjects = [shorten(it.title, 50) for it in passages if it.is_section and it.rank is not Rank.DIARY]
    if not subjects and destinations.archive in page.text:
        return page
    contents = shorten(say("consolidation.between").join(subjects), _WIDEST_CONTENTS)
    title = inert(contents) or say("consolidation.older")
    return inputs.writer.add_pointer(page, say("consolidation.pointer", title=title, path=destinations.archive))
