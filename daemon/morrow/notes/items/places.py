"""What a line is to the lines around it: an entry of their list, a heading for those below, or a field."""

import re

from morrow.model import Kind
from morrow.notes.headings import Meaning
from morrow.notes.items.context import Reading
from morrow.notes.items.fields import opening_field
from morrow.notes.items.imperatives import is_imperative
from morrow.notes.items.labels import inline_label
from morrow.notes.items.phrase import Phrase, is_a
from morrow.notes.items.placeholders import is_unfilled
from morrow.notes.items.scope import KINDS, Scope
from morrow.notes.markdown.block_index import Survey, is_audit_line
from morrow.notes.markdown.outline import Block, Shape
from morrow.notes.text.folding import fold

_AREA = re.compile(r"[a-z]+(?: [a-z]+ *:| *:)?|[\u3400-\u9fff]{2,4} *:")
_LONGEST_GROUP = 60


def is_listed(block: Block, scope: Scope, survey: Survey) -> bool:
    """A paragraph under a to-do heading is an item only where the section has no list."""
    if block.shape is Shape.ENTRY:
        return True
    title, line = block.section, survey.phrase(block)
    if block.quoted or block.body.startswith(("_", "(", "（", "*")):
        return False
    if survey.is_bare_list and _is_a_bare_task(line):
        return True
    if title is None or title.level == 1 or not survey.holds_only_text(block.parent):
        return False
    if title.path[-1] != scope.title and (scope.implied or survey.title(title).names_a_subject):
        return False
    is_a_memo = line.reading.vocabulary.matcher("headings.memo").search(fold(scope.title)) is not None
    return not is_a_memo or _is_a_bare_task(line) or any(is_imperative(line, part.start) for part in line.clauses)


def _is_a_bare_task(line: Phrase) -> bool:
    is_a_stamp = line.reading.vocabulary.matcher("headings.last_updated").search(line.text) is not None
    return not is_a_stamp and not line.text.rstrip(" ✅❌").endswith((".", "。"))


def is_group(phrase: Phrase, scope: Scope, survey: Survey) -> bool:
    """An entry such as `- Tomorrow:` or `- **P0**` is a heading for the entries under it."""
    if scope.kind and any(child.box is not None for child in phrase.block.children):
        return phrase.block.body.rstrip(":： ").endswith("**") or phrase.text.rstrip().endswith(":")
    if len(phrase.text) > _LONGEST_GROUP or (opening_field(phrase) and not phrase.find("who")):
        return False
    if scope.kind is Kind.TODO and _names_an_area(phrase, survey):
        return True
    title = survey.title(phrase.block)
    if title.meaning is Meaning.OTHER or (title.meaning is Meaning.REMARKS and not scope.kind):
        return False
    is_label = phrase.text.rstrip().endswith(":") and not (scope.kind and title.names_a_subject)
    return is_label or not title.has_own_words


def could_be_item(block: Block, scope: Scope, reading: Reading) -> bool:
    """Going by its place and its opening. Long prose and pasted data are passed over in silence."""
    if scope.meaning in (Meaning.REFERENCE, Meaning.PROCEDURE) or is_audit_line(block):
        return False
    if block.box is not None:
        return not block.box.strip()
    if scope.kind and block.shape in (Shape.ENTRY, Shape.ROW):
        return True
    label = inline_label(Phrase(block, reading, end=block.start + _LONGEST_GROUP))
    return label is not None and label.title.meaning in KINDS


def _names_an_area(phrase: Phrase, survey: Survey) -> bool:
    """`- Home:` or `- Alice` over entries that are orders themselves."""
    if (
        not _AREA.fullmatch(phrase.text.strip())
        or is_imperative(phrase)
        or survey.title(phrase.block).meaning is not Meaning.OTHER
    ):
        return False
    entries = survey.details(phrase.block)
    return bool(entries) and 2 * sum(map(is_imperative, entries)) >= len(entries)


def is_only_advice(phrase: Phrase) -> bool:
    """The next steps of a long study are what its writer recommends, until they get a checkbox or a deadline."""
    return phrase.reading.is_study and not phrase.find("due")


def has_subject(phrase: Phrase) -> bool:
    """`Waiting on: the quote` and `Due Friday: the report` are items, not fields of their heading."""
    cue = opening_field(phrase)
    if cue is None or is_unfilled(phrase):
        return False
    return is_a(cue, "who") or (is_a(cue, "review", "due", "by") and not _is_only_a_date(phrase))


def _is_only_a_date(field: Phrase) -> bool:
    """`Due: Mar 18 (in a week)`, and not `Review: the draft` or `Due Friday: the report`."""
    if not field.dates or field.cue_before(field.dates[0].start) is None:
        return False
    return not field.text[field.dates[0].end :].lstrip().startswith((":", "- ", "— "))
