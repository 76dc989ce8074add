"""The weekly look back, as one HTML page that needs nothing beside it."""

from pathlib import Path

from morrow.errors import MorrowError
from morrow.features.context import Context
from morrow.files import replace_file
from morrow.store.snapshot import Snapshot
from morrow.translation import tr

REPORT_NAME = "report.html"


def write_report(ctx: Context, snapshot: Snapshot, path: Path | None = None) -> Path:
    """Write the page, by default into the state folder, and return its path. A new file is private to the user.

    Stale items are among the proposed changes only if the snapshot has `everything`.
    """
    from morrow.features.report.page import render  # the daemon pays for jinja2 only once a week

    target = path.expanduser().absolute() if path else ctx.state.folder / REPORT_NAME
    _require_free(target.resolve(), ctx.workspace.root)
    replace_file(target, render(ctx, snapshot).encode(errors="replace"))
    return target


def _require_free(target: Path, root: Path) -> None:
    if target.exists() and not target.is_file():
        raise MorrowError(tr("{target} is not a file. Name one, such as report.html.", target=target))
    if target.suffix.lower() in (".md", ".markdown"):
        raise MorrowError(
            tr("The report is a web page and never takes a note's place. Call it {name}.html.", name=target.stem)
        )
    if target.is_relative_to((root / "memory").resolve()):
        raise MorrowError(tr("Agents index everything in memory/, so the report stays out of it. Name another folder."))
