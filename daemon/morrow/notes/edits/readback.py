"""Reads an attempted edit as the next refresh will."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date

from morrow.model import Mention, NoteKind, Role
from morrow.notes.edits.page import Page
from morrow.notes.reader import read_note
from morrow.notes.text.vocabulary import Vocabulary


@dataclass(frozen=True)
class Readback:
    path: str
    kind: NoteKind
    vocabulary: Vocabulary
    today: date

    def mentions(self, page: Page) -> list[Mention]:
        return read_note(
            self.path,
            page.text,
            kind=self.kind,
            vocabulary=self.vocabulary,
            today=self.today,
            written=lambda _: self.today,
        )[1]

    def first(
        self, page: Page, attempts: Iterable[Page], is_right: Callable[[Mention], bool], *, but: int = 0
    ) -> tuple[Page, Mention] | None:
        """Return the first attempt whose one new or changed mention is right. Only the item on line `but` may go."""
        before = self.mentions(page)
        others = Counter(_essence(mention) for mention in before if mention.line != but)
        needed = Counter(_essence(m) for m in before if m.line != but and m.role is Role.COMMITMENT)
        for attempt in attempts:
            after = self.mentions(attempt)
            essences = Counter(map(_essence, after))
            new = essences - others
            changed = [mention for mention in after if _essence(mention) in new and is_right(mention)]
            if new.total() == 1 and changed and not needed - essences:
                return attempt, changed[-1]
        return None


def _essence(mention: Mention) -> tuple[object, ...]:
    return mention.text, mention.role, mention.kind, mention.mark, mention.due
