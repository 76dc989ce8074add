"""Reads the rows of a table of tasks or of dates. The header says what each cell is."""

from functools import lru_cache

from morrow.model import Kind, Mark, Mention, Problem, Span
from morrow.notes.dates import Form
from morrow.notes.headings import Meaning
from morrow.notes.items.context import Line, Reading
from morrow.notes.items.forms import is_to_come, read_line
from morrow.notes.items.mentions import make_mention
from morrow.notes.items.scope import Scope
from morrow.notes.markdown.markup import plain
from morrow.notes.markdown.outline import Block, Cell
from morrow.notes.sentences.deadlines import read_cued_dates
from morrow.notes.sentences.facts import Certainty, Dated, Facts
from morrow.notes.sentences.fields import read_priority, read_status_value
from morrow.notes.sentences.marks import TICK
from morrow.notes.sentences.phrase import WORD
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

_MOST_COLUMNS = 40


@lru_cache(maxsize=64)
def columns_of(header: tuple[Cell, ...], vocabulary: Vocabulary) -> dict[str, int]:
    """Return where each list of `columns.toml` first stands in the header."""
    columns: dict[str, int] = {}
    for index, cell in enumerate(header):
        name = "".join(
            char for char in fold(plain(cell.text)).partition("(")[0] if char.isalnum() or char in " -"
        ).strip()
        for key in vocabulary.matcher("columns").keys_of(name):
            columns.setdefault(key.removeprefix("columns."), index)
    return columns


def read_row(row: Block, reading: Reading, scope: Scope) -> Mention | None:
    """Return the item that a row states, if any. Its subject's cell gives the text, and the others the facts."""
    if scope.meaning in (Meaning.PROCEDURE, Meaning.STATUS_LOG, Meaning.DETAIL):
        return None
    columns = columns_of(row.header[:_MOST_COLUMNS], reading.vocabulary)
    cells = {name: row.cells[index] for name, index in columns.items() if index < len(row.cells)}
    is_planned = scope.schedule and "day" in cells and is_to_come(Line(row, reading, *cells["day"][1:]), scope)
    # A plan also holds tables to look things up in.
    is_listed = scope.kind and not reading.is_study and (columns or not (scope.implied or scope.topic))
    is_named = {"task", "status"} <= columns.keys() or (
        "due" in columns and columns.keys() & {"task", "subject", "status"}
    )
    if not (is_listed or is_named or is_planned):
        return None
    if len(row.header) > _MOST_COLUMNS:
        message = f"This table has more than {_MOST_COLUMNS} columns, so its tasks are not read. Split it."
        reading.problems.append(Problem("wide-table", reading.path, row.list_line, message))
        return None
    if (subject := _subject(row, columns)) is None:
        return None
    phrase, facts = Line(row, reading, *subject[1:]), Facts(scope.kind, reasons=["it is a row in a table of tasks"])
    if (scope.kind or is_planned) and "due" not in cells and "day" in cells:
        cells["since" if scope.kind is Kind.WAITING else "due"] = cells["day"]
    for name in (name for name in ("due", "since", "priority", "status") if name in cells):
        _read_cell(name, Line(row, reading, *cells[name][1:]), facts)
    read_line(phrase, facts)
    _read_closing_sign(row, facts)
    if scope.meaning is Meaning.DONE:
        facts.close(Mark.DONE, f'it stands under "{scope.title}"')
    owner = plain(cells["who"].text) if facts.kind is Kind.WAITING and "who" in cells else ""
    if WORD.search(owner) and fold(owner) not in reading.vocabulary.words("grammar.oneself"):
        facts.who = facts.who or owner
    is_stated = facts.due or facts.said_open or facts.underway or facts.kind or facts.mark is not Mark.OPEN
    return make_mention(phrase, facts, scope) if is_stated else None


def _subject(row: Block, columns: dict[str, int]) -> Cell | None:
    index = columns.get("task", columns.get("subject"))
    if index is not None:
        return row.cells[index] if index < len(row.cells) else None
    others = [cell for index, cell in enumerate(row.cells) if index not in columns.values()]
    return next((cell for cell in others if sum(map(str.isalpha, cell.text)) > 1), None)


def _read_cell(name: str, cell: Line, facts: Facts) -> None:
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
        facts.spans["due_cell"] = Span(cell.line, cell.offset, cell.offset + len(cell.source))


def _says_waiting(status: Line) -> bool:
    first = status.text[status.clauses[0].start : status.clauses[0].end] if status.clauses else ""
    words = "".join(char for char in first if char.isalpha() or char == " ").strip()
    return words in status.vocabulary.words("grammar.waiting_states")


def _read_closing_sign(row: Block, facts: Facts) -> None:
    """Read a sign at the very end of the row, or alone in its first cell."""
    for sign in (row.cells[-1].text.rstrip("\ufe0f")[-1:], row.cells[0].text.rstrip("\ufe0f")):
        if TICK.fullmatch(sign) or sign == "❌":
            facts.close(Mark.DROPPED if sign == "❌" else Mark.DONE, f"it is marked {sign}")
