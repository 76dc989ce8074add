"""Lint at a glance, for every digest. Its cost does not grow with the years, and a repeat loads no rule."""

from datetime import date

from morrow.features.context import Context
from morrow.model import Note, NoteKind
from morrow.store.cache import Cache
from morrow.store.snapshot import Snapshot
from morrow.wording import shorten

_PROJECTS = 8
_LARGEST_PROJECT = 20_000  # characters


def standing_notes(snapshot: Snapshot) -> list[Note]:
    """Return MEMORY.md, and the projects that were saved last."""
    projects = [note for note in snapshot.notes_of(NoteKind.PROJECT) if note.chars <= _LARGEST_PROJECT]
    latest = sorted(projects, key=lambda note: note.changed or date.min, reverse=True)[:_PROJECTS]
    return [snapshot.memory, *latest] if snapshot.memory else latest


def lint_footer(ctx: Context, snapshot: Snapshot) -> str | None:
    """Return one of the gravest findings in those notes, another each day.

    It is cached until they or the settings change.
    """
    notes = standing_notes(snapshot)
    texts = [ctx.workspace.text(note.path) for note in notes]
    settings = ctx.settings.model_dump(include={"memory_chars", "lint", "date_order", "vocabulary"})
    inputs = (snapshot.today, snapshot.language, settings, notes, texts)
    return Cache[str](ctx.workspace.root, "lint", *inputs).get(lambda: _gravest(ctx, snapshot, notes) or "") or None


def _gravest(ctx: Context, snapshot: Snapshot, notes: list[Note]) -> str | None:
    from morrow.features.lint.check import grave_faults, unknown_codes
    from morrow.notes.lint import RULES

    if faults := list(grave_faults(ctx, snapshot, notes)):
        gravest = [fault for fault in faults if RULES[fault.code].severity is RULES[faults[0].code].severity]
        fault, others = gravest[snapshot.today.toordinal() % len(gravest)], len(faults) - 1
        return snapshot.say(
            "lint.aside_more" if others else "lint.aside", place=fault.place, fact=fault.fact, count=others
        )
    unknown = unknown_codes(ctx)
    return snapshot.say("lint.unknown", codes=shorten(", ".join(unknown), 60)) if unknown else None
