"""A change: edits to one or more notes that stand or fall together. Plans make them, and one writer applies them."""

from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple


@dataclass(frozen=True)
class Edit:
    path: str
    before: str | None  # the text it was planned on; None if there was no such file
    after: str | None  # None removes the file

    @property
    def diff(self) -> str:
        # Every command reads the journal, and with it this module, but few need these.
        import difflib

        from morrow.notes.markdown.outline import split_lines

        old, new = (split_lines(text or "") for text in (self.before, self.after))
        return "\n".join(difflib.unified_diff(old, new, self.path, self.path, n=1, lineterm=""))


class ItemMark(NamedTuple):
    """What the owner said of an item or a proposed change, and no note records. Undo takes it back."""

    id: str
    mark: Literal[
        "snooze", "chase", "reopen", "answered", "consolidated", "wrapup",
        "keep", "dismiss", "dismiss-listed", "dismiss-old", "rule", "lift", "done", "dropped", "due",
    ]  # fmt: skip
    day: date


class DayMark(NamedTuple):
    """What the owner did about a whole day, such as closing its log. Undo takes it back."""

    mark: Literal["wrapup"]
    day: date


@dataclass(frozen=True)
class Change:
    summary: str
    edits: tuple[Edit, ...] = ()
    marks: tuple[ItemMark | DayMark, ...] = ()

    @property
    def diff(self) -> str:
        return "\n".join(edit.diff for edit in self.edits)
