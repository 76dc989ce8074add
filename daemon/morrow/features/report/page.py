"""Fills the template. Whatever it prints is masked and escaped on the way, so no part has to remember to."""

import shlex
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from morrow.errors import MorrowError
from morrow.features.agenda import source, unnamed_party, workspace_name
from morrow.features.consolidation.planning import propose
from morrow.features.consolidation.proposal import ProposedChange
from morrow.features.context import Context
from morrow.features.digest.choice import choose
from morrow.features.digest.lines import describe_matter, describe_problem
from morrow.features.lint.check import grave_faults
from morrow.features.lint.footer import standing_notes
from morrow.features.report.agenda import parties, sort_out, timeline, undated
from morrow.features.report.habit import calendar, gauge
from morrow.features.report.week import decided, finished, first_day
from morrow.masking import mask, printable
from morrow.model import Status
from morrow.notes.edits.change import Edit
from morrow.store.snapshot import Snapshot
from morrow.wording import shorten

TEMPLATES = Path(__file__).parent.parent.parent / "data" / "report"
_FAULTS = 5
_KINDS = {"+": "added", "-": "removed", " ": "same", "@": "gap"}


class DiffLine(NamedTuple):
    kind: str  # "file", or one of `_KINDS`
    text: str


class Proposed(NamedTuple):
    changes: list[tuple[ProposedChange, list[DiffLine]]]
    memory_chars: int | None  # with every change applied
    trouble: str = ""  # why there is no proposal


def render(ctx: Context, snapshot: Snapshot) -> str:
    """Return the page."""
    pages = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        finalize=_safe,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    say, today = snapshot.say, snapshot.today
    pages.filters.update(
        short=shorten,
        source=source,
        party=lambda item: unnamed_party(item, shorten(item.title, 120)),
        command=lambda words: f"morrow -w {shlex.quote(str(ctx.workspace.root))} {words}",
        day=lambda day: say.day(day, today),
        percent=lambda share: f"{100 * share:.2f}%",
    )
    choice = choose(snapshot, ctx.settings)
    items, in_passing, ended = sort_out(snapshot, choice)
    grave = grave_faults(ctx, snapshot, standing_notes(snapshot))
    faults = (fault for fault in grave if fault.code != "memory-over-budget")  # the gauge tells of that
    pages.globals["say"] = say
    return pages.get_template("page.html").render(
        name=workspace_name(ctx) if len(ctx.settings.workspaces) > 1 else ctx.workspace.root.name,
        root=str(ctx.workspace.root),
        has_notes=bool(snapshot.notes),
        matters=[(matter, describe_matter(matter, snapshot)) for matter in choice.told],
        in_passing=in_passing,
        late_in_passing=sum(item.status is Status.OVERDUE for item in in_passing),
        ended=ended,
        example=next(iter([*items, *in_passing]), None),
        now=snapshot.now,
        today=today,
        first_day=first_day(today),
        overdue=sum(item.status is Status.OVERDUE for item in items),
        timeline=timeline(items, snapshot),
        undated=undated(items),
        stale_count=snapshot.stale_count,
        parties=parties(items, snapshot),
        decisions=decided(ctx, snapshot),
        finished=finished(ctx, snapshot),
        proposal=_proposed(ctx, snapshot),
        calendar=calendar(snapshot, ctx.settings.working_days),
        gauge=gauge(snapshot, ctx.settings.memory_chars),
        faults=list(islice(faults, _FAULTS)),
        problems=[describe_problem(problem, say) for problem in snapshot.problems],
    )


def _proposed(ctx: Context, snapshot: Snapshot) -> Proposed:
    try:
        proposal = propose(ctx, snapshot)
    except MorrowError as error:
        return Proposed([], None, str(error))
    changes = [(change, [line for edit in change.edits for line in _lines(edit)]) for change in proposal.changes]
    return Proposed(changes, proposal.memory_chars if changes else None)


def _lines(edit: Edit) -> list[DiffLine]:
    """Return the path and the lines of a diff. It is masked as a whole, since a key may span lines."""
    lines = mask(edit.diff).split("\n")[3:]
    shown = [
        DiffLine(_KINDS.get(line[:1], "same"), "⋯" if line[0] == "@" else line[1:])
        for line in lines
        if line[1:].strip()
    ]
    return [DiffLine("file", edit.path), *shown]


def _safe(value: object) -> object:
    """Return a value with its secrets masked. Markup is a macro's output, whose values have been through here."""
    return printable(mask(value)) if isinstance(value, str) and not isinstance(value, Markup) else value
