"""Reads a note given as text, as the store would."""

from datetime import date

from morrow.model import Mark, Role
from morrow.notes.paths import kind_of_path
from morrow.notes.reader import last_updated, read_note
from morrow.notes.text.vocabulary import load_vocabulary

VOCABULARY = load_vocabulary()
TODAY = date(2026, 3, 10)  # a Tuesday
DAILY = "memory/2026-03-10.md"


def read(text, path=DAILY, today=TODAY, vocabulary=VOCABULARY, **options):
    options.setdefault("written", lambda raw: last_updated(text, vocabulary, today) or today)
    return read_note(path, text, kind=kind_of_path(path), vocabulary=vocabulary, today=today, **options)


def mentions(text, path=DAILY, **options):
    return read(text, path, **options)[1]


def commitments(text, path=DAILY, **options):
    return [mention for mention in mentions(text, path, **options) if mention.role is Role.COMMITMENT]


def open_items(text, path=DAILY, **options):
    return [mention for mention in commitments(text, path, **options) if mention.mark is Mark.OPEN]


def check(note, path=DAILY):
    """Assert that the open items are exactly the lines that end in `<- kind` or `<- kind MM-DD`."""
    lines = [line.partition(" <- ") for line in note.split("\n")]
    found = open_items("\n".join(text for text, _, _ in lines), path)
    read = {item.line: f"{item.kind} {item.due:%m-%d}" if item.due else item.kind for item in found}
    assert read == {number: item for number, (_, _, item) in enumerate(lines, 1) if item}
