"""A heading as the name of a thing: the subject of the fields under it, or a project."""

import re
from pathlib import PurePosixPath

from morrow.notes.dates import Form
from morrow.notes.headings import NUMBERING
from morrow.notes.items.context import Reading
from morrow.notes.items.facts import Facts
from morrow.notes.items.marks import read_marks
from morrow.notes.items.phrase import Phrase
from morrow.notes.markdown.outline import Outline
from morrow.notes.text.folding import fold

# The time at which a log's section was written: `09:20 - `, `(2:05 PM PST)`, `（14:00-15:30）`.
_TIME = r"\d{1,2}:\d\d(?: ?[ap]m)?"
_TIME_STAMP = re.compile(rf"~?{_TIME}(?: ?[-–~] ?{_TIME})?(?: (?:utc|gmt|[ecmp][sd]?t)\b)?")


def subject_of(title: Phrase) -> str:
    """The heading without its number, stamps and marks."""
    if numbering := NUMBERING.match(title.text):
        title.cut(*numbering.span())
    cut_time_stamps(title)
    for when in title.dates:
        if when.form is Form.FULL:
            title.cut(when.start, when.end)
    read_marks(title, Facts())
    return title.wording()


def cut_time_stamps(title: Phrase) -> None:
    for stamp in _TIME_STAMP.finditer(title.text):
        title.cut(*stamp.span())


def is_basics(title: Phrase) -> bool:
    """Whether the fields under this heading of a project's note are the project's own."""
    return (
        title.block.section is None
        or title.reading.vocabulary.matcher("headings.basics").search(title.text) is not None
    )


def project_name(outline: Outline, reading: Reading) -> str:
    title = next((block for block in outline.blocks[:10] if block.is_title), None)
    if title is None or _says_only_basics(title.plain, reading):
        return PurePosixPath(reading.path).stem
    name = subject_of(Phrase(title, reading, end=title.start + 200))
    label, colon, _ = fold(name).partition(":")
    is_labelled = colon and reading.vocabulary.matcher("headings.project").keys_of(label.strip())
    return name[len(label) + 1 :].strip() if is_labelled else name


def _says_only_basics(heading: str, reading: Reading) -> bool:
    return bool(reading.vocabulary.matcher("headings.basics").keys_of(fold(heading)))
