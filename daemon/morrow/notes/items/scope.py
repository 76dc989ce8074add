"""What a heading, label or grouping entry hands down to the lines under it."""

from dataclasses import dataclass, replace
from datetime import date

from morrow.model import Kind, NoteKind
from morrow.notes.dates import Form, Toward
from morrow.notes.headings import Meaning, Title
from morrow.notes.items.deadlines import read_cued_dates
from morrow.notes.items.facts import Certainty, Dated, Facts
from morrow.notes.items.fields import read_priority
from morrow.notes.items.phrase import Phrase, is_a
from morrow.notes.items.plans import is_a_plan, is_soon
from morrow.notes.items.waits import read_wait
from morrow.notes.markdown.outline import Shape

KINDS = {Meaning.TODO: Kind.TODO, Meaning.WAITING: Kind.WAITING, Meaning.WATCH: Kind.WATCH}
_HANDED_DOWN = (*KINDS, Meaning.DONE, Meaning.DROPPED, Meaning.PROCEDURE, Meaning.STATUS_LOG)


@dataclass(frozen=True, slots=True)
class Scope:
    meaning: Meaning = Meaning.OTHER
    title: str = ""  # the heading that gave the meaning
    day: date | None = None  # when the lines were written
    due: Dated | None = None
    tracking: bool = False
    priority: int | None = None
    who: str | None = None
    shallow: bool = False  # subheadings do not inherit the meaning
    implied: bool = False  # a plan for a coming day, which holds its background as well as its tasks
    underway: bool = False  # "In progress", which also heads lists of services that run

    @property
    def kind(self) -> Kind | None:
        """What each entry here is, if it is an item by its place alone."""
        return KINDS.get(self.meaning)


def enter(outer: Scope, phrase: Phrase, title: Title) -> Scope:
    """The scope under a heading, label or grouping entry."""
    if outer.meaning is Meaning.REFERENCE:
        return outer
    facts = Facts()
    read_priority(phrase, facts)
    read_cued_dates(phrase, facts)
    is_list = title.meaning in KINDS or outer.kind is not None
    due = facts.due if facts.due and not facts.review else _coming_day(phrase, outer, title, is_list=is_list)
    meaning = _meaning(outer, phrase, title, due)
    if due is None and meaning is Meaning.TODO and not is_list:  # "Today's tasks" has turned out to be a plan
        due = _coming_day(phrase, outer, title, is_list=True)
    due = due and _spelled_out(due, outer.day)
    if title.meaning is Meaning.OTHER and _opens_with_wait(phrase, facts):
        meaning = Meaning.WAITING
    inherits = meaning is outer.meaning and title.meaning is not meaning
    return replace(
        outer,
        meaning=meaning,
        title=outer.title if inherits else phrase.block.path[-1] if phrase.block.path else phrase.block.plain,
        day=(None if due else _day_written(phrase, title)) or outer.day,
        due=due or outer.due,
        tracking=outer.tracking or title.meaning is Meaning.TRACKING,
        priority=outer.priority if facts.priority is None else facts.priority,
        who=facts.who or outer.who,
        implied=meaning is Meaning.TODO and (outer.implied if outer.kind else _is_implied(title, phrase)),
        underway=title.meaning is Meaning.UNDERWAY,
        shallow=title.is_mixed or title.meaning is Meaning.METHOD or (phrase.block.level == 1 and not outer.kind),
    )


def _meaning(outer: Scope, phrase: Phrase, title: Title, due: Dated | None) -> Meaning:
    meaning, note = title.meaning, phrase.reading.kind
    if phrase.block.level == 1 and meaning not in KINDS and note is not NoteKind.TOPIC and phrase.block.line < 9:
        return outer.meaning  # the note's own title
    if meaning is Meaning.UNDERWAY and outer.meaning is Meaning.STATUS_LOG:
        return outer.meaning
    if meaning in (Meaning.UNDERWAY, Meaning.TRACKING, Meaning.METHOD):
        return meaning_in(note, meaning)
    if meaning is Meaning.REMARKS and outer.meaning in (Meaning.PROCEDURE, Meaning.STATUS_LOG) and not outer.shallow:
        return outer.meaning
    if meaning not in (Meaning.PLAN, Meaning.GROUP, Meaning.OTHER):
        return meaning
    if outer.meaning not in (*KINDS, Meaning.PROCEDURE) and is_a_plan(title, due, phrase, outer.meaning):
        return Meaning.TODO
    if meaning is Meaning.OTHER and (outer.shallow or (outer.kind and starts_afresh(phrase))):
        return Meaning.OTHER
    return outer.meaning if outer.meaning in _HANDED_DOWN else Meaning.OTHER


def meaning_in(note: NoteKind, meaning: Meaning) -> Meaning:
    """Some words mean one thing in a project's status and another in a daily note."""
    if meaning is Meaning.UNDERWAY:
        return Meaning.STATUS_LOG if note in (NoteKind.PROJECT, NoteKind.HANDOFF) else Meaning.TODO
    if meaning is Meaning.TRACKING:
        return Meaning.TODO if note in (NoteKind.MEMORY, NoteKind.TASKS) else Meaning.OTHER
    if meaning is Meaning.METHOD:
        return Meaning.OTHER if note is NoteKind.TASKS else Meaning.PROCEDURE
    return meaning


def _is_implied(title: Title, phrase: Phrase) -> bool:
    return title.meaning in (Meaning.PLAN, Meaning.GROUP) and phrase.reading.kind is not NoteKind.TASKS


def starts_afresh(title: Phrase) -> bool:
    """Once a to-do section has given its own list, a label further down is about something else.

    So is a subheading in a daily note, since the day's later entries are simply added to its end.
    """
    block = title.block
    if block.parent is None or not block.is_title or block.parent.children[0].shape is not Shape.ENTRY:
        return False
    return block.shape is Shape.LABEL or title.reading.day is not None


def _opens_with_wait(phrase: Phrase, facts: Facts) -> bool:
    wait = read_wait(phrase, facts, in_prose=True)
    return (
        wait is not None
        and is_a(wait, "wait", "wait_if_reply", "need")
        and phrase.begins_at(wait.start)
        and bool(phrase.block.children)
    )


def _coming_day(phrase: Phrase, outer: Scope, title: Title, *, is_list: bool) -> Dated | None:
    """`Tomorrow`, `明日优先任务（2026-03-11）`: a day still to come, in a heading over things to do."""
    if not is_list and title.meaning not in (Meaning.PLAN, Meaning.GROUP):
        return None
    anchor = outer.day or phrase.reading.today
    for when in phrase.dates:
        if is_soon(phrase) and list(when.parts) == ["weekday"]:
            return Dated(phrase, when.as_coming(), Certainty.PLACED)
        day = when.resolve(anchor)
        if not day or when.form in (Form.DOUBTFUL, Form.RECURRING) or is_a(phrase.cue_before(when.start), "not_due"):
            continue
        if when.form is not Form.RELATIVE:
            is_ahead = (day > anchor or (day == anchor and when.is_coming)) and (
                is_list or phrase.reading.day is not None
            )
        elif is_list or phrase.reading.kind is NoteKind.TASKS:
            is_ahead = day >= anchor
        else:  # "Tuesday" and "This week" also head accounts of what happened
            is_ahead = when.is_coming or (day > anchor and title.meaning is Meaning.PLAN)
        if is_ahead:
            return Dated(phrase, when, Certainty.PLACED)
    return None


def _spelled_out(due: Dated, written: date | None) -> Dated:
    """`Tomorrow (2026-03-11)`: the date is surer than the word, for notes are written ahead and after midnight."""
    phrase = due.phrase
    if written is None or due.when.form is not Form.RELATIVE or due.when.parts.keys() & {"week", "month"}:
        return due
    for when in phrase.dates:
        clause = phrase.clause_at(when.start)
        is_alone = (clause.start, clause.end) == (when.start, when.end) and not when.clock
        day = when.resolve(written) if is_alone and when.form in (Form.FULL, Form.MONTH_DAY, Form.FIGURES) else None
        if day and (day > written or (day == written and due.when.is_coming)):
            return replace(due, when=when)
    return due


def _day_written(phrase: Phrase, title: Title) -> date | None:
    """A heading's date says when the lines under it were written, unless the note's own name already does."""
    reading = phrase.reading
    if not any(map(str.isdigit, phrase.text)):
        return None
    if phrase.block.level == 1 and reading.kind in (NoteKind.MEMORY, NoteKind.TASKS, NoteKind.PROJECT):
        if title.meaning is not Meaning.GROUP:
            return None
    elif reading.day and title.meaning is not Meaning.GROUP:
        return None
    for when in phrase.dates:
        stands_out = phrase.begins_at(when.start) or phrase.clause_at(when.start).bracketed
        if when.form is Form.FULL or (when.form in (Form.MONTH_DAY, Form.FIGURES) and stands_out):
            day = when.resolve(reading.day or reading.today, Toward.NEAREST if reading.day else Toward.PAST)
            if day and (reading.day or day) <= day <= reading.today:
                return day
    return None
