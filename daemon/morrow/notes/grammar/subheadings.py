"""Whether a heading or label is an item itself, or only stands over a list."""

import re

from morrow.notes.dates import leading_time
from morrow.notes.grammar.entries import is_a_choice
from morrow.notes.grammar.headings import NUMBERING, Meaning
from morrow.notes.grammar.labels import inline_label, is_planned
from morrow.notes.grammar.marks import TICK, is_still_open
from morrow.notes.grammar.phrase import Phrase, is_a
from morrow.notes.grammar.scope import Scope, starts_afresh
from morrow.notes.grammar.survey import Survey
from morrow.notes.outline import Shape

_WORDS = re.compile(r"[a-z]+|[\u3400-\u9fff]{2}")
_FEWEST_WORDS = 5


def count_words(text: str) -> int:
    return len(_WORDS.findall(text))


def is_item_heading(title: Phrase, scope: Scope, survey: Survey) -> bool:
    """Under a to-do heading, a subheading is an item unless it only groups a list of them."""
    block = title.block
    if starts_afresh(title) or title.reading.is_study:
        return False
    if scope.implied:
        return bool(NUMBERING.match(title.text) or leading_time(title.text, title.reading.vocabulary))
    if not block.children:
        return block.shape is Shape.HEADING or (bool(NUMBERING.match(title.text)) and ":" not in title.text)
    if (block.section is None or block.section.level == 1) and not survey.holds_only_text(block):
        return bool(survey.fields(block))  # a task file's own sections are lists, whatever they are called
    opens_with_text = block.shape is Shape.HEADING and block.children[0].shape is Shape.TEXT
    is_its_own = survey.title(block).parts[0] is Meaning.OTHER
    opens_with_text &= is_its_own or count_words(title.text) > 2  # not "Project goals"
    is_stated = is_its_own and _is_a_sentence(title)
    return bool(NUMBERING.match(title.text) or opens_with_text or is_stated or survey.fields(block))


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


def lists_choices(title: Phrase, survey: Survey) -> bool:
    """Whether the entries below are the answers to one question."""
    if survey.holds_boxes(title.block):
        return False
    entries = [line for line in survey.details(title.block) if line.block.shape is Shape.ENTRY]
    if len(entries) < 2:
        return False
    if title.reading.vocabulary.matcher("headings.decision").search(title.text):
        return not any("?" in entry.text for entry in entries)
    return all(map(is_a_choice, entries))


def tells_of_past(title: Phrase) -> bool:
    """`今天已发`, `Backups ✅ (we have these)`: a part of a plan that is already behind it."""
    is_told = any(not is_a(cue, "also_an_order") and not cue.word.isascii() for cue in title.each("did", "done"))
    return bool(is_told or TICK.search(title.text)) and not is_still_open(title)
