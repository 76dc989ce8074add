"""Decides whether a heading or label is an item itself or only stands over a list, and words it as a subject."""

import re
from pathlib import PurePosixPath

from morrow.language import HAN
from morrow.model import Kind
from morrow.notes.dates import Form, leading_time
from morrow.notes.headings import NUMBERING, TIME_STAMP, Meaning, is_named
from morrow.notes.items.context import Line, Reading, Survey
from morrow.notes.items.entries import is_a_choice
from morrow.notes.items.labels import inline_label, is_planned
from morrow.notes.items.placeholders import is_unfilled
from morrow.notes.items.scope import KINDS, Scope, starts_afresh
from morrow.notes.markdown.outline import Outline, Shape
from morrow.notes.sentences.facts import Facts
from morrow.notes.sentences.marks import TICK, is_still_open, read_marks
from morrow.notes.sentences.phrase import is_a
from morrow.notes.text.folding import fold

_WORDS = re.compile(rf"[a-z]+|[{HAN}]{{2}}")
_FEWEST_WORDS = 5


def count_words(text: str) -> int:
    return len(_WORDS.findall(text))


def is_item_heading(title: Line, scope: Scope, survey: Survey) -> bool:
    """Return whether a subheading of a to-do section is an item, and does not only group a list of them."""
    block, parts = title.block, survey.title(title.block).parts
    if starts_afresh(title) or title.reading.is_study or survey.is_bare_list:
        return False
    is_numbered = NUMBERING.match(title.text) is not None
    if scope.implied or scope.topic:
        return is_numbered or leading_time(title.text, title.vocabulary) is not None
    if not block.children:
        is_alone = block.shape is Shape.HEADING and not survey.heads_code(block)
        return is_alone or (is_numbered and ":" not in title.text)
    has_fields = not all(map(is_unfilled, survey.fields(block)))
    if (block.section is None or block.section.level == 1) and not survey.holds_only_text(block):
        return has_fields  # a task file's own sections are lists, whatever they are called
    is_described = block.shape is Shape.HEADING and block.children[0].shape is Shape.TEXT
    is_described &= parts[0] is Meaning.OTHER or count_words(title.text) > 2  # not "Project goals"
    return is_numbered or is_described or has_fields or _states_a_task(title, parts)


def _states_a_task(title: Line, parts: tuple[Meaning, ...]) -> bool:
    """Return whether it is `Fix the login on old phones` or `Priority: call three clients`, and not `Website`."""
    first, *rest = (count_words(title.text[clause.start : clause.end]) for clause in title.clauses)
    if parts[:2] == (Meaning.PLAN, Meaning.OTHER) and rest and title.clauses[0].closer == ":":
        return rest[0] >= 3 and all(when.start > title.clauses[0].end for when in title.dates)
    is_a_sentence = parts[0] is Meaning.OTHER and first >= _FEWEST_WORDS
    return is_a_sentence and not title.dates and not title.search("headings.lead_in")


def is_todo_with_subject(title: Line, survey: Survey) -> bool:
    """Return whether it is `TODO: migrate the wiki` or `[TODO] New wiki`, with no list of tasks below it."""
    parts = survey.title(title.block).parts
    if len(parts) < 2 or parts[0] not in (Meaning.TODO, Meaning.PLAN):
        return False
    if (label := inline_label(title)) is None:
        is_tagged = parts[0] is Meaning.TODO and title.text.startswith(("[", "【"))
        is_described = all(child.shape is Shape.TEXT for child in title.block.children[:1])
        return is_tagged and is_described and not survey.holds_boxes(title.block)
    if parts[0] is Meaning.PLAN:
        return title.raw[label.start : label.end].isupper() and is_planned(title, label) and not title.dates
    return parts[1] is Meaning.OTHER and (survey.holds_only_text(title.block) or title.find("either") is not None)


def decision_in(title: Line, survey: Survey) -> Kind | None:
    """Return the kind of the one item that a heading is, if the entries below are the answers to its question."""
    meaning, wait = survey.title(title.block).meaning, title.find("wait", "wait_if_reply")
    is_choosing = wait is not None and wait.start == title.clause_at(wait.start).start
    is_choosing = bool(wait and (is_choosing or title.begins_at(wait.start)) and title.find("choose", start=wait.end))
    is_choosing &= not title.reading.is_document and meaning not in (Meaning.DONE, Meaning.REFERENCE, Meaning.PROCEDURE)
    if not (is_choosing or meaning in (Meaning.TODO, Meaning.WAITING)) or survey.holds_boxes(title.block):
        return None
    entries = [line for line in survey.details(title.block) if line.block.shape is Shape.ENTRY]
    is_asked = is_choosing or title.search("headings.decision")
    are_choices = all("?" not in entry.text if is_asked else is_a_choice(entry) for entry in entries)
    return None if len(entries) < 2 or not are_choices else Kind.WAITING if is_choosing else KINDS[meaning]


def tells_of_past(title: Line) -> bool:
    """Return whether this part of a plan is already behind it: `今天已发`, `Backups ✅ (we have these)`."""
    verbs = [*title.each("did", "done"), *(cue for cue in title.each("since_after") if cue.word.startswith("已"))]
    is_told = any(not is_a(cue, "also_an_order") and not cue.word.isascii() for cue in verbs)
    return bool(is_told or TICK.search(title.text)) and not is_still_open(title)


def subject_of(title: Line) -> str:
    """Return the heading without its number, stamps and marks."""
    if numbering := NUMBERING.match(title.text):
        title.cut(*numbering.span())
    cut_time_stamps(title)
    for when in title.dates:
        if when.form is Form.FULL:
            title.cut(when.start, when.end)
    read_marks(title, Facts())
    return title.wording()


def cut_time_stamps(title: Line) -> None:
    for stamp in TIME_STAMP.finditer(title.text):
        title.cut(*stamp.span())


def project_name(outline: Outline, reading: Reading) -> str:
    """Return the name that a project's note gives itself in its title, or else its file's name."""
    title = next((block for block in outline.blocks[:10] if block.is_title), None)
    if title is None or is_named(title.plain, reading.vocabulary, "headings.basics"):
        return PurePosixPath(reading.path).stem
    name = subject_of(Line(title, reading, end=title.start + 200))
    label, colon, _ = fold(name).partition(":")
    return name[len(label) + 1 :].strip() if colon and is_named(label, reading.vocabulary, "headings.project") else name
