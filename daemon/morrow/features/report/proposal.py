"""The consolidation proposal, with its diffs as lines to colour."""

from typing import NamedTuple

from morrow.errors import MorrowError
from morrow.features.consolidation.planning import propose
from morrow.features.consolidation.proposal import ProposedChange
from morrow.features.context import Context
from morrow.masking import mask
from morrow.notes.edits.change import Edit
from morrow.store.snapshot import Snapshot

_KINDS = {"+": "added", "-": "removed", " ": "same", "@": "gap"}


class DiffLine(NamedTuple):
    kind: str  # "file", or one of `_KINDS`
    text: str


class Proposed(NamedTuple):
    changes: list[tuple[ProposedChange, list[DiffLine]]]
    memory_chars: int | None  # with every change applied
    trouble: str = ""  # why there is no proposal


def proposed(ctx: Context, snapshot: Snapshot) -> Proposed:
    try:
        proposal = propose(ctx, snapshot)
    except MorrowError as error:
        return Proposed([], None, str(error))
    changes = [(change, [line for edit in change.edits for line in _lines(edit)]) for change in proposal.changes]
    return Proposed(changes, proposal.memory_chars if changes else None)


def _lines(edit: Edit) -> list[DiffLine]:
    """The diff is masked as a whole, since a key may span lines. Its header and first `@@` give way to the path."""
    lines = mask(edit.diff).split("\n")[3:]
    shown = [
        DiffLine(_KINDS.get(line[:1], "same"), "⋯" if line[0] == "@" else line[1:])
        for line in lines
        if line[1:].strip()
    ]
    return [DiffLine("file", edit.path), *shown]
