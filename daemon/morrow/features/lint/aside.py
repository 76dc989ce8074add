"""Lint at a glance, for every digest: its cost does not grow with the years."""

from collections.abc import Iterator
from datetime import date

from morrow.features.context import Context
from morrow.features.lint import Fault, find_faults, unknown_codes
from morrow.model import NoteKind
from morrow.notes.lint import Gravity
from morrow.store.snapshot import Snapshot
from morrow.wording import shorten

_PROJECTS = 8  # the most lately saved
_LARGEST_PROJECT = 20_000  # characters


def grave_faults(ctx: Context, snapshot: Snapshot) -> Iterator[Fault]:
    """Those in MEMORY.md and the latest projects, the gravest first."""
    projects = [note for note in snapshot.notes_of(NoteKind.PROJECT) if note.chars <= _LARGEST_PROJECT]
    latest = sorted(projects, key=lambda note: note.changed or date.min, reverse=True)[:_PROJECTS]
    notes = [snapshot.memory, *latest] if snapshot.memory else latest
    return find_faults(ctx, snapshot, notes, down_to=Gravity.MISLEADING)


def lint_aside(ctx: Context, snapshot: Snapshot) -> str | None:
    if fault := next(grave_faults(ctx, snapshot), None):
        return snapshot.say("lint.aside", place=fault.place, fact=fault.fact)
    unknown = unknown_codes(ctx)
    return snapshot.say("lint.unknown", codes=shorten(", ".join(unknown), 60)) if unknown else None
