"""Reads one note: what it is, and every place where it speaks of a commitment."""

import re
from collections.abc import Callable
from datetime import date
from pathlib import PurePosixPath

from morrow.language import is_traditional
from morrow.model import Mention, Note, NoteKind
from morrow.notes.dates import Form, Toward, find_dates
from morrow.notes.items.note_kind import (
    WITHOUT_ITEMS,
    handoff_of,
    language_of,
    reading_of,
)
from morrow.notes.items.walk import find_mentions
from morrow.notes.markdown.block_index import is_audit_line
from morrow.notes.markdown.markup import blank_markup
from morrow.notes.markdown.outline import Block, escaped_boxes, read_outline, split_lines
from morrow.notes.morning import for_the_morning
from morrow.notes.text.folding import fold
from morrow.notes.text.vocabulary import Vocabulary

_SAYS_SOMETHING = re.compile(r"(?!\[[^\[\]]*\]$)\W*+\w")
_EDGE_LINES = 15


def read_note(
    path: str,
    text: str,
    *,
    kind: NoteKind,
    vocabulary: Vocabulary,
    today: date,
    written: Callable[[str], date],
) -> tuple[Note, list[Mention]]:
    """`written` tells when a raw line was written. It is asked only where the note itself does not say."""
    outline = read_outline(text)
    reading = reading_of(path, outline, kind, vocabulary, today, written)
    kind = reading.kind
    mentions = [] if kind in WITHOUT_ITEMS else for_the_morning(find_mentions(outline, reading), outline, reading)
    note = Note(
        path=path,
        kind=kind,
        day=reading.day,
        language=language_of(outline),
        traditional=is_traditional(text),
        chars=len(text),
        entries=sum(map(_is_entry, outline.blocks)),
        handoff=handoff_of(outline, vocabulary, PurePosixPath(path).stem) if kind is NoteKind.HANDOFF else None,
        problems=tuple(dict.fromkeys([*reading.problems, *escaped_boxes(path, outline)])),
    )
    return note, mentions


def _is_entry(block: Block) -> bool:
    return not block.is_title and not is_audit_line(block) and _SAYS_SOMETHING.match(block.body) is not None


def last_updated(text: str, vocabulary: Vocabulary, today: date) -> date | None:
    """The date of a "Last updated" line near the note's top or bottom, and never one later than today."""
    lines = split_lines(text)
    labels = vocabulary.matcher("headings.last_updated")
    for line in lines[:_EDGE_LINES] + lines[_EDGE_LINES:][-_EDGE_LINES:]:
        folded = fold(blank_markup(line[:200])).replace("_", " ")
        label = labels.search(folded)
        if label is None or (label.word == "updated" and any(map(str.isalnum, folded[: label.start]))):
            continue
        rest = folded[label.end :].lstrip(" :*\"'").removeprefix("on ")
        for when in find_dates(rest, vocabulary)[:1]:
            if (
                when.start == 0
                and when.form not in (Form.RELATIVE, Form.RECURRING)
                and (day := when.resolve(today, Toward.PAST))
            ):
                return min(day, today)
    return None
