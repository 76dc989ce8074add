"""What was agreed, and with whom."""

from dataclasses import dataclass
from datetime import date

from morrow.notes.dates import DateOrder, Toward
from morrow.notes.markdown.outline import Shape, read_outline
from morrow.notes.paths import day_of_path
from morrow.notes.records.parts import PartReader
from morrow.notes.records.titles import Dating, heads, is_generic
from morrow.notes.text.vocabulary import Vocabulary

_HEADING = "agreements_heading"


@dataclass(frozen=True, kw_only=True)
class Agreement:
    text: str
    group: str  # the heading that says with whom, as written; empty under a plain one
    day: date | None
    review: date | None
    path: str
    line: int
    last: int


def read_agreements(
    path: str, text: str, *, vocabulary: Vocabulary, today: date, date_order: DateOrder = "mdy"
) -> list[Agreement]:
    dating = Dating(vocabulary, day_of_path(path) or today, date_order)
    return [
        Agreement(
            text=part.text,
            group="" if is_generic(section.title, _HEADING, vocabulary) else section.title,
            day=dating.first(part.fields.get("agreed", "")) or dating.stamp(part.text)[0] or day_of_path(path),
            review=dating.first(part.fields.get("review", ""), Toward.NEAREST),
            path=path,
            line=part.block.line,
            last=part.last,
        )
        for section in PartReader(vocabulary, ("agreed", "review")).sections(read_outline(text))
        if any(heads(title, _HEADING, vocabulary) for title in (*section.above[-1:], section.title))
        for part in section.statements
        if part.block.shape is Shape.ENTRY
    ]
