"""Reads the forms that an item takes: an entry in a list, a sentence, or a heading with fields under it."""

from morrow.language import has_chinese
from morrow.model import Kind, Mark, Mention, NoteKind, Role
from morrow.notes.dates import Form
from morrow.notes.headings import NUMBERING, Meaning
from morrow.notes.items.context import Line
from morrow.notes.items.entries import asks_nothing, is_a_remark, is_watching, past_verb
from morrow.notes.items.labels import cut_empty_label
from morrow.notes.items.mentions import anchor_of, make_mention
from morrow.notes.items.placeholders import is_placeholder, is_unfilled
from morrow.notes.items.scope import Scope
from morrow.notes.items.task_syntax import has_date_field, read_task_syntax
from morrow.notes.markdown.outline import LABEL_LEVEL
from morrow.notes.sentences.deadlines import coming_date
from morrow.notes.sentences.facts import Certainty, Facts
from morrow.notes.sentences.fields import opening_field, read_phrase
from morrow.notes.sentences.marks import is_still_open, read_status
from morrow.notes.sentences.statement import dated_kind, read_commitment, read_report
from morrow.notes.sentences.waits import read_assignment, read_chase, read_promise, read_question
from morrow.notes.text.blanking import blank


def listed_item(phrase: Line, details: list[Line], scope: Scope, facts: Facts) -> Mention | None:
    """Read a line that is an item by its box, label or place, as the facts say. `details` are the lines under it."""
    is_a_todo = facts.kind is Kind.TODO
    if phrase.block.is_title and (numbering := NUMBERING.match(phrase.text)):
        phrase.cut(*numbering.span())
    read_line(phrase, facts)
    is_a_dated_box = phrase.box is not None and facts.due is not None
    if not is_a_dated_box and (is_placeholder(phrase) or asks_nothing(phrase, facts, scope)):
        return None
    cut_empty_label(phrase)
    is_plain = phrase.box is None and "keyword" not in facts.spans
    if facts.kind is Kind.TODO and not (is_plain and (read_assignment(phrase, facts) or read_question(phrase, facts))):
        read_promise(phrase, facts, in_list=True)
    _read_details(details, facts)
    if is_plain and is_a_todo and facts.kind is Kind.TODO and (verb := past_verb(phrase)):
        facts.close(Mark.DONE, f'it begins with "{verb}"')
    if facts.kind is Kind.TODO and (facts.review or is_watching(phrase, facts)):
        facts.kind = Kind.WATCH
    return make_mention(phrase, facts, scope)


def read_line(phrase: Line, facts: Facts, *, in_prose: bool = False) -> None:
    """Add all that the line states to the facts, in words or in another tool's syntax."""
    read_task_syntax(phrase, facts)
    read_phrase(phrase, facts, in_prose=in_prose)


def _read_details(details: list[Line], facts: Facts) -> None:
    """Read the fields among the lines under an item. A ✅ on a step there does not finish it."""
    for detail in (detail for detail in details if not is_unfilled(detail)):
        if opening_field(detail) or detail.opens_with("wait") or has_date_field(detail):
            own = facts.due
            read_line(detail, facts)
            if own and facts.due and facts.due.certainty is own.certainty is Certainty.STATED:
                facts.due = own
        elif state := detail.opens_with("done", "dropped"):
            rest = blank(detail.text, [state[:2], *((when.start, when.end) for when in detail.dates)])
            if not any(map(str.isalpha, rest)):
                read_status(detail, 0, len(detail.text), facts)


def stated_in_heading(heading: Line, scope: Scope) -> Kind | None:
    """Return the kind of item that a heading such as `Broken gutter (still pending)` says that its subject is."""
    states = ("open", "underway", "to_be", "wait", "wait_if_reply", "due")
    if scope.meaning is Meaning.PROCEDURE or not _hears_prose(heading, scope):
        return None
    introduces_list = heading.text.rstrip().endswith(":") and bool(heading.block.children)
    if introduces_list or not heading.find(*states, start=heading.clauses[0].end):
        return None
    trial, facts = Line(heading.block, heading.reading), Facts()
    read_line(trial, facts, in_prose=True)
    is_underway = facts.underway and heading.is_dated and not heading.find("only_a_state")
    otherwise = Kind.TODO if facts.has_deadline or is_underway else None
    return facts.kind if read_commitment(trial, facts, None) else otherwise


def sentence(phrase: Line, fields: list[Line], scope: Scope) -> Mention | None:
    """Read a line of narrative, which may state a commitment or tell of one."""
    finished = scope.meaning in (Meaning.DONE, Meaning.DROPPED)
    facts = Facts()
    read_line(phrase, facts, in_prose=True)
    _read_details(fields, facts)
    if read_chase(phrase, facts):
        return make_mention(phrase, facts, scope, role=Role.CHASE)
    if _hears_prose(phrase, scope):
        is_reviewed = facts.review and bool(phrase.block.children) and not finished  # an agreement's review field
        facts.kind = Kind.WATCH if is_reviewed and not facts.kind else facts.kind
        if is_reviewed or read_commitment(phrase, facts, None if finished else lambda: anchor_of(phrase, facts, scope)):
            cut_empty_label(phrase)
            return make_mention(phrase, facts, scope)
    if finished and not is_still_open(phrase):
        facts.close(Mark.DONE if scope.meaning is Meaning.DONE else Mark.DROPPED, f'it stands under "{scope.title}"')
    return make_mention(phrase, facts, scope, role=Role.REPORT) if read_report(phrase, facts) else None


def is_an_event(heading: Line, scope: Scope) -> bool:
    """Return whether a heading is something that was to take place, as `Incubator demo (Feb 24)` is."""
    is_named = 1 < heading.block.level < LABEL_LEVEL and heading.find("event")
    is_over = heading.find("did", "done", "dropped", "past")
    return bool(is_named) and not is_over and scope.meaning is not Meaning.PROCEDURE and is_to_come(heading, scope)


def is_to_come(phrase: Line, scope: Scope) -> bool:
    """Return whether the line names a day that was still to come."""
    if not _hears_prose(phrase, scope) or scope.meaning is Meaning.DONE or not phrase.dates:
        return False
    anchor = anchor_of(phrase, Facts(), scope)
    when = coming_date(phrase, Facts(), anchor, has_day=True)
    if when is None or when.resolve(anchor) == anchor or phrase.find("rule") or is_a_remark(phrase):
        return False
    is_on_the_calendar = when.form in (Form.FULL, Form.MONTH_DAY, Form.FIGURES)
    return is_on_the_calendar or (phrase.is_dated and (when.is_coming or scope.schedule))


def titled_item(subject: str, fields: list[Line], scope: Scope, *, is_a_project: bool = False) -> Mention | None:
    """Read `Status:` and `Due:` lines that speak of the heading above. The mention is at the one that makes it."""
    facts, maker = Facts(), None
    for line in fields:
        read_line(line, facts)
        if maker is None and (facts.has_deadline or (not is_a_project and (facts.kind or facts.said_open))):
            maker = line
    if is_a_project:
        facts.kind, facts.since, facts.reasons = Kind.TODO, None, ["it is the project's deadline"]
        return make_mention(maker, facts, scope, text=subject) if maker else None
    if maker is None:
        status = next((line for line in fields if line.find("status")), None)
        is_told = status and subject and facts.mark is not Mark.OPEN and read_report(status, facts)
        return make_mention(status, facts, scope, role=Role.REPORT, text=subject) if status and is_told else None
    if scope.meaning is Meaning.PROCEDURE or maker.reading.kind is NoteKind.HANDOFF or not _hears_prose(maker, scope):
        return None
    if facts.kind is None and not facts.said_open:
        facts.kind = Kind.WATCH if facts.review else dated_kind(maker, facts, anchor_of(maker, facts, scope))
        if facts.kind is None:
            return None
    text = joined(subject, facts.state_words)
    facts.reasons.insert(0, "it is a field of the heading above")
    return make_mention(maker, facts, scope, text=text) if text else None


def joined(subject: str, words: str) -> str:
    return ("：" if has_chinese(subject + words) else ": ").join(part for part in (subject, words) if part)


def _hears_prose(phrase: Line, scope: Scope) -> bool:
    return scope.meaning is not Meaning.STATUS_LOG and not phrase.reading.is_document
