"""Whether a heading or label is an item itself, or only stands over a list."""

import re

from morrow.model import Kind
from morrow.notes.dates import leading_time
from morrow.notes.headings import NUMBERING, Meaning
from morrow.notes.items.entries import is_a_choice
from morrow.notes.items.labels import inline_label, is_planned
from morrow.notes.items.marks import TICK, is_still_open
from morrow.notes.items.phrase import Phrase, is_a
from morrow.notes.items.placeholders import is_unfilled
from morrow.notes.items.scope import KINDS, Scope, starts_afresh
from morrow.notes.markdown.block_index import Survey
from morrow.notes.markdown.outline import Shape

_WORDS = re.compile(r"[a-z]+|[\u3400-\u9fff]{2}")
_FEWEST_WORDS = 5


def count_words(text: str) -> int:
    return len(_WORDS.findall(text))


def is_item_heading(title: Phrase, scope: Scope, survey: Survey) -> bool:
    """Under a to-do heading, a subheading is an item unless it only groups a list of them."""
    block = title.block
    if starts_afresh(title) or title.reading.is_study or survey.is_bare_list:
        return False
    if scope.implied:
        return bool(NUMBERING.match(title.text) or leading_time(title.text, title.reading.vocabulary))
    if not block.children:
        return block.shape is Shape.HEADING or (bool(NUMBERING.match(title.text)) and ":" not in title.text)
    if (block.section is None or block.section.level == 1) and not survey.holds_only_text(block):
        return _has_fields(title, survey)  # a task file's own sections are lists, whatever they are called
    opens_with_text = block.shape is Shape.HEADING and block.children[0].shape is Shape.TEXT
    is_its_own = survey.title(block).parts[0] is Meaning.OTHER
    opens_with_text &= is_its_own or count_words(title.text) > 2  # not "Project goals"
    is_stated = is_its_own and _is_a_sentence(title)
    is_stated |= _is_a_named_task(title, survey)
    return bool(NUMBERING.match(title.text) or opens_with_text or is_stated or _has_fields(title, survey))


def _has_fields(title: Phrase, survey: Survey) -> bool:
    return not all(map(is_unfilled, survey.fields(title.block)))


def _is_a_named_task(title: Phrase, survey: Survey) -> bool:
    """`Priority: interview three customers`, and not `Priority: high` or `Task: website`."""
    if survey.title(title.block).parts[:2] != (Meaning.PLAN, Meaning.OTHER) or len(title.clauses) < 2:
        return False
    label, task = title.clauses[:2]
    is_a_day = any(when.start < label.end for when in title.dates)
    return label.closer == ":" and not is_a_day and count_words(title.text[task.start : task.end]) >= 3


def _is_a_sentence(title: Phrase) -> bool:
    """`Fix the login on old phones` is a task with its details below; `Website` names a group of tasks."""
    first = title.text[title.clauses[0].start : title.clauses[0].end]
    is_lead_in = title.reading.vocabulary.matcher("headings.lead_in").search(title.text) is not None
    return count_words(first) >= _FEWEST_WORDS and not title.dates and not is_lead_in


def is_todo_with_subject(title: Phrase, survey: Survey) -> bool:
    """`TODO: migrate the wiki`, `[TODO] New wiki` or `ACTION: renew the key`, with no list of tasks below it."""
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


def decision_in(title: Phrase, survey: Survey) -> Kind | None:
    """The kind of the one item that a heading is, when the entries below are the answers to its question."""
    meaning = survey.title(title.block).meaning
    is_choosing = _waits_for_a_choice(title) and meaning not in (Meaning.DONE, Meaning.REFERENCE, Meaning.PROCEDURE)
    if not is_choosing and meaning not in (Meaning.TODO, Meaning.WAITING):
        return None
    if not _lists_choices(title, survey, is_choosing=is_choosing):
        return None
    return Kind.WAITING if is_choosing else KINDS[meaning]


def _waits_for_a_choice(title: Phrase) -> bool:
    wait = title.find("wait", "wait_if_reply")
    if wait is None or title.reading.is_document or not title.find("choose", start=wait.end):
        return False
    return wait.start == title.clause_at(wait.start).start or title.begins_at(wait.start)


def _lists_choices(title: Phrase, survey: Survey, *, is_choosing: bool) -> bool:
    if survey.holds_boxes(title.block):
        return False
    entries = [line for line in survey.details(title.block) if line.block.shape is Shape.ENTRY]
    if len(entries) < 2:
        return False
    if is_choosing or title.reading.vocabulary.matcher("headings.decision").search(title.text):
        return not any("?" in entry.text for entry in entries)
    return all(map(is_a_choice, entries))


def tells_of_past(title: Phrase) -> bool:
    """`今天已发`, `Backups ✅ (we have these)`: a part of a plan that is already behind it."""
    verbs = [*title.each("did", "done"), *(cue for cue in title.each("since_after") if cue.word.startswith("已"))]
    is_told = any(not is_a(cue, "also_an_order") and not cue.word.isascii() for cue in verbs)
    return bool(is_told or TICK.search(title.text)) and not is_still_open(title)
