"""Making room in MEMORY.md. Every line that leaves it goes into the archive."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import partial

from morrow.features.changes import Draft
from morrow.features.consolidation.destinations import Homes
from morrow.features.consolidation.inputs import PlanInputs
from morrow.features.consolidation.proposal import Topic
from morrow.features.consolidation.step import Step, key_of
from morrow.notes.consolidation.archivable import ArchiveCandidates, Piece, Rank
from morrow.notes.consolidation.finding import Source
from morrow.notes.consolidation.moving import appended, emptied, excerpt, without
from morrow.notes.edits.page import Page
from morrow.notes.edits.sections import inert
from morrow.notes.lint.memory import LOAD_LIMIT
from morrow.wording import shorten

_WIDEST_CONTENTS = 400
_BETWEEN_NAMES = re.compile(r"[(（][^()（）]*[)）]|【[^【】]*】(?=\w)| [-—–/] ")
_WORTH_MOVING = 0.1  # of the budget, where even so the file will not fit


def archive_steps(desk: PlanInputs, homes: Homes, draft: Draft) -> Iterator[Step]:
    """For the draft as the other changes leave it. Each step is to be written before the next is asked for."""
    if desk.answered.lately(Topic.ARCHIVE, draft.today) or not homes.can_edit(homes.archive):
        return
    if diary := [piece for piece in _pieces(desk, homes, draft) if piece.rank is Rank.DIARY]:
        yield _step(desk, homes, draft[homes.memory], Topic.DIARY, diary)
    page, budget = draft[homes.memory], draft.ctx.settings.memory_chars
    if len(page.text) <= budget:
        return
    chosen: list[Piece] = []
    size = len(page.text)
    pieces = _pieces(desk, homes, draft)
    in_use = {piece for piece in pieces if _is_in_use(desk, piece)}
    # What this very proposal adds is the last to go.
    pieces.sort(key=lambda it: (it in in_use, page.line(it.line) not in desk.draft[homes.memory].text))
    for piece in pieces:
        if piece in in_use and size <= max(budget, LOAD_LIMIT - _WIDEST_CONTENTS * 2):
            continue  # worth more than the budget, unless the agent would not see it anyway
        chosen.append(piece)
        size -= len(piece.text)
        if size <= budget and _size_without(desk, homes, page, chosen) <= budget:
            break
    else:
        # It will not fit anyway, so reference matter goes only if the agent cannot see all of the file.
        chosen = [piece for piece in chosen if piece.rank <= Rank.DATED or len(page.text) > LOAD_LIMIT]
        if sum(len(piece.text) for piece in chosen) < budget * _WORTH_MOVING:
            return
    # Two changes, since an owner may well part with the old and keep the rest.
    for topic, pieces in _by_topic(chosen).items():
        yield _step(desk, homes, page, topic, pieces)


def _is_in_use(desk: PlanInputs, piece: Piece) -> bool:
    """Reference matter on a subject that the last month's notes speak of."""
    if piece.rank <= Rank.DATED or not piece.is_section:
        return False
    names = (desk.worth.gists(name).terms for name in _BETWEEN_NAMES.split(piece.title)[:3])
    named = [terms for terms in names if any(map(str.isalpha, "".join(terms)))]
    return any(len(terms & line) >= 0.75 * len(terms) for terms in named for line in desk.recent_lines)


def _by_topic(pieces: list[Piece]) -> dict[Topic, list[Piece]]:
    old, rest = ([it for it in pieces if (it.rank <= Rank.DATED) == is_old] for is_old in (True, False))
    return {topic: group for topic, group in ((Topic.ARCHIVE, old), (Topic.REFERENCE, rest)) if group}


def _size_without(desk: PlanInputs, homes: Homes, page: Page, pieces: list[Piece]) -> int:
    page = without(page, _lines(page, pieces))
    for group in _by_topic(pieces).values():
        page = _linked(desk, homes, page, group)
    return len(page.text)


def _key(piece: Piece) -> str:
    return key_of(str(Topic.ARCHIVE), piece.title, piece.day)


def _pieces(desk: PlanInputs, homes: Homes, draft: Draft) -> list[Piece]:
    live = (item for item in draft.snapshot.items if item.status.is_live or item.snoozed_until)
    open_lines = {mention.raw for item in live for mention in item.mentions if mention.path == homes.memory}
    pieces = ArchiveCandidates(draft[homes.memory], open_lines, desk.worth, desk.scribe).pieces()
    return [piece for piece in pieces if _key(piece) not in desk.answered]


def _step(desk: PlanInputs, homes: Homes, now: Page, topic: Topic, pieces: list[Piece]) -> Step:
    # Sources are lines of the file as it is, before any change.
    places = _places(desk.draft[homes.memory], now)
    sources = tuple(
        Source(homes.memory, places.get(piece.line, piece.line), shorten(piece.title, 120))
        for piece in sorted(pieces, key=lambda piece: piece.line)
    )
    keys = tuple(map(_key, pieces))
    text = desk.draft.say("consolidation.moves", count=len(pieces), chars=sum(len(it.text) for it in pieces))
    write = partial(_move, desk, homes, frozenset((piece.rank is Rank.DIARY, _key(piece)) for piece in pieces))
    return Step(topic, key_of(keys), homes.memory, text, sources, write, also=keys)


def _places(before: Page, now: Page) -> dict[int, int]:
    """Where each line stood before. Lines that say the same are paired in their order."""
    stood = defaultdict[str, list[int]](list)
    for number in range(len(before.lines), 0, -1):
        stood[before.line(number)].append(number)
    return {number: left.pop() for number in range(1, len(now.lines) + 1) if (left := stood[now.line(number)])}


def _move(desk: PlanInputs, homes: Homes, chosen: Collection[tuple[bool, str]], draft: Draft) -> None:
    page = draft[homes.memory]
    pieces = [piece for piece in _pieces(desk, homes, draft) if (piece.rank is Rank.DIARY, _key(piece)) in chosen]
    if lines := _lines(page, pieces):
        put_away(desk, homes, draft, lines, excerpt(page, lines), pieces)


def _lines(page: Page, pieces: list[Piece]) -> set[int]:
    lines = {line for piece in pieces for line in piece.lines}
    return lines | emptied(page, lines)


def put_away(
    desk: PlanInputs, homes: Homes, draft: Draft, lines: set[int], copy: list[str], pieces: Collection[Piece] = ()
) -> None:
    """The lines leave MEMORY.md, and their `copy` enters the archive."""
    draft[homes.archive] = appended(draft[homes.archive], draft.say("consolidation.archive_title"), copy)
    draft[homes.memory] = _linked(desk, homes, without(draft[homes.memory], lines), pieces)


def _linked(desk: PlanInputs, homes: Homes, page: Page, pieces: Collection[Piece]) -> Page:
    """The link names the subjects that went, so that the agent knows to look. Single entries share one link."""
    say = desk.draft.say
    subjects = [shorten(it.title, 50) for it in pieces if it.is_section and it.rank is not Rank.DIARY]
    if not subjects and homes.archive in page.text:
        return page
    contents = shorten(say("consolidation.between").join(subjects), _WIDEST_CONTENTS)
    title = inert(contents) or say("consolidation.older")
    return desk.scribe.add_pointer(page, say("consolidation.pointer", title=title, path=homes.archive))
