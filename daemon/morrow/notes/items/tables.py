"""Rows of a table of tasks. The header says what each cell is."""

from functools import lru_cache

from morrow.model import Kind, Mark, Problem, Span
from morrow.notes.dates import Form
from morrow.notes.headings import Meaning
from morrow.notes.items.context import Reading
from morrow.notes.items.deadlines import read_cued_dates
from morrow.notes.items.facts import Certainty, Dated, Facts
from morrow.notes.items.fields import read_phrase, read_priority, read_status_value
from morrow.notes.items.marks import TICK
from morrow.notes.items.phrase import WORD, Phrase
from morrow.notes.items.scope import Scope
from morrow.notes.markdown.markup import plain
from morrow.notes.markdown.outline import Block, Cell
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

_MOST_COLUMNS = 40


@lru_cache(maxsize=64)
def columns_of(header: tuple[Cell, ...], vocabulary: Vocabulary) -> dict[str, int]:
    """Where each list of `columns.toml` first stands in the header."""
    columns: dict[str, int] = {}
    for index, cell in enumerate(header):
        name = "".join(
            char for char in fold(plain(cell.text)).partition("(")[0] if char.isalnum() or char in " -"
        ).strip()
        for key in vocabulary.matcher("columns").keys_of(name):
            columns.setdefault(key.removeprefix("columns."), index)
    return columns


def read_row(row: Block, reading: Reading, scope: Scope) -> tuple[Phrase, Facts] | None:
    """The cell that names the row's item and the facts of the others. None if the row is not an item."""
    if scope.meaning in (Meaning.PROCEDURE, Meaning.STATUS_LOG, Meaning.DETAIL):
        return None
    columns = columns_of(row.header[:_MOST_COLUMNS], reading.vocabulary)
    named = "task" in columns and columns.keys() & {"due", "status"}
    # A plan also holds tables to look things up in.
    is_listed = scope.kind and not reading.is_study and (columns or not scope.implied)
    if not (is_listed or named or ("due" in columns and columns.keys() & {"subject", "status"})):
        return None
    if len(row.header) > _MOST_COLUMNS:
        message = f"This table has more than {_MOST_COLUMNS} columns, so its tasks are not read. Split it."
        reading.problems.append(Problem("wide-table", reading.path, row.list_line, message))
        return None
    subject = _subject(row, columns)
    if subject is None:
        return None
    phrase = Phrase(row, reading, subject.start, subject.end)
    facts = Facts(kind=scope.kind)
    cells = {name: row.cells[index] for name, index in columns.items() if index < len(row.cells)}
    if scope.kind and "due" not in cells and "day" in cells:
        cells["since" if scope.kind is Kind.WAITING else "due"] = cells["day"]
    for name in ("due", "since", "priority", "status"):
        if name in cells:
            _read_cell(name, Phrase(row, reading, cells[name].start, cells[name].end), facts)
    read_phrase(phrase, facts)
    _read_closing_sign(row, facts)
    if scope.meaning is Meaning.DONE:
        facts.close(Mark.DONE, f'it stands under "{scope.title}"')
    if facts.kind is Kind.WAITING and "who" in cells and WORD.search(cells["who"].text):
        owner = plain(cells["who"].text)
        if fold(owner) not in reading.vocabulary.words("grammar.oneself"):
            facts.who = facts.who or owner
    stated = facts.due or facts.said_open or facts.underway or facts.kind or facts.mark is not Mark.OPEN
    facts.reasons.insert(0, "it is a row in a table of tasks")
    return (phrase, facts) if stated else None


def _subject(row: Block, columns: dict[str, int]) -> Cell | None:
    index = columns.get("task", columns.get("subject"))
    if index is not None:
        return row.cells[index] if index < len(row.cells) else None
    others = [cell for index, cell in enumerate(row.cells) if index not in columns.values()]
    return next((cell for cell in others if sum(map(str.isalpha, cell.text)) > 1), None)


def _read_cell(name: str, cell: Phrase, facts: Facts) -> None:
    if name == "priority":
        read_priority(cell, facts)
    elif name == "status":
        read_cued_dates(cell, facts)
        read_status_value(cell, 0, len(cell.text), facts)
        if facts.kind is not Kind.WATCH and _says_waiting(cell):
            facts.kind = Kind.WAITING
    elif dates := [when for when in cell.dates if when.form is not Form.RECURRING]:
        if name == "since":
            facts.since = Dated(cell, dates[0])
        else:
            facts.offer_due(Dated(cell, dates[-1], Certainty.STATED))
    elif name == "due":
        if cell.find("done", "dropped"):
            read_status_value(cell, 0, len(cell.text), facts)
        facts.spans["due_cell"] = Span(cell.block.line, cell.offset, cell.offset + len(cell.raw))


def _says_waiting(status: Phrase) -> bool:
    first = status.text[status.clauses[0].start : status.clauses[0].end] if status.clauses else ""
    words = "".join(char for char in first if char.isalpha() or char == " ").strip()
    return words in status.reading.vocabulary.words("grammar.waiting_states")


def _read_closing_sign(row: Block, facts: Facts) -> None:
    """A sign at the very end of the row, or alone in its first cell."""
    for sign in (row.cells[-1].text.rstrip("\ufe0f")[-1:], row.cells[0].text.rstrip("\ufe0f")):
        if TICK.fullmatch(sign) or sign == "❌":
            facts.close(Mark.DROPPED if sign == "❌" else Mark.DONE, f"it is marked {sign}")
