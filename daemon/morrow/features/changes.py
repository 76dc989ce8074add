"""How notes are edited: a plan makes its edits on a `Draft`, and `apply_plan` writes them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from morrow.errors import MorrowError
from morrow.features.agenda import item_json
from morrow.features.context import Context
from morrow.features.refresh import refresh
from morrow.features.warnings import is_taken_as_closed, taken_as_closed
from morrow.model import Item, NoteKind
from morrow.notes.edits.change import Change, DayMark, Edit, ItemMark
from morrow.notes.edits.house_style import HouseStyle, learn_style
from morrow.notes.edits.merging import hunks, lines_with_ends
from morrow.notes.edits.page import Page
from morrow.notes.edits.readback import Readback
from morrow.store.snapshot import Snapshot
from morrow.store.versions import Versions
from morrow.store.writer import NoteChangedError, Writer

_ATTEMPTS = 5
_DAILIES_THAT_SET_STYLE = 10


class Draft:
    """The notes as a snapshot saw them, with a plan's edits on top.

    It writes nothing, but it does read: a known note comes from the state, and any other file from the disk. A plan
    may read more through `ctx`. It may be run several times, so it must not write.
    """

    def __init__(self, ctx: Context, snapshot: Snapshot) -> None:
        self.ctx, self.snapshot = ctx, snapshot
        self.say, self.today = snapshot.say, snapshot.today
        self.marks: list[ItemMark | DayMark] = []
        self._before: dict[str, str | None] = {}
        self._pages: dict[str, Page] = {}

    def __getitem__(self, path: str) -> Page:
        """Return a note with the edits so far. One that does not exist is empty."""
        if path not in self._pages:
            self._before[path] = self._text(path)
            self._pages[path] = Page(self._before[path] or "")
        return self._pages[path]

    def __setitem__(self, path: str, page: Page) -> None:
        if path not in self._before:
            self._before[path] = self._text(path)
        self._pages[path] = page

    def line_now(self, path: str, line: int) -> int | None:
        """Return where a line of the snapshot stands after the edits so far, or None if they changed it."""
        now, before = self[path].lines, lines_with_ends(self._before[path] or "")
        shift = 0
        for hunk in hunks(*([text.rstrip("\r\n") for text in lines] for lines in (before, now))):
            if hunk.start < line <= hunk.end:
                return None
            if hunk.end < line:
                shift = hunk.new_end - hunk.end
        return line + shift

    def _text(self, path: str) -> str | None:
        """Return the text that the snapshot's line numbers refer to. The writer deals with what came since."""
        if path in self.snapshot.notes:
            return Versions(self.ctx.state).latest(path)
        return self.ctx.workspace.text(path) if (self.ctx.workspace.root / path).exists() else None

    @property
    def memory_path(self) -> str:
        return self.snapshot.memory.path if self.snapshot.memory else "MEMORY.md"

    @cached_property
    def style(self) -> HouseStyle:
        dailies = self.snapshot.notes_of(NoteKind.DAILY)
        recent = [Page(self._text(note.path) or "") for note in dailies[-_DAILIES_THAT_SET_STYLE:]]
        return learn_style(dailies, recent, self.ctx.workspace.daily_pattern, self.say, self.ctx.vocabulary)

    def readback(self, path: str) -> Readback:
        kind = self.ctx.workspace.kind_of(path) or NoteKind.TOPIC
        return Readback(path, kind, self.ctx.vocabulary, self.today)

    def change(self, summary: str) -> Change:
        edited = (path for path, page in self._pages.items() if page.text != (self._before[path] or ""))
        edits = tuple(Edit(path, self._before[path], self._pages[path].text) for path in edited)
        return Change(summary, edits, tuple(self.marks))


@dataclass(frozen=True)
class Outcome:
    """A change that was written, and what to tell the owner about it."""

    change: Change
    snapshot: Snapshot  # afterwards
    warning: str | None = None
    remark: str | None = None  # what is worth knowing now
    item: Item | None = None  # the one that it was about, as it is afterwards

    def warning_of(self, *more: str | None) -> "Outcome":
        return replace(self, warning="\n".join(filter(None, [self.warning, *more])) or None)

    def remarking(self, *more: str) -> "Outcome":
        return replace(self, remark="\n".join(filter(None, [self.remark, *more])) or None)

    def as_json(self) -> dict[str, object]:
        return {
            "summary": self.change.summary,
            "edits": [{"path": edit.path, "diff": edit.diff} for edit in self.change.edits],
            "item": item_json(self.item) if self.item else None,
            "warning": self.warning,
            "remark": self.remark,
        }


def apply_plan(ctx: Context, plan: Callable[[Draft], Change], *, undoes: int | None = None) -> Outcome:
    """Plan a change and write it. It is planned again if someone has changed the same lines meanwhile."""
    writer = Writer(ctx.workspace, ctx.state)
    with writer.locked():
        for attempts_left in reversed(range(_ATTEMPTS)):
            try:
                before = refresh(ctx, everything=True, acting=True)
                change = plan(Draft(ctx, before))
                if change.edits or change.marks or undoes:
                    writer.apply(change, ctx.clock.now(), undoes=undoes)
                break
            except NoteChangedError:
                if not attempts_left:
                    raise
        snapshot = refresh(ctx, acting=True, undone=[edit.path for edit in change.edits if undoes])
    were_live = {item.id for item in before.live_items}
    closed = [item for item in snapshot.items if item.id in were_live and is_taken_as_closed(item)]
    outcome = Outcome(change, snapshot).remarking(*(taken_as_closed(item, snapshot) for item in closed))
    try:
        ctx.after_change(ctx, snapshot)
    except MorrowError as error:
        return outcome.warning_of(str(error))
    return outcome
