"""Fills the template. Whatever it prints is masked and escaped on the way, so no part has to remember to."""

from itertools import islice
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from morrow.features.agenda import source
from morrow.features.context import Context
from morrow.features.digest.lines import describe_problem
from morrow.features.lint.check import grave_faults
from morrow.features.lint.footer import standing_notes
from morrow.features.report.agenda import parties, timeline, undated
from morrow.features.report.habit import calendar, gauge
from morrow.features.report.proposal import proposed
from morrow.features.report.week import decided, finished, first_day
from morrow.masking import mask, printable
from morrow.model import Status
from morrow.store.snapshot import Snapshot
from morrow.wording import shorten

TEMPLATES = Path(__file__).parent.parent.parent / "data" / "report"
_FAULTS = 5


def render(ctx: Context, snapshot: Snapshot) -> str:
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
        day=lambda day: say.day(day, today),
        percent=lambda share: f"{100 * share:.2f}%",
    )
    items = [item for item in snapshot.live_items if not item.routine]
    grave = grave_faults(ctx, snapshot, standing_notes(snapshot))
    faults = (fault for fault in grave if fault.code != "memory-over-budget")  # the gauge tells of that
    pages.globals["say"] = say
    return pages.get_template("page.html").render(
        name=ctx.workspace.root.name,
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
        proposal=proposed(ctx, snapshot),
        calendar=calendar(snapshot, ctx.settings.schedule.working_days),
        gauge=gauge(snapshot, ctx.settings.memory_chars),
        faults=list(islice(faults, _FAULTS)),
        problems=[describe_problem(problem, say) for problem in snapshot.problems],
    )


def _safe(value: object) -> object:
    """Markup is the template's own: a macro's output, whose values have been through here."""
    return printable(mask(value)) if isinstance(value, str) and not isinstance(value, Markup) else value
