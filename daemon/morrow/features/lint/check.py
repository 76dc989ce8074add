"""Holds the notes against the rules in `notes.lint`. It changes nothing."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import Literal

from morrow.errors import MorrowError
from morrow.features.context import Context
from morrow.model import Note, NoteKind, Problem
from morrow.notes.lint import RULES, Finding, Notebook, Rule, Severity
from morrow.notes.lint.memory import is_claudes_memory
from morrow.notes.text.folding import fold
from morrow.store.snapshot import Snapshot
from morrow.translation import tr
from morrow.wording import Wording, shorten

_FEW = 3  # more findings of one rule than this have one cause
_QUOTE_WIDTH = 60
_PATHS = ("daily", "target")  # values that are no use cut short


@dataclass(frozen=True)
class Fault:
    """A finding in the workspace's language."""

    code: str
    path: str
    line: int
    fact: str
    remedy: str

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}"


@dataclass(frozen=True)
class Lint:
    faults: list[Fault]  # the gravest first
    unread: list[Problem]  # what kept a note, or a line of one, from being read
    snapshot: Snapshot

    @property
    def problems(self) -> list[Problem]:
        say = self.snapshot.say
        found = (
            Problem(fault.code, fault.path, fault.line, say("lint.message", fact=fault.fact, remedy=fault.remedy))
            for fault in self.faults
        )
        return [*found, *self.unread]


def lint(ctx: Context, snapshot: Snapshot, *, each: bool = False) -> Lint:
    """Return the findings, with one for each cause unless `each` place is asked for.

    Raises MorrowError if the settings switch off a rule that does not exist.
    """
    if unknown := unknown_codes(ctx):
        named, known = ", ".join(map(repr, unknown)), ", ".join(sorted(RULES))
        raise MorrowError(
            tr(
                "The setting `lint.off` names {named}, which is no rule's code. Use any of: {known}.",
                named=named,
                known=known,
            )
        )
    faults = _faults(ctx, snapshot, sorted(snapshot.notes.values(), key=_weight), Severity.UNTIDY)
    return Lint(
        list(faults if each else _by_cause(faults, snapshot.say)),
        [problem for problem in snapshot.problems if problem.path],
        snapshot,
    )


def _by_cause(faults: Iterable[Fault], say: Wording) -> Iterator[Fault]:
    """Fold the many findings of one habit into one. Each secret needs mending, so those fold only in a note."""
    for _, group in groupby(faults, lambda it: (it.code, it.path if it.code == "secret" else "")):
        first, *others = group
        if len(others) < (1 if first.code == "secret" else _FEW):
            yield from (first, *others)
        else:
            places = ", ".join([*(it.place for it in others[:_FEW]), *["…"] * (len(others) > _FEW)])
            yield replace(first, fact=say("lint.likewise", fact=first.fact, count=len(others), places=places))


def _agent(ctx: Context, snapshot: Snapshot) -> Literal["openclaw", "claude", "either"]:
    if is_claudes_memory(ctx.workspace.root):
        return "claude"
    has_its_files = snapshot.notes_of(NoteKind.PROFILE) or (ctx.workspace.root / "memory").is_dir()
    return "openclaw" if has_its_files else "either"


def unknown_codes(ctx: Context) -> list[str]:
    return [code for code in ctx.settings.lint.off if _as_code(code) not in RULES]


def grave_faults(ctx: Context, snapshot: Snapshot, notes: Sequence[Note]) -> Iterator[Fault]:
    return _faults(ctx, snapshot, notes, Severity.MISLEADING)


def _faults(ctx: Context, snapshot: Snapshot, notes: Sequence[Note], down_to: Severity) -> Iterator[Fault]:
    """Yield the findings, the gravest first. A rule runs only when its findings are asked for."""
    book = _notebook(ctx, snapshot, notes)
    for rule in sorted(RULES.values(), key=lambda rule: rule.severity):
        if rule.severity <= down_to and rule.code not in book.off:
            yield from (_word(rule, finding, snapshot.say) for finding in rule.check(book))


def _as_code(written: str) -> str:
    return written.strip().lower().replace("_", "-")


def _weight(note: Note) -> tuple[bool, int, int, str]:
    """Return the key that sorts undated notes first, from the root down, and then dated ones from the latest back."""
    return note.day is not None, -note.day.toordinal() if note.day else 0, note.path.count("/"), note.path


def _notebook(ctx: Context, snapshot: Snapshot, notes: Sequence[Note]) -> Notebook:
    root = ctx.workspace.root

    @cache
    def page_names() -> set[str]:
        folders = ctx.workspace.list_notes().folders
        return {fold(file.name).removesuffix(".md") for folder in folders for file in (root / folder).glob("*")}

    return Notebook(
        notes=notes,
        memory=snapshot.memory,
        items=snapshot.live_items,
        today=snapshot.today,
        budget=ctx.settings.memory_chars,
        agent=_agent(ctx, snapshot),
        off=frozenset(map(_as_code, ctx.settings.lint.off)),
        vocabulary=ctx.vocabulary,
        text=ctx.workspace.text,
        exists=lambda path: os.path.exists(root / path),  # noqa: PTH110 - Path.exists raises for too long a name
        has_page=lambda name: fold(name).removesuffix(".md") in page_names(),
    )


def _word(rule: Rule, finding: Finding, say: Wording) -> Fault:
    values = {
        name: shorten(value, 200 if name in _PATHS else _QUOTE_WIDTH) if isinstance(value, str) else value
        for name, value in finding.values.items()
    }
    key = f"lint.{rule.code}"
    fact = say(f"{key}.{finding.variant}" if finding.variant else key, **values)
    return Fault(rule.code, finding.path, finding.line, fact, say(f"{key}.remedy"))
