"""Finished items out of Tracking, into the archive."""

from collections.abc import Iterator
from functools import partial

from morrow.features.changes import Draft
from morrow.features.consolidation.archive import put_away
from morrow.features.consolidation.destinations import Homes
from morrow.features.consolidation.inputs import PlanInputs
from morrow.features.consolidation.proposal import Topic
from morrow.features.consolidation.step import Step, key_of, sources_of
from morrow.model import Item, Mark, Mention
from morrow.notes.consolidation.headings import is_listed
from morrow.notes.consolidation.moving import extents
from morrow.notes.edits.closing import closings
from morrow.notes.edits.sections import inert
from morrow.notes.markdown.markup import plain
from morrow.notes.markdown.outline import Block
from morrow.wording import shorten


def finished_steps(desk: PlanInputs, homes: Homes) -> Iterator[Step]:
    """A line that is still open goes only with the line that closed it. One that recurs has more to come."""
    for item in desk.draft.snapshot.items:
        home = item.home
        if item.routine or not item.status.is_closed or home.path != homes.memory:
            continue
        closer = next((it for it in reversed(item.mentions) if it.mark is not Mark.OPEN), None)
        is_settled = home.mark is not Mark.OPEN or (closer is not None and not home.recurrence)
        if is_settled and is_listed(home, desk.worth.vocabulary):
            write = partial(_take_out, desk, homes, item, closer if home.mark is Mark.OPEN else None)
            key = key_of(str(Topic.FINISHED), item.id, home.raw)
            yield Step(Topic.FINISHED, key, homes.memory, shorten(item.text, 160), sources_of(item), write)


def _take_out(desk: PlanInputs, homes: Homes, item: Item, closer: Mention | None, draft: Draft) -> None:
    page = draft[homes.memory]
    line = draft.line_now(homes.memory, item.home.line)
    block = next((it for it in page.outline.blocks if it.line == line and it.raw == item.home.raw), None)
    others = {it.home.raw for it in draft.snapshot.items if not it.status.is_closed and it.home.path == homes.memory}
    # A step of a larger task shows how far that has come.
    if block and block.parent is block.section and not any(it.raw in others for it in block.descendants()):
        lines = range(block.line, extents(page)[block].stop)
        header = [page.line(block.list_line + row) for row in (0, 1)] if block.cells else []
        copy = list(map(page.line, lines))
        if closer:
            copy = [_ticked(desk, item.home, closer.mark), *copy[1:], *_closed_by(desk, block, closer)]
        put_away(desk, homes, draft, set(lines), [f"## {draft.say(f'notes.{item.status}')}", *header, *copy])


def _ticked(desk: PlanInputs, home: Mention, mark: Mark) -> str:
    """A box or a table's row takes its own mark. Any other line stays word for word, and has it below."""
    if "box" not in home.spans and not home.raw.lstrip().startswith("|"):
        return home.raw
    draft = desk.draft
    return next(closings(draft[home.path], home, mark, draft.today, draft.say, desk.worth.vocabulary)).line(home.line)


def _closed_by(desk: PlanInputs, block: Block, closer: Mention) -> list[str]:
    body = closer.spans.get("body")
    said = shorten(plain(closer.raw[body.start : body.end]) if body else closer.text, 160)
    words = inert(said.replace("“", "").replace("”", ""))
    line = desk.draft.say(f"consolidation.{closer.mark}_by", words=words, path=closer.path)
    return ["", line] if block.cells else [f"{' ' * (block.indent + len(block.marker) + 1)}- {line}"]
