"""The forms an item takes: an entry in a list, a sentence, a label, or a heading with fields under it."""

import re

from morrow.model import Kind, Mark, Mention, NoteKind, Role
from morrow.notes.headings import NUMBERING, Meaning
from morrow.notes.items import prose
from morrow.notes.items.chases import read_chase
from morrow.notes.items.entries import asks_nothing, is_watching, past_verb
from morrow.notes.items.facts import Certainty, Facts
from morrow.notes.items.fields import cut_reply_clauses, opening_field, read_phrase
from morrow.notes.items.labels import cut_empty_label
from morrow.notes.items.marks import is_still_open, read_status
from morrow.notes.items.mentions import anchor_of, make_mention
from morrow.notes.items.phrase import Phrase, is_a
from morrow.notes.items.placeholders import is_placeholder, is_unfilled
from morrow.notes.items.promises import read_assignment, read_listed_promise, read_question
from morrow.notes.items.scope import Scope
from morrow.notes.items.waits import name_at

_CHINESE = re.compile(r"[\u3400-\u9fff]")


def listed_item(phrase: Phrase, details: list[Phrase], scope: Scope, kind: Kind, reason: str) -> Mention | None:
    """A line that is an item by its checkbox, label or place. `details` are the lines that belong to it."""
    facts = Facts(kind=kind, reasons=[reason])
    if phrase.block.is_title and (numbering := NUMBERING.match(phrase.text)):
        phrase.cut(*numbering.span())
    read_phrase(phrase, facts)
    if is_placeholder(phrase) or asks_nothing(phrase, facts, scope):
        return None
    cut_empty_label(phrase)
    if facts.kind is Kind.TODO and phrase.block.box is None:
        facts.kind = read_assignment(phrase, facts) or read_question(phrase, facts) or facts.kind
    if facts.kind is Kind.TODO:
        facts.kind = read_listed_promise(phrase, facts) or facts.kind
    _read_details(details, facts)
    if phrase.block.box is None and kind is Kind.TODO and facts.kind is kind and (verb := past_verb(phrase)):
        facts.close(Mark.DONE, f'it begins with "{verb}"')
    if facts.kind is Kind.TODO and (facts.review or is_watching(phrase, facts)):
        facts.kind = Kind.WATCH
    return make_mention(phrase, facts, scope)


def stated_in_heading(heading: Phrase, scope: Scope) -> tuple[Kind, str] | None:
    """`Broken gutter (still pending)`: a subject first, and then how it stands. Gives its kind and the reason."""
    states = ("open", "underway", "to_be", "wait", "wait_if_reply", "due")
    if scope.meaning is Meaning.PROCEDURE or not _hears_prose(heading, scope):
        return None
    introduces_list = heading.text.rstrip().endswith(":") and bool(heading.block.children)
    if introduces_list or not heading.find(*states, start=heading.clauses[0].end):
        return None
    trial, facts = Phrase(heading.block, heading.reading), Facts()
    read_phrase(trial, facts, in_prose=True)
    is_underway = facts.underway and heading.reading.day is not None and not heading.find("only_a_state")
    kind = prose.commitment_in(trial, facts) or (Kind.TODO if _has_deadline(facts) or is_underway else None)
    return (kind, "its heading says that it is unfinished") if kind else None


def _read_details(details: list[Phrase], facts: Facts) -> None:
    """Only fields count: a ✅ on a step below does not finish the item."""
    for detail in details:
        if is_unfilled(detail):
            continue
        first = detail.cues[0] if detail.cues else None
        if opening_field(detail) or (is_a(first, "wait") and first and detail.begins_at(first.start)):
            own = facts.due
            read_phrase(detail, facts)
            if own and facts.due and facts.due.certainty is own.certainty is Certainty.STATED:
                facts.due = own
        elif (
            first and is_a(first, "done", "dropped") and not any(map(str.isalpha, detail.text.replace(first.word, "")))
        ):
            read_status(detail, 0, len(detail.text), facts)


def sentence(phrase: Phrase, fields: list[Phrase], scope: Scope) -> Mention | None:
    """A line of narrative, which may state a commitment or tell of one."""
    finished = scope.meaning in (Meaning.DONE, Meaning.DROPPED)
    if not (finished or fields or prose.says_anything(phrase)):
        return None
    facts = Facts()
    read_phrase(phrase, facts, in_prose=True)
    _read_details(fields, facts)
    if read_chase(phrase, facts):
        return make_mention(phrase, facts, scope, role=Role.CHASE)
    if _hears_prose(phrase, scope) and not prose.is_rule(phrase, facts):
        kind = prose.commitment_in(phrase, facts)
        if kind is None and facts.due and not finished:
            kind = read_assignment(phrase, facts)
        if kind is None and not finished and prose.may_be_dated_commitment(phrase, facts):
            kind = prose.dated_commitment_in(phrase, facts, anchor_of(phrase, facts, scope))
        if kind:
            facts.kind = kind
            prose.keep_one_sentence(phrase, facts)
            cut_empty_label(phrase)
            if kind is Kind.WAITING and facts.expected:
                cut_reply_clauses(phrase)
            return make_mention(phrase, facts, scope)
    if finished and not is_still_open(phrase):
        facts.close(Mark.DONE if scope.meaning is Meaning.DONE else Mark.DROPPED, f'it stands under "{scope.title}"')
    return _report(phrase, facts, scope)


def _report(phrase: Phrase, facts: Facts, scope: Scope, text: str | None = None) -> Mention | None:
    mark = prose.report_in(phrase, facts)
    if mark is None:
        return None
    facts.mark, facts.kind = mark, None
    verb = phrase.find("did", "done")
    if verb and 0 < len(phrase.text[: verb.start].split()) < 3 and phrase.raw[: verb.start].istitle():
        facts.who = phrase.wording(0, verb.start) if name_at(phrase, 0) or is_a(verb, "answered", "since") else None
    return make_mention(phrase, facts, scope, role=Role.REPORT, text=text)


def titled_item(subject: str, fields: list[Phrase], scope: Scope) -> Mention | None:
    """`Status:`, `Due:` or `Review:` lines that speak of the heading above. The mention is at the one that makes it."""
    facts, maker = Facts(), None
    for field in fields:
        read_phrase(field, facts)
        if maker is None and (_has_deadline(facts) or facts.kind or facts.said_open):
            maker = field
    if maker is None:
        status = next((field for field in fields if field.find("status")), None)
        return _report(status, facts, scope, subject) if status and subject and facts.mark is not Mark.OPEN else None
    if scope.meaning is Meaning.PROCEDURE or maker.reading.kind is NoteKind.HANDOFF or not _hears_prose(maker, scope):
        return None
    if facts.kind is None and not facts.said_open:
        anchor = anchor_of(maker, facts, scope)
        facts.kind = Kind.WATCH if facts.review else prose.dated_commitment_in(maker, facts, anchor)
        if facts.kind is None:
            return None
    text = joined(subject, facts.state_words)
    facts.reasons.insert(0, "it is a field of the heading above")
    return make_mention(maker, facts, scope, text=text) if text else None


def joined(subject: str, words: str) -> str:
    colon = "：" if _CHINESE.search(subject + words) else ": "
    return colon.join(part for part in (subject, words) if part)


def project_deadline(name: str, fields: list[Phrase], scope: Scope) -> Mention | None:
    facts, maker = Facts(reasons=["it is the project's deadline"]), None
    for field in fields:
        read_phrase(field, facts)
        if maker is None and _has_deadline(facts):
            maker = field
    facts.kind, facts.since = Kind.TODO, None
    return make_mention(maker, facts, scope, text=name) if maker else None


def _has_deadline(facts: Facts) -> bool:
    return facts.due is not None and facts.due.certainty is Certainty.STATED


def _hears_prose(phrase: Phrase, scope: Scope) -> bool:
    return scope.meaning is not Meaning.STATUS_LOG and not phrase.reading.is_document
