"""Decides what a line is to the list around it: a task, a remark that strayed in, a group's name or a field."""

import re

from morrow.language import HAN, has_chinese
from morrow.model import Kind, NoteKind
from morrow.notes.dates import Form, leading_time
from morrow.notes.headings import Meaning, ends_in
from morrow.notes.items.context import Line, Reading, Survey
from morrow.notes.items.labels import inline_label
from morrow.notes.items.placeholders import is_unfilled
from morrow.notes.items.scope import KINDS, Scope
from morrow.notes.markdown.block_index import is_audit_line
from morrow.notes.markdown.outline import Block, Shape
from morrow.notes.sentences.clauses import is_order
from morrow.notes.sentences.facts import Facts
from morrow.notes.sentences.fields import opening_field
from morrow.notes.sentences.marks import is_still_open
from morrow.notes.sentences.phrase import WORD, is_a
from morrow.notes.text import english
from morrow.notes.text.folding import fold
from morrow.notes.text.lexicon import Hit

_CHOICE = re.compile(r" ?(?:[a-z]|\d|[一二三四])(?![a-z0-9])\W")
_FIGURE = re.compile(r"[^:]{0,24}: *(?:[~.]?/\S+|[\da-f-]{20,}) *|\W*\d[\d,.]* ?\w\W*")  # a path, id or amount
_AREA = re.compile(rf"[a-z]+(?: [a-z]+ *:| *:)?|[{HAN}]{{2,4}} *:")
_LONGEST_GROUP = 60


def is_listed(line: Line, scope: Scope, survey: Survey) -> bool:
    """Return whether a line of a to-do section is one of its items. A paragraph is only where there is no list."""
    block, title = line.block, line.block.section
    if line.reading.is_study and not line.find("due"):
        return False  # the next steps of a long study are only its advice
    if block.shape is Shape.ENTRY:
        return not scope.topic or _asks_something(line)
    if scope.topic or block.quoted or block.body.startswith(("_", "(", "（", "*")):
        return False
    is_bare = not line.search("headings.last_updated") and not line.text.rstrip(" ✅❌").endswith((".", "。"))
    if survey.is_bare_list and is_bare:
        return True
    if title is None or title.level == 1 or not survey.holds_only_text(block.parent):
        return False
    if title.path[-1] != scope.title and (scope.implied or survey.title(title).names_a_subject):
        return False
    is_a_memo = line.vocabulary.matcher("headings.memo").search(fold(scope.title)) is not None
    return not is_a_memo or is_bare or any(is_order(line, clause.start) for clause in line.clauses)


def _asks_something(line: Line) -> bool:
    """Return whether an entry under one piece of work is a step of it, by an order or a time, and not a fact."""
    if any(is_order(line, clause.start) for clause in line.clauses if not clause.bracketed):
        return True
    is_timed = any(not line.clause_at(when.start).bracketed and when.form is not Form.DOUBTFUL for when in line.dates)
    has_a_verb = has_chinese(line.text) and (":" not in line.text or line.find("work", "checks", "watch", "will"))
    return bool(is_timed or has_a_verb or leading_time(line.text, line.vocabulary)) and not line.find("did", "was")


def asks_nothing(line: Line, facts: Facts, scope: Scope) -> bool:
    """Return whether an entry of a to-do list is a rule, a choice, a figure, a remark or a forecast."""
    if facts.due or line.box is not None:
        return False
    if line.opens_with("standing") or is_a_choice(line) or is_a_remark(line) or (line.is_dated and _is_optional(line)):
        return True
    if unaided := line.find("by_itself") or _foretold(line, scope):
        return not line.find("work", "watch", "checks", "will", "must", end=unaided.start)
    is_asked = facts.kind is not Kind.TODO or is_still_open(line) or line.find("need", "will")
    if scope.underway and not is_asked and line.reading.kind is not NoteKind.TASKS:
        is_an_obstacle = ends_in(scope.title, line.vocabulary, "headings.obstacles")
        is_a_service = line.is_dated and line.search("grammar.running") and not line.find("work", "chore")
        return is_an_obstacle or bool(is_a_service)
    return _FIGURE.fullmatch(line.text) is not None and not is_order(line)


def is_a_remark(phrase: Line) -> bool:
    """Return whether it is a particular or a reason: `Venue: the town hall`, `Deferred because it rained`."""
    first, words = WORD.search(phrase.remainder()), phrase.vocabulary
    if first is None or is_still_open(phrase) or phrase.find("need", "will"):
        return False
    if label := words.matcher("grammar.particulars").match(phrase.text, first.start()):
        is_asked = phrase.find("work", "checks", start=label.end) or phrase.search("grammar.imperatives")
        return phrase.text[label.end :].lstrip().startswith(":") and not is_asked
    return words.matcher("grammar.remarks").match(phrase.text, first.start()) is not None and len(phrase.clauses) < 3


def _is_optional(phrase: Line) -> bool:
    """Return whether all of it is optional: `Order boxes (if needed)`, but not `Count and reorder if needed`."""
    cue = phrase.find("optional")
    if cue is None:
        return False
    clause = phrase.clause_at(cue.start)
    return phrase.begins_at(cue.start) or (len(phrase.clauses) == 2 and clause[:2] == (cue.start, cue.end))


def _foretold(line: Line, scope: Scope) -> Hit | None:
    """Return the `will` of `The shop will send receipts automatically`. A day's plan needs none: `早报自动发送`."""
    unaided = line.find("unaided", end=line.clauses[0].end) if line.clauses and not is_order(line) else None
    will = unaided and (line.find("future", end=unaided.start) or (unaided if scope.due else None))
    return will if will and not line.begins_at(will.start) else None


def is_a_choice(line: Line) -> bool:
    """Return whether it is one of several answers: `Option B: rent one`, `方案一：自建`."""
    option = line.opens_with("option")
    return option is not None and _CHOICE.match(line.text, option.end) is not None


def past_verb(line: Line) -> str | None:
    """Return the word that makes an entry an account of what was done: `Fixed the latch`, `已交房租`."""
    first, words = line.opens_with("did", "done"), english.words_of(line.text)
    if first:
        verb = None if is_a(first, "work", "also_an_order") else line.quote(first.start, first.end)
    else:
        verb = words[0] if words[1:2] == ["the"] and english.opens_in_the_past(line.text) else None
    is_all = verb and len(line.clauses) == 1 and not is_still_open(line) and not line.find("will", "by", "due")
    return verb if is_all else None


def is_watching(phrase: Line, facts: Facts) -> bool:
    cue = phrase.find("watch", "keep_watching")
    if cue is None:
        return False
    begins = phrase.begins_at(cue.start) and not is_a(cue, "only_a_verb")
    return begins or is_a(cue, "keep_watching") or facts.period is not None


def is_group(phrase: Line, scope: Scope, survey: Survey) -> bool:
    """Return whether an entry such as `- Tomorrow:` or `- **P0**` is a heading for the entries under it."""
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


def _names_an_area(phrase: Line, survey: Survey) -> bool:
    """Return whether it is `- Home:` or `- Alice`, over entries that are orders themselves."""
    is_a_name = _AREA.fullmatch(phrase.text.strip()) and not is_order(phrase)
    if not is_a_name or survey.title(phrase.block).meaning is not Meaning.OTHER:
        return False
    entries = survey.details(phrase.block)
    return bool(entries) and 2 * sum(map(is_order, entries)) >= len(entries)


def could_be_item(block: Block, scope: Scope, reading: Reading) -> bool:
    """Return whether a line that is too long to read looks like an item by its place and its opening."""
    if scope.meaning in (Meaning.REFERENCE, Meaning.PROCEDURE) or is_audit_line(block):
        return False
    if block.box is not None:
        return not block.box.strip()
    if scope.kind and block.shape in (Shape.ENTRY, Shape.ROW):
        return True
    label = inline_label(Line(block, reading, end=block.start + _LONGEST_GROUP))
    return label is not None and label.title.meaning in KINDS


def has_subject(phrase: Line) -> bool:
    """Return whether a field is an item by itself: `Waiting on: the quote`, `Due Friday: the report`."""
    cue = opening_field(phrase)
    if cue is None or is_unfilled(phrase):
        return False
    return is_a(cue, "who") or (is_a(cue, "review", "due", "by") and not _is_only_a_date(phrase))


def _is_only_a_date(field: Line) -> bool:
    """Return whether the value is only a date: `Due: Mar 18 (in a week)`, but not `Review: the draft`."""
    if not field.dates or field.cue_before(field.dates[0].start) is None:
        return False
    return not field.text[field.dates[0].end :].lstrip().startswith((":", "- ", "— "))
